"""A table calling out its piles of Goat, and of Hearts."""

import re

from tests.support.screen import SIX
from tests.support.seed import goat
from tests.support.table import R

MOON = {"hearts": [13, 0, 0, 0], "queen": 0, "jack": 1}


def test_from_set_up_through_a_correction_and_two_tiebreaks_to_a_rematch(room):
    phone = room.owner().start(rules=["Target: 50"])
    phone.sees("Ann deals", "Round 1 · Ben to lead", "Queen of spades 13, Jack of diamonds -10, each heart 1")
    phone.taps = 0
    phone.play("Ann", "Cy", 4, 6, 3).sees_totals(Ann=17, Ben=6, Cy=-7, Di=0)
    assert phone.taps == 6
    phone.play("Ann", "Ben", 0, 0, 13).play("Ben", "Di", 4, 0, 4)
    phone.tap("Score sheet", "Round 2", "3 hearts").sees("16 of 13 hearts")
    phone.tap("Enter for Cy", "10 hearts", "Save change").sees_totals(Ann=37, Ben=9, Cy=7, Di=-5)
    phone.tap("Back").sees("Round 4", "Di deals")
    phone.play("Ann", "Cy", 11, 0, 0).sees("Cy and Di share the win")
    phone.tap("One more round").sees("Goat · Tie-break", "Only Cy or Di can win")
    phone.play("Cy", "Ben", 0, 0, 0).sees("Cy and Di share the win")
    phone.tap("One more round").play("Di", "Ben", 0, 0, 1)
    phone.sees("Cy wins", "Only Cy and Di could win the tie-break").sees_totals(Ann=61, Ben=-11, Cy=11, Di=35)
    phone.tap("Rematch").sees("Goat to 50", "Round 1", "Ben deals")
    assert [len(match["rounds"]) for match in room.stored()] == [6, 0]


def test_queen_and_four_says_di(room):
    phone = room.sit(goat())
    phone.tap("Queen of spades to Di", "4 hearts").sees("Di, total 0, this round 17", "Ann’s hearts?")


def test_six_says_ann_oh_and_the_queen(room):
    phone = room.sit(goat())
    phone.tap("6 hearts", "Queen of spades to Ann", "2 hearts").sees(
        "Ann, total 0, this round 19", "Ben, total 0, this round 2"
    )


def test_the_last_caller_is_right_and_ben_miscounted(room):
    phone = room.sit(goat()).enter("Ann", "Cy", 4, 6, 3)
    phone.sees("Hearts for Di: 0").tap("2 hearts").sees("Save round: 15 of 13 hearts", "A miscount.")
    assert not phone.can_tap("Save round")
    phone.tap("Enter for Ben", "4 hearts", "Save round").sees_totals(Ann=17, Ben=4, Cy=-7, Di=2)


def test_a_count_that_comes_out_short_is_named_too(room):
    room.sit(goat()).enter("Ann", "Cy", 4, 4, 3, 1).sees("Save round: Only 12 of 13 hearts")


def test_no_wait_undo_that(room):
    phone = room.sit(goat(R)).tap("Queen of spades to Cy", "5 hearts", "Undo")
    phone.sees("Cy, total -7, this round 13", "Cy’s hearts?", "Took back your last tap.")
    phone.tap("Undo").lacks("this round")
    phone.sees_totals(Ann=17)
    assert not phone.can_tap("Undo")


def test_an_undone_round_comes_back_as_it_was_entered_and_can_be_put_right(room):
    phone = room.sit(goat()).play("Ann", "Cy", 4, 6, 1)
    phone.sees("Round 1 saved · Ann took the queen · Cy took the jack").tap("Undo")
    phone.sees("Undid round 1.", "Ann, total 0, this round 17", "Di, total 0, this round 2")
    phone.tap("Enter for Ben", "5 hearts").sees("Di, total 0, this round 3")  # Di's had filled itself in.
    phone.tap("Save round").sees_totals(Ben=5, Di=3)


def test_undo_twice_and_redo_twice_leave_nothing_half_entered(room):
    phone = room.sit(goat()).play("Ann", "Cy", 4, 6, 3).play("Ben", "Di", 13)
    phone.tap("Undo", "Undo").sees("Undid round 1.", "Cy, total 0, this round -7")
    phone.tap("Menu", "Redo").sees("Redid round 1.", "Ben, total 6, this round 13")
    phone.tap("Menu", "Redo").sees_totals(Ann=30).lacks("this round")


def test_undo_still_means_the_last_tap_after_a_restart(room):
    phone = room.sit(goat()).play("Ann", "Cy", 4, 6, 3).tap("Queen of spades to Di")
    room.restart()
    phone.tap("Undo").sees("Took back your last tap.").sees_totals(Ann=17)


