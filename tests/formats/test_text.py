"""Encodings, separators and the spelling of numbers."""

import pytest

from scorekeeper.formats.sheets.grid import number_in
from tests.formats.support import BODY, HEAD, NAMES, ROUNDS, refused, result, warnings


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", "Zoë,Ben,Cy,Di"),
        ("utf-16", "Zoë,Ben,Cy,Di"),
        ("utf-16-le", "太郎,花子,健,さくら"),
        ("utf-16-be", "Zoë,Ben,Cy,Di"),
        ("utf-8", "Søren,Ben,Cy,Di"),
        ("utf-8", "Юля,Åsa,🐐,Þór"),
        ("utf-8", "Zoë,−Ben,Cy,Di"),
        ("cp1252", "Zoë,José,Søren,Åsa"),
        ("cp1252", "O’Neil,Þór,Conceição,Niccolò"),
        ("cp1251", "Анна,Борис,Вера,Дима"),
        ("cp932", "太郎,花子,健,さくら"),
        ("cp932", "田中,佐藤,鈴木,高橋"),
    ],
)
def test_names_survive_an_encoding(encoding, names):
    cautions = [] if encoding.startswith("utf") else ["encoding-guessed"]
    assert result(f"{names}\n{BODY}".encode(encoding)) == (tuple(names.split(",")), ROUNDS, cautions)


@pytest.mark.parametrize(("encoding", "name"), [("mac_roman", "Zoë"), ("cp1250", "Jiří"), ("cp1254", "Ayşe")])
def test_a_wrong_guess_shows_the_names_and_the_option_that_puts_them_right(encoding, name):
    data = f"{name},Ben,Cy,Di\n{BODY}".encode(encoding)
    (warning,) = warnings(data)
    assert result(data)[0][0] in warning and "--encoding" in warning
    assert result(data, encoding=encoding) == ((name, *NAMES[1:]), ROUNDS, [])


def test_an_encoding_can_be_given():
    data = f"张伟,王芳,李娜,刘洋\n{BODY}".encode("gbk")
    assert result(data, encoding="gbk") == (("张伟", "王芳", "李娜", "刘洋"), ROUNDS, [])
    assert "not valid utf-8" in refused(data, encoding="utf-8")
    assert "not valid runes text" in refused(data, encoding="runes")


@pytest.mark.parametrize(
    "text",
    [
        (HEAD + BODY).replace(",", "  "),
        (HEAD + BODY).replace("\n", "\r\r\n"),
        "sep=;\n" + (HEAD + BODY).replace(",", ";"),
        "Goat night, Friday, at ours\n" + (HEAD + BODY).replace(",", ";"),
        "Goat night, Friday\n" + (HEAD + BODY).replace(",", " "),
        "Ann;Ben;Cy;Di\n" + BODY.replace(",", ";").replace(";", ",0;").replace("\n", ",0\n"),
        "|Ann|Ben|Cy|Di|\n|---|--:|---|---|\n" + "".join(f"|{row.replace(',', '|')}|\n" for row in BODY.split()),
        "Ann;Ben;Cy;Di\n17,0;6,0;-7,0;0,0;16\n0,0;13,0;13,0;-10,0;16\n3,0;-5,0;18,0;0,0\n",
        '"Goat night\nat ours"\n' + HEAD + BODY,
        "[Goat night]\n" + HEAD + BODY,
        '# Ann said, "deal\n' + HEAD + BODY,
        "Ann,Ben,Cy,Di,Total\n17,6,-7,0,16 (moon; wow)\n0,13,13,-10\n3,-5,18,0\n",
        "[2024] Goat night\n" + HEAD + BODY,
    ],
)
def test_ways_of_parting_cells(text):
    assert result(text) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize(
    "cell", ["-7", "−7", "– 7", "(7)", "7-", "-7.0", "-7,00", "-7.0000", "－７", "'-7", "-7.0E+00"]
)
def test_spellings_of_a_number(cell):
    assert number_in(cell) == -7


@pytest.mark.parametrize("cell", ["5.5", "1e-1", "1e99", "--5", "-5-", "²x", "inf", "1 000", "9" * 5000])
def test_what_is_no_whole_number(cell):
    assert number_in(cell) is None


@pytest.mark.parametrize("cell", ["5.000", "1,000", "-1.000"])
def test_three_digits_after_a_mark_are_never_guessed(cell):
    assert f'cell B2, Ben: "{cell}" could be thousands or decimals' in refused(f"Ann;Ben;Cy\n3;{cell};8\n")


def test_ditto_marks_do_not_swallow_a_round():
    text = f'Date,{HEAD}2024-03-01,17,6,-7,0\n",0,13,13,-10\n",3,-5,18,0\n'
    assert "quotation mark is left open or astray, at or before line 3" in refused(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 255)), "not a JSON, CSV, TSV, xlsx"),
        (HEAD + '"17,6,-7,0\n', "quotation mark"),
        (HEAD + "1" * 30_000, "Line 2 is too long. The limit is 20,000"),
        (HEAD + "1," * 201, "too many columns. The limit is 200"),
        (HEAD + "\n" * 2**20, "too many rows. The limit is 1,048,576"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_text_that_is_no_sheet(data, cause):
    assert cause in refused(data)
