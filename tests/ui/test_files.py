"""Importing, as told at the screen."""

import json

from tests.sheets.support import BODY, HEAD, NAMES, ROUNDS, SAMPLES
from tests.sheets.test_workbook import workbook
from tests.support.seed import goat
from tests.support.table import R


def pick(phone, data, offer="Choose a file"):
    data = data.encode() if isinstance(data, str) else data
    phone.sees(offer)
    (picker,) = (number for number, control in phone.wire._controls.items() if control.get("_c") == "FilePicker")
    file = {"id": 0, "name": "scores.csv", "size": len(data), "bytes": data}
    phone.room.run(phone.wire.event(picker, "result", {"files": [file]}))
    return phone


def sample(name):
    return (SAMPLES / name).read_bytes()


def test_a_sheet_of_hearts_is_shown_read_as_hearts_dated_and_ended(room):
    phone = pick(room.owner("/data"), sample("plain_hearts_running.csv"))
    phone.sees("Row 4: 17, 23, 26, 12", "Hearts · 3 rounds · In play", "1 match has no date").lacks("warning")
    phone.tap("Ended there").type("Date, as year-month-day", "2024-3").sees("Write the date as year")
    assert not phone.can_tap("Import 1 match")
    phone.type("Date, as year-month-day", "2024-03-14").sees("Lou wins · 14 Mar 2024")
    phone.tap("Import 1 match").sees("Imported 1 match.")
    (match,) = room.stored()
    assert (match["game"], match["status"], match["started_at"]) == ("hearts", "stopped", "2024-03-14T12:00:00+00:00")


def test_a_refused_sheet_is_shown_with_the_choices_that_settle_it(room):
    phone = pick(room.owner("/data"), sample("mountain_log.csv"))
    phone.sees("can be read in more than one way", "Row 2: 1, 2024-03-01, 22, 18, 9")
    phone.tap("Goat ’n’ Goat", "Final totals", "Import 3 matches").sees("Imported 3 matches.")
    assert [match["rounds"][0]["final"] for match in room.stored()] == [True] * 3


def test_a_long_sheet_shows_its_own_game_and_that_games_rules(room):
    text = "Game,Round,Player,Score\ngoat-n-goat,1,Ann,7\ngoat-n-goat,1,Ben,9\n"
    phone = pick(room.owner("/data"), text).sees("Goat ’n’ Goat · 1 game · Ben wins")
    phone.tap("House rules").lacks("Jack")
    assert not phone.can_tap("Column Player")


def test_a_tab_is_asked_for_and_a_refused_cell_is_shown_however_far_down(room):
    book = workbook(Friday=[NAMES, *ROUNDS], Sunday=[NAMES, *ROUNDS * 4, [17, None, -7, 0]])
    phone = pick(room.owner("/data"), book).sees("Several tabs hold scores")
    phone.tap("Sunday").sees("Cell B14, Ben: The score is empty", "Row 14: 17, -7, 0")
    phone.tap("Friday", "Import 1 match").sees("Imported 1 match.")


def test_replacing_shows_the_difference_first_and_can_be_undone(room):
    room.seed(goat(R, (4, 4, 4, 4)))
    before = room.stored()
    older = json.dumps([before[0] | {"rounds": [R]}])
    phone = pick(room.owner("/data"), older).sees("Round 2 is only here: 4, 4, 4, 4.", "1 match differs from yours")
    phone.lacks("Nothing new").tap("Replace mine", "Replace 1 match").sees("Replaced 1 match.")
    assert room.rounds() == [R]
    phone.tap("Undo the changes to my matches").sees("back as it was")
    assert room.stored() == before


def test_another_ann_can_be_matched_up_and_two_names_cannot_be_one_player(room):
    room.seed(goat(R))
    theirs = goat((100, 1, 2), players=["Ann", "Benny", "Vic"]) | {"player_ids": ["a", "b", "c"]}
    phone = pick(room.owner("/data"), json.dumps([theirs]))
    phone.tap("Same as Ann (1 match · last on 14 Mar 2026)", "Who is Benny", "Ann").sees("Ann is already playing")
    phone.tap("Who is Benny", "Ben").sees("The file’s Benny is called Ben here.")
    phone.tap("Import 1 match").sees("Imported 1 match.").lacks("Now here twice")
    first, second = room.stored()
    assert second["player_ids"][:2] == first["player_ids"][:2]


def test_a_sheet_that_gained_rounds_adds_only_those(room):
    phone = pick(room.owner("/data"), f"{HEAD}17,6,-7,0\n").tap("Import 1 match")
    pick(phone, HEAD + BODY).tap("Add the new rounds").sees("Added the new rounds.")
    pick(phone, HEAD + BODY).sees("Nothing new to import", "1 match is already here.")
    assert [len(match["rounds"]) for match in room.stored()] == [3]
