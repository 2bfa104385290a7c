"""The phone's side. A change only sets a flag; a task in the background sends the newest state, and queues nothing."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from itertools import count
from typing import Any, Protocol

from pydantic import BaseModel

from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.refusal import Refusal
from scorekeeper.relay import pace
from scorekeeper.relay.bulletin import Bulletin, State, bulletin_of
from scorekeeper.relay.pace import NEVER, Spent, Status
from scorekeeper.store.seasons import EVENING_GAP
from scorekeeper.store.sharing import read_sharing, write_sharing
from scorekeeper.table.club import Club
from scorekeeper.table.live import News

log = logging.getLogger(__name__)
AFTER_THE_SAVE = 0.02
"""Seconds that a message waits, so that the phone's own screen is drawn first."""
IN_TROUBLE = 0.5
"""And so many while the relay is failing, when haste would only take the processor from that screen."""
BURST = 1.0
"""Seconds that a draft waits, so that a run of taps makes one message."""
SLOW = 0.5
"""A message that takes this long is shown as on its way."""
NUMBERS_A_START = 2**24
KEPT_EVERY = 10
KEPT_WITHIN = 600
"""The counts are stored every so many messages, and the time of the last play within so many seconds."""


class Link(Frozen):
    key: str
    """What a tablet is given."""
    private: str
    """What signs, and never leaves the phone."""


class Courier(Protocol):
    async def new_link(self) -> Link: ...

    async def post(self, link: Link, number: int, body: bytes) -> Status: ...


class _Kept(BaseModel):
    link: Link | None = None
    starts: int = 0
    table: int | None = None
    """None while sharing is off."""
    played: float = 0
    spent: Spent = Spent()


