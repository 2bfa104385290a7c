"""The phone's and the tablet's screens, joined by a transport that hands each message straight over."""

from datetime import UTC

import pytest

from scorekeeper.hosts.pages import attach_end
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.sync.relay.status import Status
from scorekeeper.sync.watch.client import WatchClient, unpacked
from scorekeeper.sync.watch.link import WatchLink
from scorekeeper.sync.watch.publisher import BoardPublisher
from scorekeeper.ui.host import Host, Relay
from scorekeeper.ui.panels import panel_for
from tests.support.screen import TABLET
from tests.support.seed import goat
from tests.support.table import R


class Pair:
    def __init__(self, room):
        self.room, self.watch_client, self.answer = room, WatchClient(room.now), Status.SENT
        self.keys = iter(["FIRST", "SECOND"])
        self.posts = []
        self.sharing = sharing = BoardPublisher(
            room.services, RelayClient(self), self, lambda game: panel_for(game).is_live
        )
        room.show = lambda page, *_: attach_end(page, self.watch_client, Host(watch_client=self.watch_client, zone=UTC))
        self.tablet = room.owner("/watch/FIRST", TABLET)
        room.show = attach_end
        room.host |= {"address": None, "relay": Relay("https://relay.test", "https://site.test/w", lambda: sharing)}

    async def new_link(self):
        return WatchLink(key=next(self.keys), private="")

    def attach(self, client):
        pass

    async def post_board(self, link, number, body):
        self.posts.append((link.key, unpacked(body).state))
        if self.answer == Status.SENT and link.key == "FIRST":
            self.watch_client.hear("open", body, self.room.now())
        return self.answer

    async def has_lost_board(self, link):
        return False

    async def quota(self):
        return None

    def connection_is(self, line):
        async def tell():
            self.watch_client.hear(line)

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
    phone.tap("Back").play("Ann", "Cy", 4, 6, 3).sees("Menu. Scores sent")
    tablet.sees("Cy wins", "Wins tonight: Cy 1").tap("Score sheet").sees("Ann, running total 34")
    assert not tablet.can_tap("Menu") and not tablet.can_tap("Undo")
    phone.tap("Rematch")
    tablet.lacks("running total").tap("Back").sees("Ann, total 0", "Wins tonight: Cy 1")
    tablet.tap("How to play").sees("How to play Goat").go("/league").sees("Ann, total 0")

    phone.tap("Menu", "Show on a tablet", "Stop sharing").sees("Nothing is being sent.")
    tablet.sees("The phone has stopped sharing").lacks("Ann")
    phone.tap("Start sharing").sees("Scores sent")
    tablet.sees("Ann, total 0")
    phone.tap("Replace the link", "Replace it").sees("SECOND")
    tablet.sees("Link replaced").lacks("Ann")


@pytest.mark.parametrize("is_on", [True, False])
def test_a_leaked_link_is_sent_nothing_on_the_way_to_replacing_it(room, pair, is_on):
    phone = room.sit(goat(R)).tap("Menu", "Show on a tablet")
    if not is_on:
        phone.tap("Stop sharing")
    phone.tap("Back").play("Ann", "Cy", 4, 6, 3).sees("total 34")
    pair.tablet.sees("Ann, total 34" if is_on else "stopped sharing")
    pair.posts.clear()
    phone.tap("Menu", "Show on a tablet").sees("FIRST").tap("Replace the link", "Replace it").sees(
        "SECOND", "Scores sent"
    )
    assert pair.posts == [("FIRST", "replaced"), ("SECOND", "shown")]


def test_the_phone_says_that_a_stop_has_not_gone_out(room, pair):
    phone = room.sit(goat(R)).tap("Menu", "Show on a tablet")
    pair.answer = Status.UNREACHABLE
    phone.tap("Stop sharing").sees("Tablets have not been told")
    pair.answer = Status.SENT
    phone.tap("Start sharing", "Stop sharing").lacks("not been told")
    pair.tablet.sees("The phone has stopped sharing")


def test_the_tablet_shows_the_match_on_the_phones_screen(room, pair):
    phone = room.sit(goat(R)).tap("Menu", "Show on a tablet").go("/").start(["Eli", "Fay", "Gus", "Hal"])
    pair.tablet.sees("Eli, total 0")
    phone.go("/table/1").sees("Ann, total 17")
    pair.tablet.sees("Ann, total 17").lacks("Eli")
    phone.go("/table/2")
    pair.tablet.sees("Eli, total 0")


def test_home_says_that_sharing_is_on(room, pair):
    phone = room.sit(goat(R)).tap("Menu", "Home").lacks("tablet").go("/table/1").tap("Menu", "Show on a tablet")
    phone.go("/").tap("Sharing with a tablet is on").sees("FIRST").tap("Stop sharing").go("/").sees("New game")
    phone.lacks("tablet")


def test_the_tablet_says_how_old_the_board_is(room, pair):
    room.sit(goat(R)).tap("Menu", "Show on a tablet")
    pair.tablet.sees("Last heard at 20:0").lacks(" ago").lacks("Connected")
    room.later(minutes=25)
    pair.connection_is("open").sees("25 minutes ago").lacks("Connected")
    pair.connection_is("lost").sees(
        "No connection, trying again · Last heard at 20:0", "25 minutes ago", "Ann, total 17"
    )
    room.later(days=7)
    pair.connection_is("open").sees("That evening is over · Last heard on 14 Mar 2026")


def test_the_phone_says_when_a_round_did_not_go_out_and_when_it_has(room, pair):
    phone = room.sit(goat(R)).tap("Menu", "Show on a tablet", "Back")
    pair.answer = Status.REFUSED
    phone.play("Ann", "Cy", 4, 6, 3).sees("Menu. Not on the tablet: the relay refused it.")
    pair.answer = Status.SENT
    phone.play("Ann", "Cy", 4, 6, 3).sees("Menu. Scores sent").lacks("Not on the tablet")
    pair.answer = Status.SPENT
    phone.play("Ann", "Cy", 4, 6, 3).sees("Ann, total 68", "daily quota is spent")
    phone.tap("Menu").sees("daily quota is spent").tap("Show on a tablet").sees("Scoring carries on")
    pair.answer = Status.SENT
    phone.tap("Try again now").sees("Scores sent")
    pair.tablet.sees("Ann, total 68")


def test_a_host_with_no_relay_does_not_offer_one(room):
    phone = room.sit(goat(R)).tap("Menu").sees("House rules").lacks("Show on a tablet")
    phone.go("/table/1/tablet").sees("Not found")
