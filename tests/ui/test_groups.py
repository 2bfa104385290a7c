"""A group's screens, on phones that each have their own storage, and a relay that stands in for ntfy."""

import asyncio
import json
from dataclasses import replace

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.hosts.groups import attach_phone
from scorekeeper.services.container import Services
from scorekeeper.sync.group.groups import Groups, Stores
from scorekeeper.ui.panels import panel_for
from tests.support.group import Disk, Line, Relay
from tests.support.screen import FOUR
from tests.support.seed import goat
from tests.support.table import R

SITE = "https://example.org/goat/"


class Street:
    def __init__(self, room):
        self.room, self.relay, self.kept = room, Relay(), []

    def phone(self, *matches, route="/", disk=None, has_relay=True):
        room, disk, line = self.room, disk or Disk(), Line(self.relay)
        own = Services(disk.own, now=room.now)
        if matches:
            dated = [{"started_at": room.now().isoformat()} | match for match in matches]
            room.run(own.transfer.take_in(own.live.owner_key, read_file(json.dumps(dated).encode())))
        stores = Stores(disk.open, disk.drop)

        def load():
            return Groups(own, stores, line if has_relay else None, lambda game: panel_for(game).is_live)

        def show(page, _, host):
            relay = "https://relay.example.org" if has_relay else None
            shown = attach_phone(page, own, replace(host, address=None), SITE, relay, load, lambda services: None)
            self.kept.append(asyncio.create_task(shown))

        room.show = show
        phone = room.owner(route)
        phone.disk, phone.line = disk, line
        return phone

    def signal(self, phone, is_up):
        async def switch():
            phone.line.is_up = is_up
            phone.line.open()

        self.room.run(switch())

    def founder(self, *matches, name="Thursday Goats", **more):
        phone = self.phone(*matches, **more).tap("Menu", "Start a group").type("Group name", name).tap("Start")
        return phone.tap("Bring in 1 match") if matches else phone

    def pair(self):
        """Ann is scoring, and Ben is on Home."""
        ann = self.founder(goat(R, R, target=30))
        ben = self.phone(route=route_of(ann)).tap("Join", "I am Ben")
        ann.tap("Say which player you are", "I am Ann", "Play again")
        return ann, ben.sees("Ann is scoring")


def link_of(phone):
    phone.sees("The group’s link: ")
    return next(label for label in phone.wire.labels() if label.startswith("The group’s link: ")).split(": ")[1]


def route_of(phone):
    return link_of(phone).partition("#")[2]


@pytest.fixture
def street(room, monkeypatch):
    monkeypatch.setattr("scorekeeper.sync.group.sync_schedule.ANSWER_WITHIN", (0, 0.02))
    return Street(room)


def test_starting_takes_four_taps_and_a_name_and_joining_two(street):
    ann = street.founder(goat(R, R, target=30), name="<b>Zoë’s</b> goats")
    ann.sees("Tonight’s match is only on this phone")
    assert (ann.taps, link_of(ann).startswith(f"{SITE}#/group/")) == (4, True)
    ben = street.phone(route=route_of(ann)).sees("<b>Zoë’s</b> goats").tap("Join", "I am Ben")
    assert ben.sees("On 2 phones", "Cy wins").taps == 2
    ann.sees("On 2 phones")


def test_a_change_of_mind_starts_joins_and_brings_nothing(street):
    ann = street.phone(goat(R, R, target=30)).tap("Menu", "Start a group").type("Group name", "Half a na").tap("Back")
    assert ann.tap("Menu", "Start a group").value("Group name") == ""
    ann.tap("Start").sees("A name is needed")
    assert street.relay.sent == []
    ann.type("Group name", "Goats").tap("Start", "Keep them private").sees("Bring in 1 match")
    ben = street.phone(route=route_of(ann)).tap("Not now").lacks("Goats")
    assert ben.disk.groups == {}
    ann.tap("Back").lacks("Cy wins").tap("Goats", "My own scores").sees("Cy wins")


