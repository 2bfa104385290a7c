"""No saved round is lost, and no score changes unless someone meant it to."""

import re

import pytest

from scorekeeper.ui.shell import late_tap_guard as late_taps
from scorekeeper.ui.shell.device import Device
from tests.support.screen import FOUR
from tests.support.seed import goat
from tests.support.table import R
from tests.support.wire import walk
from tests.ui.test_putting_right import MOON, carry_on

UNASKED = {"hearts": [4, 6, 3, 0], "queen": 0}


def test_an_undone_round_that_was_saved_over_is_an_earlier_version_and_goes_back(room):
    phone, tablet = room.sit(goat()).play("Ann", "Cy", 4, 6, 3), room.tablet()
    phone.tap("Undo", "Queen of spades to Di", "Save round").sees_totals(Ann=4, Di=13)
    tablet.tap("Score sheet", "Changes to this match").sees("Not on the sheet", "Ann 17, Ben 6, Cy -7, Di 0")
    assert not tablet.can_tap("Put it back")
    phone.tap("Score sheet", "Changes to this match", "Replace round 1").sees_totals(Ann=17, Di=0)
    phone.tap("Changes to this match", "Put it back").sees_totals(Ann=21, Di=13).tap("Changes to this match").lacks(
        "Put it back"
    ).tap("Back")


def test_a_corrected_round_goes_back_as_it_was(room):
    phone = room.sit(goat(R, R)).tap("Score sheet", "Round 1", "Queen of spades to Ben", "Save change")
    phone.tap("Changes to this match").sees("Before it was changed").tap("Put it back").sees_totals(Ann=34, Ben=12)


@pytest.mark.parametrize(
    ("answer", "total", "everyone"),
    [("A new name for Di", 0, ["Ann", "Ben", "Cy", "Diana"]), ("A new player", 17, [*FOUR, "Diana"])],
)
def test_diana_typed_over_di_is_asked_about(room, answer, total, everyone):
    phone = room.sit(goat(R)).tap("Menu", "Someone arrives or leaves").type("Player 4", "Diana").tap("Carry on")
    phone.sees("Who is Diana?").tap(answer).sees_totals(Diana=total)
    assert room.stored()[0]["players"] == everyone


def test_while_new_rules_ask_for_a_jack_the_totals_are_the_matchs(room):
    phone = room.sit(goat(UNASKED, UNASKED, jack=0)).tap("Menu", "House rules", "Jack of diamonds: −5", "Save rules")
    phone.tap("Jack of diamonds to Di", "Save change").sees("Round 2").sees_totals(Ann=17, Ben=6, Cy=3, Di=0)


def test_a_moon_that_moves_to_another_player_is_asked_about_again(room):
    phone = room.sit(goat(moon="choice")).tap("Queen of spades to Ann", "13 hearts", "Jack of diamonds to Cy")
    assert phone.tap("Shooter −26").can_tap("Save round")
    phone.tap("Queen of spades to Ben", "Enter for Ann", "0 hearts", "Enter for Ben", "13 hearts")
    assert not phone.sees("Choose how the moon is paid").can_tap("Save round")


def test_so_is_one_that_moves_in_a_correction(room):
    phone = room.sit(goat(MOON | {"moon": "subtract"}, moon="choice")).tap("Score sheet", "Round 1")
    phone.tap("Queen of spades to Ben", "Enter for Ann", "0 hearts", "Enter for Ben", "13 hearts")
    assert not phone.sees("Choose how the moon is paid").can_tap("Save change")


def test_bens_pile_just_after_the_save_is_refused_in_words_and_later_is_for_the_next_round(room, monkeypatch):
    monkeypatch.setattr(late_taps, "LATE_PILE", 600)
    phone, ben = room.sit(goat()), room.scorer().tap("Menu", "Whose phone is this?", "Mine: Ben")
    phone.play("Ann", "Cy", 4, 6, 3)
    ben.tap("6 hearts").sees("your pile was not taken")
    phone.lacks("this round")
    monkeypatch.setattr(late_taps, "LATE_PILE", 0)
    ben.tap("2 hearts")
    phone.sees("Ben, total 6, this round 2")


def test_a_fourth_digit_is_refused_as_it_is_typed(room):
    phone = room.sit(goat()).tap("Menu", "Enter points only", *"1234")
    phone.sees("Points for Ann: 123", "The limit is 999").lacks("1234").tap("Next player").lacks("The limit")


def test_an_adjustment_past_the_target_says_what_will_happen_and_it_does(room):
    phone = room.sit(goat(R, {"adjust": [88, 0, 0, 0]})).sees("last round, unless back under 100")
    phone.lacks("ends the match").play("Ben", "Ann", 0, 6, 3).sees("Round 3").sees_totals(Ann=95)


def test_three_changes_of_line_up_have_one_sheet_one_chart_and_one_row_in_history(room):
    phone = carry_on(room.sit(goat(R)), "Di", arriving=["Eli"]).play("Eli", "Ben", 13)
    carry_on(phone, "Cy", arriving=["Fay"]).play("Ann", "Fay", 13)
    carry_on(phone, "Eli", arriving=["Di"]).play("Di", "Ann", 13)
    phone.tap("Score sheet").sees(*(f"Round {number}:" for number in range(1, 5)))
    phone.sees("Di leaves · Eli arrives", "Cy leaves · Fay arrives", "Eli leaves · Di arrives")
    assert sum(node.get("_c") == "Canvas" for node in walk(phone.wire.page)) == 1
    assert sum(label.startswith("Open Goat") for label, _ in phone.go("/history").wire.buttons()) == 1


def test_a_matchs_screens_know_only_the_protocol(room, monkeypatch):
    room.seed(goat(R, target=40))
    for name in ("services", "key"):
        monkeypatch.setattr(Device, name, property(lambda _: 1 / 0))
    phone, tablet = room.owner("/table/1"), room.tablet()
    for page in ("board", "sheet", "versions", "help", "invite", "entry/1", "points", "adjust", "rules", "line-up"):
        phone.go(f"/table/1/{page}").lacks("could not be shown", "Not available", "Not found")
    phone.go("/table/1").tap("Menu", "Wrong player in a seat", "Di").type("Name", "Dot").tap("Dot")
    carry_on(phone, "Dot", arriving=["Eli"]).play("Ann", "Cy", 4, 6, 3).tap("Undo", "Save round")
    phone.play("Ann", "Cy", 4, 6, 3).sees("Cy wins").tap("Share").sees("Copy text").tap("Back", "Rematch")
    tablet.sees(re.compile("^Eli, total 0"))
