"""The sample sheets at the command line: as they are, and as other people would have saved them."""

import csv
import io
import json

import pytest

from scorekeeper.hosts.cli import main
from tests.formats.support import SAMPLES, read, refused, totals

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def saved(data, separator=",", encoding="utf-8", title=(), spell=str, quoting=csv.QUOTE_MINIMAL):
    text, out = data.decode(), io.StringIO()
    rows = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.count))
    csv.writer(out, delimiter=separator, quoting=quoting).writerows([*title, *([*map(spell, row)] for row in rows)])
    return out.getvalue().encode(encoding)


SAVINGS = {
    "semicolons and a title": {"separator": ";", "title": [["Cards, at ours"], []], "encoding": "utf-8-sig"},
    "tabs in UTF-16": {"separator": "\t", "encoding": "utf-16", "quoting": csv.QUOTE_ALL},
    "bars and padding": {"separator": "|", "spell": " {} ".format},
    "decimals and real minus signs": {
        "spell": lambda cell: f"{cell}.0".replace("-", "−") if cell.lstrip("-").isdigit() else cell
    },
}
IN_UTF_8 = [name for name in EXPECTED if name not in ("turkish_name.csv", "title_and_totals.csv")]
IN_UTF_8 = [name for name in IN_UTF_8 if name.endswith("sv")]


RESAVED = [pytest.param(name, how, marks=pytest.mark.long) for name in IN_UTF_8 for how in SAVINGS]


@pytest.mark.parametrize(("name", "saving"), [*((name, "") for name in EXPECTED), *RESAVED])
def test_a_sample_gives_what_is_expected(name, saving, tmp_path, capsys):
    expected, data = EXPECTED[name], (SAMPLES / name).read_bytes()
    (tmp_path / name).write_bytes(saved(data, **SAVINGS[saving]) if saving else data)
    status = main(["score", str(tmp_path / name), "--json", *expected.get("options", "").split()])
    out, err = capsys.readouterr()
    if "refused_naming" in expected:
        assert status == 2 and all(words in err for words in expected["refused_naming"])
        return
    matches = json.loads(out)
    for key in expected.keys() & {"totals", "winners"}:
        assert [match[key] for match in matches] == expected[key]
    assert [match["game"] for match in matches] == expected.get("games", [match["game"] for match in matches])
    assert matches[0]["players"] == expected.get("players", matches[0]["players"])
    warnings = [warning["message"] for match in matches for warning in match["warnings"]]
    naming = expected.get("warning_naming")
    assert [naming in warning for warning in warnings] == ([True] if naming else []), warnings
    if "dates" in expected:
        times = [match.started_at for match in read((tmp_path / name).read_bytes()).matches]
        assert [time and str(time.date()) for time in times] == expected["dates"]
    for words in expected.get("import_refused_naming", ()):
        assert main(["import", str(tmp_path / name), "--data-dir", str(tmp_path / "data")]) == 2
        assert words in capsys.readouterr().err and not (tmp_path / "data").exists()


def test_a_check_column_is_no_player_even_unasked():
    data = (SAMPLES / "check_column.csv").read_bytes()
    found = totals(data, game="goat-n-goat", rules={"games": 9}, totals="running")
    assert found == [{"Ivy": 3, "Joe": 1, "Kit": 5, "Lou": -9}]


def test_nobody_is_told_to_write_0_for_a_player_who_left():
    assert "0" not in refused((SAMPLES / "leaves_midway.csv").read_bytes())


def test_the_reading_says_how_the_sheet_was_read():
    reading = read((SAMPLES / "title_and_totals.csv").read_bytes())
    assert (reading.form, reading.totals, reading.left_out) == ("wide", "per-round", ["Eli"])
