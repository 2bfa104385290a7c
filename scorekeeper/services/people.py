"""The players themselves: who they are, what they are called, and who sat where."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.games.names import clean_name, name_key
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal, NotFound
from scorekeeper.services.commands import SeatedPlayer
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.protocol import ChangeNotice, Role
from scorekeeper.store import players
from scorekeeper.store.database import Database
from scorekeeper.store.listing import time_of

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
            players.add_players(db, [Player(player.name, str(uuid.uuid4()))])
        enrolled.append(known or players.players_named(db, player.name)[0])
    return enrolled


def _rename(db: Database, player: Player, typed: str) -> None:
    name = clean_name(typed)
    if (others := players.players_named(db, name)) and name_key(name) != name_key(player.name):
        raise Illegal("name-taken", name=others[0].name)
    players.rename_player(db, player.id, name)


def rename_sitters(db: Database, match: Match, sitters: Sequence[SeatedPlayer]) -> bool:
    """Whether anyone in the match was given a new name."""
    names = {each.player_id: each.name.strip() for each in sitters}
    renamed = [player for player in match.everyone if names.get(player.id, player.name) != player.name]
    for player in renamed:
        _rename(db, player, names[player.id])
    return bool(renamed)


class People:
    def __init__(self, live: LiveState, keys: Keys) -> None:
        self._live = live
        self._db = live.db
        self._keys = keys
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
            (player,) = enrol(self._db, [Player(clean_name(typed))])
        self._live.tell(ChangeNotice())
        return player

    async def rename(self, key: str, player_id: str, typed: str) -> None:
        async with self._db.change():
            _rename(self._db, self.player(key, player_id), typed)
        self._live.reload()

    async def set_guest(self, key: str, player_id: str, guest: bool) -> None:
        async with self._db.change():
            players.set_guest(self._db, self.player(key, player_id).id, guest)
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
