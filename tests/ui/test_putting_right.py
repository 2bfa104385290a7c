"""Disputes, corrections, changes of rules, and people who arrive and leave."""

import re

import pytest

from tests.support.screen import FOUR, SIX
from tests.support.seed import goat
from tests.support.table import GOAT, R

MOON = {"hearts": [13, 0, 0, 0], "queen": 0, "jack": 1}


def carry_on(phone, *leaving, arriving=()):
    phone.tap("Menu", "Someone arrives or leaves", *(f"Remove {name}" for name in leaving))
    for name in arriving:
        seat = sum(bool(phone.wire.field(f"Player {n}")) for n in range(1, 7)) + 1
        phone.tap("Add a player").type(f"Player {seat}", name)
    return phone.tap("Carry on")


def test_the_sheet_has_running_totals_the_dealer_and_what_was_changed(room):
    phone, tablet = room.sit(goat(R, R, R)), room.tablet().tap("Score sheet")
    phone.tap("Score sheet", "Round 2", "Queen of spades to Ben", "Save change")
    phone.tap("Round 3", "Delete round 3").sees("Round 3 deleted.")
    tablet.sees("Ann, running total 17", "Ann, running total 21", "Ben, running total 25")
    tablet.sees("Round 2: Ann 4 4♥, Ben 19 Q 6♥, Cy -7 3♥ J, Di 0. Ben deals. Changed: the queen from Ann to Ben")
    tablet.tap("Changes to this match").sees("Round 3 · Not on the sheet: Ann 17, Ben 6, Cy -7, Di 0")
    phone.tap("Dismiss", "Undo").sees("Round 3 is back on the sheet.").tap("Dismiss", "Undo").lacks("Changed:")


def test_a_long_sheet_is_drawn_a_page_at_a_time(room):
    phone = room.sit(goat(*[(3, 3, 3, 3, 2, 2)] * 200, players=SIX, target=9999)).tap("Score sheet")
    phone.sees("Round 200:", "Ann, running total 600").lacks("Round 185:")
    phone.tap("Earlier").sees("Round 171:")


def test_a_change_that_alters_the_result_asks_first(room):
    phone = room.sit(goat(R, R, target=30)).tap("Score sheet", "Round 1", "Delete round 1")
    phone.sees("would no longer be over").tap("Change the result").sees("Round 1 deleted.", "Ann, total 17")


def test_points_from_paper_a_penalty_and_a_new_dealer(room):
    phone = room.sit(goat(R))
    phone.tap("Menu", "Enter points only", "1", "3", "Next player", "0", "Next player", "1", "2", "Next player")
    phone.sees("Di’s points to enter").tap("Change sign", "1", "0").sees("No possible round scores this")
    phone.tap("Save round").sees("Round 3")
    phone.tap("Menu", "Penalty or handicap", "Save adjustment").sees("Every player has 0")
    phone.tap("5", "Save adjustment").sees("Ann, total 35", "Cy deals")
    phone.tap("Menu", "Who deals now", "Ben").sees("Ben deals")


def test_an_adjustment_of_5_corrected_with_minus_1_0_is_minus_10(room):
    phone = room.sit(goat({"adjust": [5, 0, 0, 0], "note": "revoke"}))
    phone.tap("Score sheet", "Adjustment 1", "Change sign", "1", "0", "Save change")
    phone.sees("revoke · Changed: Ann from 5 to −10").sees_totals(Ann=-10)


def test_a_house_rule_out_of_range_is_refused_in_the_players_words(room):
    phone = room.sit(goat(R)).tap("Menu", "House rules").type("Other value", "5").tap("Save rules")
    phone.sees("Jack of diamonds must be a whole number from −26 to 0.").lacks('"jack"')
    phone.type("Other value", "-7").type("Other target", "321").tap("Save rules").sees_totals(Cy=-4)
    phone.tap("Menu", "How to play").sees("The aim").tap("Full rules").sees("anyone on 321 or more")


def test_shooters_choice_asks_how_an_earlier_moon_was_paid(room):
    phone = room.sit(goat(R, MOON)).tap("Menu", "House rules", "Shooting the moon: Shooter’s choice", "Save rules")
    phone.sees("Round 2", "Choose how the moon is paid").tap("Shooter −26", "Save change").sees_totals(Ann=-9, Ben=-4)
    phone.tap("Undo").sees("Undid the change of rules.").sees_totals(Ann=43)


def test_a_jack_bonus_asks_who_had_each_jack_and_a_forgotten_one_keeps_its_points(room):
    unasked = {"hearts": [4, 6, 3, 0], "queen": 0}
    phone = room.sit(goat(unasked, unasked, jack=0)).tap("Menu", "House rules", "Jack of diamonds: −5", "Save rules")
    phone.sees("2 to complete", "Who took the jack?").tap("Jack of diamonds to Di", "Save change")
    phone.sees("Round 2").tap("Keep its points").sees_totals(Ann=34, Cy=6, Di=-5)


def test_removing_blanks_mid_match_is_no_dead_end(room):
    phone = room.sit(goat({"hearts": [4, 6, 2], "queen": 0, "jack": 1}, players=FOUR[:3]))
    phone.tap("Menu", "House rules", "Cards left over: Remove blanks first", "Save rules", "Keep its points")
    phone.sees_totals(Ann=17, Ben=-4, Cy=2).lacks("Set aside")


def test_a_correction_keeps_the_jack_that_the_rules_do_not_ask_about(room):
    phone = room.sit(goat(R)).tap("Menu", "House rules", "Jack of diamonds: No bonus", "Save rules")
    phone.tap("Score sheet", "Round 1", "Queen of spades to Di", "Save change", "Back")
    phone.tap("Menu", "House rules", "Jack of diamonds: −10", "Save rules").sees_totals(Cy=-7, Di=13)


