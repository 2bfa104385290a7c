"""The phone's side. A change only sets a flag; a task in the background sends the newest state, and queues nothing."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from itertools import count
from typing import Protocol

from pydantic import BaseModel

from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.local_client import LocalClient
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.store.evenings import EVENING_GAP
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.relay import pace
from scorekeeper.sync.relay.pace import NEVER, Status
from scorekeeper.sync.watch.board_message import BoardMessage, State, board_message_of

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
KEPT_WITHIN = 600
"""The time of the last play is stored within so many seconds."""


class WatchLink(Frozen):
    key: str
    """What a tablet is given."""
    private: str
    """What signs, and never leaves the phone."""


class WatchTransport(Protocol):
    async def new_link(self) -> WatchLink: ...

    async def post(self, link: WatchLink, number: int, body: bytes) -> Status: ...

    async def has_lost(self, link: WatchLink) -> bool:
        """Whether the relay answers, and is without the last message that it took for this link."""

    async def messages_left(self) -> int | None:
        """What remains of today's quota for this address, if the relay says."""


class _Kept(BaseModel):
    link: WatchLink | None = None
    starts: int = 0
    table: int | None = None
    """None once nothing is left to send. Only until then does the host resume."""
    played: float = 0
    """Zero once sharing has ended."""
    endings: tuple[tuple[WatchLink, State], ...] = ()
    """The notices that the relay has yet to take. They hold nothing of the match."""


