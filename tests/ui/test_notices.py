"""A notice goes when its time is up, or its screen is left, and covers nothing."""

import gc

import pytest
from flet_web.fastapi import app_manager

from scorekeeper.refusal import Refusal
from scorekeeper.ui.shell import notices
from tests.support.seed import goat
from tests.support.wire import walk

PROBLEM = Refusal("other-tab")


@pytest.fixture
def devices(room):
    attach, devices = room.show, []

    def show(page, *given):
        attach(page, *given)
        devices.append(page.data)

    room.show = show
    return devices


def on(room, device, act):
    async def within():
        device.session.within(act)

    room.run(within())


def strip(phone):
    """The height that the screen leaves free at its foot."""
    layers = (node for node in walk(phone.wire.page) if {"left", "top", "right", "bottom"} <= node.keys())
    return next(layers)["bottom"]


def test_a_screen_makes_room_for_a_problem_and_leaves_it_behind(room, devices):
    phone = room.owner("/history")
    assert strip(phone) == 0
    on(room, devices[0], lambda: devices[0].notices.refuse(PROBLEM))
    assert strip(phone.sees("Not saved")) > 50
    assert strip(phone.tap("Back").sees("New game").lacks("Not saved")) == 0


def test_nothing_moves_when_a_notice_fades_except_on_a_scoreboard(room, devices, monkeypatch):
    monkeypatch.setattr(notices, "SECONDS", 0.3)
    room.seed(goat())
    phone, tablet = room.owner(), room.tablet()
    on(room, devices[1], lambda: devices[1].notices.tell("Copied."))
    assert strip(tablet.sees("Copied.")) > 0
    on(room, devices[0], lambda: devices[0].notices.tell("Copied."))
    height = strip(phone.sees("Copied."))
    assert strip(phone.lacks("Copied.")) == height > 0
    assert strip(tablet.lacks("Copied.")) == 0


def test_in_an_entry_panel_a_problem_takes_the_prompts_place_and_moves_no_key(room, devices):
    phone = room.sit(goat()).sees("Ann’s hearts?")
    on(room, devices[0], lambda: devices[0].notices.warn("That went wrong."))
    assert strip(phone.sees("That went wrong.").lacks("Ann’s hearts?", "Dismiss")) == 0
    phone.tap("4 hearts").lacks("That went wrong.")


def test_a_problem_in_a_dialog_goes_beside_it_and_keeps_what_was_typed(room):
    phone = room.sit(goat()).tap("Menu", "Change the date").type("Date, as year-month-day", "soon").tap("Save")
    assert strip(phone.sees("Dismiss")) == 0
    assert phone.value("Date, as year-month-day") == "soon"


def test_a_problem_fades(room, devices, monkeypatch):
    monkeypatch.setattr(notices, "SECONDS", 0.2)
    phone = room.owner("/history")
    on(room, devices[0], lambda: devices[0].notices.refuse(PROBLEM))
    phone.sees("Not saved").lacks("Not saved")


def test_a_notice_that_outlives_its_page_fades_without_an_error(room, devices, monkeypatch, caplog):
    monkeypatch.setattr(notices, "SECONDS", 0.5)
    phone = room.owner()
    on(room, devices[0], lambda: devices[0].notices.tell("Copied."))
    phone.sees("Copied.")
    room.run(phone.wire.close())
    room.wait(0.05)
    for name in list(app_manager._FletAppManager__sessions):
        room.run(app_manager.delete_session(name))
    room.wait(0.05)
    gc.collect()
    room.wait(0.6)
    assert devices[0].notices.notice is None
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
