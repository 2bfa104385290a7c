"""Members err, undo, import and answer on whichever phone is to hand, against a model of who really played what."""

import logging
import os
import uuid
from collections import Counter
from random import Random

import pytest

from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as ask
from scorekeeper.services.questions import AlikeMatches
from tests.group.test_who_is_who import HEAD, NONE, bring_in, meet, privately, questions, take
from tests.support.group import HOUR, Town
from tests.support.walk import league

pytestmark = pytest.mark.slow

NAMES = ("Ann", "Ben", "Cy", "Chris", "Chris", "Di", "Eli", "Fay")
"""A real person is an index here. The first three head the sheet's columns."""
ACTS = Counter(play=3, go_stale=4, answer=4, err=4, undo_a_mistake=3, import_an_edition=3)
ACTS.update(["score_on_two_phones", "cut_short", "bring_in", "name_the_guests"] * 2)
SEEDS = range(100 if os.environ.get("SOAK") == "full" else 3)


class Club:
    def __init__(self, town, seed):
        self.town = town
        self.rng = Random(seed)
        self.phones = town.group(3)
        self.person_of = {}
        """By player id."""
        self.played = []
        self.rows = []
        self.mistakes = []
        """The ids of the wrong changes that have yet to be undone."""
        self.wrong_merges = set()
        self.serial = 0
        self.done = Counter()
        self.play(self.phones[0], [0, 1, 2])
        self.name_the_guests(self.phones[0])
        town.wait()

    def model(self):
        return Counter([*self.played, *(frozenset(enumerate(row[1:])) for row in self.rows)])

    def person(self, player):
        """A player whom a sheet added has its column's name."""
        if player.id not in self.person_of:
            self.person_of[player.id] = NAMES.index(player.name.split()[0])
        return self.person_of[player.id]

    def result(self, match):
        return frozenset(zip(map(self.person, match.everyone), match.standings.everyones, strict=True))

    def results(self, phone):
        return Counter(self.result(phone.services.live.snapshot(each.id).match) for each in phone.matches())

    def everyone(self, scorer):
        return scorer.services.people.everyone(scorer.key)

    def free_name(self, scorer, *wanted):
        self.serial += 1
        taken = {player.name for player in self.everyone(scorer)}
        return next(name for name in (*wanted, f"{wanted[-1]} no. {self.serial}") if name not in taken)

    def seat(self, scorer, person):
        """Their player if this phone has one. A newcomer may be typed as Guest."""
        for player in self.everyone(scorer):
            if self.person(player) == person:
                return player.name
        name = self.free_name(scorer, self.rng.choice(("Guest", NAMES[person])), NAMES[person])
        self.person_of[scorer.run(scorer.services.people.add(scorer.key, name)).id] = person
        return name

    def begin(self, scorer, people):
        return scorer.start([self.seat(scorer, person) for person in people], target=200)

    def deal(self, people=None):
        """A real match: its people, and two rounds that no other match has."""
        people = people or self.rng.sample(range(len(NAMES)), 3)
        number = len(self.played)
        rounds = (number, 1, 110), (2, number, 110)
        self.played.append(frozenset(zip(people, map(sum, zip(*rounds, strict=True)), strict=True)))
        return people, rounds

    def another(self, phone):
        return self.rng.choice([other for other in self.phones if other is not phone])

    def play(self, scorer, people=None):
        people, rounds = self.deal(people)
        self.begin(scorer, people).play(*rounds)

    def bring_in(self, phone):
        self.play(privately(phone))
        bring_in(phone)

    def go_stale(self, phone):
        phone.signal(not phone.line.is_up)

    def score_on_two_phones(self, phone):
        people, rounds = self.deal()
        scorers = [self.begin(scorer, people) for scorer in (phone, self.another(phone))]
        self.town.wait(60)
        for scorer in scorers:
            scorer.play(*rounds)

    def cut_short(self, phone):
        """A phone that saw only the first round takes over, and ends the match."""
        people, (first, second) = self.deal()
        match_id = self.begin(phone, people).play(first).match_id
        self.town.wait()
        stale = self.another(phone)
        stale.signal(False)
        phone.play(second)
        if match_id in [match.id for match in stale.matches()]:
            stale.take_over(match_id).send(ask.End("stopped"))

    def name_the_guests(self, phone):
        for player in self.everyone(phone):
            if player.name.startswith("Guest"):
                name = self.free_name(phone, NAMES[self.person(player)])
                phone.run(phone.services.people.rename(phone.key, player.id, name))

    def import_an_edition(self, phone):
        """The sheet gains a row, and an old one may be put right."""
        number = len(self.rows)
        if number > 3 and self.rng.random() < 0.5:
            self.rng.choice(self.rows)[3] += 1
        self.rows.append([f"2024-01-{number + 1:02}", -1 - number, 50 + number, 100 + number])
        lines = [",".join(map(str, row)) for row in self.rows]
        take(phone, HEAD, *lines, hours=self.rng.choice((-8, 0, 9)), on_conflict="replace")

    def err(self, phone):
        """A wrong change. It is undone at once, or left to spread until someone notices."""
        before = league(phone)
        known = {listed.change.id for listed in phone.changes()}
        self.rng.choice((self.merge_two_people, self.delete_a_match, self.import_a_wrong_sheet))(phone)
        for change_id in {listed.change.id for listed in phone.changes()} - known:
            if self.rng.random() < 0.5:
                self.mistakes.append(change_id)
            else:
                phone.undo(change_id)
                assert league(phone) == before

    def merge_two_people(self, phone):
        gone, kept = self.rng.sample(self.everyone(phone), 2)
        try:
            phone.run(phone.services.people.merge(phone.key, gone.id, kept.id))
        except Refusal as refusal:
            assert refusal.code == "merge-met"
        else:
            self.wrong_merges.add(gone.id)

    def delete_a_match(self, phone):
        for match in self.rng.sample(phone.matches(), min(1, len(phone.matches()))):
            phone.ask(match.id, ask.DeleteMatch())

    def import_a_wrong_sheet(self, phone):
        self.serial += 1
        take(phone, HEAD, f"{1900 + self.serial}-06-01,{200 + self.serial},{self.serial},{-self.serial}")

    def undo_a_mistake(self, phone):
        known = {listed.change.id for listed in phone.changes()}
        for change_id in [each for each in self.mistakes if each in known][:1]:
            phone.undo(change_id, confirmed=True)
            self.mistakes.remove(change_id)

    def answer(self, phone):
        """Truly, whatever this phone is asked. Of two that are both right, either stays."""
        service = phone.services.questions
        store = phone.member.record_store
        while pairs := service.about_players(phone.key):
            is_same = self.person(pairs[0].first) == self.person(pairs[0].second)
            phone.run((service.same_person if is_same else service.two_people)(phone.key, pairs[:1]))
        self.town.wait(1)
        for match_id in store.in_conflict():
            versions = store.versions(match_id)
            right = [name for name, each in versions.items() if self.is_right(each.match)]
            if right:
                phone.run(store.keep(match_id, self.rng.choice(right), versions, self.town.now()))
        for pair in service.about_matches(phone.key):
            right = [each for each in pair if self.is_right(phone.services.live.snapshot(each).match)]
            if right and pair in service.about_matches(phone.key):
                kept = self.rng.choice(right)
                (gone,) = set(pair) - {kept}
                phone.run(service.same_match(phone.key, [AlikeMatches(kept, gone)]))

    def is_right(self, match):
        return not match.deleted and self.result(match) in self.model()

    def merge_each_persons_players(self, phone):
        """Someone notices that a person is listed under two names."""
        first = {}
        for player in self.everyone(phone):
            kept = first.setdefault(self.person(player), player)
            if kept is not player:
                phone.run(phone.services.people.merge(phone.key, player.id, kept.id))

    def step(self):
        (act,) = self.rng.choices([*ACTS], [*ACTS.values()])
        getattr(self, act)(self.rng.choice(self.phones))
        self.done[act] += 1
        self.town.wait(self.rng.choice((1, 20, 2000)))
        if not self.wrong_merges:
            self.check_that_no_two_people_are_one()

    def check_that_no_two_people_are_one(self):
        for phone in self.phones:
            for player_id, person in list(self.person_of.items()):
                if player := phone.services.people.find(phone.key, player_id):
                    assert self.person(player) == person


