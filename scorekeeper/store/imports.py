"""Matches as they were when imported, whatever has been done to them since."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.store.database import Database


@dataclass(frozen=True)
class Imported:
    match_id: str
    start: str
    """The event, as JSON."""
    names: list[str]
    """What its players are called now."""
    is_deleted: bool


def earlier_imports(
    db: Database, ids: Sequence[str], openings: Sequence[object], marks: Sequence[str]
) -> list[Imported]:
    """Those with one of these as id or slot, as their first entry's first list, or as their names. Latest first."""
    found = db.rows(
        """SELECT e.match, body, status = 'deleted',
                  (SELECT json_group_object(seat, name) FROM seats JOIN players p ON p.id = player WHERE match = m.id)
           FROM events e JOIN matches m ON m.id = e.match
           WHERE kind = 'started' AND json_valid(body) AND json_type(body, '$.source') = 'object' AND (
               e.match IN (SELECT value FROM json_each(?1))
               OR json_extract(body, '$.source.slot') IN (SELECT value FROM json_each(?1))
               OR json_extract(body, '$.source.names') IN (SELECT value FROM json_each(?3))
               OR ifnull((SELECT value FROM json_each(body, '$.entries[0]') WHERE type = 'array'), 'null')
                   IN (SELECT value FROM json_each(?2)))
           ORDER BY revision DESC, m.started, m.id""",
        json.dumps(list(ids)),
        json.dumps([json.dumps(values, separators=(",", ":"), ensure_ascii=False) for values in openings]),
        json.dumps(marks),
    )
    return [
        Imported(match, body, [name for _, name in sorted(json.loads(names).items())], bool(gone))
        for match, body, gone, names in found
    ]


def is_from_sheet(db: Database, match_id: str) -> bool:
    first = "SELECT json_extract(body, '$.source.is_sheet') FROM events WHERE match = ? AND revision = 1"
    return bool(db.value(first, match_id))


def last_at_a_table(db: Database, league: str | None) -> str | None:
    """The id of the match begun last among those that were played here."""
    found: str | None = db.value(
        """SELECT id FROM sittings JOIN matches ON id = match WHERE status != 'deleted' AND game = ifnull(?, game)
           ORDER BY started DESC LIMIT 1""",
        league,
    )
    return found
