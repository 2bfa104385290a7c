"""Lists of matches and players' showings, read from the derived rows without folding a log."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.match.players import Player
from scorekeeper.match.standings import Status
from scorekeeper.match.statistics import Showing
from scorekeeper.store.database import Database

AT_TABLE = "m.id IN (SELECT match FROM sittings WHERE number = ?)"


@dataclass(frozen=True)
class Filter:
    game: str | None = None
    player: str | None = None
    unfinished: bool = False
    deleted: bool = False
    table: int | None = None
    since: float | None = None


@dataclass(frozen=True)
class Summary:
    id: str
    game: AnyGame
    started_at: datetime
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
        """Seats from first place to last."""
        return sorted(range(len(self.players)), key=lambda seat: self.showings[seat].rank)


def summaries(db: Database, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
    """Matches, newest first. One whose line-up changed is listed once, as its last part."""
    source, order = "matches m", "m.started DESC, m.id DESC"
    conditions: dict[str, tuple[Any, ...]] = {"last_part IS NULL": ()}
    if wanted.deleted:  # A new line-up that was taken back is nothing that anyone deleted.
        taken_back = "SELECT 1 FROM events WHERE match = m.id AND command = 'take back ' || m.id"
        conditions[f"status = 'deleted' AND NOT EXISTS ({taken_back})"] = ()
    else:
        conditions["status != 'deleted'"] = ()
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
        f"SELECT id, game, m.started, status, rounds, open, note FROM {source}"
        f" WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT ? OFFSET ?",
        *(value for values in conditions.values() for value in values),
        limit,
        offset,
    )
    return [_summary(db, *row) for row in found]


def _summary(
    db: Database, match: str, game: str, started: float, status: Status, rounds: int, is_open: int, note: str
) -> Summary:
    seated = "SELECT showing, name, id, p.rowid FROM seats JOIN players p ON id = player WHERE match = ? ORDER BY seat"
    seats = db.rows(seated, match)
    players = tuple(Player(*player) for _, *player in seats)
    showings = tuple(Showing(**json.loads(showing)) for showing, *_ in seats)
    started_at = datetime.fromtimestamp(started, UTC)
    return Summary(match, GAMES[game], started_at, status, rounds, bool(is_open), note, players, showings)


def match_ids(db: Database) -> list[str]:
    """Every match, oldest first, by its last part."""
    whole = "SELECT id FROM matches WHERE status != 'deleted' AND last_part IS NULL ORDER BY started, id"
    return [row[0] for row in db.rows(whole)]


def showings_of(db: Database, player: str, game: str, since: float) -> Iterator[tuple[Showing, dict[str, int]]]:
    """A player's showings, oldest first, each with the other players' ranks. The query runs at the call."""
    found = db.rows(
        """SELECT coalesce(last_part, id), showing,
                  (SELECT json_group_object(player, rank) FROM seats o WHERE o.match = s.match AND o.seat != s.seat)
           FROM seats s JOIN matches m ON m.id = s.match
           WHERE player = ? AND game = ? AND s.started >= ? AND status NOT IN ('deleted', 'abandoned')
           ORDER BY s.started, last_part IS NULL, s.match""",
        player,
        game,
        since,
    )
    return _whole_matches(found)


def _whole_matches(parts: Iterable[Any]) -> Iterator[tuple[Showing, dict[str, int]]]:
    whole: dict[str, tuple[Showing, dict[str, int]]] = {}
    for match, written, ranks in parts:
        showing, earlier = Showing(**json.loads(written)), whole.pop(match, None)
        whole[match] = (showing.after(earlier[0]) if earlier else showing, json.loads(ranks))
    yield from whole.values()
