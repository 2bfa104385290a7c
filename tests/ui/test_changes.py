"""The Changes page, and the questions where they arise."""

import json

from tests.support.seed import goat
from tests.support.table import R
from tests.ui.test_files import pick

FOUR_IDS = {"player_ids": ["a", "b", "c", "d"]}


def test_a_correction_is_listed_undone_and_done_again(room):
    phone = room.sit(goat(R, R))
    phone.tap("Score sheet", "Round 1", "Queen of spades to Di", "Save change")
    phone.go("/changes").sees("Tonight", "Round 1 was changed", "Ann from 17 to 4, Di from 0 to 13", "Goat to 100")
    phone.tap("Undo: Round 1 was changed").sees("Undone: Round 1 was changed", "This has been undone")
    assert room.rounds() == [R, R]
    room.wait(0.4)
    phone.tap("Undo: Undone").sees("Done again: Round 1 was changed")
    phone.go("/table/1/sheet").tap("Changes to this match").sees("Done again", "No longer on the sheet")


def test_a_double_tap_on_undo_does_not_undo_the_undoing(room):
    phone = room.sit(goat(R, R)).tap("Score sheet", "Round 1", "Delete round 1").go("/changes")
    phone.tap("Undo: Round 1 was taken off the sheet", "Undo: Undone")
    room.settle()
    assert room.rounds() == [R, R]


def test_undoing_an_import_that_was_played_on_says_what_would_go_and_can_be_called_off(room):
    phone = room.sit(goat(R)).play("Ann", "Cy", 4, 6, 3).go("/changes")
    phone.tap("Undo: 1 match was imported").sees("More has been done since", "1 round that was saved since")
    phone.tap("Cancel").lacks("Undone")
    assert len(room.stored()) == 1
    phone.tap("Undo: 1 match was imported", "Undo it anyway").sees("Undone: 1 match was imported")
    assert room.stored() == []


def test_another_screen_of_a_match_in_play_is_told_who_changed_a_round(room):
    phone = room.sit(goat(R, R))
    tablet = room.tablet()
    phone.tap("Score sheet", "Round 1", "Queen of spades to Di", "Save change")
    tablet.sees("Another phone changed the scores")
    phone.lacks("Another phone changed")


def test_the_old_addresses_lead_to_changes(room):
    phone = room.owner()
    for address in ("/deleted", "/rivals/some-match"):
        phone.go("/").lacks("Who changed what").go(address).sees(
            "Who changed what, and when", "Nothing has been changed"
        )


def test_namesakes_in_a_backup_take_one_answer_for_all_before_the_import_or_after_it(room):
    room.seed(goat(R))
    theirs = json.dumps([goat((100, 1, 2, 3)) | FOUR_IDS])
    phone = pick(room.owner("/data"), theirs).sees("Are the file’s Ann, Ben, Cy and Di the same people as yours?")
    phone.tap("Import 1 match").sees("These names are here twice: Ann, Ben, Cy and Di")
    phone.tap("Answer one at a time").sees("Is Ann 2 the same person as Ann?").tap("Two people: Ann")
    phone.lacks("Is Ann 2").go("/changes").sees("Ben, Cy and Di").tap("Same person").lacks("here twice")
    phone.sees("3 pairs of players were merged", "The players called Ann are two people")
    phone.go("/players").sees("Ann 2").lacks("Ben 2")


def test_a_match_in_two_files_is_asked_about_and_the_right_one_stays(room):
    room.seed(goat(R, R, R, target=50))
    again = goat(R, R, (20, 3, -7, 0), target=50) | {"started_at": room.now().isoformat(), "id": "again"}
    phone = pick(room.owner("/data"), json.dumps([again])).tap("Import 1 match").sees("Was this match entered twice?")
    phone.tap("Same match").sees("Which one is right?").tap("Close").lacks("Which one is right?")
    room.settle()
    phone.tap("Same match", "Keep this one: Ann 54, Ben 15, Cy −21, Di 0 · 3 rounds · 20:00").lacks("entered twice?")
    assert [match["rounds"][-1].get("points") for match in room.stored()] == [[20, 3, -7, 0]]


def test_a_backup_whose_only_news_is_named_rules_can_be_imported(room):
    backup = {"version": 2, "matches": [], "named_rules": [{"game": "goat", "name": "Friday", "rules": {"jack": 0}}]}
    phone = pick(room.owner("/data"), json.dumps(backup)).tap("Import what is new").sees("Imported what was new.")
    phone.go("/new").sees("Friday")


def test_the_history_opens_on_what_was_imported_whatever_it_was_filtered_by(room):
    room.seed(goat(R), goat((13, 1, 2), players=["Uma", "Vic", "Wes"]))
    phone = room.owner("/history").tap("Filter by player", "Uma").lacks("Ann 17").go("/data")
    news = goat((1, 1, 1, 113)) | {"started_at": room.now().isoformat()}
    pick(phone, json.dumps([news])).tap("Import 1 match", "See the history").sees("Di 113")
