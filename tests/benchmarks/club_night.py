"""The server's side of play. Each table has three scorers' phones and a tablet, on real sockets with no browsers."""

import asyncio
import time
from contextlib import ExitStack
from random import Random
from statistics import quantiles

import psutil

from scorekeeper.hosts.server.sockets import LAST_TAPS_SECONDS
from tests.benchmarks.clock import against, serving
from tests.benchmarks.screens import ROUND
from tests.support.screen import PHONE, TABLET
from tests.support.seed import goat, seed
from tests.support.wire import Wire

TABLES, NIGHTS, DEAL_SECONDS = 60, 3, 180


def _steps(number):
    return [*ROUND, ("Save round", f"Ann, total {17 * number}")]


async def _sit(server, table):
    seats = [(table.scorer_key, PHONE)] * 3 + [(table.watch_key, TABLET)]
    wires = [await Wire().open(server, key, size=size) for key, size in seats]
    for wire in wires:
        await wire.sees("Ann, total 0")
    return wires


async def _tap(wires, button, words):
    """The milliseconds until the last of the four devices had been sent the result."""
    control, arrivals = wires[0].button(button), [wire.expect(words) for wire in wires]
    start = time.perf_counter()
    await wires[0].click(control)
    return (max(await asyncio.wait_for(asyncio.gather(*arrivals), 30)) - start) * 1000


async def _play(wires, rounds, wait, rng):
    begun, times = time.perf_counter() + wait, []
    for second, step in enumerate(step for number in range(1, rounds + 1) for step in _steps(number)):
        await asyncio.sleep(begun + second + rng.uniform(0, 0.5) - time.perf_counter())
        times.append(await _tap(wires, *step))
    return times


async def _night(server, numbers, rounds, spread):
    """Every tap's time, and the server's memory at the end, with everyone still connected."""
    tables, rng = [await _sit(server, server.table(number)) for number in numbers], Random(numbers[0])
    played = await asyncio.gather(*(_play(wires, rounds, 2 + rng.uniform(0, spread), rng) for wires in tables))
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    await asyncio.gather(*(wire.close() for wires in tables for wire in wires))
    return [ms for table in played for ms in table], memory


def measure(folder):
    # Different opening totals, so that no table can borrow another's odds. Two rounds of nothing give each a chart.
    count, nothing = NIGHTS * (TABLES + 1), (0, 0, 0, 0)
    seed(folder / "app", [goat({"adjust": [0, 0, -n, 1]}, nothing, nothing, target=100) for n in range(count)])
    alone, crowded, peaks = [], [], []
    with ExitStack() as stack:
        server = serving(stack, folder / "app")
        for first in range(1, count, TABLES + 1):
            alone += asyncio.run(_night(server, [first], 5, 0))[0]
            time.sleep(2 * LAST_TAPS_SECONDS if peaks else 0)  # By now, last night's devices have been forgotten.
            times, memory = asyncio.run(_night(server, range(first + 1, first + 1 + TABLES), 1, DEAL_SECONDS))
            crowded += times
            peaks.append(round(memory))
    yield against("Club night: p95, against one table", crowded, alone, 2, lambda times: quantiles(times, n=20)[-1])
    goal, is_steady = "400 MB, and no more on the third", max(peaks) < 400 and peaks[-1] <= peaks[-2]
    yield "Club night: memory on three nights running", ", ".join(map(str, peaks)) + " MB", goal, is_steady
