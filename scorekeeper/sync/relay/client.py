"""The way to the relay that a phone's groups share, and how the day's messages are spent."""

import asyncio
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Literal, Protocol

from scorekeeper.sync.group.message import LARGEST, pieces
from scorekeeper.sync.relay.pace import NEVER, Status, retry_gap

LineState = Literal["ready", "forgot"]
"""With `forgot`, the line is ready, and the relay may be without messages that it once had."""
MOST_IN_PLACE, MOST_TO_LAST = 2, 5
"""Pieces that go as messages although one attachment would do, because the relay keeps those four times as long."""
PILES_ENDING = 70
ASK_EVERY = 10
SHORT_OF_QUOTA = 600


class Priority(IntEnum):
    """How many of the day's messages each kind leaves for those that matter more."""

    SAVE = 0
    CATCHING_UP = 15
    PILE = 40


class RelayTransport(Protocol):
    """It seals, and opens. A secret is a link's."""

    def listen(
        self, secrets: Sequence[str], hear: Callable[[str, bytes], None], tell: Callable[[LineState], None]
    ) -> None:
        """In place of any earlier listening, from the earliest message that the relay holds."""

    async def send(self, secret: str, piece: bytes) -> Status: ...

    async def messages_left(self) -> int | None: ...


class RelayClient:
    def __init__(self, transport: RelayTransport, on_change: Callable[[], None]) -> None:
        self.transport = transport
        self.status = Status.SENT
        self.left = NEVER
        self.takes_attachments = True
        self._on_change = on_change
        self._failures, self._tried, self._asked = 0, -NEVER, -NEVER

    @property
    def piles(self) -> Literal["open", "ending", "ended"]:
        is_spent = self.left <= Priority.PILE or self.status == Status.SPENT
        return "ended" if is_spent else "ending" if self.left <= PILES_ENDING else "open"

    @property
    def next_try(self) -> float:
        return self._tried + retry_gap(self.status, self._failures) if self._failures else -NEVER

    def hurry(self) -> None:
        """There is a reason to try again now. The relay bans those who keep asking past a limit."""
        if not self.status.is_limit:
            self._tried = -NEVER

    def cut(self, body: bytes, *, must_last: bool) -> list[bytes]:
        small, most = pieces(body), MOST_TO_LAST if must_last else MOST_IN_PLACE
        return pieces(body, LARGEST) if len(small) > most and self.takes_attachments else small

    def affords(self, priority: Priority, count: int = 1) -> bool:
        return priority == Priority.SAVE or self.left - count >= priority

    async def send(self, secret: str, piece: bytes, *, is_attachment: bool = False) -> bool:
        before, status = (self.status, self.piles), await self.transport.send(secret, piece)
        if is_attachment and status in (Status.REFUSED, Status.BUSY):  # Attachments have limits of their own.
            self.takes_attachments = False
            return False
        self._failures = (self._failures if status == self.status else 0) + 1 if status.is_trouble else 0
        self.status, self._tried = status, now()
        self.left -= status == Status.SENT
        if (self.status, self.piles) != before:
            self._on_change()
        return status == Status.SENT

    async def ask_quota(self, gap: float = ASK_EVERY) -> None:
        """Others at this address spend it too, and it comes back at midnight UTC."""
        if now() < self._asked + gap or self.status == Status.UNREACHABLE:
            return
        self._asked, before = now(), self.piles
        if (left := await self.transport.messages_left()) is not None:
            if self.status == Status.SPENT and left > max(self.left, 0):
                self.status, self._failures = Status.SENT, 0
            self.left = left
        if self.piles != before:
            self._on_change()


def now() -> float:
    return asyncio.get_running_loop().time()
