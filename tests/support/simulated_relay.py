"""ntfy with its real limits, and a phone's clock and connection, for tests that have no browser."""

import asyncio
import selectors
import time
from contextlib import suppress
from itertools import count
from math import inf, nextafter
from random import Random
from typing import NamedTuple

from scorekeeper.sync.group.message import LONGEST_PIECE
from scorekeeper.sync.relay.client import QuotaReport
from scorekeeper.sync.relay.clock import NEVER, Clock
from scorekeeper.sync.relay.status import Status

HOUR = 3600
DAY = 24 * HOUR
BURST, SECONDS_A_REQUEST, MESSAGES_A_DAY = 60, 5, 250
TEXT_LASTS, ATTACHMENT_LASTS = 12 * HOUR, 3 * HOUR
ERRORS_TO_A_BAN = 100
LATENCY = 0.01


class JumpingSelector(selectors.DefaultSelector):
    """An event loop on this jumps over every wait."""

    seconds = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "Nothing is left that could end this wait"
        self.seconds += timeout
        if self.seconds > 2**23:  # A float this large can round to just short of a timer, which would never fire.
            self.seconds = nextafter(self.seconds, inf)
        return super().select(0)


class PhoneClock(Clock):
    """While the phone sleeps, its timers stand still."""

    def __init__(self, wall):
        self._time, self._asleep_since, self._asleep_for = wall, None, 0
        self._is_awake = asyncio.Event()
        self._is_awake.set()
        super().__init__(wall, self._seconds_awake)

    def _seconds_awake(self):
        return (self._time() if self._asleep_since is None else self._asleep_since) - self._asleep_for

    @property
    def is_asleep(self):
        return self._asleep_since is not None

    def sleep(self):
        if self._asleep_since is None:
            self._asleep_since = self._time()
            self._is_awake.clear()

    def wake(self):
        if self._asleep_since is not None:
            self._asleep_for += self._time() - self._asleep_since
            self._asleep_since = None
            self._is_awake.set()

    async def wait(self, event, deadline):
        end = self._seconds_awake() + max(0.001, deadline - self.now())
        while not event.is_set() and (left := end - self._seconds_awake()) > 1e-6:
            with suppress(TimeoutError):
                async with asyncio.timeout(None if left == NEVER else left):
                    await event.wait()
            await self._is_awake.wait()


class Event(NamedTuple):
    id: str
    secret: str
    piece: bytes
    time: float

    @property
    def is_attachment(self):
        return len(self.piece) > LONGEST_PIECE


class Relay:
    """Every phone is behind one address. `mischief` is the chance that a message is dropped, repeated or late."""

    def __init__(self, seed=0, now=time.monotonic, batch_written=3):
        self.random, self.mischief, self.now, self.batch_written = Random(seed), 0, now, batch_written
        self.held, self.lines = [], []
        self.sent, self.refused, self.errors = [], [], []
        """The pieces that it took; those that it would not; and when it answered any request with an error."""
        self.quota, self.takes_attachments, self.is_up = MESSAGES_A_DAY, True, True
        self.spent, self.resets_at = 0, now() + 17 * HOUR
        self._tokens, self._filled_at, self._ids = BURST, now(), count()

    @property
    def left(self):
        while self.now() >= self.resets_at:
            self.spent, self.resets_at = 0, self.resets_at + DAY
        return max(0, self.quota - self.spent)

    @property
    def would_ban(self):
        spans = zip(self.errors, self.errors[ERRORS_TO_A_BAN - 1 :], strict=False)
        return any(last - first <= 600 for first, last in spans)

    def allows_request(self):
        self._tokens = min(BURST, self._tokens + (self.now() - self._filled_at) / SECONDS_A_REQUEST)
        self._filled_at = self.now()
        if self._tokens < 1:
            self.errors.append(self.now())
            return False
        self._tokens -= 1
        return True

    def take(self, secret, piece):
        if not self.allows_request():
            status = Status.BUSY
        elif len(piece) > LONGEST_PIECE and not self.takes_attachments:
            status = Status.REFUSED
        elif not self.left:
            status = Status.SPENT
        else:
            self.spent += 1
            self.sent.append(piece)
            return Status.SENT, self.publish(secret, piece)
        self.refused.append(piece)
        if status is not Status.BUSY:
            self.errors.append(self.now())
        return status, None

    def publish(self, secret, piece):
        event = Event(str(next(self._ids)), secret, piece, self.now())
        if self.random.random() >= self.mischief / 2:
            self.held.append(event)
        for line in self.lines:
            is_upset = self.random.random() < self.mischief
            for _ in range(self.random.choice((0, 1, 2)) if is_upset else 1):
                delay = self.random.uniform(0, 60) if is_upset else LATENCY
                asyncio.get_running_loop().call_later(delay, line.deliver, event)
        return event.id

    def events(self):
        self.held = [event for event in self.held if self.now() < event.time + TEXT_LASTS]
        return self.held

    def forget(self):
        self.held.clear()


