"""The wide sheet: names across the top, and a row for each round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice, pairwise

from scorekeeper.games.game import Points
from scorekeeper.match.entries import MOST_ROUNDS
from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Illegal, Malformed
from scorekeeper.sheets.columns import Columns, added_up, counter_in, date_in, score_in
from scorekeeper.sheets.grid import Row, is_blank, number_in
from scorekeeper.sheets.headings import heading

MOST_ROWS = 3 * MOST_ROUNDS
"""Room for a total and a label under every round."""
MOST_ROWS_OF_MANY_GAMES = 200_000
Possible = Callable[[Points], bool]


@dataclass
class _Layout:
    players: dict[int, str] = field(default_factory=dict)
    round: int | None = None
    match: int | None = None
    date: int | None = None
    unheaded: list[int] = field(default_factory=list)
    notes: list[Caution] = field(default_factory=list)


def read_wide(header: Row, rest: Iterator[Row], possible: Possible) -> tuple[list[Columns], list[str]]:
    """The sheet's matches, and the headings of the columns that held no scores."""
    has_games = any(heading(cell).kind == "match" for cell in header.cells)
    most = MOST_ROWS_OF_MANY_GAMES if has_games else MOST_ROWS
    body = list(islice(rest, most + 1))
    if len(body) > most:
        raise (Malformed("too-many-lines", limit=most) if has_games else Illegal("too-many-rounds", limit=MOST_ROUNDS))
    layout = _layout(header, body, possible)
    matches = [found for rows in _by_match(layout, body) if (found := _read_match(header, rows, layout, possible))]
    played = {name for match in matches for name in match.names}
    return matches, [name for name in layout.players.values() if name not in played]


def _layout(header: Row, body: Sequence[Row], possible: Possible) -> _Layout:
    layout = _Layout()
    scored = [row for row in body[:MOST_ROWS] if _numbers(row) >= 2]
    suffixed: dict[int, str] = {}
    running: dict[int, str] = {}
    for column in range(max(len(row.cells) for row in (header, *scored))):
        title, cells = heading(header[column]), [row[column] for row in scored if row[column]]
        numeric = any(number_in(cell) is not None for cell in cells)
        if not header[column]:
            layout.unheaded.append(column)
        elif title.means("round") or (title.kind == "round" and (_counts(cells) or (cells and not numeric))):
            layout.round = column if layout.round is None else layout.round
        elif title.means("match") or (title.kind == "match" and column < 2):
            layout.match = column
        elif title.means("date") or (cells and all(date_in(cell) for cell in cells)):
            layout.date = column if layout.date is None else layout.date
        elif title.means("player") and not any(c.isdigit() for c in header[column]) and cells and not numeric:
            raise Malformed("players-down-the-side").at(cell=header.cell(column))
        elif title.means("other", "total", "points", "seat") or (title.kind and cells and not numeric):
            continue
        elif title.kind in ("points", "total"):
            (suffixed if title.kind == "points" else running)[column] = title.rest
        elif cells and not any(c.isdigit() for cell in cells for c in cell) and not all(map(is_blank, cells)):
            layout.notes.append(Caution("column-skipped", facts={"value": header[column]}))
        else:
            layout.players[column] = header[column]
    layout.players |= suffixed
    taken = {name_key(name) for name in layout.players.values()}
    layout.players |= {column: name for column, name in running.items() if name_key(name) not in taken}
    layout.players = dict(sorted(layout.players.items()))
    _find_counter(layout, scored, possible)
    return layout


def _find_counter(layout: _Layout, scored: Sequence[Row], possible: Possible) -> None:
    """Find the round numbers where no heading that we know points to them."""
    if layout.round is not None or not layout.players:
        return

    def counts(column: int) -> bool:
        return _counts([row[column] for row in scored if counter_in(row[column]) is not None])

    first = min(layout.players)
    if layout.match is not None and counts(layout.match):
        layout.round, layout.match = layout.match, None
    elif leading := [column for column in layout.unheaded if column < first and counts(column)]:
        layout.round = leading[-1]
        layout.unheaded.remove(layout.round)
    elif len(scored) >= 2 and counts(first):
        whole = [tuple(number_in(row[column]) or 0 for column in layout.players) for row in scored]
        with_it, without = sum(map(possible, whole)), sum(possible(points[1:]) for points in whole)
        if without > with_it or (without == with_it and len(scored) >= 3):
            layout.round = first
            layout.notes.append(Caution("column-is-counter", facts={"value": layout.players.pop(first)}))


def _counts(cells: Sequence[str]) -> bool:
    numbers = [number for cell in cells if (number := counter_in(cell)) is not None]
    return bool(numbers) and numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _numbers(row: Row) -> int:
    return sum(number_in(cell) is not None for cell in row.cells)


def _by_match(layout: _Layout, body: Sequence[Row]) -> list[list[Row]]:
    matches: dict[str, list[Row]] = {}
    label = ""
    for row in body:
        if row[layout.match] and not _is_total(row[layout.match]):
            label = row[layout.match]
        matches.setdefault(label, []).append(row)
    return list(matches.values())


def _is_total(cell: str) -> bool:
    title = heading(cell)
    return title.kind == "total" or title.means("points")


