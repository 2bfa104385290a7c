"""The long sheet: a row for each player and round, in any order, perhaps of several games."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from scorekeeper.games import GAMES
from scorekeeper.match.entries import check_length
from scorekeeper.match.players import name_key
from scorekeeper.refusal import Malformed, located
from scorekeeper.sheets.columns import Columns, Tally, counter_in, date_in, empty_cell, numbering, score_in, steps
from scorekeeper.sheets.grid import Row, is_blank, is_figure, number_in
from scorekeeper.sheets.headings import Kind, heading

MOST_PLAYERS = 20
MOST_MATCHES = 100_000
_GAME_NAMES = {re.sub(r"\W", "", game_id): game_id for game_id in GAMES}


@dataclass(slots=True)
class _Gathering:
    """One match's rows, as they turn up."""

    date: datetime | None
    game: str | None
    seats: dict[str, tuple[int, str]] = field(default_factory=dict)
    scores: dict[int, dict[str, int]] = field(default_factory=dict)
    totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each player's latest total beside their points, with its round."""
    rows_seen: dict[str, int] = field(default_factory=dict)
    blanks: dict[str, Malformed] = field(default_factory=dict)


def read_long(header: Row, rest: Iterator[Row]) -> tuple[list[Columns], list[str]]:
    """The sheet's matches, and the names that had no score in any."""
    player, counter, seat = _column(header, "player"), _column(header, "round"), _column(header, "seat")
    points, total, date = _column(header, "points"), _column(header, "total"), _column(header, "date")
    score = total if points is None else points
    groups = [column for column, cell in enumerate(header.cells) if heading(cell).kind == "match"]
    if player is None or score is None:
        raise Malformed("no-scores")
    matches: dict[tuple[str, ...], _Gathering] = {}
    labels, label = ("",) * len(groups), ""
    names: dict[str, str] = {}
    for row in rest:
        if row.cells == header.cells or _is_aside(row, player, score, counter, groups, names):
            continue
        # Merged cells, and people, write a game or round only on its first row.
        labels = tuple(row[column] or before for column, before in zip(groups, labels, strict=True))
        label = row[counter] or label
        if not row[player]:
            raise Malformed("name-empty").at(cell=row.cell(player))
        key = tuple(str(number) if (number := number_in(cell)) is not None else cell.casefold() for cell in labels)
        if key not in matches:
            if len(matches) == MOST_MATCHES:
                raise Malformed("too-many-matches", limit=MOST_MATCHES)
            kinds = (_GAME_NAMES.get(re.sub(r"\W", "", cell)) for cell in key)
            matches[key] = _Gathering(date_in(row[date]), next(filter(None, kinds), None))
        if row[player] not in names:
            names[row[player]] = name_key(row[player][:200])
        found, who = matches[key], names[row[player]]
        found.seats.setdefault(who, (number_in(row[seat]) or 0, row[player]))
        if len(found.seats) > MOST_PLAYERS:
            raise Malformed("too-many-names", limit=MOST_PLAYERS).at(cell=row.cell(player))
        found.rows_seen[who] = found.rows_seen.get(who, 0) + 1
        number = found.rows_seen[who] if counter is None else counter_in(label)
        if number is None:
            raise Malformed("cell-not-a-number", value=label).at(cell=row.cell(counter or 0))
        check_length(found.rows_seen[who])
        if is_blank(row[score]):
            if who not in found.blanks:
                found.blanks[who] = empty_cell(row, score, row[player], number)
            continue
        scores = found.scores.setdefault(number, {})
        if who in scores:
            raise Malformed("scored-twice").at(cell=row.cell(score), round=number, player=row[player])
        scores[who] = score_in(row, score, row[player], number)
        if score != total and (given := number_in(row[total])) is not None:
            found.totals[who] = max(found.totals.get(who, (number, given)), (number, given))
    ordered = list(matches)
    if all(cell.isdecimal() for key in matches for cell in key):
        ordered.sort(key=lambda key: [(len(cell), cell) for cell in key])
    result = []
    for position, key in enumerate(ordered, 1):
        with located(match=position if len(ordered) > 1 else None):
            result.append(_gathered(matches[key]))
    played = {names[name] for match in result for name in match.names}
    return result, [name for name, key in names.items() if key not in played]


def _column(header: Row, kind: Kind) -> int | None:
    """The plainest heading of a kind: `score` before `bonus score`, and `player` before `player id`."""
    titles = [(heading(cell), column) for column, cell in enumerate(header.cells)]
    ranked = sorted(
        ((t.is_numbering, bool(t.rest), t.is_id, t.words), column)
        for t, column in titles
        # A bare "id" numbers the rows, not the rounds.
        if t.kind == kind and not (t.is_numbering and t.is_id)
    )
    if kind == "points" and len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise Malformed("two-score-columns", one=header[ranked[0][1]], other=header[ranked[1][1]])
    return ranked[0][1] if ranked else None


def _is_aside(
    row: Row, player: int, score: int, counter: int | None, groups: Sequence[int], names: dict[str, str]
) -> bool:
    """A remark, or a total, rather than a player's round."""
    if sum(map(bool, row.cells)) == 1:
        return row[player] not in names
    if not (row[player] or is_figure(row[score])):
        return True
    labels = (player,) if counter_in(row[counter]) is not None else (0, player, counter, *groups)
    titles = (heading(row[column]) for column in labels if not row[column].isdigit())
    return any(title.means("total") and not title.is_name for title in titles) or (
        heading(row[counter]).means("total") and counter_in(row[counter]) is None
    )


def _gathered(found: _Gathering) -> Columns:
    played = {who for scores in found.scores.values() for who in scores}
    for who, refusal in found.blanks.items():
        if who in played or not played:
            raise refusal
    seated = sorted((who for who in found.seats if who in played), key=lambda who: found.seats[who][0])
    numbers = sorted(found.scores)
    for number in numbers:
        for who in seated:
            if who not in found.scores[number]:
                raise Malformed("score-missing").at(round=number, player=found.seats[who][1])
    if len(numbers) > 1 and numbers[0] == 0 and not any(found.scores[0].values()):
        del numbers[0]  # Everyone's start, not a round.
    rows = [tuple(found.scores[number][who] for who in seated) for number in numbers]
    said = tuple(found.totals[who][1] for who in seated) if found.totals.keys() >= played else None
    return Columns(
        [found.seats[who][1] for who in seated],
        Tally(rows, said, confirmed=said is not None),
        Tally(steps(rows), said),
        found.date,
        found.game,
        numbering(numbers),
        next(iter(found.blanks.values()), None),
    )
