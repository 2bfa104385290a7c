from playwright.sync_api import expect

from tests.support.screen import starting


def test_a_series_from_set_up_to_its_result(phone):
    phone.start(["Ann", "Ben", "Cy"], "Goat ’n’ Goat", rules=["Games: 3"])
    phone.sees("Game 1 of 3", "Ann starts")
    phone.tap("Red 5 mountain", "Green 7 mountain")
    phone.sees("12 in mountains − 0 penalties = 12")
    phone.tap("Remove Red 5", "Remove Green 7")
    phone.sees("0 in mountains − 0 penalties = 0", "Ann, total 0, this round 0")
    phone.tap("Blue 3 mountain", "Five more penalty cards", *["One more penalty card"] * 3, "Deck: first pass of 2")
    phone.sees("3 in mountains − 8 penalties = −5")
    phone.reload().sees("Ann, total 0, this round -5", "Deck: second pass of 2")
    phone.tap("Next: Ben", "Green 9 mountain", starting("Green 9 mountain"), "Next: Cy")
    expect(phone.button("Save round: Cy: not entered yet")).to_be_disabled()
    phone.tap("Scoreboard")
    phone.sees("■9 ■9")
    phone.tap("Back", starting("Cy, total"), "Nothing for Cy")
    phone.save()
    for game in (2, 3):
        phone.sees(f"Game {game} of 3")
        phone.tap("Red 9 mountain", "Next: Ben", "Nothing for Ben", "Next: Cy", "Blue 4 mountain")
        phone.save()
    phone.sees("Ben wins", "Highest wins")
    phone.sees_totals(Ann=13, Ben=18, Cy=8)
    phone.tap("Score sheet", starting("Game 3:"), "Red 6 mountain", "Save change", "Change the result")
    phone.sees("Ann wins", "Game 3: Ann 15 ▲9 ▲6")
