"""The long sheet: a row for each player and round, in any order, perhaps of several games."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress

from scorekeeper.games import GAMES
from scorekeeper.match.entries import check_length
from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Malformed, located
from scorekeeper.sheets.columns import (
    Columns,
    Found,
    Rounds,
    counter_in,
    empty_cell,
    game_key,
    numbering,
    score_in,
    skip,
    steps,
    unused,
)
from scorekeeper.sheets.dates import day_key, days_in
from scorekeeper.sheets.grid import WIDEST, Row, is_blank, is_figure, number_in
from scorekeeper.sheets.header import Sheet
from scorekeeper.sheets.headings import Meaning, heading
from scorekeeper.sheets.reading import Options, check_matches, check_seats
from scorekeeper.sheets.wide_rows import is_label

_GAME_NAMES = {re.sub(r"\W", "", game_id): game_id for game_id in GAMES}


@dataclass(slots=True)
class _Gathering:
    """The rows of one game on one day, as they turn up."""

    labels: tuple[str, ...]
    date: str
    line: int
    seats: dict[str, tuple[int, str]] = field(default_factory=dict)
    scores: dict[int, dict[str, int]] = field(default_factory=dict)
    totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each player's latest total beside their points, with its round."""
    rows_seen: dict[str, int] = field(default_factory=dict)
    blanks: dict[str, Malformed] = field(default_factory=dict)
    notes: list[Caution] = field(default_factory=list)

    @property
    def played(self) -> set[str]:
        return {who for scores in self.scores.values() for who in scores}

    def carry_on(self, later: "_Gathering", is_numbered: bool) -> bool:
        """Take in another day's rounds, if the same people played them and their numbers are new."""
        if self.played != later.played or (is_numbered and self.scores.keys() & later.scores.keys()):
            return False
        shift = 0 if is_numbered else len(self.scores)
        self.scores |= {number + shift: scores for number, scores in later.scores.items()}
        check_length(len(self.scores))
        for who, (number, total) in later.totals.items():
            self.totals[who] = max(self.totals.get(who, (number, total)), (number + shift, total))
        self.blanks = later.blanks | self.blanks
        self.notes.append(Caution("date-within", facts={"line": later.line, "value": later.date}))
        return True


@dataclass(frozen=True)
class _Plan:
    """The column that holds each thing."""

    player: int
    score: int
    counter: int | None
    seat: int | None
    total: int | None
    date: int | None
    games: list[int]

    @classmethod
    def of(cls, header: Row) -> "_Plan":
        player, points, total = _column(header, "player"), _column(header, "points"), _column(header, "total")
        score, total = (total, None) if points is None else (points, total)
        if player is None or score is None:
            raise Malformed("no-scores")
        games = [column for column, cell in enumerate(header.cells) if heading(cell).kind == "match"]
        return cls(
            player, score, _column(header, "round"), _column(header, "seat"), total, _column(header, "date"), games
        )


def read_long(sheet: Sheet, options: Options) -> Found:
    header, plan, found = sheet.header, _Plan.of(sheet.header), Found()
    others = {at for at in range(WIDEST) if not heading(header[at]).is_id and not heading(header[at]).is_numbering}
    others -= {plan.player, plan.score, plan.counter, plan.seat, plan.total, plan.date, *plan.games}
    chosen, filled = {name_key(name) for name in options.players}, set[int]()
    days: dict[object, _Gathering] = {}
    names: dict[str, str] = {}
    game, label, day, block = [""] * len(plan.games), "", "", 0
    for row in sheet.rows:
        name, has_score = row[plan.player], is_figure(row[plan.score])
        if not (has_score and name in names and number_in(row[plan.counter])):  # Nearly every row is that plain.
            if not has_score and name not in names and is_label(row):
                day = next((cell for cell in row.cells if days_in(cell)), day)
                block += heading(row.filled[0]).is_game
                continue
            if row.cells == header.cells or _is_total(row, plan):
                continue
            if not (name in names if sum(map(bool, row.cells)) == 1 else name or has_score):
                skip(row, found.notes)
                continue
            if not name:
                raise Malformed("name-empty").at(cell=row.cell(plan.player))
            if name not in names:
                names[name] = name_key(name[:200])
        # Merged cells, and people, write a game, round or date only on its first row.
        for at, column in enumerate(plan.games):
            game[at] = game_key(row[column]) or game[at]
        label, day = row[plan.counter] or label, row[plan.date] or day
        if chosen and names[name] not in chosen:
            continue
        filled.update(compress(range(WIDEST), row.cells))
        if (key := (block, *game, day_key(day))) not in days:
            days[key] = _Gathering((str(block), *game), day, row.number)
            check_matches(len(days))
        _add(days[key], row, plan, names[name], label)
    if missing := [name for name in options.players if name_key(name) not in names.values()]:
        raise Malformed("no-such-name", value=missing[0])
    if options.totals == "final":
        found.matches = [match for rows in days.values() for match in _finals(rows)]
    else:
        games = _games(list(days.values()), plan.counter is not None)
        for position, rows in enumerate(games, 1):
            with located(match=position if len(games) > 1 else None):
                found.matches.append(_gathered(rows))
    played = {names[name] for match in found.matches for name in match.names}
    found.left_out = [name for name, key in names.items() if key not in played and not chosen]
    found.notes += [unused(header, column) for column in sorted(filled & others) if not chosen]
    return found


