import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from scorekeeper.sheets.files import open_file
from scorekeeper.sheets.reading import Options
from tests.sheets.support import BODY, HEAD, NAMES, ROUNDS, read, refused, result

SCORES = [NAMES, *ROUNDS]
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


def test_the_one_tab_with_scores_is_read():
    data = workbook(Notes=NOTES, Friday=SCORES, Empty=[])
    assert result(data) == (NAMES, ROUNDS, [])
    assert open_file(data, Options()).tab == "Friday"


def test_several_tabs_with_scores_need_a_choice():
    data = workbook(Notes=NOTES, Friday=SCORES, Sunday=SCORES[:2])
    assert refused(data) == "Several tabs hold scores: Friday and Sunday. Choose one with --tab."
    assert result(data, tab="sunday") == (NAMES, ROUNDS[:1], [])
    assert read(data, tab="Sunday").matches[0].id != read(data, tab="Friday").matches[0].id
    assert "The tabs are Notes, Friday and Sunday" in refused(data, tab="Monday")
    assert "--tab is for workbooks" in refused(HEAD + BODY, tab="Friday")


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
        (lambda: workbook(Sheet=[["Player", "R1", "R2"], ["Ann", 17, 0]]), "players run down the side"),
        (lambda: workbook(Sheet=SCORES)[:-200], "damaged"),
        (lambda: zipped(unzipped(workbook(Sheet=SCORES)) | {"xl/worksheets/sheet1.xml": b"<worksheet"}), "damaged"),
        (lambda: workbook(Sheet=[*SCORES, [1] * 300]), "too many columns. The limit is 200"),
        (lambda: zipped({"xl/workbook.xml": b"<row>" + b"<c/>" * 200_001}), "The limit is 200,000 XML tags"),
        (lambda: zipped({"xl/workbook.xml": b"<row/>" * (2**20 + 2)}), "too many rows"),
        (lambda: zipped({"content.xml": b""}), "not an xlsx workbook"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "not an xlsx workbook"),
        (lambda: zipped({"xl/workbook.xml": bytes(50 * 2**20 + 1)}), "The limit is 50 MB unpacked"),
    ],
)
def test_a_workbook_that_cannot_be_read(make, cause):
    assert cause in refused(make())
