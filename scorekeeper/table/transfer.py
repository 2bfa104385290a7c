"""Matches in and out: an import that is all or nothing, and exports."""

import json
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal

from scorekeeper.match import events
from scorekeeper.match.log import Log, start_of
from scorekeeper.match.match import Match
from scorekeeper.match.parts import apart, joined
from scorekeeper.match.players import Player, line_up, name_key
from scorekeeper.refusal import located
from scorekeeper.sheets.match_file import contents, write_backup
from scorekeeper.sheets.own_csv import write_csv
from scorekeeper.sheets.reading import Reading, derived_id
from scorekeeper.store.drafts import drop_drafts
from scorekeeper.store.listing import match_ids
from scorekeeper.store.logs import Rows, StoredLog, last_parts, stored_logs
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
    return len(ours.parts) == len(theirs.parts) and all(
        contents(our) == contents(their)
        and all(p.id in ("", q.id) for p, q in zip(their.players, our.players, strict=False))
        for our, their in zip(ours.parts, theirs.parts, strict=True)
    )


def _each_part(match: Match, change: Callable[[Match], Match]) -> Match:
    return change(replace(match, earlier=_each_part(match.earlier, change)) if match.earlier else match)


def _copy(match: Match) -> Match:
    """A clashing match under other ids, to be kept as well: always the same ones, so that it is kept once."""
    mark = json.dumps(contents(match)), *(player.id or player.name for player in match.players)
    return _each_part(match, lambda part: replace(part, id=derived_id(part.id, *mark)))


@dataclass
class _Plan:
    roster: _Roster
    on_conflict: OnConflict
    here: dict[str, Log]
    """By the id of any of its parts, each match that is here."""
    revisions: dict[str, int]
    rows: Rows = field(default_factory=Rows)
    report: Report = field(default_factory=Report)
    overwritten: list[str] = field(default_factory=list)

    def take(self, number: int, match: Match, now: datetime) -> None:
        """A match whose line-up changed is taken, compared and replaced whole."""
        ours = self._kept(match)
        if ours and not _is_same(ours, match):
            self.report.conflicts.append((number, match))
            if self.on_conflict == "skip":
                return
            if self.on_conflict == "both":
                match = _copy(match)
                if self._kept(match):
                    return
        elif ours:
            self.report.unchanged += len(match.parts)
            return
        else:
            self.report.added += len(match.parts)

        def seated(part: Match) -> Match:
            players = line_up(part.game, [self.roster.find(player) for player in part.players])
            started = part.started_at or now
            return replace(part, players=players, started_at=started, played_at=part.played_at or started)

        with located(match=number):
            match = _each_part(match, seated)
        ids = {part.id for part in match.parts}
        for log in {self.here[part] for part in ids & self.here.keys()}:
            for left_over in (part for part in apart(log.match) if part.id not in ids):
                self._append(left_over.id, start_of(left_over, now))
                self._append(left_over.id, events.Deleted())
                self.rows.summarise(replace(left_over, deleted=True))
        for part in match.parts:
            self._append(part.id, start_of(part, now))
        self.rows.summarise(match)

    def _append(self, match_id: str, event: events.Event) -> None:
        revision = self.revisions[match_id] = self.revisions.get(match_id, 0) + 1
        if revision > 1:
            self.overwritten.append(match_id)
        self.rows.append(match_id, revision, f"import {revision}", event)

    def _kept(self, match: Match) -> Match | None:
        logs = (self.here[part.id] for part in match.parts if part.id in self.here)
        return next((log.match for log in logs if not log.match.deleted), None)


def _revisions(log: StoredLog | None) -> dict[str, int]:
    return {log.id: len(log.events), **_revisions(log.earlier)} if log else {}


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
        db, now = self._live.db, self._now()
        roster = _Roster(recent_players(db), merged_ids(db))
        for player in reading.players:
            roster.find(player)

        def identified(part: Match) -> Match:
            return replace(part, players=tuple(roster.find(p) if p.id else p for p in part.players))

        matches = [_each_part(match, identified) for match in joined(reading.matches)]
        copies = await self._offload(lambda: [*map(_copy, matches)]) if on_conflict == "both" else []
        last = last_parts(db, [part.id for match in (*matches, *copies) for part in match.parts])
        stored = stored_logs(db, list(last.values()))
        numbers = {match.id: number for number, match in enumerate(reading.matches, 1)}

        def prepare() -> _Plan:
            logs = {log.id: log.fold() for log in stored}
            revisions = {part: revision for log in stored for part, revision in _revisions(log).items()}
            plan = _Plan(roster, on_conflict, {part: logs[whole] for part, whole in last.items()}, revisions)
            for index, match in enumerate(matches):
                # Undated matches keep the file's order.
                plan.take(numbers[match.id], match, now + timedelta(microseconds=index))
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
        matches = (part for log in stored for part in apart(log.fold().match))
        return await self._offload(lambda: write_backup(players, matches) if form == "json" else write_csv(matches))
