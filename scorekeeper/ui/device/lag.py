"""Knowing whether a tap was made on a screen that another device has since changed.

Flet's clicks say nothing of the screen that they were made on. But messages keep their order, so any tap that
arrives before the answer to a question was made before the question, and the patch ahead of it, had arrived.
"""

import asyncio
from contextlib import suppress

import flet as ft

from scorekeeper.refusal import Stale
from scorekeeper.ui.device.session import Session

PATIENCE = 10
"""Longer than the silence after which a device calls itself out of touch, and stops sending."""


class Lag:
    def __init__(self, session: Session) -> None:
        self.changes = 0
        self._seen = 0
        self._session = session

    @property
    def is_behind(self) -> bool:
        return self._seen < self.changes

    def check(self) -> None:
        if self.is_behind:
            raise Stale("tap-too-late")

    def begin(self) -> None:
        self.changes += 1

    def end(self) -> None:
        self._seen = self.changes

    def ask(self) -> None:
        """Call this once the change has been sent."""
        if self.is_behind:
            self._session.spawn(self._ask(self.changes))

    async def _ask(self, changes: int) -> None:
        with suppress(RuntimeError, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await self._session.service(ft.SharedPreferences).contains_key("")  # Flet has no ping.
        self._seen = max(self._seen, changes)
