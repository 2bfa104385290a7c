"""Lists of matches and players' showings, read from the derived rows without folding a log."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.match.standings import Status
from scorekeeper.match.statistics import Showing
from scorekeeper.store.database import Database


@dataclass(frozen=True)
class Filter:
    game: str | None = None
    player: str | None = None
    unfinished: bool = False


@dataclass(frozen=True)
class Summary:
    id: str
    game: AnyGame
    started_at: datetime
    status: Status
    rounds: int
    is_open: bool
    names: tuple[str, ...]
    showings: tuple[Showing, ...]


def summaries(db: Database, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
    """Matches, newest first."""
    source, order = "matches m", "m.started DESC, m.id DESC"
    conditions: dict[str, tuple[Any, ...]] = {"status != 'deleted'": ()}
    if wanted.player:
        source, order = "seats s JOIN matches m ON m.id = s.match", "s.started DESC, s.match DESC"
        conditions["s.player = ?"] = (wanted.player,)
    if wanted.game:
        conditions["game = ?"] = (wanted.game,)
    if wanted.unfinished:
        conditions["open"] = ()
    found = db.rows(
        f"SELECT id, game, m.started, status, rounds, open FROM {source}"
        f" WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT ? OFFSET ?",
        *(value for values in conditions.values() for value in values),
        limit,
        offset,
    )
    return [_summary(db, *row) for row in found]


def _summary(db: Database, match: str, game: str, started: float, status: Status, rounds: int, is_open: int) -> Summary:
    seats = db.rows("SELECT name, showing FROM seats JOIN players ON id = player WHERE match = ? ORDER BY seat", match)
    names = tuple(name for name, _ in seats)
    showings = tuple(Showing(**json.loads(showing)) for _, showing in seats)
    started_at = datetime.fromtimestamp(started, UTC)
    return Summary(match, GAMES[game], started_at, status, rounds, bool(is_open), names, showings)


def match_ids(db: Database) -> list[str]:
    """Every match, oldest first."""
    return [row[0] for row in db.rows("SELECT id FROM matches WHERE status != 'deleted' ORDER BY started, id")]


def showings_of(db: Database, player: str, game: str) -> Iterator[tuple[Showing, dict[str, int]]]:
    """A player's showings, oldest first, each with the other players' ranks. The query runs at the call."""
    found = db.rows(
        """SELECT showing,
                  (SELECT json_group_object(player, rank) FROM seats o WHERE o.match = s.match AND o.seat != s.seat)
           FROM seats s JOIN matches m ON m.id = s.match
           WHERE player = ? AND game = ? AND status NOT IN ('deleted', 'abandoned')
           ORDER BY s.started, s.match""",
        player,
        game,
    )
    return ((Showing(**json.loads(showing)), json.loads(ranks)) for showing, ranks in found)
