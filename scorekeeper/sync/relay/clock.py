"""A clock for deadlines, which goes on counting while a phone sleeps and its timers stand still."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

NEVER = float("inf")
LONG_AGO = -NEVER


class Clock:
    def __init__(self, wall: Callable[[], float] = time.time, awake: Callable[[], float] = time.monotonic) -> None:
        self._wall = wall
        self._awake = awake
        self._first_gap = wall() - awake()
        self._slept = 0.0

    def now(self) -> float:
        """Return the seconds spent awake and asleep. They never go back, even if the wall clock is put back."""
        awake = self._awake()
        self._slept = max(self._slept, self._wall() - awake - self._first_gap)
        return awake + self._slept

    async def wait(self, event: asyncio.Event, deadline: float) -> None:
        """Wait for the event or the deadline. Sleep makes the timer late, so set the event when the phone wakes."""
        seconds = None if deadline == NEVER else max(0.001, deadline - self.now())
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
