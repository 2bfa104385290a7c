"""A phone and a tablet on the static site, through the real ntfy. What needs no browser is in tests/relay."""

import re
import zlib
from base64 import urlsafe_b64decode

import pytest
from playwright.sync_api import expect

from scorekeeper.hosts.site import build
from scorekeeper.relay.bulletin import LARGEST, Bulletin
from tests.support.ntfy import Ntfy
from tests.support.screen import TABLET, Screen, context_options
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import R, cards_of, deals, sheet

# The tablet stores each message that it accepts.
ACCEPTED = """{
    window.accepted = [];
    const keep = Storage.prototype.setItem;
    Storage.prototype.setItem = function (name, value) {
        if (name.startsWith("goat-watch")) accepted.push(value);
        keep.call(this, name, value);
    };
}"""
# All that a watcher can do: it has the cipher, and can claim the phone's public key, but has to sign with its own.
FORGE = """async ([key, genuine, body]) => {
    const { channelOf, newLink, seal, toBytes, toText } = await import(goat.url(`${goat.client}seal.js`));
    const [channel, own, sealed] = [await channelOf(key), (await newLink()).private, toBytes(genuine.slice(6))];
    const [how, posing] = [{ name: "AES-GCM", iv: sealed.slice(0, 12) }, toBytes(own)];
    const inside = await crypto.subtle.decrypt(how, channel.cipher, sealed.slice(12));
    posing.set(new Uint8Array(inside, 0, 65));
    return Promise.all([own, toText(posing)].map((signer) => seal(channel, signer, 2 ** 50, Uint8Array.from(body))));
}"""


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    running = Ntfy(tmp_path_factory.mktemp("ntfy"))
    yield running
    running.kill()


@pytest.fixture(scope="module")
def host(tmp_path_factory, relay):
    folder = tmp_path_factory.mktemp("site")
    build.build_site(folder, None, print, relay=relay.address)
    running = StaticHost(folder)
    yield running
    running.stop()


@pytest.fixture
def device(browser, relay):
    """These devices may call the relay, and nothing else."""
    screens = []

    def new(**options):
        screens.append(Screen(browser.new_context(**context_options(reduced_motion="reduce", **options)).new_page()))
        return screens[-1]

    relay.start()
    yield new
    for screen in screens:
        calls = [url for url in screen.outside_requests() if not url.startswith(relay.address)]
        screen.page.context.close()
        assert screen.crashes + calls == []


def test_a_tablet_follows_a_1000_round_match_whatever_the_relay_and_other_watchers_do(device, host, relay):
    rounds = [*map(cards_of, deals()[:996])]
    ann = sheet(*rounds, target=9999).standings.totals[0]

    def tablet_shows(played):
        tablet.sees(f"Round {played + 1}", f"Ann, total {ann + 17 * (played - 996)}, rank")

    phone, tablet, own = device(), device(size=TABLET), image_of(goat(R, players=["Eli", "Fay", "Gus", "Hal"]))
    store_scores(phone.page, host, image_of(goat(*rounds, target=9999)))
    store_scores(tablet.page, host, own)
    tablet.page.add_init_script(ACCEPTED)
    phone.open(host.address).enter("Ann", "Cy", 4, 6, 3)
    assert phone.outside_requests() == []

    link = phone.share()
    phone.sees("The latest scores went out", f"encrypted through 127.0.0.1:{relay.port}")
    topic = re.search(r"/([\w-]+)\?", phone.outside_requests()[0])[1]
    phone.tap("Back", "Save round")

    # A late join.
    tablet.open(link)
    tablet_shows(997)
    tablet.tap("Score sheet")
    tablet.sees("Round 997: Ann 17", "only on the phone")
    tablet.tap("Back")
    expect(tablet.page).to_have_url(link)
    first, second = relay.messages(topic)
    key, sealed = link.rpartition("/")[2], urlsafe_b64decode(second[6:] + "==")
    assert not any(key in url for url in phone.outside_requests() + tablet.outside_requests())
    assert len(zlib.compress(sealed)) > len(sealed)  # Not even its padding shows.

    # A replay, forgeries, junk and a flood. Had a forgery's number been taken, the next round could not follow.
    forged = tablet.page.evaluate(FORGE, [key, second, [*Bulletin(state="stopped").packed()]])
    tablet.page.evaluate("accepted.length = 0")
    for message in (first, second, *forged, second[:-9] + "A" * 9, "{", "x" * 4095, *["goat1." + "A" * 4000] * 200):
        relay.publish(topic, message)
    phone.play("Ann", "Cy", 4, 6, 3)
    tablet_shows(998)
    assert tablet.page.evaluate("accepted") == relay.messages(topic)[-1:]

    # The relay is killed, and restarted empty, with a quota of one message.
    relay.kill()
    phone.play("Ann", "Cy", 4, 6, 3)
    phone.sees("the relay cannot be reached")
    tablet.sees("Relay lost, trying again · Last heard at")
    tablet_shows(998)
    relay.start("--visitor-message-daily-limit", "1")
    tablet_shows(999)
    phone.sees("Menu. The latest scores went out")
    phone.play("Ann", "Cy", 4, 6, 3)
    phone.sees("daily quota is spent", f"Ann, total {ann + 68}")

    # Reloads: the tablet is not rolled back by a relay that has only an old message, and the phone carries on.
    relay.start().publish(topic, first)
    tablet.reload().sees("Connected")
    tablet_shows(999)
    phone.reload()
    tablet_shows(1000)

    phone.share()
    phone.tap("Replace the link", "Replace it")
    tablet.sees("Link replaced")
    tablet.lacks("Ann, total")
    phone.lacks(key)
    with tablet.page.expect_event("load"):
        tablet.page.evaluate("link => location.href = link", phone.watch_link())
    tablet.wake()
    tablet_shows(1000)

    assert tablet.page.evaluate("navigator.locks.query()")["held"] == []
    tablet.page.add_script_tag(path=build.HERE / "vault.js")
    assert bytes(tablet.page.evaluate("new Vault('goat /goat/').load().then((image) => [...image])")) == own


def test_a_broken_link_says_so_and_the_largest_message_fits_the_relay(device, host, relay):
    tablet = device()
    tablet.page.goto(f"{host.address}watch.html#/watch/cut-short")
    expect(tablet.page.get_by_text("This link does not work")).to_be_visible()
    assert tablet.outside_requests() == []
    answers = tablet.page.evaluate(
        """async (sizes) => {
        const { newLink, post } = await import(goat.url(`${goat.client}ntfy.js`)), link = await newLink();
        return Promise.all(sizes.map((size) => post(goat.relay, link.key, link.private, 1, new Uint8Array(size))));
        }""",
        [LARGEST, LARGEST + 500],
    )
    assert answers == ["sent", "refused"]
