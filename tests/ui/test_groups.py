"""A group's screens, on phones that each have their own storage, and a relay that stands in for ntfy."""

import asyncio
import json
from dataclasses import replace

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.hosts.groups import attach_phone
from scorekeeper.services.container import Services
from scorekeeper.store.listing import match_ids
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.groups import Groups, Stores
from scorekeeper.sync.group.link import read_link
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.ui.host import Install
from scorekeeper.ui.panels import panel_for
from tests.support.group import Disk
from tests.support.screen import FOUR, PHONE
from tests.support.seed import goat
from tests.support.simulated_relay import Line, Relay
from tests.support.table import R
from tests.ui.test_files import pick

SITE = "https://example.org/goat/"


class Street:
    def __init__(self, room):
        self.room, self.relay, self.kept = room, Relay(batch_written=0.02), []
        self.groups = []

    def phone(self, *matches, route="/", disk=None, has_relay=True, install=None, size=PHONE):
        room, disk, line = self.room, disk or Disk(), Line(self.relay)
        own = Services(disk.own, now=room.now)
        if matches:
            dated = [{"started_at": room.now().isoformat()} | match for match in matches]
            room.run(own.transfer.take_in(own.live.owner_key, read_file(json.dumps(dated).encode())))
        stores = Stores(disk.open, disk.drop)

        def load():
            relay = RelayClient(line) if has_relay else None
            is_lasting = install.is_lasting if install else True
            self.groups.append(Groups(own, stores, relay, lambda game: panel_for(game).is_live, lambda: is_lasting))
            return self.groups[-1]

        def show(page, _, host):
            relay = "https://relay.example.org" if has_relay else None
            shown = attach_phone(
                page, own, replace(host, address=None, install=install), SITE, relay, load, lambda services: None
            )
            self.kept.append(asyncio.create_task(shown))

        room.show = show
        phone = room.owner(route, size)
        phone.disk, phone.line = disk, line
        return phone

    def signal(self, phone, is_up):
        async def switch():
            phone.line.is_up = is_up
            phone.line.wake()

        self.room.run(switch())

    def founder(self, *matches, name="Thursday Goats", **more):
        phone = self.phone(*matches, **more).tap("Menu", "Start a group").type("Group name", name).tap("Start")
        return phone.tap("Bring in 1 match") if matches else phone

    def pair(self):
        """Ann is scoring, and Ben is on Home."""
        ann = self.founder(goat(R, R, target=30))
        ben = self.phone(route=route_of(ann)).tap("Join", "I am Ben")
        ann.tap("Done", "Choose", "I am Ann", "Play again")
        return ann, ben.sees("Ann is scoring")


def link_of(phone):
    phone.sees("The group’s link: ")
    return next(label for label in phone.wire.labels() if label.startswith("The group’s link: ")).split(": ")[1]


def route_of(phone):
    return link_of(phone).partition("#")[2]


@pytest.fixture
def street(room, monkeypatch):
    monkeypatch.setattr("scorekeeper.sync.group.sync_schedule.ANSWER_WITHIN", (0, 0.02))
    for name in ("AFTER_THE_TAP", "BETWEEN_TAPS", "ANSWER_AFTER", "BETWEEN_ANSWERS", "RESEND_AFTER"):
        monkeypatch.setattr(f"scorekeeper.sync.group.round_schedule.{name}", 0.05)
    return Street(room)


def test_starting_takes_four_taps_and_a_name_and_joining_two(street):
    ann = street.founder(goat(R, R, target=30), name="<b>Zoë’s</b> goats")
    assert (ann.taps, link_of(ann).startswith(f"{SITE}#/group/")) == (4, True)
    ben = street.phone(route=route_of(ann)).sees("<b>Zoë’s</b> goats").tap("Join", "I am Ben")
    assert ben.sees("Seen on 2 devices today", "Cy wins").taps == 2
    ann.tap("Share the link", "Back").sees("Seen on 2 devices today", "Ben’s phone. Had all 1 today")
    assert len(ann.wire.handed_over) == 1


