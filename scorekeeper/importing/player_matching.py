"""Who a file's players are among those here. Only proof joins two: the same id, or the same seat in a shared match.

A name with no id, as at the head of a sheet's column, means the player of that name.
"""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.games.names import name_key
from scorekeeper.match.changes import Change, missing_from
from scorekeeper.match.people import PlayerRecord
from scorekeeper.match.players import COLOURS, Player
from scorekeeper.store.database import Database
from scorekeeper.store.players import PlayerDirectory, player_records, recent_players

SOMEONE_NEW = ""


@dataclass(frozen=True)
class UnknownPlayer:
    """A player of a file whom no id ties to anyone here."""

    key: str
    """For saying who they are."""
    name: str
    taken_for: Player | None


class PlayerMatcher:
    """It needs no connection once made."""

    def __init__(
        self, db: Database, listed: Mapping[str, PlayerRecord], chosen: Mapping[str, str], change: Change
    ) -> None:
        """`listed` is a backup's own list of players. `chosen` has an id, or `SOMEONE_NEW`, for any unknown's key."""
        self.directory = PlayerDirectory(db)
        self._here = player_records(db)
        self._by_name = {name_key(player.name): player for player in recent_players(db)}
        self._living = {player.id for player in self._by_name.values()}
        self._listed = listed
        self._chosen = dict(chosen)
        self._change = change
        self._found: dict[str, Player] = {}
        self.records: dict[str, PlayerRecord] = {}
        """What to write, by id."""
        self.updated = 0
        """How many who were here have news in the file."""
        self.unknown: list[UnknownPlayer] = []
        self.namesakes: list[str] = []
        self.renamed: dict[str, str] = {}

    def is_same(self, theirs: Player, ours: Player) -> bool:
        """For one seat of one match. An id may have been merged here or there."""
        known = self.directory.get(self._chosen.get(theirs.key, theirs.recorded_id))
        return known == ours or name_key(theirs.name) == name_key(ours.name)

    def saw(self, theirs: Player, ours: Player) -> None:
        """They sit in the same seat of the same match, so they are one person unless both are known."""
        if not self._known(theirs) and ours.id not in self._listed:
            self._chosen.setdefault(theirs.key, ours.id)

    def meet_listed(self) -> None:
        """The backup's own list, which keeps its order and can hold people with no match."""
        for player_id, record in self._listed.items():
            if record.removed or record.same_as:
                self._take_record(Player(record.name, player_id))
            else:
                self.find(Player(record.name, player_id))

    def find(self, player: Player) -> Player:
        """Whoever sits in a match that counts."""
        if player.key not in self._found:
            self._found[player.key] = self._meet(replace(player, seated_as=""))
        return self._as_seated(player, self._found[player.key])

    def recall(self, player: Player) -> Player:
        """Someone in a deleted match or an earlier version, who is no reason to list a player."""
        found = self._found.get(player.key) or self._known(player)
        if found is None:
            found = self._found[player.key] = replace(player, id=player.id or str(uuid.uuid4()), seated_as="")
            self._take_record(found, is_removed=True)
        return self._as_seated(player, found)

    def _as_seated(self, player: Player, found: Player) -> Player:
        if not player.seated_as:
            return found
        if player.seated_as not in self._here:
            self._take_record(Player(player.name, player.seated_as), same_as=player.id)
        return replace(found, seated_as=player.seated_as)

    def _known(self, player: Player) -> Player | None:
        return self.directory.get(player.id) if player.id else self._by_name.get(name_key(player.name))

    def _meet(self, player: Player) -> Player:
        is_tied = player.id in self._here
        is_chosen = player.key in self._chosen and not is_tied
        found = self.directory.get(self._chosen[player.key]) if is_chosen else self._known(player)
        if not is_tied:
            self.unknown.append(UnknownPlayer(player.key, player.name, found))
        if found is None:
            return self._add(player, is_declared_new=is_chosen)
        if player.id:
            self._take_record(player, same_as=None if is_tied else found.id)
        if found.id not in self._living and self._here.get(found.id):
            self._update(found.id, removed=False)
        if name_key(found.name) != name_key(player.name) and found.id in self._here:
            self.renamed[player.name] = found.name
        return replace(found, seated_as=player.id) if player.id not in ("", found.id) else found

    def _add(self, player: Player, *, is_declared_new: bool) -> Player:
        player = replace(player, id=player.id or str(uuid.uuid4()))
        self._take_record(player)
        namesake = self._by_name.setdefault(name_key(player.name), player)
        is_merged_there = namesake.id in self._listed and self._listed[namesake.id].same_as == player.id
        if namesake.id in self._here and not is_merged_there:
            self.namesakes.append(player.name)
            facts: dict[str, object] = {"added": max(self._now(), self._here[namesake.id].added + 1)}
            if is_declared_new:
                facts["distinct_from"] = (*self.records[player.id].distinct_from, namesake.id)
            self.records[player.id] = self.records[player.id].model_copy(update=facts)
        return player

    def _take_record(self, player: Player, *, same_as: str | None = None, is_removed: bool = False) -> None:
        theirs = self._listed.get(player.id)
        if player.id in self.records:
            return
        if player.id in self._here:
            if theirs:
                self._take_news(player.id, theirs)
            return
        colour = (len(self._here) + len(self.records)) % COLOURS
        record = theirs or PlayerRecord(name=player.name, colour=colour, removed=is_removed, added=self._now())
        if not record.removed:  # Undoing the import removes them again.
            kind = "backup" if theirs else "import"
            arrival = {"kind": kind, "before": {"removed": True}, "after": {"removed": False}}
            if same_as and not record.same_as:
                record = record.model_copy(update={"same_as": same_as})
                arrival |= {
                    "before": {"removed": True, "same_as": None},
                    "after": {"removed": False, "same_as": same_as},
                }
            record = record.model_copy(update={"changes": (*record.changes, self._change.model_copy(update=arrival))})
        self.records[player.id] = record

    def _take_news(self, player_id: str, theirs: PlayerRecord) -> None:
        """Whatever has been done to them there, and not here."""
        ours = self._here[player_id]
        facts = ours.combined([theirs]).model_dump(mode="json", exclude={"changes"})
        if theirs.guest and not any(
            "guest" in change.after for change in ours.changes
        ):  # Release 2.0 noted no changes.
            facts["guest"] = True
        with_history = ours.model_copy(update={"changes": (*ours.changes, *missing_from(ours.changes, theirs.changes))})
        record = with_history.changed(self._change, **facts)
        if record != ours:
            self.records[player_id] = record
            self.updated += 1

    def _update(self, player_id: str, **facts: object) -> None:
        record = self.records.get(player_id, self._here[player_id])
        if not any(change.id == self._change.id for change in record.changes):
            self.records[player_id] = record.changed(self._change, **facts)

    def _now(self) -> int:
        return int(self._change.at.timestamp()) if self._change.at else 0