class Sharing:
    def __init__(self, club: Club, courier: Courier, is_live: Callable[[AnyGame], bool]) -> None:
        """`is_live` says whether a game's scoreboard counts the draft."""
        self.status = Status.OFF
        self.watchers: set[Callable[[], object]] = set()
        """Told when the status or the link changes."""
        self._club, self._courier, self._is_live = club, courier, is_live
        try:
            self._kept = _Kept.model_validate(read_sharing(club.live.db))
        except ValueError:
            self._kept = _Kept()
        self._stored = self._kept.model_copy()
        self._numbers: count[int] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._sender: asyncio.Task[None] | None = None
        self._wake = asyncio.Event()
        self._has_save = False
        self._drafted = NEVER
        """When the first tap that has not been sent was made."""
        self._taken: bytes | None = None
        self._tried, self._failures = 0.0, 0

    @property
    def key(self) -> str | None:
        return self._kept.link.key if self._kept.link and self.status != Status.OFF else None

    @property
    def is_slowed(self) -> bool:
        return self._kept.spent.is_slowed

    async def resume(self) -> None:
        """Carry on after a restart, if it is still the same evening."""
        with suppress(Refusal):
            if self._kept.link and self._kept.table in self._club.live.tables and self._evening_left() > 0:
                await self._begin(self._kept)
            else:
                await self._end()

    async def start(self, table: int) -> None:
        """Share this table, under the same link as before. If it is shared already, send it again."""
        kept = self._kept if self._evening_left() > 0 else _Kept(starts=self._kept.starts)
        link, now = self._kept.link or await self._courier.new_link(), self._club.now().timestamp()
        await self._begin(kept.model_copy(update={"link": link, "table": table, "played": now}))

    async def stop(self) -> None:
        if self.status != Status.OFF:
            self._say_last(self._kept.link, "stopped")
        await self._end()

    async def replace(self) -> None:
        if self.status != Status.OFF:
            old = self._kept.link
            await self._begin(self._kept.model_copy(update={"link": await self._courier.new_link()}))
            self._say_last(old, "replaced")

    async def _begin(self, kept: _Kept) -> None:
        """The start is counted on disk before any number is used, so that numbers rise without a clock."""
        kept = kept.model_copy(update={"starts": kept.starts + 1})
        await self._store(kept)
        self._kept, self._numbers = kept, count(kept.starts * NUMBERS_A_START)
        self._has_save, self._taken, self._failures = True, None, 0
        if self._sender:
            self._sender.cancel()
        self._sender = self._spawn(self._keep_sending())
        self._club.live.listeners.add(self._hear)
        self._show(Status.SENDING)

    async def _end(self) -> None:
        self._club.live.listeners.discard(self._hear)
        if self._sender and self._sender is not asyncio.current_task():
            self._sender.cancel()
        self._kept.table = None
        self._show(Status.OFF)
        await self._store(self._kept)

    async def _store(self, kept: _Kept) -> None:
        async with self._club.live.db.change():
            write_sharing(self._club.live.db, kept.model_dump())
        self._stored = kept.model_copy()

    def _evening_left(self) -> float:
        return self._kept.played + EVENING_GAP - self._club.now().timestamp()

    def _hear(self, news: News) -> None:
        if self._evening_left() <= 0:  # Timers stand still while a phone sleeps.
            self._wake.set()
            return
        live, kept = self._club.live, self._kept
        if news.match_id and (table := live.table_of(news.match_id)):
            snapshot, kept.played = live.snapshot(table.match_id), self._club.now().timestamp()
            if table.number != kept.table and snapshot.entering:
                kept.table, self._has_save = table.number, True
            if news.draft_only and self._is_live(snapshot.match.game):
                self._drafted = min(self._drafted, asyncio.get_running_loop().time())
                kept.spent = kept.spent.playing(f"{snapshot.match.id} {snapshot.match.played}")
        self._has_save |= not news.draft_only
        if self._has_save or self._drafted != NEVER:
            self._wake.set()

    async def _keep_sending(self) -> None:
        loop = asyncio.get_running_loop()
        while (left := self._evening_left()) > 0:
            if (wait := self._due() - loop.time()) > 0:
                self._wake.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(wait, left)):
                        await self._wake.wait()
                await asyncio.sleep(IN_TROUBLE if self._failures else AFTER_THE_SAVE)
            else:
                await self._send()
                await self._keep_up()
        with suppress(Refusal):
            await self._end()

    def _due(self) -> float:
        if self._has_save and not self.status.is_limit:
            return -NEVER
        if self._failures:
            return self._tried + pace.retry_gap(self.status, self._failures)
        return max(self._drafted + BURST, self._tried + self._kept.spent.draft_gap)

    async def _send(self) -> None:
        kept, loop = self._kept, asyncio.get_running_loop()
        is_draft = not (self._has_save or self._failures)
        self._has_save, self._drafted = False, NEVER
        slow = loop.call_later(SLOW, lambda: self._show(Status.SENDING) if self.status == Status.SENT else None)
        try:
            if (body := self._bulletin(kept.spent.after(is_draft).is_slowed)) == self._taken:
                return
            # A post that seems to fail may have arrived, so nothing is known to be there until one is taken.
            self._taken, status = None, await self._post(kept.link, self._number(), body)
        except Exception:
            log.exception("The board could not be sent")
            self._taken, status = None, Status.UNREACHABLE
        finally:
            slow.cancel()
        self._tried, self._failures = loop.time(), self._failures + 1 if status.is_trouble else 0
        if status == Status.SENT:
            self._taken, kept.spent = body, kept.spent.after(is_draft)
        if status != self.status:
            self._show(status)

    def _bulletin(self, is_slowed: bool) -> bytes:
        live = self._club.live
        table = live.tables[self._kept.table or 0]
        snapshot, tonight = live.snapshot(table.match_id), self._club.history.tonight(live.owner_key)
        return bulletin_of(snapshot, tonight, table.show_odds, self._is_live(snapshot.match.game), is_slowed)

    async def _keep_up(self) -> None:
        """Seldom, because a tap would have to wait for the write."""
        now, then = self._kept, self._stored
        unstored = now.spent.sent - then.spent.sent
        if unstored >= KEPT_EVERY or now.played - then.played >= KEPT_WITHIN or now.table != then.table:
            with suppress(Refusal):
                await self._store(now)

    def _say_last(self, link: Link | None, state: State) -> None:
        """It holds nothing of the match, and is given up after three tries."""
        number, body = self._number(), Bulletin(state=state).packed()

        async def saying() -> None:
            for failures in (1, 2, 3):
                status = await self._post(link, number, body)
                if status in (Status.SENT, Status.SPENT):
                    return
                await asyncio.sleep(pace.retry_gap(status, failures))

        self._spawn(saying())

    def _number(self) -> int:
        assert self._numbers
        return next(self._numbers)

    async def _post(self, link: Link | None, number: int, body: bytes) -> Status:
        assert link
        return await self._courier.post(link, number, body)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, context=Context())  # It belongs to no device.
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _show(self, status: Status) -> None:
        self.status = status
        for watcher in list(self.watchers):
            watcher()
