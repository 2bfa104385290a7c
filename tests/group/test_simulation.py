"""Phones that do everything at random, on a relay that does its worst, and then meet."""

import logging
import os
import re
import uuid
from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest

from scorekeeper.games.goat_n_goat import HEIGHTS, Claim
from scorekeeper.games.named import NamedRules
from scorekeeper.match.entries import PointsRound
from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as ask
from scorekeeper.sync.group.copy_matches import bring
from scorekeeper.sync.group.digest import MATCH
from scorekeeper.ui.group.safety import leaving_words, safety_words
from tests.support.group import HOUR, Town
from tests.support.table import GOAT, MOUNTAINS

NAMES = ("Ann", "Ben", "Cy", "Di", "Eli", "Fay", "ann", "Gus")
DEEDS = Counter(save=12, change=4, signal=4, start=3, correct=3, take_over=3, rename=2, merge=2)
DEEDS.update(
    ["choose", "name_rules", "back_up", "restore", "relaunch", "forget", "play_on", "bring_in", "import_sheet"]
)
DEEDS.update(["climb", "climb", "sleep", "leave", "lose_phone", "days_pass"])
SEEDS = (
    range(200)
    if os.environ.get("SOAK") == "full"
    else (0, 1, 2, *(pytest.param(n, marks=pytest.mark.long) for n in (3, 4, 5, 6, 9, 45, 57, 142)))
)


NOT_ALLOWED = {
    *("scored-elsewhere", "piles-ended", "date-ahead", "not-ended", "nothing-played", "nothing-to-undo", "match-over"),
    *("merge-met", "merge-self", "player-has-matches", "name-taken", "name-twice", "seated-already", "match-deleted"),
}
"""The refusals that a random deed may meet. Any other is a fault."""
SLACK = 1
"""Seconds."""


class NothingToDo(Exception):
    pass


