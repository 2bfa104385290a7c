"""Rows of cells from an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import chain
from typing import Any

from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.sheets.grid import MOST_LINES, WIDEST, Row, row_of
from scorekeeper.sheets.reading import LARGEST_FILE

MOST_TAGS = 200_000
"""In one row, or in one of the small parts that are parsed whole. Each takes far more memory than its bytes."""
_ROW_END = re.compile(rb"</(?:\w+:)?(?:row|si)>|<(?:\w+:)?row\b[^<>]{0,500}/>")


@contextmanager
def _readable() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl remarks on styles and extensions that we never read.
            yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any of its libraries' own ways.
        raise Malformed("workbook-broken") from error


def _check_part(xml: bytes) -> None:
    """openpyxl builds a whole row before we see it, so the limits are tested on the bytes first."""
    if xml.count(b"<row") > MOST_LINES + 1:  # One more for <rowBreaks>.
        raise Malformed("too-many-lines", limit=MOST_LINES)
    start = 0
    for end in chain((found.end() for found in _ROW_END.finditer(xml)), [len(xml)]):
        if end - start > MOST_TAGS and xml.count(b"<", start, end) > MOST_TAGS:
            raise Malformed("workbook-too-busy", limit=MOST_TAGS)
        start = end


class Workbook:
    def __init__(self, data: bytes) -> None:
        import openpyxl

        with _readable():
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                # zipfile reads no further than a member's stated size, so the sum can be trusted.
                if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                    raise Malformed("workbook-too-large", limit=LARGEST_FILE // 2**20)
                if "xl/workbook.xml" not in archive.namelist():
                    raise Malformed("workbook-kind")
                for name in archive.namelist():
                    if name.endswith(".xml") and not name.endswith("calcChain.xml"):
                        _check_part(archive.read(name))
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            self._sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
        self.tabs = tuple(self._sheets)

    def rows(self, tab: str) -> Iterator[Row]:
        sheet = self._sheets[tab]
        sheet.reset_dimensions()  # Many programs state them wrongly.
        lines = enumerate(sheet.iter_rows(max_col=WIDEST + 1, values_only=True), 1)
        while True:
            with _readable():
                number, values = next(lines, (0, ()))
            if not number:
                return
            filled = len(values) - values.count(None)
            # Rows come padded to the full width, and nearly all end in their first few cells.
            few = values[:16]
            cells = few if len(few) - few.count(None) == filled else values
            if row := row_of(number, [_text(value) for value in cells] if filled else []):
                yield row


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value)
