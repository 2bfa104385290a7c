"""Rows of cells from delimited text, and what a cell says."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice

from scorekeeper.refusal import Malformed

WIDEST = 200
LONGEST_LINE = 20_000
MOST_LINES = 2**20
"""As many as a spreadsheet has: one with a formatted column saves them all."""
_LINE = re.compile(rf"(?!\Z)[^\r\n]{{0,{LONGEST_LINE + 1}}}(?:\r\r?\n|\r|\n)?")
_DASHES = str.maketrans(dict.fromkeys("−–—‑‐‒﹣", "-"))
_NUMBER = re.compile(r"([+-]?)(\d{1,9}(?:[.,]\d{0,20})?(?:e[+-]?0?\d)?)(-?)", re.IGNORECASE)
_THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}[.,]\d{3}\D?")
_NOTHING = {"", "x", "n/a", "na", "#n/a", "none", "null", "nan"}
_SWALLOWED = re.compile(r"(?:[,;\t|] *[-+−]?\d+){2}[^\r\n]*[\r\n]")


@dataclass(frozen=True, slots=True)
class Row:
    """A row with something in it. Its cells are trimmed, and it ends at the last one that is filled."""

    number: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def cell(self, column: int) -> str:
        """A cell's name, as a spreadsheet shows it."""
        return f"{column_letter(column)}{self.number}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @property
    def is_scored(self) -> bool:
        return sum(map(is_figure, self.cells)) >= 2


def column_letter(column: int) -> str:
    from openpyxl.utils import get_column_letter

    return get_column_letter(column + 1)


def row_of(number: int, values: list[str]) -> Row | None:
    if number > MOST_LINES:
        raise Malformed("too-many-lines", limit=MOST_LINES)
    cells = [*map(str.strip, values)]
    if not all(map(str.isascii, cells)):
        cells = [cell.strip("\u200b\ufeff") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > WIDEST:
        raise Malformed("too-wide", line=number, limit=WIDEST)
    return Row(number, tuple(cells)) if cells else None


def _figure(cell: str) -> Decimal | None:
    text = unicodedata.normalize("NFKC", cell[:40]).translate(_DASHES).removeprefix("=").strip("'\"\u200e\u200f")
    text = re.sub(r"^([+-])\s+", r"\1", text)
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    found = _NUMBER.fullmatch(text)
    if not found or (found[1] and found[3]):
        return None
    return Decimal((found[1] or found[3]) + found[2].replace(",", "."))


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """A whole number as people and spreadsheets spell it: `+5`, `−7`, `5.0`, `(7)`. Never `1,000` or `5.5`."""
    if cell.isascii() and cell.isdigit() and len(cell) < 10:
        return int(cell)
    figure = _figure(cell)
    return None if figure is None or figure != int(figure) or may_be_thousands(cell) else int(figure)


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    """Whether it is a number of any sort, even one that cannot be a score."""
    return bool(cell) and (number_in(cell) is not None or _figure(cell) is not None)


def may_be_thousands(cell: str) -> bool:
    """`1.000` and `1,000` are each one in some countries and a thousand in others."""
    return bool(_THOUSANDS.fullmatch(cell))


def is_rule(cell: str) -> bool:
    """A dash, or a line drawn in characters."""
    return bool(cell) and not cell.strip("-−–—‑‐‒﹣=_:─ ")


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Empty, or a mark that means "no score"."""
    return cell.casefold() in _NOTHING or is_rule(cell)


def text_rows(text: str) -> Iterator[Row]:
    """The rows of CSV or TSV, read lazily so that a limit stops the reading early."""
    if max(text.count("\n"), text.count("\r") - text.count("\r\r\n")) > MOST_LINES:
        raise Malformed("too-many-lines", limit=MOST_LINES)
    hint = re.match(r'"?sep=(.)"?\s*?(?:\r\n|\r|\n)', text, re.IGNORECASE)
    separator = hint[1] if hint and hint[1] not in '"\r' else _separator(text)
    reader = csv.reader(
        _lines(text, hint.end() if hint else 0), delimiter=separator, skipinitialspace=True, strict=True
    )
    lines_read = 0
    try:
        for number, values in enumerate(reader, 1):
            # Two ditto marks, one under the other, are a quotation that swallows a round.
            if reader.line_num > lines_read + 1 and any(map(_SWALLOWED.search, values)):
                raise Malformed("bad-quotes", line=lines_read + 1)
            lines_read = reader.line_num
            if row := row_of(number, values):
                yield row
    except csv.Error:
        raise Malformed("bad-quotes", line=reader.line_num) from None


def _lines(text: str, start: int = 0) -> Iterator[str]:
    for number, line in enumerate(map(re.Match.group, _LINE.finditer(text, start)), 1):
        if len(line) > LONGEST_LINE:
            raise Malformed("line-too-long", line=number, limit=LONGEST_LINE)
        # Spaces after a closing quote would otherwise count as broken quoting.
        yield re.sub(r'" +(?=[,;\t|\r\n]|$)', '"', line) if '" ' in line else line


def _separator(text: str) -> str:
    """The one that parts the most numbers in the first lines.

    `csv.Sniffer` is misled by a title row, by rows of unequal length, and by commas as decimal points.
    """
    lines = islice((line for line in _lines(text) if line.strip()), 60)
    sample = [re.sub(r'"[^"]*"', "0", line) for line in lines]  # A quoted cell can hold any separator.

    def numbers(separator: str) -> int:
        cells = (cell for line in sample if separator in line for cell in line.split(separator, WIDEST))
        return sum(is_figure(cell.strip()) for cell in cells)

    best = max("\t;|,", key=numbers)
    if numbers(best):
        return best
    return " " if numbers(" ") else ","
