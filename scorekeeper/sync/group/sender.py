"""What one phone sends under one link, most urgent first: saves, then piles, then catching up."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.store import records as stored
from scorekeeper.store.database import Database
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.copies import count_matches
from scorekeeper.sync.group.digest import MATCH, Digest
from scorekeeper.sync.group.message import RoundMessage
from scorekeeper.sync.group.peers import Peers
from scorekeeper.sync.group.piles import Piles
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.records import Record
from scorekeeper.sync.group.sync_schedule import CatchUpRequest, Confirming, SyncSchedule
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.sync.relay.clock import LONG_AGO, NEVER
from scorekeeper.sync.relay.quota import Priority

PARCEL = 500
SMALL_PARCEL = 60
"""Records to a message. The first is small so that a joiner soon has a Home, and so are all that go as text."""
MOST_TEXTS = 2
MOST_TEXTS_ON_OPENING = 5
"""Pieces that go as text although one attachment would do, because the relay keeps text four times as long."""
ENOUGH_CONFIRMED = 2
"""The scorer and one more. Once so many have confirmed a match, the rest need not while the quota is low."""


@dataclass
class Sender:
    secret: str
    relay: RelayClient
    db: Database
    record_store: RecordStore
    peers: Peers
    schedule: SyncSchedule
    piles: Piles
    is_lasting: Callable[[], bool]

    def __post_init__(self) -> None:
        self.has_saved = False
        """Until something is saved here, nothing is sent before the relay has replayed what it holds."""
        self._is_replayed = False
        self._has_just_opened = False
        self._is_mid_history = False
        self._is_short_of_quota = False
        self._unsent_pieces: list[bytes] = []
        """Of a message whose first piece has gone."""

    def replayed(self, *, is_anew: bool) -> None:
        if is_anew:
            if self._is_replayed:
                self.schedule.relay_may_have_lost()
            self.piles.relay_may_have_lost()
            self.schedule.wants_hello = True
            self._has_just_opened = True
        self._is_replayed = True

    async def send_next(self, *, is_receiving: bool) -> float:
        """Send the most urgent message, and return when to look again. While more is arriving, answer nobody."""
        if not (self._is_replayed or self.has_saved):
            return NEVER
        if self.relay.clock.now() < self.relay.retry_at:
            return self.relay.retry_at
        if await self._send_next_piece() or await self._send_own_changes() or await self._send_round():
            return LONG_AGO
        if not is_receiving and await self._catch_up():
            return LONG_AGO
        # Whatever is overdue waits for the quota, or for what is arriving. Both wake the member.
        rounds = [due.at for due in self.piles.schedule.pending() if self.relay.allows(due.priority)]
        is_waiting = is_receiving or not self._is_replayed or self._is_short_of_quota
        return min([*rounds, NEVER if is_waiting else self.schedule.next_due])

    # Each of these returns whether it tried to send.

    async def _send_next_piece(self) -> bool:
        if not self._unsent_pieces:
            return False
        if await self.relay.send(self.secret, self._unsent_pieces[0]):
            del self._unsent_pieces[0]
        return True

    async def _send_own_changes(self) -> bool:
        # With nobody else in the group yet, the rest waits for an invitation or for a joiner's digest.
        unshared = stored.unshared(self.db, -1 if self.peers.on_this_link else SMALL_PARCEL)
        keys = [key for key, record_hash in unshared if not self.schedule.is_on_relay(key, record_hash)]
        if not keys:
            return False
        if await self._send_records(keys):
            return True
        in_play = [key for key in keys if self.record_store.scorer_of(key.removeprefix(MATCH)) == self.peers.phone]
        return bool(in_play) and await self._send(Priority.SAVE, dict(self.record_store.records(in_play)))

    async def _send_round(self) -> bool:
        schedule = self.piles.schedule
        for due in schedule.pending():
            if due.at > self.relay.clock.now() or not self.relay.allows(due.priority):
                continue
            schedule.dequeue(due)
            message = self.piles.message_for(due.match_id)
            if message is None:
                continue
            # A pile costs a message anyway, so it may as well confirm the last match.
            is_free_ride = self.schedule.has_unconfirmed and self._is_replayed
            digest = self.record_store.digest if is_free_ride else None
            if await self._post({}, digest, wire.pieces(self._packed({}, digest, message))):
                schedule.sent(due, wants_answer=not message.is_scorer)
                await self.piles.note_sent(message)
            else:
                schedule.requeue(due)
            return True
        return False

    async def _catch_up(self) -> bool:
        if self._has_just_opened:
            self._has_just_opened = False
            self.schedule.expect_peers()
        answer = self.schedule.answer(count_matches(self.db))
        if answer.closed_phone:
            return await self._leave_records(answer.keys, answer.closed_phone)
        if answer.keys:
            is_tried = await self._send_records(answer.keys)
        elif self._is_digest_due():
            is_tried = await self._send(Priority.CATCH_UP, {}, self.record_store.digest)
        else:
            self._is_short_of_quota = False
            return False
        self._is_short_of_quota = not is_tried
        return is_tried

    def _is_digest_due(self) -> bool:
        if not self._is_replayed:
            return False
        self.schedule.update_deadlines(self._confirming())
        return self.schedule.is_digest_due

    def _confirming(self) -> Confirming:
        is_confirmed = self.peers.count_holding(self.record_store.digest) >= ENOUGH_CONFIRMED
        if is_confirmed and not self.relay.allows(Priority.EXTRA):
            return "not now"
        if self.peers.is_scoreboard or (is_confirmed and not self.relay.quota.is_plentiful):
            return "when quiet"
        return "soon"

    async def _send_records(self, keys: list[str]) -> bool:
        """Send the first parcel of these. The last one takes this phone's digest along, if that is wanted."""
        room = PARCEL if self.relay.takes_attachments and self._is_mid_history else SMALL_PARCEL
        parcel = wire.parcel_of(self.record_store.records(keys), room)
        self._is_mid_history = len(parcel) < len(keys)
        wants_digest = not self._is_mid_history and (self.schedule.has_unconfirmed or self.schedule.is_asked)
        priority = Priority.SAVE if len(parcel) <= wire.MOST_IN_A_SAVE else Priority.CATCH_UP
        return await self._send(priority, parcel, self.record_store.digest if wants_digest else None)

    async def _leave_records(self, keys: list[str], request: CatchUpRequest) -> bool:
        """Leave a parcel for a phone that has closed, as text, which will still be there when it opens."""
        parcel = wire.parcel_of(self.record_store.records(keys), SMALL_PARCEL)
        records = self.record_store.with_players(parcel)
        is_all = len(parcel) == len(keys)
        digest = self.record_store.digest if is_all else None
        pieces = wire.pieces(self._packed(records, digest))
        if not self.relay.allows(Priority.CATCH_UP if request.is_unanswered else Priority.EXTRA, len(pieces)):
            request.give_up()
        elif await self._post(records, digest, pieces):
            request.spend(len(pieces))
            await self.peers.note_sent(request.phone, [*parcel][-1])
        return True

    async def _send(self, priority: Priority, parcel: dict[str, Record], digest: Digest | None = None) -> bool:
        records = self.record_store.with_players(parcel)
        body = self._packed(records, digest)
        pieces = wire.pieces(body)
        most_texts = MOST_TEXTS_ON_OPENING if self.schedule.wants_hello else MOST_TEXTS
        if len(pieces) > most_texts and self.relay.takes_attachments:
            pieces = wire.pieces(body, wire.LARGEST)
        if priority is Priority.CATCH_UP and len(pieces) > 1 and self._is_mid_history:
            priority = Priority.EXTRA
        if not self.relay.allows(priority, len(pieces)):
            return False
        if await self._post(records, digest, pieces) and priority is Priority.SAVE:
            self.relay.quota.note_save(self.relay.clock.now())
        return True

    async def _post(self, records: dict[str, Record], digest: Digest | None, pieces: list[bytes]) -> bool:
        """Post the first piece, queue the rest, and return whether the relay took it."""
        first, *rest = pieces
        if not await self.relay.send(self.secret, first, is_attachment=len(first) > wire.LONGEST_PIECE):
            return False
        self._unsent_pieces = rest
        self.schedule.passed(records, digest)
        if digest is not None:
            self.schedule.digest_sent(digest)
        return True

    def _packed(self, records: dict[str, Record], digest: Digest | None, round: RoundMessage | None = None) -> bytes:
        has_digest = digest is not None
        return wire.packed(
            phone=self.peers.phone,
            player=self.peers.player,
            is_scoreboard=self.peers.is_scoreboard or None,
            is_lasting=self.is_lasting(),
            match_count=count_matches(self.db),
            records=records or None,
            digest=digest,
            gone=self.peers.gone_ago() if has_digest else None,
            round=round and round.model_dump(mode="json", exclude_defaults=True),
            says="hello" if has_digest and self.schedule.wants_hello else None,
        )
