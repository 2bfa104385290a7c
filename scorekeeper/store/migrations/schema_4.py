"""Database version 4: each match's log of events becomes one document, and each player gets one too."""

import json
import sqlite3
from collections import defaultdict
from contextlib import suppress

from scorekeeper.store.migrations import release_2_logs
from scorekeeper.store.migrations.release_1_logs import JoinedReplay, Log, draft_of
from scorekeeper.store.migrations.release_2_logs import Event, since_last_start
from scorekeeper.store.migrations.replay import Replay, document_of

STEPS_KEPT = 50
MATCHES_WITH_STEPS = 20
COLOURS = 8
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)

_BEFORE = (
    "DROP TRIGGER unrecorded_insert",
    "DROP TRIGGER unrecorded_delete",
    """CREATE TABLE documents (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,  -- rises with every change to the match
        round_id INTEGER NOT NULL,  -- the revision at which the round that is being entered was begun
        body TEXT NOT NULL
    )""",
    """CREATE TABLE undo_steps (  -- Two stacks for a match, each with its top in its highest row.
        match TEXT NOT NULL,
        stack TEXT NOT NULL,  -- 'undo' or 'redo'
        document TEXT NOT NULL,
        details TEXT NOT NULL
    )""",
    "CREATE INDEX undo_steps_by_match ON undo_steps (match, stack)",
    "CREATE TABLE requests (match TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL, command TEXT NOT NULL)",
    "ALTER TABLE players ADD COLUMN document TEXT NOT NULL DEFAULT '{}'",  # The other columns are derived from it.
    "ALTER TABLE named_rules ADD COLUMN changes TEXT NOT NULL DEFAULT '[]'",
    # The rest is derived from the documents.
    "ALTER TABLE matches ADD COLUMN rules TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE matches ADD COLUMN day TEXT",
    "ALTER TABLE matches ADD COLUMN batch TEXT",
    "ALTER TABLE matches ADD COLUMN known_until REAL",
    "CREATE INDEX matches_by_day ON matches (day, game)",
    "ALTER TABLE seats ADD COLUMN seated_as TEXT",
    "UPDATE seats SET seated_as = player",
    "CREATE TABLE likenesses (match TEXT, other TEXT, PRIMARY KEY (match, other)) WITHOUT ROWID",
    """CREATE TABLE changes (
        id TEXT PRIMARY KEY,
        at REAL NOT NULL,
        day TEXT NOT NULL,
        author TEXT NOT NULL,
        parts INTEGER NOT NULL DEFAULT 0,  -- this and the columns below count its rows in change_parts
        matches INTEGER NOT NULL DEFAULT 0,
        in_force INTEGER NOT NULL DEFAULT 0,
        results INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX changes_by_time ON changes (at)",
    "CREATE INDEX changes_by_day ON changes (day, author)",
    """CREATE TABLE change_parts (
        change TEXT NOT NULL,
        kind TEXT NOT NULL,  -- 'match', 'player' or 'rules'
        record TEXT NOT NULL,
        in_force INTEGER NOT NULL,
        alters_result INTEGER NOT NULL,
        PRIMARY KEY (change, kind, record)
    ) WITHOUT ROWID""",
    "CREATE INDEX change_parts_by_record ON change_parts (record)",
    *(
        f"""CREATE TRIGGER change_part_{event} AFTER {event} ON change_parts BEGIN
                UPDATE changes SET parts = parts {sign} 1, matches = matches {sign} ({row}.kind = 'match'),
                    in_force = in_force {sign} {row}.in_force, results = results {sign} {row}.alters_result
                WHERE id = {row}.change;
            END"""
        for event, row, sign in (("insert", "new", "+"), ("delete", "old", "-"))
    ),
    "DELETE FROM ladders",  # The rating has another model.
    "DROP INDEX records_by_tables",
    "ALTER TABLE records DROP COLUMN tables",
    "DROP TABLE later_messages",  # Their senders still hold them, and send them again after the update.
)
_AFTER = (
    "DROP TABLE events",
    "ALTER TABLE drafts DROP COLUMN tiebreak",
    "ALTER TABLE beats RENAME TO round_times",
    "ALTER TABLE seats RENAME COLUMN showing TO result",
    "ALTER TABLE records RENAME COLUMN mark TO hash",
    "ALTER TABLE records RENAME COLUMN rivals TO conflicts",
    "DROP INDEX records_with_rivals",
    "CREATE INDEX records_with_conflicts ON records (key) WHERE conflicts",
    *(
        f"""CREATE TRIGGER unrecorded_{name} AFTER {event} ON documents
            WHEN EXISTS (SELECT 1 FROM settings WHERE name = 'member') BEGIN
                INSERT INTO unrecorded SELECT new.id WHERE new.id NOT IN (SELECT match FROM unrecorded);
            END"""
        for name, event in (("insert", "INSERT"), ("update", "UPDATE OF revision"))
    ),
)


def migrate(db: sqlite3.Connection) -> None:
    for statement in _BEFORE:
        db.execute(statement)
    _convert_players(db)
    _convert_matches(db)
    for statement in _AFTER:
        db.execute(statement)


def _convert_players(db: sqlite3.Connection) -> None:
    is_group = db.execute("SELECT 1 FROM settings WHERE name = 'member'").fetchone()
    rows = db.execute("SELECT rowid, id, name, colour, guest, removed, merged_into FROM players").fetchall()
    for number, player, name, colour, guest, removed, merged_into in rows:
        colour = (number - 1) % COLOURS if colour is None else colour
        document = {"name": name, "colour": colour, "guest": bool(guest), "removed": bool(removed)}
        if merged_into:
            document["same_as"] = merged_into
        if merged_into and is_group:
            # Release 2.0 worked some merges out afresh on each phone. As a change, this one reaches every phone.
            merge = {"id": f"merged {player}", "kind": "merged-for-good", "after": {"same_as": merged_into}}
            document["changes"] = [merge]
        db.execute("UPDATE players SET document = ? WHERE id = ?", (json.dumps(document), player))


def _convert_matches(db: sqlite3.Connection) -> None:
    latest = db.execute("SELECT id FROM matches ORDER BY played DESC LIMIT ?", (MATCHES_WITH_STEPS,))
    with_steps = {match for (match,) in latest}
    older: dict[str, Log] = defaultdict(Log)
    for (match,) in db.execute("SELECT id FROM matches").fetchall():
        with suppress(*_DAMAGE):
            events = _events_of(db, match)
            if "facts" in since_last_start(events)[0].body:
                _store(db, match, match, release_2_logs.replayed(events), with_steps=match in with_steps)
            else:
                seats = db.execute("SELECT player FROM seats WHERE match = ? ORDER BY seat", (match,))
                older[match] = Log(events, [player for (player,) in seats])
    _convert_release_1(db, dict(older), with_steps)
    # What could not be replayed is kept as it was, for whoever opens it to be told of.
    db.execute(
        """INSERT INTO documents SELECT match, 1, 1, json_object('damaged', json_group_array(json_array(kind, body)))
           FROM events WHERE match IN (SELECT id FROM matches EXCEPT SELECT id FROM documents) GROUP BY match"""
    )


def _events_of(db: sqlite3.Connection, match: str) -> list[Event]:
    rows = db.execute("SELECT command, kind, body FROM events WHERE match = ? ORDER BY revision", (match,))
    return [Event(command, kind, json.loads(body)) for command, kind, body in rows]


def _convert_release_1(db: sqlite3.Connection, logs: dict[str, Log], with_steps: set[str]) -> None:
    """Release 2.0 converted these logs too, but left behind that of a line-up which had been undone in 1.0."""
    followed = {log.follows for log in logs.values()}
    joined_to: dict[str, str] = {}
    for (last,) in db.execute("SELECT id FROM matches ORDER BY status = 'deleted', started").fetchall():
        if last in logs and last not in followed and not logs[last].is_withdrawn:
            with suppress(*_DAMAGE):
                joined = JoinedReplay(logs, last)
                match = next(part for part in joined.ids if part not in joined_to)
                _store(db, match, last, joined.replay, with_steps=last in with_steps)
                joined_to |= {part: match for part in joined.ids if part not in joined_to}
    for part, log in logs.items():
        match = joined_to.get(part, part)
        if match != part:
            db.execute("INSERT OR REPLACE INTO former_ids VALUES (?, ?)", (part, match))
            db.execute("UPDATE tables SET match = ? WHERE match = ?", (match, part))
        if match != part or log.is_withdrawn:
            db.execute("DELETE FROM matches WHERE id = ?", (part,))
            for table in ("seats", "drafts", "sittings"):
                db.execute(f"DELETE FROM {table} WHERE match = ?", (part,))


def _store(db: sqlite3.Connection, match: str, last_part: str, replay: Replay, *, with_steps: bool) -> None:
    tiebreak, draft = db.execute("SELECT tiebreak, body FROM drafts WHERE match = ?", (last_part,)).fetchone() or (
        0,
        "",
    )
    agreed = replay.agreed(len(replay.past))
    document = document_of(
        replay.state, source=replay.source, earlier=replay.earlier, tiebreak=bool(tiebreak), agreed=agreed
    )
    (revision,) = db.execute("SELECT count(*) FROM events WHERE match = ?", (last_part,)).fetchone()
    db.execute("INSERT INTO documents VALUES (?1, ?2, ?2, ?3)", (match, revision, json.dumps(document)))
    if last_part != match:
        db.execute("DELETE FROM drafts WHERE match = ?", (match,))
        db.execute("UPDATE drafts SET match = ? WHERE match = ?", (match, last_part))
        db.execute("UPDATE OR REPLACE sittings SET match = ? WHERE match = ?", (match, last_part))
    if draft:
        db.execute("UPDATE drafts SET body = ? WHERE match = ?", (json.dumps(draft_of(json.loads(draft))), match))
    if with_steps:
        _store_steps(db, match, replay)


def _store_steps(db: sqlite3.Connection, match: str, replay: Replay) -> None:
    steps = [*replay.past, *reversed(replay.future)]
    done = len(replay.past)
    rows = []
    for at in range(max(0, done - STEPS_KEPT), done):
        before, after, entered = steps[at]
        is_tiebreak = any(entry.get("tiebreak") and entry not in before["entries"] for entry in after["entries"])
        rows.append(("undo", document_of(before, agreed=replay.agreed(at), tiebreak=is_tiebreak), entered))
    for at in reversed(range(done, min(len(steps), done + STEPS_KEPT))):
        rows.append(("redo", document_of(steps[at].after, agreed=replay.agreed(at + 1)), steps[at].entered))
    for stack, document, entered in rows:
        details = json.dumps({"entered": entered})
        db.execute("INSERT INTO undo_steps VALUES (?, ?, ?, ?)", (match, stack, json.dumps(document), details))