class Line:
    """One phone's `RelayTransport`. It connects as ntfy.js does, and each of its requests counts."""

    def __init__(self, relay):
        self.relay, self.is_up, self.secrets = relay, True, ()
        self._client = self._connecting = self._latest = None
        self._is_connected, self._seen = False, set()
        relay.lines.append(self)

    @property
    def _reaches(self):
        return self.is_up and self.relay.is_up

    def attach(self, client):
        self._client = client

    def subscribe(self, secrets):
        self.secrets, self._latest = secrets, None
        self._seen.clear()
        self._reconnect()

    def wake(self):
        """The browser has gone online or offline, or the page is in view again."""
        if self._client and self in self.relay.lines:
            if self.is_up:
                self._client.on_event("woke")
            self._reconnect()

    def _reconnect(self):
        self._is_connected = False
        if self._connecting:
            self._connecting.cancel()
        if self.secrets:
            self._connecting = asyncio.create_task(self._connect())

    async def _connect(self):
        await asyncio.sleep(LATENCY)
        wait = 1
        while not (self._reaches and self.relay.allows_request()):
            if self in self.relay.lines:
                self._client.on_event("lost")
            if not self._reaches:
                return
            await asyncio.sleep(wait)
            wait = min(2 * wait, 30)
        self._is_connected = True
        self._client.on_event("open")
        awaited = self._latest
        for event in self.relay.events():
            if not awaited or event.time >= awaited.time:
                self.deliver(event)
        is_kept = awaited in self.relay.events()
        wait = self.relay.batch_written
        await asyncio.sleep(wait)
        while self._reaches and not self.relay.allows_request():
            wait = min(max(2 * wait, 10), 60)
            await asyncio.sleep(wait)
        if self._reaches:
            self._client.on_event("replayed" if is_kept else "replayed-anew")

    def deliver(self, event):
        if not (self.is_up and self._is_connected and event.secret in self.secrets):
            return
        if not self._latest or event.time >= self._latest.time:
            self._latest = event
        if event.id in self._seen and not self.relay.mischief:
            return
        self._seen.add(event.id)
        age = self.relay.now() - event.time
        if not event.is_attachment:
            self._client.on_message(event.secret, event.piece, age)
        elif age < ATTACHMENT_LASTS:
            self._client.on_attachment(event.secret, event.id, age)

    async def post(self, secret, piece):
        await asyncio.sleep(LATENCY)
        if not self._reaches:
            return Status.UNREACHABLE
        status, event_id = self.relay.take(secret, piece)
        self._seen.add(event_id)
        return status

    async def download(self, secret, attachment_id):
        await asyncio.sleep(LATENCY)
        if not self._reaches:
            return Status.UNREACHABLE, b""
        if not self.relay.allows_request():
            return Status.BUSY, b""
        for event in self.relay.events():
            if event.id == attachment_id and self.relay.now() < event.time + ATTACHMENT_LASTS:
                return Status.SENT, event.piece
        self.relay.errors.append(self.relay.now())
        return Status.SENT, b""

    async def quota(self):
        await asyncio.sleep(LATENCY)
        return QuotaReport(self.relay.left, self.relay.resets_at - self.relay.now()) if self._reaches else None
