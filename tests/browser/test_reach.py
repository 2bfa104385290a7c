"""Scoring by other means than a finger, and on screens with no room to spare."""

import io
import math

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from scorekeeper.ui import theme
from tests.support.screen import SIX, TABLET, starting
from tests.support.seed import goat, seed

ROUND = ["Enter for Ben", "6 hearts", "3 hearts", "Queen of spades to Ann", "4 hearts", "Jack of diamonds to Cy"]
ROUND += ["Save round"]


def test_a_match_can_be_scored_by_a_screen_readers_clicks_and_its_totals_are_announced(seated):
    phone = seated(goat(target=10))
    phone.page.evaluate(
        """() => { window.announced = ""; for (const region of document.querySelectorAll("[aria-live]"))
        new MutationObserver(() => announced += region.textContent).observe(region, {childList: true}); }"""
    )
    for name in ["Menu", "Home", "New game", "Add Ann", "Add Ben", "Add Cy", "Back", starting("Resume"), *ROUND]:
        expect(phone.button(name)).to_be_enabled()
        phone.button(name).evaluate("button => button.click()")
    phone.sees("Cy wins")
    phone.page.wait_for_function("announced.includes('Ann 17, Ben 6, Cy -7')")


@pytest.mark.long
def test_a_match_can_be_set_up_and_scored_by_keyboard_alone(phone):
    def tab_to(control):
        control.wait_for(state="attached")
        for _ in range(80):
            if control.evaluate("node => node === document.activeElement"):
                return
            phone.page.keyboard.press("Tab")
            phone.page.wait_for_timeout(70)
        raise AssertionError(f"Tab never reaches {control}")

    def press(name):
        tab_to(phone.button(name))
        phone.page.keyboard.press("Enter")

    press("New game")
    for seat, name in enumerate(SIX[:4], 1):
        tab_to(phone.page.get_by_role("textbox", name=f"Player {seat}"))
        phone.page.wait_for_timeout(200)
        phone.page.keyboard.type(name, delay=30)
    for name in ["Start", *ROUND, "Menu", "End the match early", "End it as it stands"]:
        press(name)
    phone.sees("Cy wins")


@pytest.mark.parametrize(
    ("size", "text"),
    [
        ((360, 640), "200%"),
        pytest.param((320, 568), "100%", marks=pytest.mark.long),
        pytest.param((640, 360), "100%", marks=pytest.mark.long),
    ],
)
def test_six_players_can_reach_every_control_in_little_room(server, device, size, text):
    seed(server.folder, [goat(players=SIX)])
    phone = device(size=size)
    phone.page.add_init_script(
        f"addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '{text}')"
    )
    phone.open(server.link_for(server.table().scorer_key))
    phone.enter("Fay", None, 0, 0, 0, 0, 0, 13)
    for name in ("Queen of spades to Fay", "13 hearts", "Save round", "Undo"):
        box = phone.reach(phone.button(name)).bounding_box()
        assert 43.9 <= box["height"] < 70 and box["width"] >= 43.9, name
    phone.save()
    phone.tap("Menu", "End the match early", "End it as it stands", "Rematch")
    phone.sees("Fay, total 0")


def test_a_tablet_has_the_scoreboard_beside_the_entry_panel_or_above_it_with_totals_64_px_high(seated):
    tablet = seated(goat((88, 3, 0, 0, 0, 0), players=SIX), size=TABLET)
    for size, along, extent in ((TABLET, "x", "width"), ((768, 1024), "y", "height")):
        tablet.resize(size)
        tablet.page.wait_for_timeout(1200)
        entry, board = tablet.button("Enter for Ann").bounding_box(), tablet.said("Ann, total 88, rank").bounding_box()
        first, second = (entry, board) if along == "x" else (board, entry)
        assert first[along] + first[extent] <= second[along]
        figures = Image.open(io.BytesIO(tablet.page.screenshot(clip=board))).convert("RGB")
        ink = ImageColor.getrgb(theme.DARK["primary_fixed"])
        right = range(figures.width - 130, figures.width)
        assert sum(any(figures.getpixel((x, y)) == ink for x in right) for y in range(figures.height)) >= 64


def test_what_is_being_typed_outlasts_turning_the_device(phone):
    phone.resize((1100, 400))
    phone.tap("New game")
    phone.type("Player 1", "Ann")
    phone.resize((400, 1100))
    phone.page.wait_for_timeout(1000)
    expect(phone.page.get_by_role("textbox", name="Player 1")).to_have_value("Ann")


def test_the_colours_follow_the_device_between_light_and_dark(phone):
    for scheme, colours in (("light", theme.LIGHT), ("dark", theme.DARK)):
        phone.page.emulate_media(color_scheme=scheme)
        phone.page.wait_for_timeout(1000)
        ground = Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB").getpixel((1, 638))
        assert math.dist(ground, ImageColor.getrgb(colours["surface"])) < 8
