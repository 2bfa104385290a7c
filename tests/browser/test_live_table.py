"""Several devices at one table. All but the owner come by plain http, as on a home network."""

import io
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from scorekeeper.ui.widgets.qr import BORDER
from tests.support.chromium import launch_options
from tests.support.proxy import Proxy
from tests.support.screen import TABLET, Screen, context_options, starting
from tests.support.seed import goat, seed, stored
from tests.support.server import released_cookie
from tests.support.table import R


@pytest.fixture
def proxy(server):
    running = Proxy(server.port)
    yield running
    running.close()


def out_of_touch(screen):
    return screen.page.get_by_text("Out of touch")


def is_refused(screen, link):
    """Waits for this link's own answer: the page may still show the last refusal, and can hang if closed mid-reload."""
    with screen.page.expect_response(lambda answer: "key=" in (answer.request.post_data or "")) as asked:
        screen.page.goto(link)
    assert (asked.value.request.post_data_json["key"], asked.value.status) == (link.partition("#")[2], 403)
    expect(screen.page.get_by_text("This link no longer works")).to_be_visible()


def shows_qr_code(screen, link):
    """Whether the middle of every square is drawn in its colour."""
    squares = [list(row) for row in segno.make(link, error="m", micro=False).matrix_iter(border=BORDER)]
    box = screen.said("QR code of the watch link").first.bounding_box()
    screen.page.wait_for_timeout(500)
    picture, side = Image.open(io.BytesIO(screen.page.screenshot())).convert("L"), box["width"] / len(squares)
    middles = [side * (at + 0.5) for at in range(len(squares))]
    return squares == [[picture.getpixel((box["x"] + x, box["y"] + y)) < 128 for x in middles] for y in middles]


def test_a_tablet_joins_by_the_link_on_a_scorers_phone_and_can_leave(server, device):
    seed(server.folder, [goat()])
    phone = device(server.link_for(server.table().scorer_key, "table.test"))
    assert phone.page.evaluate("isSecureContext") is False
    phone.tap("Menu", "Invite phones and tablets")
    phone.sees("Watch link")
    link = re.search(r"Watch link: (http\S+)", phone.page.locator("body").aria_snapshot())[1].strip("\"'")
    tablet = device(link, size=TABLET, motion="no-preference")
    tablet.sees("may still let the screen sleep", "25% to win")
    assert shows_qr_code(tablet, link)
    phone.tap("Back")
    phone.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Ann, total 17, rank 4", "took the goat")
    assert not any(
        key in url for url in [*tablet.requests, tablet.page.url] for key in (server.table().watch_key, server.key)
    )
    tablet.tap("Invite phones and tablets", "Leave this table")
    expect(tablet.page.get_by_text("Join a table")).to_be_visible()


@pytest.mark.parametrize("silently", [pytest.param(False, marks=pytest.mark.long), True], ids=["dropped", "gone quiet"])
def test_a_cut_connection_shows_and_then_catches_up_with_no_tap(seated, server, device, proxy, silently):
    phone = seated(goat(R))
    tablet = device(server.link_for(server.table().scorer_key, "table.test", proxy.port), size=TABLET)
    tablet.sees_totals(Ann=17)
    proxy.cut(silently)
    if silently:
        tablet.tap("Queen of spades to Di")
    expect(out_of_touch(tablet)).to_be_visible()
    phone.play("Ann", "Cy", 4, 6, 3)
    proxy.mend()
    tablet.sees_totals(Ann=34, Cy=-14)
    expect(out_of_touch(tablet)).to_have_count(0)
    expect(tablet.page.get_by_text("Your last tap did not get through")).to_have_count(int(silently))
    phone.play("Ben", "Di", 13)
    tablet.sees("Ann, total 47", re.compile("Chart of the totals: Ann 47"))


def test_totals_and_a_half_entered_round_survive_rotation_reload_and_a_killed_server(server, device):
    seed(server.folder, [goat(R)])
    phone = device(server.link_for(server.key, "table.test"))
    phone.tap(starting("Resume"), "5 hearts", "Queen of spades to Ben")
    half_entered = ("Ann, total 17, this round 5", "Ben, total 6, this round 13")
    phone.resize((640, 360))
    phone.sees(*half_entered)
    phone.resize((360, 640))
    phone.reload().sees(*half_entered)
    server.kill()
    expect(out_of_touch(phone)).to_be_visible()
    server.start()
    expect(out_of_touch(phone)).to_have_count(0)
    phone.page.wait_for_timeout(1000)
    phone.sees(*half_entered)
    phone.tap("8 hearts", "Jack of diamonds to Di")
    phone.save()
    phone.sees_totals(Ann=22, Ben=27, Di=-10)
    assert len(stored(server.folder)) == 1


