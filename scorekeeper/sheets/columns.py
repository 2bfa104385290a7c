"""A sheet's numbers for one match, before anyone has decided whether they are running totals."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from scorekeeper.games.game import Points
from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.grid import Row, is_blank, number_in
from scorekeeper.sheets.reading import Totals


@dataclass
class Columns:
    names: list[str]
    rows: list[Points] = field(default_factory=list)
    total_row: Points | None = None
    """The totals that the sheet itself gives."""
    known: Totals | None = None
    """What the sheet's own shape says that the rows are."""
    date: datetime | None = None
    game: str | None = None
    notes: list[Caution] = field(default_factory=list)

    def rounds(self, totals: Totals) -> list[Points]:
        if totals == "per-round":
            return self.rows
        before = [(0,) * len(self.names), *self.rows]
        return [tuple(b - a for a, b in zip(*pair, strict=True)) for pair in zip(before, self.rows, strict=False)]

    def totals(self, totals: Totals) -> Points:
        return added_up(self.rounds(totals))


def added_up(rows: list[Points]) -> Points:
    return tuple(map(sum, zip(*rows, strict=True)))


def score_in(row: Row, column: int, player: str, round_number: int | None) -> int:
    """A cell's score. An empty one is never a zero."""
    cell = row[column]
    score = number_in(cell)
    if score is None:
        refusal = Malformed("cell-empty") if is_blank(cell) else Malformed("cell-not-a-number", value=cell)
        raise refusal.at(cell=row.cell(column), round=round_number, player=player)
    return score


def counter_in(cell: str) -> int | None:
    """The number in a label such as `3`, `R3` or `Hand 3`."""
    number = number_in(cell)
    if number is None and (found := re.fullmatch(r"[^\d-]{0,20}(\d{1,6})\D{0,3}", cell)):
        return int(found[1])
    return number


def date_in(cell: str) -> datetime | None:
    """A date that can be read only one way. 01/02/2024 is left alone: no score depends on it."""
    found = re.match(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})\b", cell)
    if not found:
        return None
    first, middle, last = int(found[1]), int(found[3]), int(found[4])
    if first > 31:
        year, month, day = first, middle, last
    elif found[2] == "." or first > 12 or first == middle:
        year, month, day = last, middle, first
    elif middle > 12:
        year, month, day = last, first, middle
    else:
        return None
    try:
        return datetime(year, month, day, 12).astimezone() if 1971 <= year <= 2999 else None
    except ValueError:
        return None
