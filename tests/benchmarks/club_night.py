"""25 tables on one server, each with three scorers' phones and a tablet, and a tap a second at each."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

import psutil

from scorekeeper.hosts.server.sockets import SESSION_SECONDS
from tests.benchmarks.screens import ROUND
from tests.support.screen import PHONE, TABLET
from tests.support.seed import goat, seed
from tests.support.server import Server
from tests.support.wire import Wire, cookie_for

TABLES, ROUNDS, NIGHTS = 25, 5, 3


async def _sit(server, number):
    table = server.table(number)
    seats = [(table.scorer_key, PHONE)] * 3 + [(table.watch_key, TABLET)]
    wires = [await Wire().open(server, cookie_for(server, key), size=size) for key, size in seats]
    for wire in wires:
        await wire.sees("Ann, total 0")
    return wires


async def _play(wires, rng):
    """For each tap, the milliseconds until the last of the four devices had been sent its result."""
    steps = [step for n in range(1, ROUNDS + 1) for step in (*ROUND, ("Save round", f"Ann, total {17 * n}"))]
    # Tables do not deal in step, so each begins at its own moment of a round.
    begun, times = time.perf_counter() + rng.uniform(0, len(ROUND) + 1), []
    for second, (button, words) in enumerate(steps):
        control = wires[0].button(button)
        await asyncio.sleep(begun + second + rng.uniform(0, 0.5) - time.perf_counter())
        arrivals = [wire.expect(words) for wire in wires]
        start = time.perf_counter()
        await wires[0].click(control)
        times.append((max(await asyncio.wait_for(asyncio.gather(*arrivals), 30)) - start) * 1000)
    return times


async def _night(server, numbers):
    """The 95th percentile of the taps, the server's memory with everyone connected, and its work for each tap."""
    tables = [await _sit(server, number) for number in numbers]
    await asyncio.sleep(2)
    worked = _work(server)
    played = await asyncio.gather(*(_play(wires, Random(number)) for number, wires in enumerate(tables)))
    times, worked, memory = [ms for table in played for ms in table], _work(server) - worked, _megabytes(server)
    await asyncio.gather(*(wire.close() for wires in tables for wire in wires))
    return quantiles(times, n=20)[-1], memory, worked / len(times)


def _work(server):
    times = psutil.Process(server.process.pid).cpu_times()
    return (times.user + times.system) * 1000


def _megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def measure(folder):
    # Different opening totals, so that no table can borrow another's odds.
    seed(folder / "app", [goat({"adjust": [0, 0, 0, number]}, target=200) for number in range(NIGHTS * TABLES + 1)])
    server = Server(folder / "app")
    try:
        alone, _, _ = asyncio.run(_night(server, [NIGHTS * TABLES + 1]))
        nights = []
        for night in range(NIGHTS):
            nights.append(asyncio.run(_night(server, range(night * TABLES + 1, (night + 1) * TABLES + 1))))
            time.sleep(SESSION_SECONDS + 8)
    finally:
        server.kill()
    crowded, peaks, work = zip(*nights, strict=True)
    crowded, work = median(crowded), median(work)
    ratio = crowded / alone
    yield (
        "Club night: p95, against one table",
        f"{crowded:.0f} ms against {alone:.0f} ms: {ratio:.2f} ×",
        "3 ×",
        ratio <= 3,
    )
    yield "Club night: the server's processor time for each tap", f"{work:.0f} ms", "", None
    measured = ", ".join(f"{peak:.0f}" for peak in peaks) + " MB"
    is_steady = max(peaks) < 400 and peaks[-1] <= peaks[-2] * 1.02
    yield "Club night: memory, night after night", measured, "400 MB, and within 2% of the night before", is_steady