def test_rows_show_the_gap_the_danger_and_what_saving_will_do(room):
    phone = room.sit(goat((4, 10, -9, 94, 29), players=SIX[:5]))
    phone.sees("Cy, total -9. in the lead", "Ann, total 4. 13 behind", "6 short of 100").lacks("to go")
    phone.enter("Di", "Ben", 1, 2, 3, 4, 2)
    phone.sees("94 → 111", "ends the match", "Cy, total -9, this round 3. wins")
    phone.sees("Save round: Save and finish · 1 heart set aside").tap("Save round").sees("Cy wins")


def test_a_card_set_aside_takes_a_tap_that_says_so(room):
    phone = room.sit(goat(players=SIX)).tap("2 hearts", "0 hearts", "5 hearts", "1 heart", "0 hearts", "4 hearts")
    phone.tap("Queen of spades to Cy").sees("Save round: Who took the jack?")
    phone.tap("Jack of diamonds set aside").sees("Hearts set aside: 1", "Save · 1 heart set aside")
    phone.tap("Save round").sees_totals(Cy=18, Fay=4)


def test_card_by_card_finds_the_missing_heart(room):
    phone = room.sit(goat())
    phone.tap("Card by card", "Queen of spades to Ann", *(f"{rank} of hearts" for rank in (2, 3, 4, 5, 6, 8, 9)))
    phone.tap("Jack of diamonds to Ben", *(f"{r} of hearts" for r in (10, "Jack", "Queen", "King", "Ace")))
    phone.sees("Nobody has the 7 ♥", "1 heart to place")
    phone.tap("7 of hearts", "Count hearts", "Save round").sees_totals(Ann=20, Ben=-4, Cy=0, Di=0)


def test_a_moon_is_called_a_moon_and_its_shooter_chooses(room):
    phone, tablet = room.sit(goat(moon="choice")), room.tablet()
    phone.enter("Ann", "Ben", 13).sees("Choose how the moon is paid").tap("Shooter −26", "Save round")
    phone.sees("Ann shot the moon").sees_totals(Ann=-26)
    tablet.sees(re.compile("Ann, total -26, rank 1.*shot the moon")).lacks("took the goat")


def test_the_scoreboard_shows_the_gap_and_draws_no_chart_for_one_round(room):
    phone, tablet = room.sit(goat()), room.tablet()
    tablet.sees("Scan to follow this table", "25% to win")
    phone.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Ann, total 17, rank 4. 24 behind", "took the goat", "Cy leads by 7", "to win")
    tablet.lacks("Chart of", "Scan to follow")
    assert tablet.can_tap("Invite phones and tablets")
    phone.play("Ann", "Cy", 4, 6, 3).tap("Menu", "Hide chances of winning")
    tablet.sees("Chart of the totals: Ann 34").lacks("to win")


def test_a_tablet_has_entry_and_scoreboard_either_way_up(room):
    room.seed(goat(R))
    for size in ((768, 1024), (810, 1080), (834, 1112), (1024, 768)):
        room.scorer(size=size).sees("Queen of spades to Ann", "Ann, total 17, rank 4")


def test_two_christophers_are_told_apart(room):
    names = ["Christopher Lee", "Christopher Long", "Di"]
    room.sit(goat(players=names)).sees("Chri…Lee", "Chri…Long")


def test_hearts_reminds_the_table_of_the_pass_and_keeps_records_of_its_own(room):
    phone = (
        room.owner().start(game="Hearts").sees("Ann deals", "Round 1 · Pass left").lacks("Jack of diamonds to", "leads")
    )
    for reminder in ("Pass right", "Pass across", "No pass"):
        phone.tap("Queen of spades to Ann", "13 hearts", "Save round").sees(reminder)
    phone.tap("Menu", "How to play", "Full rules").sees("lowest club leads", "passes three cards").tap("Back", "Close")
    phone.tap("Queen of spades to Ann", "13 hearts", "Save round").sees("Ann wins", "Ann shot the moon 4 times")
    phone.go("/league").sees("Ann, played 1, won 1").tap("All games")
    assert phone.can_tap("Hearts") and not phone.can_tap("Goat")


def test_the_last_player_is_told_in_words_how_many_hearts_are_theirs(room):
    phone = room.sit(goat()).tap("Queen of spades to Ann", "Jack of diamonds to Ann", "4 hearts", "3 hearts")
    phone.tap("3 hearts").sees("Di gets the last 3")
    phone.tap("Undo", "5 hearts").sees("Di gets the last heart")
    phone.tap("Undo", "6 hearts").sees("No hearts are left for Di")
