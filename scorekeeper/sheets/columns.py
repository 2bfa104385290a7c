"""A sheet's numbers for one match, before anyone has decided whether they are running totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from scorekeeper.games.game import Points
from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.grid import Row, column_letter, is_blank, may_be_thousands, number_in
from scorekeeper.sheets.reading import Totals

MOST_SKIPPED = 10_000


@dataclass
class Rounds:
    """A match's rounds under one reading of its numbers."""

    points: list[Points]
    said: Points | None = None
    """The totals that the sheet itself gives."""
    confirmed: bool = False
    """Whether the sheet's own totals speak for this reading."""
    notes: list[Caution] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """In a wide sheet, the row that each round came from."""


@dataclass
class Columns:
    names: list[str]
    per_round: Rounds
    running: Rounds
    date: str = ""
    """The cell that dates it."""
    is_dated_by_title: bool = False
    game: str | None = None
    notes: list[Caution] = field(default_factory=list)
    first_blank: Malformed | None = None
    """The refusal to give if someone who was left out for having no scores must have played."""

    def read_as(self, totals: Totals) -> Rounds:
        return self.running if totals == "running" else self.per_round


@dataclass
class Found:
    """What a sheet holds."""

    matches: list[Columns] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Players with no scores."""
    notes: list[Caution] = field(default_factory=list)


def added_up(rows: Sequence[Points]) -> Points:
    return tuple(map(sum, zip(*rows, strict=True)))


def steps(totals: Sequence[Points]) -> list[Points]:
    """Each round's points, from running totals."""
    return [*totals[:1], *(tuple(b - a for a, b in zip(*pair, strict=True)) for pair in pairwise(totals))]


def numbering(numbers: Sequence[int | None]) -> list[Caution]:
    return [
        Caution("numbering", position, {"number": number, "before": before})
        for position, (before, number) in enumerate(pairwise(numbers), 2)
        if before is not None and number is not None and number != before + 1
    ]


def skipped(row: Row) -> Caution:
    return Caution("row-skipped", facts={"line": row.number, "value": " ".join(row.filled)})


def skip(row: Row, notes: list[Caution]) -> None:
    notes.append(skipped(row))
    if len(notes) > MOST_SKIPPED:
        raise Malformed("too-many-remarks", limit=MOST_SKIPPED)


def unused(header: Row, column: int) -> Caution:
    if header[column]:
        return Caution("column-skipped", facts={"value": header[column]})
    return Caution("column-unheaded", facts={"letter": column_letter(column)})


def empty_cell(row: Row, column: int, player: str, round_number: int | None) -> Malformed:
    return Malformed("cell-empty").at(cell=row.cell(column), round=round_number, player=player or None)


def score_in(row: Row, column: int, player: str, round_number: int | None) -> int:
    """A cell's score. An empty one is never a zero."""
    cell = row[column]
    if (score := number_in(cell)) is not None:
        return score
    if is_blank(cell):
        raise empty_cell(row, column, player, round_number)
    refusal = Malformed("cell-thousands" if may_be_thousands(cell) else "cell-not-a-number", value=cell)
    raise refusal.at(cell=row.cell(column), round=round_number, player=player or None)


@lru_cache(maxsize=1024)
def counter_in(cell: str) -> int | None:
    """The number in a label such as `3`, `R3` or `Hand 3`."""
    number = number_in(cell)
    if number is None and (
        found := re.fullmatch(r"(?:[^\d-]{0,20}|[^\W\d]{1,20}-)(\d{1,6})(?:\D{0,3}|[a-z]{2} \w{2,5})", cell)
    ):
        return int(found[1])
    return number


@lru_cache(maxsize=256)
def game_key(cell: str) -> str:
    """What two cells that name one game share, such as `1` and `1.0`."""
    return cell.casefold() if (number := number_in(cell)) is None else str(number)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the numbers among these go 1, 2, 3, or 0, 1, 2."""
    numbers = [number for cell in cells if (number := counter_in(cell)) is not None]
    return bool(numbers) and numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
