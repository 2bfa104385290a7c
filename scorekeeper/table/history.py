"""What has been played: matches, evenings, the league and each player's record. It only reads."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from scorekeeper.games.game import AnyGame
from scorekeeper.match.statistics import TONIGHT_LASTS, Evening, Record, Tally, record_of
from scorekeeper.store import seasons
from scorekeeper.store.listing import Filter, Summary, showings_of, summaries
from scorekeeper.store.players import player_with_id
from scorekeeper.table.keys import Keys
from scorekeeper.table.live import Live
from scorekeeper.table.offload import Offload
from scorekeeper.table.protocol import News, Role

ALL_TIME = float("-inf")


class History:
    def __init__(self, live: Live, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._db = live.db
        self._keys = keys
        self._offload = offload
        self._now = now
        self._evenings: dict[int | None, Evening | None] = {}
        self._starts: dict[float, float] = {}
        live.caches.append(self._forget)

    def _forget(self, news: News) -> None:
        if not news.draft_only:
            self._evenings.clear()
            self._starts.clear()

    def matches(self, key: str, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
        self._keys.require(key, Role.OWNER)
        return summaries(self._db, wanted, limit, offset)

    def by_evening(
        self, key: str, wanted: Filter, limit: int, offset: int = 0
    ) -> list[tuple[datetime | None, Summary]]:
        """Matches, each with the start of its evening."""
        dated, began = [], float("inf")
        for match in self.matches(key, wanted, limit, offset):
            # A datetime keeps microseconds, and the stored time may be finer.
            if match.started_at and (started := match.started_at.timestamp() + 1e-5) < began:
                began = self._evening_start(started)
            dated.append((match.started_at and datetime.fromtimestamp(began, UTC), match))
        return dated

    def evenings_since(self, key: str, since: float, most: int) -> int:
        """How many evenings have begun since then, counting no further than `most`."""
        self._keys.require(key, Role.OWNER)
        moment = float("inf")
        for count in range(most):
            if not since < (began := self._evening_start(moment)) < moment:
                return count
            moment = began - 1
        return most

    def _evening_start(self, moment: float) -> float:
        if moment not in self._starts:
            self._starts[moment] = (seasons.evening_of(self._db, moment) or (moment,))[0]
        return self._starts[moment]

    def tonight(self, key: str) -> Evening | None:
        """The evening in progress. A table's link sees only what was played at that table."""
        table, now = self._keys.require(key, Role.WATCHER).table, self._now().timestamp()
        if table not in self._evenings:
            self._evenings[table] = self._evening(now, table)
        evening = self._evenings[table]
        return evening if evening and evening.is_tonight(now) else None

    def _evening(self, now: float, table: int | None) -> Evening | None:
        span = seasons.evening_of(self._db, now + seasons.EVENING_GAP, table)
        if span is None or now - span[1] >= TONIGHT_LASTS:
            return None
        began, last_played = span
        tallies = self._tallies(row for rows in seasons.results(self._db, began, table=table) for row in rows)
        return Evening(
            datetime.fromtimestamp(began, UTC), last_played, seasons.count_results(self._db, began, table), tallies
        )

    def tonights_matches(self, key: str, limit: int) -> list[Summary]:
        """The latest of those with a result, oldest first."""
        evening, table = self.tonight(key), self._keys.require(key, Role.WATCHER).table
        found = summaries(self._db, Filter(table=table, since=since(evening)), 4 * limit) if evening else []
        return [match for match in found if match.winners][:limit][::-1]

    async def league(self, key: str, game: AnyGame, start: float) -> tuple[Tally, ...]:
        """It is added up a slice at a time, and lets taps through between them."""
        self._keys.require(key, Role.OWNER)
        found = []
        for rows in seasons.results(self._db, start, game.league):
            found += rows
            await asyncio.sleep(0)
        return self._tallies(found)

    def _tallies(self, rows: Iterable[Any]) -> tuple[Tally, ...]:
        """In order of wins, then mean place."""
        sums: dict[str, list[int]] = {}
        for player_id, *figures in rows:
            sums[player_id] = [a + b for a, b in zip(sums.get(player_id, (0, 0, 0, 0)), figures, strict=True)]
        tallies = (Tally(player, *sums[known]) for known in sums if (player := player_with_id(self._db, known)))
        return tuple(sorted(tallies, key=lambda tally: (-tally.won, tally.mean_place, tally.player.number)))

    async def record(self, key: str, player_id: str, game: AnyGame, start: float = ALL_TIME) -> Record:
        self._keys.require(key, Role.OWNER)
        showings = showings_of(self._db, player_id, game.league, start)
        return await self._offload(lambda: record_of(game, showings))


def since(evening: Evening | None) -> float:
    """The start of an evening, as the period of a league or a record. With none, the period is empty."""
    return evening.began.timestamp() - 1 if evening else float("inf")
