"""One phone in one group. A change only wakes it: scoring never waits for the relay."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from random import Random
from typing import Any

from scorekeeper.games.game import AnyGame
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import ChangeNotice, Request
from scorekeeper.store import records as stored
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.digest import MATCH
from scorekeeper.sync.group.message import LaterRelease, Message
from scorekeeper.sync.group.peers import Peers
from scorekeeper.sync.group.piles import Own, SentPiles
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.sender import Sender
from scorekeeper.sync.group.sync_schedule import SyncSchedule
from scorekeeper.sync.relay.client import LineState, RelayClient, now
from scorekeeper.sync.relay.pace import NEVER

log = logging.getLogger(__name__)
AFTER_THE_SAVE, IN_TROUBLE = 0.05, 0.5
"""Seconds for which the phone's own screen has the processor."""
AFTER_A_FAULT = 5
MOST_WAITING = 2000


@dataclass
class Callbacks:
    """Whom a member tells."""

    changed: Callable[[], None]
    """Of its safety, or of what it is waiting for."""
    replaced: Callable[[], Awaitable[None]]
    missed: Callable[[Own], None]


class Member:
    def __init__(
        self,
        services: Services,
        relay: RelayClient | None,
        callbacks: Callbacks,
        is_live: Callable[[AnyGame], bool],
        random: Random,
    ) -> None:
        self.services, self.relay = services, relay
        self.peers = Peers(services.live.db, services.now)
        self.record_store = RecordStore(services.live, self.peers.phone)
        self.piles = SentPiles(services, self.record_store, is_live)
        self.needs_update = False
        self._callbacks, self._schedule = callbacks, SyncSchedule(self.record_store, random)
        self._pieces = wire.Pieces()
        self._inbox = deque[bytes](maxlen=MOST_WAITING)
        self._has_mail, self._wake = asyncio.Event(), asyncio.Event()
        self._sender: Sender | None = None
        self._tasks = [asyncio.create_task(work, context=Context()) for work in (self._listen(), self._speak())]
        services.live.listeners.add(self._note)

    @property
    def secret(self) -> str | None:
        """The link's. With None, nothing is sent."""
        return self._sender.secret if self._sender else None

    @property
    def is_arriving(self) -> bool:
        return self._has_mail.is_set()

    @property
    def has_unshared(self) -> bool:
        db = self.services.live.db
        return bool(stored.unshared(db, 1) or stored.unrecorded(db, 1))

    def close(self) -> None:
        self.services.live.listeners.discard(self._note)
        for task in self._tasks:
            task.cancel()

    def use(self, secret: str | None) -> None:
        if self.relay and secret != self.secret:
            parts = self.relay, self.services.live.db, self.record_store, self.peers, self._schedule, self.piles
            self._sender = Sender(secret, *parts) if secret else None
            self._schedule.forgotten()

    def hear(self, piece: bytes) -> None:
        self._inbox.append(piece)
        self._has_mail.set()

    def hear_line(self, line: LineState) -> None:
        if self._sender:
            self._sender.line_is_ready(may_have_lost=line == "forgot")
        self._hurry()

    def expect_joiner(self) -> None:
        """Post everything, so that whoever opens the link need not wait."""
        self._schedule.expect_joiner()
        self._hurry(has_saved=True)

    async def be(self, player: str | None) -> None:
        await self.peers.be(player)
        self._schedule.wants_hello = True
        self._hurry()

    async def give_pile(self, request: Request, seat: int, draft: dict[str, Any]) -> None:
        await self.piles.give(request, seat, draft)
        self._hurry(has_saved=True)

    def alone_here(self, *, strictly: bool = False) -> list[float]:
        """When each match began that no other phone is known to have. For one in play, the relay may do."""

        def is_relayed(match_id: str) -> bool:
            filed = stored.filed_as(db, MATCH + match_id)
            return bool(filed and self.peers.others and self._schedule.is_aired(filed.key, filed.mark))

        found = stored.unshared_matches(db := self.services.live.db)
        return [began for match, is_open, began in found if strictly or not (is_open and is_relayed(match))]

    async def say(self, says: str, secret: str) -> None:
        """It keeps trying until the relay has taken it."""
        (piece,) = wire.pieces(wire.packed(phone=self.peers.phone, says=says))
        while self.relay and not await self.relay.send(secret, piece):
            await asyncio.sleep(max(AFTER_A_FAULT, self.relay.next_try - now()))

    def _hurry(self, *, has_saved: bool = False) -> None:
        if self.relay and self._sender:
            self.relay.hurry()
            self._sender.has_saved |= has_saved
        self._wake.set()

    def _note(self, news: ChangeNotice) -> None:
        self.piles.note(news)
        if not news.draft_only:
            self._hurry(has_saved=bool(news.match_id) and not self.is_arriving)
        elif self.relay and self.piles.due(self.relay.left) != NEVER:
            self._wake.set()

    async def _listen(self) -> None:
        for piece in stored.kept_for_later(db := self.services.live.db):
            await self._take_safely(piece)
            if piece[0] <= wire.VERSION:
                with suppress(Refusal):
                    async with db.change():
                        stored.drop_kept(db, piece)
        while await self._has_mail.wait():
            while self._inbox:
                await self._take_safely(self._inbox.popleft())
                if self._inbox:
                    await rest()
            self._has_mail.clear()
            self._wake.set()

    async def _take_safely(self, piece: bytes) -> None:
        """Nobody can act on a bad message, so nobody is told of one."""
        try:
            try:
                if whole := self._pieces.add(piece):
                    await self._take(wire.unpacked(whole))
            except LaterRelease:
                self.needs_update = True
                self._callbacks.changed()
                async with self.services.live.db.change():
                    stored.keep_for_later(self.services.live.db, piece)
        except Refusal as refusal:
            log.info("A group's message was refused: %s", refusal.code)
        except Exception:
            log.exception("A group's message could not be taken in")

    async def _take(self, message: Message) -> None:
        records, is_own = message.held(), message.phone == self.peers.phone
        if message.says == "replaced":
            await self._callbacks.replaced()
            return
        await self.record_store.merge(records, is_shared=not is_own)
        self._schedule.passed(records, message.digest)
        for key in records if len(records) <= wire.MOST_IN_A_SAVE else ():
            if key.startswith(MATCH) and (scorer := self.record_store.scorer_of(match_id := key.removeprefix(MATCH))):
                await self.services.seating.follow(self.services.live.owner_key, match_id)
                if scorer != self.peers.phone:
                    await self.piles.hand_over(match_id)
        for own in self.piles.missed():
            self._callbacks.missed(own)
        if not is_own:
            self._schedule.heard(message, is_stranger=message.phone not in self.peers.others)
            is_safer = message.digest is not None and await self.record_store.confirm(message.digest)
            if await self.peers.heard(message) or is_safer:
                if message.says == "left":
                    await self.record_store.doubt([other.holds or {} for other in self.peers.others.values()])
                self._callbacks.changed()
        if message.entered:
            await self.piles.take(message.entered, message.phone)

    async def _speak(self) -> None:
        while True:
            self._wake.clear()
            try:
                await self.record_store.record()
                due = await self._sender.send_next(is_calm=not self.is_arriving) if self._sender else NEVER
            except Exception as error:
                log.log(logging.INFO if isinstance(error, Refusal) else logging.ERROR, "Not sent", exc_info=True)
                await asyncio.sleep(AFTER_A_FAULT)
                continue
            if due > now():
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(None if due == NEVER else due):
                        await self._wake.wait()
                await rest()  # The screen is drawn in this time, and the wait begins after it.
                await asyncio.sleep(IN_TROUBLE if self.relay and self.relay.status.is_trouble else AFTER_THE_SAVE)
