"""Results in the order that they ended, and the ratings that were kept along the way."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import inf

from scorekeeper.league.rating import Ladder, Rung
from scorekeeper.league.table import Finish, Result, Turn
from scorekeeper.store.database import Database
from scorekeeper.store.listing import AT_TABLE, game_of

SLICE = 100
"""Matches that one query reads: a millisecond or two."""
BEGINNING = Turn(-inf)
Kept = tuple[Turn, str]
"""A ladder as it is stored, after the match of that turn."""
_TURN = "m.played, m.ordinal, m.id"


def results_stamp(db: Database) -> int:
    """It changes whenever a result does."""
    return int(db.value("SELECT results FROM stamps"))


def stamp(db: Database) -> int:
    """It changes whenever a match, a player or who sat at a table does."""
    return int(db.value("SELECT anything FROM stamps"))


def turn_of(db: Database, match_id: str) -> Turn | None:
    return next((Turn(*row) for row in db.rows(f"SELECT {_TURN} FROM matches m WHERE id = ?", match_id)), None)


def results(
    db: Database, after: Turn, before: Turn, league: str = "", table: int | None = None
) -> Iterator[list[Result]]:
    """A slice at a time, each read as it is asked for. With no `league`, those of all games."""
    more = {condition: value for condition, value in (("game = ?", league), (AT_TABLE, table)) if value}
    wanted = " AND ".join([f"({_TURN}) > (?, ?, ?)", f"({_TURN}) < (?, ?, ?)", *more])
    decided = "(SELECT won FROM seats WHERE match = m.id AND seat = 0) IS NOT NULL"
    sql = f"""SELECT {_TURN}, game, naming, player, rank, won, json_extract(showing, '$.total')
              FROM (SELECT * FROM matches m WHERE {wanted} AND {decided} ORDER BY {_TURN} LIMIT {SLICE}) m
              CROSS JOIN seats ON match = m.id ORDER BY {_TURN}, seat"""
    while rows := db.rows(sql, *after, *before, *more.values()):
        found = [
            Result(Turn(*match[:3]), game_of(*match[3:]), [Finish(*seat[5:]) for seat in seats])
            for match, seats in groupby(rows, lambda row: row[:5])
        ]
        yield found
        after = found[-1].turn


def just_after(turn: Turn) -> Turn:
    return turn._replace(match=f"{turn.match}\1")


def result_at(db: Database, turn: Turn) -> Result | None:
    near = results(db, turn._replace(match=turn.match[:-1]), just_after(turn))
    return next((result for found in near for result in found if result.turn == turn), None)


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
    rungs = {player: [getattr(rung, part) for part in Rung.__slots__] for player, rung in ladder.rungs.items()}
    return json.dumps(vars(ladder) | {"rungs": rungs}, separators=(",", ":"))


def read(body: str) -> Ladder:
    kept = json.loads(body)
    return Ladder(**kept | {"rungs": {player: Rung(*rung) for player, rung in kept["rungs"].items()}})


def kept_turns(db: Database, league: str, after: Turn, before: Turn) -> list[Turn]:
    between = "(played, ordinal, match) > (?, ?, ?) AND (played, ordinal, match) < (?, ?, ?)"
    sql = f"SELECT played, ordinal, match FROM ladders WHERE league = ? AND {between} ORDER BY 1, 2, 3"
    return [Turn(*row) for row in db.rows(sql, league, *after, *before)]


def last_kept(db: Database, league: str, before: Turn) -> Kept | None:
    found = db.rows(
        """SELECT played, ordinal, match, body FROM ladders WHERE league = ? AND (played, ordinal, match) < (?, ?, ?)
           ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT 1""",
        league,
        *before,
    )
    return (Turn(*found[0][:3]), found[0][3]) if found else None


def keep(db: Database, league: str, ladders: Iterable[Kept]) -> None:
    db.each("INSERT OR REPLACE INTO ladders VALUES (?, ?, ?, ?, ?)", ((league, *turn, body) for turn, body in ladders))
