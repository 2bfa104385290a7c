"""One device in one group. One task takes messages in and another sends, so scoring never waits for the relay."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import Context
from dataclasses import dataclass
from random import Random

from scorekeeper.games.game import AnyGame
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.copies import Copies, copies_of, count_missing
from scorekeeper.sync.group.digest import MATCH
from scorekeeper.sync.group.message import LaterRelease, Message
from scorekeeper.sync.group.peers import Peers
from scorekeeper.sync.group.piles import PileProblem, Piles
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.records import Record
from scorekeeper.sync.group.sender import Sender
from scorekeeper.sync.group.sync_schedule import SyncSchedule
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.sync.relay.clock import NEVER, Clock
from scorekeeper.sync.relay.pause import let_screen_draw

log = logging.getLogger(__name__)
AFTER_A_FAULT = 5
MOST_WAITING = 2000


@dataclass
class Callbacks:
    """What a member asks of its host, and tells it."""

    is_live: Callable[[AnyGame], bool]
    """Whether a game's scoreboard counts the round as it is entered."""
    is_lasting: Callable[[], bool]
    """Whether this device's storage is safe from being cleared by its browser."""
    peers_changed: Callable[[], None]
    link_replaced: Callable[[str | None], Awaitable[None]]
    """It is given the new link's fingerprint."""
    pile_problem: Callable[[str, PileProblem], None]
    match_begun: Callable[[str], None]
    """Another phone has begun to score a match."""
    received_all: Callable[[], Awaitable[None]]
    """Every message that had arrived has been taken in."""


