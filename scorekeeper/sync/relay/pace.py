"""How often a phone may send, within the public relay's 250 messages a day."""

from enum import Enum

DRAFT_GAPS = ((80, 5), (65, 45), (50, 300))
"""While the day has more than this many messages left, drafts are this many seconds apart. The rest are for saves."""
NEVER = float("inf")


class Status(Enum):
    OFF = "off"
    SENDING = "sending"
    SENT = "sent"
    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    BUSY = "busy"
    SPENT = "spent"

    @property
    def is_trouble(self) -> bool:
        return self in _WAITS

    @property
    def is_limit(self) -> bool:
        """The relay bans those who keep asking, so not even a save cuts the wait short."""
        return self in (Status.BUSY, Status.SPENT)


_WAITS = {Status.UNREACHABLE: (2, 30), Status.REFUSED: (5, 120), Status.BUSY: (10, 300), Status.SPENT: (900, 1800)}
"""The first wait after each kind of failure, and the longest."""


def retry_gap(trouble: Status, failures: int) -> float:
    first, longest = _WAITS[trouble]
    return min(longest, first << min(failures - 1, 8))


def draft_gap(left: float) -> float:
    return next((gap for fewest, gap in DRAFT_GAPS if left > fewest), NEVER)


def check_gap(losses: int) -> float:
    """The quiet before asking after the board. It grows, or a relay that keeps nothing would use up the quota."""
    return min(1800, 60 << losses)
