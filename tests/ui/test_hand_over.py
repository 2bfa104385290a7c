"""What the screens copy, share and download."""

import re
from pathlib import Path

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
