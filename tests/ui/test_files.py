"""Importing, as told at the screen."""

import json

import pytest

from tests.formats.support import BODY, HEAD, NAMES, ROUNDS, SAMPLES, as_they_stand, read
from tests.formats.test_samples import EXPECTED
from tests.formats.test_workbook import workbook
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
    phone.sees("cannot be a round of Goat", "Row 2: 1, 2024-03-01, 22, 18, 9")
    phone.tap("Goat ’n’ Goat", "Final totals", "Import 3 matches").sees("Imported 3 matches.")
    assert [(match["game"], match["status"]) for match in room.stored()] == [("goat-n-goat", "finished")] * 3


def test_a_long_sheet_shows_its_own_game_and_that_games_rules(room):
    text = "Game,Round,Player,Score\ngoat-n-goat,1,Ann,7\ngoat-n-goat,1,Ben,9\n"
    phone = pick(room.owner("/data"), text).sees("Goat ’n’ Goat · 1 game · Ben wins")
    phone.tap("House rules").lacks("Jack")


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
    phone.tap("Undo this import").sees("back as it was")
    assert as_they_stand(room.stored()) == as_they_stand(before)


def test_another_ann_can_be_matched_up_and_two_names_cannot_be_one_player(room):
    room.seed(goat(R))
    theirs = goat((100, 1, 2), players=["Ann", "Benny", "Vic"]) | {"player_ids": ["a", "b", "c"]}
    phone = pick(room.owner("/data"), json.dumps([theirs]))
    phone.tap("Same person", "Who is Benny", "Ann").sees("Ann is already playing")
    phone.tap("Who is Benny", "Ben").sees("The file’s Benny is called Ben here.")
    phone.tap("Import 1 match").sees("Imported 1 match.").lacks("the same person")
    first, second = room.stored()
    assert second["player_ids"][:2] == first["player_ids"][:2]


def test_a_sheet_that_gained_rounds_adds_only_those(room):
    phone = pick(room.owner("/data"), f"{HEAD}17,6,-7,0\n").tap("Import 1 match")
    pick(phone, HEAD + BODY).tap("Add the new rounds").sees("Added the new rounds.")
    pick(phone, HEAD + BODY).sees("Nothing new to import", "1 match is already here.")
    assert [len(match["rounds"]) for match in room.stored()] == [3]


TAPS = {"--totals final": ["Final totals"], "--game goat-n-goat --totals final": ["Goat ’n’ Goat", "Final totals"]}


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name].get("options") in (None, *TAPS)])
def test_a_sample_gives_what_is_expected_through_the_screen(room, name):
    expected = EXPECTED[name]
    phone = pick(room.owner("/data"), sample(name)).tap(*TAPS.get(expected.get("options"), ()))
    if "refused_naming" in expected:
        offers = {"--as-typed": "Count it as typed", "--game other": "Other game"}
        phone.sees(*(offers.get(words, words) for words in expected["refused_naming"]))
        assert room.stored() == []
        return
    count = len(expected.get("totals") or expected.get("winners") or [1])
    phone.sees(expected.get("warning_naming", "").replace("--encoding", "alphabet"))
    phone.tap(f"Import {count} match" + "es" * (count > 1)).sees("Imported")
    matches = read(json.dumps(room.stored())).matches
    found = {
        "totals": [list(match.standings.everyones) for match in matches],
        "winners": [[match.names[seat] for seat in match.standings.winners] for match in matches],
        "games": [match.game.id for match in matches],
        "dates": [match.started_at and str(match.started_at.date()) for match in matches],
    }
    assert {key: found[key] for key in found if key in expected} == {
        key: expected[key] for key in found if key in expected
    }


def test_a_question_has_its_answers_as_buttons_and_an_answer_can_be_changed(room):
    phone = pick(room.owner("/data"), sample("leaves_midway.csv")).sees("Cell E4, Lou: The score is empty")
    phone.tap("They scored 0").sees("Totals: Ivy 20, Joe 14, Kit 24, Lou -10").tap("They were away", "Import 1 match")
    assert {"lineup": [0, 1, 2]} in room.stored()[0]["rounds"]


def test_the_devices_order_of_dates_is_proposed_in_words(room):
    phone = pick(room.owner("/data"), sample("date_two_ways.csv")).sees(
        'Which day is "24/03/15"?', "In play · 24 Mar 2015"
    )
    phone.tap("15 Mar 2024", "Import 1 match")
    assert room.stored()[0]["started_at"][:10] == "2024-03-15"


def test_changing_one_columns_role_changes_no_other(room):
    text = "Date,Ann,Ben,Cy,Stiche\n2024-03-14,22,18,9,12\n2024-03-21,14,25,20,7\n"
    phone = pick(room.owner("/data"), text).tap("Final totals", "Stiche is read as: Player", "Not used")
    phone.sees("The sheet names no game that the app knows, so it was read as Goat.").tap("Goat")
    phone.sees("Date is read as: Date", "Cy is read as: Player", "Matches won: Cy 1, Ann 1").tap("Import 2 matches")
    assert [(m["players"], m["started_at"][:10]) for m in room.stored()] == [
        (list(NAMES[:3]), f"2024-03-{day}") for day in (14, 21)
    ]
    phone.tap("Undo this import").sees("back as it was")
    assert room.stored() == []
