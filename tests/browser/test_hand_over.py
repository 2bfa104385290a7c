"""Copying, sharing and downloading start within a tap, as Safari demands."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import phone as platform
from tests.support.seed import goat, seed
from tests.support.table import R

AS_SAFARI = {"user_agent": platform.iphone_agent(18.0)}


def call_made_by(phone, *taps):
    before = phone.page.evaluate("sheet.calls.length")
    phone.tap(*taps)
    phone.page.wait_for_function("before => sheet.calls.length > before", arg=before)
    return phone.page.evaluate("sheet.calls.at(-1)")


def picture_is_ready(phone):
    """The app has made it, and has sent it back to be carried by the buttons."""
    phone.page.wait_for_function("sheet.hasPicture")
    phone.page.wait_for_timeout(500)


@pytest.fixture
def iphone(server, device):
    seed(server.folder, [goat(R, target=10)])
    phone = device(**AS_SAFARI)
    phone.page.add_init_script(
        platform.SHARE_SHEET
        + """{
        const listen = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
            this.addEventListener("message", ({ data }) => {
                sheet.hasPicture ||= new TextDecoder("latin1").decode(data).includes(".png#");
            });
            listen.call(this, data);
        }; }"""
    )
    phone.open(server.link)
    yield phone
    calls = phone.page.evaluate("sheet.calls")
    assert calls and [call for call in calls if not call["isInTap"]] == []


def test_text_pictures_and_the_leagues_table_each_take_one_tap(iphone):
    iphone.go("/table/1")
    iphone.tap("Share")
    picture_is_ready(iphone)
    copied = call_made_by(iphone, "Copy text")
    assert copied["way"] == "copy" and "Cy  −7" in copied["text"]
    iphone.sees("Copied.")
    iphone.tap("Dismiss")
    assert call_made_by(iphone, "Share text") == copied | {"way": "share"}
    shared = call_made_by(iphone, "Share picture")
    assert shared["way"] == "share" and shared["name"].endswith(".png") and shared["text"][1:4] == "PNG"

    iphone.page.evaluate("sheet.outcomes = ['NotAllowedError']")
    iphone.tap("Copy text")
    iphone.sees("would not copy")
    iphone.page.evaluate("navigator.canShare = () => false")
    iphone.go("/share")
    table = call_made_by(iphone, "Download as CSV")
    assert table["way"] == "download" and table["name"].endswith(".csv")


def test_a_file_that_is_written_after_the_tap_waits_for_another(iphone):
    iphone.go("/data")
    iphone.tap("Download a backup")
    expect(iphone.page.get_by_role("dialog", name="The file is ready")).to_be_visible()
    iphone.page.keyboard.press("Escape")
    iphone.tap("Download a backup", "Cancel")
    backup = call_made_by(iphone, "Download a backup", "Save or send it")
    assert len(json.loads(backup["text"])["matches"]) == 1
    assert iphone.page.evaluate("sheet.calls.length") == 1


@pytest.mark.long
def test_text_is_copied_over_plain_http_too(server, device):
    seed(server.folder, [goat(R, target=10)])
    phone = device(server.link_for(server.key, "table.test"))
    phone.page.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    phone.go("/table/1")
    phone.tap("Share", "Copy text")
    phone.sees("Copied.")
    assert "Cy  −7" in phone.page.evaluate("copied")
