"""A group's records as they are stored, and what has changed here since they were written."""

import json
import zlib
from collections.abc import Iterable
from functools import reduce
from operator import xor
from typing import Any, NamedTuple

from scorekeeper.store.database import Database


class RecordRow(NamedTuple):
    """What is looked up about a record without reading it."""

    key: str
    bucket: str
    hash: int
    is_shared: bool
    scorer: str = ""
    conflicts: int = 0


def write_record(db: Database, filed: RecordRow, versions: object) -> None:
    packed = zlib.compress(json.dumps(versions, separators=(",", ":")).encode())
    db.rows("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?)", *filed, packed)


def read_record(db: Database, key: str) -> list[Any]:
    packed = db.value("SELECT versions FROM records WHERE key = ?", key)
    return list(json.loads(zlib.decompress(packed))) if packed else []


def record_row(db: Database, key: str) -> RecordRow | None:
    found = db.rows("SELECT key, bucket, hash, is_shared, scorer, conflicts FROM records WHERE key = ?", key)
    return RecordRow(*found[0]) if found else None


def set_resolution(db: Database, key: str, scorer: str, conflicts: int) -> tuple[str, int]:
    """Note who scores a match, and how many versions conflict. Returns what was noted until now."""
    noted: tuple[str, int] = db.rows("SELECT scorer, conflicts FROM records WHERE key = ?", key)[0]
    if noted != (scorer, conflicts):
        db.rows("UPDATE records SET (scorer, conflicts) = (?, ?) WHERE key = ?", scorer, conflicts, key)
    return noted


def keys_from(db: Database, start: str) -> list[str]:
    return [key for (key,) in db.rows("SELECT key FROM records WHERE key >= ?1 AND key < ?1 || char(1114111)", start)]


def buckets(db: Database) -> list[str]:
    return [bucket for (bucket,) in db.rows("SELECT DISTINCT bucket FROM records")]


def hashes_in(db: Database, bucket: str) -> list[tuple[str, int]]:
    """With their keys, the latest to change first."""
    return db.rows("SELECT key, hash FROM records WHERE bucket = ? ORDER BY rowid DESC", bucket)


def sum_of(db: Database, bucket: str) -> int:
    return reduce(xor, (found for (found,) in db.rows("SELECT hash FROM records WHERE bucket = ?", bucket)), 0)


def unshared(db: Database, limit: int = -1) -> list[tuple[str, int]]:
    """With their hashes, the latest to change first."""
    found = "SELECT key, hash FROM records INDEXED BY records_unshared WHERE NOT is_shared"
    return db.rows(f"{found} ORDER BY rowid DESC LIMIT ?", limit)


def unshared_buckets(db: Database) -> set[str]:
    return {row[0] for row in db.rows("SELECT bucket FROM records INDEXED BY records_unshared WHERE NOT is_shared")}


def set_shared(db: Database, column: str, values: Iterable[str]) -> None:
    db.each(f"UPDATE records SET is_shared = 1 WHERE {column} = ? AND NOT is_shared", ((value,) for value in values))


def set_unshared(db: Database, buckets: Iterable[str]) -> None:
    db.each("UPDATE records SET is_shared = 0 WHERE bucket = ?", ((bucket,) for bucket in buckets))


def with_conflicts(db: Database) -> list[str]:
    return [key for (key,) in db.rows("SELECT key FROM records INDEXED BY records_with_conflicts WHERE conflicts")]


def unrecorded(db: Database, limit: int = -1) -> list[str]:
    return [match for (match,) in db.rows("SELECT match FROM unrecorded ORDER BY rowid LIMIT ?", limit)]


def is_unrecorded(db: Database, match_id: str) -> bool:
    return bool(db.value("SELECT 1 FROM unrecorded WHERE match = ?", match_id))


def set_recorded(db: Database, match_ids: Iterable[str]) -> None:
    db.each("DELETE FROM unrecorded WHERE match = ?", ((match,) for match in match_ids))
