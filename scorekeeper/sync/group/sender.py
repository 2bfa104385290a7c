"""What one phone sends under one link, most urgent first: saves, then catching up, then piles."""

from scorekeeper.store import records as stored
from scorekeeper.store.database import Database
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.digest import MATCH, Digest
from scorekeeper.sync.group.peers import Fellows
from scorekeeper.sync.group.piles import SentPiles
from scorekeeper.sync.group.record_store import Ledger
from scorekeeper.sync.group.records import Record
from scorekeeper.sync.group.sync_schedule import Owing
from scorekeeper.sync.relay.client import SHORT_OF_QUOTA, Post, Rank, now
from scorekeeper.sync.relay.pace import NEVER

PARCEL, SMALL_PARCEL = 250, 60
"""Records. The first is small so that a joiner soon has a Home, and all are where the relay takes no attachments."""


class Sender:
    def __init__(
        self, secret: str, post: Post, db: Database, ledger: Ledger, fellows: Fellows, owing: Owing, piles: SentPiles
    ) -> None:
        self.secret = secret
        self.has_saved = False
        """Until then it waits for the line, whose replay says what the relay has already."""
        self._post, self._db, self._ledger = post, db, ledger
        self._fellows, self._owing, self._piles = fellows, owing, piles
        self._is_ready = self._is_arrival = self._is_in_a_run = False
        self._rest: list[bytes] = []
        """Of a message whose first pieces have gone."""

    def line_is_ready(self, *, may_have_lost: bool) -> None:
        if may_have_lost:
            if self._is_ready:
                self._owing.forgotten()
            self._owing.wants_hello = self._is_arrival = True
        self._is_ready = True

    async def send_next(self, *, is_calm: bool) -> float:
        """The most urgent message. Returns when to look again. While more is arriving, it answers nobody."""
        post = self._post
        if not (self._is_ready or self.has_saved):
            return NEVER
        if now() < post.next_try:
            await post.ask_quota(SHORT_OF_QUOTA)
            return min(post.next_try, now() + SHORT_OF_QUOTA)
        if self._rest:
            self._rest = self._rest[await post.send(self.secret, self._rest[0]) :]
            return -NEVER
        # With nobody else in it yet, the link's screen and a joiner's digest fetch the rest.
        unshared = stored.unshared(self._db, -1 if self._fellows.others else SMALL_PARCEL)
        own = [key for key, mark in unshared if not self._owing.is_aired(key, mark)]
        if await self._send_records(own):
            return -NEVER
        if is_calm and self._is_arrival:
            self._is_arrival = False
            self._owing.expect(self._fellows.expected())
        answer = self._owing.answer() if is_calm else []
        if await self._send_records(answer):
            return -NEVER
        is_short = bool(own or answer)
        if is_calm and self._is_ready and not answer and self._owing.owes_digest():
            if await self._send(Rank.CATCHING_UP, {}, self._ledger.digest):
                return -NEVER
            is_short = True
        if post.affords(Rank.PILE) and self._piles.due(post.left) <= now():
            entered = self._piles.next()
            if await post.send(self.secret, *wire.pieces(self._packed(entered=entered.model_dump()))):
                self._piles.sent(entered)
            return -NEVER
        await post.ask_quota()
        piles = self._piles.due(post.left) if post.affords(Rank.PILE) else now() + SHORT_OF_QUOTA
        is_waiting = is_short or not (is_calm and self._is_ready)
        return min(piles, now() + SHORT_OF_QUOTA if is_waiting else self._owing.due)

    async def _send_records(self, keys: list[str]) -> bool:
        """The first parcel of these. Returns whether it was tried."""
        if not keys:
            return False
        is_first = not self._is_in_a_run
        room = PARCEL if self._post.takes_attachments and not is_first else SMALL_PARCEL
        parcel = wire.parcel_of(self._ledger.records(keys), room)
        rank = Rank.SAVE if len(parcel) <= wire.MOST_IN_A_SAVE else Rank.CATCHING_UP
        is_last = len(parcel) == len(keys)
        self._is_in_a_run = not is_last
        digest = self._ledger.digest if is_last and (self._owing.has_news or self._owing.is_asked) else None
        if await self._send(rank, parcel, digest):
            return True
        return await self._send(Rank.SAVE, playing, None) if (playing := self._in_play(parcel)) else False

    def _in_play(self, parcel: dict[str, Record]) -> dict[str, Record]:
        scored = (key for key in parcel if self._ledger.scorer_of(key.removeprefix(MATCH)) == self._fellows.phone)
        return {key: parcel[key] for key in scored}

    async def _send(self, rank: Rank, parcel: dict[str, Record], digest: Digest | None) -> bool:
        """Returns whether the day's quota let it be tried."""
        records, is_hello = self._ledger.with_players(parcel), digest is not None and self._owing.wants_hello
        body = self._packed(records=records or None, digest=digest, says="hello" if is_hello else None)
        first, *others = self._post.cut(body, must_last=self._owing.wants_hello)
        if not self._post.affords(rank, 1 + len(others)):
            return False
        if await self._post.send(self.secret, first, is_attachment=len(first) > wire.LONGEST_PIECE):
            self._rest = others
            self._owing.passed(records, digest)
            if digest is not None:
                self._owing.announced(digest)
        return True

    def _packed(self, **fields: object) -> bytes:
        return wire.packed(phone=self._fellows.phone, player=self._fellows.player, **fields)
