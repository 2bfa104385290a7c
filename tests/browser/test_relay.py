"""A phone and a tablet on the static site, through the real ntfy. What needs no browser is in tests/watch."""

import re
import zlib
from base64 import urlsafe_b64decode

import pytest
from playwright.sync_api import expect

from scorekeeper.hosts.site import build
from scorekeeper.sync.watch.board_message import LARGEST, BoardMessage
from tests.support.screen import TABLET
from tests.support.seed import goat, image_of
from tests.support.static import store_scores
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


@pytest.fixture
def host(relayed_host):
    return relayed_host


@pytest.fixture
def device(relayed):
    return relayed


@pytest.mark.long
def test_a_tablet_follows_a_1000_round_match_whatever_the_relay_and_other_watchers_do(device, host, relay):
    relay.start("--visitor-request-limit-burst", "300")  # The flood below would come from other addresses.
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
    phone.sees("Scores sent", f"encrypted through 127.0.0.1:{relay.port}")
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
    forged = tablet.page.evaluate(FORGE, [key, second, [*BoardMessage(state="stopped").packed()]])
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
    tablet.sees("No connection, trying again · Last heard at")
    tablet_shows(998)
    relay.start("--visitor-message-daily-limit", "1")
    tablet_shows(999)
    phone.sees("Menu. Scores sent")
    phone.play("Ann", "Cy", 4, 6, 3)
    phone.sees("daily quota is spent", f"Ann, total {ann + 68}")
    phone.share()
    phone.sees("Mountains go out late")  # It has asked the relay.
    phone.tap("Back")

    # Reloads: the tablet is not rolled back by a relay that has only an old message, and the phone carries on.
    phone.page.goto("about:blank")  # An open phone would send its held save as soon as the quota is back.
    relay.start().publish(topic, first)
    tablet.reload().sees("Last heard at")
    tablet.lacks("Connecting")
    tablet_shows(999)
    phone.open(host.address)
    tablet_shows(1000)

    # The relay loses the board, and the phone finds out by itself.
    tablet.page.evaluate("accepted.length = 0")
    relay.start()
    tablet.page.wait_for_function("() => accepted.length", timeout=120_000)

    # The link is replaced while the relay is down, and the phone is reloaded before it is back.
    relay.kill()
    phone.share()
    phone.tap("Replace the link", "Replace it")
    phone.sees("Tablets have not been told")
    phone.reload().sees("Tablets have not been told")
    relay.start()
    expect(tablet.said("Link replaced").first).to_be_attached(timeout=60_000)
    assert len(relay.messages(topic)) == 1
    tablet.lacks("Ann, total")
    phone.lacks(key)
    with tablet.page.expect_event("load"):
        tablet.page.evaluate("link => location.href = link", phone.watch_link())
    tablet.wake()
    tablet_shows(1000)

    assert tablet.page.evaluate("navigator.locks.query()")["held"] == []
    tablet.page.add_script_tag(path=build.HERE / "block_store.js")
    assert bytes(tablet.page.evaluate("new BlockStore('goat /goat/').load().then(({ image }) => [...image])")) == own


@pytest.mark.long
def test_two_matches_a_pause_a_leaked_link_and_a_stop_in_an_outage(device, host, relay):
    phone, tablet = device(), device(size=TABLET)
    store_scores(phone.page, host, image_of(goat(R, target=999), goat(R, R, players=["Eli", "Fay", "Gus", "Hal"])))
    phone.open(f"{host.address}#/table/1")

    # Every save in an outage is a failure. They do not lengthen the pause that the relay then asks for.
    relay.kill()
    link = phone.share()
    phone.sees("cannot be reached")
    topic = re.search(r"/([\w-]+)\?", phone.outside_requests()[0])[1]
    phone.tap("Back")
    for _ in range(3):
        phone.play("Ann", "Cy", 4, 6, 3)
    relay.start("--visitor-request-limit-burst", "0")
    phone.play("Ann", "Cy", 4, 6, 3)
    phone.sees("asks for a pause")
    relay.start()
    expect(phone.said("Scores sent").first).to_be_attached(timeout=60_000)

    tablet.open(link).sees("Ann, total 85", "Last heard at")
    phone.go("/table/2")
    tablet.sees("Eli, total 34")
    tablet.page.evaluate("(now = Date.now) && void (Date.now = () => now() - 25 * 60_000)")  # It backdates what comes.
    phone.go("/table/1")
    tablet.sees("Ann, total 85", "25 minutes ago")
    tablet.lacks("Connected")

    phone.tap("Menu", "Home", "Sharing with a tablet is on")
    relay.kill()
    phone.tap("Stop sharing")
    phone.sees("Tablets have not been told")
    phone.reload().sees("Tablets have not been told")
    relay.start()
    expect(tablet.said("The phone has stopped sharing").first).to_be_attached(timeout=60_000)
    phone.lacks("Tablets have not been told")

    phone.tap("Back")
    phone.play("Ann", "Cy", 4, 6, 3)
    phone.tap("Menu", "Show on a tablet", "Replace the link", "Replace it")
    phone.sees("Scores sent")
    tablet.sees("Link replaced")
    assert len(relay.messages(topic)) == 2  # The two notices.


