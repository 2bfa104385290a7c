"""Likenesses that only a person can settle: two players of one name, and two matches that may be one.

An answer is a change to the records, so a group is asked once, and any member can undo it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from scorekeeper.games.names import name_key
from scorekeeper.match.changes import Kind, new_change
from scorekeeper.match.duplicates import deleted_for
from scorekeeper.match.players import Player
from scorekeeper.match.recording import recorded
from scorekeeper.refusal import Stale
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.people import merge
from scorekeeper.services.protocol import Role
from scorekeeper.store.likenesses import likenesses
from scorekeeper.store.players import PlayerDirectory, have_met, namesakes, player_record, player_records
from scorekeeper.store.settings import own_player
from scorekeeper.store.writer import Writer, write_player


class Namesakes(NamedTuple):
    first: Player
    second: Player
    """The one who came later."""


class AlikeMatches(NamedTuple):
    first: str
    second: str


class Questions:
    def __init__(self, live: LiveState, keys: Keys, now: Callable[[], datetime]) -> None:
        self._live = live
        self._db = live.db
        self._keys = keys
        self._now = now

    def about_players(self, key: str) -> list[Namesakes]:
        """Two who have sat at one table are known to be two."""
        self._keys.require(key, Role.OWNER)
        ids = namesakes(self._db)
        if not ids:
            return []
        directory, records = PlayerDirectory(self._db), player_records(self._db)
        answered = {
            frozenset(directory.get(each) for each in (player_id, other))
            for player_id, record in records.items()
            for other in record.distinct_from
        }
        by_name = defaultdict(list)
        for player_id in sorted(ids, key=lambda player_id: (records[player_id].added, player_id)):
            by_name[name_key(records[player_id].name)].append(directory.players[player_id])
        pairs = (Namesakes(*pair) for _name, players in sorted(by_name.items()) for pair in combinations(players, 2))
        unanswered = (pair for pair in pairs if frozenset(pair) not in answered)
        return [pair for pair in unanswered if not have_met(self._db, pair.first.id, pair.second.id)]

    def about_matches(self, key: str) -> list[AlikeMatches]:
        """By id, the latest first."""
        self._keys.require(key, Role.OWNER)
        return [AlikeMatches(*pair) for pair in likenesses(self._db)]

    async def same_person(self, key: str, pairs: Sequence[Namesakes]) -> None:
        change = new_change("merged", self._now(), own_player(self._db))
        async with self._db.change():
            for pair in pairs:
                if pair in self.about_players(key):  # An earlier pair of the same name may have settled it.
                    merge(self._db, pair.second, pair.first, change)
        self._live.reload()

    async def two_people(self, key: str, pairs: Sequence[Namesakes]) -> None:
        change = new_change("two-people", self._now(), own_player(self._db))
        others = defaultdict(list)
        for first, second in pairs:
            others[second.id].append(first.id)
        async with self._db.change():
            self._keys.require(key, Role.OWNER)
            for player_id, ids in others.items():
                record = player_record(self._db, player_id)
                write_player(self._db, player_id, record.changed(change, distinct_from=[*record.distinct_from, *ids]))
        self._live.reload()

    async def same_match(self, key: str, pairs: Sequence[AlikeMatches]) -> None:
        """The first of each pair stays, and the second is deleted."""
        await self._answer(key, pairs, "same-match")

    async def both_were_played(self, key: str, pairs: Sequence[AlikeMatches]) -> None:
        await self._answer(key, pairs, "both-played")

    async def _answer(self, key: str, pairs: Sequence[AlikeMatches], kind: Kind) -> None:
        change = new_change(kind, self._now(), own_player(self._db))
        async with self._db.change():
            asked = set(map(frozenset, self.about_matches(key)))
            if not asked >= set(map(frozenset, pairs)):
                raise Stale("already-answered")
            others = defaultdict(list)
            for first, second in pairs:
                others[second].append(first)
            writer = Writer()
            for match_id, ids in others.items():
                old = self._live.snapshot(match_id).match
                if kind == "same-match":
                    writer.add(deleted_for(old, ids[0], change))
                else:
                    writer.add(recorded(old, replace(old, distinct_from=(*old.distinct_from, *ids)), change))
            writer.write(self._db)
        self._live.reload()
