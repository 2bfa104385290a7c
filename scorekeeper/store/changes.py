"""An index of the changes that the records hold, so that the latest are listed without reading every record."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from scorekeeper.match.changes import Change, in_force
from scorekeeper.store.database import Database

RecordKind = Literal["match", "player", "rules"]
NIGHT = timedelta(hours=6)


def day_of(time: datetime | None) -> str:
    """The date of its evening, by its own clock: the small hours belong to the day before. Empty for no time."""
    return (time - NIGHT).date().isoformat() if time else ""


class ChangeRow(NamedTuple):
    id: str
    day: str
    author: str
    parts: int
    matches: int
    in_force: int
    """How many of its parts have not been undone."""
    results: int
    """How many results it altered."""


class ChangeRows:
    """Rows to write. Building them needs no connection."""

    def __init__(self) -> None:
        self._records: list[tuple[str]] = []
        self._changes: dict[str, tuple[str, float, str, str]] = {}
        self._parts: list[tuple[str, str, str, bool, bool]] = []

    def add(self, kind: RecordKind, record: str, changes: Sequence[Change]) -> None:
        self._records.append((record,))
        standing = {change.id for change in in_force(changes)}
        for change in changes:
            if not (change.before or change.undoes):  # There is nothing to take back.
                continue
            if change.id not in self._changes:
                at = change.at.timestamp() if change.at else 0
                self._changes[change.id] = change.id, at, day_of(change.at), change.by
            self._parts.append((change.id, kind, record, change.id in standing, change.alters_result))

    def write(self, db: Database) -> None:
        db.each("DELETE FROM change_parts WHERE record = ?", self._records)
        db.each("INSERT OR IGNORE INTO changes (id, at, day, author) VALUES (?, ?, ?, ?)", self._changes.values())
        db.each("INSERT OR IGNORE INTO change_parts VALUES (?, ?, ?, ?, ?)", self._parts)


def latest_changes(db: Database, limit: int, offset: int = 0, match_id: str | None = None) -> list[ChangeRow]:
    """Of one match, or of everything."""
    wanted, values = "parts", []
    if match_id:
        wanted, values = "id IN (SELECT change FROM change_parts WHERE record = ?)", [match_id]
    sql = f"SELECT {', '.join(ChangeRow._fields)} FROM changes WHERE {wanted} ORDER BY at DESC, rowid DESC"
    return [ChangeRow(*row) for row in db.rows(f"{sql} LIMIT ? OFFSET ?", *values, limit, offset)]


def changes_of_evening(db: Database, day: str, author: str) -> dict[str, bool]:
    """The ids of one person's changes, each with whether it is in force."""
    rows = db.rows("SELECT id, in_force FROM changes WHERE day = ? AND author = ? AND parts", day, author)
    return {change_id: bool(count) for change_id, count in rows}


def parts_of(db: Database, change_id: str, limit: int = -1) -> list[tuple[RecordKind, str]]:
    """The records that it changed, matches first."""
    return db.rows("SELECT kind, record FROM change_parts WHERE change = ? ORDER BY 1, 2 LIMIT ?", change_id, limit)
