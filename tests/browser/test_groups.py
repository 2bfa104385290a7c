"""A group's phones on the static site, through the real ntfy. What needs no browser is in tests/group."""

import re
import zlib
from base64 import urlsafe_b64decode

import pytest

from tests.support.screen import TABLET
from tests.support.seasons import season, weekly
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import R

SEND = """async ([link, piece]) => {
    const { carrier } = await import(goat.url(`${goat.client}group.js`));
    const held = atob(link.split("/").pop().replaceAll("-", "+").replaceAll("_", "/"));
    const secret = [...held.slice(9, 25)].map((letter) => letter.charCodeAt(0).toString(16).padStart(2, "0")).join("");
    return carrier(goat.relay).send(secret, Uint8Array.from(piece));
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
    ben.sees("Thursday Goats", "On 2 phones")
    ann.tap("Say which player you are", "I am Ann", "Play again")

    ben.sees("Ann is scoring")
    ben.tap("Enter my pile", "Queen of spades", "6 hearts", "Send")
    ben.sees("Sent")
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


@pytest.mark.long
@pytest.mark.rare
def test_a_night_without_the_founder_a_lost_phone_and_a_relay_that_goes_away(founded, relayed, relay):
    relay.start(*relay.with_attachments())
    ann, link = founded(weekly([goat(R, R, target=30)] * 3))
    ben, cy, tablet = relayed().join(link, "Ben"), relayed().join(link, "Cy"), relayed(size=TABLET).join(link)
    ann.sees("On 4 phones")
    site = link.partition("#")[0]
    ann.page.goto(f"{site}manifest.json")

    ben.tap("Play again")
    tablet.tap("Watch")
    cy.tap("Watch")
    ben.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Ann, total 17, rank 4")
    cy.sees("Ann, total 17, rank 4")

    # With the relay gone, Cy takes over and Ben carries on. It comes back empty.
    relay.kill()
    cy.tap("Take over scoring")
    cy.play("Ann", "Di", 4, 6, 3)
    ben.play("Ben", "Cy", 4, 6, 3)
    cy.tap("Menu", "Home")
    cy.sees("Tonight’s match is only on this phone")
    relay.start(*relay.with_attachments())
    for phone in (ben, cy, tablet):
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    tablet.sees("Ann, total 34")
    cy.sees("Two versions")
    cy.tap("Choose")
    cy.sees("Ann 34, Ben 12, Cy −4, Di −10", "Ann 21, Ben 25, Cy −14, Di 0")
    cy.button(re.compile("^Keep this one")).first.click()
    cy.tap("Keep it")
    cy.sees("1 earlier version")

    # Ben loses his phone, and the relay forgets the night before the founder is back.
    ben.page.close()
    tablet.page.close()
    relay.start(*relay.with_attachments())
    cy.page.evaluate("dispatchEvent(new Event('online'))")
    ann.open(site).sees("Tonight")
    again = relayed().join(link, "Ben")
    again.sees("Tonight")
    league = league_of(cy)
    assert "played 4" in league[0]
    assert league_of(ann) == league_of(again) == league


@pytest.mark.long
@pytest.mark.parametrize("has_attachments", [True, False])
@pytest.mark.rare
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
    ann.sees("On 2 phones")
    assert league_of(ben) == league_of(ann)
    assert (
        any("attachment" in event and event["attachment"].get("size", 0) > 4096 for event in relay.events(topic))
        == has_attachments
    )
    assert elsewhere.served == []
    elsewhere.stop()

    assert ann.page.evaluate(SEND, [link, [2, *range(40)]]) == "sent"
    ben.go("/")
    ben.sees("later version of the app")
    ben.reload().sees("later version of the app")


@pytest.mark.long
@pytest.mark.rare
def test_with_a_small_daily_limit_piles_stop_and_saves_go_on(founded, relayed, relay):
    relay.start("--visitor-message-daily-limit", "49")
    ann, link = founded(weekly([goat(R, target=999) | {"status": "stopped"}]))
    ben = relayed().join(link, "Ben")
    ann.tap("Back", "Play again")
    ben.tap("Watch")
    for played in range(1, 7):
        ann.play("Ann", "Cy", 4, 6, 3)
        ben.sees(f"Ann, total {17 * played}, rank")
    ben.tap("Enter my pile")
    ben.sees("No more piles can be sent today")
