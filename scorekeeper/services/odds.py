"""Chances of winning, worked out between taps and shared by every device."""

import asyncio
from collections.abc import Callable, Coroutine, Generator, Hashable
from contextvars import Context
from typing import Any, TypeVar

from scorekeeper.match import odds
from scorekeeper.match.match import Match

T = TypeVar("T")
KEPT = 64


async def _between_taps(work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        await asyncio.sleep(0.001)


def _once(
    tasks: dict[Hashable, asyncio.Task[T]], key: Hashable, start: Callable[[], Coroutine[Any, Any, T]]
) -> asyncio.Future[T]:
    if key not in tasks:
        # An empty context, or the kept task would keep the page of the device that first asked.
        tasks[key] = asyncio.create_task(start(), context=Context())
        if len(tasks) > KEPT:
            del tasks[next(iter(tasks))]
    # One device leaving must not cancel the work for the others.
    return asyncio.shield(tasks[key])


class OddsCache:
    def __init__(self) -> None:
        self._deals: dict[Hashable, asyncio.Task[odds.Deals]] = {}
        self._chances: dict[Hashable, asyncio.Task[tuple[float, ...]]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def chances(self, match: Match) -> tuple[float, ...] | None:
        """Each seat's chance of winning; None where the game has no odds, or the match is over."""
        game, totals = match.game, match.standings.totals
        if not game.has_odds or match.standings.over:
            return None
        rules = match.rules.model_copy(update={"first_dealer": 0})

        async def simulate() -> tuple[float, ...]:
            async with self._one_at_a_time:
                dealing = (game.id, rules, match.seats)
                deals = await _once(self._deals, dealing, lambda: _between_taps(odds.deal(game, rules, match.seats)))
                return await _between_taps(odds.chances(game, rules, totals, match.played, deals))

        return await _once(self._chances, (game.id, rules, totals, game.length(rules) and match.played), simulate)
