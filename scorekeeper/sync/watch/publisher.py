"""Sending a table's scoreboard to a watch link. A change only sets a flag, and a task then sends the newest state."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import partial
from itertools import count

from pydantic import BaseModel

from scorekeeper.games.game import AnyGame
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.local_client import LocalClient
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.store.evenings import EVENING_GAP
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.sync.relay.clock import LONG_AGO, NEVER
from scorekeeper.sync.relay.pause import let_screen_draw
from scorekeeper.sync.relay.status import Status
from scorekeeper.sync.watch.board_message import BoardMessage, State, board_message_of
from scorekeeper.sync.watch.link import WatchLink, WatchTransport

log = logging.getLogger(__name__)
AFTER_THE_TAP = 1.0
"""Seconds that a draft waits, so that a run of taps makes one message."""
DRAFT_GAPS = ((80, 5), (65, 45), (50, 300))
"""While the day has more than this many messages left, drafts are this many seconds apart. The rest are for saves."""
SLOW = 0.5
"""A message that takes this many seconds is shown as on its way."""
NUMBERS_PER_START = 2**24
STORED_WITHIN = 600
"""The time of the last play is stored within so many seconds."""

Endings = tuple[tuple[WatchLink, State], ...]


class _Settings(BaseModel):
    link: WatchLink | None = None
    starts: int = 0
    """How often sending has begun. Each start numbers its boards above the last one's."""
    table: int | None = None
    """None once nothing is left to send. Until then the host resumes after a restart."""
    played: float = 0
    """When the table was last used. Zero once sharing has ended."""
    endings: Endings = ()
    """The notices that a link was stopped or replaced, which the relay has yet to take."""


