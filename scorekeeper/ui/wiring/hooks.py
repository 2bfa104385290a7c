"""What a component reads while it is on screen."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import TypeVar, cast

import flet as ft

from scorekeeper.table.protocol import View
from scorekeeper.ui.device import Device

T = TypeVar("T")


def use_result(
    device: Device, fetch: Callable[[], Awaitable[T]], identity: Hashable, version: object = 0, delay: float = 0
) -> T | None:
    """What `fetch` returns for this identity, or None until it has. An older version's stays until then."""
    found, set_found = ft.use_state(cast("tuple[Hashable, T] | None", None))
    task: ft.MutableRef[asyncio.Task[None]] = ft.use_ref()

    async def load() -> None:
        await asyncio.sleep(delay)
        set_found((identity, await fetch()))

    def start() -> None:
        task.current = device.session.spawn(load())

    def stop() -> None:
        if task.current:
            task.current.cancel()

    # Effects are dropped while a device is disconnected, so a reconnection counts as a change.
    ft.use_effect(start, [identity, version, device.session.connections], cleanup=stop)
    return found[1] if found and found[0] == identity else None


def use_view(device: Device, match_id: str) -> View:
    """For a component that shows the round being entered: it is drawn again at every tap."""
    ft.use_state(device.drawing.taps)
    return device.end.view(match_id)
