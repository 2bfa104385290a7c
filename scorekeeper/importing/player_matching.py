"""Who a file's players are among the store's."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.games.names import name_key
from scorekeeper.match.players import Player

SOMEONE_NEW = ""


@dataclass(frozen=True)
class UnknownPlayer:
    """A player of a file whom no id ties to anyone here."""

    key: str
    """For saying who they are."""
    name: str
    taken_for: Player | None


class PlayerMatcher:
    """A player is known by id where they have one, and by name where not, unless `chosen` says who they are."""

    def __init__(self, known: Sequence[Player], merged: Mapping[str, str], chosen: Mapping[str, str]) -> None:
        self._by_id = {player.id: player for player in known}
        self._by_id |= {gone: self._by_id[kept] for gone, kept in merged.items()}
        self._by_name = {name_key(player.name): player for player in reversed(known)}
        self._chosen = dict(chosen)
        self._found: dict[str, Player] = {}
        self.newcomers: list[Player] = []
        self.aliases: dict[Player, Player] = {}
        """Ids from elsewhere for people who are here."""
        self.departed: dict[str, Player] = {}
        self.arrivals: list[UnknownPlayer] = []
        self.namesakes: list[str] = []
        self.renamed: dict[str, str] = {}

    def is_same(self, theirs: Player, ours: Player) -> bool:
        """For one seat of one match. A bare name may have been changed here, and an id merged elsewhere."""
        known = self._by_id.get(self._chosen.get(theirs.id, theirs.id))
        return not theirs.id or known == ours or name_key(theirs.name) == name_key(ours.name)

    def saw(self, theirs: Player, ours: Player) -> None:
        """They sit in the same seat of the same match, so they are one person unless both are known."""
        if not self._known(theirs):
            self._chosen.setdefault(theirs.key, ours.id)
        self.find(theirs)

    def find(self, player: Player) -> Player:
        if (key := player.key) not in self._found:
            self._found[key] = self._meet(player, key)
        return self._found[key]

    def recall(self, player: Player) -> Player:
        """Someone in a deleted match or an earlier version, who is no reason to list a player."""
        if found := self._found.get(player.key) or self._known(player):
            return found
        return self.departed.setdefault(player.key, Player(player.name, player.id or str(uuid.uuid4())))

    def _known(self, player: Player) -> Player | None:
        return self._by_id.get(player.id) if player.id else self._by_name.get(name_key(player.name))

    def _meet(self, player: Player, key: str) -> Player:
        is_tied = player.id in self._by_id
        found = self._by_id.get(self._chosen[key]) if key in self._chosen and not is_tied else self._known(player)
        if not is_tied:
            self.arrivals.append(UnknownPlayer(key, player.name, found))
        if found is None:
            found = replace(player, id=player.id or str(uuid.uuid4()))
            self.newcomers.append(found)
            if self._by_name.setdefault(name_key(found.name), found) != found:
                self.namesakes.append(found.name)
        elif player.id and not is_tied:
            self.aliases[player] = found
        if name_key(found.name) != name_key(player.name):
            self.renamed[player.name] = found.name
        return found
