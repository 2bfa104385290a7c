"""Lists of matches and players' results, read from the summary rows without reading any document."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from math import inf, nextafter
from typing import Any, NamedTuple

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.league.statistics import PlayerResult
from scorekeeper.match.players import Player
from scorekeeper.match.standings import Status
from scorekeeper.store.database import Database
from scorekeeper.store.players import PLAYER

AT_TABLE = "m.id IN (SELECT match FROM sittings WHERE number = ?)"
_SUMMARY = "id, game, m.played, status, rounds, open, note, naming, target, rules"
UNDATED = -1e12
"""An undated match is filed at this time plus its `order`, and so before every other."""
DATED = -1e11


class Period(NamedTuple):
    """It has the matches whose last round was saved from `since`, and before `until`."""

    since: float = -inf
    until: float = inf


ALL_TIME = Period()


def up_to(last: float, since: float = -inf) -> Period:
    return Period(since, nextafter(last, inf))


def time_of(filed: float) -> datetime | None:
    return datetime.fromtimestamp(filed, UTC) if filed > DATED else None


@lru_cache(maxsize=256)
def game_of(league: str, naming: str) -> AnyGame:
    """From a match's `game` and `naming` columns."""
    game = GAMES[league.partition(":")[0]]
    return game.under(game.rules_type(**json.loads(naming)))


@lru_cache(maxsize=256)
def _rules_of(game: AnyGame, written: str) -> Rules:
    rules: Rules = game.rules_type.model_validate_json(written)
    return rules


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
    period: Period = ALL_TIME


@dataclass(frozen=True)
class Summary:
    id: str
    game: AnyGame
    rules: Rules
    target: int | None
    played: float
    """Where it is filed: when its last round was saved, or else when it began."""
    status: Status
    rounds: int
    is_open: bool
    note: str
    players: tuple[Player, ...]
    player_results: tuple[PlayerResult, ...]

    @property
    def played_at(self) -> datetime | None:
        return time_of(self.played)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def winners(self) -> list[str]:
        return [name for name, player_result in zip(self.names, self.player_results, strict=True) if player_result.won]

    @property
    def order(self) -> list[int]:
        """From first place to last, and then those who left."""
        return sorted(
            range(len(self.players)), key=lambda seat: self.player_results[seat].rank or len(self.players) + 1
        )


def summaries(db: Database, wanted: Filter, limit: int, offset: int = 0, *, rising: bool = False) -> list[Summary]:
    """Matches, the last played first."""
    source, when = "matches m", "m.played"
    way = "" if rising else "DESC"
    conditions: dict[str, tuple[Any, ...]] = {"status = 'deleted'" if wanted.deleted else "status != 'deleted'": ()}
    if wanted.player:
        source, when = "seats s CROSS JOIN matches m ON m.id = s.match", "s.played"
    if wanted.unfinished:
        conditions["open"] = ()
    given = {
        "s.player = ?": wanted.player,
        "game = ?": wanted.game,
        f"{when} >= ?": wanted.period.since,
        f"{when} < ?": wanted.period.until,
        AT_TABLE: wanted.table,
    }
    conditions |= {condition: (value,) for condition, value in given.items() if value is not None}
    found = db.rows(
        f"SELECT {_SUMMARY} FROM {source}"
        f" WHERE {' AND '.join(conditions)} ORDER BY {when} {way}, ordinal {way}, id {way} LIMIT ? OFFSET ?",
        *(value for values in conditions.values() for value in values),
        limit,
        offset,
    )
    return [_summary(db, *row) for row in found]


def summary_of(db: Database, match_id: str) -> Summary:
    return _summary(db, *db.rows(f"SELECT {_SUMMARY} FROM matches m WHERE id = ?", match_id)[0])


def _summary(
    db: Database,
    match: str,
    game: str,
    played: float,
    status: Status,
    rounds: int,
    is_open: int,
    note: str,
    naming: str,
    target: int | None,
    rules: str,
) -> Summary:
    seated = "FROM seats JOIN players ON id = player WHERE match = ? ORDER BY seat"
    seats = db.rows(f"SELECT result, {PLAYER} {seated}", match)
    players = tuple(Player(*player) for _, *player in seats)
    player_results = tuple(PlayerResult(**json.loads(player_result)) for player_result, *_ in seats)
    named = game_of(game, naming)
    return Summary(
        match,
        named,
        _rules_of(named, rules),
        target,
        played,
        status,
        rounds,
        bool(is_open),
        note,
        players,
        player_results,
    )


def rounds_by_match(db: Database) -> dict[str, int]:
    """How many rounds each match has, deleted or not."""
    return dict(db.rows("SELECT id, rounds FROM matches"))


def match_ids(db: Database, *, deleted: bool = False) -> list[str]:
    """Oldest first."""
    return [
        row[0] for row in db.rows("SELECT id FROM matches WHERE (status = 'deleted') = ? ORDER BY started, id", deleted)
    ]


def player_results_of(
    db: Database, player: str, league: str, period: Period
) -> Iterator[tuple[PlayerResult, dict[str, int]]]:
    """A player's results, oldest first, each with the ranks of the others who stayed. The query runs at the call."""
    found = db.rows(
        """SELECT result, (SELECT json_group_object(player, rank) FROM seats o
                            WHERE o.match = s.match AND o.seat != s.seat AND o.rank)
           FROM seats s CROSS JOIN matches m ON m.id = s.match
           WHERE player = ? AND ? IN ('', game) AND s.played >= ? AND s.played < ?
               AND status NOT IN ('deleted', 'abandoned')
           ORDER BY s.played, ordinal, s.match""",
        player,
        league,
        *period,
    )
    return ((PlayerResult(**json.loads(player_result)), json.loads(ranks)) for player_result, ranks in found)