def test_eli_arrives_and_it_is_still_one_match(room):
    phone, tablet = room.sit(goat(R)), room.tablet()
    carry_on(phone, "Di", arriving=["Eli"]).sees("Round 2", "Ben deals").sees_totals(Ann=17, Eli=17)
    phone.play("Eli", "Ben", 13).sees_totals(Ann=30, Ben=-4, Cy=-7, Eli=30)
    phone.tap("Score sheet").sees("Di leaves · Eli arrives").tap("Round 1", "Queen of spades to Ben", "Save change")
    tablet.sees_totals(Ann=17, Ben=9, Cy=-7, Eli=30)
    phone.tap("Menu", "House rules", "Jack of diamonds: −20", "Save rules")
    tablet.sees_totals(Ann=17, Ben=-1, Cy=-17, Eli=30)
    room.restart()
    phone.tap("Undo", "Undo")
    tablet.sees_totals(Ann=30, Ben=-4, Cy=-7, Eli=30)
    assert sum(label.startswith("Open Goat") for label, _ in phone.go("/history").wire.buttons()) == 1


def test_a_match_whose_line_up_changed_opens_whole_from_history(room):
    phone = carry_on(room.sit(goat(R)), arriving=["Eli"]).play("Eli", "Ben", 13)
    phone.go(f"/match/{room.stored()[0]['id']}/sheet").sees("Round 2:").tap("Undo").sees("Undid round 2.")
    assert [match["status"] for match in room.stored()] == ["playing"]


def test_undo_takes_back_a_new_line_up(room):
    phone = carry_on(room.sit(goat(R)), "Di").tap("Undo").sees("Undid the change of line-up.", "Di, total 0")
    assert [match["status"] for match in room.stored()] == ["playing"]
    phone.go("/deleted").lacks("The match was deleted")


def test_a_match_can_end_as_it_stands_straight_after_a_new_line_up(room):
    phone = carry_on(room.sit(goat(R)), arriving=["Eli"]).tap("Menu", "End the match early")
    phone.sees("As it stands: Cy wins").tap("End it as it stands").sees("Cy wins", "1 round · Ended early")


def test_cy_leaves_and_comes_back_on_minus_7_and_the_deal_passes_a_leaver_by(room):
    phone = room.sit(goat(R, R, first_dealer=0))
    carry_on(phone, "Cy", arriving=["Cy"]).sees_totals(Cy=-14).sees("Cy deals")
    carry_on(phone.tap("Undo"), "Cy").sees("Di deals")
    carry_on(phone.play("Ann", "Ben", 13), arriving=["Cy"]).sees_totals(Ann=60, Cy=-14)


def test_a_new_line_up_asks_before_dropping_a_half_entered_round(room):
    phone = carry_on(room.sit(goat(R)).tap("Queen of spades to Di"), arriving=["Eli"])
    phone.sees("would be dropped").tap("Cancel", "Back").sees("Di, total 0, this round 13")
    carry_on(phone, arriving=["Eli"]).tap("Drop it and carry on").sees("Eli, total 17").lacks("this round")


def test_a_series_of_3_whose_line_up_changed_has_a_rematch_of_3(room):
    rounds = [{"points": [5, 1]}] * 2
    phone = room.sit({"game": "goat-n-goat", "players": FOUR[:2], "rules": {"games": 3}, "rounds": rounds})
    carry_on(phone, arriving=["Cy"]).sees("Game 3 of 3").tap("Finish game", *["0 penalty cards"] * 3, "Save game")
    phone.sees("Ann wins").tap("Rematch").sees("Game 1 of 3", "Cy, total 0")


def test_nobody_wins_a_match_whose_only_round_is_deleted(room):
    phone = room.sit(goat(R)).tap("Menu", "End the match early", "End it as it stands")
    phone.tap("Score sheet", "Round 1", "Delete round 1").sees("would have no winner").tap("Change the result", "Back")
    phone.sees("No winner").go("/league").sees("No results yet")


@pytest.mark.parametrize("is_played", [True, False])
def test_a_penalty_in_a_tiebreak_counts_only_if_the_tiebreak_is_played(room, is_played):
    phone = room.sit(goat((0, 100, 0, 9))).tap("One more round", "Menu", "Penalty or handicap", "5", "Save adjustment")
    phone.sees_totals(Ann=5)
    if is_played:
        phone.play("Ben", "Di", 0, 13).sees("Cy wins").sees_totals(Ann=5, Di=-1)
    else:
        phone.tap("Menu", "Share the win instead").sees("Ann and Cy share the win", "is not counted").sees_totals(Ann=0)


def test_the_question_of_ending_early_has_no_way_to_be_answered_by_a_second_tap(room):
    phone = room.sit(goat(R)).tap("Menu")
    item = phone.wire.button("End the match early")
    phone.tap("End the match early")
    room.run(phone.wire.click(item))
    phone.lacks("Abandoned").sees("End the match early?").tap("Keep playing").sees(re.compile("^Round 2"))


def test_form_counts_the_rounds_of_every_line_up(room):
    carry_on(room.sit(goat(R, target=25)), "Di", arriving=["Eli"]).play("Eli", "Ben", 13).sees("Cy wins")
    key = room.services.live.owner_key
    ann = next(player for player in room.services.people.everyone(key) if player.name == "Ann")
    record = room.run(room.services.history.record(key, ann.id, GOAT))
    assert (record.matches, record.rounds, record.form, record.best_round, record.worst_round) == (1, 2, [15], 13, 17)
