"""A socket takes only the properties that our page and fields send."""

import flet as ft

from scorekeeper.ui.widgets.basics import SNUG
from tests.support.seed import goat
from tests.support.table import R
from tests.support.wire import PROPERTIES, walk


def recording_pages(room):
    pages, attach = [], room.show

    def show(page, *more):
        pages.append(page)
        attach(page, *more)

    room.show = show
    return pages


def send(phone, control, **props):
    phone.room.run(phone.wire._send(PROPERTIES, {"id": control["_i"], "props": props}))
    phone.room.settle()


def test_a_device_cannot_change_a_style_that_every_device_shares(room):
    room.seed(goat(R))
    tablet = room.tablet().sees("Ann, total 17")
    styled = [node for node in walk(tablet.wire.page) if node.get("_c") == "Text" and "style" in node]
    assert styled
    for node in styled:
        send(tablet, node, style={"height": 40, "_mark": 1}, value="Changed")
    assert SNUG.height == 1.2 and not hasattr(SNUG, "_mark")


def test_a_field_takes_its_text_and_the_page_its_size_and_nothing_else(room):
    pages = recording_pages(room)
    phone = room.owner().tap("New game")
    (page,), node = pages, phone.wire.field("Player 1")
    field = page.session.index[node["_i"]]
    send(phone, node, value="Ann", label="Changed", _mark=1)
    send(phone, node, value=["not text"])
    assert (field.value, field.label) == ("Ann", "Player 1") and not hasattr(field, "_mark")

    media = {"padding": {"top": 20, "left": "wide", "_mark": 1}}
    send(phone, phone.wire.page, width=400, height="tall", data=None, title="Changed", media=media)
    assert (page.width, page.height, page.title) == (400, 640, "Goat Scorekeeper") and page.data
    assert page.media.padding == ft.Padding(0, 20, 0, 0)
