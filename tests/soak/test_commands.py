from collections import Counter
from random import Random

import pytest

from scorekeeper.refusal import Refusal, Stale
from scorekeeper.services import commands as do
from scorekeeper.services.protocol import Request
from scorekeeper.store.database import Database
from tests.support.table import Scorer, cards_of, deals

TARGET = 150


class Model:
    """A pencil and paper: each version of the sheet is a list of (points, is a round)."""

    def __init__(self):
        self.versions, self.at, self.revision, self.obeyed = [[]], 0, 1, set()
        self.last_obeyed = None

    @property
    def sheet(self):
        return self.versions[self.at]

    def standings(self):
        totals, winners = [0] * 4, ()
        for points, is_round in self.sheet:
            if winners:
                break
            totals = [a + b for a, b in zip(totals, points, strict=True)]
            if is_round and max(totals) >= TARGET:
                winners = tuple(seat for seat in range(4) if totals[seat] == min(totals))
        return tuple(totals), winners

    def take(self, order, points):
        """What should become of an order."""
        if order.id in self.obeyed:
            return "repeat"
        if (order.revision, order.command) == self.last_obeyed:  # Another device has just done the very same.
            return "repeat"
        if order.revision != self.revision:
            return "stale"
        command, sheet = order.command, list(self.sheet)
        if isinstance(command, do.Undo | do.Redo):
            at = self.at + (1 if isinstance(command, do.Redo) else -1)
            if not 0 <= at < len(self.versions):
                return "illegal"
            self.at = at
        else:
            if isinstance(command, do.DeleteEntry | do.ChangeEntry):
                if command.index >= len(sheet) or (isinstance(command, do.ChangeEntry) and not sheet[command.index][1]):
                    return "illegal"
                sheet[command.index : command.index + 1] = [(points, True)] * isinstance(command, do.ChangeEntry)
            elif self.standings()[1]:
                return "illegal"
            else:
                sheet.append((points, not isinstance(command, do.Adjust)))
            self.versions[self.at + 1 :] = [sheet]
            self.at += 1
        self.obeyed.add(order.id)
        self.last_obeyed = order.revision, command
        self.revision += 1
        return "obeyed"


class Follower:
    """A device that knows only what it was last told."""

    def __init__(self, scorer):
        self.scorer = scorer
        self.connect()

    def hear(self, _=None):
        self.seen = self.scorer.now

    def connect(self):
        self.scorer.services.live.listeners.add(self.hear)
        self.hear()

    def disconnect(self):
        self.scorer.services.live.listeners.discard(self.hear)


@pytest.mark.slow
def test_every_device_ends_on_the_standings_of_a_simple_model(tmp_path, size):
    rng, pool = Random(7), [deal for deal in deals() if not deal["moon"]]
    owner = Scorer.over(Database.in_folder(tmp_path)).start(target=TARGET)
    devices = [Follower(owner.holding("scorer_key")) for _ in range(4)]
    model, sent, outcomes = Model(), [], Counter()
    for number in range(size(600, 10_000)):
        device, deal, index = rng.choice(devices), rng.choice(pool), rng.randrange(12)
        if rng.random() < 0.15:
            rng.choice([device.disconnect, device.connect, device.connect])()
        if rng.random() < 0.004:  # The server restarts.
            owner.close()
            owner = Scorer.over(Database.in_folder(tmp_path))
            owner.table = 1
            devices = [Follower(owner.holding("scorer_key")) for _ in devices]
            device = devices[0]
        points, is_repeat = tuple(deal["points"]), bool(sent) and rng.random() < 0.15
        command = rng.choice(
            [
                *[do.SavePoints(points), "cards"] * 2,
                do.Adjust(points, "handicap"),
                do.ChangeEntry(index, cards_of(deal)),
                *[do.DeleteEntry(index)] * 2,
                *[do.Undo(), do.Redo()],
            ]
        )
        if command == "cards":
            if owner.now.entering and device.seen.revision == owner.now.revision and not is_repeat:
                device.scorer.enter(cards_of(deal))
            command = do.SaveRound(owner.entered)
        order = Request(str(number), owner.match_id, device.seen.revision, 0, command, confirmed=True)
        order, points = rng.choice(sent[-20:]) if is_repeat else (order, points)
        sent.append((order, points))
        if isinstance(order.command, do.Undo) and owner.now.entering:
            owner.send(do.ClearDraft())  # Undo stops at a round that is being entered, and the model has none.
        expected, before = model.take(order, points), owner.now.revision
        try:
            outcome = "obeyed" if device.scorer.obey(order).revision > before else "repeat"
        except Refusal as refusal:
            outcome = "stale" if isinstance(refusal, Stale) else "illegal"
        assert outcome == expected, (number, order)
        assert (owner.standings.totals, owner.standings.winners) == model.standings()
        outcomes[outcome] += 1
    for device in devices:
        if device.hear not in owner.services.live.listeners:
            device.connect()
        assert (device.seen.match.standings.totals, device.seen.match.standings.winners) == model.standings()
    owner.close()
    print(dict(outcomes))
    assert len(outcomes) == 4