def test_a_pasted_link_joins_and_one_cut_short_says_so(street):
    link = link_of(street.founder())
    ben = street.phone().tap("Menu", "Join a group").type("The group’s link", link[:-5]).tap("Join")
    ben.sees("not a group’s whole link").type("The group’s link", f"Join us {link} tonight").tap("Join")
    ben.sees("No players yet").tap("Someone new")
    ben.type("Name", "Ben").tap("Save", "Invite").sees("This phone is Ben’s")
    ben.go(link.partition("#")[2][:-5]).sees("not a group’s whole link")


def test_a_phone_opens_on_the_group_that_it_last_showed(street):
    ann = street.founder(goat(R, R, target=30))
    street.phone(disk=ann.disk).sees("Thursday Goats", "Cy wins")


def test_a_member_watches_and_takes_over_and_the_old_scorer_then_watches(street):
    ann, ben = street.pair()
    ann.play("Ann", "Cy", 4, 6, 3)
    ben.tap("Watch").sees("Ann, total 17, rank 4").tap("Score sheet").lacks("Undo").tap("Back")
    ben.go("/table/1/adjust").sees("Another phone is scoring").go("/table/1").tap("Take over scoring")
    ann.sees("Ben is scoring").lacks("Save round")
    ben.play("Ann", "Cy", 4, 6, 3)
    ann.sees("Cy wins")
    ben.tap("Rematch")
    ann.sees("Ben is scoring", "Round 1")


def test_a_pile_is_kept_on_its_phone_until_sent_and_then_appears_in_the_scorers_round(street):
    ann, ben = street.pair()
    ben.tap("Enter my pile", "Queen of spades", "5 hearts", "Back", "Enter my pile")
    ann.lacks("this round 18")
    ben.tap("Send").sees("Sent")
    ann.sees("Ben, total 0, this round 18")
    ben.tap("6 hearts").lacks("Sent").tap("Send")
    ann.sees("Ben, total 0, this round 19")


@pytest.mark.parametrize(
    ("match", "taps", "points"),
    [
        ({"game": "hearts"}, ("Queen of spades", "2 hearts"), 15),
        ({"game": "goat", "rules": {"extras": {"KS": 10}}}, ("King of spades", "1 heart"), 11),
        ({"game": "goat-n-goat"}, ("Red 5 mountain", "Finish game", "2 penalty cards"), 3),
        ({"game": "other", "rules": {"name": "Rummy"}}, ("4", "2"), 42),
    ],
)
def test_a_pile_can_be_sent_in_every_game(street, match, taps, points):
    ann = street.founder(match | {"players": FOUR})
    ben = street.phone(route=route_of(ann)).tap("Join", "I am Ben", "Enter my pile", *taps, "Send")
    ann.go("/").tap(next(label for label in ann.wire.labels() if label.startswith("Resume ")))
    ann.sees(f"Ben, total 0, this round {points}")
    ben.sees("Sent")


def test_whoever_sent_a_pile_too_late_is_told(street):
    ann, ben = street.pair()
    ben.tap("Enter my pile", "9 hearts")
    street.signal(ben, False)
    ben.tap("Send").sees("Sending")
    ann.play("Ann", "Cy", 4, 6, 3)
    street.signal(ben, True)
    ben.sees("does not have your pile as you sent it", "Round 2")
    ann.sees_totals(Ben=6).lacks("this round 9")


def test_whoever_sent_a_pile_is_told_if_the_match_is_ended_without_it(street):
    ann, ben = street.pair()
    ann.play("Ann", "Cy", 4, 6, 3)
    ben.sees("Round 2").tap("Enter my pile", "9 hearts", "Send").sees("Sent")
    ann.sees("this round 9").tap("Menu", "End the match early", "End it as it stands")
    ben.sees("does not have your pile as you sent it")