class Season:
    def __init__(self, town, seed):
        self.town, self.random = town, Random(seed)
        founder = town.phone().found()
        skews = [self.random.uniform(-400, 400) * 24 * HOUR for _ in range(seed % 7 + 1)]
        self.phones = [founder, *(town.phone(skew=skew).join(founder.link) for skew in skews)]
        self.saved, self.backups, self.serial = set(), [], 0
        self.done, self.held = Counter(), defaultdict(list)
        """By phone id, each set of matches that it has held, and until when."""
        self.sentences = Counter()
        for phone in self.phones:
            phone.is_lasting = self.random.random() < 0.8
            self.watch_holdings(phone)
        town.relay.mischief, town.relay.takes_attachments = self.random.choice((0, 0.2, 0.5)), seed % 2

    def step(self):
        (deed,) = self.random.choices([*DEEDS], [*DEEDS.values()])
        phone = self.random.choice(self.phones)
        if phone.clock.is_asleep:
            phone.wake()
        try:
            getattr(self, deed)(phone)
            self.done[deed] += 1
        except NothingToDo:
            pass
        except Refusal as refusal:
            if refusal.code not in NOT_ALLOWED:
                raise
        self.town.wait(self.random.choice((0, 0, 0.02, 1, 10, 100)))
        self.check_what_is_said()

    def pick(self, choices):
        if not choices:
            raise NothingToDo
        return self.random.choice(choices)

    def watch_holdings(self, phone):
        """Note what a phone holds whenever it sends, since that is all that another can learn from."""
        member, post = phone.member, phone.line.post

        async def noted(secret, piece):
            if member in phone.groups.members.values():
                self.held[member.peers.phone].append((self.town.seconds(), versions_on(member), phone.is_lasting))
            return await post(secret, piece)

        phone.line.post = noted

    def check_what_is_said(self):
        """Whatever a phone says that another had, it did have, no earlier than the time that is stated."""
        for phone in self.phones:
            member = phone.member
            copies, ours = member.copies(), versions_on(member)
            finished = {match.id for match in phone.matches() if not member.record_store.scorer_of(match.id)}
            relied_on = 0
            for device in copies.devices:
                claimed = {match_id: ours.get(match_id) for match_id in finished - device.lacks}
                stated = device.peer.confirmed_at - (self.town.now() + phone.skew).timestamp() + self.town.seconds()
                held = [each for each in self.held[device.phone] if each[0] >= stated - SLACK]
                # A digest can wait to be posted. By then its phone may hold a later version, but never an earlier one.
                ever = [versions for _, versions, _ in self.held[device.phone]]
                assert not claimed or (held and any(claimed.items() <= versions.items() for versions in ever))
                if device.counts:
                    assert claimed.keys() == finished and all(is_lasting for _, _, is_lasting in held)
                    assert self.town.seconds() - stated <= 60 * 24 * HOUR
                    relied_on += 1
            words, is_safe = safety_words(member)
            assert is_safe == words.startswith(f"Seen on {relied_on + 1} devices")
            assert relied_on or not (is_safe or leaving_words(member)[1])
            most = max((len(versions) for sent in self.held.values() for _, versions, _ in sent), default=0)
            assert not copies.missing or len(ours) + copies.missing <= most
            self.sentences[re.sub(r"[\d,]+| (today|since.*)", "", words)] += 1

    def match(self, phone, **wanted):
        return phone.services.live.snapshot(self.pick(phone.matches(**wanted)[:3]).id).match

    def points(self, match):
        """No two rounds are alike, so each can be looked for."""
        self.serial += 1
        return (self.serial % 26, self.serial // 26, *[7] * (match.seats - 2))

    def start(self, phone):
        return phone.start(self.random.sample(NAMES, 3), target=40)

    def save(self, phone):
        goats = [each.id for each in phone.matches(unfinished=True) if each.game == GOAT]
        scored = [match_id for match_id in goats if phone.client.view(match_id).may_score]
        match = (
            phone.services.live.snapshot(self.random.choice(scored)).match if scored else self.start(phone).now.match
        )
        phone.ask(match.id, ask.SavePoints(points := self.points(match)))
        self.saved.add((match.id, points))

    def correct(self, phone):
        match = self.match(phone)
        index = self.pick([at for at, entry in enumerate(match.entries) if isinstance(entry, PointsRound)])
        points = self.points(match.before(index))
        phone.ask(match.id, ask.ChangeEntry(index, {"points": points}), confirmed=True)
        self.saved.add((match.id, points))

    def take_over(self, phone):
        phone.take_over(self.match(phone, unfinished=True).id)

    def change(self, phone):
        match = self.match(phone, deleted=self.random.random() < 0.2)
        sitters = tuple(ask.SeatedPlayer(name, 5) for name in self.random.sample(NAMES, 4))
        commands = (
            *(ask.DeleteMatch(not match.deleted), ask.Undo(), ask.Note(f"note {self.serial}"), ask.End("stopped")),
            *(
                ask.Redate((match.started_at or self.town.now()) - timedelta(days=40)),
                ask.ChangeLineUp(sitters),
                ask.End(None),
            ),
            *(ask.GiveSeat(0, self.random.choice(NAMES)), *[ask.DeleteEntry(0)] * bool(match.entries)),
        )
        phone.ask(match.id, self.random.choice(commands), confirmed=True)

    def choose(self, phone):
        versions = (record_store := phone.member.record_store).versions(
            match_id := self.pick(record_store.in_conflict())
        )
        phone.run(record_store.keep(match_id, self.random.choice([*versions]), versions, self.town.now()))

    def someone(self, phone):
        return self.pick(phone.services.people.everyone(phone.key)).id

    def rename(self, phone):
        phone.run(
            phone.services.people.rename(phone.key, self.someone(phone), self.random.choice((*NAMES, "Hal", "Ivy")))
        )
        phone.run(phone.services.people.set_guest(phone.key, self.someone(phone), self.random.random() < 0.5))

    def merge(self, phone):
        people = phone.services.people
        if self.random.random() < 0.2:
            phone.run(people.remove(phone.key, self.someone(phone)))
        else:
            phone.run(people.merge(phone.key, self.someone(phone), self.someone(phone)))

    def name_rules(self, phone):
        named = NamedRules(GOAT, "Ours", GOAT.rules_type(target=50 + self.serial), self.random.random() < 0.3)
        phone.run(phone.services.named_rules.keep(phone.key, named))

    def back_up(self, phone):
        self.backups.append(phone.export())

    def restore(self, phone):
        phone.take_in(self.pick(self.backups))

    def signal(self, phone):
        phone.signal(not phone.line.is_up)

    def relaunch(self, phone):
        self.watch_holdings(phone.launch(has_signal=phone.line.is_up))

    def sleep(self, phone):
        phone.sleep()

    def days_pass(self, _):
        for phone in self.phones:
            phone.sleep()
        self.town.wait(self.random.choice((0.6, 7, 61)) * 24 * HOUR)

    def newcomer(self):
        phone = self.town.phone().join(self.phones[0].link)
        self.watch_holdings(phone)
        self.town.wait(30)
        return phone

    def leave(self, _):
        """A newcomer comes and goes, perhaps with no signal."""
        phone = self.newcomer()
        phone.signal(self.random.random() < 0.5)
        phone.run(phone.groups.leave(phone.groups.shown))

    def lose_phone(self, _):
        self.newcomer().shut()

    def play_on(self, phone):
        finished = [match for match in phone.matches() if match.status == "finished" and match.game == GOAT]
        phone.ask(self.pick(finished).id, ask.PlayOn(500 + self.serial), confirmed=True)

    def bring_in(self, phone):
        group = phone.groups.shown
        phone.run(phone.groups.show(None))
        match = phone.start(self.random.sample(NAMES[:6], 3), target=40).now.match
        phone.play(points := self.points(match))
        phone.run(phone.groups.show(group))
        phone.run(bring(phone.groups.own, phone.services))
        self.saved.add((match.id, points))

    def import_sheet(self, phone):
        """Several phones may import the same one."""
        phone.take_in("Ann,Ben,Cy,Di\n" + "17,5,-7,1\n" * self.random.randint(6, 7))

    def climb(self, phone):
        """Every phone that has a game of Goat 'n' Goat claims a mountain in it, at once."""
        games = [each.id for each in phone.matches(unfinished=True) if each.game == MOUNTAINS]
        match_id = games[0] if games else phone.start(self.random.sample(NAMES[:6], 3), MOUNTAINS, games=99).match_id
        self.town.wait(self.random.choice((0, 5)))
        for each in self.phones:
            if match_id in [match.id for match in each.matches(unfinished=True)]:
                claim = Claim(self.random.randrange(3), self.random.choice([*HEIGHTS]))
                if each.watch(match_id).client.view(match_id).may_score:
                    each.tap(claim)
                else:
                    each.give(claim.seat, claim)

    def forget(self, _):
        self.town.relay.forget()

    def meet(self):
        """One evening, with the relay well."""
        self.town.relay.mischief = 0
        for phone in self.phones:
            phone.shut()
        self.town.wait(24 * HOUR)
        for phone in self.phones:
            self.watch_holdings(phone.launch())
        self.town.wait(900)
        self.check_what_is_said()


def versions_on(member):
    return {key.removeprefix(MATCH): mark for key, mark in member.record_store.lacked_by({}) if key.startswith(MATCH)}


def rounds_kept(phone):
    """Counted, among a sheet's earlier versions, in a deleted match, or under Two versions."""
    kept = set()
    for summary in (*phone.matches(), *phone.matches(deleted=True)):
        conflicts = (
            phone.member.record_store.versions(summary.id) if phone.client.view(summary.id).has_conflicts else {}
        )
        for match in (phone.services.live.snapshot(summary.id).match, *(each.match for each in conflicts.values())):
            entries = (*match.entries, *(version.entry for version in match.earlier))
            kept |= {(summary.id, entry.points) for entry in entries if isinstance(entry, PointsRound)}
    return kept


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_once_all_have_met_they_agree_and_no_round_is_lost(seed, monkeypatch, caplog, request):
    ids = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: uuid.UUID(int=ids.getrandbits(128), version=4))
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: ids.randbytes(size).hex())
    caplog.set_level(logging.INFO, "scorekeeper.sync.group")
    town = Town(seed)
    request.addfinalizer(town.close)
    season = Season(town, seed)
    for _ in range(130):
        season.step()
    season.meet()

    first, *others = season.phones
    assert len(season.saved) >= 15
    assert [record.getMessage() for record in caplog.records] == []
    for phone in others:
        assert phone.member.record_store.digest == first.member.record_store.digest
        assert phone.figures() == first.figures()
    for phone in season.phones:
        assert season.saved <= rounds_kept(phone)
        assert phone.member.copies().unconfirmed == 0
    for summary in first.matches(unfinished=True):
        assert sum(phone.client.view(summary.id).may_score for phone in season.phones) == 1
    assert not town.relay.would_ban
    assert len(season.sentences) >= 2 and len(season.done) >= 15
    sent = len(town.relay.sent)
    town.wait(HOUR)
    assert len(town.relay.sent) == sent
