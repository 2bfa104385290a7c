"""Knowing whether a tap was made on a screen that has since changed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import flet as ft

from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import service

PATIENCE = 10
"""Longer than the silence after which a device calls itself out of touch, and stops sending."""


def lag(device: Device) -> Callable[[], bool]:
    """Call this in a render. What it returns tells whether the device has yet to receive that render.

    Messages keep their order, so any tap that arrives before the answer to a question was made before it was asked.
    """
    connection = device.reconnections

    async def ask() -> None:
        with suppress(RuntimeError, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await service(device, ft.UrlLauncher).can_launch_url("about:blank")  # Flet has no ping.

    asking = device.spawn(ask())
    return lambda: device.reconnections == connection and not asking.done()
