"""Finding the matches that earlier imports brought."""

import json
from collections.abc import Iterable

from scorekeeper.store.database import Database


def imported_on(db: Database, days: Iterable[str] | None) -> list[str]:
    """The ids of all that came with any import which has a match on one of these days, or with no date.

    With None, of all that was ever imported.
    """
    if days is None:
        return [match_id for (match_id,) in db.rows("SELECT id FROM matches WHERE batch IS NOT NULL ORDER BY started")]
    batches = "SELECT batch FROM matches WHERE day IN (SELECT value FROM json_each(?))"
    rows = db.rows(f"SELECT id FROM matches WHERE batch IN ({batches}) ORDER BY started", json.dumps(["", *days]))
    return [match_id for (match_id,) in rows]


def imported_with(db: Database, ids: Iterable[str]) -> list[str]:
    """The ids of those of these matches that are here, and of all that came with them."""
    wanted = "id IN (SELECT value FROM json_each(?1))"
    sql = f"SELECT id FROM matches WHERE {wanted} OR batch IN (SELECT batch FROM matches WHERE {wanted})"
    return [match_id for (match_id,) in db.rows(f"{sql} ORDER BY started", json.dumps(list(ids)))]


def last_at_a_table(db: Database, league: str | None) -> str | None:
    """The id of the match begun last among those that were played here."""
    found: str | None = db.value(
        """SELECT id FROM sittings JOIN matches ON id = match WHERE status != 'deleted' AND game = ifnull(?, game)
           ORDER BY started DESC LIMIT 1""",
        league,
    )
    return found
