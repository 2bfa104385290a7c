"""What one phone sends under one link, most urgent first: saves, then catching up, then piles."""

from scorekeeper.store import records as stored
from scorekeeper.store.database import Database
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.digest import MATCH, Digest
from scorekeeper.sync.group.peers import Peers
from scorekeeper.sync.group.piles import SentPiles
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.records import Record
from scorekeeper.sync.group.sync_schedule import SyncSchedule
from scorekeeper.sync.relay.client import SHORT_OF_QUOTA, Priority, RelayClient, now
from scorekeeper.sync.relay.pace import NEVER

PARCEL, SMALL_PARCEL = 250, 60
"""Records. The first is small so that a joiner soon has a Home, and all are where the relay takes no attachments."""


class Sender:
    def __init__(
        self,
        secret: str,
        relay: RelayClient,
        db: Database,
        record_store: RecordStore,
        peers: Peers,
        schedule: SyncSchedule,
        piles: SentPiles,
    ) -> None:
        self.secret = secret
        self.has_saved = False
        """Until then it waits for the line, whose replay says what the relay has already."""
        self._relay, self._db, self._record_store = relay, db, record_store
        self._peers, self._schedule, self._piles = peers, schedule, piles
        self._is_ready = self._is_arrival = self._is_in_a_run = False
        self._rest: list[bytes] = []
        """Of a message whose first pieces have gone."""

    def line_is_ready(self, *, may_have_lost: bool) -> None:
        if may_have_lost:
            if self._is_ready:
                self._schedule.forgotten()
            self._schedule.wants_hello = self._is_arrival = True
        self._is_ready = True

    async def send_next(self, *, is_calm: bool) -> float:
        """The most urgent message. Returns when to look again. While more is arriving, it answers nobody."""
        relay = self._relay
        if not (self._is_ready or self.has_saved):
            return NEVER
        if now() < relay.next_try:
            await relay.ask_quota(SHORT_OF_QUOTA)
            return min(relay.next_try, now() + SHORT_OF_QUOTA)
        if self._rest:
            self._rest = self._rest[await relay.send(self.secret, self._rest[0]) :]
            return -NEVER
        # With nobody else in it yet, the link's screen and a joiner's digest fetch the rest.
        unshared = stored.unshared(self._db, -1 if self._peers.others else SMALL_PARCEL)
        own = [key for key, record_hash in unshared if not self._schedule.is_aired(key, record_hash)]
        if await self._send_records(own):
            return -NEVER
        if is_calm and self._is_arrival:
            self._is_arrival = False
            self._schedule.expect(self._peers.expected())
        answer = self._schedule.answer() if is_calm else []
        if await self._send_records(answer):
            return -NEVER
        is_short = bool(own or answer)
        if is_calm and self._is_ready and not answer and self._schedule.owes_digest():
            if await self._send(Priority.CATCHING_UP, {}, self._record_store.digest):
                return -NEVER
            is_short = True
        if relay.affords(Priority.PILE) and self._piles.due(relay.left) <= now():
            entered = self._piles.next()
            if await relay.send(self.secret, *wire.pieces(self._packed(entered=entered.model_dump()))):
                self._piles.sent(entered)
            return -NEVER
        await relay.ask_quota()
        piles = self._piles.due(relay.left) if relay.affords(Priority.PILE) else now() + SHORT_OF_QUOTA
        is_waiting = is_short or not (is_calm and self._is_ready)
        return min(piles, now() + SHORT_OF_QUOTA if is_waiting else self._schedule.due)

    async def _send_records(self, keys: list[str]) -> bool:
        """The first parcel of these. Returns whether it was tried."""
        if not keys:
            return False
        is_first = not self._is_in_a_run
        room = PARCEL if self._relay.takes_attachments and not is_first else SMALL_PARCEL
        parcel = wire.parcel_of(self._record_store.records(keys), room)
        rank = Priority.SAVE if len(parcel) <= wire.MOST_IN_A_SAVE else Priority.CATCHING_UP
        is_last = len(parcel) == len(keys)
        self._is_in_a_run = not is_last
        digest = self._record_store.digest if is_last and (self._schedule.has_news or self._schedule.is_asked) else None
        if await self._send(rank, parcel, digest):
            return True
        return await self._send(Priority.SAVE, playing, None) if (playing := self._in_play(parcel)) else False

    def _in_play(self, parcel: dict[str, Record]) -> dict[str, Record]:
        scored = (key for key in parcel if self._record_store.scorer_of(key.removeprefix(MATCH)) == self._peers.phone)
        return {key: parcel[key] for key in scored}

    async def _send(self, rank: Priority, parcel: dict[str, Record], digest: Digest | None) -> bool:
        """Returns whether the day's quota let it be tried."""
        records, is_hello = self._record_store.with_players(parcel), digest is not None and self._schedule.wants_hello
        body = self._packed(records=records or None, digest=digest, says="hello" if is_hello else None)
        first, *others = self._relay.cut(body, must_last=self._schedule.wants_hello)
        if not self._relay.affords(rank, 1 + len(others)):
            return False
        if await self._relay.send(self.secret, first, is_attachment=len(first) > wire.LONGEST_PIECE):
            self._rest = others
            self._schedule.passed(records, digest)
            if digest is not None:
                self._schedule.announced(digest)
        return True

    def _packed(self, **fields: object) -> bytes:
        return wire.packed(phone=self._peers.phone, player=self._peers.player, **fields)
