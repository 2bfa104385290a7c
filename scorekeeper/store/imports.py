"""Matches as they were when imported, whatever has been done to them since."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.store.database import Database


@dataclass(frozen=True)
class Imported:
    match_id: str
    marks: list[str]
    """Whatever `import_command` was given."""
    start: str
    """The event, as JSON."""
    names: list[str]
    """What its players are called now."""
    is_deleted: bool


def import_command(revision: int, marks: Iterable[str]) -> str:
    return " ".join(["import", str(revision), *marks])


def earlier_imports(db: Database, ids: Sequence[str], openings: Iterable[Mapping[str, Any] | None]) -> list[Imported]:
    """Those with one of these as id or first mark, or that open with one of these entries. The latest come first."""
    found = db.rows(
        """SELECT e.match, command, body, status = 'deleted',
                  (SELECT json_group_object(seat, name) FROM seats JOIN players p ON p.id = player WHERE match = m.id)
           FROM events e JOIN matches m ON m.id = e.match
           WHERE kind = 'started' AND command LIKE 'import %' AND json_valid(body) AND (
               e.match IN (SELECT value FROM json_each(?1))
               OR substr(command, length('import ' || revision) + 2, 36) IN (SELECT value FROM json_each(?1))
               OR ifnull(json_extract(body, '$.entries[0]'), 'null') IN (SELECT value FROM json_each(?2)))
           ORDER BY revision DESC, m.started, m.id""",
        json.dumps(list(ids)),
        json.dumps([json.dumps(entry, separators=(",", ":"), ensure_ascii=False) for entry in openings]),
    )
    return [
        Imported(match, command.split()[2:], body, [name for _, name in sorted(json.loads(names).items())], bool(gone))
        for match, command, body, gone, names in found
    ]
