"""What each column of a wide sheet holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from typing import Literal

from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.columns import counts_up, steps, unused
from scorekeeper.sheets.dates import day_key, days_in
from scorekeeper.sheets.fit import Possible
from scorekeeper.sheets.grid import Row, is_blank, is_figure, number_in
from scorekeeper.sheets.header import columns_named
from scorekeeper.sheets.headings import heading, player_in

Use = Literal["player", "round", "match", "date", "running", "unheaded", "check", "aside"]
TRIAL_ROWS = 12
MOST_DOUBTS = 6


@dataclass
class ColumnPlan:
    header: Row
    players: dict[int, str]
    round: int | None
    date: int | None
    matches: list[int]
    checks: list[int]
    """Columns that should hold sums, if they hold numbers. One with no heading may label the rows instead."""
    remarks: list[int]
    """Headed columns of other things, such as notes or the dealer."""
    notes: list[Caution]


def plan_columns(header: Row, body: Sequence[Row], possible: Possible, chosen: Sequence[str]) -> ColumnPlan:
    scored = [row for row in body if row.is_scored]
    width = max(len(row.cells) for row in (header, *scored))
    cells = [[row[column] for row in scored if not is_blank(row[column])] for column in range(width)]
    players = columns_named(header, chosen)
    uses: list[Use] = ["player" if at in players else _use(header, at, cells[at]) for at in range(width)]
    notes: dict[int, Caution] = {}
    if chosen:
        uses = [
            use if at in players or use not in ("player", "running", "check") else "aside"
            for at, use in enumerate(uses)
        ]
    else:
        players, notes = _guess_players(header, uses, cells, scored, possible)
    counter = _counter(header, uses, cells)
    dates = [column for column in _with(uses, "date") if any(map(day_key, cells[column])) or not cells[column]]
    date = max(dates, key=lambda column: any(map(days_in, cells[column])), default=None)
    for column in () if chosen else _with(uses, "aside", "round", "date", "unheaded"):
        words = (cell for cell in cells[column] if not (is_figure(cell) or heading(cell).kind))
        if column not in (counter, date) and any(words if uses[column] == "unheaded" else cells[column]):
            notes.setdefault(column, unused(header, column))
    games = [column for column in _with(uses, "match") if column != counter]
    return ColumnPlan(
        header,
        players,
        counter,
        next((column for column in games if any(map(days_in, cells[column]))), None) if date is None else date,
        games,
        [column for column in _with(uses, "unheaded", "check") if column != counter and column not in notes],
        _with(uses, "aside", "check"),
        [notes[column] for column in sorted(notes)],
    )


def _guess_players(
    header: Row, uses: list[Use], cells: Sequence[Sequence[str]], scored: Sequence[Row], possible: Possible
) -> tuple[dict[int, str], dict[int, Caution]]:
    """The players, and why some columns are none. `uses` is put right to match."""
    names = [player_in(header[column]) for column in range(len(uses))]
    taken = {name_key(names[column]) for column in _with(uses, "player")}
    for column in _with(uses, "running"):
        uses[column] = "check" if name_key(names[column]) in taken else "player"
    notes = {}
    if (last := _check_column(_with(uses, "player"), scored, possible)) is not None:
        uses[last], notes[last] = "check", Caution("column-not-scores", facts={"value": header[last]})
    for column in _misjudged(header, uses, cells, scored, possible):
        if uses[column] != "player":
            uses[column], names[column] = "player", header[column]
            notes.pop(column, None)
            continue
        uses[column] = "round" if _numbers_rounds(cells[column]) else "aside"
        code = "column-is-counter" if uses[column] == "round" else "column-not-scores"
        notes[column] = Caution(code, facts={"value": header[column]})
    for column in _with(uses, "aside"):
        if heading(header[column]).means("player") and cells[column] and not any(map(is_figure, cells[column])):
            if sum(at < column for at in _with(uses, "player")) > 1:  # Another table, beside the scores.
                raise Malformed("column-mixed", value=header[column])
            raise Malformed("players-down-the-side").at(cell=header.cell(column))
    for column in _with(uses, "player"):
        if sum(not is_figure(cell) and "#" not in cell for cell in cells[column]) > max(1, len(cells[column]) / 2):
            raise Malformed("column-mixed", value=header[column])
    return {column: names[column] for column in _with(uses, "player")}, notes


def _with(uses: Sequence[Use], *wanted: Use) -> list[int]:
    return [column for column, use in enumerate(uses) if use in wanted]


def _numbers_rounds(cells: Sequence[str]) -> bool:
    """Whether they count up, perhaps from 1 again for each game."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    return counts_up(cells) or (numbers[:2] == [1, 2] and all(b in (1, a + 1) for a, b in pairwise(numbers)))


def _check_column(players: Sequence[int], scored: Sequence[Row], possible: Possible) -> int | None:
    """The last of these columns, if it holds the sum of the others and the rounds can do without it."""
    rounds = (row for row in scored if not any(heading(cell).means("total", "summary") for cell in row.cells))
    rows = [tuple(n for column in players if (n := number_in(row[column])) is not None) for row in rounds]
    rows = [points for points in rows if points]
    if len(rows) < 3 or any(len(points) < 3 or sum(points[:-1]) != points[-1] for points in rows):
        return None
    is_needed = all(map(possible, rows)) and not all(possible(points[:-1]) for points in rows)
    return None if is_needed else players[-1]


