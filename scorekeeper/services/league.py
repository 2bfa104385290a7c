"""The league of any period, with its ratings. All of it is added up a little at a time, between taps."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import TypeVar

from scorekeeper.games.game import AnyGame
from scorekeeper.league.rating import Ladder, ResultEffects
from scorekeeper.league.statistics import Tally
from scorekeeper.league.table import MatchOrder, Rating, Season
from scorekeeper.refusal import Refusal
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import Role
from scorekeeper.store import seasons
from scorekeeper.store.listing import Period
from scorekeeper.store.players import players_with_ids
from scorekeeper.store.seasons import BEGINNING, Kept

T = TypeVar("T")
KEPT_EVERY = 16
"""Results. No rating is further than this from one that is stored, unless something before it has changed."""
WRITTEN_TOGETHER = 32
STINT = 0.008
"""Seconds of work before taps are let through."""
COURSE = 32
"""The most steps on a chart."""
Ratings = Mapping[str, Rating]


@dataclass(frozen=True)
class LeagueTable:
    results: int
    tallies: tuple[Tally, ...]
    """In the league's order, with guests."""
    games: tuple[AnyGame, ...]


Course = list[tuple[int, Ratings]]
"""The ratings after so many of a period's results, from none of them to all."""


class _Changed(Exception):
    """A result did, while it was being added up."""


class _Work:
    """One piece of adding up, all from the same results."""

    def __init__(self, stamp: Callable[[], int]) -> None:
        self.stamp, self._present, self._since = stamp(), stamp, perf_counter()

    async def rest(self) -> None:
        if perf_counter() - self._since > STINT:
            await rest()
            self.check()

    def check(self) -> None:
        self._since = perf_counter()
        if self._present() != self.stamp:
            raise _Changed


async def _load_openskill(work: _Work) -> None:
    """A browser must compile it the first time, which is too long for one stint. So it is done a file at a time."""
    if "openskill" not in sys.modules and (package := find_spec("openskill")) and package.origin:
        for source in Path(package.origin).parent.rglob("*.py"):
            SourceFileLoader(source.stem, str(source)).get_code(source.stem)  # This keeps its bytecode.
            await work.rest()
        for module in ("statistics", "openskill.models"):
            import_module(module)
            await work.rest()


class League:
    """`league` is a game's, or empty for all games."""

    def __init__(self, live: LiveState, keys: Keys) -> None:
        self._db = live.db
        self._keys = keys
        self._unwritten: dict[tuple[int, str], dict[MatchOrder, str]] = {}
        """Ladders that are not stored yet, or cannot be, by the stamp of their results and their league."""
        self._one_at_a_time = asyncio.Lock()

    async def table(self, key: str, league: str, period: Period) -> LeagueTable:
        async def add_up(work: _Work) -> LeagueTable:
            season = Season()
            for results in seasons.results(self._db, MatchOrder(period.since), MatchOrder(period.until), league):
                season.add(results)
                await work.rest()
            tallies = season.tallies(players_with_ids(self._db, season.players))
            return LeagueTable(season.results, tallies, tuple(season.games.values()))

        return await self._whole(key, add_up)

    async def course(self, key: str, league: str, period: Period) -> Course:
        async def follow(work: _Work) -> Course:
            start, end = MatchOrder(period.since), MatchOrder(period.until)
            first, last = await self._ladder(work, league, start), await self._ladder(work, league, end)
            before, count = first.results, last.results - first.results
            course: Course = [(0, first.ratings)]
            if count > KEPT_EVERY * COURSE / 2:  # The stored ladders are enough to draw it.
                unwritten = (order for order in self._spare(work, league) if start < order < end)
                orders = sorted({*seasons.kept_orders(self._db, league, start, end), *unwritten})
                for order in orders[:: -(-len(orders) // COURSE)]:
                    ladder = self._nearest(work, league, seasons.just_after(order))[1]
                    course.append((ladder.results - before, ladder.ratings))
                    await work.rest()
            else:
                for results in seasons.results(self._db, start, end, league):
                    for result in results:
                        first.add(result)
                        if (first.results - before) % -(-count // COURSE) == 0:
                            course.append((first.results - before, first.ratings))
                        await work.rest()
            return [*(step for step in course if step[0] < count), (count, last.ratings)]

        return await self._whole(key, follow)

    async def result_effects(self, key: str, match_id: str) -> ResultEffects | None:
        """Over all games. For a match with no result yet, it makes ready what its result will need."""

        async def work_out(work: _Work) -> ResultEffects | None:
            if not (order := seasons.order_of(self._db, match_id)):
                return None
            ladder, result = await self._ladder(work, "", order), seasons.result_at(self._db, order)
            return ladder.result_effects(result) if result else None

        return await self._whole(key, work_out)

    async def _whole(self, key: str, do: Callable[[_Work], Awaitable[T]]) -> T:
        """It begins again if a result changes meanwhile, so that no figure is half of one state and half of another."""
        self._keys.require(key, Role.OWNER)
        while True:
            with suppress(_Changed):
                return await do(_Work(lambda: seasons.results_stamp(self._db)))

    async def _ladder(self, work: _Work, league: str, before: MatchOrder) -> Ladder:
        async with self._one_at_a_time:  # Whoever comes second finds the work done.
            await _load_openskill(work)
            work.check()
            after, ladder = self._nearest(work, league, before)
            spare, fresh = self._spare(work, league), 0
            for results in seasons.results(self._db, after, before, league):
                for result in results:
                    ladder.add(result)
                    if ladder.results % KEPT_EVERY == 0:
                        spare[result.order], fresh = seasons.written(ladder), fresh + 1
                        if fresh % WRITTEN_TOGETHER == 0:
                            await self._write(work, league)
                    await work.rest()
            if fresh % WRITTEN_TOGETHER:
                await self._write(work, league)
            return ladder

    def _spare(self, work: _Work, league: str) -> dict[MatchOrder, str]:
        self._unwritten = {about: kept for about, kept in self._unwritten.items() if about[0] == work.stamp}
        return self._unwritten.setdefault((work.stamp, league), {})

    def _nearest(self, work: _Work, league: str, before: MatchOrder) -> tuple[MatchOrder, Ladder]:
        known: list[Kept | None] = [kept for kept in self._spare(work, league).items() if kept[0] < before]
        kept = max(filter(None, [*known, seasons.last_kept(self._db, league, before)]), default=None)
        return (kept[0], seasons.read(kept[1])) if kept else (BEGINNING, Ladder())

    async def _write(self, work: _Work, league: str) -> None:
        """Reading never needs to write: where nothing can be stored, they stay in memory."""

        async def write() -> None:
            with suppress(Refusal, _Changed):
                async with self._db.change(flush=False):
                    work.check()
                    seasons.keep(self._db, league, kept := list(spare.items()))
                for order, _ in kept:
                    spare.pop(order, None)

        spare = self._spare(work, league)
        # Leaving the screen must not cut off a write that the browser has begun.
        await asyncio.shield(write())
        work.check()
