"""Pairs of matches that look like one match entered twice. They are looked for whenever a match is written."""

import json
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.match.likeness import look_alike
from scorekeeper.store.database import Database
from scorekeeper.store.documents import DamagedMatch, stored_matches

MOST_IN_AN_EVENING = 200
"""Of one game. Only so many are compared with, so that a file with thousands under one date stays quick."""
_POSITION = "SELECT json_extract(body, '$.source.row') FROM documents WHERE documents.id = matches.id AND batch NOTNULL"
_COLUMNS = f"id, batch, ({_POSITION}), played, ifnull(known_until, started)"
_COUNTED = "status NOT IN ('deleted', 'abandoned') AND rounds AND day != ''"


class _Row(NamedTuple):
    id: str
    batch: str | None
    """None for a match that was scored in the app."""
    position: float | None
    """Its row in its file."""
    played: float
    known_until: float


def _entered_apart(one: _Row, other: _Row) -> bool:
    """Rows of one file are two matches. So are two where either was begun by a phone that had all of the other."""
    if one.id == other.id:
        return False
    if one.batch is not None or other.batch is not None:
        # Two phones that import editions apart may each add a match for the same row.
        is_same_row = one.position is not None and one.position == other.position
        return one.batch != other.batch or is_same_row
    return one.known_until < other.played and other.known_until < one.played


def look_for_likenesses(db: Database, match_ids: Collection[str]) -> None:
    ids = json.dumps(list(match_ids))
    among = "IN (SELECT value FROM json_each(?1))"
    db.rows(f"DELETE FROM likenesses WHERE match {among} OR other {among}", ids)
    evenings: dict[tuple[str, str], list[_Row]] = defaultdict(list)
    for day, game, *row in db.rows(f"SELECT day, game, {_COLUMNS} FROM matches WHERE id {among} AND {_COUNTED}", ids):
        evenings[day, game].append(_Row(*row))
    for (day, game), written in evenings.items():
        sql = f"SELECT {_COLUMNS} FROM matches INDEXED BY matches_by_day WHERE day = ? AND game = ? AND {_COUNTED}"
        evening = [_Row(*row) for row in db.rows(f"{sql} LIMIT ?", day, game, MOST_IN_AN_EVENING)]
        pairs = {
            tuple(sorted((one.id, other.id))) for one in written for other in evening if _entered_apart(one, other)
        }
        db.each("INSERT INTO likenesses VALUES (?, ?)", [pair for pair in pairs if _are_alike(db, *pair)])


def _are_alike(db: Database, one: str, other: str) -> bool:
    players = [db.rows("SELECT player FROM seats WHERE match = ? ORDER BY player", match) for match in (one, other)]
    with suppress(DamagedMatch):
        return players[0] == players[1] and look_alike(*(each.read() for each in stored_matches(db, (one, other))))
    return False


def likenesses(db: Database) -> list[tuple[str, str]]:
    """The latest first."""
    return db.rows("SELECT match, other FROM likenesses CROSS JOIN matches ON id = match ORDER BY played DESC, 1, 2")


def deleted_beside(db: Database, match_ids: Collection[str]) -> list[str]:
    """The deleted matches of the same evenings as these."""
    days = "SELECT day FROM matches WHERE id IN (SELECT value FROM json_each(?))"
    sql = f"SELECT id FROM matches WHERE day IN ({days}) AND status = 'deleted'"
    return [match_id for (match_id,) in db.rows(sql, json.dumps(list(match_ids)))]
