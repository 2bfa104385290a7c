"""Evenings and results over a period, from the derived rows."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.store.database import Database
from scorekeeper.store.listing import AT_TABLE

EVENING_GAP = 6 * 3600
SLICE = 250
"""Matches that one query adds up: a millisecond or two."""


def _at(table: int | None) -> tuple[str, tuple[int, ...]]:
    return ("status != 'deleted'", ()) if table is None else (f"status != 'deleted' AND {AT_TABLE}", (table,))


def evening_of(db: Database, moment: float, table: int | None = None) -> tuple[float, float] | None:
    """When the latest evening begun by this moment began, and when its matches up to then were last played."""
    kept, values = _at(table)
    evening, before = None, (moment, "\U0010ffff")
    while found := db.rows(
        f"SELECT started, id, coalesce(played, started) FROM matches m WHERE (started, id) < (?, ?) AND {kept}"
        " ORDER BY started DESC, id DESC LIMIT ?",
        *before,
        *values,
        SLICE if evening else 16,
    ):
        for started, _, played in found:
            if evening and evening[0] - played >= EVENING_GAP:
                return evening
            evening = (started, max(played, evening[1]) if evening else played)
        before = found[-1][:2]
    return evening


def results(db: Database, since: float, game: str | None = None, table: int | None = None) -> Iterator[list[Any]]:
    """Slices of rows, to be added up: player id, matches with a result, wins, the sum of their places, how many."""
    kept, values = _at(table)
    wanted = (*values, game) if game else values
    after = f"(m.started, m.id) > (?, ?) AND {kept}{' AND game = ?' if game else ''}"
    start = (since, "")
    while True:
        chosen = f"SELECT started, id FROM matches m WHERE {after} ORDER BY started, id LIMIT {SLICE}"
        ends = db.rows(f"SELECT * FROM ({chosen}) ORDER BY started DESC, id DESC LIMIT 1", *start, *wanted)
        if not ends:
            return
        yield db.rows(
            f"SELECT player, count(*), sum(won), sum(rank), sum(rank > 0) FROM ({chosen}) c JOIN seats ON match = c.id"
            " WHERE won IS NOT NULL GROUP BY player",
            *start,
            *wanted,
        )
        start = ends[0]


def count_results(db: Database, since: float, table: int | None) -> int:
    kept, values = _at(table)
    decided = "SELECT 1 FROM seats WHERE match = m.id AND seat = 0 AND won IS NOT NULL"
    return int(
        db.value(f"SELECT count(*) FROM matches m WHERE started >= ? AND {kept} AND EXISTS ({decided})", since, *values)
    )
