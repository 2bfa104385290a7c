"""What only a real layout shows: motion, and where things are."""

import pytest
from PIL import ImageColor

from scorekeeper.ui import theme
from tests.contact.camera import cut_off
from tests.support.phone import WITHOUT_WASM_GC, picture
from tests.support.screen import FOUR
from tests.support.seed import goat, seed

MOON = ImageColor.getrgb("#FFE9A8")


def shows_the_moon(screen):
    return any(colour == MOON and count > 2000 for count, colour in picture(screen).getcolors(2**24))


@pytest.mark.long
def test_a_moon_rises_over_the_scoreboard_unless_the_device_asks_for_less_motion(seated, server, device):
    assert 'fill="#FFE9A8"' in theme.svg("moon")
    calm = seated(goat(moon="add"))
    lively = device(server.link_for(server.table().watch_key), motion="no-preference")
    lively.sees("Ann, total 0, rank 1")
    calm.enter("Ann", "Ann", 13)
    calm.tap("Save round")
    assert any(shows_the_moon(lively) for _ in range(60))
    assert not shows_the_moon(calm)
    assert any(not shows_the_moon(lively) for _ in range(200))


def test_a_long_sheet_opens_with_its_latest_round_in_view_and_its_columns_in_line(seated):
    phone = seated(goat(*[(4, 4, 4, 4)] * 14, (1, 2, 3, 10)))
    phone.tap("Score sheet")
    phone.sees("Ann, running total 57")
    for name, total in zip(FOUR, (57, 58, 59, 66), strict=True):
        cell = phone.said(f"{name}, running total {total}").bounding_box()
        head = phone.said(f"{name}, total {total}").bounding_box()
        assert head["y"] < cell["y"] < phone.page.viewport_size["height"] - cell["height"]
        assert abs(cell["x"] - head["x"]) < 3


@pytest.mark.long
def test_nothing_is_cut_off_in_german_on_the_narrowest_phone(server, device):
    seed(server.folder, [{"game": "hearts", "players": ["Margaret", *FOUR[1:]], "rounds": [{"points": (13, 6, 5, 2)}]}])
    phone = device(size=(320, 560), locale="de")
    phone.page.add_init_script(WITHOUT_WASM_GC)  # Only the JavaScript build can be asked what it cut off.
    cut_off(phone.open(server.link))
    for page, words in (("/sheet", "Punktezettel"), ("/board", "Rechts schieben"), ("", "Herzen")):
        phone.go(f"/table/1{page}")
        phone.sees(words)
    phone.tap("Menü")
    phone.sees("Der Tisch")
    assert cut_off(phone) == []
    phone.go("/")
    phone.go("/table/1/board")
    phone.resize((120, 560))
    phone.page.wait_for_function("cutOff.size > 0")  # Where there really is no room, it is noticed.
