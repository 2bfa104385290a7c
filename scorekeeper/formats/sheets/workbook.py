"""Rows of cells from an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator

from scorekeeper.formats.reading import LARGEST_FILE, MOST_CELLS, MOST_ROWS
from scorekeeper.formats.sheets.grid import Row, row_of
from scorekeeper.refusal import Malformed, Refusal

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_XLSX_CELL = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,9})["'][^<>]{0,200}(?<!/)>""")
_XLS_CELL = re.compile(rb"(?:\x7e\x02\x0a|\xfd\x00\x0a|\x03\x02\x0e|\x05\x02\x08)\x00(..)(..)", re.DOTALL)
_ODS_PART = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)\s([^<>]{0,2000})>|<table:table(-row|-cell)/?>")


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """Each tab's rows, by the tab's name."""
    try:
        from python_calamine import load_workbook
    except ImportError:  # It has no build for phones.
        raise Malformed("no-workbooks") from None
    try:
        # Calamine fills the whole rectangle around a tab's cells, and ends the process if memory runs out.
        if sum(_areas(data)) > MOST_CELLS:
            raise Malformed("too-many-cells", limit=MOST_CELLS)
        book = load_workbook(io.BytesIO(data))
        tabs = {}
        for tab in book.sheet_names:
            sheet = book.get_sheet_by_name(tab)
            if sheet.total_height > MOST_ROWS:
                raise Malformed("sheet-too-large", rows=MOST_ROWS, cells=MOST_CELLS)
            values = enumerate(sheet.to_python(skip_empty_area=False), 1)
            rows = (row_of(number, [str(cell).removesuffix(".0") for cell in cells]) for number, cells in values)
            tabs[tab] = [row for row in rows if row.cells]
    except (Refusal, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # Damage fails in many ways, and a panic in Rust is no Exception.
        raise Malformed("workbook-broken") from error
    return tabs


def _areas(data: bytes) -> Iterator[int]:
    """Estimate, without opening the workbook, how many cells' worth of memory each of its parts will take."""
    if not data.startswith(SIGNATURES[0]):
        places = [[int.from_bytes(part, "little") + 1 for part in cell] for cell in _XLS_CELL.findall(data)] or [[0, 0]]
        yield max(row for row, _ in places) * max(column for _, column in places)
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile reads no further than a member's stated size, so the sum can be trusted.
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
            raise Malformed("workbook-too-large", limit=LARGEST_FILE // 2**20)
        shared = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("sharedStrings.xml"))
        long = {b"%d" % at: len(text) for at, text in enumerate(shared.split(b"</si>")) if len(text) > 200}
        for name in archive.namelist():
            xml = archive.read(name)
            height = 0
            letters = {b"A"}
            for cell in _XLSX_CELL.finditer(xml):
                height = max(height, int(cell[2]))
                letters.add(cell[1])
            width = max(sum(26**at * (code - 64) for at, code in enumerate(each[::-1])) for each in letters)
            if not height:  # Cells need not say where they are.
                height = xml.count(b"</row>")
                width = max(row.count(b"</c>") for row in xml.split(b"</row>"))
            if height > MOST_ROWS:
                raise Malformed("sheet-too-large", rows=MOST_ROWS, cells=MOST_CELLS)
            # Each cell gets its own copy of a shared text.
            yield sum(long.get(at, 0) for at in re.findall(rb't="s"[^<>]{0,99}><v>(\d+)', xml) if long) // 100
            yield max(height * width, xml.count(b"<row"), _ods_area(xml))


def _ods_area(xml: bytes) -> int:
    """The cells that an ods file's tabs span. Rows and cells can repeat, and empty ones at the end take no room."""
    earlier_tabs = row = column = height = width = 0
    for part in _ODS_PART.finditer(xml):
        kind = part[1] or part[3]
        attributes = part[2] or b""
        repeated = re.search(rb"-repeated=.(\d+)", attributes)
        times = int(repeated[1]) if repeated else 1
        if not kind:  # A new tab.
            earlier_tabs += height * width
            row = height = width = 0
        if kind == b"-cell":
            column += times
        else:
            row += times
            column = 0
        if b"value" in attributes:
            height = row
            width = max(width, column)
    return earlier_tabs + height * width
