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

from scorekeeper.games.models import Frozen
from scorekeeper.ui.device.drawing import Drawing
from scorekeeper.ui.device.session import Session

log = logging.getLogger(__name__)
M = TypeVar("M", bound=Frozen)
STORED_AS = "scorekeeper.device"
PATIENCE = 5
AFTER_THE_TAP = 0.06
"""Seconds that a write waits, so that the tap which caused it is drawn first."""


class Memory:
    """One value of each kind, by its class's name, so that it never grows. `scope` says what a value is about."""

    def __init__(self, session: Session, drawing: Drawing) -> None:
        self.device_id = uuid.uuid4().hex[:12]
        self._session = session
        self._drawing = drawing
        self._kept: dict[str, tuple[str, Any]] = {}
        self._is_due = False

    def recall(self, kind: type[M], scope: str = "") -> M | None:
        about, value = self._kept.get(kind.__name__, (None, None))
        try:
            return kind.model_validate(value) if about == scope else None
        except ValueError:
            log.warning("A device's %s could not be read", kind.__name__)
            return None

    def keep(self, value: Frozen, scope: str = "", *, is_tap: bool = False) -> None:
        if self._kept.get(type(value).__name__) != (scope, value):
            self._kept[type(value).__name__] = (scope, value)
            (self._drawing.tapped if is_tap else self._drawing.refresh)()
            self.write()

    def forget(self, kind: type[Frozen]) -> None:
        if self._kept.pop(kind.__name__, None):
            self._drawing.refresh()
            self.write()

    async def read(self) -> None:
        """A device that stores nothing, or nonsense, starts with nothing remembered."""
        with suppress(RuntimeError, TimeoutError, ValueError, LookupError, TypeError):
            async with asyncio.timeout(PATIENCE):
                stored = json.loads(str(await self._session.service(ft.SharedPreferences).get(STORED_AS)))
            self._kept = {kind: (scope, value) for kind, (scope, value) in dict(stored["kept"]).items()}
            self.device_id = str(stored["id"])[:12]
            return
        self.write()

    def write(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._session.spawn(self._write())

    async def _write(self) -> None:
        await asyncio.sleep(AFTER_THE_TAP)
        self._is_due = False
        written = json.dumps({"id": self.device_id, "kept": self._kept}, default=lambda v: v.model_dump(mode="json"))
        with suppress(RuntimeError, TimeoutError):  # It is still remembered here, and written on reconnecting.
            async with asyncio.timeout(PATIENCE):
                await self._session.service(ft.SharedPreferences).set(STORED_AS, written)