def test_the_scorers_keypad_passes_over_a_player_who_has_sent_their_pile(street):
    ann, ben = street.pair()
    ann.tap("4 hearts").sees("Ben’s hearts?")
    ben.tap("Enter my pile", "2 hearts", "Send")
    ann.sees("Cy’s hearts?").tap("5 hearts").sees("Ben, total 0, this round 2", "Cy, total 0, this round 5")


def test_taking_over_keeps_the_piles_that_were_sent_and_the_old_scorers_phone_drops_its_taps(street):
    ann, ben = street.pair()
    ben.tap("Enter my pile", "2 hearts", "Send")
    ann.sees("this round 2").tap("Queen of spades to Di", "4 hearts").sees("this round 17")
    ben.tap("Back", "Take over scoring").sees("this round 2").lacks("this round 17")
    ann.sees("Ben is scoring", "this round 2").lacks("this round 17")
    ben.tap("Enter for Ben").play("Ann", "Cy", 6, 3, 0)
    ann.sees("Ben, total 6")
    ben.sees_totals(Ben=6).lacks("as you sent it")


def test_play_again_asks_while_another_phone_is_scoring_those_players(street):
    _, ben = street.pair()
    ben.tap("Play again").sees("in play already").tap("Cancel").sees("Watch").lacks("Resume")
    ben.tap("Play again", "Start another").sees("Save round")


def test_a_founder_who_has_not_said_who_they_are_is_asked_on_the_way_to_their_pile(street):
    ann = street.founder(goat(R, R, target=30))
    street.phone(route=route_of(ann)).tap("Join", "I am Ben", "Play again")
    ann.tap("Back", "Watch", "Enter my pile", "Say which player you are", "I am Ann", "Enter my pile")
    ann.sees("Your hearts?")


def test_two_versions_are_shown_until_a_member_chooses(street):
    ann, ben = street.pair()
    street.signal(ann, False)
    ben.tap("Watch", "Take over scoring").play("Ben", "Cy", 4, 6, 3)
    ann.play("Ann", "Cy", 4, 6, 3)
    street.signal(ann, True)
    ben.tap("Score sheet").sees("Two versions")
    ann.sees("Ben is scoring").tap("Back").sees("Two versions").tap("Choose")
    ann.sees("Ann 4, Ben 19, Cy −7, Di 0", "Counts for now", "Ann 17, Ben 6, Cy −7, Di 0")
    ann.tap("Keep this one: Ann 17, Ben 6, Cy −7, Di 0", "Cancel").sees("Two versions")
    ann.tap("Keep this one: Ann 17, Ben 6, Cy −7, Di 0", "Keep it").sees("1 earlier version")
    ben.sees("Ann, total 17").lacks("Two versions")


def test_replacing_the_link_tells_the_others_and_the_new_one_lets_them_back(street):
    ann, ben = street.pair()
    old = route_of(ann.go("/invite"))
    ann.tap("Replace the link", "Replace it")
    ben.sees("link has been replaced").go(old).sees("That link has been replaced")
    ben.go(route_of(ann)).tap("Join").sees("Ann is scoring").lacks("replaced")


def test_leaving_warns_of_what_no_other_member_has(street):
    ann = street.founder(goat(R, R, target=30))
    ann.tap("Leave the group").sees("1 match is on no other member’s phone").tap("Cancel")
    street.phone(route=route_of(ann)).tap("Join", "Just watching")
    ann.sees("On 2 phones").tap("Leave the group").sees("The others keep them").tap("Leave")
    ann.sees("Goat Scorekeeper", "Cy wins").lacks("Thursday Goats")
    assert ann.disk.groups == {}


def test_with_no_relay_a_group_says_that_it_lives_on_backups(street):
    street.founder(has_relay=False).sees("no relay", "Shared by backup files").lacks("12 hours")
    assert street.relay.sent == []


def test_a_live_table_has_no_groups(room):
    room.owner().tap("Menu").lacks("Start a group").go("/start").sees("no such page")
