import json

import pytest

from scorekeeper.words.sentences import say
from tests.sheets.support import SAMPLES, read, refused

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", [name for name, expected in EXPECTED.items() if "totals" in expected])
def test_a_sample_gives_its_totals(name):
    expected, reading = EXPECTED[name], read((SAMPLES / name).read_bytes())
    (match,) = reading.matches
    assert list(match.names) == expected["players"]
    assert list(match.standings.totals) == expected["totals"]
    places = [say(caution).partition(":")[0].lower() for caution in reading.cautions(0)]
    assert places == ([expected["warning_about"]] if "warning_about" in expected else [])


@pytest.mark.parametrize("name", [name for name, expected in EXPECTED.items() if "totals" not in expected])
def test_a_faulty_sample_is_refused(name):
    assert EXPECTED[name]["refused_naming"] in refused((SAMPLES / name).read_bytes())


def test_the_reading_says_how_the_sheet_was_read():
    reading = read((SAMPLES / "title_and_totals.csv").read_bytes())
    assert (reading.layout, reading.totals, reading.encoding) == ("wide", "per-round", "cp1252")
    assert reading.left_out == ["Eli"]
