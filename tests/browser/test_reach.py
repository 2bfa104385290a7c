"""Scoring by other means than a finger, and on screens with no room to spare."""

import io
import re

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from scorekeeper.ui import theme
from tests.support.screen import SIX, TABLET, starting
from tests.support.seed import goat, seed

ROUND = ["Queen of spades to Ann", "Jack of diamonds to Cy", "4 hearts", "6 hearts", "3 hearts", "Save round"]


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


@pytest.mark.parametrize(("size", "text"), [((320, 568), "100%"), ((640, 360), "100%"), ((360, 640), "200%")])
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


def test_a_tablet_alone_has_entry_and_scoreboard_side_by_side(seated):
    tablet = seated(goat(players=SIX), size=TABLET)
    tablet.play("Ann", "Cy", 4, 6, 3)
    expect(tablet.said("Ann, total 17")).to_have_count(2)
    entry, board = sorted(
        (total.bounding_box() for total in tablet.said("Ann, total 17").all()), key=lambda box: box["x"]
    )
    assert entry["x"] + entry["width"] < board["x"] and board["height"] >= 88


def test_a_crowded_scoreboard_keeps_its_chart(seated):
    screen = seated(goat((13, 3, 0, 0, 0, 0), players=SIX), goat((13, 3, 0, 0, 0), players=SIX[:5]))
    screen.tap("Scoreboard")
    screen.sees(re.compile("Chart of the totals: .*Fay 0"))
    screen.resize(TABLET)
    screen.go("/table/2")
    screen.lacks("Fay")
    screen.sees("Queen of spades to Eli", "Chart of the totals")
    assert screen.said(re.compile("Ann, total 13. Rank")).bounding_box()["height"] >= 88


def test_a_sheet_of_200_rounds_draws_no_more_than_a_page_of_them(seated):
    phone = seated(goat(*[(3, 3, 3, 3, 2, 2)] * 200, players=SIX, target=9999))
    phone.tap("Score sheet")
    phone.sees("Round 200:", "Ann, total 600")
    assert phone.button(starting("Round ")).count() <= 15
    phone.tap("Earlier rounds")
    phone.sees("Round 171:")


def test_the_colours_follow_the_device_between_light_and_dark(phone):
    for scheme, colours in (("light", theme.LIGHT), ("dark", theme.DARK)):
        phone.page.emulate_media(color_scheme=scheme)
        phone.page.wait_for_timeout(1000)
        ground = Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB").getpixel((2, 300))
        assert ground == ImageColor.getrgb(colours["surface"])
