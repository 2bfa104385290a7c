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
from scorekeeper.services.container import Club
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import News, Request
from scorekeeper.store import records as stored
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.digest import MATCH
from scorekeeper.sync.group.message import LaterRelease, Message
from scorekeeper.sync.group.peers import Fellows
from scorekeeper.sync.group.piles import Own, SentPiles
from scorekeeper.sync.group.record_store import Ledger
from scorekeeper.sync.group.sender import Sender
from scorekeeper.sync.group.sync_schedule import Owing
from scorekeeper.sync.relay.client import Post, Reach, now
from scorekeeper.sync.relay.pace import NEVER

log = logging.getLogger(__name__)
AFTER_THE_SAVE, IN_TROUBLE = 0.05, 0.5
"""Seconds for which the phone's own screen has the processor."""
AFTER_A_FAULT = 5
MOST_WAITING = 2000


@dataclass
class Tidings:
    """Whom a member tells."""

    changed: Callable[[], None]
    """Of its safety, or of what it is waiting for."""
    replaced: Callable[[], Awaitable[None]]
    missed: Callable[[Own], None]


class Member:
    def __init__(
        self, club: Club, post: Post | None, tidings: Tidings, is_live: Callable[[AnyGame], bool], random: Random
    ) -> None:
        self.club, self.post = club, post
        self.fellows = Fellows(club.live.db, club.now)
        self.ledger = Ledger(club.live, self.fellows.phone)
        self.piles = SentPiles(club, self.ledger, is_live)
        self.needs_update = False
        self._tidings, self._owing = tidings, Owing(self.ledger, random)
        self._pieces = wire.Pieces()
        self._inbox = deque[bytes](maxlen=MOST_WAITING)
        self._has_post, self._wake = asyncio.Event(), asyncio.Event()
        self._sender: Sender | None = None
        self._tasks = [asyncio.create_task(work, context=Context()) for work in (self._listen(), self._speak())]
        club.live.listeners.add(self._note)

    @property
    def secret(self) -> str | None:
        """The link's. With None, nothing is sent."""
        return self._sender.secret if self._sender else None

    @property
    def is_arriving(self) -> bool:
        return self._has_post.is_set()

    @property
    def has_unshared(self) -> bool:
        db = self.club.live.db
        return bool(stored.unshared(db, 1) or stored.unrecorded(db, 1))

    def close(self) -> None:
        self.club.live.listeners.discard(self._note)
        for task in self._tasks:
            task.cancel()

    def use(self, secret: str | None) -> None:
        if self.post and secret != self.secret:
            parts = self.post, self.club.live.db, self.ledger, self.fellows, self._owing, self.piles
            self._sender = Sender(secret, *parts) if secret else None
            self._owing.forgotten()

    def hear(self, piece: bytes) -> None:
        self._inbox.append(piece)
        self._has_post.set()

    def hear_line(self, line: Reach) -> None:
        if self._sender:
            self._sender.line_is_ready(may_have_lost=line == "forgot")
        self._hurry()

    def expect_joiner(self) -> None:
        """Post everything, so that whoever opens the link need not wait."""
        self._owing.expect_joiner()
        self._hurry(has_saved=True)

    async def be(self, player: str | None) -> None:
        await self.fellows.be(player)
        self._owing.wants_hello = True
        self._hurry()

    async def give_pile(self, request: Request, seat: int, draft: dict[str, Any]) -> None:
        await self.piles.give(request, seat, draft)
        self._hurry(has_saved=True)

    def alone_here(self, *, strictly: bool = False) -> list[float]:
        """When each match began that no other phone is known to have. For one in play, the relay may do."""

        def is_relayed(match_id: str) -> bool:
            filed = stored.filed_as(db, MATCH + match_id)
            return bool(filed and self.fellows.others and self._owing.is_aired(filed.key, filed.mark))

        found = stored.unshared_matches(db := self.club.live.db)
        return [began for match, is_open, began in found if strictly or not (is_open and is_relayed(match))]

    async def say(self, says: str, secret: str) -> None:
        """It keeps trying until the relay has taken it."""
        (piece,) = wire.pieces(wire.packed(phone=self.fellows.phone, says=says))
        while self.post and not await self.post.send(secret, piece):
            await asyncio.sleep(max(AFTER_A_FAULT, self.post.next_try - now()))

    def _hurry(self, *, has_saved: bool = False) -> None:
        if self.post and self._sender:
            self.post.hurry()
            self._sender.has_saved |= has_saved
        self._wake.set()

    def _note(self, news: News) -> None:
        self.piles.note(news)
        if not news.draft_only:
            self._hurry(has_saved=bool(news.match_id) and not self.is_arriving)
        elif self.post and self.piles.due(self.post.left) != NEVER:
            self._wake.set()

    async def _listen(self) -> None:
        for piece in stored.kept_for_later(db := self.club.live.db):
            await self._take_safely(piece)
            if piece[0] <= wire.VERSION:
                with suppress(Refusal):
                    async with db.change():
                        stored.drop_kept(db, piece)
        while await self._has_post.wait():
            while self._inbox:
                await self._take_safely(self._inbox.popleft())
                if self._inbox:
                    await rest()
            self._has_post.clear()
            self._wake.set()

    async def _take_safely(self, piece: bytes) -> None:
        """Nobody can act on a bad message, so nobody is told of one."""
        try:
            try:
                if whole := self._pieces.add(piece):
                    await self._take(wire.unpacked(whole))
            except LaterRelease:
                self.needs_update = True
                self._tidings.changed()
                async with self.club.live.db.change():
                    stored.keep_for_later(self.club.live.db, piece)
        except Refusal as refusal:
            log.info("A group's message was refused: %s", refusal.code)
        except Exception:
            log.exception("A group's message could not be taken in")

    async def _take(self, message: Message) -> None:
        records, is_own = message.held(), message.phone == self.fellows.phone
        if message.says == "replaced":
            await self._tidings.replaced()
            return
        await self.ledger.merge(records, is_shared=not is_own)
        self._owing.passed(records, message.digest)
        for key in records if len(records) <= wire.MOST_IN_A_SAVE else ():
            if key.startswith(MATCH) and (scorer := self.ledger.scorer_of(match_id := key.removeprefix(MATCH))):
                await self.club.seating.follow(self.club.live.owner_key, match_id)
                if scorer != self.fellows.phone:
                    await self.piles.hand_over(match_id)
        for own in self.piles.missed():
            self._tidings.missed(own)
        if not is_own:
            self._owing.heard(message, is_stranger=message.phone not in self.fellows.others)
            is_safer = message.digest is not None and await self.ledger.confirm(message.digest)
            if await self.fellows.heard(message) or is_safer:
                if message.says == "left":
                    await self.ledger.doubt([other.holds or {} for other in self.fellows.others.values()])
                self._tidings.changed()
        if message.entered:
            await self.piles.take(message.entered, message.phone)

    async def _speak(self) -> None:
        while True:
            self._wake.clear()
            try:
                await self.ledger.record()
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
                await asyncio.sleep(IN_TROUBLE if self.post and self.post.status.is_trouble else AFTER_THE_SAVE)
