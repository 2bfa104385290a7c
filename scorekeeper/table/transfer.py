"""Matches in and out: an import that is all or nothing, and exports."""

import json
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal

from scorekeeper.match.log import Log, start_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, name_key
from scorekeeper.refusal import placed
from scorekeeper.sheets.match_file import contents, write_backup
from scorekeeper.sheets.own_csv import write_csv
from scorekeeper.sheets.reading import Reading, derived_id
from scorekeeper.store.drafts import drop_drafts
from scorekeeper.store.listing import match_ids
from scorekeeper.store.logs import Rows, stored_logs
from scorekeeper.store.players import add_players, merged_ids, recent_players
from scorekeeper.table.keys import Keys, Role
from scorekeeper.table.live import Live
from scorekeeper.table.offload import Offload

OnConflict = Literal["skip", "replace", "both"]
Format = Literal["json", "csv"]
Progress = Callable[[float], None]


@dataclass
class Report:
    added: int = 0
    unchanged: int = 0
    conflicts: list[tuple[int, Match]] = field(default_factory=list)
    """Matches that were here already with other contents, each with its number in the file."""
    namesakes: list[str] = field(default_factory=list)
    """Names that now belong to two players, who may be one person."""


class _Roster:
    """Matches a file's players to the store's: by id where they have one, and by name where not."""

    def __init__(self, known: Sequence[Player], merged: dict[str, str]) -> None:
        self._by_id = {player.id: player for player in known}
        self._by_id |= {gone: self._by_id[kept] for gone, kept in merged.items()}
        self._by_name = {name_key(player.name): player for player in reversed(known)}
        self.newcomers: dict[str, Player] = {}
        self.namesakes: list[str] = []

    def find(self, player: Player) -> Player:
        key = name_key(player.name)
        found = self._by_id.get(player.id) if player.id else self._by_name.get(key)
        if found is None:
            found = Player(player.name, player.id or str(uuid.uuid4()))
            self._by_id[found.id] = self.newcomers[found.id] = found
            if self._by_name.setdefault(key, found) != found:
                self.namesakes.append(found.name)
        return found


def _is_same(ours: Match, theirs: Match) -> bool:
    """Players known only by name are left out: they may have been renamed since the file was first imported."""
    same_players = all(p.id in ("", q.id) for p, q in zip(theirs.players, ours.players, strict=False))
    return same_players and contents(ours) == contents(theirs)


def _copy_id(match: Match) -> str:
    """The id under which a clashing match is kept as well: always the same one, so that it is kept once."""
    return derived_id(match.id, json.dumps(contents(match)), *(player.id or player.name for player in match.players))


@dataclass
class _Plan:
    roster: _Roster
    on_conflict: OnConflict
    here: dict[str, Log]
    rows: Rows = field(default_factory=Rows)
    report: Report = field(default_factory=Report)
    overwritten: list[str] = field(default_factory=list)

    def take(self, number: int, match: Match, now: datetime) -> None:
        match = replace(match, players=tuple(self.roster.find(p) if p.id else p for p in match.players))
        ours = self._kept(match.id)
        if ours and not _is_same(ours, match):
            self.report.conflicts.append((number, match))
            if self.on_conflict == "skip":
                return
            if self.on_conflict == "both":
                match = replace(match, id=_copy_id(match))
                if self._kept(match.id):
                    return
        elif ours:
            self.report.unchanged += 1
            return
        else:
            self.report.added += 1
        with placed(match=number):
            players = line_up(match.game, [self.roster.find(player) for player in match.players])
        match = replace(match, players=players, started_at=match.started_at or now)
        earlier = self.here.get(match.id)
        if earlier:
            self.overwritten.append(match.id)
        revision = earlier.revision + 1 if earlier else 1
        self.rows.append(match.id, revision, f"import {revision}", start_of(match, now))
        self.rows.summarise(match)

    def _kept(self, match_id: str) -> Match | None:
        log = self.here.get(match_id)
        return log.match if log and not log.match.deleted else None


class Transfer:
    def __init__(self, live: Live, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._live = live
        self._keys = keys
        self._offload = offload
        self._now = now

    async def take_in(
        self,
        key: str,
        reading: Reading,
        on_conflict: OnConflict = "skip",
        progress: Progress = lambda _: None,
        *,
        trial: bool = False,
    ) -> Report:
        """Store a file's matches in one transaction. A trial only reports what would happen."""
        self._keys.require(key, Role.OWNER)
        db, now, matches = self._live.db, self._now(), reading.matches
        roster = _Roster(recent_players(db), merged_ids(db))
        for player in reading.players:
            roster.find(player)
        wanted = [match.id for match in matches]
        if on_conflict == "both":
            known = [tuple(roster.find(p) if p.id else p for p in match.players) for match in matches]
            wanted += await self._offload(
                lambda: [_copy_id(replace(m, players=seated)) for m, seated in zip(matches, known, strict=True)]
            )
        stored = stored_logs(db, wanted)

        def prepare() -> _Plan:
            plan = _Plan(roster, on_conflict, {log.id: log.fold() for log in stored})
            for index, match in enumerate(matches):
                # Undated matches keep the file's order.
                plan.take(index + 1, match, now + timedelta(microseconds=index))
                progress((index + 1) / len(matches))
            return plan

        plan = await self._offload(prepare)
        plan.report.namesakes = roster.namesakes
        if not trial:
            # A match that changed meanwhile has used its next revision, so this fails whole.
            async with db.change():
                self._keys.require(key, Role.OWNER)
                add_players(db, roster.newcomers.values())
                plan.rows.write(db)
                drop_drafts(db, plan.overwritten)
            self._live.reload()
        return plan.report

    async def export(self, key: str, form: Format) -> str:
        self._keys.require(key, Role.OWNER)
        db = self._live.db
        players, stored = recent_players(db), stored_logs(db, match_ids(db))
        matches = (log.fold().match for log in stored)
        return await self._offload(lambda: write_backup(players, matches) if form == "json" else write_csv(matches))