@pytest.fixture
def seeded_town(seed, monkeypatch, caplog):
    ids = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: uuid.UUID(int=ids.getrandbits(128), version=4))
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: ids.randbytes(size).hex())
    caplog.set_level(logging.INFO, "scorekeeper.sync.group")
    town = Town(seed)
    yield town
    town.close()
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_once_mistakes_are_undone_and_questions_answered_on_any_phones_every_league_is_the_models(seeded_town, seed):
    town = seeded_town
    club = Club(town, seed)
    for _ in range(60):
        club.step()
    assert len(club.done) >= 9
    town.wait(24 * HOUR)
    meet(town)
    for _ in list(club.mistakes):
        club.undo_a_mistake(club.rng.choice(club.phones))
        town.wait()
    assert club.mistakes == []
    club.check_that_no_two_people_are_one()

    club.merge_each_persons_players(club.phones[0])
    town.wait()
    for phone in club.phones:  # First each answers alone.
        phone.signal(False)
        club.answer(phone)
    meet(town)
    club.answer(club.rng.choice(club.phones))
    town.wait(120)
    for phone in club.phones:
        assert (club.results(phone), questions(phone)) == (club.model(), NONE)
        assert league(phone) == league(club.phones[0])
    club.check_that_no_two_people_are_one()


@pytest.mark.parametrize("seed", [0])
def test_ordinary_evenings_never_ask_a_question(seeded_town, seed):
    """Two tables, rematches with the very same rounds, a Guest who is named later, and stand-ins at seat and phone."""
    town = seeded_town
    rng = Random(seed)
    phones = town.group(3)
    regulars = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay"]
    phones[0].start(regulars, target=10).play((13, 3, 0, 0, 0, 0))
    for week in range(6):
        town.wait(7 * 24 * HOUR)
        *people, stand_in = rng.sample(regulars, 6)
        first, second, spare = rng.sample(phones, 3)
        first.start(people[:3], target=20)
        second.start([*people[3:], "Guest"], target=20)
        for _ in range(2):
            for scorer in (first, second):
                town.wait(300)
                scorer.play((1, 2, 13), (1, 2, 13)).send(ask.Rematch())
        first.play((1, 2, 13)).reseat([*people[:2], stand_in], (1, 2, 13)).play((1, 2, 13))
        second.play((1, 2, 13))
        town.wait(300)
        spare.take_over(second.match_id).play((1, 2, 13))
        spare.run(spare.services.people.rename(spare.key, spare.player("Guest"), f"Friend {week}"))
        town.wait()
        assert [questions(phone) for phone in phones] == [NONE] * 3
    assert [match.status for match in phones[1].matches()] == ["finished"] * 37