def test_a_stranger_a_watcher_and_a_replaced_key_are_refused(seated, server, device):
    owner, old = seated(goat(R)), server.table()
    guest = device()
    guest.page.goto(f"http://table.test:{server.port}/#/table/1")
    for code in ("111111", old.code.lower()):
        assert "Ann" not in guest.page.content()
        guest.page.get_by_label("Table code").fill(code)
        with guest.page.expect_response("**/join"):
            guest.page.get_by_role("button", name="Watch").click()
    guest.wake().sees_totals(Ann=17)
    guest.lacks("Queen of spades to")
    guest.go("/table/1/rules")
    guest.sees("can only watch")
    guest.tap("Back to the start")
    owner.tap("Menu", "Invite phones and tablets", "Replace the watch link", "Replace it")
    expect(guest.page.get_by_text("Join a table")).to_be_visible()
    is_refused(guest, server.link_for(old.watch_key, "table.test"))

    owner.go("/")
    owner.tap("Menu")
    with owner.page.expect_navigation(url="**/join#*"):
        owner.tap("Replace the owner’s link", "Replace it")
    owner.wake().sees("Resume Goat")
    is_refused(guest, server.link_for(server.key, "table.test"))


def test_a_link_cut_short_says_so_and_the_whole_one_works_in_the_same_tab(server, device):
    phone = device()
    phone.page.goto(server.link[:-5])
    expect(phone.page.get_by_role("heading", name="This link is incomplete")).to_be_visible()
    phone.open(server.link).sees("New game")


@pytest.mark.parametrize("by_cookie", [True, pytest.param(False, marks=pytest.mark.long)], ids=["cookie", "link"])
def test_the_owner_stays_joined_and_another_server_on_the_computer_is_sent_no_key(server, device, by_cookie):
    sent = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            sent.append(f"{self.path} {self.headers}")
            self.send_error(404)

    phone = device()
    if by_cookie:
        cookie = {"name": released_cookie(server, "owner"), "value": server.key, "httpOnly": True}
        phone.page.context.add_cookies([cookie | {"url": server.address}])
    phone.open(server.address if by_cookie else server.link).sees("New game")
    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as neighbour:
        threading.Thread(target=neighbour.serve_forever, daemon=True).start()
        tab = phone.page.context.new_page()
        tab.goto(f"http://127.0.0.1:{neighbour.server_port}/")
        assert tab.evaluate("localStorage.length") == 0
        neighbour.shutdown()
    tab.close()
    assert sent and server.key not in str(sent)
    assert [cookie["name"] for cookie in phone.page.context.cookies()] == ["goat-zone"]
    phone.open(server.address).sees("New game")


@pytest.mark.long
def test_a_browser_whose_storage_is_full_joins_and_reconnects(server, device, proxy):
    phone = device()
    phone.page.add_init_script("""
        const store = Storage.prototype.setItem;
        Storage.prototype.setItem = function (...given) {
            if (this === localStorage) throw new DOMException("", "QuotaExceededError");
            store.apply(this, given);
        };
    """)
    phone.open(server.link_for(server.key, "table.test", proxy.port)).sees("New game")
    proxy.cut()
    expect(out_of_touch(phone)).to_be_visible()
    proxy.mend()
    expect(out_of_touch(phone)).to_have_count(0)
    phone.tap("New game")
    phone.sees("House rules")


def test_a_first_visit_takes_at_most_6_5_mb_and_the_next_100_kb(server, playwright, proxy, tmp_path):
    # A profile on disk: a private window's cache is too small for the client.
    context = playwright.chromium.launch_persistent_context(
        tmp_path / "profile", **launch_options(playwright), **context_options()
    )
    first, again = proxy.two_visits(Screen(context.new_page()), server)
    context.close()
    assert 1e6 < first <= 6.5e6 and again <= 1e5, (first, again)
