"""The owner's view of every match and player."""

from scorekeeper.games.game import AnyGame
from scorekeeper.match.players import Player, clean_name, name_key
from scorekeeper.match.statistics import Record, record_of
from scorekeeper.refusal import Illegal
from scorekeeper.store import players
from scorekeeper.store.listing import Filter, Summary, showings_of, summaries
from scorekeeper.table.keys import Keys, Role
from scorekeeper.table.live import Live
from scorekeeper.table.offload import Offload


class History:
    def __init__(self, live: Live, keys: Keys, offload: Offload) -> None:
        self._live = live
        self._db = live.db
        self._keys = keys
        self._offload = offload

    def matches(self, key: str, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
        self._keys.require(key, Role.OWNER)
        return summaries(self._db, wanted, limit, offset)

    def players(self, key: str) -> list[Player]:
        """Everyone, whoever played last first."""
        self._keys.require(key, Role.OWNER)
        return players.recent_players(self._db)

    def player(self, key: str, player_id: str) -> Player:
        self._keys.require(key, Role.OWNER)
        if found := players.player_with_id(self._db, player_id):
            return found
        raise Illegal("no-such-player")

    async def record(self, key: str, player_id: str, game: AnyGame) -> Record:
        showings = showings_of(self._db, self.player(key, player_id).id, game.id)
        return await self._offload(lambda: record_of(game, showings))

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
