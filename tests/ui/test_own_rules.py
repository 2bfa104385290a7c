"""A table with rules of its own, other games, results from elsewhere, and playing on."""

import json
import re
from dataclasses import replace

import pytest

from scorekeeper.ui.entry.controllers import SharedDraftController
from tests.support.screen import FOUR
from tests.support.seed import goat
from tests.support.table import R

MOON = {"hearts": [13, 0, 0, 0], "queen": 0, "jack": 0}


def test_black_maria_is_one_tap_in_hearts_a_third_card_costs_one_more_and_a_fourth_is_refused_as_it_is_chosen(room):
    phone = room.owner().tap("New game", "Hearts", "Black Maria").name(FOUR).tap("House rules", "Jack of diamonds: −10")
    phone.sees("4 single cards would score").tap("Start").lacks("Ann, total 0")
    phone.tap("Jack of diamonds: No bonus").lacks("4 single cards").tap("Start").sees(
        "Black Maria to 100", "Pass right"
    )
    phone.taps = 0
    phone.tap("4 hearts", "6 hearts", "3 hearts", "Queen of spades to Ann").sees("Who took the king of spades?")
    phone.tap("King of spades to Ben", "Ace of spades to Di", "Save round").sees_totals(Ann=17, Ben=16, Cy=3, Di=7)
    assert phone.taps == 7
    phone.tap("Score sheet").sees("Ben 16 K 6♥", "K = King of spades").tap("Back", "Menu", "How to play", "Full rules")
    phone.sees("King of spades: it costs 10.", "simply 43 points", "face down to the right").lacks("jack of")


def test_a_table_saves_its_own_rules_deletes_them_and_has_them_in_a_backup(room, owner):
    phone = room.owner().tap("New game", "House rules", "Exactly on the target: Drops to 0", "Or a number of rounds: 8")
    phone.lacks("Exactly on").tap("Add a card", "diamonds", "10 of diamonds").type("10 of diamonds", "-70")
    phone.sees("10 of diamonds must be a whole number from −50 to 50").type("10 of diamonds", "-7")
    phone.tap("Save these rules").sees("A name is needed").type("A name for these rules", "Friday")
    phone.tap("Save these rules", "Back to the standard rules").sees("To 100").lacks("Omnibus")
    phone.tap("Friday").sees("8 rounds · jack −10 · 10 of diamonds −7")
    phone.tap("Delete “Friday”")
    assert not phone.can_tap("Friday")
    phone.tap("Undo", "Standard", "Friday").name(FOUR).tap("Start").sees("Round 1 of 8", "10 of diamonds to Ann")
    backup = room.run(room.services.transfer.export(room.services.live.owner_key, "json"))
    owner.take_in(backup)
    (named,) = json.loads(owner.export())["named_rules"]
    assert (named["name"], named["rules"]["extras"], "exactly" in named["rules"]) == ("Friday", {"TD": -7}, False)


def test_new_rules_ask_for_a_card_and_a_sun_and_going_back_loses_nothing(room):
    phone = room.sit(goat(R, MOON, moon="add", target=200)).go("/table/1/rules")
    phone.tap("A moon with every trick: Worth double", "Save rules").sees("Round 2", "The new rules need more")
    phone.tap("Every trick", "Save change").sees_totals(Ann=7, Ben=58)
    phone.go("/table/1/rules").tap("Add a card", "King of spades", "Save rules", "King of spades to Di", "Save change")
    phone.tap("King of spades to Ann", "Save change").sees_totals(Ben=78, Di=82)
    phone.go("/table/1/rules").tap("Remove King of spades", "Shooting the moon: Off", "Save rules").sees_totals(Ann=33)
    phone.go("/table/1/rules").tap("Add a card", "King of spades", "Shooting the moon: Others take it")
    phone.tap("A moon with every trick: Worth double", "Save rules").sees_totals(Ben=78, Di=82)


def test_a_drop_is_foretold_and_shown_and_playing_on_keeps_it_for_this_match_alone(room):
    phone, tablet = room.sit(goat((33, 0, 0, 0), target=50, exactly="half")), room.tablet()
    phone.enter("Ann", "Cy", 4, 6, 3).sees("Ann, total 33, this round 17. drops to 25").lacks("ends the match")
    phone.tap("Save round").sees("Round 2 saved · Ann drops to 25")
    tablet.sees(re.compile("Ann, total 25, rank.*drops to 25")).go("/table/1/sheet").sees("Ann drops to 25")
    phone.play("Ann", "Cy", 13).sees("Cy wins").tap("Play on", "To 75").sees("Goat to 75").sees_totals(Ann=51)
    phone.play("Ann", "Cy", 13).sees_totals(Ann=77).tap("Rematch").sees("Goat to 50")


