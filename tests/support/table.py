"""Matches that read like score sheets, and the services without a screen."""

import asyncio
import json
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options
from scorekeeper.games import GAMES
from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.i18n.sentences import say
from scorekeeper.match.edits import with_dealers
from scorekeeper.match.entries import read_entry
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Refusal
from scorekeeper.services.commands import CallTiebreak, ChangeLineUp, SavePoints, SaveRound, SeatedPlayer, Tap
from scorekeeper.services.container import Services
from scorekeeper.services.local_client import LocalClient
from scorekeeper.services.protocol import Request
from scorekeeper.services.seating import Start

DATA = Path(__file__).parent.parent / "data"
NAMES = ("Ann", "Ben", "Cy", "Di", "Eli", "Fay")
GOAT, MOUNTAINS, HEARTS = GAMES["goat"], GAMES["goat-n-goat"], GAMES["hearts"]
R = {"hearts": [4, 6, 3, 0], "queen": 0, "jack": 2}


def deals():
    return [json.loads(line) for line in (DATA / "openspiel_deals.jsonl").read_text().splitlines()]


def cards_of(deal):
    return {key: deal[key] for key in ("hearts", "queen", "jack")}


def tiebreak(*points):
    return {"points": points, "tiebreak": True}


def sheet(*rows, game=GOAT, seats=4, ending=None, **rules):
    """A checked match. A row is bare points, or an entry as a match file has it."""
    written = (row if isinstance(row, dict) else {"points": row} for row in rows)
    entries = tuple(read_entry(game, row, line) for line, row in enumerate(written, 1))
    players = tuple(Player(name, name, number) for number, name in enumerate(NAMES[:seats], 1))
    match = with_dealers(Match("", game, players, game.rules_type(**rules), entries, ending))
    match.check()
    return match


@contextmanager
def refused(code, *words):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    message = say(caught.value)
    assert all(word in message for word in words), message


class Scorer:
    """Someone holding a key, who follows one table."""

    def __init__(self, services, runner, key, table=None):
        self.services, self.runner, self.key, self.table = services, runner, key, table
        self.run = runner.run

    @classmethod
    def over(cls, db, **wiring):
        services = Services(db, **wiring)
        return cls(services, asyncio.Runner(), services.live.owner_key)

    def close(self):
        self.runner.close()
        self.services.live.db.close()

    def holding(self, kind):
        return Scorer(self.services, self.runner, getattr(self.services.live.tables[self.table], kind), self.table)

    @property
    def match_id(self):
        return self.services.live.tables[self.table].match_id

    @property
    def now(self):
        return self.services.scoring.view(self.key, self.match_id)

    @property
    def standings(self):
        return self.now.match.standings

    @property
    def entered(self):
        return self.services.live.snapshot(self.match_id).draft.entered.model_dump(mode="json")

    def start(self, names=NAMES[:4], game=GOAT, here=False, **rules):
        place = (self.table, self.match_id, self.now.revision) if here else ()
        start = Start(str(uuid.uuid4()), game, tuple(map(Player, names)), game.rules_type(**rules), *place)
        self.table = self.run(self.services.seating.start(self.key, start))
        return self

    def reseat(self, names, totals, confirmed=False):
        self.send(ChangeLineUp(tuple(map(SeatedPlayer, names, totals))), confirmed=confirmed)
        return self

    def request(self, command, **more):
        now = self.services.live.snapshot(self.match_id)
        return Request(uuid.uuid4().hex, self.match_id, now.revision, now.round_id, command, **more)

    def obey(self, request):
        self.run(LocalClient(self.services, self.key).send(request))
        return self.services.live.snapshot(request.match_id)

    def send(self, command, **more):
        return self.obey(self.request(command, **more))

    def tap(self, *taps, device=""):
        for tap in taps:
            self.send(Tap.of(tap), device=device)

    def enter(self, cards):
        courts = (
            Give(card, "aside" if cards[card] is None else cards[card]) for card in ("queen", "jack") if card in cards
        )
        self.tap(*courts, *(Count(seat, count) for seat, count in enumerate(cards["hearts"])))

    def play(self, *rows):
        for row in rows:
            if isinstance(row, dict):
                self.enter(row)
            self.send(SaveRound(self.entered) if isinstance(row, dict) else SavePoints(row))
        return self

    def call_tiebreak(self, wanted=True):
        self.send(CallTiebreak(wanted))

    def player(self, name):
        (found,) = (player for player in self.services.people.everyone(self.key) if player.name == name)
        return found.id

    def record(self, name, game=GOAT):
        return self.run(self.services.history.record(self.key, self.player(name), game))

    def take_in(self, data, on_conflict="skip", totals=None, **more):
        data = data if isinstance(data, str) else json.dumps(data)
        reading = read_file(data.encode(), Options(totals=totals))
        return self.run(self.services.transfer.take_in(self.key, reading, on_conflict, **more))

    def export(self, form="json"):
        return self.run(self.services.transfer.export(self.key, form))

    def sheets(self):
        """The backup's matches as they stand, without their pasts."""
        past = ("changes", "earlier", "source", "known_until")
        matches = json.loads(self.export())["matches"]
        return [{key: value for key, value in match.items() if key not in past} for match in matches]

    def changes(self, limit=1000):
        return self.services.changes.latest(self.key, limit)

    def undo(self, *ids, **more):
        """The latest change, unless given others."""
        return self.run(self.services.changes.undo(self.key, ids or [self.changes(1)[0].change.id], **more))
