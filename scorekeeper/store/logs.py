"""Reading and appending to matches' logs, and keeping the rows derived from them in step."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.match.events import KIND_OF, KINDS, Event
from scorekeeper.match.log import Log, fold
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.match.statistics import showings
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database


@dataclass
class StoredLog:
    """A log as it lies in the database. Folding it is the slow part, and needs no connection."""

    id: str
    path: str
    players: list[Player] = field(default_factory=list)
    events: list[tuple[str, str]] = field(default_factory=list)

    def fold(self) -> Log:
        try:
            history = (KINDS[kind].model_validate_json(body) for kind, body in self.events)
            return fold(self.id, tuple(self.players), history)
        except (KeyError, ValueError, Refusal) as error:
            raise Refusal("database-damaged", path=self.path) from error


def stored_logs(db: Database, ids: Sequence[str]) -> list[StoredLog]:
    """Those of the matches that are here, in the order asked for."""
    logs = {match: StoredLog(match, db.path) for match in ids}
    among = "match IN (SELECT value FROM json_each(?))"
    wanted = json.dumps(list(logs))
    seated = f"SELECT match, name, id FROM seats JOIN players ON id = player WHERE {among} ORDER BY match, seat"
    for match, name, player in db.rows(seated, wanted):
        logs[match].players.append(Player(name, player))
    for match, *event in db.rows(
        f"SELECT match, kind, body FROM events WHERE {among} ORDER BY match, revision", wanted
    ):
        logs[match].events.append((event[0], event[1]))
    return [log for log in logs.values() if log.events]


def was_obeyed(db: Database, match_id: str, command: str) -> bool:
    return bool(db.value("SELECT 1 FROM events WHERE match = ? AND command = ?", match_id, command))


class Rows:
    """Rows to write. Building them needs no connection, so a long import can do it out of the way."""

    def __init__(self) -> None:
        self._events: list[tuple[Any, ...]] = []
        self._matches: list[tuple[Any, ...]] = []
        self._seats: list[tuple[Any, ...]] = []
        self._last_played: dict[str, float] = {}

    def append(self, match_id: str, revision: int, command: str, event: Event) -> None:
        self._events.append((match_id, revision, command, KIND_OF[type(event)], event.model_dump_json()))

    def summarise(self, match: Match, *, tiebreak: bool = False) -> None:
        started = match.started_at.timestamp() if match.started_at else 0.0
        standings = match.standings
        status = "deleted" if match.deleted else standings.status
        is_open = not match.deleted and (tiebreak or not standings.over)
        self._matches.append((match.id, match.game.id, started, status, standings.played, is_open))
        for seat, (player, showing) in enumerate(zip(match.players, showings(match), strict=True)):
            self._seats.append((match.id, seat, player.id, started, showing.rank, json.dumps(vars(showing))))
            self._last_played[player.id] = max(started, self._last_played.get(player.id, started))

    def write(self, db: Database) -> None:
        db.each("INSERT INTO events VALUES (?, ?, ?, ?, ?)", self._events)
        db.each("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?)", self._matches)
        db.each("DELETE FROM seats WHERE match = ?", (row[:1] for row in self._matches))
        db.each("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", self._seats)
        db.each(
            "UPDATE players SET last_played = ?2 WHERE id = ?1 AND last_played < ?2",
            self._last_played.items(),
        )
