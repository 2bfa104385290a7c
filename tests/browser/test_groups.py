"""A group's phones on the static site, through the real ntfy. What needs no browser is in tests/group."""

import re
import zlib
from base64 import urlsafe_b64decode

import pytest
from playwright.sync_api import expect

from scorekeeper.sync.group.message import VERSION
from scorekeeper.sync.relay.quota import FULL_RESERVE
from tests.browser.group_journey import choose_file, download
from tests.support.screen import TABLET
from tests.support.seasons import season, weekly
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import R

SEND = """async ([link, piece]) => {
    const { transportTo } = await import(goat.url(`${goat.client}group.js`));
    const held = atob(link.split("/").pop().replaceAll("-", "+").replaceAll("_", "/"));
    const secret = [...held.slice(9, 25)].map((letter) => letter.charCodeAt(0).toString(16).padStart(2, "0")).join("");
    return transportTo(goat.relay).post(secret, Uint8Array.from(piece));
}"""


@pytest.fixture
def founded(relayed, relayed_host):
    """Ann's phone, at the link of a group that has her matches."""

    def found(matches):
        ann = relayed()
        store_scores(ann.page, relayed_host, image_of(past=matches))
        ann.open(relayed_host.address).sees("Play again")
        assert ann.outside_requests() == []
        link = ann.start_group("Thursday Goats", re.compile("^Bring in"))
        assert ann.taps == 4
        return ann, link

    return found


def topic_of(phone):
    return re.search(r"/([\w-]+)/sse", " ".join(phone.outside_requests()))[1]


def league_of(phone):
    phone.go("/")
    phone.tap("League", "All time")
    rows = phone.said(re.compile(r", played \d+, won \d+, .*rating"))
    phone.sees(re.compile(r"All time · \d+ matches"))  # Until then, the rows are this year's.
    rows.nth(3).wait_for(state="attached")
    return [row.get_attribute("aria-label") or row.text_content() for row in rows.all()]


def test_a_member_joins_watches_sends_a_pile_and_takes_over(founded, relayed, relay):
    ann, link = founded(weekly([goat(R, R, target=30)]))
    ben = relayed().join(link, "Ben")
    assert ben.taps == 2
    ben.sees("Thursday Goats", "Seen on 2 devices today")
    ann.tap("Done", "Choose", "I am Ann", "Play again")

    ben.sees("Ann is scoring")
    ben.tap("Enter my pile", "Queen of spades", "6 hearts", "Send")
    ben.sees("The scorer has it")
    ann.sees("Ben, total 0, this round 19")
    ann.tap("Jack of diamonds to Cy", "Enter for Ann", "4 hearts", "Enter for Cy", "3 hearts", "Save round")
    ben.sees("Round 2")
    ben.tap("Back", "Take over scoring")
    ann.sees("Ben is scoring")
    ben.play("Ben", "Cy", 4, 6, 3)
    ann.sees("Cy wins")

    assert not any(link.rpartition("/")[2][:30] in url for url in ann.outside_requests() + ben.outside_requests())
    for message in relay.messages(topic_of(ann)):
        sealed = urlsafe_b64decode(message.partition(".")[2] + "==")
        assert len(zlib.compress(sealed)) > len(sealed)


def wipe(screen):
    """Clear the site's storage, as a browser may, and open the same address."""
    address = screen.page.url
    site = address.partition("#")[0]
    screen.page.goto(f"{site}manifest.json")
    origin = re.match(r"http://[^/]+", site)[0]
    session = screen.page.context.new_cdp_session(screen.page)
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    assert screen.page.evaluate("indexedDB.databases()") == []
    return screen.open(address)


@pytest.mark.long
def test_the_tablet_follows_whoever_scores_and_outlives_every_phone(founded, relayed, relay):
    relay.start(*relay.with_attachments())
    ann, link = founded(weekly([goat(R, R, target=30)] * 3))
    site = link.partition("#")[0]
    ben = relayed().join(link, "Ben")
    ben.tap("Group", "Show on a tablet")
    tablets_link = ben.watch_link("The group’s link: ")
    tablet = relayed(size=TABLET).open(tablets_link)
    tablet.sees("Cy wins", "The next match appears here")

    # The founder's night.
    ann.tap("Done", "Choose", "I am Ann", "Play again")
    ann.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Ann is scoring", "Ann, total 17, rank 4")
    ann.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Cy, 1 win tonight")
    ann.page.close()

    # A stand-in's, with the founder's phone closed. The tablet is opened from its icon, with no link.
    tablet.page.goto(f"{site}manifest.json")
    tablet.open(site).sees("The next match appears here")
    expect(tablet.page).to_have_url(tablets_link)
    ben.tap("Back", "Back", "Play again")
    ben.play("Ben", "Cy", 4, 6, 3)
    tablet.sees("Ben is scoring", "Ben, total 19, rank 4")

    # The tablet is wiped, and the relay has lost everything. Then Cy takes over.
    relay.start(*relay.with_attachments())
    wipe(tablet).sees("Ben, total 19, rank 4")
    cy = relayed().join(link, "Cy")
    cy.tap("Watch", "Take over scoring")
    tablet.sees("Cy is scoring")
    cy.play("Ben", "Cy", 4, 6, 3)
    tablet.sees("Cy, 2 wins tonight")
    assert tablet.taps == 0
    league = league_of(cy)
    assert "played 5" in league[0]

    # Every phone is gone.
    for phone in (ben, cy):
        phone.page.close()
    relay.start(*relay.with_attachments())
    tablet.tap("Menu", "Group", "Invite a friend")
    again = relayed().join(tablet.watch_link("The group’s link: "), "Ann")
    again.sees("Seen on 2 devices today")
    assert league_of(again) == league