def _add(rows: _Gathering, row: Row, plan: _Plan, who: str, label: str) -> None:
    """One player's score in the round with this label."""
    name = row[plan.player]
    if who not in rows.seats:
        rows.seats[who] = (number_in(row[plan.seat]) or 0, name)
        check_seats(len(rows.seats), row, plan.player)
    seen = rows.rows_seen[who] = rows.rows_seen.get(who, 0) + 1
    number = seen if plan.counter is None else counter_in(label)
    if number is None:
        raise Malformed("cell-not-a-number", value=label).at(cell=row.cell(plan.counter or 0))
    check_length(seen)
    if is_blank(row[plan.score]):
        if who not in rows.blanks:
            rows.blanks[who] = empty_cell(row, plan.score, name, number)
        return
    scores = rows.scores.setdefault(number, {})
    if who in scores:
        raise Malformed("scored-twice").at(cell=row.cell(plan.score), round=number, player=name)
    scores[who] = score_in(row, plan.score, name, number)
    if (given := number_in(row[plan.total])) is not None:
        rows.totals[who] = max(rows.totals.get(who, (number, given)), (number, given))


def _column(header: Row, kind: Meaning) -> int | None:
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


def _is_total(row: Row, plan: _Plan) -> bool:
    is_numbered = counter_in(row[plan.counter]) is not None
    titles = (heading(row[column]) for column in ((plan.player,) if is_numbered else (0, plan.player, *plan.games)))
    return any(title.means("total") and not title.is_name for title in titles) or (
        not is_numbered and heading(row[plan.counter]).means("total")
    )


def _games(days: Sequence[_Gathering], is_numbered: bool) -> list[_Gathering]:
    games, latest = [], dict[tuple[str, ...], _Gathering]()
    for rows in days:
        if not (rows.labels in latest and latest[rows.labels].carry_on(rows, is_numbered)):
            games.append(rows)
            latest[rows.labels] = rows
    if len(latest) == len(games) and all(cell.isdecimal() for labels in latest for cell in labels):
        games.sort(key=lambda rows: [(len(cell), cell) for cell in rows.labels])
    return games


def _game_named_in(rows: _Gathering) -> str | None:
    return next(filter(None, (_GAME_NAMES.get(re.sub(r"\W", "", cell)) for cell in rows.labels)), None)


def _finals(rows: _Gathering) -> Iterator[Columns]:
    for _, scores in sorted(rows.scores.items()):
        seated = sorted(scores, key=lambda who: rows.seats[who][0])
        read = Rounds([tuple(scores[who] for who in seated)])
        yield Columns([rows.seats[who][1] for who in seated], read, read, rows.date, game=_game_named_in(rows))


def _gathered(rows: _Gathering) -> Columns:
    played = rows.played
    for who, refusal in rows.blanks.items():
        if who in played or not played:
            raise refusal
    seated = sorted((who for who in rows.seats if who in played), key=lambda who: rows.seats[who][0])
    numbers = sorted(rows.scores)
    for number in numbers:
        for who in seated:
            if who not in rows.scores[number]:
                raise Malformed("score-missing").at(round=number, player=rows.seats[who][1])
    if len(numbers) > 1 and numbers[0] == 0 and not any(rows.scores[0].values()):
        del numbers[0]  # Everyone's start, not a round.
    points = [tuple(rows.scores[number][who] for who in seated) for number in numbers]
    said = tuple(rows.totals[who][1] for who in seated) if rows.totals.keys() >= played else None
    return Columns(
        [rows.seats[who][1] for who in seated],
        Rounds(points, said, confirmed=said is not None),
        Rounds(steps(points), said),
        rows.date,
        game=_game_named_in(rows),
        notes=[*numbering(numbers), *rows.notes],
        first_blank=next(iter(rows.blanks.values()), None),
    )
