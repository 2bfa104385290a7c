"""Who is who and which match is which, on phones that act apart, against a model of who really played what."""

import logging
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta, timezone
from random import Random

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options
from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as ask
from scorekeeper.sync.group.copy_matches import bring, to_bring
from tests.support.group import HOUR, Town
from tests.support.table import Scorer, sheet
from tests.support.walk import league

HEAD = "Date,Ann,Ben,Cy"
ROWS = ["2024-03-01,28,105,47", "2024-03-08,101,30,12", "2024-03-15,9,64,110"]
A, B, C = (1, 2, 13), (13, 1, 2), (2, 13, 1)
THREE = ("Ann", "Ben", "Cy")


def meet(town):
    for phone in town.phones:
        phone.launch()
    town.wait(120)


def take(phone, *lines, hours=0, on_conflict="skip"):
    options = Options(totals="final", keep=THREE, zone=timezone(timedelta(hours=hours)))
    reading = read_file("\n".join(lines).encode(), options)
    return phone.run(phone.services.transfer.take_in(phone.key, reading, on_conflict))


def questions(phone):
    asked = phone.services.questions
    return asked.about_players(phone.key), asked.about_matches(phone.key), phone.member.record_store.in_conflict()


def rename(phone, old, new):
    phone.run(phone.services.people.rename(phone.key, phone.player(old), new))


def privately(phone):
    own = phone.groups.own
    return Scorer(own, phone.runner, own.live.owner_key)


def bring_in(phone):
    return phone.run(bring(phone.groups.own, phone.services))


NONE = [], [], []


def test_two_guests_who_were_each_first_typed_as_guest_stay_two(town):
    ann, ben = town.group(2)
    ann.start(THREE, target=10).play(A)
    town.wait()
    ben.signal(False)
    for phone, name, points in ((ann, "Maria", A), (ben, "Tom", B)):
        rename(phone.start(("Guest", "Ben", "Cy"), target=10).play(points), "Guest", name)
    meet(town)
    for phone in (ann, ben):
        assert (phone.record("Maria").wins, phone.record("Tom").wins, questions(phone)) == (1, 0, NONE)


def test_a_private_namesake_is_a_question_for_the_whole_group_asked_once(town):
    ann, ben = town.group(2)
    ann.start(("Chris", "Ben", "Cy"), target=10).play(A)
    town.wait()
    privately(ben).start(("Chris", "Uma", "Vic"), target=10).play(B)
    bring_in(ben)
    town.wait()
    assert (ann.record("Chris").matches, ann.record("Chris 2").matches) == (1, 1)
    ann.run(ann.services.questions.two_people(ann.key, questions(ann)[0]))
    town.wait()
    assert questions(ann) == questions(ben) == NONE


def test_a_wrong_merge_is_undone_from_another_phone_a_month_later(town):
    ann, ben = town.group(2)
    ann.start(("Kris", "Ben", "Cy"), target=10).play(A).start(("Chris", "Ben", "Cy"), target=10).play(B).be("Cy")
    before = league(ann)
    ann.run(ann.services.people.merge(ann.key, ann.player("Kris"), ann.player("Chris")))
    town.wait(30 * 24 * HOUR)
    assert (ben.record("Chris").matches, ben.changes()[0].change.by) == (2, ben.player("Cy"))
    ben.undo()
    town.wait()
    assert league(ann) == league(ben) == before


def test_a_sheet_that_was_brought_in_is_known_again_in_the_group(town):
    (ann,) = town.group(1)
    take(privately(ann), HEAD, *ROWS)
    assert (bring_in(ann).added, to_bring(ann.groups.own, ann.services)) == (3, [])
    report = take(ann, HEAD, ROWS[0].replace("28", "82"), *ROWS[1:])
    assert (report.added, report.unchanged, len(report.conflicts)) == (0, 2, 1)


@pytest.mark.parametrize("undoes_first", [False, True])
def test_two_members_import_one_sheet_apart_and_one_undoing_it_loses_the_other_nothing(town, undoes_first):
    ann, ben = town.group(2)
    ben.signal(False)
    first, second = take(ann, HEAD, *ROWS, hours=-8), take(ben, HEAD, *ROWS, hours=9)
    if not undoes_first:
        meet(town)
        assert (questions(ann), ann.names(), league(ann)) == (NONE, [*THREE], league(ben))
    ann.undo(first.change_id)
    meet(town)
    for phone in (ann, ben):
        assert (len(phone.matches()), phone.names(), questions(phone)) == (3, [*THREE], NONE)
    ann.undo(second.change_id)
    town.wait()
    assert ben.matches() == []


def test_a_stale_phone_that_cuts_a_match_short_never_displaces_its_result(town):
    ann, cy = town.group(2)
    match_id = ann.start(THREE, target=30).play(A).match_id
    town.wait()
    cy.signal(False)
    ann.play(A, A)
    cy.take_over(match_id).send(ask.End("stopped"))
    meet(town)
    for phone in (ann, cy):
        assert [(match.status, match.rounds) for match in phone.matches()] == [("finished", 3)]


