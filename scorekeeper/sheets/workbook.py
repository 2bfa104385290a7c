"""Rows of cells from an xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.sheets.grid import WIDEST, Row, row_of
from scorekeeper.sheets.reading import LARGEST_FILE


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
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            self._sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
        self.tabs = tuple(self._sheets)

    def rows(self, tab: str) -> Iterator[Row]:
        sheet = self._sheets[tab]
        sheet.reset_dimensions()  # Many programs state them wrongly.
        lines = enumerate(sheet.iter_rows(values_only=True), 1)
        while True:
            with _readable():
                number, values = next(lines, (0, ()))
            if not number:
                return
            if len(values) > WIDEST and not any(values[WIDEST:]):
                values = values[:WIDEST]
            if row := row_of(number, [_text(value) for value in values]):
                yield row


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value)
