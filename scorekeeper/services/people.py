"""The players themselves: who they are, what they are called, and who sat where."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.games.names import clean_name, name_key
from scorekeeper.match.changes import Change, Kind, new_change
from scorekeeper.match.match import Match
from scorekeeper.match.people import PlayerRecord
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal, NotFound
from scorekeeper.services.commands import SeatedPlayer
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.protocol import ChangeNotice, Role
from scorekeeper.store import players
from scorekeeper.store.database import Database
from scorekeeper.store.listing import time_of
from scorekeeper.store.settings import own_player
from scorekeeper.store.writer import write_player

RECENT_PLAYERS = 100


@dataclass(frozen=True)
class Attendance:
    """What tells namesakes apart, and which game someone plays most."""

    matches: int
    last: datetime | None
    usual_game: str | None


def enrol(db: Database, now: datetime, seated: Sequence[Player]) -> list[Player]:
    """Match each player to someone known, by id or else by name, and add the rest."""
    enrolled = []
    for player in seated:
        known = players.player_with_id(db, player.id) or players.player_named(db, player.name)
        if known is None:
            new_id = str(uuid.uuid4())
            record = PlayerRecord(name=player.name, colour=players.next_colour(db), added=int(now.timestamp()))
            write_player(db, new_id, record)
            known = players.players_with_ids(db, [new_id])[new_id]
        enrolled.append(known)
    return enrolled


def rename(db: Database, player_id: str, typed: str, change: Change) -> str:
    """Returns the name that they had."""
    name = clean_name(typed)
    record = players.player_record(db, player_id)
    other = players.player_named(db, name)
    if other and other.id != player_id and name_key(name) != name_key(record.name):
        raise Illegal("name-taken", name=other.name)
    write_player(db, player_id, record.changed(change, name=name))
    return record.name


def merge(db: Database, gone: Player, kept: Player, change: Change) -> None:
    """Record that one player is the same as another. No match is rewritten."""
    if gone == kept:
        raise Illegal("merge-self")
    if players.have_met(db, gone.id, kept.id):
        raise Illegal("merge-met", name=gone.name, other=kept.name)
    write_player(db, gone.id, players.player_record(db, gone.id).changed(change, same_as=kept.id))


def new_names(match: Match, new_line_up: Sequence[SeatedPlayer]) -> dict[str, str]:
    """By id, the names that were typed over those of the match's players."""
    typed = {each.player_id: each.name.strip() for each in new_line_up}
    return {
        player.id: typed[player.id] for player in match.everyone if typed.get(player.id, player.name) != player.name
    }


class People:
    def __init__(self, live: LiveState, keys: Keys, now: Callable[[], datetime]) -> None:
        self._live = live
        self._db = live.db
        self._keys = keys
        self._now = now
        self._recent: tuple[int, tuple[Player, ...]] = -1, ()

    def everyone(self, key: str) -> list[Player]:
        """Whoever played last comes first."""
        self._keys.require(key, Role.OWNER)
        return players.recent_players(self._db)

    def to_offer(self, key: str) -> tuple[Player, ...]:
        """Names for an empty seat. A scorer's link reaches no further than its own table."""
        grant = self._keys.require(key, Role.SCORER)
        if grant.table is not None:
            match = self._live.snapshot(self._live.tables[grant.table].match_id).match
            return () if match.deleted else match.everyone
        if self._recent[0] != self._live.version:
            self._recent = self._live.version, tuple(players.recent_players(self._db, RECENT_PLAYERS))
        return self._recent[1]

    def find(self, key: str, player_id: str) -> Player | None:
        self._keys.require(key, Role.OWNER)
        return players.player_with_id(self._db, player_id)

    def player(self, key: str, player_id: str) -> Player:
        if found := self.find(key, player_id):
            return found
        raise NotFound("no-such-player")

    def attendance(self, key: str, player_id: str) -> Attendance:
        games = players.appearances(self._db, self.player(key, player_id).id)
        last = time_of(max(last for _, last in games.values())) if games else None
        return Attendance(
            sum(count for count, _ in games.values()), last, max(games, key=games.__getitem__, default=None)
        )

    async def add(self, key: str, typed: str) -> Player:
        """Or find whoever has that name already."""
        async with self._db.change():
            self._keys.require(key, Role.OWNER)
            (player,) = enrol(self._db, self._now(), [Player(clean_name(typed))])
        self._live.tell(ChangeNotice())
        return player

    def _change(self, kind: Kind) -> Change:
        return new_change(kind, self._now(), own_player(self._db))

    async def rename(self, key: str, player_id: str, typed: str) -> None:
        async with self._db.change():
            player = self.player(key, player_id)
            if typed.strip() != player.name:
                rename(self._db, player.id, typed, self._change("renamed"))
        self._live.reload()

    async def set_guest(self, key: str, player_id: str, guest: bool) -> None:
        async with self._db.change():
            self._update(self.player(key, player_id), "guest", guest=guest)
        self._live.reload()

    async def merge(self, key: str, gone_id: str, kept_id: str) -> None:
        """Count one player's matches as another's, until someone undoes it."""
        async with self._db.change():
            merge(self._db, self.player(key, gone_id), self.player(key, kept_id), self._change("merged"))
        self._live.reload()

    async def remove(self, key: str, player_id: str) -> None:
        """Their record stays, for any deleted match of theirs: restoring that brings them back."""
        async with self._db.change():
            player = self.player(key, player_id)
            if players.appearances(self._db, player.id):
                raise Illegal("player-has-matches", name=player.name)
            self._update(player, "removed", removed=True)
        self._live.reload()

    def _update(self, player: Player, kind: Kind, **facts: object) -> None:
        record = players.player_record(self._db, player.id)
        write_player(self._db, player.id, record.changed(self._change(kind), **facts))
