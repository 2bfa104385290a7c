"""Where slow, pure work runs. Each host decides: a server uses a thread, and a browser has none."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Offload(Protocol):
    async def __call__(self, work: Callable[[], T], /) -> T: ...


async def in_place(work: Callable[[], T], /) -> T:
    await asyncio.sleep(0)  # Lets the screen say that it is busy first.
    return work()
