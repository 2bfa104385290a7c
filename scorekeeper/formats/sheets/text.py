"""Rows of cells from CSV, TSV or any other text, without its remarks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.formats.sheets.grid import DASHES, MOST_LINES, Row, figures_of, row_of
from scorekeeper.refusal import Malformed

LONGEST_LINE = 20_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]
_SEPARATORS = "\t;|, "
_LINE = re.compile(rf"(?!\Z)[^\r\n]{{0,{LONGEST_LINE + 1}}}(?:\r\r?\n|\r|\n)?")
_MARK_BEFORE_A_NUMBER = re.compile(rf"([\t;|, ]) *+['=(]?[{DASHES}+]? ?\d[\d.]*+\)?(?=[\t;|, ]|$)(?! +[^\W\d])")
_TWO_SCORES = re.compile(r"(?:[,;\t|] *[-+−]?\d+){2}.*[\r\n]")
_ERROR_VALUE = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)")
_NUMBERING = re.compile(r"#\d*")


class EncodingWanted(Malformed):
    """The bytes are no text in the encodings that were tried. Naming another may help."""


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
    separator = _separator(text)
    lines_read = 0

    def lines() -> Iterator[str]:
        for number, found in enumerate(_LINE.finditer(text), 1):
            line = found[0]
            if len(line) > LONGEST_LINE:
                raise Malformed("line-too-long", line=number, limit=LONGEST_LINE)
            is_within_quotes = number > lines_read + 1
            if line[0] == "#" and not is_within_quotes and not _may_be_a_row(found, separator):
                yield "#\n"
            elif '" ' in line:  # Spaces after a closing quote would otherwise count as broken quoting.
                yield re.sub(r'" +(?=[,;\t|\r\n]|$)', '"', line)
            else:
                yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, values in enumerate(reader, 1):
            # Two ditto marks, one under the other, are a quotation that swallows a round.
            if reader.line_num > lines_read + 1 and _TWO_SCORES.search("".join(values)):
                raise Malformed("bad-quotes", line=lines_read + 1)
            lines_read = reader.line_num
            if any(values):
                row = row_of(number, values)
                if row.cells:
                    yield row
    except csv.Error:
        raise Malformed("bad-quotes", line=reader.line_num) from None


def _separator(text: str) -> str:
    """The sniffer wants lines that are alike, so it is shown the marks that the usual row has before its numbers."""
    usual = Counter[str]()
    for line in io.StringIO(re.sub(r'(?m:^#(?=.*").*)|"[^"]*"', "0", text[:LONGEST_LINE]), newline=None):
        marks = _MARK_BEFORE_A_NUMBER.findall(line.rstrip())
        # Spaces also come before the numbers in titles and dates, so they weigh less. A remark weighs next to nothing.
        weight = sum(100 if mark == " " else 300 for mark in marks)
        most = max((marks.count(mark) for mark in set(marks) - {" "}), default=0)
        fewest = min(most - 1, most // 2 + 1)  # Fewer are strays in a note. Decimal commas can be one more.
        common = sorted(mark for mark in set(marks) if marks.count(mark) >= fewest)
        usual["0".join(common)] += weight // 100 if line.startswith("#") else weight
    sample = max(usual, key=usual.__getitem__) or text[:LONGEST_LINE].lstrip().partition("\n")[0]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        return sniffer.sniff(f"0{sample}0", _SEPARATORS).delimiter
    except csv.Error:
        raise Malformed("no-scores") from None


def _may_be_a_row(line: re.Match[str], separator: str) -> bool:
    """Whether the `#` that begins a line could head or number the rounds, or begin a spreadsheet's error value."""
    if separator == " ":
        below = _LINE.match(line.string, line.end())
        words_below = below[0].split() if below else []
        return '"' not in line[0] and words_below[:1] == ["1"] and len(words_below) == len(line[0].split())
    first, _, rest = line[0].partition(separator)
    is_row = _NUMBERING.fullmatch(first.strip()) or _ERROR_VALUE.fullmatch(first.strip())
    return bool(is_row) and rest.count('"') % 2 == 0


def without_remarks(rows: Sequence[Row]) -> list[Row]:
    """Drop the rows that begin with `#`, but for a heading of `#` and rounds that are all numbered as `#1`."""
    marked = [row for row in rows if row.cells[0].startswith("#")]
    if not marked:
        return list(rows)
    scored = [row for row in rows[:200] if figures_of(row) and not row[0].startswith("#")]
    numbered = [row for row in marked if row[0] != "#" and _NUMBERING.fullmatch(row[0])]
    is_numbering = len(numbered) >= len(scored) and any(row[0] == "#1" for row in numbered)
    # The heading is the last row above the scores.
    top = next((row.number for row in (numbered if is_numbering else scored)), 0)
    above = [row for row in rows[:200] if row.number < top and (row[0] == "#" or not row[0].startswith("#"))]
    headings = {row.cells for row in [row for row in above if len(row.cells) > 2][-1:]}

    def is_remark(row: Row) -> bool:
        if not row[0].startswith("#") or _ERROR_VALUE.match(row[0]) or row.cells in headings:
            return False
        return not (is_numbering and _NUMBERING.fullmatch(row[0]))

    kept = []
    remarks = 0
    for row in rows:
        if is_remark(row):
            remarks += 1
        else:
            kept.append(replace(row, remarks_above=remarks) if remarks else row)
            remarks = 0
    return kept