@pytest.mark.long
def test_a_member_who_lost_their_phone_gets_back_by_a_backup_and_has_one_home(founded, relayed, relayed_host, tmp_path):
    ann, link = founded(weekly([goat(R, R, target=30)] * 3))
    ann.tap("Back")
    backup = download(ann, "Take a backup", tmp_path / "backup.json")
    ann.tap("Back", "Play again")
    ann.play("Ann", "Cy", 4, 6, 3)
    ann.play("Ann", "Cy", 4, 6, 3)

    ben = relayed().open(relayed_host.address)
    ben.tap("Menu", "Import, export")
    choose_file(ben, backup)
    ben.tap("Import 3 matches")
    ben.sees("from a backup of Thursday Goats")
    ben.tap("Join with the link")
    ben.type("The group’s link", link)
    ben.tap("Join", "I am Ben")
    ben.sees("Seen on 2 devices today")
    ben.tap("Thursday Goats")
    ben.sees("Join a group")
    ben.lacks("My own scores")
    ben.tap("Close")
    assert league_of(ben) == league_of(ann)


@pytest.mark.long
def test_a_scorer_who_carries_on_while_the_relay_is_away_is_told_and_loses_nothing(founded, relayed, relay):
    ann, link = founded(weekly([goat(R, R, target=30)]))
    ben = relayed().join(link, "Ben")
    ann.tap("Done", "Play again")
    ben.tap("Watch")
    relay.kill()
    ben.sees("may be out of date")
    ben.tap("Take over scoring")
    ben.play("Ann", "Di", 4, 6, 3)
    ann.play("Ben", "Cy", 4, 6, 3)
    ann.sees("No connection. Scores are kept here")
    relay.start()
    for phone in (ann, ben):
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    ann.sees("Two versions", "Ben is scoring")
    ben.tap("Choose")
    ben.button(re.compile("^Keep this one")).first.click()
    ann.lacks("Two versions")


@pytest.mark.long
@pytest.mark.parametrize("has_attachments", [True, False])
def test_a_history_arrives_whatever_else_is_on_the_relay(founded, relayed, relay, has_attachments, tmp_path):
    batched = ("--cache-batch-size", "50", "--cache-batch-timeout", "1500ms", "--cache-file", tmp_path / "cache.db")
    relay.start(*batched, *(relay.with_attachments() if has_attachments else ()))
    ann, link = founded(weekly(season(150)))
    ann.page.wait_for_timeout(1000)
    topic, elsewhere = topic_of(ann), StaticHost(tmp_path)
    for junk in ("{", "goatgroup1." + "A" * 4000, "goatgroup1.*", *["x" * 9000] * has_attachments):
        relay.publish(topic, junk)
    relay.publish(topic, "goatgroup1.", Attach=f"{elsewhere.address}file")
    assert ann.page.evaluate(SEND, [link, [1, *range(40)]]) == "sent"

    ben = relayed().join(link, "Ben")
    ann.tap("Done")
    ann.sees("Seen on 2 devices today")
    assert league_of(ben) == league_of(ann)
    assert (
        any("attachment" in event and event["attachment"].get("size", 0) > 4096 for event in relay.events(topic))
        == has_attachments
    )
    assert elsewhere.served == []
    elsewhere.stop()

    assert ann.page.evaluate(SEND, [link, [VERSION + 1, *range(40)]]) == "sent"
    ben.go("/")
    ben.sees("later version of the app")
    ben.reload().sees("later version of the app")


@pytest.mark.long
def test_with_a_small_daily_limit_piles_stop_and_saves_go_on(founded, relayed, relay):
    relay.start("--visitor-message-daily-limit", str(FULL_RESERVE + 15))
    ann, link = founded(weekly([goat(R, target=999) | {"status": "stopped"}]))
    ben = relayed().join(link, "Ben")
    ann.tap("Done", "Play again")
    ben.tap("Enter my pile")
    ben.sees("Your hearts?")
    for _ in range(15):
        relay.publish("elsewhere", "from another device at this address")
    ann.play("Ann", "Cy", 4, 6, 3)
    ben.sees("No more piles can be sent today")
    ben.tap("Watch")
    ann.play("Ann", "Cy", 4, 6, 3)
    ben.sees("Ann, total 34, rank")
