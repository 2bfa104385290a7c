"""Removing matches for good, once they have moved to a group. Deleting a match only marks it."""

from collections.abc import Iterable, Sequence

from scorekeeper.store.database import Database
from scorekeeper.store.players import player_records
from scorekeeper.store.writer import Writer

_BY_MATCH = (
    ("documents", "id"),
    ("matches", "id"),
    ("change_parts", "record"),
    ("likenesses", "other"),
    *(
        (table, "match")
        for table in ("seats", "drafts", "undo_steps", "likenesses", "sittings", "tables", "former_ids")
    ),
)


def erase_matches(db: Database, match_ids: Sequence[str], moved_players: Iterable[str]) -> None:
    """Those of `moved_players` who are left with no match are no longer listed."""
    for table, column in _BY_MATCH:
        db.each(f"DELETE FROM {table} WHERE {column} = ?", ((match_id,) for match_id in match_ids))
    writer = Writer()
    records = player_records(db)
    for player_id in records.keys() & set(moved_players):
        if not db.value("SELECT 1 FROM seats WHERE player = ?", player_id):
            writer.players[player_id] = records[player_id].model_copy(update={"removed": True})
    writer.write(db)
