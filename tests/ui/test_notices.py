"""A notice goes when its time is up, or its screen is left, and is never in the way of Back."""

import gc

import pytest
from flet_web.fastapi import app_manager

from scorekeeper.refusal import Refusal
from scorekeeper.ui.shell import notices
from scorekeeper.ui.widgets.frames import HEADER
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


def test_a_problem_is_clear_of_back_and_stays_behind_on_its_screen(room, devices):
    phone = room.owner("/history")
    on(room, devices[0], lambda: devices[0].notices.refuse(PROBLEM))
    phone.sees("Not saved")
    (bar,) = (node for node in walk(phone.wire.page) if "top" in node and node.get("border_radius"))
    assert bar["top"] >= HEADER
    phone.tap("Back").sees("New game").lacks("Not saved")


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
