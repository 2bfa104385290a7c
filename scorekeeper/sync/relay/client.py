"""A device's one client of the relay, which its groups and its watch link share.

It has the connection's state, one back-off for every request, the day's quota and the queue of downloads. The host's
`RelayTransport` derives keys, encrypts and makes the requests.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextvars import Context
from typing import Any, Literal, NamedTuple, Protocol

from scorekeeper.sync.relay.clock import LONG_AGO, NEVER, Clock
from scorekeeper.sync.relay.quota import Priority, Quota
from scorekeeper.sync.relay.status import Status, retry_delay

QUOTA_GAP = 10
"""The least seconds between two questions about the quota."""
LOW_QUOTA_GAP = 60
ATTACHMENTS_RETRY = 3600
"""Seconds for which a relay that refused an attachment is sent none."""
MOST_DOWNLOADS = 100
DOWNLOAD_TRIES = 3
"""After so many failures in a row, downloads go on being tried, but nothing waits for them."""

Connection = Literal["opening", "open", "lost"]
TransportEvent = Literal["woke", "open", "lost", "replayed", "replayed-anew"]
"""`woke`: the page is in view or online again. `replayed`: all that the relay holds has been delivered.
`replayed-anew`: the same, on a first connection, or from a relay that has lost messages since the last."""


class QuotaReport(NamedTuple):
    left: int
    resets_in: float | None = None
    """Seconds."""


class Attachment(NamedTuple):
    """A large message, which the relay announces and keeps as a file."""

    secret: str
    id: str
    posted_at: float


class RelayTransport(Protocol):
    """The host's requests to the relay. A `secret` is a group link's, and gives the topic and the key."""

    def attach(self, client: "RelayClient") -> None:
        """Call the client's `on_` methods from now on."""

    def subscribe(self, secrets: Sequence[str]) -> None:
        """Listen to these topics in place of any others, from the earliest message that the relay holds."""

    async def post(self, secret: str, piece: bytes) -> Status: ...

    async def download(self, secret: str, attachment_id: str) -> tuple[Status, bytes]:
        """`SENT` means that it is done. The bytes are then empty if the file had expired, or was junk."""

    async def quota(self) -> QuotaReport | None:
        """Return None if the relay does not say. This counts towards no limit."""


class Subscriber(Protocol):
    def receive(self, secret: str, piece: bytes, age: float) -> None:
        """Take a decrypted message that was posted `age` seconds ago."""

    def wants_attachments(self, secret: str) -> bool: ...

    def replayed(self, *, is_anew: bool) -> None:
        """All that the relay holds has been delivered or queued. `is_anew` says that it may have lost messages."""


