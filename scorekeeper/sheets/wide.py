"""The wide sheet: names across the top, and a row for each round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from scorekeeper.games.game import Points
from scorekeeper.match.entries import MOST_ROUNDS
from scorekeeper.refusal import Caution, Illegal, Malformed
from scorekeeper.sheets.columns import (
    Columns,
    Found,
    Rounds,
    added_up,
    counter_in,
    counts_up,
    empty_cell,
    score_in,
    unused,
)
from scorekeeper.sheets.dates import days_in
from scorekeeper.sheets.fit import Possible
from scorekeeper.sheets.grid import Row, is_blank, number_in, row_of
from scorekeeper.sheets.header import Sheet, columns_named
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.reading import Options, check_matches
from scorekeeper.sheets.unlabelled import Line, as_per_round, as_running
from scorekeeper.sheets.wide_columns import ColumnPlan, plan_columns
from scorekeeper.sheets.wide_games import MOST_ROWS, Block, blocks, sections
from scorekeeper.sheets.wide_rows import is_label, sort_rows

MOST_CELLS = 3_000_000
"""They are all held at once. This is twice what 10,000 matches need."""
SPARE_LABELS = 1000
"""Not every label opens a match, so the early count allows some more. The exact one comes later."""


def read_wide(sheet: Sheet, options: Options, possible: Possible) -> Found:
    is_final, found = options.totals == "final", Found()
    body = _body(sheet.header, _own_columns(sheet, options.players) if options.players else sheet.rows, is_final)
    names: dict[str, None] = {}
    for header, rows in sections(sheet.header, body):
        plan = plan_columns(header, rows[:MOST_ROWS], possible, options.players)
        names |= dict.fromkeys(plan.players.values())
        found.notes += plan.notes
        parts = blocks(rows, plan, row_each=is_final)
        doubted: set[int] = set()
        matches = _finals(parts, plan, doubted) if is_final else _matches(parts, plan, possible, doubted)
        found.matches += matches
        for column in () if options.players else sorted(doubted):
            if not header[column]:
                raise Malformed("column-unnamed").at(cell=header.cell(column))
            found.notes.append(unused(header, column))
    played = {name for match in found.matches for name in match.names}
    found.left_out = [name for name in names if name not in played]
    return found


def _own_columns(sheet: Sheet, players: Sequence[str]) -> Iterator[Row]:
    """The rows without whatever lies beside the scores, beyond a column with no heading."""
    header, columns = sheet.header, columns_named(sheet.header, players)
    start, end = min(columns), max(columns) + 1
    while start and header[start]:
        start -= 1
    while heading(header[end]).means("round", "match", "date"):
        end += 1
    kept = {*range(start, min(columns)), *columns, *range(max(columns), end)}
    for row in sheet.rows:
        if cut := row_of(row.number, [cell if at in kept else "" for at, cell in enumerate(row.cells)]):
            yield cut


def _body(header: Row, rest: Iterator[Row], is_final: bool) -> list[Row]:
    """All the rows. It stops early at too many games, or at a run with nothing to part it that is too long for one."""
    games = [at for at, cell in enumerate(header.cells) if heading(cell).kind == "match"]
    marks = [at for at, cell in enumerate(header.cells) if heading(cell).kind in ("match", "date")]
    unheaded = [at for at, cell in enumerate(header.cells) if not cell]
    body: list[Row] = []
    numbered: set[tuple[str, ...]] = set()
    cells = unbroken = labelled = 0
    for row in rest:
        is_parted = not (body and row.is_scored) or any(row[at] and row[at] != body[-1][at] for at in marks)
        if is_parted:
            numbered.add(tuple(row[at] for at in games))
            labelled += is_label(row)
            check_matches(max(len(numbered), labelled) - SPARE_LABELS)
        is_parted = is_parted or is_final or any(days_in(row[at]) for at in unheaded)
        body.append(row)
        cells += len(row.cells)
        unbroken = 0 if is_parted else unbroken + 1
        if unbroken > MOST_ROWS:
            raise Illegal("too-many-rounds", limit=MOST_ROUNDS)
        if cells > MOST_CELLS:
            raise Malformed("too-many-cells", limit=MOST_CELLS)
    return body


def _matches(parts: Sequence[Block], plan: ColumnPlan, possible: Possible, doubted: set[int]) -> Iterator[Columns]:
    """It adds to `doubted` each column that should be a check, and is not."""
    overall = Counter[int]()
    for block in parts:
        rounds, total_row, notes = sort_rows(block.rows, plan)
        if not rounds:
            continue
        players = {column: name for column, name in plan.players.items() if _played(column, rounds)}
        absent = {column: name for column, name in plan.players.items() if column not in players}
        lines = [
            Line(row.number, tuple(score_in(row, *player, position) for player in players.items()), row[plan.round])
            for position, row in enumerate(rounds, 1)
        ]
        given = [number_in(total_row[column]) for column in players] if total_row else [None]
        said = None if None in given else tuple(number or 0 for number in given)
        for line in lines:
            overall.update(dict(zip(players, line.points, strict=True)))
        if block is not parts[0] and said == tuple(overall[column] for column in players):
            said = None  # The totals of the whole sheet.
        both = as_per_round(lines, said, possible), as_running(lines, said, possible)
        for column, name in absent.items():
            # The 0 under someone's blanks is a score after all, if its row is a round however the sheet is read.
            if not is_blank(rounds[-1][column]) and all(rounds[-1].number in read.lines for read in both):
                raise empty_cell(rounds[0], column, name, 1)
        by_line = {row.number: row for row in rounds}
        for column in plan.checks:
            if not any(_is_check([by_line[line][column] for line in read.lines], read.points) for read in both):
                doubted.add(column)
        first_blank = next((empty_cell(rounds[0], *player, 1) for player in absent.items() if len(rounds) < 4), None)
        yield Columns(list(players.values()), *both, block.date, notes=block.notes + notes, first_blank=first_blank)


def _finals(parts: Sequence[Block], plan: ColumnPlan, doubted: set[int]) -> list[Columns]:
    """Each row as a match of its own."""
    matches: list[Columns] = []
    rows: list[Row] = []
    for block in parts:
        rounds, _, notes = sort_rows(block.rows, plan)
        for row in rounds:
            if block is parts[-1] and len(rows) > 1 and _is_sum(row, rows, plan):
                matches[-1].notes += [Caution("row-is-total", facts={"line": row.number}), *notes]
                continue
            players = {column: name for column, name in plan.players.items() if not is_blank(row[column])}
            read = Rounds([tuple(score_in(row, *player, None) for player in players.items())])
            matches.append(Columns(list(players.values()), read, read, block.date, notes=notes))
            rows.append(row)
    totals = [match.per_round.points[0] for match in matches]
    doubted.update(column for column in plan.checks if not _is_check([row[column] for row in rows], totals))
    return matches


def _is_sum(row: Row, above: Sequence[Row], plan: ColumnPlan) -> bool:
    *earlier, last = (tuple(number_in(line[column]) or 0 for column in plan.players) for line in (*above, row))
    return not row[plan.round] and not days_in(row[plan.date]) and last == added_up(earlier)


def _played(column: int, rounds: Sequence[Row]) -> bool:
    """Someone who did not play has no scores, except perhaps the 0 that a formula left under them."""
    *earlier, last = (row[column] for row in rounds)
    return not (all(map(is_blank, earlier)) and (is_blank(last) or (earlier and number_in(last) == 0)))


def _is_check(cells: Sequence[str], rounds: Sequence[Points]) -> bool:
    """Whether a column holds sums of some kind, or counts the rounds, or has few numbers at all."""
    values = [number_in(cell) for cell in cells]
    if values.count(None) * 2 >= len(values) or counts_up([cell for cell in cells if counter_in(cell) is not None]):
        return True
    sums = [sum(points) for points in rounds]
    checks = [sums, list(accumulate(sums))]
    if len(values) > 1:
        checks.append([values[0] or 0] * len(values))
        checks.extend(list(accumulate(scores)) for scores in zip(*rounds, strict=False))
    elif values == [0]:
        return True
    return any(sum(a == b for a, b in zip(values, check, strict=True)) * 2 > len(values) for check in checks)
