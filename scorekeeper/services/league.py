"""The league of any period, with its ratings. All of it is added up a little at a time, between taps."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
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
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Period
from scorekeeper.store.players import players_with_ids
from scorekeeper.store.seasons import BEGINNING, Checkpoint

T = TypeVar("T")
CHECKPOINT_EVERY = 32
"""Results. No rating is further than this from one that is stored, unless something before it has changed."""
WRITTEN_TOGETHER = 32
"""Checkpoints in one transaction."""
TIME_SLICE = 0.008
"""Seconds of work before taps are let through."""
CHART_STEPS = 32

RatingHistory = list[tuple[int, Mapping[str, Rating]]]
"""The ratings after so many of a period's results, from none of them to all."""


@dataclass(frozen=True)
class LeagueTable:
    results: int
    tallies: tuple[Tally, ...]
    """In the league's order, with guests."""
    games: tuple[AnyGame, ...]


class _ResultsChanged(Exception):
    """A result changed while the results were being added up."""


class _Job:
    """One calculation over one version of the results, which pauses to let taps through."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.version = seasons.results_version(db)
        self._slice_began = perf_counter()

    async def pause_if_due(self) -> None:
        if perf_counter() - self._slice_began > TIME_SLICE:
            await rest()
            self.resume()

    def resume(self) -> None:
        """Begin a new time slice after any wait, or raise if the results changed during it."""
        self._slice_began = perf_counter()
        if seasons.results_version(self._db) != self.version:
            raise _ResultsChanged


class League:
    """Tables and ratings. Each method's `league` is a game's, or empty for all games."""

    def __init__(self, live: LiveState, keys: Keys) -> None:
        self._db = live.db
        self._keys = keys
        self._unwritten: dict[str, dict[MatchOrder, str]] = {}
        """By league, the checkpoints that are not stored yet, or cannot be."""
        self._unwritten_version: int | None = None
        self._ladder_lock = asyncio.Lock()

    async def table(self, key: str, league: str, period: Period) -> LeagueTable:
        async def add_up(job: _Job) -> LeagueTable:
            season = Season()
            for batch in seasons.result_batches(self._db, MatchOrder(period.since), MatchOrder(period.until), league):
                season.add(batch)
                await job.pause_if_due()
            tallies = season.tallies(players_with_ids(self._db, season.players))
            return LeagueTable(season.results, tallies, tuple(season.games.values()))

        return await self._run(key, add_up)

    async def course(self, key: str, league: str, period: Period) -> RatingHistory:
        """Return the ratings at the start of a period, at its end, and at enough steps between for a chart."""

        async def follow(job: _Job) -> RatingHistory:
            start = MatchOrder(period.since)
            end = MatchOrder(period.until)
            ladder = await self._ladder_before(job, league, start)
            last = await self._ladder_before(job, league, end)
            earlier = ladder.results
            count = last.results - earlier
            steps: RatingHistory = [(0, ladder.ratings)]
            if count > CHECKPOINT_EVERY * CHART_STEPS / 2:  # The checkpoints are enough to draw it.
                orders = self._checkpoint_orders(job, league, start, end)
                for order in orders[:: ceil(len(orders) / CHART_STEPS)]:
                    _, ladder = self._last_checkpoint(job, league, seasons.just_after(order))
                    steps.append((ladder.results - earlier, ladder.ratings))
                    await job.pause_if_due()
            else:
                stride = ceil(count / CHART_STEPS)
                for batch in seasons.result_batches(self._db, start, end, league):
                    for result in batch:
                        ladder.add(result)
                        if (ladder.results - earlier) % stride == 0:
                            steps.append((ladder.results - earlier, ladder.ratings))
                            await job.pause_if_due()
            return [*(step for step in steps if step[0] < count), (count, last.ratings)]

        return await self._run(key, follow)

    async def result_effects(self, key: str, match_id: str) -> ResultEffects | None:
        """Find what to say of a result, over all games. With no result yet, only bring the checkpoints up to it."""

        async def work_out(job: _Job) -> ResultEffects | None:
            order = seasons.order_of(self._db, match_id)
            if order is None:
                return None
            ladder = await self._ladder_before(job, "", order)
            result = seasons.result_at(self._db, order)
            return ladder.result_effects(result) if result else None

        return await self._run(key, work_out)

    async def _run(self, key: str, calculate: Callable[[_Job], Awaitable[T]]) -> T:
        """Run a calculation, and begin again if a result changes meanwhile, so that it never mixes two versions."""
        self._keys.require(key, Role.OWNER)
        while True:
            with suppress(_ResultsChanged):
                return await calculate(_Job(self._db))

    async def _ladder_before(self, job: _Job, league: str, before: MatchOrder) -> Ladder:
        """Rate every result from the last checkpoint up to an order, making new checkpoints on the way."""
        async with self._ladder_lock:  # Whoever comes second finds the work done.
            job.resume()
            after, ladder = self._last_checkpoint(job, league, before)
            unwritten = self._unwritten_of(job, league)
            made = 0
            for batch in seasons.result_batches(self._db, after, before, league):
                for result in batch:
                    ladder.add(result)
                    if ladder.results % CHECKPOINT_EVERY == 0:
                        unwritten[result.order] = seasons.encode_ladder(ladder)
                        made += 1
                        if made % WRITTEN_TOGETHER == 0:
                            await self._write_checkpoints(job, league)
                        await job.pause_if_due()
            if made % WRITTEN_TOGETHER:
                await self._write_checkpoints(job, league)
            return ladder

    def _unwritten_of(self, job: _Job, league: str) -> dict[MatchOrder, str]:
        if self._unwritten_version != job.version:
            self._unwritten = {}
            self._unwritten_version = job.version
        return self._unwritten.setdefault(league, {})

    def _checkpoint_orders(self, job: _Job, league: str, after: MatchOrder, before: MatchOrder) -> list[MatchOrder]:
        unwritten = (order for order in self._unwritten_of(job, league) if after < order < before)
        return sorted({*seasons.checkpoint_orders(self._db, league, after, before), *unwritten})

    def _last_checkpoint(self, job: _Job, league: str, before: MatchOrder) -> tuple[MatchOrder, Ladder]:
        """Return the latest ladder before an order, stored or not, and the order of its last match."""
        found = [Checkpoint(*each) for each in self._unwritten_of(job, league).items() if each[0] < before]
        if stored := seasons.last_checkpoint(self._db, league, before):
            found.append(stored)
        if not found:
            return BEGINNING, Ladder()
        latest = max(found)
        return latest.order, seasons.decode_ladder(latest.encoded)

    async def _write_checkpoints(self, job: _Job, league: str) -> None:
        """Store the unwritten checkpoints. Reading never needs to write: with no room, they stay in memory."""
        unwritten = self._unwritten_of(job, league)

        async def write() -> None:
            with suppress(Refusal, _ResultsChanged):
                async with self._db.change(flush=False):
                    job.resume()
                    checkpoints = [Checkpoint(*each) for each in unwritten.items()]
                    seasons.write_checkpoints(self._db, league, checkpoints)
                for checkpoint in checkpoints:
                    unwritten.pop(checkpoint.order, None)

        # Leaving the screen must not cut off a write that the browser has begun.
        await asyncio.shield(write())
        job.resume()
