"""Where slow, pure work runs. Each host decides: a server uses a thread, and a browser has none."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol, TypeVar

from scorekeeper.formats.reading import Steps

T = TypeVar("T")
SLICE = 0.05
"""Seconds."""


class Offload(Protocol):
    async def __call__(self, work: Callable[[], T], /) -> T: ...


async def rest() -> None:
    """Let taps through. Pyodide does not wait at all for 2 ms or less."""
    await asyncio.sleep(0.003)


async def in_place(work: Callable[[], T], /) -> T:
    await asyncio.sleep(0)  # Lets the screen say that it is busy first.
    return work()


async def in_slices(offload: Offload, steps: Steps[T], progress: Callable[[float], None]) -> T:
    """Between slices the screen is drawn and taps are heard, and the work can be cancelled."""
    results: list[T] = []

    def advance() -> float:
        until = time.monotonic() + SLICE
        try:
            while (done := next(steps)) is not None and time.monotonic() < until:
                pass
        except StopIteration as stop:
            results.append(stop.value)
            return 1
        return min(done, 0.99)

    progress(await offload(advance))
    while not results:
        await rest()
        progress(await offload(advance))
    return results[0]
