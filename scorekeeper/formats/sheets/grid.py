"""A sheet's rows and cells, and the numbers in them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from string import ascii_uppercase

from scorekeeper.refusal import Malformed

WIDEST = 200
MOST_LINES = 2**20
"""As many as a spreadsheet has: one with a formatted column saves them all."""
DASHES = "-−–—‑‐‒﹣"
_NUMBER = re.compile(rf"=?(?:\+|([{DASHES}(]))? ?(\d{{1,9}}(?:[.,]\d{{0,20}})?(?:[eE][+-]?0?\d)?)(?(1)\)?|(-)?)")
_THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}[.,]\d{3}\D?")
_NOTHING = {"", "x", "n/a", "na", "#n/a", "none", "null", "nan"}


@dataclass(slots=True)
class Row:
    """A row with something in it. Its cells are trimmed, and it ends at the last one that is filled."""

    number: int
    cells: tuple[str, ...]
    is_turned: bool = False
    """It is a column of the sheet, read as a row."""
    tab: str = ""
    """Its tab, where several are read together."""
    remarks_above: int = 0
    """How many remarks were dropped from just above it, which leave no gap."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def name(self) -> str:
        """The row as options name it: `5`, `2024!5` in one of several tabs, or `F:F` for a column."""
        if self.is_turned:
            column = letter(self.number - 1)
            return self._in_tab(f"{column}:{column}")
        return self._in_tab(str(self.number))

    @property
    def place(self) -> int | str:
        """The row as messages name it."""
        return self._in_tab(str(self.number)) if self.tab else self.number

    def cell(self, column: int) -> str:
        """A cell's name, as a spreadsheet shows it."""
        if self.is_turned:
            return self._in_tab(f"{letter(self.number - 1)}{column + 1}")
        return self._in_tab(f"{letter(column)}{self.number}")

    def _in_tab(self, name: str) -> str:
        return f"{self.tab}!{name}" if self.tab else name

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]


def letter(column: int) -> str:
    """A column's name: A for 0, and AA for 26."""
    return (letter(column // 26 - 1) if column > 25 else "") + ascii_uppercase[column % 26]


@lru_cache(maxsize=4096)
def _trimmed(cell: str) -> str:
    """A cell without its padding. Through the cache, equal cells also share their memory."""
    return cell.strip().strip("\u200b\ufeff\x1a")


def row_of(number: int, values: Iterable[str]) -> Row:
    cells = list(map(_trimmed, values))
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > WIDEST:
        raise Malformed("too-wide", line=number, limit=WIDEST)
    return Row(number, tuple(cells))


@lru_cache(maxsize=4096)
def figure_in(cell: str) -> Decimal | None:
    """A number as people and spreadsheets spell it: `+5`, `−7`, `5,0`, `(7)`."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:40]).strip("'\"\u200e\u200f"))
    if not found:
        return None
    sign_before, digits, sign_after = found.groups()
    figure = Decimal(digits.replace(",", "."))
    return -figure if sign_before or sign_after else figure


def figures_of(row: Row) -> set[int]:
    """The columns in which a row has a number."""
    return {column for column, cell in enumerate(row.cells) if figure_in(cell) is not None}


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """A whole number. `1.000` and `1,000` are each one in some countries and a thousand in others."""
    figure = figure_in(cell)
    return None if figure is None or figure % 1 or _THOUSANDS.fullmatch(cell) else int(figure)


def no_number(cell: str) -> Malformed:
    """The refusal for a cell that should hold a whole number."""
    return Malformed("cell-thousands" if _THOUSANDS.fullmatch(cell) else "cell-not-a-number", value=cell)


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Whether a cell is empty, a mark that means "no score", or a line drawn in characters."""
    return cell.casefold() in _NOTHING or not cell.strip(f"{DASHES}=_:─` ")