def test_a_change_of_mind_starts_joins_and_brings_nothing(street):
    ann = street.phone(goat(R, R, target=30)).tap("Menu", "Start a group").type("Group name", "Half a na").tap("Back")
    assert ann.tap("Menu", "Start a group").value("Group name") == ""
    ann.tap("Start").sees("A name is needed")
    assert street.relay.sent == []
    ann.type("Group name", "Goats").tap("Start", "Keep them private")
    ben = street.phone(route=route_of(ann)).tap("Not now").lacks("Goats")
    assert ben.disk.groups == {}
    ann.tap("Back").sees("Bring in 1 match").tap("Back").lacks("Cy wins").tap("Goats", "My own scores").sees("Cy wins")


def test_a_pasted_link_joins_and_one_cut_short_says_so(street):
    link = link_of(street.founder())
    ben = street.phone().tap("Menu", "Join a group").type("The group’s link", link[:-5]).tap("Join")
    ben.sees("not a group’s whole link").type("The group’s link", f"Join us {link} tonight").tap("Join")
    ben.type("Your name?", "Ben").tap("Save", "Group", "Menu").sees("This phone is Ben’s")
    ben.go(link.partition("#")[2][:-5]).sees("not a group’s whole link")


def test_a_founder_with_no_scores_is_asked_their_name(street):
    ann = street.phone().tap("Menu", "Start a group").type("Group name", "Goats").type("Your name?", "Ann").tap("Start")
    street.phone(route=route_of(ann)).tap("Join").sees("I am Ann").tap("Just watching", "Group").sees("Ann’s phone")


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
    ben.tap("Send").sees("The scorer has it")
    ann.sees("Ben, total 0, this round 18")
    ben.tap("6 hearts").lacks("The scorer has it").tap("Send")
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
    ben.sees("The scorer has it")


def test_whoever_sent_a_pile_too_late_is_told(street):
    ann, ben = street.pair()
    ben.tap("Enter my pile", "9 hearts")
    street.signal(ben, False)
    ben.tap("Send").sees("Not sent yet", "No connection")
    ann.play("Ann", "Cy", 4, 6, 3)
    street.signal(ben, True)
    ben.sees("does not have everything that was entered", "Round 2")
    ann.sees_totals(Ben=6).lacks("this round 9")


def test_whoever_sent_a_pile_is_told_if_the_match_is_ended_without_it(street):
    ann, ben = street.pair()
    ann.play("Ann", "Cy", 4, 6, 3)
    ben.sees("Round 2").tap("Enter my pile", "9 hearts", "Send").sees("The scorer has it")
    ann.sees("this round 9").tap("Menu", "End the match early", "End it as it stands")
    ben.sees("does not have everything that was entered")


def test_the_scorers_keypad_passes_over_a_player_who_has_sent_their_pile(street):
    ann, ben = street.pair()
    ann.tap("4 hearts").sees("Ben’s hearts?")
    ben.tap("Enter my pile", "2 hearts", "Send")
    ann.sees("Cy’s hearts?").tap("5 hearts").sees("Ben, total 0, this round 2", "Cy, total 0, this round 5")


def test_taking_over_keeps_the_piles_that_were_sent_and_the_old_scorers_phone_drops_its_taps(street):
    ann, ben = street.pair()
    ben.tap("Enter my pile", "2 hearts", "Send")
    ben.sees("The scorer has it")
    ann.sees("this round 2").tap("Queen of spades to Di", "4 hearts").sees("this round 17")
    ben.tap("Back", "Take over scoring").sees("this round 2").lacks("this round 17")
    ann.sees("Ben is scoring", "this round 2").lacks("this round 17")
    ben.tap("Enter for Ben").play("Ann", "Cy", 6, 3, 0)
    ann.sees("Ben, total 6")
    ben.sees_totals(Ben=6).lacks("does not have everything")


