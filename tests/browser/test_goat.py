import re

from playwright.sync_api import expect

from tests.support.screen import SIX, starting
from tests.support.seed import goat, stored
from tests.support.table import R


def test_four_players_from_set_up_through_a_correction_and_a_tiebreak_to_a_rematch(phone, server):
    phone.start(rules=["Target: 50"])
    phone.sees("Ann deals · Ben leads", "Queen of spades 13, each heart 1, jack of diamonds -10")
    phone.taps = 0
    phone.enter("Ann", "Cy", 4, 6)
    phone.sees("Ann, total 0, this round 17", "3 hearts still to place")
    expect(phone.button("4 hearts")).to_be_disabled()
    phone.tap("3 hearts")
    phone.save()
    assert phone.taps == 6
    phone.sees_totals(Ann=17, Ben=6, Cy=-7, Di=0)
    phone.play("Ann", "Ben", 0, 0, 13)
    phone.play("Ben", "Di", 4, 0, 4)

    phone.tap("Score sheet")
    phone.sees("Round 1: Ann 17 Q 4♥, Ben 6 6♥, Cy -7 3♥ J, Di 0")
    phone.tap(starting("Round 2:"), "Hearts for Ann: 0", "3 hearts")
    phone.sees("3 hearts too many")
    phone.tap("Hearts for Cy: 13", "10 hearts", "Save change")
    phone.sees_totals(Ann=37, Ben=9, Cy=7, Di=-5)
    phone.tap("Back")
    phone.sees("Round 4", "Di deals")

    phone.play("Ann", "Cy", 11, 0, 0)
    phone.sees("Cy and Di share the win")
    phone.tap("One more round")
    phone.sees("Tie-break")
    phone.play("Cy", "Ben", 0, 0, 0)
    phone.sees("Cy and Di share the win")
    phone.tap("One more round")
    phone.play("Di", "Ben", 0, 0, 1)
    phone.sees("Cy wins")
    phone.sees_totals(Ann=61, Ben=-11, Cy=11, Di=35)
    phone.tap("Rematch")
    phone.sees("Round 1 · to 50", "Ben deals")
    assert [len(match["rounds"]) for match in stored(server.folder)] == [6, 0]


def test_six_players_with_cards_set_aside_fit_the_phone_and_play_to_a_result(phone):
    phone.start(SIX, rules=["Target: 50"])
    phone.enter("Cy", None, 2, 0, 5, 1, 0, 4)
    phone.sees("Hearts set aside: 1")
    for box in (button.bounding_box() for button in phone.page.get_by_role("button").all()):
        assert min(box["width"], box["height"]) >= 43.9 and box["y"] + box["height"] <= 640
    phone.save()
    phone.play("Cy", "Fay", 0, 0, 13)
    phone.play("Cy", "Ann", 1, 1, 9, 0, 0, 0)
    phone.sees("Ann wins")
    phone.sees_totals(Ann=-7, Cy=66, Fay=-6)


def test_card_by_card_fills_the_same_draft_and_names_the_missing_heart(seated):
    phone = seated(goat())
    phone.tap("Card by card", "Queen of spades", *(f"{rank} of hearts" for rank in (2, 3, 4, 5, 6, 8, 9)))
    phone.tap(
        starting("Hearts for Ben"),
        "Jack of diamonds",
        *(f"{r} of hearts" for r in (10, "Jack", "Queen", "King", "Ace")),
    )
    phone.sees("nobody has the 7 ♥", "1 heart still to place")
    phone.tap("7 of hearts", "Count hearts")
    phone.save()
    phone.sees_totals(Ann=20, Ben=-4, Cy=0, Di=0)


def test_a_double_tap_saves_one_round_and_undo_and_redo_say_what_they_did(seated, server):
    phone = seated(goat())
    phone.enter("Ann", "Cy", 4, 6, 3)
    phone.button("Save round").dblclick()
    phone.sees("Ann, total 17. 83 to go", "After round 1: Ann 17, Ben 6, Cy -7 and Di 0.")
    assert len(stored(server.folder)[0]["rounds"]) == 1
    phone.tap("Undo")
    phone.sees("Undid round 1.", "Ann, total 0")
    phone.tap("Redo")
    phone.sees("Redid round 1.", "Ann, total 17")
    phone.tap("Undo", "Correct", "Queen of spades to Ben", "Save change")
    phone.sees_totals(Ann=4, Ben=19)


def test_house_rules_a_moon_by_choice_and_the_guide_follow_the_match(seated):
    phone = seated(goat(R))
    phone.tap("Menu", "House rules", "Jack of diamonds: No bonus", "Shooting the moon: Shooter’s choice")
    assert phone.is_whole()
    phone.type("Other target", "0")
    phone.tap("Save rules")
    phone.sees("lower limit is 1")
    phone.type("Other target", "321")
    phone.tap("Save rules")
    phone.sees_totals(Cy=3)
    phone.lacks("Jack of diamonds to")
    phone.tap("Queen of spades to Ann", "13 hearts", "Shooter −26")
    phone.save()
    phone.sees_totals(Ann=-9)
    phone.tap("How to play")
    phone.sees("anyone on 321 or more")
    phone.tap("Back", "Menu", "House rules", "Jack of diamonds: −5", "Save rules")
    phone.sees("Round 2: no jack is recorded")


def test_points_a_penalty_a_new_dealer_a_new_line_up_and_an_early_end(seated):
    phone = seated(goat(R))
    phone.tap("Menu", "Enter points only", "1", "3", "Next player", "0", "Next player", "1", "2", "Next player")
    phone.sees("Di not entered yet")
    phone.tap("Change sign", "1", "0")
    phone.sees("No possible round scores this")
    phone.tap("Save round")
    phone.sees("Round 3")
    phone.tap("Menu", "Penalty or handicap", "5", "Save adjustment")
    phone.sees("Ann, total 35", "Cy deals")
    phone.tap("Menu", "Who deals now", "Ben")
    phone.sees("Ben deals")
    phone.tap("Menu", "Someone arrives or leaves", "Add a player")
    phone.type("Player 5", "Eli")
    phone.tap("Remove Di", "Carry on")
    phone.sees("Eli, total 35", "Ben deals", "Round 1")
    phone.tap("Dismiss")
    phone.play("Eli", "Ben", 13)
    phone.tap("Menu", "End the match early", "End it as it stands")
    phone.sees("Ben wins", "Ended early")


def test_a_change_that_alters_the_result_asks_first(seated):
    phone = seated(goat(R, R, target=30))
    phone.tap("Score sheet", starting("Round 1:"), "Delete round 1")
    phone.sees("would no longer be over")
    phone.tap("Change the result")
    phone.sees("Round 1 deleted.", "Ann, total 17")


def test_minus_7_shows_on_every_screen(seated):
    phone = seated(goat(R, target=10))
    for route, words in [
        ("/table/1/board", re.compile("Chart of the totals: .*Cy -7")),
        ("/table/1/sheet", "Cy -7"),
        ("/table/1/share", "1. Cy −7"),
        ("/history", "Cy -7"),
        ("/table/1", "Cy, total -7"),
    ]:
        phone.go(route)
        phone.sees(words)