class BoardPublisher:
    def __init__(self, services: Services, transport: WatchTransport, is_live: Callable[[AnyGame], bool]) -> None:
        """`is_live` says whether a game's scoreboard counts the draft."""
        self.watchers: set[Callable[[], object]] = set()
        """Told when any of the properties may have changed."""
        self._services, self._transport, self._is_live = services, transport, is_live
        try:
            self._kept = _Kept.model_validate(read_setting(services.live.db, "sharing"))
        except ValueError:
            self._kept = _Kept()
        self._stored = self._kept.model_copy()
        self._numbers = count()
        self._sender: asyncio.Task[None] | None = None
        self._wake = asyncio.Event()
        self._status, self._has_save, self._left = Status.SENDING, False, NEVER
        self._drafted = NEVER
        """When the first tap that has not been sent was made."""
        self._taken: bytes | None = None
        self._tried, self._failures, self._checked, self._losses = 0.0, 0, 0.0, 0

    @property
    def table(self) -> int | None:
        """The one being shared. It goes by the clock, since timers stand still while a phone sleeps."""
        kept = self._kept
        is_tonight = self._services.now().timestamp() < kept.played + EVENING_GAP
        return kept.table if is_tonight and kept.table in self._services.live.tables else None

    @property
    def status(self) -> Status:
        return self._status if self.table else Status.OFF

    @property
    def key(self) -> str | None:
        return self._kept.link.key if self._kept.link else None

    @property
    def is_slowed(self) -> bool:
        return pace.draft_gap(self._left) > pace.draft_gap(NEVER)

    @property
    def owes_notice(self) -> bool:
        return bool(self._kept.endings and self._failures)

    async def resume(self) -> None:
        """After a restart, send any notice that is owed, and carry on if it is still the same evening."""
        try:
            await self._begin()
        except Refusal:
            self._kept.played = 0
            self._show(Status.OFF)

    async def start(self, table: int) -> None:
        """Share this table, under the same link as before. If it is shared already, send it again."""
        link, now = self._kept.link or await self._transport.new_link(), self._services.now().timestamp()
        await self._begin(link=link, table=table, played=now, endings=self._endings(None))

    async def replace(self, table: int) -> None:
        """Share this table under a new link, whether or not sharing was on."""
        link, now = await self._transport.new_link(), self._services.now().timestamp()
        await self._begin(link=link, table=table, played=now, endings=self._endings("replaced"))

    async def stop(self) -> None:
        """It is stored before it is shown, or a reload would undo it. It stops even if nothing can be stored."""
        if self.table:
            try:
                await self._store(played=0, endings=self._endings("stopped"))
            finally:
                self._kept.played, self._kept.endings = 0, self._endings("stopped")
                self._send_afresh()

    def follow(self, table: int) -> None:
        """This table is on the phone's screen. It never turns sharing on."""
        if self.table not in (None, table):
            self._kept.table, self._has_save = table, True
            self._wake.set()

    def _endings(self, state: State | None) -> tuple[tuple[WatchLink, State], ...]:
        """With this in place of any that the present link is owed."""
        link = self._kept.link
        others = tuple(ending for ending in self._kept.endings if ending[0] != link)
        return (*others, (link, state)) if link and state else others

    async def _begin(self, **changes: object) -> None:
        """The start is counted on disk before any number is used, so that numbers rise without a clock."""
        await self._store(starts=self._kept.starts + 1, **changes)
        self._numbers = count(self._kept.starts * NUMBERS_A_START)
        self._services.live.listeners.add(self._hear)
        self._send_afresh()

    async def _store(self, **changes: object) -> None:
        """The changes take effect only once they are stored."""
        async with self._services.live.db.change():
            stored = self._kept.model_copy(update=changes)
            write_setting(self._services.live.db, "sharing", stored.model_dump())
        self._kept, self._stored = self._kept.model_copy(update=changes), stored

    def _send_afresh(self) -> None:
        if self._sender:
            self._sender.cancel()
        self._has_save, self._taken, self._failures = True, None, 0
        self._sender = asyncio.create_task(self._keep_sending(), context=Context())  # It belongs to no device.
        self._show(Status.SENDING)

    def _hear(self, news: ChangeNotice) -> None:
        live = self._services.live
        if not self.table:
            return
        if news.match_id and (table := live.table_of(news.match_id)):
            self._kept.played = self._services.now().timestamp()
            if (
                news.draft_only
                and table.number == self.table
                and self._is_live(live.snapshot(table.match_id).match.game)
            ):
                self._drafted = min(self._drafted, _time())
        self._has_save |= not news.draft_only
        if self._has_save or self._drafted != NEVER:
            self._wake.set()

    async def _keep_sending(self) -> None:
        while self.table or self._kept.endings:
            due, check = self._due(), self._checked + pace.check_gap(self._losses)
            if (wait := min(due, check) - _time()) > 0:
                self._wake.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._wake.wait()
                await asyncio.sleep(IN_TROUBLE if self._failures else AFTER_THE_SAVE)
                continue
            try:
                await (self._send() if due <= _time() else self._check())
            except Exception:
                log.exception("The board could not be sent")
                self._taken = None  # Or the retry would be skipped, and stay due for ever.
                self._answered(Status.UNREACHABLE)
            await self._keep_up()
        self._kept.table, self._kept.played = None, 0
        self._show(Status.OFF)
        await self._keep_up()

    def _due(self) -> float:
        if self._has_save and not self._status.is_limit:
            return -NEVER
        if self._failures:
            return self._tried + pace.retry_gap(self._status, self._failures)
        return max(self._drafted + BURST, self._tried + pace.draft_gap(self._left))

    async def _send(self) -> None:
        """The first notice that is owed, or else the board."""
        self._has_save, self._drafted = False, NEVER
        endings = self._kept.endings
        link, body = (endings[0][0], BoardMessage(state=endings[0][1]).packed()) if endings else self._board()
        if body == self._taken:
            return
        self._taken = None  # A post that seems to fail may have arrived, so nothing is known to be there.
        slow = asyncio.get_running_loop().call_later(
            SLOW, lambda: None if self._failures else self._show(Status.SENDING)
        )
        try:
            status = await self._transport.post(link, next(self._numbers), body)
        finally:
            slow.cancel()
        if status == Status.SENT and endings:
            self._kept.endings, self._has_save, status = endings[1:], True, Status.SENDING
        self._taken = body if status == Status.SENT else None
        self._answered(status)
        await self._ask_quota()

    def _board(self) -> tuple[WatchLink, bytes]:
        assert self._kept.link and self._kept.table
        view = LocalClient(self._services, self._services.live.owner_key).view(self._kept.table)
        return self._kept.link, board_message_of(view, self._is_live(view.match.game), self.is_slowed)

    def _answered(self, status: Status) -> None:
        """Each kind of trouble begins with its own shortest wait."""
        self._failures = (self._failures if status == self._status else 0) + 1 if status.is_trouble else 0
        self._tried = self._checked = _time()
        self._show(status)

    async def _check(self) -> None:
        self._checked = _time()
        if self._taken and self._kept.link and await self._transport.has_lost(self._kept.link):
            self._taken, self._has_save, self._losses = None, True, self._losses + 1
        else:
            self._losses = 0
            await self._ask_quota()

    async def _ask_quota(self) -> None:
        """Others at this address spend it too, and it comes back at midnight UTC."""
        if self._status in (Status.SENT, Status.SPENT) and (left := await self._transport.messages_left()) is not None:
            if self._status == Status.SPENT and left > self._left:
                self._tried = -NEVER
            was_slowed, self._left = self.is_slowed, left
            if self.is_slowed != was_slowed:  # Both screens say so.
                self._has_save = True
                self._show(self._status)

    async def _keep_up(self) -> None:
        """Seldom, because a tap would have to wait for the write."""
        now, then = self._kept, self._stored
        if now.played - then.played >= KEPT_WITHIN or (now.table, now.endings) != (then.table, then.endings):
            with suppress(Refusal):
                await self._store()

    def _show(self, status: Status) -> None:
        self._status = status
        for watcher in list(self.watchers):
            watcher()


def _time() -> float:
    return asyncio.get_running_loop().time()
