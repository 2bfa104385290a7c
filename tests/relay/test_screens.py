"""The phone's and the tablet's screens, joined by a courier that hands each message straight over."""

from datetime import UTC

import pytest

from scorekeeper.hosts.pages import attach_end
from scorekeeper.relay.mirror import Mirror
from scorekeeper.relay.pace import Status
from scorekeeper.relay.sharing import Link, Sharing
from scorekeeper.ui.host import Host, Relay
from scorekeeper.ui.panels import panel_for
from tests.support.screen import TABLET
from tests.support.seed import goat
from tests.support.table import R


class Pair:
    def __init__(self, room):
        self.room, self.mirror, self.answer = room, Mirror(room.now), Status.SENT
        self.keys = iter(["FIRST", "SECOND"])
        sharing = Sharing(room.club, self, lambda game: panel_for(game).is_live)
        room.show = lambda page, *_: attach_end(page, self.mirror, Host(mirror=self.mirror, zone=UTC))
        self.tablet = room.owner("/watch/FIRST", TABLET)
        room.show = attach_end
        room.host |= {"address": None, "relay": Relay("https://relay.test", "https://site.test/w", lambda: sharing)}

    async def new_link(self):
        return Link(key=next(self.keys), private="")

    async def post(self, link, number, body):
        if self.answer == Status.SENT and link.key == "FIRST":
            self.mirror.hear("open", body, self.room.now())
        return self.answer

    def line_is(self, line):
        async def tell():
            self.mirror.hear(line)

        self.room.run(tell())
        return self.tablet


@pytest.fixture
def pair(room):
    return Pair(room)


def test_an_evening_from_the_first_tap_to_a_replaced_link(room, pair):
    phone, tablet = room.sit(goat(R, target=30)), pair.tablet
    tablet.sees("Waiting for the phone", "Nothing heard from the phone yet")
    phone.tap("Menu", "Show on a tablet").sees("https://site.test/w#/watch/FIRST", "encrypted through relay.test")
    tablet.sees("Ann, total 17, rank 4")
    phone.tap("Back").play("Ann", "Cy", 4, 6, 3).sees("Menu. The latest scores went out.")
    tablet.sees("Cy wins", "Wins tonight: Cy 1").tap("Score sheet").sees("Ann, running total 34")
    assert not tablet.can_tap("Menu") and not tablet.can_tap("Undo")
    phone.tap("Rematch")
    tablet.lacks("running total").tap("Back").sees("Ann, total 0", "Wins tonight: Cy 1")
    tablet.tap("How to play").sees("How to play Goat").go("/league").sees("Ann, total 0")

    phone.tap("Menu", "Show on a tablet", "Stop sharing").sees("Nothing is being sent.").lacks("FIRST")
    tablet.sees("The phone has stopped sharing").lacks("Ann")
    phone.tap("Show on a tablet").sees("FIRST")
    tablet.sees("Ann, total 0")
    phone.tap("Replace the link", "Replace it").sees("SECOND")
    tablet.sees("Link replaced").lacks("Ann")


def test_the_tablet_tells_a_quiet_table_from_a_lost_relay(room, pair):
    room.sit(goat(R)).tap("Menu", "Show on a tablet")
    pair.tablet.sees("Connected · Last heard at 20:0").lacks("Quiet")
    room.later(minutes=25)
    pair.line_is("open").sees("Quiet for 25 minutes")
    pair.line_is("lost").sees("Relay lost, trying again · Last heard at 20:0", "Ann, total 17").lacks("Quiet")
    room.later(days=7)
    pair.line_is("open").sees("That evening is over · Last heard on 14 Mar 2026")


def test_the_phone_says_when_a_round_did_not_go_out_and_when_it_has(room, pair):
    phone = room.sit(goat(R)).tap("Menu", "Show on a tablet", "Back")
    pair.answer = Status.REFUSED
    phone.play("Ann", "Cy", 4, 6, 3).sees("Menu. Not on the tablet: the relay refused it.")
    pair.answer = Status.SENT
    phone.play("Ann", "Cy", 4, 6, 3).sees("Menu. The latest scores went out.").lacks("Not on the tablet")
    pair.answer = Status.SPENT
    phone.play("Ann", "Cy", 4, 6, 3).sees("Ann, total 68", "daily quota is spent")
    phone.tap("Menu").sees("daily quota is spent").tap("Show on a tablet").sees("Scoring carries on")
    pair.answer = Status.SENT
    phone.tap("Try again now").sees("The latest scores went out.")
    pair.tablet.sees("Ann, total 68")


def test_a_host_with_no_relay_does_not_offer_one(room):
    phone = room.sit(goat(R)).tap("Menu").sees("House rules").lacks("Show on a tablet")
    phone.go("/table/1/tablet").sees("Not found")