def test_keeping_a_version_can_be_undone_and_the_question_comes_back(town):
    ann, ben = town.group(2)
    match_id = ann.start(THREE).play(A).be("Ann").match_id
    town.wait()
    ben.be("Ben").signal(False)
    ann.play(B)
    ben.take_over(match_id).play(C)
    meet(town)
    before, versions = league(ann), ann.member.record_store.versions(match_id)
    assert [version.written_by for version in versions.values()] == [ann.player("Ben"), ann.player("Ann")]
    ann.run(ann.member.record_store.keep(match_id, [*versions][1], versions, town.now()))
    town.wait()
    assert (ben.standings.scores, questions(ben)) == ((A, B), NONE)
    ben.undo()
    town.wait()
    assert (league(ann), league(ben), questions(ann)[2]) == (before, before, [match_id])


def test_an_old_copy_that_is_brought_in_displaces_no_correction_and_a_finished_one_completes_a_match(town):
    ann, ben = town.group(2)
    ben.signal(False)
    corrected = ann.start(THREE, target=20).play(A, A).match_id
    unfinished = ann.start(THREE, target=20).play(B).match_id
    private = privately(ben)
    private.take_in(ann.export())
    private.table = private.run(private.services.seating.resume(private.key, unfinished))
    private.play(B)
    ann.ask(corrected, ask.ChangeEntry(0, {"points": (2, 1, 13)}), confirmed=True)
    bring_in(ben)
    meet(town)
    for phone in (ann, ben):
        found = {match.id: [result.total for result in match.player_results] for match in phone.matches()}
        assert (found, questions(phone)) == ({corrected: [3, 3, 26], unfinished: [26, 2, 4]}, NONE)


def test_a_finished_match_is_brought_in_where_the_group_has_it_unfinished(town):
    (ann,) = town.group(1)
    match_id = ann.start(THREE, target=20).play(B).match_id
    private = privately(ann)
    private.take_in(ann.export())
    private.table = private.run(private.services.seating.resume(private.key, match_id))
    private.play(B)
    assert (bring_in(ann).grown, ann.matches()[0].status) == ([1], "finished")


def test_one_match_scored_on_two_phones_is_a_question(town):
    ann, ben = town.group(2)
    ann.start(THREE, target=10).play(C)
    town.wait()
    ben.signal(False)
    for phone in (ann, ben):
        phone.start(THREE, target=30).play(A, B, A, A)
        town.wait(600)
    meet(town)
    assert len(questions(ann)[1]) == 1 and questions(ann) == questions(ben)


def test_play_again_on_another_phone_is_to_the_agreed_target(town):
    ann, ben = town.group(2)
    ann.start(THREE, target=20).play(A, A).send(ask.PlayOn(50))
    ann.play(A, A)
    town.wait()
    ben.watch(ann.match_id).send(ask.Rematch())
    assert ben.now.match.rules.target == 20


@pytest.mark.slow
def test_a_season_of_ordinary_play_asks_nothing(town):
    """Rematches with the very same rounds, guests, stand-ins who score, and two tables."""
    rng, phones = Random(1), town.group(3)
    phones[0].start(("Ann", "Ben", "Cy", "Di", "Eli", "Fay"), target=10).play((13, 3, 0, 0, 0, 0))
    for week in range(20):
        town.wait(7 * 24 * HOUR)
        people = rng.sample(["Ann", "Ben", "Cy", "Di", "Eli", "Fay", f"Guest {week % 7}"], 6)
        for _ in range(3):
            scorers = rng.sample(phones, 2)
            for scorer, table in zip(scorers, (people[:3], people[3:]), strict=True):
                scorer.start(table, target=20).play(A)
            town.wait(600)
            for scorer in scorers:
                scorer.play(A)
            town.wait(60)
    assert [questions(phone) for phone in phones] == [NONE] * 3
    assert len(phones[1].matches()) == 121


