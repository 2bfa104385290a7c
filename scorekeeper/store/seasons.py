"""Results in the order that they ended, and the ratings that were kept along the way."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import inf

from scorekeeper.league.rating import Ladder, PlayerRating
from scorekeeper.league.table import Finish, MatchOrder, Result
from scorekeeper.store.database import Database
from scorekeeper.store.listing import AT_TABLE, game_of

SLICE = 100
"""Matches that one query reads: a millisecond or two."""
BEGINNING = MatchOrder(-inf)
Kept = tuple[MatchOrder, str]
"""A ladder as it is stored, after the match of that turn."""
_ORDER = "m.played, m.ordinal, m.id"


def results_stamp(db: Database) -> int:
    """It changes whenever a result does."""
    return int(db.value("SELECT results FROM stamps"))


def stamp(db: Database) -> int:
    """It changes whenever a match, a player or who sat at a table does."""
    return int(db.value("SELECT anything FROM stamps"))


def order_of(db: Database, match_id: str) -> MatchOrder | None:
    return next((MatchOrder(*row) for row in db.rows(f"SELECT {_ORDER} FROM matches m WHERE id = ?", match_id)), None)


def results(
    db: Database, after: MatchOrder, before: MatchOrder, league: str = "", table: int | None = None
) -> Iterator[list[Result]]:
    """A slice at a time, each read as it is asked for. With no `league`, those of all games."""
    more = {condition: value for condition, value in (("game = ?", league), (AT_TABLE, table)) if value}
    wanted = " AND ".join([f"({_ORDER}) > (?, ?, ?)", f"({_ORDER}) < (?, ?, ?)", *more])
    decided = "(SELECT won FROM seats WHERE match = m.id AND seat = 0) IS NOT NULL"
    sql = f"""SELECT {_ORDER}, game, naming, player, rank, won, json_extract(showing, '$.total')
              FROM (SELECT * FROM matches m WHERE {wanted} AND {decided} ORDER BY {_ORDER} LIMIT {SLICE}) m
              CROSS JOIN seats ON match = m.id ORDER BY {_ORDER}, seat"""
    while rows := db.rows(sql, *after, *before, *more.values()):
        found = [
            Result(MatchOrder(*match[:3]), game_of(*match[3:]), [Finish(*seat[5:]) for seat in seats])
            for match, seats in groupby(rows, lambda row: row[:5])
        ]
        yield found
        after = found[-1].order


def just_after(order: MatchOrder) -> MatchOrder:
    return order._replace(match=f"{order.match}\1")


def result_at(db: Database, order: MatchOrder) -> Result | None:
    near = results(db, order._replace(match=order.match[:-1]), just_after(order))
    return next((result for found in near for result in found if result.order == order), None)


def result_time(db: Database, since: float, until: float, league: str = "", *, last: bool = False) -> float | None:
    """When the first result between these times was reached, or the last."""
    found: float | None = db.value(
        f"""SELECT played FROM matches m WHERE played >= ? AND played < ? {"AND game = ?" * bool(league)}
            AND (SELECT won FROM seats WHERE match = m.id AND seat = 0) IS NOT NULL
            ORDER BY played {"DESC" * last} LIMIT 1""",
        since,
        until,
        *filter(None, [league]),
    )
    return found


def written(ladder: Ladder) -> str:
    player_ratings = {
        player: [getattr(player_rating, part) for part in PlayerRating.__slots__]
        for player, player_rating in ladder.player_ratings.items()
    }
    return json.dumps(vars(ladder) | {"player_ratings": player_ratings}, separators=(",", ":"))


def read(body: str) -> Ladder:
    kept = json.loads(body)
    return Ladder(
        **kept
        | {
            "player_ratings": {
                player: PlayerRating(*player_rating) for player, player_rating in kept["player_ratings"].items()
            }
        }
    )


def kept_orders(db: Database, league: str, after: MatchOrder, before: MatchOrder) -> list[MatchOrder]:
    between = "(played, ordinal, match) > (?, ?, ?) AND (played, ordinal, match) < (?, ?, ?)"
    sql = f"SELECT played, ordinal, match FROM ladders WHERE league = ? AND {between} ORDER BY 1, 2, 3"
    return [MatchOrder(*row) for row in db.rows(sql, league, *after, *before)]


def last_kept(db: Database, league: str, before: MatchOrder) -> Kept | None:
    found = db.rows(
        """SELECT played, ordinal, match, body FROM ladders WHERE league = ? AND (played, ordinal, match) < (?, ?, ?)
           ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT 1""",
        league,
        *before,
    )
    return (MatchOrder(*found[0][:3]), found[0][3]) if found else None


def keep(db: Database, league: str, ladders: Iterable[Kept]) -> None:
    db.each(
        "INSERT OR REPLACE INTO ladders VALUES (?, ?, ?, ?, ?)", ((league, *order, body) for order, body in ladders)
    )
