from playwright.sync_api import expect

from tests.support.screen import FOUR

UPRIGHT = (810, 1080)


def test_a_game_with_a_wrong_mountain_a_miscount_and_an_undo_while_a_tablet_watches(seated, server, device):
    phone = seated({"game": "goat-n-goat", "players": FOUR[:3]})
    tablet = device(server.link_for(server.table().watch_key, "table.test"), size=UPRIGHT)
    phone.tap(
        "Enter for Cy", "Blue 9 mountain", "Red 7 mountain", "Enter for Ann", "Red 5 mountain", "Green 8 mountain"
    )
    tablet.sees("Cy, total 16, rank 1", "Ann, total 13, rank 2")
    phone.tap("Undo", "Enter for Ben", "Green 8 mountain", "Red 3 mountain", "Deck reshuffled")
    phone.tap("Put back a mountain", "Remove Red 3 mountain")
    tablet.sees("Ben, total 8, rank 2", "Deck 2 of 2")
    phone.page.wait_for_function("() => Object.values(localStorage).join().includes('R3')")  # Which keys it shows.
    phone.reload().tap("Blue 6 mountain")
    phone.button("Finish game").dblclick()
    expect(phone.button("Save game")).to_be_disabled()
    phone.tap("Enter for Cy", "1 penalty card", "Enter for Ben", "0 penalty cards", "2 penalty cards")
    tablet.sees("Cy, total 15, rank 1")
    phone.tap("Enter for Cy", "4 penalty cards", "Save game")
    for screen in (phone, tablet):
        screen.sees("Ben wins")
        screen.sees_totals(Ann=3, Ben=14, Cy=12)
        assert screen.is_whole()
