"""Finding a sheet's row of headings, past any title, and which way the sheet is laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from scorekeeper.refusal import Malformed
from scorekeeper.sheets.grid import Row, is_blank, is_figure, is_rule
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.wide_columns import counts_up

HEADER_WITHIN = 50


@dataclass(frozen=True)
class Table:
    header: Row
    rows: Iterator[Row]
    is_long: bool


def find_table(rows: Iterator[Row]) -> Table:
    top = list(islice(rows, HEADER_WITHIN))
    names = [_names(row) for row in top]
    found, start = None, 0
    for index, row in enumerate(top):
        if _lists_rounds(row):
            raise Malformed("players-down-the-side").at(line=row.number)
        if _is_long(row, top[index + 1 :]):
            return Table(row, chain(top[index + 1 :], rows), True)
        figures = _figures(row)
        under, at = max(((len(figures & names[at]), at) for at in range(start, index)), default=(0, 0))
        if under >= 2 and len(names[at]) > len(_figures(top[at])):
            found = at
            # Details such as the place and the target can look like a table of one row, above the real one.
            if len(names[index]) < len(figures) or any(map(_figures, top[index + 1 : index + 2])):
                break
            start = index + 1
    if found is None:
        raise Malformed("no-scores")
    return Table(top[found], chain(top[found + 1 :], rows), False)


def _figures(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row.cells) if is_figure(cell)}


def _names(row: Row) -> set[int]:
    """The columns where a row could be naming something. "Total" over each score is a label instead."""
    texts = {column for column, cell in enumerate(row.cells) if cell and not (is_figure(cell) or is_rule(cell))}
    if all(heading(row[column]).means("total", "points") or is_blank(row[column]) for column in texts):
        return set()
    return texts


def _lists_rounds(row: Row) -> bool:
    """Whether the rounds run across the top: "Round 1, Round 2", or "Player, 1, 2"."""
    titles = [cell for cell in row.cells if re.fullmatch(r"(?i)(r|rd|rnd|round|hand|deal|game)[\W_]*\d+", cell)]
    if len(titles) > 1 and len({title[0] for title in titles}) == 1 and counts_up(titles):
        return True
    return heading(row[0]).means("player") and row.cells[1:4] == ("1", "2", "3")


def _is_long(header: Row, below: Sequence[Row]) -> bool:
    """Whether it has one column of names, and another of scores."""
    titles = [heading(cell) for cell in header.cells]
    names = [at for at, title in enumerate(titles) if title.means("player") and not re.search(r"\d", header[at])]
    if not names or not any(title.kind in ("points", "total") for title in titles):
        return False
    # "Name, Ann, Ben, Total" over the round numbers is a wide sheet.
    is_corner = names == [0] and not any(title.kind for title in titles[1:3]) and len(titles) > 3
    return not (is_corner and counts_up([row[0] for row in below]))
