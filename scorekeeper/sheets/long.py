"""The long sheet: a row for each player and round, in any order, perhaps of several games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from scorekeeper.games import GAMES
from scorekeeper.match.entries import check_length
from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Malformed, placed
from scorekeeper.sheets.columns import Columns, counter_in, date_in, score_in
from scorekeeper.sheets.grid import Row, is_blank, number_in
from scorekeeper.sheets.headings import Kind, heading

MOST_PLAYERS = 20
_GAME_NAMES = {re.sub(r"\W", "", game_id): game_id for game_id in GAMES}


def is_long(header: Row) -> bool:
    """Whether it has one column of names, and another of scores."""
    titles = [heading(cell) for cell in header.cells]
    names = [cell for cell, title in zip(header.cells, titles, strict=True) if title.means("player")]
    return any(not re.search(r"\d", cell) for cell in names) and any(t.kind in ("points", "total") for t in titles)


@dataclass
class _Gathering:
    """One match's rows, as they turn up."""

    match: Columns
    seats: dict[str, tuple[int, str]] = field(default_factory=dict)
    scores: dict[int, dict[str, int]] = field(default_factory=dict)
    totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each player's latest total beside their points, with its round."""
    rows_seen: dict[str, int] = field(default_factory=dict)
    blanks: dict[str, Malformed] = field(default_factory=dict)


def read_long(header: Row, rest: Iterator[Row]) -> list[Columns]:
    player, counter, seat = _column(header, "player"), _column(header, "round"), _column(header, "seat")
    points, total, date = _column(header, "points"), _column(header, "total"), _column(header, "date")
    score = total if points is None else points
    groups = [column for column, cell in enumerate(header.cells) if heading(cell).kind == "match"]
    if player is None or score is None:
        raise Malformed("no-scores")
    matches: dict[tuple[str, ...], _Gathering] = {}
    labels, label = ("",) * len(groups), ""
    for row in rest:
        if row.cells == header.cells or _is_aside(row, player, score, counter):
            continue
        # Merged cells, and people, write a game or round only on its first row.
        labels = tuple(row[column] or before for column, before in zip(groups, labels, strict=True))
        label = row[counter] or label
        if not row[player]:
            raise Malformed("name-empty").at(cell=row.cell(player))
        key = tuple(str(number) if (number := number_in(cell)) is not None else cell.casefold() for cell in labels)
        if key not in matches:
            kinds = (_GAME_NAMES.get(re.sub(r"\W", "", cell)) for cell in key)
            matches[key] = _Gathering(Columns([], date=date_in(row[date]), game=next(filter(None, kinds), None)))
        found, who = matches[key], name_key(row[player])
        found.seats.setdefault(who, (number_in(row[seat]) or 0, row[player]))
        if len(found.seats) > MOST_PLAYERS:
            raise Malformed("too-many-names", limit=MOST_PLAYERS).at(cell=row.cell(player))
        found.rows_seen[who] = found.rows_seen.get(who, 0) + 1
        number = found.rows_seen[who] if counter is None else counter_in(label)
        if number is None:
            raise Malformed("cell-not-a-number", value=label).at(cell=row.cell(counter or 0))
        check_length(found.rows_seen[who])
        if is_blank(row[score]):
            found.blanks.setdefault(
                who, Malformed("cell-empty").at(cell=row.cell(score), round=number, player=row[player])
            )
            continue
        scores = found.scores.setdefault(number, {})
        if who in scores:
            raise Malformed("scored-twice").at(cell=row.cell(score), round=number, player=row[player])
        scores[who] = score_in(row, score, row[player], number)
        if score != total and (given := number_in(row[total])) is not None:
            found.totals[who] = max(found.totals.get(who, (number, given)), (number, given))
    ordered = sorted(matches) if all(cell.isdigit() for key in matches for cell in key) else list(matches)
    ordered.sort(key=lambda key: [len(cell) for cell in key] if all(map(str.isdigit, key)) else [])
    result = []
    for position, key in enumerate(ordered, 1):
        with placed(match=position if len(ordered) > 1 else None):
            result.append(_gathered(matches[key]))
    return result


def _column(header: Row, kind: Kind) -> int | None:
    """The plainest heading of a kind: `score` before `bonus score`, and `player` before `player id`."""
    titles = [(heading(cell), column) for column, cell in enumerate(header.cells)]
    ranked = sorted(((bool(t.rest), t.is_id, t.words), column) for t, column in titles if t.kind == kind)
    if kind == "points" and len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise Malformed("two-score-columns", one=header[ranked[0][1]], other=header[ranked[1][1]])
    return ranked[0][1] if ranked else None


def _is_aside(row: Row, player: int, score: int, counter: int | None) -> bool:
    """A remark, or a total, rather than a player's round."""
    if sum(map(bool, row.cells)) == 1 or not (row[player] or row[score]):
        return True
    is_numbered = counter_in(row[counter]) is not None
    labels = (row[player],) if is_numbered else row.cells
    return any(heading(cell).means("total") for cell in labels if cell and not cell.isdigit())


def _gathered(found: _Gathering) -> Columns:
    match = found.match
    played = {who for scores in found.scores.values() for who in scores}
    for who, refusal in found.blanks.items():
        if who in played or not played:
            raise refusal
    seated = sorted((who for who in found.seats if who in played), key=lambda who: found.seats[who][0])
    match.names = [found.seats[who][1] for who in seated]
    numbers = sorted(found.scores)
    for position, number in enumerate(numbers):
        for who in seated:
            if who not in found.scores[number]:
                raise Malformed("score-missing").at(round=number, player=found.seats[who][1])
        match.rows.append(tuple(found.scores[number][who] for who in seated))
        if position and number != numbers[position - 1] + 1:
            match.notes.append(Caution("numbering", position + 1, {"number": number, "before": numbers[position - 1]}))
    if found.totals.keys() >= played:
        match.total_row = tuple(found.totals[who][1] for who in seated)
        match.known = "per-round"
    return match
