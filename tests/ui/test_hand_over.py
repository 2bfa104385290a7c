"""What the screens copy, share and download."""

import asyncio
import re
from pathlib import Path

import flet as ft

import scorekeeper.ui
from tests.support.seed import goat
from tests.support.table import R

UI = Path(scorekeeper.ui.__file__).parent


def test_only_one_module_reaches_the_clipboard_the_share_sheet_or_a_download():
    direct = re.compile(r"ft\.(Clipboard|CopyToClipboard|Share|ShareText)\b|\.save_file\(")
    assert [path.name for path in UI.rglob("*.py") if direct.search(path.read_text("utf-8"))] == ["hand_over.py"]


def test_a_copy_is_called_done_only_when_the_page_says_so(room):
    phone = room.sit(goat(R, target=10)).tap("Share")
    phone.wire.answers["hand_over"] = "not-copied"
    phone.tap("Copy text").sees("would not copy").lacks("Copied.")
    del phone.wire.answers["hand_over"]
    phone.tap("Copy text").sees("Copied.")
    copied = phone.wire.handed_over[-1]
    assert copied.is_in_tap and "Cy  −7" in copied.content.decode()


def test_a_picture_is_made_ahead_of_the_tap(room):
    phone = room.sit(goat(R, target=10)).tap("Share")
    room.run(phone.wire.until(lambda: ".png#" in str(phone.wire.page)))
    (picture,) = phone.tap("Share picture").wire.handed_over
    assert (picture.way, picture.content, picture.is_in_tap) == ("share", b"a picture", True)


def test_the_card_stays_on_the_screen_until_it_has_been_captured(room, monkeypatch):
    begun, finished = asyncio.Event(), asyncio.Event()

    async def capture_slowly(camera, pixel_ratio):
        begun.set()
        await finished.wait()
        return b"a picture"

    monkeypatch.setattr(ft.Screenshot, "capture", capture_slowly)
    phone = room.sit(goat(R, target=10)).tap("Share")
    room.run(asyncio.wait_for(begun.wait(), 10))
    phone.tap("Back").sees("Copy text").lacks("Rematch")
    finished.set()
    phone.sees("Rematch")


def test_a_tap_makes_the_picture_if_making_it_ahead_failed(room):
    phone = room.sit(goat(R, target=10))
    phone.wire.refuses.add("Screenshot")
    phone.tap("Share")
    room.run(phone.wire.until(lambda: phone.wire.button("Share picture")))
    phone.wire.refuses.clear()
    phone.tap("Share picture")
    (picture,) = room.run(phone.wire.until(lambda: phone.wire.handed_over))
    assert (picture.content, picture.is_in_tap) == (b"a picture", False)
