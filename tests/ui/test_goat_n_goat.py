"""A table climbing mountains."""

from tests.support.screen import FOUR


def mountains(players=FOUR, *rounds, **rules):
    return {"game": "goat-n-goat", "players": players, "rules": rules, "rounds": rounds}


def test_a_series_from_set_up_to_its_result_and_a_correction(room):
    phone = room.owner().tap("New game", "Goat ’n’ Goat").name(FOUR[:3]).tap("House rules", "Games: 3")
    phone.sees("A series of 3, won on total points").tap("Start").sees("Game 1 of 3", "Ann starts")
    phone.tap("Blue 3 mountain", "Five more penalty cards", *["One more penalty card"] * 3)
    phone.tap("Enter for Ben", "Green 9 mountain", "Green 9 mountain", "Finish game", "That count is right")
    phone.tap("0 penalty cards", "0 penalty cards")
    phone.tap("Save game").sees("Game 1 saved")
    for game in (2, 3):
        phone.sees(f"Game {game} of 3").tap("Red 9 mountain", "Enter for Cy", "Blue 4 mountain", "Finish game")
        phone.tap(*["0 penalty cards"] * 3, "Save game")
    phone.sees("Ben wins", "3 games · Highest wins").sees_totals(Ann=13, Ben=18, Cy=8).lacks("ound ")
    phone.tap("Score sheet", "Game 3", "Red 6 mountain", "Save change", "Change the result")
    phone.sees("Ann wins", "Game 3: Ann 15 ▲9 ▲6", "Changed: ▲6 to Ann")


def test_the_tablet_ranks_the_game_as_it_is_played(room):
    phone, tablet = room.sit(mountains()), room.tablet()
    phone.tap("Red 5 mountain", "Enter for Ben", "Green 7 mountain", "Enter for Di", "Red 4 mountain")
    phone.tap("One more penalty card", "One more penalty card", "Enter for Cy")
    phone.tap("Blue 9 mountain", "Red 7 mountain", "Green 6 mountain")
    tablet.sees("Cy, total 22, rank 1", "Ben, total 7, rank 2", "Ann, total 5, rank 3", "Di, total 2, rank 4")
    tablet.sees("Cy leads by 15", "Blue 9 mountain, Red 7 mountain, Green 6 mountain", "Deck 1 of 2")
    phone.tap("Deck reshuffled")
    tablet.sees("Deck 2 of 2")


def test_nobodys_penalties_are_assumed_and_those_kept_in_play_are_filled_in(room):
    phone = room.sit(mountains(FOUR[:3])).tap("Red 5 mountain", "Enter for Ben", "One more penalty card")
    assert not phone.can_tap("Save game")
    phone.tap("Finish game").sees("Ann’s penalty cards to count", "cards left in hand", "0, minus 1")
    phone.tap("2 penalty cards").sees("Penalty cards for Ben: 1", "Ben’s penalty cards to count")
    phone.tap("That count is right").sees("Cy’s penalty cards to count")
    assert not phone.can_tap("Save game")
    phone.tap("13 penalty cards", "Five more penalty cards").sees("Saving ends the match, and Ann wins")
    phone.tap("Save game").sees_totals(Ann=3, Ben=-1, Cy=-18)


def test_13_penalty_cards_and_5_more_are_18_for_the_same_player(room):
    phone = room.sit(mountains(FOUR[:3])).tap("Finish game", "13 penalty cards", "Five more penalty cards")
    phone.sees("Ann, total 0, this round -18").lacks("Ben, total 0, this round")


def test_bens_first_mountain_changes_no_button_on_anns_phone(room):
    ann, ben = room.sit(mountains(FOUR[:2])), room.scorer()
    before = ann.tap("Red 5 mountain").wire.buttons()
    ben.tap("Enter for Ben", "Blue 3 mountain")
    assert ann.sees("Ben, total 0, this round 3").wire.buttons() == before


def test_a_mountain_is_put_back_where_it_lies_or_by_undo(room):
    phone = room.sit(mountains()).tap("Red 5 mountain", "Green 7 mountain", "Blue 3 mountain")
    phone.tap("Put back a mountain", "Remove Red 5 mountain").sees("Ann, total 0, this round 10")
    assert phone.can_tap("Red 6 mountain") and not phone.can_tap("Red 5 mountain")
    phone.tap("Undo").sees("Ann, total 0, this round 15").tap("Undo").sees("Ann, total 0, this round 12")


def test_ben_stays_chosen_through_a_look_at_the_scoreboard_a_sleep_and_a_restart(room):
    phone = room.sit(mountains()).tap("Enter for Ben", "Scoreboard", "Back", "Red 3 mountain")
    phone.reconnect()
    phone.tap("Red 4 mountain").reconnect(is_forgotten=True)
    phone.tap("Red 5 mountain")
    room.restart()
    phone.tap("Red 6 mountain").sees("Ben, total 0, this round 18")


def test_the_full_rules_open_with_a_turn_and_an_example(room):
    labels = room.sit(mountains()).tap("Menu", "How to play", "Full rules").sees("Editions differ").wire.labels()
    assert labels.index("A turn, in three steps") < labels.index("An example") < labels.index("Setting up")