def test_a_broken_link_says_so_and_the_largest_message_fits_the_relay(device, host, relay):
    tablet = device()
    tablet.page.goto(f"{host.address}watch.html#/watch/cut-short")
    expect(tablet.page.get_by_text("This link does not work")).to_be_visible()
    assert tablet.outside_requests() == []
    answers = tablet.page.evaluate(
        """async (sizes) => {
        const { post } = await import(goat.url(`${goat.client}ntfy.js`));
        const sealing = await import(goat.url(`${goat.client}seal.js`)), link = await sealing.newLink();
        const channel = await sealing.channelOf(link.key);
        return Promise.all(sizes.map(async (size) => {
            const sealed = await sealing.seal(channel, link.private, 1, new Uint8Array(size));
            return (await post(goat.relay, channel.topic, sealed)).outcome;
        }));
        }""",
        [LARGEST, LARGEST + 500],
    )
    assert answers == ["sent", "refused"]


def with_ntfy_js(screen, host):
    screen.page.goto(f"{host.address}watch.html#/watch/cut-short")
    screen.page.evaluate("async () => void (window.ntfy = await import(goat.url(`${goat.client}ntfy.js`)))")
    return screen.page


def test_a_message_still_in_the_relays_batch_reaches_a_listener(device, host, relay, tmp_path):
    relay.start("--cache-file", tmp_path / "cache.db", "--cache-batch-size", "2", "--cache-batch-timeout", "1h")
    tablet = device()
    tablet.page.clock.install(time=0)
    page = with_ntfy_js(tablet, host)
    page.clock.pause_at(3600)
    relay.publish("board", "saved")
    page.evaluate(
        "window.heard = []; new Promise((open) => ntfy.listen(goat.relay, 'board', (e) => heard.push(e.message), open))"
    )
    assert relay.messages("board") == []
    while not relay.messages("board"):
        relay.publish("other", "fills the batch")
    assert page.evaluate("heard") == []
    with page.expect_request_finished(lambda request: "poll=1" in request.url):
        page.clock.run_for(3000)
    page.clock.run_for(60_000)
    page.clock.resume()
    page.wait_for_function("() => heard.length")
    assert page.evaluate("heard") == ["saved"] and sum("poll=1" in url for url in tablet.requests) == 1


def test_the_relay_says_what_it_holds_and_what_is_left_of_the_day(device, host, relay):
    page = with_ntfy_js(device(), host)
    left, held = (
        "ntfy.quota(goat.relay).then(({ left }) => left)",
        "async (id) => (await ntfy.poll(goat.relay, 'board', `id=${id}`))?.length",
    )
    assert page.evaluate(left) > 10_000  # It has no daily limit.
    relay.start("--visitor-message-daily-limit", "250")
    sent = page.evaluate("ntfy.post(goat.relay, 'board', 'saved')")["id"]
    relay.publish("board", "from another device at this address")
    assert (page.evaluate(left), page.evaluate(held, sent)) == (248, 1)
    relay.kill()
    assert (page.evaluate(left), page.evaluate(held, sent)) == (None, None)
    relay.start().publish("board", "junk")
    assert page.evaluate(held, sent) == 0
    relay.start("--visitor-request-limit-burst", "0", "--visitor-message-daily-limit", "250")
    assert (page.evaluate(left), page.evaluate(held, sent)) == (250, None)  # Asking for the quota uses no request.


def test_a_download_is_done_only_on_200_or_404_and_a_busy_relay_is_told_from_one_with_no_attachments(
    device, host, relay
):
    page = with_ntfy_js(device(), host)
    post = "ntfy.post(goat.relay, 'files', new Blob([crypto.getRandomValues(new Uint8Array(9000))]))"
    download = "(id) => ntfy.download(goat.relay, id).then(({ outcome, bytes }) => [outcome, bytes?.length])"
    assert page.evaluate(post)["outcome"] == "refused"
    relay.start(
        *relay.with_attachments(), "--visitor-request-limit-burst", "3", "--visitor-request-limit-replenish", "1h"
    )
    sent = page.evaluate(post)["id"]
    answers = [page.evaluate(download, each) for each in (sent, "A" * 12, sent)]
    assert answers == [["sent", 9000], ["sent", None], ["busy", None]]
    assert page.evaluate(post)["outcome"] == "busy"
