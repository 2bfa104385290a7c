"""One connected device: its key, where it is, what it is being told, and its queue of things to do."""

import asyncio
import contextvars
import logging
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import flet as ft

from scorekeeper.refusal import Refusal
from scorekeeper.table.club import Club
from scorekeeper.table.live import News
from scorekeeper.ui.host import Host
from scorekeeper.words.sentences import say

log = logging.getLogger(__name__)
Action = Callable[[], object]
Offer = tuple[str, Action]
NOTICE_SECONDS = 6
TURNS_TO_SEND = 2
"""Turns of the event loop from a refresh to its patch leaving."""


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    is_problem: bool = False
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Size:
    width: float
    height: float


def _after_turns(turns: int, action: Action) -> None:
    if turns:
        asyncio.get_running_loop().call_soon(_after_turns, turns - 1, action)
    else:
        action()


class Device:
    def __init__(self, page: ft.Page, club: Club, key: str, host: Host) -> None:
        self.page = page
        self.club = club
        self.key = key
        self.host = host
        self.id = uuid.uuid4().hex
        self.route = page.route or "/"
        self.text_scale = 1.0
        self.reconnections = 0
        self.uses_keyboard = False
        self.notice: Notice | None = None
        self.dialog: Callable[[], ft.Control] | None = None
        self.watching: str | None = None
        """The match on screen. With none, any saved change may matter."""
        self.is_scoreboard = False
        self.redraw: Action = lambda: None
        self.draft_redraws: dict[str, Action] = {}
        """For each part that shows the half-entered round. A tap draws only those again."""
        self.services: dict[type, Any] = {}
        # Flet finds the page through the context, and news arrives in the context of whoever caused it.
        self._context = contextvars.copy_context()
        self._holds = 0
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def size(self) -> Size:
        edges = self.page.media.padding
        width, height = self.page.width or 360, self.page.height or 640
        return Size(width - edges.left - edges.right, height - edges.top - edges.bottom)

    def refresh(self) -> None:
        if not self._holds:
            self._context.copy().run(self.redraw)

    def refresh_draft(self) -> None:
        if not self._holds:
            for redraw in self.draft_redraws.values():
                self._context.copy().run(redraw)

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

    def reconnected(self) -> None:
        self.reconnections += 1
        self.refresh()

    def pressed(self, key: str) -> None:
        if key == "Tab" and not self.uses_keyboard:
            self.uses_keyboard = True
            self.refresh()
        elif key == "Escape" and self.dialog:
            self.close_dialog()

    def hear(self, news: News) -> None:
        """Devices share one event loop, so they queue. A tap shows first where it was made, a save on the board."""
        is_mine = self._turn.locked()
        if news.draft_only:
            if news.match_id == self.watching:
                _after_turns(0 if is_mine else TURNS_TO_SEND, self.refresh_draft)
        elif news.match_id in (None, self.watching) or self.watching is None:
            _after_turns(TURNS_TO_SEND * (0 if self.is_scoreboard else 1 if is_mine else 2), self.refresh)

    def go(self, route: str) -> None:
        self.arrive(route)
        self.spawn(self.page.push_route(route))

    def arrive(self, route: str) -> None:
        if route != self.route or self.dialog:
            self.route, self.dialog, self.notice = route, None, None
            self.refresh()

    def show(self, dialog: Callable[[], ft.Control] | None) -> None:
        self.dialog, self.notice = dialog, None
        self.refresh()

    def close_dialog(self) -> None:
        self.show(None)

    def tell(self, text: str, *offers: Offer) -> None:
        notice = self.notice = Notice(text, offers=offers)
        self.refresh()

        async def fade() -> None:
            await asyncio.sleep(NOTICE_SECONDS * (2 if offers else 1))
            if self.notice is notice:
                self.dismiss()

        self.spawn(fade())

    def refuse(self, refusal: Refusal) -> None:
        self.notice = Notice(say(refusal, in_app=True), is_problem=True)
        self.refresh()

    def dismiss(self) -> None:
        if self.notice:
            self.notice = None
            self.refresh()

    def do(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do this after everything that this device asked for earlier."""

        async def in_turn() -> None:
            async with self._turn:
                self.dismiss()
                await work()

        self.spawn(in_turn())

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Run something in the background. Its refusal, or its failure, becomes a notice."""

        async def guarded() -> None:
            try:
                await work
            except Refusal as refusal:
                self.refuse(refusal)
            except Exception:
                log.exception("An action failed")
                self.refuse(Refusal("unexpected"))

        task = asyncio.create_task(guarded(), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may have been cancelled before it began.
        return task

    def leave(self) -> None:
        self.club.live.listeners.discard(self.hear)
        self.redraw, self.draft_redraws = lambda: None, {}
        for task in self._tasks:
            task.cancel()
