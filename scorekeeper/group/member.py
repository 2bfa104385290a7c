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
from scorekeeper.group import message as wire
from scorekeeper.group.digest import MATCH, Digest
from scorekeeper.group.fellows import Fellows
from scorekeeper.group.ledger import Ledger
from scorekeeper.group.message import LaterRelease, Message
from scorekeeper.group.owing import Owing
from scorekeeper.group.piles import Own, Piles
from scorekeeper.group.post import SHORT_OF_QUOTA, Line, Post, Rank, now
from scorekeeper.group.records import Record
from scorekeeper.refusal import Refusal
from scorekeeper.relay.pace import NEVER
from scorekeeper.store import records as stored
from scorekeeper.table.club import Club
from scorekeeper.table.offload import rest
from scorekeeper.table.protocol import News, Request

log = logging.getLogger(__name__)
PARCEL, SMALL_PARCEL = 250, 60
"""Records. The first is small so that a joiner soon has a Home, and all are where the relay takes no attachments."""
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
        self.fellows = Fellows(club.live.db)
        self.ledger = Ledger(club.live, self.fellows.phone)
        self.piles = Piles(club, self.ledger, is_live)
        self.secret: str | None = None
        """The link's. With None, nothing is sent."""
        self.needs_update = False
        self._tidings, self._owing = tidings, Owing(self.ledger, random)
        self._pieces = wire.Pieces()
        self._inbox = deque[bytes](maxlen=MOST_WAITING)
        self._has_post, self._wake = asyncio.Event(), asyncio.Event()
        self._is_ready = self._has_saved = False
        self._rest: list[bytes] = []
        """Of a message whose first pieces have gone."""
        self._tasks = [asyncio.create_task(work, context=Context()) for work in (self._listen(), self._speak())]
        club.live.listeners.add(self._note)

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
        if secret != self.secret:
            self.secret, self._rest, self._is_ready = secret, [], False
            self._owing.forgotten()

    def hear(self, piece: bytes) -> None:
        self._inbox.append(piece)
        self._has_post.set()

    def hear_line(self, line: Line) -> None:
        if line == "forgot":
            if self._is_ready:
                self._owing.forgotten()
            self._owing.wants_hello = True
        if line != "lost":
            self._is_ready = True
            self._hurry()

    def expect_joiner(self) -> None:
        """Post everything, so that whoever opens the link need not wait."""
        self._owing.expect_joiner()
        self._has_saved = True
        self._hurry()

    async def be(self, player: str | None) -> None:
        await self.fellows.be(player)
        self._owing.wants_hello = True
        self._hurry()

    async def give_pile(self, request: Request, seat: int, draft: dict[str, Any]) -> None:
        await self.piles.give(request, seat, draft)
        self._hurry()

    def alone_here(self, *, strictly: bool = False) -> list[float]:
        """When each match began that no other phone is known to have. For one in play, the relay may do."""

        def is_relayed(match_id: str) -> bool:
            filed = stored.filed_as(db, MATCH + match_id)
            return bool(filed and self.fellows.others and self._owing.is_aired(filed.key, filed.mark))

        found = stored.unshared_matches(db := self.club.live.db)
        return [began for match, is_open, began in found if strictly or not (is_open and is_relayed(match))]

    async def say(self, says: str, secret: str) -> None:
        if self.post:
            await self.post.send(secret, *wire.pieces(wire.packed(phone=self.fellows.phone, says=says)))

    def _hurry(self) -> None:
        if self.post:
            self.post.hurry()
        self._wake.set()

    def _note(self, news: News) -> None:
        self.piles.note(news)
        if not news.draft_only:
            self._has_saved |= not self.is_arriving
            self._hurry()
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
            if key.startswith(MATCH) and self.ledger.scorer_of(match_id := key.removeprefix(MATCH)):
                await self.club.seating.follow(self.club.live.owner_key, match_id)
        for own in self.piles.missed():
            self._tidings.missed(own)
        if not is_own:
            self._owing.heard(message, is_stranger=message.phone not in self.fellows.others)
            is_safer = message.digest is not None and await self.ledger.confirm(message.digest)
            if await self.fellows.heard(message) or is_safer:
                self._tidings.changed()
        if message.entered:
            await self.piles.take(message.entered, message.phone)

    async def _speak(self) -> None:
        while True:
            self._wake.clear()
            try:
                await self.ledger.record()
                due = await self._send_next(self.post, self.secret) if self.post and self.secret else NEVER
            except Exception as error:
                log.log(logging.INFO if isinstance(error, Refusal) else logging.ERROR, "Not sent", exc_info=True)
                await asyncio.sleep(AFTER_A_FAULT)
                continue
            if due > now():
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(None if due == NEVER else due):
                        await self._wake.wait()

    async def _send_next(self, post: Post, secret: str) -> float:
        """The most urgent message. Returns when to look again."""
        if not (self._is_ready or self._has_saved):
            return NEVER
        if now() < post.next_try:
            await post.ask_quota(SHORT_OF_QUOTA)
            return min(post.next_try, now() + SHORT_OF_QUOTA)
        if self._rest:
            self._rest = self._rest[await post.send(secret, self._rest[0]) :]
            return -NEVER
        # With nobody else in it yet, the link's screen and a joiner's digest fetch the rest.
        unshared = stored.unshared(self.club.live.db, -1 if self.fellows.others else SMALL_PARCEL)
        own = [key for key, mark in unshared if not self._owing.is_aired(key, mark)]
        if await self._send_records(post, secret, own):
            return -NEVER
        is_calm = not self.is_arriving
        answer = self._owing.answer() if is_calm else []
        if await self._send_records(post, secret, answer):
            return -NEVER
        is_short = bool(own or answer)
        if is_calm and self._is_ready and not answer and self._owing.owes_digest():
            if await self._send(post, secret, Rank.CATCHING_UP, {}, self.ledger.digest):
                return -NEVER
            is_short = True
        if post.affords(Rank.PILE) and self.piles.due(post.left) <= now():
            entered = self.piles.next()
            if await post.send(secret, *wire.pieces(self._packed(entered=entered.model_dump()))):
                self.piles.sent(entered)
            return -NEVER
        await post.ask_quota()
        piles = self.piles.due(post.left) if post.affords(Rank.PILE) else now() + SHORT_OF_QUOTA
        is_waiting = is_short or not (is_calm and self._is_ready)
        return min(piles, now() + SHORT_OF_QUOTA if is_waiting else self._owing.due)

    async def _send_records(self, post: Post, secret: str, keys: list[str]) -> bool:
        """The first parcel of these. Returns whether it was tried."""
        if not keys:
            return False
        is_first = not self._owing.is_in_a_run
        room = PARCEL if post.takes_attachments and not is_first else SMALL_PARCEL
        parcel = wire.parcel_of(self.ledger.records(keys), room)
        rank = Rank.SAVE if len(parcel) <= wire.MOST_IN_A_SAVE else Rank.CATCHING_UP
        is_last = len(parcel) == len(keys)
        self._owing.is_in_a_run = not is_last
        digest = self.ledger.digest if is_last and (self._owing.has_news or self._owing.is_asked) else None
        if await self._send(post, secret, rank, parcel, digest):
            return True
        return await self._send(post, secret, Rank.SAVE, playing, None) if (playing := self._in_play(parcel)) else False

    def _in_play(self, parcel: dict[str, Record]) -> dict[str, Record]:
        scored = (key for key in parcel if self.ledger.scorer_of(key.removeprefix(MATCH)) == self.fellows.phone)
        return {key: parcel[key] for key in scored}

    async def _send(
        self, post: Post, secret: str, rank: Rank, parcel: dict[str, Record], digest: Digest | None
    ) -> bool:
        """Returns whether the day's quota let it be tried."""
        records, is_hello = self.ledger.with_players(parcel), digest is not None and self._owing.wants_hello
        first, *others = post.cut(
            self._packed(records=records or None, digest=digest, says="hello" if is_hello else None)
        )
        if not post.affords(rank, 1 + len(others)):
            return False
        if await post.send(secret, first, is_attachment=len(first) > wire.LONGEST_PIECE) and secret == self.secret:
            self._rest = others
            self._owing.passed(records, digest)
            if digest is not None:
                self._owing.announced(digest)
        return True

    def _packed(self, **fields: object) -> bytes:
        return wire.packed(phone=self.fellows.phone, player=self.fellows.player, **fields)
