"""The one way to write matches and players. It keeps every row that is derived from them in step."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from scorekeeper.formats.document import write_document
from scorekeeper.league.statistics import player_results, round_times
from scorekeeper.match.match import Match
from scorekeeper.match.people import PlayerRecord
from scorekeeper.match.recording import changes_of
from scorekeeper.store.changes import ChangeRows, day_of
from scorekeeper.store.database import Database
from scorekeeper.store.documents import DamagedMatch, stored_matches
from scorekeeper.store.evenings import times_to_store
from scorekeeper.store.likenesses import look_for_likenesses
from scorekeeper.store.listing import UNDATED
from scorekeeper.store.players import PlayerDirectory, player_records, work_out_who_is_who, write_player_records

REBUILT_TOGETHER = 500
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _MatchRow(NamedTuple):
    """The columns of `matches`."""

    id: str
    game: str
    started: float
    status: str
    rounds: int
    open: bool
    played: float
    note: str
    naming: str
    rules: str
    ordinal: int
    target: int | None
    day: str
    batch: str | None
    known_until: float | None


class Writer:
    """Rows to write. Building them needs no connection, so a long import can do it between taps."""

    def __init__(self) -> None:
        self.players: dict[str, PlayerRecord] = {}
        """The records to write, by id."""
        self._documents: dict[str, tuple[str, int | None]] = {}
        self._matches: dict[str, _MatchRow] = {}
        self._seats: dict[str, list[tuple[Any, ...]]] = {}
        self._round_times: dict[str, list[float]] = {}
        self._last_played: dict[str, float] = {}
        self._changes = ChangeRows()

    def add(self, match: Match, round_id: int | None = None) -> None:
        """With no `round_id`, the change came from outside the table, so late taps and Undo no longer apply."""
        body = _as_json(write_document(match))
        self._documents[match.id] = body, round_id
        self.summarise(match)

    def summarise(self, match: Match) -> None:
        """Only its derived rows."""
        times = round_times(match)
        began = match.started_at or match.played_at
        started = began.timestamp() if began else UNDATED + match.order
        played = times[-1].timestamp() if times else started
        self._matches[match.id] = _MatchRow(
            id=match.id,
            game=match.game.league,
            started=started,
            status="deleted" if match.deleted else match.standings.status,
            rounds=match.played,
            open=match.is_open,
            played=played,
            note=match.note,
            naming=json.dumps(match.game.naming),
            rules=match.rules.model_dump_json(exclude_defaults=True, exclude={"first_dealer"}),
            ordinal=match.order if match.is_undated else 0,  # As in its document, so that every phone agrees.
            target=match.target,
            day=day_of(began),
            batch=match.source.batch if match.source else None,
            known_until=match.known_until,
        )
        self._round_times[match.id] = [] if match.deleted else times_to_store([time.timestamp() for time in times])
        self._add_seats(match, played)
        self._changes.add("match", match.id, changes_of(match))

    def _add_seats(self, match: Match, played: float) -> None:
        seats = self._seats[match.id] = []
        for place, (player, result) in enumerate(zip(match.everyone, player_results(match), strict=True)):
            facts = vars(result)
            if match.is_open:  # A shared win that the table has chosen to play off is no result yet.
                facts = facts | {"winners": 0, "won": False}
            won = facts["won"] if facts["winners"] and not match.deleted else None
            seats.append((match.id, place, played, result.rank, _as_json(facts), won, player.recorded_id))
            if not match.deleted:
                self._last_played[player.id] = max(played, self._last_played.get(player.id, played))

    def write(self, db: Database) -> bool:
        """Returns whether anyone's name changed, or who is who. Every match that is held in memory is then stale."""
        has_new_seats = self._has_new_seats(db)
        write_player_records(db, self.players)
        for player_id, record in self.players.items():
            self._changes.add("player", player_id, record.changes)
        self._write_documents(db)
        self._write_summaries(db)
        self._changes.write(db)
        has_changed, reseated = work_out_who_is_who(db) if self.players or has_new_seats else (False, set())
        look_for_likenesses(db, self._matches.keys() | reseated)
        return has_changed

    def _has_new_seats(self, db: Database) -> bool:
        """Who has sat with whom bears on merges. An ordinary save changes none of that, and is spared the work."""
        if len(self._matches) != 1:
            return bool(self._matches)
        ((match_id, row),) = self._matches.items()
        sql = "SELECT seated_as, status = 'deleted' FROM seats JOIN matches ON id = match WHERE id = ? ORDER BY seat"
        return db.rows(sql, match_id) != [(seat[-1], row.status == "deleted") for seat in self._seats[match_id]]

    def _write_documents(self, db: Database) -> None:
        db.each(
            """INSERT INTO documents VALUES (?1, 1, 1, ?2) ON CONFLICT (id)
               DO UPDATE SET body = ?2, revision = revision + 1, round_id = ifnull(?3, revision + 1)""",
            ((match_id, body, round_id) for match_id, (body, round_id) in self._documents.items()),
        )
        from_outside = ((match_id,) for match_id, (_, round_id) in self._documents.items() if round_id is None)
        db.each("DELETE FROM undo_steps WHERE match = ?", from_outside)

    def _write_summaries(self, db: Database) -> None:
        if not self._matches:
            return
        columns = _MatchRow._fields
        sql = f"INSERT OR REPLACE INTO matches ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        db.each(sql, self._matches.values())
        times = ((match_id, time) for match_id, times in self._round_times.items() for time in times)
        db.each("INSERT INTO round_times VALUES (?, ?)", times)
        db.each("DELETE FROM seats WHERE match = ?", ((match_id,) for match_id in self._matches))
        seats = (seat for seats in self._seats.values() for seat in seats)
        player = "SELECT ifnull(merged_into, id) FROM players WHERE id = ?7"
        db.each(f"INSERT INTO seats VALUES (?1, ?2, ({player}), ?3, ?4, ?5, ?6, ?7)", seats)
        db.each("UPDATE players SET last_played = max(last_played, ?2) WHERE id = ?1", self._last_played.items())


def write_match(db: Database, match: Match, round_id: int | None = None) -> bool:
    writer = Writer()
    writer.add(match, round_id)
    return writer.write(db)


def write_player(db: Database, player_id: str, record: PlayerRecord) -> None:
    writer = Writer()
    writer.players[player_id] = record
    writer.write(db)


def rebuild_summaries(db: Database) -> None:
    """Derive every summary row afresh, after a migration. A damaged match keeps the rows that it had."""
    ids = [match_id for (match_id,) in db.rows("SELECT id FROM documents")]
    for start in range(0, len(ids), REBUILT_TOGETHER):
        writer = Writer()
        for stored in stored_matches(db, ids[start : start + REBUILT_TOGETHER], PlayerDirectory(db)):
            with suppress(DamagedMatch):
                writer.summarise(stored.read())
        writer.write(db)
    writer = Writer()
    writer.players = player_records(db)
    writer.write(db)
