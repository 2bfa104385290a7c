"""Keeping the screen on while a match is in view."""

import asyncio
from contextlib import suppress

import flet as ft

from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import service

TOLD = "scorekeeper.told-may-sleep"
MAY_SLEEP = "This browser may still let the screen sleep. If it does, turn off auto-lock for the match."
PATIENCE = 3


def use_awake(device: Device, *, say_if_unsure: bool = False) -> None:
    async def keep_awake() -> None:
        lock, is_sure = service(device, ft.Wakelock), False
        # On plain http there is only a fallback, which may refuse, hang or report itself off.
        with suppress(RuntimeError, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await lock.enable()
                is_sure = await lock.is_enabled()
        if say_if_unsure and not is_sure:
            with suppress(RuntimeError, TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    memory = service(device, ft.SharedPreferences)
                    if not await memory.get(TOLD):
                        await memory.set(TOLD, True)
                        device.tell(MAY_SLEEP)

    def begin() -> None:
        device.spawn(keep_awake())

    ft.use_effect(begin, [device.reconnections])


def use_sleep(device: Device) -> None:
    """Let the screen sleep again, on leaving the table."""

    async def release() -> None:
        with suppress(RuntimeError, TimeoutError):
            await asyncio.wait_for(service(device, ft.Wakelock).disable(), PATIENCE)

    def begin() -> None:
        if ft.Wakelock in device.services:
            device.spawn(release())

    ft.use_effect(begin, [])
