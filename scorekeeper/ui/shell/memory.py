"""What belongs to a device: its highlight, its half-filled forms, its filters, and whose phone it is.

It is kept in the device's own storage, so it outlives a look at another screen, a reload and a restart.
"""

import asyncio
import json
import logging
import uuid
from contextlib import suppress
from typing import Any, TypeVar

import flet as ft

from scorekeeper.ui.shell.drawing import Drawing
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.widgets.remembered import Remembered

log = logging.getLogger(__name__)
M = TypeVar("M", bound=Remembered)
Kept = dict[str, tuple[str, Any]]
STORED_AS = "scorekeeper.device"
TIMEOUT = 5
AFTER_THE_TAP = 0.06
"""Seconds that a write waits, so that the tap which caused it is drawn first."""


class Memory:
    """One value of each kind, by its `stored_as`, so that it never grows. `scope` says what a value is about."""

    def __init__(self, session: Session, drawing: Drawing) -> None:
        self.device_id = uuid.uuid4().hex[:12]
        self._session = session
        self._drawing = drawing
        self._kept: Kept = {}
        self._changed: set[str] = set()
        self._is_due = False

    def recall(self, kind: type[M], scope: str = "") -> M | None:
        about, value = self._kept.get(kind.stored_as, (None, None))
        try:
            return kind.model_validate(value) if about == scope else None
        except ValueError:
            log.warning("A device's %s could not be read", kind.stored_as)
            return None

    def keep(self, value: Remembered, scope: str = "", *, is_tap: bool = False) -> None:
        if self._kept.get(value.stored_as) != (scope, value):
            self._kept[value.stored_as] = (scope, value)
            if is_tap:
                self._drawing.tapped()
            else:
                self._drawing.refresh()
            self.write(value.stored_as)

    def forget(self, kind: type[Remembered]) -> None:
        if self._kept.pop(kind.stored_as, None):
            self._drawing.refresh()
            self.write(kind.stored_as)

    def discard(self, scope: str) -> None:
        """Forget whatever is about this."""
        for name in [name for name, (about, _) in self._kept.items() if about == scope]:
            del self._kept[name]
            self.write(name)

    async def read(self) -> None:
        """Load what the device has stored. One that has nothing, or nonsense, starts with nothing remembered."""
        if stored := await self._stored():
            self.device_id, self._kept = stored
        else:
            self.write()

    async def _stored(self) -> tuple[str, Kept] | None:
        with suppress(RuntimeError, TimeoutError, ValueError, LookupError, TypeError):
            async with asyncio.timeout(TIMEOUT):
                stored = json.loads(str(await self._session.service(ft.SharedPreferences).get(STORED_AS)))
            return str(stored["id"])[:12], {
                name: (about, value) for name, (about, value) in dict(stored["kept"]).items()
            }
        return None

    def write(self, *changed: str) -> None:
        self._changed.update(changed)
        if not self._is_due:
            self._is_due = True
            self._session.spawn(self._write())

    async def _write(self) -> None:
        """Store the values that changed here. The rest are left, since another tab may have changed them."""
        await asyncio.sleep(AFTER_THE_TAP)
        stored = await self._stored()
        self._is_due = False
        changed = self._changed
        theirs = {name: kept for name, kept in stored[1].items() if name not in changed} if stored else self._kept
        kept = theirs | {name: self._kept[name] for name in changed & self._kept.keys()}
        self._changed = set()
        written = json.dumps({"id": self.device_id, "kept": kept}, default=lambda value: value.model_dump(mode="json"))
        try:
            async with asyncio.timeout(TIMEOUT):
                await self._session.service(ft.SharedPreferences).set(STORED_AS, written)
        except (RuntimeError, TimeoutError):  # It is still remembered here, and goes with the next write.
            self._changed |= changed