class RelayClient:
    def __init__(self, transport: RelayTransport, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self.quota = Quota()
        self.connection: Connection = "opening"
        self.retry_at = LONG_AGO
        """Nothing may be sent before then."""
        self.watchers: set[Callable[[], object]] = set()
        """Called when any of the above may have changed."""
        self._transport = transport
        self._subscriber: Subscriber | None = None
        self._secrets: Sequence[str] = ()
        self._status = Status.SENT
        self._failures = 0
        self._attachments_refused_at = LONG_AGO
        self._downloads = deque[Attachment]()
        self._download_failures = 0
        self._quota_asked_at = LONG_AGO
        self._reported_none = False
        self._quota_due = NEVER
        self._quota_changed = asyncio.Event()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        transport.attach(self)

    @property
    def trouble(self) -> Status | None:
        """Why the last request failed, if that may still hold."""
        if self._status is Status.SPENT and self.quota.left > 0 and self.retry_at == LONG_AGO:
            return None
        return self._status if self._status.is_trouble else None

    @property
    def piles(self) -> Literal["open", "ending", "ended"]:
        """Whether the quota has room for players' own piles."""
        return self.quota.piles(self.clock.now())

    @property
    def takes_attachments(self) -> bool:
        return self.clock.now() > self._attachments_refused_at + ATTACHMENTS_RETRY

    def allows(self, priority: Priority, messages: int = 1) -> bool:
        return self.quota.allows(priority, messages, self.clock.now())

    def is_downloading(self, secret: str | None) -> bool:
        is_queued = any(attachment.secret == secret for attachment in self._downloads)
        return is_queued and self._download_failures < DOWNLOAD_TRIES

    def subscribe(self, secrets: Sequence[str], subscriber: Subscriber) -> None:
        self._subscriber = subscriber
        if secrets != self._secrets:
            self._secrets = secrets
            self._downloads.clear()
            self._transport.subscribe(secrets)

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    # Sending

    async def send(self, secret: str, piece: bytes, *, is_attachment: bool = False) -> bool:
        """Post a group's message once, and return whether the relay took it."""
        status = await self._transport.post(secret, piece)
        if is_attachment and status is Status.REFUSED:
            self._attachments_refused_at = self.clock.now()
        else:
            self.record(status)
        return status is Status.SENT

    async def send_until_taken(self, secret: str, piece: bytes) -> None:
        await self._wait_until(lambda: self.retry_at)
        while not await self.send(secret, piece):
            await self._wait_until(lambda: self.retry_at)

    async def send_with(self, post: Callable[[], Awaitable[Status]]) -> Status:
        """Post a message that is sealed another way, under the same back-off and quota."""
        status = await post()
        self.record(status)
        return status

    def record(self, status: Status) -> None:
        """Take in what came of a post."""
        if status is Status.SENT:
            self.quota.left = self.quota.left - 1 if self.quota.left > 0 else NEVER
        elif status is Status.SPENT:
            self.quota.left = 0
        self._set_status(status)
        if status in (Status.SENT, Status.SPENT):
            self.refresh_quota()

    def hurry(self, *, past_limits: bool = False) -> None:
        """End the back-off, since there is a reason to try again. Only a player's own tap may do so `past_limits`."""
        if past_limits or not self._status.is_limit:
            self.retry_at = LONG_AGO

    def _set_status(self, status: Status) -> None:
        self._failures = self._failures + 1 if status is self._status else 1
        self._status = status
        self.retry_at = self.clock.now() + retry_delay(status, self._failures) if status.is_trouble else LONG_AGO
        self._notify()

    # What the transport calls

    def on_message(self, secret: str, piece: bytes, age: float) -> None:
        if self._subscriber:
            self._subscriber.receive(secret, piece, age)
        self.refresh_quota()  # Its sender may share this address.

    def on_attachment(self, secret: str, attachment_id: str, age: float) -> None:
        if self._subscriber and self._subscriber.wants_attachments(secret) and len(self._downloads) < MOST_DOWNLOADS:
            self._downloads.append(Attachment(secret, attachment_id, self.clock.now() - age))
            self._keep_running(self._download_all)

    def on_event(self, event: TransportEvent) -> None:
        if event == "lost":
            self.connection = "lost"
        elif event in ("woke", "open"):
            self.hurry()
            if event == "open":
                self.connection = "open"
                if self._status is Status.UNREACHABLE:
                    self._status = Status.SENT
            if self._secrets or self._status is Status.SPENT:
                self._ask_quota_by(LONG_AGO)
        elif self._subscriber:
            self._subscriber.replayed(is_anew=event == "replayed-anew")
        self._notify()

    # Downloads

    async def _download_all(self) -> None:
        while self._downloads:
            await self._wait_until(lambda: self.retry_at if self._status is Status.BUSY else LONG_AGO)
            if self._downloads:
                await self._download(self._downloads[0])

    async def _download(self, attachment: Attachment) -> None:
        status, piece = await self._transport.download(attachment.secret, attachment.id)
        if status is Status.BUSY:
            self._set_status(status)
        elif status is not Status.SENT:
            self._download_failures += 1
            self._downloads.rotate(-1)
            self._notify()
            again_at = self.clock.now() + retry_delay(status, self._download_failures)
            await self._wait_until(lambda: again_at)
        elif attachment in self._downloads:
            self._download_failures = 0
            self._downloads.remove(attachment)
            if piece and self._subscriber:
                self._subscriber.receive(attachment.secret, piece, self.clock.now() - attachment.posted_at)
            if self._status is Status.BUSY:
                self._set_status(Status.SENT)
            self._notify()

    # The quota

    def refresh_quota(self) -> None:
        """Ask the relay what is left, now or as soon as the last question is old enough."""
        self._ask_quota_by(self._quota_asked_at + QUOTA_GAP)

    def _ask_quota_by(self, deadline: float) -> None:
        self._quota_due = min(self._quota_due, deadline)
        self._quota_changed.set()
        self._keep_running(self._follow_quota)

    async def _follow_quota(self) -> None:
        while self._quota_due != NEVER:
            if self.clock.now() < self._quota_due:
                self._quota_changed.clear()
                await self.clock.wait(self._quota_changed, self._quota_due)
                continue
            self._quota_due = NEVER
            self._quota_asked_at = self.clock.now()
            if report := await self._transport.quota():
                self._take_report(report)
            if self._secrets and not self.quota.is_plentiful:
                self._quota_due = min(self._quota_due, self._next_look_at_quota())

    def _next_look_at_quota(self) -> float:
        now = self.clock.now()
        if now < self.quota.resets_at < now + LOW_QUOTA_GAP:
            return self.quota.resets_at + 1
        return now + LOW_QUOTA_GAP

    def _take_report(self, report: QuotaReport) -> None:
        # A relay that goes on refusing while it reports messages left is not asked again early.
        if self._status is Status.SPENT and report.left > 0 and (self._failures == 1 or self._reported_none):
            self.retry_at = LONG_AGO
        self._reported_none = report.left == 0
        self.quota.left = report.left
        self.quota.resets_at = NEVER if report.resets_in is None else self.clock.now() + report.resets_in
        self._notify()

    # Waiting

    def _keep_running(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        task = self._tasks.get(work.__name__)
        if task is None or task.done():
            self._tasks[work.__name__] = asyncio.create_task(work(), context=Context())  # It belongs to no screen.

    async def _wait_until(self, deadline: Callable[[], float]) -> None:
        changed = asyncio.Event()
        self.watchers.add(changed.set)
        try:
            while self.clock.now() < deadline():
                changed.clear()
                await self.clock.wait(changed, deadline())
        finally:
            self.watchers.discard(changed.set)

    def _notify(self) -> None:
        for watcher in list(self.watchers):
            watcher()
