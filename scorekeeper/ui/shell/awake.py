"""Keeping the screen on while a match is in view."""

import asyncio
from contextlib import suppress

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui.shell.device import Device

TOLD = "scorekeeper.told-may-sleep"
PATIENCE = 3


class _WakeLock:
    """A device's wake lock. It is switched only when it must change: the fallback breaks if asked twice at once."""

    def __init__(self) -> None:
        self.lock = ft.Wakelock()
        self.lit_for: int | None = None
        """The connection that it was lit for; a reloaded page has lost it."""
        self.is_sure = False
        self.turn = asyncio.Lock()

    async def switch(self, connection: int | None) -> None:
        async with self.turn:
            if connection != self.lit_for:
                self.lit_for, self.is_sure = connection, False
                # On plain http there is only a fallback, which may refuse, hang or report itself off.
                with suppress(RuntimeError, TimeoutError):
                    async with asyncio.timeout(PATIENCE):
                        await (self.lock.disable() if connection is None else self.lock.enable())
                        self.is_sure = await self.lock.is_enabled()


def use_awake(device: Device, wanted: bool = True, *, say_if_unsure: bool = False) -> None:
    async def switch() -> None:
        lamp = device.session.service(_WakeLock)
        await lamp.switch(device.session.connections if wanted else None)
        if say_if_unsure and not lamp.is_sure:
            with suppress(RuntimeError, TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    memory = device.session.service(ft.SharedPreferences)
                    if not await memory.get(TOLD):
                        await memory.set(TOLD, True)
                        device.notices.advise(
                            _("This browser may still let the screen sleep. If it does, turn off auto-lock.")
                        )

    def begin() -> None:
        device.session.spawn(switch())

    ft.use_effect(begin, [device.session.connections])
