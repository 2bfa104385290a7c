"""Rows of cells from delimited text, and what a cell says."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from scorekeeper.refusal import Malformed

WIDEST = 200
LONGEST_LINE = 20_000
MOST_LINES = 1_000_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_DASHES = str.maketrans(dict.fromkeys("−–—‑‐‒﹣", "-"))
_NUMBER = re.compile(r"([+-]?)(\d{1,9})(?:[.,]0{0,2}|[.,]0{4,})?(-?)")
_NOTHING = {"", "-", "--", "x", "n/a", "na", "#n/a", "none", "null", "nan"}


@dataclass(frozen=True, slots=True)
class Row:
    """A row with something in it. Its cells are trimmed, and it ends at the last one that is filled."""

    number: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def cell(self, column: int) -> str:
        """A cell's name, as a spreadsheet shows it."""
        letters = ""
        while column >= 0:
            column, letter = column // 26 - 1, column % 26
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.number}"


def row_of(number: int, values: list[str]) -> Row | None:
    if number > MOST_LINES:
        raise Malformed("too-many-lines", limit=MOST_LINES)
    cells = [value.strip().strip("\u200b\ufeff") for value in values]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > WIDEST:
        raise Malformed("too-wide", line=number, limit=WIDEST)
    return Row(number, tuple(cells)) if cells else None


def number_in(cell: str) -> int | None:
    """A whole number as people and spreadsheets spell it: `+5`, `−7`, `5.0`, `(7)`. Never `1,000` or `5.5`."""
    if cell.isascii() and cell.isdigit() and len(cell) < 10:
        return int(cell)
    text = unicodedata.normalize("NFKC", cell[:40]).translate(_DASHES).removeprefix("=").strip("'\"")
    text = re.sub(r"^([+-])\s+", r"\1", text)
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    if text.endswith(".000"):  # Nobody scores thousands in a round, so this is a decimal point.
        text = text[:-2]
    found = _NUMBER.fullmatch(text)
    if not found or (found[1] and found[3]):
        return None
    return -int(found[2]) if "-" in (found[1], found[3]) else int(found[2])


def is_blank(cell: str) -> bool:
    """Empty, or a mark that means "no score"."""
    return cell.translate(_DASHES).casefold() in _NOTHING


def text_rows(text: str) -> Iterator[Row]:
    """The rows of CSV or TSV, read lazily so that a limit stops the reading early."""
    hint = re.match(r'"?sep=(.)"?\s*?(?:\r\n|\r|\n)', text, re.IGNORECASE)
    separator = hint[1] if hint and hint[1] not in '"\r' else _separator(text)
    reader = csv.reader(
        _lines(text, hint.end() if hint else 0), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for number, values in enumerate(reader, 1):
            if row := row_of(number, values):
                yield row
    except csv.Error:
        raise Malformed("bad-quotes", line=reader.line_num) from None


def _lines(text: str, start: int = 0) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text, start), 1):
        if line.end() - line.start() > LONGEST_LINE:
            raise Malformed("line-too-long", line=number, limit=LONGEST_LINE)
        # Spaces after a closing quote would otherwise count as broken quoting.
        yield re.sub(r'" +(?=[,;\t|\r\n]|$)', '"', line[0]) if '" ' in line[0] else line[0]


def _separator(text: str) -> str:
    """The one that splits most of the first lines into the same number of cells.

    `csv.Sniffer` is misled by a title row, and by commas as decimal points.
    """
    sample = list(islice((line for line in _lines(text) if line.strip()), 60))

    def fit(separator: str) -> int:
        try:
            widths = Counter(len(cells) for cells in csv.reader(sample, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return 0
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;,|", key=fit)
    return best if fit(best) else " "
