"""What each column of a wide sheet holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Literal

from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.columns import Possible, counter_in, date_in, steps
from scorekeeper.sheets.grid import Row, is_blank, is_figure, number_in
from scorekeeper.sheets.headings import heading

Role = Literal["player", "round", "match", "date", "running", "unheaded", "aside", "words"]
TRIAL_ROWS = 12
MOST_DOUBTS = 6


@dataclass
class Layout:
    header: Row
    players: dict[int, str]
    round: int | None
    date: int | None
    matches: list[int]
    unheaded: list[int]
    remarks: list[int]
    """Headed columns of other things, such as notes or the dealer."""
    notes: list[Caution] = field(default_factory=list)


def lay_out(header: Row, body: Sequence[Row], possible: Possible) -> Layout:
    scored = [row for row in body if sum(map(is_figure, row.cells)) >= 2]
    width = max(len(row.cells) for row in (header, *scored))
    cells = [[row[column] for row in scored if not is_blank(row[column])] for column in range(width)]
    roles = [_role(header, column, cells[column]) for column in range(width)]
    names = [_name(header[column]) for column in range(width)]
    taken = {name_key(name) for name, role in zip(names, roles, strict=True) if role == "player"}
    for column in _with(roles, "running"):
        roles[column] = "aside" if name_key(names[column]) in taken else "player"
    notes = [Caution("column-skipped", facts={"value": header[column]}) for column in _with(roles, "words")]
    for column in _misjudged(header, roles, cells, scored, possible):
        if roles[column] != "player":
            roles[column], names[column] = "player", header[column]
            continue
        roles[column] = "round" if counts_up(cells[column]) else "aside"
        code = "column-is-counter" if roles[column] == "round" else "column-not-scores"
        notes.append(Caution(code, facts={"value": header[column]}))
    counter = _counter(header, roles, cells)
    return Layout(
        header,
        {column: names[column] for column in _with(roles, "player")},
        counter,
        next(iter(_with(roles, "date")), None),
        [column for column in _with(roles, "match") if column != counter],
        [column for column in _with(roles, "unheaded") if column != counter],
        _with(roles, "aside", "words"),
        notes,
    )


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the numbers among these go 1, 2, 3, or 0, 1, 2."""
    numbers = [number for cell in cells if (number := counter_in(cell)) is not None]
    return bool(numbers) and numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _with(roles: Sequence[Role], *wanted: Role) -> list[int]:
    return [column for column, role in enumerate(roles) if role in wanted]


def _name(cell: str) -> str:
    """The Ann of "Ann's score"."""
    title = heading(cell)
    return title.rest if title.kind in ("points", "total") and title.rest else cell


def _role(header: Row, column: int, cells: Sequence[str]) -> Role:
    """A first guess, from a column's heading and its own cells."""
    cell = header[column]
    title = heading(cell)
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    is_words = bool(cells) and not any(map(is_figure, cells))
    if not cell:
        return "unheaded"
    if cells and all(map(date_in, cells)):
        return "match" if title.kind == "match" else "date"
    if title.is_name and numbers and not (title.kind == "round" and len(numbers) > 1 and counts_up(cells)):
        return "player"
    if title.kind in ("round", "match", "date") and min(numbers, default=0) < 0:
        return "player"
    if title.means("round") or (title.kind == "round" and (counts_up(cells) or is_words)):
        return "round"
    if title.means("match") or (title.kind == "match" and column < 2):
        return "match"
    if title.means("date"):
        return "date"
    if title.means("player") and not any(c.isdigit() for c in cell):
        if counts_up(cells):  # The heading is that of the row of names, not of its own column.
            return "round"
        if is_words:
            raise Malformed("players-down-the-side").at(cell=header.cell(column))
    if title.means("other", "summary", "total", "points", "seat") or (title.kind and is_words):
        return "aside"
    if title.kind == "total":
        return "running"
    return "words" if is_words and not any(c.isdigit() or c == "#" for cell in cells for c in cell) else "player"


def _misjudged(
    header: Row, roles: Sequence[Role], cells: Sequence[Sequence[str]], scored: Sequence[Row], possible: Possible
) -> Sequence[int]:
    """The columns to move into or out of the players, where that turns impossible rounds into possible ones.

    Someone may be called Deal, and a check or a round number may stand under any heading.
    """
    players = set(_with(roles, "player"))
    trial = scored[:TRIAL_ROWS]

    @cache
    def fit(moved: tuple[int, ...]) -> int:
        columns = sorted(players.symmetric_difference(moved))
        rows = [tuple(n for column in columns if (n := number_in(row[column])) is not None) for row in trial]
        whole = [points for points in rows if len(points) == len(rows[0])]
        return max(sum(map(possible, rows)), sum(map(possible, steps(whole))))

    def in_doubt(column: int) -> bool:
        values = [number_in(row[column]) for row in trial]
        if not header[column] or values.count(None) * 2 >= len(values):
            return False
        if column not in players:
            return roles[column] == "aside" or len(values) < 2 or not counts_up(cells[column])
        others = [sum(number_in(row[other]) or 0 for other in players - {column}) for row in trial]
        is_steady = len(values) > 1 and (len(set(values)) == 1 or counts_up(cells[column]))
        return is_steady or (len(values) > 1 and values == others) or heading(header[column]).is_name

    doubts = [column for column in range(len(roles)) if in_doubt(column)][:MOST_DOUBTS]
    if fit(()) * 2 < len(trial):
        best = max((moved for size in range(4) for moved in combinations(doubts, size)), key=fit)
        if fit(best) * 2 > len(trial):
            return best
    # Where any scores are possible, as in Goat 'n' Goat, a first column of 1, 2, 3 is still no player.
    first = min(players, default=0)
    counts = first in doubts and first in players and len(cells[first]) > 2 and counts_up(cells[first])
    return [first] if counts and "round" not in roles and possible((99,) * len(players)) else []


def _counter(header: Row, roles: Sequence[Role], cells: Sequence[Sequence[str]]) -> int | None:
    """The column of round numbers. "Game" is one if it changes on every row."""
    if headed := _with(roles, "round"):
        return min(headed, key=lambda column: heading(header[column]).is_numbering)
    players = _with(roles, "player")
    rounds = max((len(cells[column]) for column in players), default=0)
    games = [column for column in _with(roles, "match") if len(cells[column]) >= rounds - 1]
    leading = [column for column in _with(roles, "unheaded") if players and column < players[0]]
    return next((column for column in (*games[::-1], *leading[::-1]) if counts_up(cells[column])), None)
