"""The wide sheet: names across the top, and a row for each round."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from scorekeeper.match.entries import MOST_ROUNDS, check_length
from scorekeeper.refusal import Illegal, Malformed
from scorekeeper.sheets.columns import Columns, Possible, Tally, counter_in, date_in, empty_cell, score_in
from scorekeeper.sheets.grid import Row, is_blank, number_in
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.unlabelled import Line, as_per_round, as_running
from scorekeeper.sheets.wide_columns import Layout, counts_up, lay_out
from scorekeeper.sheets.wide_rows import sort_rows

MOST_ROWS = 3 * MOST_ROUNDS
"""In one match: room for a total and a label under every round."""
MOST_CELLS = 3_000_000
"""They are all held at once. This is twice what 10,000 matches need."""


def read_wide(header: Row, rest: Iterator[Row], possible: Possible) -> tuple[list[Columns], list[str]]:
    """The sheet's matches, and the headings of the columns that held no scores."""
    body = _body(header, rest)
    layout = lay_out(header, body[:MOST_ROWS], possible)
    matches = [found for rows in _by_match(layout, body) if (found := _read_match(rows, layout, possible))]
    played = {name for match in matches for name in match.names}
    return matches, [name for name in layout.players.values() if name not in played]


def _body(header: Row, rest: Iterator[Row]) -> list[Row]:
    has_games = any(heading(cell).kind == "match" for cell in header.cells)
    body, cells = [], 0
    for row in rest:
        body.append(row)
        cells += len(row.cells)
        if len(body) > MOST_ROWS and not has_games:
            raise Illegal("too-many-rounds", limit=MOST_ROUNDS)
        if cells > MOST_CELLS:
            raise Malformed("too-many-cells", limit=MOST_CELLS)
    return body


def _by_match(layout: Layout, body: Sequence[Row]) -> list[list[Row]]:
    matches: dict[tuple[str, ...], list[Row]] = {}
    key = ("",) * len(layout.matches)
    for row in body:
        # Merged cells, and people, name a game only on its first row.
        labels = (row[column].casefold() for column in layout.matches)
        key = tuple(
            label if label and heading(label).kind not in ("total", "points", "summary") else before
            for label, before in zip(labels, key, strict=True)
        )
        matches.setdefault(key, []).append(row)
    return list(matches.values())


def _read_match(rows: Sequence[Row], layout: Layout, possible: Possible) -> Columns | None:
    check_length(len(rows) * MOST_ROUNDS // MOST_ROWS)
    rounds, total_row, notes = sort_rows(rows, layout)
    if not rounds:
        return None
    players = {column: name for column, name in layout.players.items() if _played(column, rounds)}
    absent = {column: name for column, name in layout.players.items() if column not in players}
    lines = [
        Line(row.number, tuple(score_in(row, *player, position) for player in players.items()), row[layout.round])
        for position, row in enumerate(rounds, 1)
    ]
    given = [number_in(total_row[column]) for column in players] if total_row else [None]
    said = None if None in given else tuple(number or 0 for number in given)
    per_round, running = as_per_round(lines, said, possible), as_running(lines, said, possible)
    for column, name in absent.items():
        # The 0 under someone's blanks is a score after all, if its row is a round however the sheet is read.
        if not is_blank(rounds[-1][column]) and rounds[-1].number in set(per_round.lines) & set(running.lines):
            raise empty_cell(rounds[0], column, name, 1)
    for column in layout.unheaded:
        if not any(_is_check(column, rounds, tally) for tally in (per_round, running)):
            raise Malformed("column-unnamed").at(cell=layout.header.cell(column))
    return Columns(
        list(players.values()),
        per_round,
        running,
        date=next(filter(None, (date_in(row[layout.date]) for row in rounds)), None),
        notes=[*layout.notes, *notes],
        first_blank=next((empty_cell(rounds[0], *player, 1) for player in absent.items()), None),
    )


def _played(column: int, rounds: Sequence[Row]) -> bool:
    """Someone who did not play has no scores, except perhaps the 0 that a formula left under them."""
    *earlier, last = (row[column] for row in rounds)
    return not (all(map(is_blank, earlier)) and (is_blank(last) or (earlier and number_in(last) == 0)))


def _is_check(column: int, rows: Sequence[Row], tally: Tally) -> bool:
    """An unheaded column of numbers must be a check of some kind; otherwise it is a player with no name."""
    lines = set(tally.lines)
    cells = [row[column] for row in rows if row.number in lines]
    values = [number_in(cell) for cell in cells]
    if values.count(None) * 2 >= len(values) or counts_up([cell for cell in cells if counter_in(cell) is not None]):
        return True
    sums = [sum(points) for points in tally.rounds]
    checks = [sums, list(accumulate(sums))]
    if len(values) > 1:
        checks.append([values[0] or 0] * len(values))
        checks.extend(list(accumulate(scores)) for scores in zip(*tally.rounds, strict=True))
    elif values == [0]:
        return True
    return any(sum(a == b for a, b in zip(values, check, strict=True)) * 2 > len(values) for check in checks)
