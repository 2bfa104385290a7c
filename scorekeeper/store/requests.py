"""The latest requests that changed a match, so that one which comes twice is obeyed once."""

from hashlib import sha256

from scorekeeper.store.database import Database

KEPT = 200


def _hash(command: object) -> str:
    return sha256(ascii(command).encode()).hexdigest()[:16]


def note_request(db: Database, match_id: str, request_id: str, revision: int, command: object) -> None:
    """`revision` is the one that it was asked of."""
    db.rows("INSERT INTO requests VALUES (?, ?, ?, ?)", match_id, request_id, revision, _hash(command))
    db.rows("DELETE FROM requests WHERE rowid <= (SELECT max(rowid) FROM requests) - ?", KEPT)


def was_obeyed(db: Database, match_id: str, request_id: str) -> bool:
    return bool(db.value("SELECT 1 FROM requests WHERE match = ? AND id = ?", match_id, request_id))


def was_asked_of(db: Database, match_id: str, revision: int, command: object) -> bool:
    """Whether anyone's request did this very thing to that revision."""
    sql = "SELECT 1 FROM requests WHERE match = ? AND revision = ? AND command = ?"
    return bool(db.value(sql, match_id, revision, _hash(command)))
