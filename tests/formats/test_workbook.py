import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tests.formats.support import BODY, HEAD, NAMES, ROUNDS, SAMPLES, read, refused, result

SCORES = [NAMES, *ROUNDS]
XLS, ODS = ((SAMPLES / name).read_bytes() for name in ("excel_97.xls", "libreoffice.ods"))
NOTES = [["Bring snacks"], ["Target", 100]]


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repeated(old, new):
    members = unzipped(ODS)
    return zipped(members | {"content.xml": members["content.xml"].replace(old, new, 1)})


def test_the_empty_rows_that_libreoffice_writes_take_no_room():
    rest = b'<table:table-row table:number-rows-repeated="1048570">'
    rest += b'<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    assert result(repeated(b"</table:table>", rest))[1] == ROUNDS[:2]


def test_the_one_tab_with_scores_is_read():
    data = workbook(Notes=NOTES, Friday=SCORES, Empty=[])
    assert result(data) == (NAMES, ROUNDS, [])


def test_several_tabs_with_scores_need_a_choice():
    data = workbook(Notes=NOTES, Friday=SCORES, Sunday=SCORES[:2])
    assert refused(data).endswith("be read? Give --tab Friday --tab Sunday, --tab Friday or --tab Sunday.")
    assert len(read(data, tabs=("Friday", "Sunday")).matches) == 2
    assert result(data, tabs=("sunday",)) == (NAMES, ROUNDS[:1], [])
    assert read(data, tabs=("Sunday",)).matches[0].id != read(data, tabs=("Friday",)).matches[0].id
    assert "The tabs are Notes, Friday and Sunday" in refused(data, tabs=("Monday",))
    assert "--tab is for workbooks" in refused(HEAD + BODY, tabs=("Friday",))


def test_dates_floats_text_and_a_margin():
    rows = [[None, datetime(2024, 3, 1), float(a), str(b), c, d] for a, b, c, d in ROUNDS]
    data = workbook(Sheet=[[], [None, "Goat night"], [None, "Date", *NAMES], *rows])
    assert result(data) == (NAMES, ROUNDS, [])
    assert read(data).matches[0].started_at.date().isoformat() == "2024-03-01"


def test_a_formula_is_read_by_its_saved_value():
    data = workbook(Sheet=[NAMES, ["=13+4", 6, -7, 0], *ROUNDS[1:], [f"=SUM({c}2:{c}4)" for c in "ABCD"]])
    assert "Round 1, cell A2, Ann: the score is empty" in refused(data)
    members = unzipped(data)
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b"<f>13+4</f><v />", b"<f>13+4</f><v>17</v>")
    members[sheet] = members[sheet].replace(b"<f>13+4</f><v></v>", b"<f>13+4</f><v>17</v>")
    assert result(zipped(members)) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(Notes=NOTES, More=NOTES), "No scores were found"),
        (lambda: workbook(Sheet=SCORES)[:-200], "damaged"),
        (lambda: zipped(unzipped(workbook(Sheet=SCORES)) | {"xl/worksheets/sheet1.xml": b"<worksheet"}), "damaged"),
        (lambda: workbook(Sheet=[*SCORES, [1] * 300]), "too many columns. The limit is 200"),
        (lambda: zipped({"xl/workbook.xml": b"<row/>" * 2_000_001}), "too many cells"),
        (lambda: zipped({"sheet.xml": b'<c r="A1"><v>1</v></c><c r="CA100000"><v>1</v></c>'}), "too many cells"),
        (lambda: repeated(b"<table:table-row", b'<table:table-row table:number-rows-repeated="1000000"'), "many cells"),
        (lambda: XLS.replace(b"\xfd\0\n\0\0\0\3\0", b"\xfd\0\n\0\xff\xff\xff\0"), "too many cells"),
        (lambda: zipped({"sharedStrings.xml": b"x" * 10**6, "1": b'<c t="s"><v>0</v></c>' * 999}), "too many cells"),
        (lambda: zipped({"content.xml": b""}), "damaged"),
        (lambda: XLS[:2000], "damaged"),
        (lambda: zipped({"xl/workbook.xml": bytes(50 * 2**20 + 1)}), "The limit is 50 MB unpacked"),
    ],
)
def test_a_workbook_that_cannot_be_read(make, cause):
    assert cause in refused(make())
