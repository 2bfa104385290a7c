"""Lists of matches and players' showings, read from the derived rows without folding a log."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.match.players import Player
from scorekeeper.match.standings import Status
from scorekeeper.match.statistics import Showing
from scorekeeper.store.database import Database
from scorekeeper.store.players import PLAYER

AT_TABLE = "m.id IN (SELECT match FROM sittings WHERE number = ?)"
UNDATED = -1e12
"""An undated match is filed at this time plus its `order`, and so before every other."""
DATED = -1e11


def time_of(filed: float) -> datetime | None:
    return datetime.fromtimestamp(filed, UTC) if filed > DATED else None


@lru_cache(maxsize=256)
def game_of(league: str, naming: str) -> AnyGame:
    """From a match's `game` and `naming` columns."""
    game = GAMES[league.partition(":")[0]]
    return game.under(game.rules_type(**json.loads(naming)))


def games_played(db: Database) -> list[AnyGame]:
    """One for each league that has a match, as its latest match has it, the latest first."""
    found = "SELECT game, naming, max(started) FROM matches WHERE status != 'deleted' GROUP BY game ORDER BY 3 DESC"
    return [game_of(league, naming) for league, naming, _ in db.rows(found)]


def last_undated(db: Database) -> int:
    """The highest `order` in use."""
    return int(db.value("SELECT ifnull(max(started), ?1) - ?1 FROM matches WHERE started < ?2", UNDATED, DATED))


@dataclass(frozen=True)
class Filter:
    game: str | None = None
    """A game's `league`."""
    player: str | None = None
    unfinished: bool = False
    deleted: bool = False
    table: int | None = None
    since: float | None = None


@dataclass(frozen=True)
class Summary:
    id: str
    game: AnyGame
    started_at: datetime | None
    status: Status
    rounds: int
    is_open: bool
    note: str
    players: tuple[Player, ...]
    showings: tuple[Showing, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def winners(self) -> list[str]:
        return [name for name, showing in zip(self.names, self.showings, strict=True) if showing.won]

    @property
    def order(self) -> list[int]:
        """From first place to last, and then those who left."""
        return sorted(range(len(self.players)), key=lambda seat: self.showings[seat].rank or len(self.players) + 1)


def summaries(db: Database, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
    """Matches, newest first."""
    source, order = "matches m", "m.started DESC, m.id DESC"
    conditions: dict[str, tuple[Any, ...]] = {"status = 'deleted'" if wanted.deleted else "status != 'deleted'": ()}
    if wanted.player:
        source, order = "seats s JOIN matches m ON m.id = s.match", "s.started DESC, s.match DESC"
    if wanted.unfinished:
        conditions["open"] = ()
    given = {
        "s.player = ?": wanted.player,
        "game = ?": wanted.game,
        "m.started >= ?": wanted.since,
        AT_TABLE: wanted.table,
    }
    conditions |= {condition: (value,) for condition, value in given.items() if value is not None}
    found = db.rows(
        f"SELECT id, game, m.started, status, rounds, open, note, naming FROM {source}"
        f" WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT ? OFFSET ?",
        *(value for values in conditions.values() for value in values),
        limit,
        offset,
    )
    return [_summary(db, *row) for row in found]


def _summary(
    db: Database,
    match: str,
    game: str,
    started: float,
    status: Status,
    rounds: int,
    is_open: int,
    note: str,
    naming: str,
) -> Summary:
    seated = "FROM seats JOIN players ON id = player WHERE match = ? ORDER BY seat"
    seats = db.rows(f"SELECT showing, {PLAYER} {seated}", match)
    players = tuple(Player(*player) for _, *player in seats)
    showings = tuple(Showing(**json.loads(showing)) for showing, *_ in seats)
    started_at = time_of(started)
    return Summary(match, game_of(game, naming), started_at, status, rounds, bool(is_open), note, players, showings)


def match_ids(db: Database, *, deleted: bool = False) -> list[str]:
    """Oldest first."""
    return [
        row[0] for row in db.rows("SELECT id FROM matches WHERE (status = 'deleted') = ? ORDER BY started, id", deleted)
    ]


def showings_of(db: Database, player: str, game: str, since: float) -> Iterator[tuple[Showing, dict[str, int]]]:
    """A player's showings, oldest first, each with the ranks of the others who stayed. The query runs at the call."""
    found = db.rows(
        """SELECT showing, (SELECT json_group_object(player, rank) FROM seats o
                            WHERE o.match = s.match AND o.seat != s.seat AND o.rank)
           FROM seats s JOIN matches m ON m.id = s.match
           WHERE player = ? AND game = ? AND s.started >= ? AND status NOT IN ('deleted', 'abandoned')
           ORDER BY s.started, s.match""",
        player,
        game,
        since,
    )
    return ((Showing(**json.loads(showing)), json.loads(ranks)) for showing, ranks in found)
