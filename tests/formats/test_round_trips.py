"""What we write, we read again."""

import csv
import io
import json
from dataclasses import replace

import pytest

from scorekeeper.formats.backup import match_in_backup, write_backup
from scorekeeper.formats.files import size_limit
from scorekeeper.formats.identity import contents
from scorekeeper.formats.own_csv import write_csv
from scorekeeper.formats.reading import LARGEST_FILE, as_id
from scorekeeper.match.edits import with_dealers
from tests.formats.support import NAMES, SAMPLES, read, refused, warnings

CARDS = {"hearts": [4, 6, 3, 0], "queen": 0, "jack": 2}
TIED = {"points": [16, 0, 0, 0]}
RECORDS = [
    {"players": ["=1+1", "-7", '\'Al, "Jr"', "TRUE"], "rounds": [CARDS, {"adjust": [5, 0, 0, -5], "note": "@revoke"}]},
    {"players": ["太郎", "Zoë", "Total", "1,000"], "rounds": [{"points": [1, 2, 3, 4]}], "status": "abandoned"},
    {"rules": {"target": 10, "first_dealer": 2}, "rounds": [TIED, CARDS | {"tiebreak": True}, TIED]},
    {"rules": {"moon": "choice", "jack": 0}, "rounds": [{"hearts": [0, 13, 0, 0], "queen": 1, "moon": "subtract"}]},
    {"players": [*NAMES, "Eli"], "rounds": [{"hearts": [4, 6, 3, 0, 0], "queen": None, "jack": None}]},
    {"rules": {"target": 10}, "rounds": [TIED], "winner": 2},
    {"rules": {"target": 30, "exactly": "half"}, "rounds": [TIED | {"target": 16}, CARDS]},
    {"rounds": [CARDS], "status": "stopped"},
    {"rounds": [CARDS], "status": "carried-on"},
    {"game": "hearts", "rounds": [{"points": [28, 105, 47, 54], "final": True}], "note": "=At Ann's, \u202elate"},
    {
        "game": "goat-n-goat",
        "players": ["Ann", "Ben"],
        "rules": {"games": 3},
        "rounds": [{"mountains": [["R5", "B3", "B3"], []], "penalties": [4, 2]}, {"points": [3, 4]}],
    },
]


def full(record):
    record = {"game": "goat", "players": NAMES, "started_at": "2026-03-14T19:30:00+01:00"} | record
    return record | {"player_ids": record["players"]}


MATCHES = read(json.dumps([full(record) for record in RECORDS])).matches


def facts(matches):
    return [(m.id, m.players, m.started_at, with_dealers(m).entries, m.standings, contents(m)) for m in matches]


def table():
    return list(csv.reader(io.StringIO(write_csv(MATCHES))))


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def test_a_backup_loses_nothing():
    unplayed = full({"id": "new", "played_at": "2026-03-14T21:00:00.5-05:00"})
    matches = [*MATCHES, *read(json.dumps(unplayed)).matches]
    players = [{"id": as_id("x"), "name": "Has not played"}]
    text = write_backup({"players": players, "matches": map(match_in_backup, matches)})
    reading = read(text)
    assert (reading.form, reading.matches) == ("backup", matches)
    assert {key: record.name for key, record in reading.player_records.items()} == {as_id("x"): "Has not played"}
    assert write_backup({"players": players, "matches": map(match_in_backup, reading.matches)}) == text


def test_our_csv_loses_nothing_that_counts():
    reading = read(write_csv(MATCHES))
    assert (reading.form, facts(reading.matches)) == ("export", facts(MATCHES))


def test_new_columns_come_after_the_released_ones():
    released = (SAMPLES.parent / "v1" / "export.csv").read_text("utf-8").splitlines()[0].split(",")
    assert table()[0] == [
        *released,
        "match_note",
        "place",
        "dealer",
        "at",
        "next_dealer",
        "extras",
        "sun",
        "winner",
        "target",
    ]


def test_our_csv_may_be_larger_than_any_other_file():
    assert size_limit(write_csv([]).encode("utf-8-sig")) == 3 * size_limit(b"Ann,Ben,Cy")


def test_empty_exports_read_as_no_matches():
    assert read(write_csv([])).matches == read(write_backup({"matches": []})).matches == []


def test_text_stays_text_and_numbers_stay_numbers():
    header, *rows = table()
    assert header[:7] == ["match", "date", "game", "round", "player", "points", "total"]
    assert [row[4:6] for row in rows[:4]] == [["'=1+1", "17"], ["'-7", "6"], ["''Al, \"Jr\"", "-7"], ["'TRUE", "0"]]
    assert rows[4][header.index("note")] == "'@revoke"


def test_text_stays_text_where_a_spreadsheet_splits_at_semicolons_and_never_turns_around():
    note = "late\u202e 1"
    record = full({"players": ["A;=1+1", "B", "C"], "rounds": [{"adjust": [1, 0, 0], "note": note}], "note": note})
    (match,) = read(json.dumps(record)).matches
    assert ',"A;=1+1",' in write_csv([match])
    assert (match.note, match.entries[0].note) == ("late 1", "late 1")


def test_our_csv_after_a_spreadsheet_has_had_it():
    header, *rows = table()
    rows = [["Our games"], [cell.replace("_", " ").title() for cell in header], *rows[::-1], ["Total", *[""] * 4, "9"]]
    data = saved(rows, delimiter=";").encode("utf-16")
    assert facts(read(data).matches[::-1]) == facts(MATCHES)
    assert f'Row {len(rows)}, "Total 9", does not look like a round, and was left out.' in warnings(data)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda rows: rows[1].__setitem__(5, "18"), "Cell F2, =1+1: the points are 18, but the cards beside them"),
        (lambda rows: rows.pop(6), "-7: there is no row with this score"),
        (lambda rows: rows.append(rows[1]), "a second score"),
        (lambda rows: rows[5].__setitem__(4, "Al"), "this seat belongs to =1+1"),
    ],
)
def test_an_edit_that_breaks_our_csv(edit, message):
    rows = table()
    edit(rows)
    assert message in refused(saved(rows))


def test_ten_thousand_matches_of_a_dozen_rounds_fit_in_a_backup():
    match = replace(MATCHES[5], entries=MATCHES[5].entries * 12)
    assert len(write_backup({"matches": [match_in_backup(match)] * 100}).encode()) * 100 < LARGEST_FILE
