"""Scores that live in one browser: installing, backups, and storage that is full."""

import json
import re

import pytest

from scorekeeper.refusal import Refusal
from scorekeeper.ui.host import Install
from tests.support.catalogues import forms, template
from tests.support.seed import goat
from tests.support.table import R

WON = goat((100, 9, 1, 20))
DUE = "not backed up"


def on(day):
    return WON | {"started_at": f"{day}T19:00:00+00:00", "played_at": f"{day}T20:00:00+00:00"}


@pytest.fixture
def install(room):
    """The room is a static site, and `room.device` the latest device to open it."""
    attach, install = room.show, Install(update=print)

    def show(page, *given):
        attach(page, *given)
        room.device = page.data

    room.show = show
    room.host |= {"install": install, "address": None}
    return install


def downloads(phone):
    return [file.name for file in phone.wire.handed_over]


def test_an_iphone_is_asked_to_install_before_its_first_match_and_can_still_play(room, install):
    install.is_ios = True
    phone = room.owner().sees("Install it before you play", "Add to Home Screen").lacks("backup")
    phone.start().go("/").lacks("before you play").tap("Install").sees("take a backup here and import it there")
    assert downloads(phone.tap("Back up")) == ["goat-scores-2026-03-14.json"]


@pytest.mark.parametrize("is_ios", [True, False])
def test_no_other_device_is_asked_to_install(room, install, is_ios):
    install.is_ios = install.is_installed = is_ios
    room.owner().lacks("Install").start().go("/").sees("Resume").lacks("Install")


def test_unpromised_storage_offers_a_backup_for_every_result_that_is_in_none(room, install):
    phone = room.sit(goat(R, target=30)).go("/").sees("Resume").lacks(DUE)
    phone.go("/data").tap("Download a backup").go("/table/1").play("Ann", "Ben", 13).sees("wins")
    room.later(days=2)
    phone.go("/data").tap("Download as CSV").go("/").sees(DUE).tap("Back up").lacks(DUE)
    room.restart()
    phone.lacks(DUE).tap("Play again").go("/").sees("Resume").lacks(DUE)


def test_the_result_offers_it_too_since_an_evening_often_ends_there(room, install):
    phone = room.sit(goat(R, target=30)).lacks(DUE).play("Ann", "Ben", 13).sees("wins", DUE)
    assert len(downloads(phone.tap("Back up").lacks(DUE))) == 1


def test_promised_storage_waits_for_three_evenings(room, install):
    install.is_persisted = True
    room.seed(on("2026-03-01"), on("2026-03-02"), tables=0)
    phone = room.owner().lacks(DUE)
    phone.tap("Play again").play("Ann", "Cy", 4, 6, 3).go("/").sees(DUE).tap("Back up").lacks(DUE)


def test_a_promise_does_not_count_in_an_iphones_tab(room, install):
    install.is_persisted = install.is_ios = True
    room.sit(WON).go("/").sees(DUE)


def test_the_offline_copy_is_not_called_missing_while_it_is_being_checked(room, install):
    install.ready_offline = None
    phone = room.owner().sees("New game").lacks("offline")
    install.ready_offline = False
    phone.go("/history").go("/").sees("Not yet saved for use offline")


@pytest.mark.parametrize(("outcome", "is_recorded"), [("shared", True), ("dismissed", False), ("unconfirmed", False)])
def test_on_an_iphone_only_a_completed_share_is_a_backup(room, install, outcome, is_recorded):
    install.is_ios = install.is_installed = True
    phone = room.sit(WON).go("/")
    phone.wire.answers["hand_over"] = outcome
    phone.tap("Back up")
    (phone.lacks if is_recorded else phone.sees)(DUE)
    (file,) = phone.wire.handed_over
    assert file.name == "goat-scores-2026-03-14.json" and json.loads(file.content)["matches"] == room.stored()


@pytest.mark.parametrize(("failure", "why"), [("QuotaExceededError", "is full"), ("UnknownError", "(UnknownError)")])
def test_storage_that_refuses_says_why_and_offers_the_backup(room, install, failure, why):
    install.write_failure = failure
    phone = room.sit(WON).go("/").sees("Nothing can be saved", why).tap("Back up").go("/history")

    async def save():
        raise Refusal("browser-storage", detail=failure)

    async def tap():
        room.device.do(save)

    room.run(tap())
    assert len(downloads(phone.sees("Not saved").tap("Back up"))) == 2


def test_scores_from_another_path_are_offered_and_have_a_backup_of_their_own(room, install):
    opened = []
    install.store, install.other_stores, install.open_store = "goat /new/", ["goat /old/"], opened.append
    phone = room.sit(WON).go("/").tap("Back up").lacks(DUE).go("/data").tap("Open the scores of /old/")
    assert opened == ["goat /old/"]
    install.store = "goat /old/"
    phone.go("/").sees(DUE)


def test_no_message_promises_that_scores_are_safe():
    messages = [text for message in template() for text in forms(message.id)]
    assert len(messages) > 500 and [text for text in messages if re.search(r"(?<!goat )\b(is|are) safe\b", text)] == []
