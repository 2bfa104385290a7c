"""Reading and appending to matches' logs, and keeping the rows derived from them in step."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.league.statistics import player_results, round_times
from scorekeeper.match.events import KIND_OF, KINDS, Event, Who
from scorekeeper.match.log import Log, fold
from scorekeeper.match.match import Match
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.store.evenings import beats_of
from scorekeeper.store.listing import UNDATED
from scorekeeper.store.players import all_players

_COLUMNS = "id, game, started, status, rounds, open, played, note, naming, ordinal, target"


@dataclass
class StoredLog:
    """A log as it lies in the database. Folding it is the slow part, and needs no connection."""

    id: str
    path: str
    who: Who
    events: list[tuple[str, str]] = field(default_factory=list)

    def fold(self) -> Log:
        try:
            return fold(self.id, [KINDS[kind].model_validate_json(body) for kind, body in self.events], self.who)
        except (LookupError, TypeError, ValueError, Refusal) as error:
            raise Refusal("database-damaged", path=self.path) from error


def stored_logs(db: Database, ids: Sequence[str]) -> list[StoredLog]:
    """Those of the matches that are here, in the order asked for."""
    who = all_players(db)
    logs = {match: StoredLog(match, db.path, who) for match in ids}
    logged = "SELECT match, kind, body FROM events WHERE match IN (SELECT value FROM json_each(?)) ORDER BY 1, revision"
    for match, kind, body in db.rows(logged, json.dumps(list(logs))):
        logs[match].events.append((kind, body))
    return [log for log in logs.values() if log.events]


def present_id(db: Database, match_id: str) -> str:
    return str(db.value("SELECT match FROM former_ids WHERE id = ?", match_id) or match_id)


def former_ids(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT id, match FROM former_ids"))


def was_obeyed(db: Database, match_id: str, command: str) -> bool:
    return bool(db.value("SELECT 1 FROM events WHERE match = ? AND command = ?", match_id, command))


def cleared(db: Database, match_id: str) -> int:
    """Empty a log's events ahead of a new start, after which only their number matters. Returns that number."""
    db.rows("UPDATE events SET kind = 'undone', body = '{}' WHERE match = ? AND body != '{}'", match_id)
    return int(db.value("SELECT count(*) FROM events WHERE match = ?", match_id))


class Rows:
    """Rows to write. Building them needs no connection, so a long import can do it out of the way."""

    def __init__(self) -> None:
        self._events: list[tuple[Any, ...]] = []
        self._matches: dict[str, tuple[Any, ...]] = {}
        self._seats: dict[str, list[tuple[Any, ...]]] = {}
        self._beats: dict[str, list[float]] = {}
        self._last_played: dict[str, float] = {}

    def append(self, match_id: str, revision: int, command: str, event: Event) -> None:
        self._events.append((match_id, revision, command, KIND_OF[type(event)], event.model_dump_json()))

    def summarise(self, match: Match, *, tiebreak: bool = False) -> None:
        times = [time.timestamp() for time in round_times(match)]
        began = match.started_at or match.played_at
        started = began.timestamp() if began else UNDATED + match.order
        played = max(times, default=started)
        status = "deleted" if match.deleted else match.standings.status
        is_open = not match.deleted and (tiebreak or not match.standings.over)
        row = match.id, match.game.league, started, status, match.played, is_open, played, match.note
        self._matches[match.id] = *row, json.dumps(match.game.naming), match.order, match.game.target(match.rules)
        self._beats[match.id] = [] if match.deleted else beats_of(times)
        seats = self._seats[match.id] = []
        for place, (player, player_result) in enumerate(zip(match.everyone, player_results(match), strict=True)):
            if is_open:  # A shared win that the table has chosen to play off is no result yet.
                player_result = replace(player_result, winners=0, won=False)
            won = player_result.won if player_result.winners and not match.deleted else None
            seats.append((match.id, place, player.id, played, player_result.rank, json.dumps(vars(player_result)), won))
            if not match.deleted:
                self._last_played[player.id] = max(played, self._last_played.get(player.id, played))

    def write(self, db: Database) -> None:
        db.each("INSERT INTO events VALUES (?, ?, ?, ?, ?)", self._events)
        db.each(f"INSERT OR REPLACE INTO matches ({_COLUMNS}) VALUES (?{', ?' * 10})", self._matches.values())
        db.each("INSERT INTO beats VALUES (?, ?)", ((match, at) for match, ats in self._beats.items() for at in ats))
        db.each("DELETE FROM seats WHERE match = ?", ((match,) for match in self._matches))
        db.each("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", (s for seats in self._seats.values() for s in seats))
        # Whoever sits in a match is a player, even one who was removed or merged while it lay deleted.
        seated = "UPDATE players SET last_played = max(last_played, ?2), removed = 0, merged_into = NULL WHERE id = ?1"
        db.each(seated, self._last_played.items())
