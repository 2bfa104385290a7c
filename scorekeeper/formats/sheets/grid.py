"""Rows of cells from text, and what a cell says."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from string import ascii_uppercase

from scorekeeper.refusal import Malformed

WIDEST = 200
LONGEST_LINE = 20_000
MOST_LINES = 2**20
"""As many as a spreadsheet has: one with a formatted column saves them all."""
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]
_SEPARATORS = "\t;|, "
_LINE = re.compile(rf"(?!\Z)[^\r\n]{{0,{LONGEST_LINE + 1}}}(?:\r\r?\n|\r|\n)?")
_DASHES = "-−–—‑‐‒﹣"
_NUMBER = re.compile(rf"=?(?:\+|([{_DASHES}(]))? ?(\d{{1,9}}(?:[.,]\d{{0,20}})?(?:[eE][+-]?0?\d)?)(?(1)\)?|(-)?)")
_THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}[.,]\d{3}\D?")
_NOTHING = {"", "x", "n/a", "na", "#n/a", "none", "null", "nan"}


class EncodingWanted(Malformed):
    """Naming another encoding may help."""


@dataclass(frozen=True, slots=True)
class Row:
    """A row with something in it. Its cells are trimmed, and it ends at the last one that is filled."""

    number: int
    cells: tuple[str, ...]
    is_turned: bool = False
    """It is a column of the sheet, read as a row."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def cell(self, column: int) -> str:
        """A cell's name, as a spreadsheet shows it."""
        return f"{letter(self.number - 1)}{column + 1}" if self.is_turned else f"{letter(column)}{self.number}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column > 25 else "") + ascii_uppercase[column % 26]


def row_of(number: int, values: list[str]) -> Row:
    cells = [value.strip().strip("\u200b\ufeff\x1a") for value in values]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > WIDEST:
        raise Malformed("too-wide", line=number, limit=WIDEST)
    return Row(number, tuple(cells))


@lru_cache(maxsize=4096)
def figure_in(cell: str) -> Decimal | None:
    """A number as people and spreadsheets spell it: `+5`, `−7`, `5,0`, `(7)`."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:40]).strip("'\"\u200e\u200f"))
    return Decimal(found[2].replace(",", ".")) * (-1 if found[1] or found[3] else 1) if found else None


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """A whole number. `1.000` and `1,000` are each one in some countries and a thousand in others."""
    figure = figure_in(cell)
    return None if figure is None or figure % 1 or _THOUSANDS.fullmatch(cell) else int(figure)


def no_number(cell: str) -> Malformed:
    return Malformed("cell-thousands" if _THOUSANDS.fullmatch(cell) else "cell-not-a-number", value=cell)


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Empty, a mark that means "no score", or a line drawn in characters."""
    return cell.casefold() in _NOTHING or not cell.strip(f"{_DASHES}=_:─ ")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding."""
    from charset_normalizer import from_bytes

    # A sheet is not prose: no reading is too messy, its names are at the top, and UTF-8 needs no language to back it.
    among = [encoding] if encoding else _ENCODINGS
    matches = from_bytes(data, steps=1, chunk_size=128, threshold=100, cp_isolation=among, preemptive_behaviour=False)
    found = min(matches, key=lambda match: match.encoding != "utf_8" or b"\0" in data, default=None)
    if found is None or "\0" in str(found):
        raise EncodingWanted("encoding-wrong", value=encoding) if encoding else EncodingWanted("not-a-text-file")
    return str(found).lstrip("\ufeff"), found.encoding.replace("_", "-")


def text_rows(text: str) -> Iterator[Row]:
    """The rows of CSV or TSV, read lazily so that a limit stops the reading early."""
    if max(text.count("\n"), text.count("\r") - text.count("\r\r\n")) > MOST_LINES:
        raise Malformed("too-many-lines", limit=MOST_LINES)
    # The sniffer wants lines that are alike, which titles and totals are not, so it is shown one row of scores.
    top = io.StringIO(re.sub(r'(?m:^# .*)|"[^"]*"|[\t;|](?= *[^\W\d])', "0", text[:LONGEST_LINE]), newline=None)
    sample = max(top, key=lambda line: [len(re.findall(rf"{mark}[{_DASHES}+ ]*\d", line)) for mark in ("[\t;|,]", " ")])
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        separator = sniffer.sniff(sample.replace("'", ""), _SEPARATORS).delimiter
    except csv.Error:
        raise Malformed("no-scores") from None
    reader, lines_read = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True), 0
    try:
        for number, values in enumerate(reader, 1):
            # Two ditto marks, one under the other, are a quotation that swallows a round.
            if reader.line_num > lines_read + 1 and re.search(r"(?:[,;\t|] *[-+−]?\d+){2}.*[\r\n]", "".join(values)):
                raise Malformed("bad-quotes", line=lines_read + 1)
            lines_read = reader.line_num
            if any(values) and (row := row_of(number, values)).cells:
                yield row
    except csv.Error:
        raise Malformed("bad-quotes", line=reader.line_num) from None


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(map(re.Match.group, _LINE.finditer(text)), 1):
        if len(line) > LONGEST_LINE:
            raise Malformed("line-too-long", line=number, limit=LONGEST_LINE)
        line = line.replace('"', "'") if line.startswith("#") and line.count('"') % 2 else line  # In a remark.
        # Spaces after a closing quote would otherwise count as broken quoting.
        yield re.sub(r'" +(?=[,;\t|\r\n]|$)', '"', line) if '" ' in line else line