class Member:
    def __init__(self, services: Services, relay: RelayClient | None, callbacks: Callbacks, random: Random) -> None:
        self.services = services
        self.relay = relay
        self._clock = relay.clock if relay else Clock()
        self._callbacks = callbacks
        self.peers = Peers(services.live.db, services.now)
        self.record_store = RecordStore(services.live, self.peers.phone)
        self.piles = Piles(services.live, self.record_store, self._clock, callbacks.is_live, callbacks.pile_problem)
        self._schedule = SyncSchedule(self.record_store, self.peers, self._clock, random)
        self._sender: Sender | None = None
        self._pieces = wire.Pieces()
        self._inbox = deque[tuple[bytes, float]](maxlen=MOST_WAITING)
        """Pieces, each with the time at which it was posted."""
        self._has_inbox = asyncio.Event()
        self._wake = asyncio.Event()
        self._tasks = [
            asyncio.create_task(self._keep_receiving(), context=Context()),
            asyncio.create_task(self._keep_sending(), context=Context()),
        ]
        services.live.listeners.add(self._scores_changed)
        if relay:
            relay.watchers.add(self._wake.set)

    @property
    def secret(self) -> str | None:
        """The secret of the link in use. With None, nothing is sent."""
        return self._sender.secret if self._sender else None

    @property
    def is_receiving(self) -> bool:
        return self._has_inbox.is_set() or bool(self.relay and self.relay.is_downloading(self.secret))

    @property
    def missing_matches(self) -> int:
        """How many more matches another device has said that it has."""
        return count_missing(self.services.live.db, self.peers)

    def copies(self) -> Copies:
        return copies_of(self.services.live.db, self.record_store, self.peers, self.services.now().timestamp())

    def close(self) -> None:
        self.services.live.listeners.discard(self._scores_changed)
        if self.relay:
            self.relay.watchers.discard(self._wake.set)
        for task in self._tasks:
            task.cancel()

    def use_link(self, secret: str | None) -> None:
        if self.relay is None or secret == self.secret:
            return
        self._schedule.relay_may_have_lost()
        self._inbox.clear()
        self._sender = None
        if secret:
            self._sender = Sender(
                secret,
                self.relay,
                self.services.live.db,
                self.record_store,
                self.peers,
                self._schedule,
                self.piles,
                self._callbacks.is_lasting,
            )

    def receive(self, piece: bytes, age: float) -> None:
        self._inbox.append((piece, self._clock.now() - age))
        self._has_inbox.set()

    def replayed(self, *, is_anew: bool) -> None:
        """The relay has delivered all that it holds. `is_anew` says that it may have lost messages."""
        if self._sender:
            self._sender.replayed(is_anew=is_anew)
        self.send_soon()

    def expect_joiner(self) -> None:
        """Post everything, so that whoever opens the link need not wait."""
        self._schedule.expect_joiner()
        self.send_soon(has_saved=True)

    async def be(self, player: str | None) -> None:
        """Say whose device this is."""
        await self.peers.be(player)
        self._say_hello()

    async def be_scoreboard(self) -> None:
        await self.peers.be_scoreboard()
        self._say_hello()

    async def forget(self, phone: str) -> None:
        """Take a device off every member's list, until it is heard again."""
        await self.peers.forget(phone)
        await self._doubt_shared()
        self._say_hello()
        self._callbacks.peers_changed()

    def send_soon(self, *, has_saved: bool = False) -> None:
        if self.relay and self._sender:
            self.relay.hurry()
            self._sender.has_saved |= has_saved
        self._wake.set()

    def _say_hello(self) -> None:
        self._schedule.wants_hello = True
        self.send_soon()

    def _scores_changed(self, notice: ChangeNotice) -> None:
        if self.piles.scores_changed(notice):
            self._wake.set()
        if not notice.draft_only:
            self.send_soon(has_saved=bool(notice.match_id) and not self._has_inbox.is_set())

    async def _keep_receiving(self) -> None:
        while await self._has_inbox.wait():
            while self._inbox:
                await self._guarded(self._take_piece(*self._inbox.popleft()))
                await (rest() if self._inbox else self._guarded(self._callbacks.received_all()))
            self._has_inbox.clear()
            self._wake.set()

    async def _guarded(self, work: Awaitable[None]) -> None:
        """Nobody can act on a bad message, so nobody is told of one."""
        try:
            await work
        except Refusal as refusal:
            log.info("A group's message was refused: %s", refusal.code)
        except Exception:
            log.exception("A group's message could not be taken in")

    async def _take_piece(self, piece: bytes, posted_at: float) -> None:
        try:
            body = self._pieces.add(piece)
        except LaterRelease:  # After the update, the other phones send whatever this one lacks.
            await self.peers.note_later_release()
            self._callbacks.peers_changed()
            return
        if body:
            await self._take(wire.unpacked(body), posted_at)

    async def _take(self, message: Message, posted_at: float) -> None:
        if message.says == "replaced":
            await self._callbacks.link_replaced(message.new_link)
            return
        records = message.held()
        is_own = message.phone == self.peers.phone
        age = self._clock.now() - posted_at
        if not is_own and await self.peers.heard(message, age):  # First, so that a joiner knows how much is to come.
            if message.says == "left":
                await self._doubt_shared()
            self._callbacks.peers_changed()
        await self._merge(records, is_own=is_own)
        if self.relay and 0 < len(records) <= wire.MOST_IN_A_SAVE:
            self.relay.quota.note_save(posted_at)
        age = self._clock.now() - posted_at
        self._schedule.passed(records, message.digest, age)
        if is_own:
            return
        self._schedule.heard(message, age)
        if message.digest is not None:
            await self.record_store.confirm(message.digest)
        if message.round:
            await self.piles.take(message.round, message.phone)

    async def _merge(self, records: dict[str, Record], *, is_own: bool) -> None:
        matches = [key.removeprefix(MATCH) for key in records if key.startswith(MATCH)]
        were_in_play = [match_id for match_id in matches if self.record_store.scorer_of(match_id)]
        for match_id in were_in_play:  # The merge may end the round, and take its draft away.
            await self.piles.update(match_id)
        await self.record_store.merge(records, is_shared=not is_own)
        for match_id in were_in_play:
            await self.piles.update(match_id, is_news=True)
        if len(records) > wire.MOST_IN_A_SAVE:
            return
        for match_id in matches:
            scorer = self.record_store.scorer_of(match_id)
            if scorer:
                await self.services.seating.follow(self.services.live.owner_key, match_id)
            if scorer not in ("", self.peers.phone) and match_id not in were_in_play:
                self._callbacks.match_begun(match_id)

    async def _doubt_shared(self) -> None:
        """A device has gone, so whatever no other is known to hold must be sent again."""
        await self.record_store.doubt([peer.holds or {} for peer in self.peers.others.values()])

    async def _keep_sending(self) -> None:
        while True:
            self._wake.clear()
            try:
                await self.record_store.record()
                await self.piles.update_due()
                due = await self._sender.send_next(is_receiving=self.is_receiving) if self._sender else NEVER
            except Exception as error:
                log.log(logging.INFO if isinstance(error, Refusal) else logging.ERROR, "Not sent", exc_info=True)
                await asyncio.sleep(AFTER_A_FAULT)
                continue
            due = min(due, self.piles.schedule.next_update)
            if due > self._clock.now():
                await self._clock.wait(self._wake, due)
                await let_screen_draw(is_relay_failing=bool(self.relay and self.relay.trouble))
