"""A device's connection, and the work being done for it."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar, cast

import flet as ft

from scorekeeper.refusal import Refusal

log = logging.getLogger(__name__)
T = TypeVar("T")


class Session:
    def __init__(self, page: ft.Page, on_refusal: Callable[[Refusal], None]) -> None:
        self.page = page
        self.connections = 0
        self._on_refusal = on_refusal
        # Flet finds the page through the context, and news arrives in the context of whoever caused it.
        self._context = contextvars.copy_context()
        self._queue_lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._services: dict[type, Any] = {}

    @property
    def is_current(self) -> bool:
        """Whether the code now running was set going by this device."""
        try:
            return ft.context.page is self.page
        except RuntimeError:
            return False

    def within(self, work: Callable[[], T]) -> T:
        """Run something as this device, in its language."""
        return self._context.copy().run(work)

    def queue(self, work: Callable[[], Awaitable[object]]) -> None:
        """Run something in the background, after everything that was queued before it."""

        async def in_order() -> None:
            async with self._queue_lock:
                await work()

        self.spawn(in_order())

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Run something in the background. If it is refused or fails, the device says so."""

        async def guarded() -> None:
            try:
                await work
            except Refusal as refusal:
                self._on_refusal(refusal)
            except Exception:
                log.exception("An action failed")
                self._on_refusal(Refusal("unexpected"))

        task = asyncio.create_task(guarded(), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may have been cancelled before it began.
        return task

    def service(self, kind: type[T]) -> T:
        """One of Flet's services. It lives only while something refers to it."""
        if kind not in self._services:
            self._services[kind] = kind()
        return cast("T", self._services[kind])

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