def _use(header: Row, column: int, cells: Sequence[str]) -> Use:
    """A first guess, from a column's heading and its own cells."""
    cell = header[column]
    title = heading(cell)
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    is_words = bool(cells) and not any(map(is_figure, cells))
    labels = [cell for cell in cells if not heading(cell).means("total", "summary")]
    if labels and all(map(days_in, labels)):
        return "match" if title.kind == "match" else "date"
    if not cell:
        return "match" if labels and all(heading(label).is_game for label in labels) else "unheaded"
    is_numbering = bool(numbers) and max(numbers) - min(numbers if numbers[1:] else [0]) <= len(set(numbers))
    if title.is_name and numbers and not (title.kind in ("round", "date") and len(numbers) > 1 and is_numbering):
        return "player"
    if title.kind in ("round", "match", "date") and min(numbers, default=0) < 0:
        return "player"
    follows_names = column > 0 and bool(header[column - 1]) and heading(header[column - 1]).kind is None
    if title.kind in ("round", "date") and follows_names and numbers and max(numbers) < 1000 and not is_numbering:
        return "player"
    if title.means("round") or (title.kind == "round" and (_numbers_rounds(cells) or is_words)):
        return "round"
    if title.means("match") or (title.kind == "match" and column < 2):
        return "match"
    if title.means("date"):
        return "date"
    if title.means("player") and not any(map(str.isdigit, cell)) and counts_up(cells):
        return "round"  # The heading is that of the row of names, not of its own column.
    if numbers and (title.means("total", "points") or (title.means("other") and "check" in cell.casefold())):
        return "check"
    if title.means("other", "summary", "total", "points", "seat") or (title.kind and is_words):
        return "aside"
    if title.kind == "total":
        return "running"
    # One spoilt score, or a column of a spreadsheet's errors, is to be refused by its cell.
    is_spoilt = any("#" in cell or (len(cells) == 1 and any(map(str.isdigit, cell))) for cell in cells)
    return "aside" if is_words and not is_spoilt else "player"


def _misjudged(
    header: Row, uses: Sequence[Use], cells: Sequence[Sequence[str]], scored: Sequence[Row], possible: Possible
) -> Sequence[int]:
    """The columns to move into or out of the players, where that turns impossible rounds into possible ones.

    Someone may be called Deal, and a check or a round number may stand under any heading.
    """
    players = set(_with(uses, "player"))
    trial = scored[:TRIAL_ROWS]

    @cache
    def fit(moved: tuple[int, ...]) -> tuple[int, int]:
        columns = sorted(players.symmetric_difference(moved))
        rows = [tuple(n for column in columns if (n := number_in(row[column])) is not None) for row in trial]
        whole = [points for points in rows if len(points) == len(rows[0])]
        return max(possible.count(rows), possible.count(steps(whole)))

    def in_doubt(column: int) -> bool:
        values = [number_in(row[column]) for row in trial]
        if not header[column] or values.count(None) * 2 >= len(values):
            return False
        if column not in players:
            return uses[column] in ("aside", "check") or len(values) < 2 or not counts_up(cells[column])
        others = [sum(number_in(row[other]) or 0 for other in players - {column}) for row in trial]
        is_steady = len(values) > 1 and (len(set(values)) == 1 or _numbers_rounds(cells[column]))
        return is_steady or (len(values) > 1 and values == others) or heading(header[column]).kind is not None

    doubts = [column for column in range(len(uses)) if in_doubt(column)][:MOST_DOUBTS]
    if (given := fit(())[1]) < len(trial):
        # Where half the rounds fit as they are, a slip or two must not cost anyone their column.
        is_poor = given * 2 < len(trial)
        moves = (moved for size in range(4) for moved in combinations(doubts, size))
        best = max((moved for moved in moves if is_poor or players.isdisjoint(moved)), key=fit)
        if fit(best)[0] * 2 > len(trial) if is_poor else fit(best)[1] > given:
            return best
    # Where any scores are possible, as in Goat 'n' Goat, a first column of 1, 2, 3 is still no player.
    first = min(players, default=0)
    counts = first in doubts and first in players and len(cells[first]) > 2 and _numbers_rounds(cells[first])
    return [first] if counts and "round" not in uses and possible((99,) * len(players)) else []


def _counter(header: Row, uses: Sequence[Use], cells: Sequence[Sequence[str]]) -> int | None:
    """The column of round numbers. "Game" is one if it changes on every row."""
    if headed := _with(uses, "round"):
        return min(headed, key=lambda column: heading(header[column]).is_numbering)
    players = _with(uses, "player")
    rounds = max((len(cells[column]) for column in players), default=0)
    games = [column for column in _with(uses, "match") if len(cells[column]) >= rounds - 1]
    leading = [column for column in _with(uses, "unheaded") if players and column < players[0]]
    return next((column for column in (*games[::-1], *leading[::-1]) if counts_up(cells[column])), None)