def _read_match(header: Row, rows: Sequence[Row], layout: _Layout, possible: Possible) -> Columns | None:
    rounds, totals = _sort_rows(header, rows, layout)
    if not rounds:
        return None
    # Someone who did not play has no scores, except perhaps the 0 that a formula left under them.
    players = {
        column: name
        for column, name in layout.players.items()
        if any(not is_blank(row[column]) for row in rounds[:-1] or rounds)
        or not (is_blank(rounds[-1][column]) or number_in(rounds[-1][column]) == 0)
    }
    match = Columns(list(players.values()), notes=list(layout.notes))
    match.date = next(filter(None, (date_in(row[layout.date]) for row in rounds)), None)
    numbers = [counter_in(row[layout.round]) for row in rounds]
    if None not in numbers and len(set(numbers)) == len(numbers):
        rounds = sorted(rounds, key=lambda row: counter_in(row[layout.round]) or 0)
    kept = _take_rounds(match, rounds, players, layout.round, possible)
    for row in totals:
        given = [number_in(row[column]) for column in players]
        if None not in given and not kept[0].number < row.number < kept[-1].number:
            match.total_row = tuple(number or 0 for number in given)
    _check_numbering(match, kept, layout.round)
    for column in layout.unheaded:
        _check_unheaded(match, kept, column, header)
    return match


def _sort_rows(header: Row, rows: Sequence[Row], layout: _Layout) -> tuple[list[Row], list[Row]]:
    """The rows that may be rounds, and those labelled as totals, beside or above. Remarks are dropped."""
    rounds: list[Row] = []
    totals: list[Row] = []
    labelled_above = False
    for row in rows:
        scores = [row[column] for column in layout.players]
        is_numbered = counter_in(row[layout.round]) is not None
        words = [] if is_numbered else [cell for cell in row.cells if cell and number_in(cell) is None]
        says_total = any(map(_is_total, words))
        if [name_key(cell) for cell in scores] == [name_key(header[column]) for column in layout.players]:
            if any(_numbers(later) >= 2 for later in rows if later.number > row.number) and rounds:
                raise Malformed("names-again", line=row.number)
        elif all(map(is_blank, scores)) or (
            not is_numbered and not any(cell.lstrip("+-−(")[:1].isdigit() for cell in scores)
        ):
            pass
        elif says_total or (labelled_above and not is_numbered):
            totals.append(row)
        elif not (words and heading(words[0]).means("other") and row.cells.index(words[0]) <= min(layout.players)):
            rounds.append(row)
        labelled_above = says_total and not _numbers(row)
    return rounds, totals


def _take_rounds(
    match: Columns, rows: Sequence[Row], players: dict[int, str], counter: int | None, possible: Possible
) -> list[Row]:
    """Fill in the match's rows, telling unlabelled totals from rounds. Returns the rows that are rounds."""
    kept: list[Row] = []
    so_far: Points = (0,) * len(players)
    numbered = counter is not None and counter_in(rows[0][counter]) is not None
    for row in rows:
        points = tuple(score_in(row, column, name, len(kept) + 1) for column, name in players.items())
        is_last = row is rows[-1]
        if kept and not (numbered and counter_in(row[counter]) is not None):
            set_apart = (numbered and not row[counter]) or row.number > kept[-1].number + 1
            adds_up = sum(a == b for a, b in zip(points, so_far, strict=True))
            if adds_up == len(points) and (len(kept) > 1 or (is_last and set_apart) or _alternates(rows, players)):
                if possible(points) and not set_apart and len(kept) > 1:
                    match.notes.append(Caution("row-is-total", facts={"line": row.number}))
                match.total_row = points if is_last else None
                match.known = "per-round" if len(kept) > 1 else None
                continue
            repeats = points == match.rows[-1] and not possible(points) and not possible((0,) * len(points))
            nearly = (
                len(kept) > 1 and adds_up == len(points) - 1 and not possible(points) and (set_apart or len(kept) > 2)
            )
            if is_last and (repeats or nearly or (numbered and not row[counter] and not possible(points))):
                match.total_row = points
                continue
        kept.append(row)
        match.rows.append(points)
        so_far = added_up([so_far, points])
    return kept


def _alternates(rows: Sequence[Row], players: dict[int, str]) -> bool:
    """Whether every round has the totals written under it, from the first on."""
    lines = [tuple(number_in(row[column]) or 0 for column in players) for row in rows]
    return len(lines) >= 4 and lines[1::2] == list(accumulate(lines[::2], lambda a, b: added_up([a, b])))


def _check_numbering(match: Columns, rows: Sequence[Row], counter: int | None) -> None:
    numbers = [(index, row, counter_in(row[counter])) for index, row in enumerate(rows, 1)]
    for (_, _, before), (index, row, number) in pairwise(numbers):
        if before is not None and number is not None and number != before + 1:
            if number == 1 and before > 1:
                raise Malformed("rounds-restart").at(cell=row.cell(counter or 0))
            match.notes.append(Caution("numbering", index, {"number": number, "before": before}))


def _check_unheaded(match: Columns, rows: Sequence[Row], column: int, header: Row) -> None:
    """An unheaded column of numbers must be a check of some kind; otherwise it is a player with no name."""
    values = [number_in(row[column]) for row in rows]
    sums = [sum(points) for points in match.rows]
    if sum(value is not None for value in values) * 2 <= len(values) or _counts([row[column] for row in rows]):
        return
    checks = [sums, list(accumulate(sums)), [sum(points) for points in match.rounds("running")]]
    if len(rows) > 1:
        checks.append([values[0] or 0] * len(rows))
    agreeing = max(sum(a == b for a, b in zip(values, check, strict=True)) for check in checks)
    if agreeing * 2 <= len(values):
        raise Malformed("column-unnamed").at(cell=header.cell(column))
