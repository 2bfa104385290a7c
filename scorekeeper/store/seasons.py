"""Results in the order that they ended, and checkpoints of the ratings along the way."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import inf
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.league.rating import Ladder, PlayerRating
from scorekeeper.league.streak import Streak
from scorekeeper.league.table import Finish, MatchOrder, Result
from scorekeeper.store.database import Database
from scorekeeper.store.listing import AT_TABLE, Period, game_of

BATCH_SIZE = 100
"""Matches that one query reads: a millisecond or two."""
BEGINNING = MatchOrder(-inf)
_ORDER = "m.played, m.ordinal, m.id"
_HAS_RESULT = "(SELECT won FROM seats WHERE match = m.id AND seat = 0) IS NOT NULL"


class Checkpoint(NamedTuple):
    """A ladder as it stood after one match."""

    order: MatchOrder
    encoded: str


def results_version(db: Database) -> int:
    """Return a number that changes whenever a result does."""
    return int(db.value("SELECT results FROM stamps"))


def data_version(db: Database) -> int:
    """Return a number that changes whenever a match, a player or who sat at a table does."""
    return int(db.value("SELECT anything FROM stamps"))


def order_of(db: Database, match_id: str) -> MatchOrder | None:
    rows = db.rows(f"SELECT {_ORDER} FROM matches m WHERE id = ?", match_id)
    return MatchOrder(*rows[0]) if rows else None


def result_batches(
    db: Database, after: MatchOrder, before: MatchOrder, league: str = "", table: int | None = None
) -> Iterator[list[Result]]:
    """Yield the results between two orders, reading each batch when it is asked for. No `league` means all games."""
    filters = {condition: value for condition, value in (("game = ?", league), (AT_TABLE, table)) if value}
    wanted = " AND ".join([f"({_ORDER}) > (?, ?, ?)", f"({_ORDER}) < (?, ?, ?)", *filters, _HAS_RESULT])
    sql = f"""SELECT {_ORDER}, game, naming, player, rank, won, json_extract(result, '$.total')
              FROM (SELECT {_ORDER}, game, naming FROM matches m WHERE {wanted} ORDER BY {_ORDER} LIMIT {BATCH_SIZE}) m
              CROSS JOIN seats ON match = m.id ORDER BY {_ORDER}, seat"""
    while rows := db.rows(sql, *after, *before, *filters.values()):
        batch = []
        for (played, ordinal, match_id, game, naming), seats in groupby(rows, itemgetter(slice(5))):
            finishes = [Finish._make(seat[5:]) for seat in seats]
            batch.append(Result(MatchOrder(played, ordinal, match_id), game_of(game, naming), finishes))
        yield batch
        after = batch[-1].order


def just_after(order: MatchOrder) -> MatchOrder:
    """Return an order that comes after this one, and before any other match's."""
    return order._replace(match=f"{order.match}\1")


def result_at(db: Database, order: MatchOrder) -> Result | None:
    shortly_before = order._replace(match=order.match[:-1])
    batches = result_batches(db, shortly_before, just_after(order))
    return next((result for batch in batches for result in batch if result.order == order), None)


def result_time(db: Database, since: float, until: float, league: str = "", *, last: bool = False) -> float | None:
    """Return when the first result between these times was reached, or the last."""
    wanted = ["played >= ?", "played < ?", _HAS_RESULT]
    values: list[float | str] = [since, until]
    if league:
        wanted.append("game = ?")
        values.append(league)
    direction = "DESC" if last else "ASC"
    sql = f"SELECT played FROM matches m WHERE {' AND '.join(wanted)} ORDER BY played {direction} LIMIT 1"
    found: float | None = db.value(sql, *values)
    return found


def goats_taken(db: Database, period: Period) -> dict[str, int]:
    """Count, by player id, the queens of spades taken in a period's matches of Goat that have a result."""
    rows = db.rows(
        """SELECT player, total(json_extract(result, '$.tallies.queens'))
           FROM matches m CROSS JOIN seats ON match = m.id
           WHERE game = 'goat' AND m.played >= ? AND m.played < ? AND won IS NOT NULL GROUP BY player""",
        *period,
    )
    return {player_id: int(count) for player_id, count in rows}


def encode_ladder(ladder: Ladder) -> str:
    players = {
        player_id: (each.skill, each.rated_matches, each.streak.current, each.streak.longest, each.times_ahead)
        for player_id, each in ladder.players.items()
    }
    return json.dumps([players, ladder.results, ladder.best_totals], separators=(",", ":"))


def decode_ladder(encoded: str) -> Ladder:
    players, results, best_totals = json.loads(encoded)
    ladder = Ladder(results=results, best_totals={league: tuple(best) for league, best in best_totals.items()})
    for number, (player_id, (skill, rated_matches, current, longest, ahead)) in enumerate(players.items()):
        times_ahead = {int(other): times for other, times in ahead.items()}
        streak = Streak(current, longest)
        ladder.players[player_id] = PlayerRating(number, tuple(skill), rated_matches, streak, times_ahead)
    return ladder


def checkpoint_orders(db: Database, league: str, after: MatchOrder, before: MatchOrder) -> list[MatchOrder]:
    between = "(played, ordinal, match) > (?, ?, ?) AND (played, ordinal, match) < (?, ?, ?)"
    sql = f"SELECT played, ordinal, match FROM ladders WHERE league = ? AND {between} ORDER BY 1, 2, 3"
    return [MatchOrder(*row) for row in db.rows(sql, league, *after, *before)]


def last_checkpoint(db: Database, league: str, before: MatchOrder) -> Checkpoint | None:
    rows = db.rows(
        """SELECT played, ordinal, match, body FROM ladders WHERE league = ? AND (played, ordinal, match) < (?, ?, ?)
           ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT 1""",
        league,
        *before,
    )
    if not rows:
        return None
    *order, encoded = rows[0]
    return Checkpoint(MatchOrder(*order), encoded)


def write_checkpoints(db: Database, league: str, checkpoints: Iterable[Checkpoint]) -> None:
    rows = ((league, *order, encoded) for order, encoded in checkpoints)
    db.each("INSERT OR REPLACE INTO ladders VALUES (?, ?, ?, ?, ?)", rows)