class Season:
    """A real person is a number. Each has one name, which two of them share, and may first be typed as Guest."""

    NAMES = ("Ann", "Ben", "Cy", "Chris", "Chris", "Di", "Eli", "Fay", "Gus")

    def __init__(self, town, seed):
        self.town, self.rng, self.phones = town, Random(seed), town.group(3)
        self.person_of, self.truth, self.rows = {}, Counter(), []
        self.unused = self.rng.sample([*range(-41, 0), *range(1, 100)], 140)
        self.done = Counter()
        self.play(self.phones[0], [0, 1, 2])
        town.wait()

    def seat(self, scorer, person):
        """As someone would who knows who is who: their player if this phone has one, and otherwise a new one."""
        people = scorer.services.people
        known = next((p for p in people.everyone(scorer.key) if self.person_of.get(p.id) == person), None)
        if known:
            return known.name
        player = scorer.run(people.add(scorer.key, "Guest"))
        self.person_of[player.id] = person
        with suppress(Refusal):  # Until this phone has heard of the other Chris, the name is free.
            scorer.run(people.rename(scorer.key, player.id, self.NAMES[person]))
            return self.NAMES[person]
        scorer.run(people.rename(scorer.key, player.id, f"Chris number {person}"))
        return f"Chris number {person}"

    def points(self):
        """No two matches have the same."""
        return tuple(self.rng.sample([self.unused.pop(), self.unused.pop(), self.rng.randrange(100, 126)], 3))

    def play(self, scorer, people=None):
        people, points = people or self.rng.sample(range(len(self.NAMES)), 3), self.points()
        scorer.start([self.seat(scorer, person) for person in people]).play(points)
        self.truth[frozenset(zip(people, points, strict=True))] += 1

    def log_twice(self, phone):
        people, points, now = self.rng.sample(range(len(self.NAMES)), 3), self.points(), self.town.now()
        self.truth[frozenset(zip(people, points, strict=True))] += 1
        for scorer in (phone, self.rng.choice(self.phones)):
            logged = sheet({"points": points, "final": True}, seats=3)
            names = [self.seat(scorer, person) for person in people]
            players = tuple(
                replace(player, name=name, id="") for player, name in zip(logged.everyone, names, strict=True)
            )
            logged = replace(logged, id=str(uuid.uuid4()), everyone=players, started_at=now, played_at=now)
            scorer.run(scorer.services.seating.log(scorer.key, logged))

    def bring_in(self, phone):
        self.play(privately(phone))
        bring_in(phone)

    def import_an_edition(self, phone):
        """One member keeps the sheet: it gains a row, and an old one may be put right."""
        self.rows.append([f"2024-01-{len(self.rows) + 1:02}", *self.points()])
        if self.rng.random() < 0.5 and len(self.rows) > 3:
            self.rng.choice(self.rows)[3] += 1
        lines = (",".join(map(str, row)) for row in self.rows)
        take(self.phones[0], HEAD, *lines, hours=self.rng.choice((-8, 0, 9)), on_conflict="replace")

    def make_a_mistake_and_undo_it(self, phone):
        people = phone.services.people
        before = league(phone)
        if self.rng.random() < 0.5:
            gone, kept = self.rng.sample(people.everyone(phone.key), 2)
            try:
                phone.run(people.merge(phone.key, gone.id, kept.id))
            except Refusal:  # They have met.
                return
        else:
            phone.ask(self.rng.choice(phone.matches()).id, ask.DeleteMatch())
        change = max(phone.changes(), key=lambda listed: listed.change.at).change
        self.town.wait(self.rng.choice((1, 30)))
        phone.undo(change.id, confirmed=True)
        if not phone.line.is_up:
            assert league(phone) == before

    def go_stale(self, phone):
        phone.signal(not phone.line.is_up)

    def step(self):
        acts = [*[self.play] * 4, *[self.go_stale] * 3, self.log_twice, self.bring_in, self.import_an_edition]
        act = self.rng.choice([*acts, self.make_a_mistake_and_undo_it])
        act(self.rng.choice(self.phones))
        self.done[act.__name__] += 1
        self.town.wait(self.rng.choice((1, 20, 2000)))

    def as_seen_by(self, phone):
        def seat(player, result):
            return self.person_of[player.id], result.total

        return Counter(frozenset(map(seat, match.players, match.player_results)) for match in phone.matches())

    def model(self):
        return self.truth + Counter(frozenset(enumerate(row[1:])) for row in self.rows)

    def answer_truly(self, phone):
        service = phone.services.questions
        for person in (3, 4):  # Someone notices that a Chris is listed under two names, and merges them.
            theirs = [p for p in phone.services.people.everyone(phone.key) if self.person_of[p.id] == person]
            for player in theirs[1:]:
                phone.run(phone.services.people.merge(phone.key, player.id, theirs[0].id))
        while pairs := service.about_players(phone.key):
            is_same = self.person_of[pairs[0].first.id] == self.person_of[pairs[0].second.id]
            phone.run((service.same_person if is_same else service.two_people)(phone.key, pairs[:1]))
        while pairs := service.about_matches(phone.key):
            phone.run(service.same_match(phone.key, pairs[:1]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_once_the_questions_are_answered_truly_every_league_is_the_models(seed, monkeypatch, caplog):
    ids = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: uuid.UUID(int=ids.getrandbits(128), version=4))
    caplog.set_level(logging.WARNING, "scorekeeper.sync")
    town = Town(seed)
    season = Season(town, seed)
    for _ in range(70):
        season.step()
    meet(town)
    assert len(season.done) == 6
    for phone in season.phones:  # Nobody has been taken for anyone else, and nothing is missing.
        assert season.as_seen_by(phone).keys() == season.model().keys()
    season.answer_truly(season.rng.choice(season.phones))
    meet(town)
    for phone in season.phones:
        assert (season.as_seen_by(phone), questions(phone)) == (season.model(), NONE)
        assert len(phone.names()) == len(set(season.person_of.values()))
        assert league(phone) == league(season.phones[0])
    assert caplog.records == []
    town.close()