def test_play_again_asks_while_another_phone_is_scoring_those_players(street):
    _, ben = street.pair()
    ben.tap("Play again").sees("in play already").tap("Cancel").sees("Watch").lacks("Resume")
    ben.tap("Play again", "Start another").sees("Save round")


def test_a_founder_who_has_not_said_who_they_are_is_asked_on_the_way_to_their_pile(street):
    ann = street.founder(goat(R, R, target=30))
    street.phone(route=route_of(ann)).tap("Join", "I am Ben", "Play again")
    ann.tap("Done", "Watch", "Enter my pile", "Say which player you are", "I am Ann", "Enter my pile")
    ann.sees("Your hearts?")


def test_two_versions_are_shown_on_the_matchs_screens_until_a_member_chooses(street):
    ann, ben = street.pair()
    street.signal(ann, False)
    ben.tap("Watch", "Take over scoring").play("Ben", "Cy", 4, 6, 3)
    ann.play("Ann", "Cy", 4, 6, 3).sees("No connection. Scores are kept here")
    street.signal(ann, True)
    ben.sees("Two versions").tap("Score sheet").sees("Two versions")
    ann.sees("Ben is scoring", "Two versions").tap("Back").sees("1 question about the scores").tap("Watch", "Choose")
    ann.tap(next(label for label in ann.wire.labels() if label.startswith("Keep this one") and "Ann 17" in label))
    ben.lacks("Two versions").go("/table/1").sees("Ann, total 17")


def test_the_scorer_is_asked_about_a_mountain_from_two_phones_and_an_unsent_pile_erases_none(street):
    ann = street.founder({"game": "goat-n-goat", "players": FOUR})
    ben = street.phone(route=route_of(ann)).tap("Join", "I am Ben", "Enter my pile", "Red 5 mountain")
    ann.go("/").tap(next(label for label in ann.wire.labels() if label.startswith("Resume ")))
    ann.tap("Enter for Ben", "Blue 3 mountain", "Red 5 mountain")
    ben.sees("this round 13").tap("Send")
    ann.sees("Was it entered twice?", "Ben’s pile: Red 5 mountain").tap("Count it once").sees("this round 8")
    ben.sees("this round 8")


def test_a_phone_on_the_old_result_follows_a_match_with_fewer_players(street):
    ann = street.founder(goat(R, players=(*FOUR, "Eli", "Fay"), target=30) | {"rounds": []})
    ben = street.phone(route=route_of(ann)).tap("Join", "I am Ben", "Watch")
    ann.go("/").tap(next(label for label in ann.wire.labels() if label.startswith("Resume ")))
    ann.tap("Menu", "End the match early", "Abandon it")
    ben.sees("Rematch")
    ann.go("/").start(["Ann", "Ben", "Cy"], "Goat ’n’ Goat")
    ben.sees("is scoring").lacks("Rematch")


def test_replacing_the_link_posts_no_history_tells_the_others_and_lists_who_has_not_moved(street):
    ann, ben = street.pair()
    old = route_of(ann.go("/invite"))
    ben.tap("Watch")
    street.relay.forget()
    ann.go("/").tap("Group", "Menu", "Replace the link").sees("whatever is sent by a phone that still uses it")
    ann.tap("Replace it").sees("Not yet on the new link: Ben’s phone").tap("Send the new link")
    ben.sees("link has been replaced").tap("Score sheet").sees("link has been replaced")
    on_old_link = [event.piece for event in street.relay.held if event.secret == read_link(old).secret]
    assert not any(wire.unpacked(wire.Pieces().add(piece)).records for piece in on_old_link)
    ben.go("/members").lacks("Invite a friend").tap("Menu").lacks("Replace the link")
    ben.go(old).sees("That link has been replaced").go("/table/1").tap("Open the new link")
    ben.type("The group’s link", link_of(ann.tap("Invite a friend"))).tap("Join").sees("Ann is scoring").lacks(
        "replaced"
    )
    ann.tap("Back").sees("Ben’s phone").lacks("Not yet")


