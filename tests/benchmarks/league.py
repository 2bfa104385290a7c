"""How the all-time league grows with the history, and how long it keeps a table in play waiting."""

import asyncio
import time

from scorekeeper.store.database import Database
from scorekeeper.table.history import ALL_TIME
from tests.support.seasons import season
from tests.support.table import GOAT, Scorer


async def _add_up(owner):
    """The whole time, and the longest for which the event loop was held."""
    adding = asyncio.create_task(owner.club.history.league(owner.key, GOAT, ALL_TIME))
    turns = [time.perf_counter()]
    while not adding.done():
        await asyncio.sleep(0)
        turns.append(time.perf_counter())
    await adding
    return (turns[-1] - turns[0]) * 1000, max(map(float.__sub__, turns[1:], turns)) * 1000


def growth(folder):
    owners = {size: Scorer.over(Database.in_folder(folder / str(size))) for size in (1000, 10_000)}
    for size, owner in owners.items():
        owner.take_in(season(size))
    runs = [[owner.run(_add_up(owner)) for owner in owners.values()] for _ in range(9)]
    (small, _), (large, held) = (sorted(times)[len(times) // 2] for times in zip(*runs, strict=True))
    measured = f"{large:.0f} ms against {small:.1f} ms: {large / small:.1f} ×"
    yield "The all-time league with 10,000 matches, against 1,000", measured, "12 ×", large / small <= 12
    yield "The longest that it holds up a table in play", f"{held:.1f} ms", "", None
    for owner in owners.values():
        owner.close()
