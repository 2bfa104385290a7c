"""A browser's frames hold no gradient and no tinted picture, which are slow to paint."""

from scorekeeper.ui import theme
from tests.support.seed import goat
from tests.support.table import R
from tests.support.wire import PROPERTIES, walk


def pictures(phone):
    return [node for node in walk(phone.wire.page) if node.get("_c") == "Image"]


def test_cards_have_their_colours_written_in_and_follow_the_theme(room):
    def inks():
        drawn = "".join(picture["src"] for picture in pictures(phone))
        return [scheme["error"] in drawn for scheme in (theme.LIGHT, theme.DARK)]

    phone = room.sit(goat(R)).sees("Ann, total 17")
    assert inks() == [True, False]
    assert not any("color" in picture for picture in pictures(phone))
    assert not any("gradient" in node for node in walk(phone.wire.page))

    page = phone.wire.page["_i"]
    room.run(phone.wire._send(PROPERTIES, {"id": page, "props": {"platform_brightness": "dark"}}))
    room.run(phone.wire.event(page, "platform_brightness_change", {"brightness": "dark"}))
    room.settle()
    assert inks() == [False, True]