@pytest.mark.parametrize("keeps", [True, False])
def test_leaving_says_what_is_known_and_offers_to_keep_the_scores(street, keeps):
    ann = street.founder(goat(R, R, target=30))
    route = route_of(ann)
    ann.tap("Done", "Thursday Goats").lacks("My own scores").tap("Close")
    ann.tap("Group", "Menu", "Leave the group").sees("may be the only copy").tap("Cancel")
    street.phone(route=route).tap("Join", "I am Ben")
    ann.sees("Seen on 2").tap("Menu", "Leave the group").sees("Ben’s phone had every finished match today")
    ann.tap("Leave, and keep the scores" if keeps else "Leave, and remove the scores")
    ann.sees("Goat Scorekeeper").lacks("Thursday Goats")
    assert (ann.disk.groups, ann.says("Cy wins")) == ({}, keeps)


def test_safari_tabs_go_on_being_asked_to_install_and_to_back_up(street):
    ann = street.founder(goat(R, R, target=30), install=Install(lambda: None, is_ios=True))
    route = route_of(ann)
    ben = street.phone(route=route, install=Install(lambda: None, is_ios=True))
    ben.sees("Add to Home Screen").tap("Join", "I am Ben")
    for phone in (ann.tap("Done"), ben):
        phone.sees("No other copy can be relied on", "Safari may clear", "not backed up")
    assert ben.tap("Install").sees("Add to Home Screen").wire.route == route
    installed = Install(lambda: None, is_ios=True, is_installed=True)
    icon = street.phone(route=route, install=installed).tap("Join", "I am Ben")
    ann.sees("Seen on 2 devices today", "Safari may clear").lacks("not backed up")
    icon.go(route).sees("Play again")
    ann.tap("Group").sees("Not installed, so its browser may clear the scores").tap("Forget").sees("off the list")


def test_a_phone_that_is_behind_says_so_on_home_and_on_the_league(street):
    ann = street.founder(goat(R, R, target=30))
    route = route_of(ann)
    (piece,) = wire.pieces(wire.packed(phone="other", match_count=55))

    async def post():
        street.relay.publish(read_link(route).secret, piece)

    street.room.run(post())
    ben = street.phone(route=route).tap("Join", "I am Ben")
    ben.sees("1 of 55 matches so far").tap("League").sees("1 of 55 matches so far")


def test_with_no_relay_a_group_says_that_it_lives_on_backups(street):
    street.founder(has_relay=False).sees("no relay").tap("Back").sees("Shared by backup files")
    assert street.relay.sent == []


def test_a_live_table_has_no_groups(room):
    room.owner().tap("Menu").lacks("Start a group").go("/start").sees("no such page")


@pytest.mark.parametrize("way_back", ["link", "start again", "none"])
def test_a_backup_opened_outside_its_group_says_whose_it_is_and_ends_in_one_home(street, way_back):
    ann = street.founder(goat(R, R, target=30), install=Install(lambda: None, is_installed=True))
    link = link_of(ann)
    ann.go("/data").sees("does not hold the link").lacks("nowhere else")
    services = street.groups[0].members[read_link(link).group].services
    backup = street.room.run(services.transfer.export(services.live.owner_key, "json"))
    ben = pick(street.phone(route="/data"), backup.encode()).tap("Import 1 match").sees("backup of Thursday Goats")
    if way_back == "none":
        (match_id,) = match_ids(ben.disk.own)
        ben.go(f"/match/{match_id}").tap("Menu", "Delete the match").go("/").lacks("backup of")
        return
    ben.go("/").sees("backup of Thursday Goats")
    if way_back == "link":
        ben.tap("Join with the link").type("The group’s link", link).tap("Join", "I am Ben")
    else:
        assert link_of(ben.tap("Start the group again")) != link
        ben.tap("Done")
    ben.sees("Cy wins").lacks("backup of").tap("Thursday Goats").sees("Join a group").lacks("My own scores")
