"""Several phones do everything, in any order. No saved round is lost, and totals change only as each step says."""

import json
from dataclasses import dataclass, replace
from random import Random

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.hosts.server import sockets
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.match.entries import CardRound
from scorekeeper.store.database import Database
from tests.support.screen import SIX, hearts
from tests.support.seed import goat
from tests.support.table import Scorer
from tests.ui.test_noisy_table import shown


@dataclass(frozen=True)
class Paper:
    """The sheet as a pencil would keep it. People are numbers, and a round has a (person, hearts, queen, jack) each."""

    seated: tuple = (0, 1, 2, 3)
    rounds: tuple = ()
    openings: tuple = ()
    met: frozenset = frozenset(range(4))
    jack: int = -10

    def total(self, person):
        piles = (pile for piles in self.rounds for pile in piles if pile[0] == person)
        points = sum(count + 13 * queen + self.jack * jack for _, count, queen, jack in piles)
        return points + dict(self.openings).get(person, 0)


class Walk:
    def __init__(self, room, rng):
        self.room, self.rng, self.names = room, rng, list(SIX)
        self.phones = [room.sit(goat(target=9999)), room.scorer(), room.scorer()]
        self.tablet, self.match_id = room.tablet(), room.services.live.tables[1].match_id
        self.past, self.future, self.paper, self.acknowledged = [], [], Paper(), set()

    @property
    def phone(self):
        return self.rng.choice(self.phones)

    def someone(self):
        return self.names[self.rng.choice(self.paper.seated)]

    def write(self, **changes):
        if (paper := replace(self.paper, **changes)) != self.paper:
            self.past, self.future, self.paper = [*self.past, self.paper], [], paper
            self.acknowledged |= set(paper.rounds)

    def a_round(self):
        rng, seated = self.rng, self.paper.seated
        cuts, queen, jack = sorted(rng.sample(range(14), 3)), rng.choice(seated), rng.choice(seated)
        counts = [high - low for low, high in zip([0, *cuts], [*cuts, 13], strict=True)]
        for person, count in zip(seated, counts, strict=True):
            self.phone.tap(f"Enter for {self.names[person]}", hearts(count))
        self.phone.tap(f"Queen of spades to {self.names[queen]}", f"Jack of diamonds to {self.names[jack]}")
        self.phone.tap("Save round").sees(f"Round {len(self.paper.rounds) + 1} saved")
        piles = tuple((who, count, who == queen, who == jack) for who, count in zip(seated, counts, strict=True))
        self.write(rounds=(*self.paper.rounds, piles))

    def a_dispute_and_an_undo(self):
        first, second = self.rng.sample(self.phones, 2)
        for phone, person in zip((first, second, first, second), self.paper.seated, strict=True):
            phone.tap(f"Queen of spades to {self.names[person]}")
        for _ in range(3):
            first.tap("Undo")
            self.check()
        self.a_round()

    def an_undo(self):
        if (phone := self.phone).can_tap("Undo") and not phone.tap("Undo").says("Undo goes no further back"):
            self.future, self.paper = [*self.future, self.paper], self.past.pop()

    def a_redo(self):
        if not self.future:
            self.an_undo()
        if self.future:
            phone = self.phone.tap("Menu", "Redo")
            phone.tap(*["Drop it and carry on"] * phone.can_tap("Drop it and carry on"))
            self.past, self.paper = [*self.past, self.paper], self.future.pop()

    def _open_last_round(self):
        if not self.paper.rounds:
            self.a_round()
        return self.phone.tap("Score sheet", f"Round {len(self.paper.rounds)}")

    def a_correction(self):
        phone = self._open_last_round()
        *rounds, last = self.paper.rounds
        taker = self.rng.choice([person for person, _, queen, _ in last if not queen])
        phone.tap(f"Queen of spades to {self.names[taker]}", "Save change", "Back")
        self.write(rounds=(*rounds, tuple((who, count, who == taker, jack) for who, count, _, jack in last)))

    def a_deletion(self):
        self._open_last_round().tap(f"Delete round {len(self.paper.rounds)}", "Back")
        self.write(rounds=self.paper.rounds[:-1])

    def a_cancelled_correction(self):
        phone = self._open_last_round()
        phone.tap(f"Jack of diamonds to {self.names[self.rng.choice(self.paper.rounds[-1])[0]]}", "Back", "Back")

    def new_rules(self):
        jack = self.rng.choice([5, 10, 20])
        self.phone.tap("Menu", "House rules", f"Jack of diamonds: −{jack}", "Save rules")
        self.write(jack=-jack)

    def cancelled_rules(self):
        phone = self.phone.tap("Menu", "House rules", "Jack of diamonds: No bonus", "Back")
        phone.tap("Menu", "House rules", "Save rules")

    def a_new_line_up(self):
        paper, leaver = self.paper, self.rng.choice(self.paper.seated)
        comer = self.rng.choice([person for person in range(6) if person not in paper.seated])
        phone = self.phone.tap("Menu", "Someone arrives or leaves", f"Remove {self.names[leaver]}", "Add a player")
        phone.type("Player 4", self.names[comer]).tap("Carry on")
        phone.tap(*["Drop it and carry on"] * phone.can_tap("Drop it and carry on"))
        opening = [] if comer in paper.met else [(comer, max(map(paper.total, paper.seated)))]
        seated = (*(person for person in paper.seated if person != leaver), comer)
        self.write(seated=seated, openings=(*paper.openings, *opening), met=paper.met | {comer})

    def a_cancelled_line_up(self):
        self.phone.tap("Menu", "Someone arrives or leaves", f"Remove {self.someone()}", "Back")

    def a_drop(self):
        self.phone.reconnect()

    def a_merge(self):
        room, name = self.room, self.someone()
        twin = f"{name[0]}{self.rng.randrange(10**6)}"
        theirs = json.dumps(goat((100, 1, 2), players=[twin, "Uma", "Vic"]))
        room.run(room.services.transfer.take_in(room.services.live.owner_key, read_file(theirs.encode())))
        ids = {player.name: player.id for player in room.services.people.everyone(room.services.live.owner_key)}
        room.run(room.services.people.merge(room.services.live.owner_key, ids[name], ids[twin]))
        self.names[self.names.index(name)] = twin
        room.settle()

    def a_backup_into_an_empty_app(self):
        backup = self.room.run(self.room.services.transfer.export(self.room.services.live.owner_key, "json"))
        elsewhere = Scorer.over(Database.in_memory())
        elsewhere.take_in(backup)
        restored, here = (
            services.live.snapshot(self.match_id) for services in (elsewhere.services, self.room.services)
        )
        self.check_match(restored.match)
        assert restored.draft.entered == here.draft.entered
        elsewhere.close()

    def totals(self):
        return {(self.names[person], self.paper.total(person)) for person in self.paper.seated}

    def check_match(self, match):
        assert set(zip(match.names, match.standings.totals, strict=True)) == self.totals()
        kept = [(entry, match.at_table(index)) for index, entry in enumerate(match.entries)]
        kept += [(match.earlier[at].entry, match.earlier[at].players) for at in earlier_versions(match)]
        assert self.acknowledged <= {
            tuple(
                (self.names.index(player.name), cards.hearts[seat], cards.queen == seat, cards.jack == seat)
                for seat, player in enumerate(players)
            )
            for entry, players in kept
            if isinstance(entry, CardRound) and (cards := entry.cards)
        }

    def check(self):
        self.check_match(self.room.services.live.snapshot(self.match_id).match)
        assert [shown(device) for device in (*self.phones, self.tablet)] == [self.totals()] * 4


STEPS = [
    *(Walk.a_round, Walk.a_dispute_and_an_undo, Walk.an_undo, Walk.an_undo, Walk.an_undo, Walk.a_redo),
    *(Walk.a_correction, Walk.a_deletion, Walk.new_rules, Walk.a_new_line_up),
    *(Walk.a_cancelled_correction, Walk.cancelled_rules, Walk.a_cancelled_line_up),
    *(Walk.a_drop, Walk.a_merge, Walk.a_backup_into_an_empty_app),
]


@pytest.mark.slow
def test_every_round_stays_within_reach_and_totals_change_only_as_each_step_says(room, monkeypatch, size):
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 10_000)
    walk = Walk(room, rng := Random(1))
    for step in (step for _ in range(size(2, 60)) for step in rng.sample(STEPS, len(STEPS))):
        print(step.__name__)
        step(walk)
        walk.check()
