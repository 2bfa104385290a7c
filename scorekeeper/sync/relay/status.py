"""What came of a request to the relay, and how long to wait before the next one."""

from enum import Enum


class Status(Enum):
    OFF = "off"
    SENDING = "sending"
    SENT = "sent"
    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    BUSY = "busy"
    """This address has made too many requests in a short time."""
    SPENT = "spent"
    """This address has sent all of the day's messages."""

    @property
    def is_trouble(self) -> bool:
        return self in _RETRY_SECONDS

    @property
    def is_limit(self) -> bool:
        """Whether a limit was hit. The relay bans those who keep asking, so not even a save cuts the wait short."""
        return self in (Status.BUSY, Status.SPENT)


_RETRY_SECONDS = {
    Status.UNREACHABLE: (2, 30),
    Status.REFUSED: (5, 120),
    Status.BUSY: (10, 300),
    Status.SPENT: (900, 1800),
}
"""The first wait after each kind of failure, and the longest."""


def retry_delay(trouble: Status, failures: int) -> float:
    """Return the seconds to wait after so many failures in a row. Each doubles the wait."""
    first, longest = _RETRY_SECONDS[trouble]
    doublings = min(failures - 1, 8)
    return min(longest, first << doublings)