def test_playing_on_adds_rounds_and_reopens_a_match_that_was_ended_early(room):
    phone = room.sit(goat(R, rounds=1)).sees("Cy wins").tap("Play on", "2 more rounds").sees("Round 2 of 3")
    phone.tap("Menu", "End the match early", "End it as it stands", "Play on").sees("Round 2 of 3")


def test_another_game_is_typed_in_ended_by_the_table_and_known_again_by_its_name(room):
    phone = room.owner().tap("New game", "Other game").type("Name of the game", "Rummy").name(FOUR[:3])
    phone.tap("House rules", "Who wins: Lowest wins", "Start").sees("Rummy", "Ann’s points?")
    phone.tap(*"123456").sees("That digit was not taken", "this round 12345").tap("Erase", "Erase", "Next player")
    phone.tap("Change sign", "7", "Undo").lacks("this round -7")
    phone.tap("Change sign", "8", "Rest 0", "Save round").sees_totals(Ann=123, Ben=-8, Cy=0)
    phone.tap("Score sheet").lacks("Points only").tap("Round 1", *"2000", "Save change", "Back").sees_totals(Ann=2000)
    phone.tap("Finish match", "End it as it stands").sees("Ben wins", "Lowest wins").lacks("Ended early")
    phone.go("/new").tap("Standard").sees("Highest wins").type("Name of the game", "rUMMY").sees("· Lowest wins")
    phone.tap("Standard", "Rummy").sees("Until you stop · Lowest wins").lacks("Omnibus")


def test_finishing_says_that_an_unsaved_round_would_not_count_and_offers_to_save_it(room):
    phone = room.sit({"game": "other", "players": FOUR[:3], "rounds": [{"points": [9, 1, 2]}]})
    phone.tap("Finish match").lacks("not saved").tap("Keep playing", "0", "Next player", *"50", "Finish match")
    phone.sees("entered but not saved", "As it stands: Ann wins")
    assert not phone.can_tap("Save round")
    phone.tap("Keep playing", "Next player", "3", "Finish match", "Save round").sees("As it stands: Ben wins")
    phone.lacks("not saved").tap("End it as it stands").sees("Ben wins", "2 rounds")


def test_last_nights_result_takes_under_ten_taps_and_some_digits(room):
    room.seed(goat(R, target=10))
    phone, digits = room.owner(), 0
    phone.tap("Log a result", "Hearts", "Yesterday")
    for name, total in zip(FOUR[::-1], ("104", "31", "77", "58"), strict=True):
        assert phone.can_tap("Save result") == (name == "Ann")
        phone.tap(name, *total)
        digits += len(total)
    phone.tap("Save result").sees("Cy wins", "Final totals only").sees_totals(Di=104)
    assert phone.taps - digits == 8 and not phone.can_tap("Play on")
    (logged,) = (match for match in room.stored() if match["game"] == "hearts")
    assert logged["started_at"].startswith("2026-03-13T21:") and logged["status"] == "finished"


def test_a_first_result_of_a_new_game_and_new_players_and_a_day_that_has_not_come(room):
    phone = room.owner().tap("Log a result", "5", "Other game").type("Name of the game", "Skat")
    for name, total in (("Ann", "1200"), ("Ben", "90")):
        phone.tap("Another player").type("Name", name).tap("Save", *total)
    phone.tap("Another day").type("Date, as year-month-day", "2027-01-01").tap("Save").sees("has not come yet")
    phone.type("Date, as year-month-day", "2025-12-24").tap("Save", "Save result").sees("Skat", "Ann wins")
    assert room.stored()[0]["started_at"].startswith("2025-12-24")
    assert phone.go("/log").can_tap("Skat") and not phone.can_tap("Save result")


@pytest.mark.parametrize(
    ("game", "taps", "words"),
    [
        ("goat", ["Queen of spades", "Jack of diamonds", "Queen of spades", "3 hearts"], "Send −7"),
        ("goat-n-goat", ["Red 5 mountain", "Finish game", "2 penalty cards"], "Send +3"),
        ("other", ["4", "2"], "Send +42"),
    ],
)
def test_every_panel_can_show_one_players_own_pile(room, monkeypatch, game, taps, words):
    sent, entering = [], SharedDraftController.entering
    own = {"own": 1, "sends_pile": lambda: sent.append(game), "piles_in": (2,)}
    monkeypatch.setattr(
        SharedDraftController, "entering", lambda controller, view: replace(entering(controller, view), **own)
    )
    phone = (
        room.sit({"game": game, "players": FOUR}).sees("Cy, total 0. Their pile is in").lacks("Enter for Ann", "Save")
    )
    assert not phone.can_tap("Send")
    phone.tap(*taps).sees(words).tap("Send")
    assert sent == [game]
