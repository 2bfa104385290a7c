"""The players themselves: who they are, what they are called, and who sat where."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from scorekeeper.match.players import Player, clean_name, name_key
from scorekeeper.refusal import Illegal, NotFound, Stale
from scorekeeper.store import players
from scorekeeper.store.database import Database
from scorekeeper.table.keys import Keys, Role
from scorekeeper.table.live import Live

RECENT_PLAYERS = 100


@dataclass(frozen=True)
class Attendance:
    """What tells namesakes apart, and which game someone plays most."""

    matches: int
    last: datetime | None
    usual_game: str | None


def enrol(db: Database, seated: Sequence[Player]) -> list[Player]:
    """Match each player to someone known, by id or else by name, and add the rest."""
    enrolled = []
    for player in seated:
        known = players.player_with_id(db, player.id) or next(iter(players.players_named(db, player.name)), None)
        if known is None:
            known = Player(player.name, str(uuid.uuid4()))
            players.add_players(db, [known])
        enrolled.append(known)
    return enrolled


class People:
    def __init__(self, live: Live, keys: Keys) -> None:
        self._live = live
        self._db = live.db
        self._keys = keys

    def everyone(self, key: str) -> list[Player]:
        """Whoever played last comes first."""
        self._keys.require(key, Role.OWNER)
        return players.recent_players(self._db)

    def to_offer(self, key: str) -> list[Player]:
        """Names for an empty seat. A scorer's link reaches no further than its own table."""
        grant = self._keys.require(key, Role.SCORER)
        if grant.table is None:
            return players.recent_players(self._db, RECENT_PLAYERS)
        match = self._live.snapshot(self._live.tables[grant.table].match_id).match
        return [] if match.deleted else list({p: None for part in reversed(match.parts) for p in part.players})

    def find(self, key: str, player_id: str) -> Player | None:
        self._keys.require(key, Role.OWNER)
        return players.player_with_id(self._db, player_id)

    def player(self, key: str, player_id: str) -> Player:
        if found := self.find(key, player_id):
            return found
        raise NotFound("no-such-player")

    def attendance(self, key: str, player_id: str) -> Attendance:
        games = players.appearances(self._db, self.player(key, player_id).id)
        last = datetime.fromtimestamp(max(last for _, last in games.values()), UTC) if games else None
        return Attendance(
            sum(count for count, _ in games.values()), last, max(games, key=games.__getitem__, default=None)
        )

    async def rename(self, key: str, player_id: str, typed: str) -> None:
        async with self._db.change():
            player, name = self.player(key, player_id), clean_name(typed)
            others = players.players_named(self._db, name)
            if others and name_key(name) != name_key(player.name):
                raise Illegal("name-taken", name=others[0].name)
            players.rename_player(self._db, player.id, name)
        self._live.reload()

    async def merge(self, key: str, gone_id: str, kept_id: str) -> None:
        """Give one player's matches to another, for good."""
        async with self._db.change():
            gone, kept = self.player(key, gone_id), self.player(key, kept_id)
            if gone == kept:
                raise Illegal("merge-self")
            if players.have_met(self._db, gone.id, kept.id):
                raise Illegal("merge-met", name=gone.name, other=kept.name)
            namesakes = (other for other in players.players_named(self._db, kept.name) if other != gone)
            if any(players.have_met(self._db, gone.id, other.id) for other in namesakes):
                raise Illegal("merge-namesake", name=gone.name, other=kept.name)
            players.merge_players(self._db, gone.id, kept.id)
        self._live.reload()

    async def remove(self, key: str, player_id: str) -> None:
        async with self._db.change():
            player = self.player(key, player_id)
            if players.appearances(self._db, player.id):
                raise Illegal("player-has-matches", name=player.name)
            players.remove_player(self._db, player.id)
        self._live.reload()

    async def give_seat(self, key: str, match_id: str, leaver: Player, taker: Player) -> None:
        """Put right who sat in a seat, under every line-up of one match."""
        async with self._db.change():
            self._keys.require(key, Role.SCORER, match_id=match_id)
            parts = self._live.snapshot(match_id).match.parts
            seated = [player for part in parts for player in part.players]
            if leaver not in seated:
                raise Stale("stale")
            (taker,) = enrol(self._db, [Player(clean_name(taker.name), taker.id)])
            if any(name_key(other.name) == name_key(taker.name) for other in seated if other != leaver):
                raise Illegal("seated-already", name=taker.name)
            for part in parts:
                players.give_seat(self._db, part.id, leaver.id, taker.id)
        self._live.reload()
