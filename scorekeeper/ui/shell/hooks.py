"""What a component reads while it is on screen."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import TypeVar, cast

import flet as ft

from scorekeeper.league.rating import ResultEffects
from scorekeeper.refusal import Refusal
from scorekeeper.services.protocol import View
from scorekeeper.ui.shell.device import Device

T = TypeVar("T")
READY_AFTER = 2
"""Seconds."""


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


def use_result_effects(device: Device, view: View) -> ResultEffects | None:
    """What a result did to the league. It is asked again for each view, since an earlier match may have changed."""
    return use_result(device, lambda: device.client.result_effects(view.match), (view.match.id, view.revision), view)


def use_readiness(device: Device, view: View) -> None:
    """Bring the league up to date while the cards are played, so that the result need not wait for it."""

    async def get_ready() -> None:
        await asyncio.sleep(READY_AFTER)
        with suppress(Refusal):
            await device.client.result_effects(view.match)

    def begin() -> None:
        device.session.spawn(get_ready())

    ft.use_effect(begin, [view.match.id])
