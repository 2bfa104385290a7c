"""How statistics, export and import grow with the history, and what an import does to a table in play."""

import asyncio
import gc
import json
import time
import tracemalloc
from itertools import count

from scorekeeper.formats.files import read_file
from scorekeeper.services.container import Services
from scorekeeper.store.database import Database
from tests.support.seasons import season
from tests.support.table import Scorer


def _cost(work):
    """The best of three times, and the peak of Python's memory in a fourth run."""
    times = []
    for _ in range(3):
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def _costs(folder, size):
    owner, numbers = Scorer.over(Database.in_folder(folder / str(size))), count()
    owner.take_in(season(size))
    backup = owner.export()

    def restore():
        empty = Scorer.over(Database.in_folder(folder / f"{size}-{next(numbers)}"))
        empty.take_in(backup)
        empty.close()

    costs = {"Statistics": _cost(lambda: owner.record("Ann")), "Export": _cost(owner.export), "Import": _cost(restore)}
    owner.close()
    return costs


async def _longest_wait(folder):
    services, data, waits = (
        Services(Database.in_folder(folder), asyncio.to_thread),
        json.dumps(season(10_000)).encode(),
        [],
    )

    async def take_in():
        await services.transfer.take_in(services.live.owner_key, await services.offload(lambda: read_file(data)))

    importing = asyncio.create_task(take_in())
    while not importing.done():
        start = time.perf_counter()
        await asyncio.sleep(0.01)
        waits.append((time.perf_counter() - start - 0.01) * 1000)
    await importing
    return sorted(waits)


def growth(folder):
    small, large = _costs(folder, 1000), _costs(folder, 10_000)
    for name, (seconds, megabytes) in large.items():
        slower, bigger = seconds / small[name][0], megabytes / small[name][1]
        measured = f"{seconds:.2f} s ({slower:.1f} ×), {megabytes:.1f} MB ({bigger:.1f} ×)"
        yield f"{name} with 10,000 matches, against 1,000", measured, "12 ×", max(slower, bigger) <= 12
    waits = asyncio.run(_longest_wait(folder / "busy"))
    measured = f"median {waits[len(waits) // 2]:.0f} ms, longest {waits[-1]:.0f} ms"
    yield "The event loop's delay while 10,000 matches are imported", measured, "", None
