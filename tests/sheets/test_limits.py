"""A limit stops the reading where it is passed. Each file here ends in a fault that is never reached."""

import pytest

from scorekeeper.sheets import reading, wide
from scorekeeper.sheets.own_csv import write_csv
from tests.sheets.support import HEAD, refused

OWN = write_csv([])
OPEN_QUOTE = '"'


def sheet(header, row):
    return header + "".join(row.format(number) for number in range(1, 200)) + OPEN_QUOTE


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Game,Player,Score\n", "{},Ann,1\n"),
        (f"Game,{HEAD}", "{},17,6,-7,0\n"),
        (HEAD, "Game {}\n17,6,-7,0\n"),
        (OWN, "m{},,goat,1,Ann,1,1,,,,,,,,,1,0\n"),
    ],
)
def test_too_many_games(monkeypatch, header, row):
    monkeypatch.setattr(reading, "MOST_MATCHES", 60)
    monkeypatch.setattr(wide, "SPARE_LABELS", 1)
    assert refused(sheet(header, row)) == "The file has too many games. The limit is 60."


@pytest.mark.parametrize(
    ("header", "row"), [("Player,Score\n", "Ann {},1\n"), (OWN, "m,,goat,1,Ann {0},1,1,,,,,,,,,1,{0}\n")]
)
def test_too_many_names_in_a_match(header, row):
    assert ("The limit is 100 in a match" if header == OWN else "more than 20 names") in refused(sheet(header, row))
