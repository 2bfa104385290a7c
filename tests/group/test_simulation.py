"""Phones that do everything at random, on a relay that does its worst, and then meet."""

import logging
import os
import uuid
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from scorekeeper.games.named import NamedRules
from scorekeeper.match.entries import PointsRound
from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as ask
from tests.support.group import HOUR, Town
from tests.support.table import GOAT

NAMES = ("Ann", "Ben", "Cy", "Di", "Eli", "Fay", "ann", "Gus")
DEEDS = Counter(save=12, change=4, signal=4, start=3, correct=3, take_over=3, rename=2, merge=2)
DEEDS.update(["choose", "name_rules", "back_up", "restore", "relaunch", "forget"])
SEEDS = (
    range(200)
    if os.environ.get("SOAK") == "full"
    else (0, 1, 2, *(pytest.param(n, marks=pytest.mark.long) for n in (3, 4, 5, 6, 57)))
)


class Season:
    def __init__(self, town, seed):
        self.town, self.random = town, Random(seed)
        founder = town.phone().found()
        skews = [self.random.uniform(-400, 400) * 24 * HOUR for _ in range(seed % 7 + 1)]
        self.phones = [founder, *(town.phone(skew=skew).join(founder.link) for skew in skews)]
        self.saved, self.backups, self.serial = set(), [], 0
        town.relay.mischief, town.relay.takes_attachments = self.random.choice((0, 0.2, 0.5)), seed % 2

    def step(self):
        act = getattr(self, *self.random.choices([*DEEDS], [*DEEDS.values()]))
        with suppress(Refusal, IndexError):  # It was not allowed, or there was nothing to do it to.
            act(self.random.choice(self.phones))
        self.town.wait(self.random.choice((0, 0, 0.02, 1, 10, 100)))

    def match(self, phone, **wanted):
        return phone.services.live.snapshot(self.random.choice(phone.matches(**wanted)[:3]).id).match

    def points(self, match):
        """No two rounds are alike, so each can be looked for."""
        self.serial += 1
        return (self.serial % 26, self.serial // 26, *[7] * (match.seats - 2))

    def start(self, phone):
        return phone.start(self.random.sample(NAMES, 3), target=40)

    def save(self, phone):
        scored = [each.id for each in phone.matches(unfinished=True) if phone.client.view(each.id).may_score]
        match = (
            phone.services.live.snapshot(self.random.choice(scored)).match if scored else self.start(phone).now.match
        )
        phone.ask(match.id, ask.SavePoints(points := self.points(match)))
        self.saved.add((match.id, points))

    def correct(self, phone):
        match = self.match(phone)
        index = self.random.choice([at for at, entry in enumerate(match.entries) if isinstance(entry, PointsRound)])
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
            *(ask.Redate(match.started_at - timedelta(days=40)), ask.ChangeLineUp(sitters), ask.End(None)),
            *(ask.GiveSeat(0, self.random.choice(NAMES)), *[ask.DeleteEntry(0)] * bool(match.entries)),
        )
        phone.ask(match.id, self.random.choice(commands), confirmed=True)

    def choose(self, phone):
        versions = (record_store := phone.member.record_store).versions(
            match_id := self.random.choice(record_store.disputed())
        )
        phone.run(record_store.keep(match_id, self.random.choice([*versions]), versions))

    def someone(self, phone):
        return self.random.choice(phone.services.people.everyone(phone.key)).id

    def rename(self, phone):
        phone.run(
            phone.services.people.rename(phone.key, self.someone(phone), self.random.choice((*NAMES, "Hal", "Ivy")))
        )
        phone.run(phone.services.people.set_guest(phone.key, self.someone(phone), self.random.random() < 0.5))

    def merge(self, phone):
        people = phone.services.people
        for _ in range(5):
            with suppress(Refusal):
                return phone.run(people.merge(phone.key, self.someone(phone), self.someone(phone)))
        return phone.run(people.remove(phone.key, self.someone(phone)))

    def name_rules(self, phone):
        named = NamedRules(GOAT, "Ours", GOAT.rules_type(target=50 + self.serial), self.random.random() < 0.3)
        phone.run(phone.services.rulebook.keep(phone.key, named))

    def back_up(self, phone):
        self.backups.append(phone.export())

    def restore(self, phone):
        phone.take_in(self.random.choice(self.backups))

    def signal(self, phone):
        phone.signal(not phone.line.is_up)

    def relaunch(self, phone):
        phone.launch(has_signal=phone.line.is_up)

    def forget(self, _):
        self.town.relay.forget()

    def meet(self):
        """One evening, with the relay well."""
        self.town.relay.mischief = 0
        self.town.wait(100)
        for phone in self.phones:
            phone.launch()
        self.town.wait(120)


def rounds_kept(phone):
    """Counted, among a sheet's earlier versions, in a deleted match, or under Two versions."""
    kept = set()
    for summary in (*phone.matches(), *phone.matches(deleted=True)):
        rivals = phone.member.record_store.versions(summary.id) if phone.client.view(summary.id).has_rivals else {}
        for match in (phone.services.live.snapshot(summary.id).match, *rivals.values()):
            entries = (*match.entries, *(version.entry for version in match.earlier))
            kept |= {(summary.id, entry.points) for entry in entries if isinstance(entry, PointsRound)}
    return kept


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_once_all_have_met_they_agree_and_no_round_is_lost(seed, monkeypatch, caplog):
    ids = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: uuid.UUID(int=ids.getrandbits(128), version=4))
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: ids.randbytes(size).hex())
    caplog.set_level(logging.INFO, "scorekeeper.sync.group")
    town = Town(seed)
    season = Season(town, seed)
    for _ in range(110):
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
        assert phone.member.alone_here(strictly=True) == []
    for summary in first.matches(unfinished=True):
        assert sum(phone.client.view(summary.id).may_score for phone in season.phones) == 1
    sent = len(town.relay.sent)
    town.wait(HOUR)
    assert len(town.relay.sent) == sent
    town.close()
