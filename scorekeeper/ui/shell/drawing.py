"""When a device draws."""

import asyncio
import contextvars
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import flet as ft

RESIZE_SECONDS = 0.15
TURNS_TO_SEND = 2
"""Turns of the event loop from a refresh to its patch leaving."""


class Drawing(ft.Observable):
    """The root component is given this, and so is drawn again whenever it notifies."""

    def __init__(self) -> None:
        self.taps = ft.Observable()
        """Notifies of each tap on the round being entered, which cuts an animation short."""
        self._context = contextvars.copy_context()
        self._holds = 0
        self._is_resizing = False

    def refresh(self, behind: int = 0) -> None:
        """Draw again, after `behind` other devices. At a table of four, the one that tapped gains 34 ms by that."""
        self._after(behind * TURNS_TO_SEND)

    def tapped(self, behind: int = 0) -> None:
        self.taps.notify()
        self.refresh(behind)

    def resized(self) -> None:
        """Draw again shortly. A window being dragged, or a phone turning, reports many sizes in a row."""
        if not self._is_resizing:
            self._is_resizing = True
            asyncio.get_running_loop().call_later(RESIZE_SECONDS, self._settled)

    def _settled(self) -> None:
        self._is_resizing = False
        self.refresh()

    def _after(self, turns: int) -> None:
        if turns:
            asyncio.get_running_loop().call_soon(self._after, turns - 1)
        elif not self._holds:
            with suppress(RuntimeError):  # The page may have closed, while a group was still sending.
                self._context.copy().run(self.notify)

    @asynccontextmanager
    async def held_still(self) -> AsyncIterator[None]:
        """Keep the screen as it is for a moment, once any render that is already due has been made."""
        self._holds += 1
        try:
            await asyncio.sleep(0.02)
            yield
        finally:
            self._holds -= 1
            self.refresh()
