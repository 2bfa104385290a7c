"""Leaving a form discards it, an interruption keeps it, and it belongs to the thing that it was opened for."""

import pytest

from tests.support.seed import goat
from tests.support.story import Phone
from tests.support.table import R

WAYS_OUT = {
    "Back": lambda phone: phone.tap("Back"),
    "the browser's Back": lambda phone: phone.go("/table/1"),
    "Back, and a reload": lambda phone: phone.tap("Back").reconnect(),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_house_rule_that_was_left_is_not_applied_with_the_next(room, way):
    phone = room.sit(goat(R)).tap("Menu", "House rules", "Jack of diamonds: −20")
    WAYS_OUT[way](phone)
    phone.tap("Menu", "House rules", "Target: 75", "Save rules").sees_totals(Cy=-7)
    assert {"jack": -10, "target": 75}.items() <= room.stored()[0]["rules"].items()


def test_a_line_up_a_date_a_note_and_a_name_that_were_left_open_as_they_are_saved(room):
    phone = room.sit(goat(R)).tap("Menu", "Someone arrives or leaves", "Remove Di", "Back")
    assert phone.tap("Menu", "Someone arrives or leaves").value("Player 4") == "Di"
    phone.tap("Back")
    for item, label, saved in [
        ("Change the date", "Date, as year-month-day", "2026-03-14"),
        ("Add a note", "Note", ""),
    ]:
        phone.tap("Menu", item).type(label, "2020-01-01").tap("Close")
        assert phone.tap("Menu", item).value(label) == saved
        phone.tap("Close")
    phone.go(f"/player/{room.stored()[0]['player_ids'][0]}").tap("Rename").type("Name", "Annie").tap("Close")
    assert phone.tap("Rename").value("Name") == "Ann"


def test_half_a_correction_is_attached_to_no_other_round_and_not_to_its_own(room):
    phone = room.sit(goat(R, R, (1, 2, 3, 10), (4, 4, 4, 4))).tap("Score sheet")
    phone.tap("Round 1", "Queen of spades to Ben").sees("Not saved yet").tap("Back")
    for number in (2, 1):
        phone.tap(f"Round {number}").lacks("Not saved yet").sees("this round 17").tap("Back")
    phone.tap("Round 3", "9", "Back", "Round 4").sees("Points for Ann: 4").lacks("Not saved yet")


def test_a_correction_stays_with_its_round_when_an_earlier_one_is_deleted(room):
    a, b = room.sit(goat((1, 2, 3, 10), R, R | {"jack": 3})), room.scorer()
    a.tap("Score sheet", "Round 2", "Queen of spades to Ben")
    b.tap("Score sheet", "Round 1", "Delete round 1")
    a.tap("Save change")
    assert [(cards["queen"], cards["jack"]) for cards in room.stored()[0]["rounds"]] == [(1, 2), (0, 3)]


def test_an_interruption_keeps_rules_a_line_up_and_a_note(room):
    rules, line_up, note = room.sit(goat(R)), room.scorer(), room.scorer()
    rules.tap("Menu", "House rules", "Jack of diamonds: −20")
    line_up.tap("Menu", "Someone arrives or leaves", "Remove Di")
    note.tap("Menu", "Add a note").type("Note", "At Di’s")
    room.restart()
    assert note.tap("Menu", "Add a note").value("Note") == "At Di’s"
    rules.tap("Save rules").sees_totals(Cy=-17)
    line_up.tap("Carry on").sees_totals(Cy=-17).lacks("Di, total")


def test_the_browsers_back_closes_the_menu_and_stays_in_the_match(room):
    phone = room.sit(goat(R)).tap("Menu")
    assert phone.wire.route == "/table/1?open"
    phone.go("/table/1").lacks("How to play").tap("Menu", "Close")
    assert phone.wire.route == "/table/1"
    phone.tap("Menu", "How to play")
    assert phone.wire.route == "/table/1/help"


def test_back_after_sharing_the_league_is_the_league(room):
    phone = room.sit(goat(R, target=10)).go("/league").tap("Share the league").sees("Copy text").tap("Back")
    assert phone.sees("Cy, played 1, won 1").wire.route == "/league"


def test_an_address_kept_with_the_menu_open_shows_its_screen_and_the_menu_opens_again(room):
    room.seed(goat(R))
    phone = room.owner("/table/1/sheet?open").sees("Ann, running total 17").lacks("How to play")
    phone.tap("Menu").sees("How to play").tap("Close", "Back").sees_totals(Ann=17)
    assert phone.wire.route == "/table/1"


def test_a_second_tab_is_still_bens_and_neither_tab_makes_the_other_forget(room):
    room.seed(goat())
    early = room.scorer()
    first = Phone(room, early.key, "/", early.size, early.wire.storage)
    first.tap("Menu", "Whose phone is this?", "Mine: Ben").reconnect()
    early.tap("Enter for Cy").reconnect()
    for tab in (early, Phone(room, early.key, "/", early.size, early.wire.storage)):
        tab.sees("Mine: Ben")


def test_done_leaves_a_result_for_home_on_a_device_that_has_one(room):
    room.sit(goat(R, target=10)).sees("Cy wins").tap("Done").sees("Play again")
    assert not room.scorer().sees("Cy wins").can_tap("Done")
