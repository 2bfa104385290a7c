import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.screen import FOUR
from tests.support.seed import goat, stored


def test_the_same_name_twice_is_refused_at_the_field_and_the_last_name_typed_is_kept(phone, server):
    phone.tap("New game")
    for seat, name in enumerate(["Sam", "sam ", "van der Berg"], 1):
        phone.type(f"Player {seat}", name)
    phone.tap("Start")
    phone.sees("Sam is already playing")
    phone.tap("Move van der Berg up", "van der Berg deals first")
    phone.type("Player 3", "Tom")
    phone.tap("Start")
    phone.sees("van der Berg deals · Tom leads")
    assert stored(server.folder)[0]["players"] == ["Sam", "van der Berg", "Tom"]


def test_earlier_players_are_one_tap_away_and_back_and_unknown_pages_behave(seated, server):
    phone = seated(*(goat(players=[f"{name} {n}" for name in FOUR]) for n in range(3)), goat())
    phone.tap("Menu", "Home")
    phone.sees("Resume Goat")
    phone.tap("New game", "9 more players")
    expect(phone.button(re.compile(r"^Add (?!a player)"))).to_have_count(16)
    phone.tap(*(f"Add {name}" for name in reversed(FOUR)))
    phone.sees("Deal all 52 cards, 13 each.")
    phone.tap("Start")
    phone.sees("Di deals")
    *_, first, second = stored(server.folder)
    assert second["player_ids"] == first["player_ids"][::-1]
    phone.tap("Score sheet")
    phone.sees("No rounds yet")
    phone.page.go_back()
    phone.sees("Di deals")
    for route in ("/nowhere", "/table/9", "/match/x", "/table/1/entry/9", "/player/x"):
        phone.go(route)
        phone.sees("Not found")
        phone.go("/")
        phone.sees("New game")


def test_names_in_any_script_are_drawn_and_a_character_with_no_font_stops_asking(seated):
    # Names of equal length would be the same row of boxes if their fonts were missing.
    pairs = [("山田", "川口"), ("محمد", "سلمى"), ("🐐", "🦊")]
    phone = seated(
        goat(players=[name for pair in pairs for name in pair]), goat(players=["𓀀ᚠ", "x" * 40, "ܐܒ\U000e0100"])
    )

    def drawn(name):
        box = phone.said(f"{name}, total").bounding_box()
        picture = Image.open(
            io.BytesIO(phone.page.screenshot(clip=box | {"height": box["height"] / 2, "y": box["y"] + 3}))
        )
        return picture.tobytes()

    phone.tap("Hearts for 🦊: not entered")
    for _ in range(20):
        phone.page.wait_for_timeout(500)
        if all(drawn(one) != drawn(other) for one, other in pairs):
            break
    else:
        raise AssertionError("some names are drawn as boxes")
    phone.go("/table/2")
    phone.sees("x" * 40 + ", total 0")
    phone.page.wait_for_timeout(1500)
    asked = len(phone.requests)
    phone.page.wait_for_timeout(1500)
    assert len(phone.requests) == asked
