"""Each game from set-up to its result, for the server and the static site alike."""

from tests.support.screen import FOUR


def all_three_games(phone):
    phone.start(rules=["Target: 50"])
    for total in (17, 34, 51):
        phone.play("Ann", "Cy", 4, 6, 3)
        phone.sees_totals(Ann=total)
    phone.sees("Cy wins")

    phone.tap("New game", "Hearts", "House rules", "Target: 50", "Start")
    for number in (1, 2):
        phone.sees(f"Round {number} ")
        phone.tap("Queen of spades to Ann", "13 hearts", "Save round")
    phone.sees("Ann wins")
    phone.sees_totals(Ann=0, Ben=52)

    phone.tap("New game", "Goat ’n’ Goat", "Start", "Enter for Ben", "Green 9 mountain", "Finish game")
    for name in FOUR:
        phone.tap(f"Enter for {name}", "2 penalty cards")
    phone.tap("Save game")
    phone.sees("Ben wins")
    phone.sees_totals(Ann=-2, Ben=7)