class BoardPublisher:
    def __init__(
        self, services: Services, relay: RelayClient, transport: WatchTransport, is_live: Callable[[AnyGame], bool]
    ) -> None:
        """`is_live` says whether a game's scoreboard counts the half-entered round."""
        self.watchers: set[Callable[[], object]] = set()
        """Called when any of the properties may have changed."""
        self._services = services
        self._relay = relay
        self._transport = transport
        self._is_live = is_live
        try:
            self._settings = _Settings.model_validate(read_setting(services.live.db, "sharing"))
        except ValueError:
            self._settings = _Settings()
        self._stored = self._settings.model_copy()
        self._numbers = count()
        self._task: asyncio.Task[None] | None = None
        self._wake = asyncio.Event()
        self._status = Status.SENDING
        self._has_unsent_change = False
        self._first_unsent_tap = NEVER
        self._board_on_relay: bytes | None = None
        self._was_slowed = False
        self._posted_at = 0.0
        self._checked_at = 0.0
        self._losses = 0
        """How many times in a row the relay has lost the board."""
        relay.watchers.add(self._relay_changed)

    @property
    def table(self) -> int | None:
        """The table being shared. Sharing ends by the clock, since timers stand still while a phone sleeps."""
        settings = self._settings
        is_tonight = self._services.now().timestamp() < settings.played + EVENING_GAP
        return settings.table if is_tonight and settings.table in self._services.live.tables else None

    @property
    def status(self) -> Status:
        return self._status if self.table else Status.OFF

    @property
    def key(self) -> str | None:
        return self._settings.link.key if self._settings.link else None

    @property
    def is_slowed(self) -> bool:
        """Whether drafts go late or not at all, to keep the quota for saves."""
        return _draft_gap(self._relay.quota.left) > _draft_gap(NEVER)

    @property
    def has_unsent_ending(self) -> bool:
        """Whether the relay has failed to take a notice that the link was stopped or replaced."""
        return bool(self._settings.endings) and self._status.is_trouble

    async def resume(self) -> None:
        """After a restart, send any unsent ending, and carry on sharing if it is still the same evening."""
        try:
            await self._begin()
        except Refusal:
            self._settings.played = 0
            self._show(Status.OFF)

    async def start(self, table: int) -> None:
        """Share this table, under the same link as before. If it is shared already, send it again."""
        link = self._settings.link or await self._transport.new_link()
        now = self._services.now().timestamp()
        await self._begin(link=link, table=table, played=now, endings=self._endings_with(None))

    async def replace(self, table: int) -> None:
        """Share this table under a new link, whether or not sharing was on."""
        link = await self._transport.new_link()
        now = self._services.now().timestamp()
        await self._begin(link=link, table=table, played=now, endings=self._endings_with("replaced"))

    async def stop(self) -> None:
        """Stop sharing. That is stored before it is shown, but it stops even if nothing can be stored."""
        if not self.table:
            return
        endings = self._endings_with("stopped")
        try:
            await self._store(played=0, endings=endings)
        finally:
            self._settings.played = 0
            self._settings.endings = endings
            self._restart_task()

    def follow(self, table: int) -> None:
        """Share this table in place of the other. It never turns sharing on."""
        if self.table not in (None, table):
            self._settings.table = table
            self._has_unsent_change = True
            self._wake.set()

    def _endings_with(self, state: State | None) -> Endings:
        """Return the unsent endings, with this one in place of any for the present link."""
        link = self._settings.link
        others = tuple(ending for ending in self._settings.endings if ending[0] != link)
        return (*others, (link, state)) if link and state else others

    async def _begin(self, **changes: object) -> None:
        """Count the start on disk before any number is used, so that numbers rise without a clock."""
        await self._store(starts=self._settings.starts + 1, **changes)
        self._numbers = count(self._settings.starts * NUMBERS_PER_START)
        self._services.live.listeners.add(self._scores_changed)
        self._restart_task()

    async def _store(self, **changes: object) -> None:
        """Store the settings with these changes, which take effect only then."""
        async with self._services.live.db.change():
            stored = self._settings.model_copy(update=changes)
            write_setting(self._services.live.db, "sharing", stored.model_dump())
        self._settings = self._settings.model_copy(update=changes)
        self._stored = stored

    def _restart_task(self) -> None:
        if self._task:
            self._task.cancel()
        self._has_unsent_change = True
        self._board_on_relay = None
        self._relay.hurry(past_limits=True)
        self._task = asyncio.create_task(self._keep_sending(), context=Context())  # It belongs to no screen.
        self._show(Status.SENDING)

    def _scores_changed(self, notice: ChangeNotice) -> None:
        live = self._services.live
        if not self.table:
            return
        table = live.table_of(notice.match_id) if notice.match_id else None
        if table:
            self._settings.played = self._services.now().timestamp()
        if not notice.draft_only:
            self._has_unsent_change = True
            self._relay.hurry()
            self._wake.set()
        elif table and table.number == self.table and self._is_live(live.snapshot(table.match_id).match.game):
            self._first_unsent_tap = min(self._first_unsent_tap, self._relay.clock.now())
            self._wake.set()

    def _relay_changed(self) -> None:
        if self.is_slowed != self._was_slowed:  # Both screens say so.
            self._was_slowed = self.is_slowed
            self._has_unsent_change = True
            self._show(self._status)
        self._wake.set()

    async def _keep_sending(self) -> None:
        clock = self._relay.clock
        while self.table or self._settings.endings:
            send_at = self._next_send()
            check_at = self._checked_at + _check_gap(self._losses)
            if clock.now() < min(send_at, check_at):
                if self._has_unsent_change and self._relay.trouble not in (None, self._status):
                    self._show(self._relay.trouble or self._status)  # A group's message met it.
                self._wake.clear()
                await clock.wait(self._wake, min(send_at, check_at))
                await let_screen_draw(is_relay_failing=bool(self._relay.trouble))
                continue
            try:
                await (self._send() if send_at <= clock.now() else self._check())
            except Exception:
                log.exception("The board could not be sent")
                self._board_on_relay = None
                self._relay.record(Status.UNREACHABLE)
                self._posted(Status.UNREACHABLE)
            await self._store_if_needed()
        self._settings.table = None
        self._settings.played = 0
        self._show(Status.OFF)
        await self._store_if_needed()

    def _next_send(self) -> float:
        if self._has_unsent_change:
            wanted = LONG_AGO
        else:
            wanted = max(self._first_unsent_tap + AFTER_THE_TAP, self._posted_at + _draft_gap(self._relay.quota.left))
        return max(wanted, self._relay.retry_at)

    async def _send(self) -> None:
        """Send the first unsent ending, or else the board."""
        self._has_unsent_change = False
        self._first_unsent_tap = NEVER
        endings = self._settings.endings
        if endings:
            link, state = endings[0]
            body = BoardMessage(state=state).packed()
        else:
            link, body = self._board()
        if body == self._board_on_relay:
            return
        self._board_on_relay = None  # A post that seems to fail may have arrived, so nothing is known to be there.
        slow = asyncio.get_running_loop().call_later(SLOW, self._show_as_slow)
        try:
            status = await self._relay.send_with(partial(self._transport.post_board, link, next(self._numbers), body))
        finally:
            slow.cancel()
        if status is Status.SENT and endings:
            self._settings.endings = endings[1:]
            status = Status.SENDING
        elif status is Status.SENT:
            self._board_on_relay = body
        self._posted(status)

    def _board(self) -> tuple[WatchLink, bytes]:
        assert self._settings.link and self._settings.table
        view = LocalClient(self._services, self._services.live.owner_key).view(self._settings.table)
        return self._settings.link, board_message_of(view, self._is_live(view.match.game), self.is_slowed)

    def _posted(self, status: Status) -> None:
        if status is not Status.SENT:
            self._has_unsent_change = True
        self._posted_at = self._relay.clock.now()
        self._checked_at = self._posted_at
        self._show(status)

    async def _check(self) -> None:
        """After a quiet spell, ask whether the relay still has the board, and what is left of the quota."""
        self._checked_at = self._relay.clock.now()
        link = self._settings.link
        if self._board_on_relay and link and await self._transport.has_lost_board(link):
            self._board_on_relay = None
            self._has_unsent_change = True
            self._losses += 1
        else:
            self._losses = 0
            self._relay.refresh_quota()

    async def _store_if_needed(self) -> None:
        """Store the settings only seldom, because a tap would have to wait for the write."""
        now, stored = self._settings, self._stored
        if now.played - stored.played >= STORED_WITHIN or now.table != stored.table or now.endings != stored.endings:
            with suppress(Refusal):
                await self._store()

    def _show_as_slow(self) -> None:
        if not self._status.is_trouble:
            self._show(Status.SENDING)

    def _show(self, status: Status) -> None:
        self._status = status
        for watcher in list(self.watchers):
            watcher()


def _draft_gap(left: float) -> float:
    return next((gap for fewest, gap in DRAFT_GAPS if left > fewest), NEVER)


def _check_gap(losses: int) -> float:
    """Return the quiet seconds before a check. They double, or a relay that keeps nothing would use up the quota."""
    return min(1800, 60 << losses)
