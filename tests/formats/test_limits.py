"""A limit stops the reading where it is passed. Each file here ends in a fault that is never reached."""

import pytest

from scorekeeper.formats import files, reading
from scorekeeper.formats.own_csv import write_csv
from tests.formats.support import HEAD, refused

OWN = write_csv([])
OPEN_QUOTE = '"'


def sheet(header, row):
    return header + "".join(row.format(number) for number in range(1, 200)) + OPEN_QUOTE


@pytest.mark.parametrize(("limit", "most"), [("MOST_ROWS", 100), ("MOST_CELLS", 300)])
@pytest.mark.parametrize(("header", "row"), [("Game,Player,Score\n", "{},Ann,1\n"), (HEAD, "17,6,-7,0\n")])
def test_too_large_a_sheet(monkeypatch, limit, most, header, row):
    monkeypatch.setattr(files, limit, most)
    assert "the sheet is too large" in refused(sheet(header, row))


def test_too_many_games(monkeypatch):
    monkeypatch.setattr(reading, "MOST_MATCHES", 60)
    assert refused(sheet(OWN, "m{},,goat,1,Ann,1,1,,,,,,,,,1,0\n")) == "The file has too many matches. The limit is 60."


def test_too_many_names_in_a_match():
    assert "The limit is 100 in a match" in refused(sheet(OWN, "m,,goat,1,Ann {0},1,1,,,,,,,,,1,{0}\n"))
