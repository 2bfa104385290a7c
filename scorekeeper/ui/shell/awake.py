"""Keeping the screen on while a match is in view."""

import asyncio
from contextlib import suppress

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui.shell.device import Device

TOLD = "scorekeeper.told-may-sleep"
TIMEOUT = 3


class _WakeLock:
    """A device's wake lock. It is switched only when it must change: the fallback breaks if asked twice at once."""

    def __init__(self) -> None:
        self._service = ft.Wakelock()
        self.held_for: int | None = None
        """The connection that it was taken for; a reloaded page has lost it."""
        self.is_sure = False
        self._lock = asyncio.Lock()

    async def switch(self, connection: int | None) -> None:
        async with self._lock:
            if connection != self.held_for:
                self.held_for = connection
                self.is_sure = False
                # On plain http there is only a fallback, which may refuse, hang or report itself off.
                with suppress(RuntimeError, TimeoutError):
                    async with asyncio.timeout(TIMEOUT):
                        await (self._service.disable() if connection is None else self._service.enable())
                        self.is_sure = await self._service.is_enabled()


def use_awake(device: Device, wanted: bool = True, *, say_if_unsure: bool = False) -> None:
    """Keep the screen on from now, or let it sleep. With `say_if_unsure`, say once if that may not work."""

    async def switch() -> None:
        wake_lock = device.session.service(_WakeLock)
        await wake_lock.switch(device.session.connections if wanted else None)
        if say_if_unsure and not wake_lock.is_sure:
            with suppress(RuntimeError, TimeoutError):
                async with asyncio.timeout(TIMEOUT):
                    memory = device.session.service(ft.SharedPreferences)
                    if not await memory.get(TOLD):
                        await memory.set(TOLD, True)
                        device.notices.advise(
                            _("This browser may still let the screen sleep. If it does, turn off auto-lock.")
                        )

    def begin() -> None:
        device.session.spawn(switch())

    ft.use_effect(begin, [device.session.connections])
