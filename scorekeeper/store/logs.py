"""Reading and appending to matches' logs, and keeping the rows derived from them in step."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.match.events import KIND_OF, KINDS, Event
from scorekeeper.match.log import Log, fold
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.match.statistics import showings
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database

_AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass
class StoredLog:
    """A log as it lies in the database. Folding it is the slow part, and needs no connection."""

    id: str
    path: str
    players: list[Player] = field(default_factory=list)
    events: list[tuple[str, str]] = field(default_factory=list)
    earlier: "StoredLog | None" = None

    def fold(self) -> Log:
        earlier = self.earlier.fold().match if self.earlier else None
        try:
            history = [KINDS[kind].model_validate_json(body) for kind, body in self.events]
            return fold(self.id, tuple(self.players), history, earlier)
        except (LookupError, ValueError, Refusal) as error:
            raise Refusal("database-damaged", path=self.path) from error


def stored_logs(db: Database, ids: Sequence[str]) -> list[StoredLog]:
    """Those of the matches that are here, in the order asked for, each with its earlier parts."""
    logs = {match: StoredLog(match, db.path) for match in ids}
    wanted, follows = json.dumps(list(logs)), {}
    seated = f"SELECT match, name, id, p.rowid FROM seats JOIN players p ON id = player WHERE match {_AMONG}"
    for match, *player in db.rows(f"{seated} ORDER BY match, seat", wanted):
        logs[match].players.append(Player(*player))
    link = "CASE WHEN kind = 'started' AND json_valid(body) THEN json_extract(body, '$.follows') END"
    logged = f"SELECT match, kind, body, {link} FROM events WHERE match {_AMONG} ORDER BY match, revision"
    for match, kind, body, earlier in db.rows(logged, wanted):
        logs[match].events.append((kind, body))
        if kind == "started":
            follows[match] = earlier
    if linked := {match: earlier for match, earlier in follows.items() if earlier}:
        parts = {log.id: log for log in stored_logs(db, list(linked.values()))}
        for match, earlier in linked.items():
            logs[match].earlier = parts.get(earlier)
    return [log for log in logs.values() if log.events]


def last_parts(db: Database, ids: Sequence[str]) -> dict[str, str]:
    """For each of these matches that is here, the part of it that is played now."""
    return dict(db.rows(f"SELECT id, coalesce(last_part, id) FROM matches WHERE id {_AMONG}", json.dumps(list(ids))))


def was_obeyed(db: Database, match_id: str, command: str) -> bool:
    return bool(db.value("SELECT 1 FROM events WHERE match = ? AND command = ?", match_id, command))


def summarise_migrated(db: Database) -> None:
    """Derive the rows that a migration could not. A damaged log is left for whoever opens it to be told of."""
    stale = [row[0] for row in db.rows("SELECT id FROM matches WHERE played IS NULL")]
    if not stale:
        return
    logs, rows = stored_logs(db, stale), Rows()
    followed = {log.earlier.id for log in logs if log.earlier}
    tiebreaks = {row[0] for row in db.rows("SELECT match FROM drafts WHERE tiebreak")}
    for log in logs:
        with suppress(Refusal):
            if log.id not in followed:
                rows.summarise(log.fold().match, tiebreak=log.id in tiebreaks)
    db.rows("BEGIN IMMEDIATE")
    with db.connection:
        rows.write(db)


class Rows:
    """Rows to write. Building them needs no connection, so a long import can do it out of the way."""

    def __init__(self) -> None:
        self._events: list[tuple[Any, ...]] = []
        self._matches: dict[str, tuple[Any, ...]] = {}
        self._seats: dict[str, list[tuple[Any, ...]]] = {}
        self._last_played: dict[str, float] = {}

    def append(self, match_id: str, revision: int, command: str, event: Event) -> None:
        self._events.append((match_id, revision, command, KIND_OF[type(event)], event.model_dump_json()))

    def summarise(self, match: Match, *, tiebreak: bool = False) -> None:
        """Every part of a match. They are deleted, and abandoned, together."""
        for part in match.parts:
            started, played = (time.timestamp() if time else 0.0 for time in (part.started_at, part.played_at))
            is_void = match.deleted or match.ending == "abandoned"
            status = "deleted" if match.deleted else "abandoned" if is_void else part.standings.status
            is_open = part is match and not match.deleted and (tiebreak or not match.standings.over)
            last = None if part is match else match.id
            self._matches[part.id] = (
                part.id,
                part.game.id,
                started,
                status,
                part.played,
                is_open,
                played,
                last,
                part.note,
            )
            seats = self._seats[part.id] = []
            for seat, (player, showing) in enumerate(zip(part.players, showings(part), strict=True)):
                if is_open:  # A shared win that the table has chosen to play off is no result yet.
                    showing = replace(showing, winners=0, won=False)
                won = showing.won if showing.winners and not is_void else None
                seats.append((part.id, seat, player.id, started, showing.rank, json.dumps(vars(showing)), won))
                if not match.deleted:
                    self._last_played[player.id] = max(started, self._last_played.get(player.id, started))

    def write(self, db: Database) -> None:
        db.each("INSERT INTO events VALUES (?, ?, ?, ?, ?)", self._events)
        db.each("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", self._matches.values())
        db.each("DELETE FROM seats WHERE match = ?", ((match,) for match in self._matches))
        db.each("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", (s for seats in self._seats.values() for s in seats))
        # Whoever sits in a match is a player, even one who was removed or merged while it lay deleted.
        seated = "UPDATE players SET last_played = max(last_played, ?2), removed = 0, merged_into = NULL WHERE id = ?1"
        db.each(seated, self._last_played.items())
