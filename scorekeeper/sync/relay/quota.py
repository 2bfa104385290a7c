"""How the day's messages are shared out. The public relay allows 250 to all the devices at one address."""

from collections import deque
from enum import Enum, auto
from typing import Literal

from scorekeeper.sync.relay.clock import NEVER

SAVES_IN_A_LONG_NIGHT = 96
"""Eighty rounds, and their matches' starts."""
BESIDES_SAVES = 48
"""That night's confirmations, and the hellos of phones that are reloaded."""
FULL_RESERVE = SAVES_IN_A_LONG_NIGHT + BESIDES_SAVES
NIGHT_SECONDS = 8 * 3600
CATCH_UP_RESERVE = 15
WARNING_MARGIN = 25
"""The table is warned this many messages before piles stop."""
PLENTY = 180
"""With no more than this left, messages that can wait do, and the relay is asked for the figure every minute."""


class Priority(Enum):
    SAVE = auto()
    """Sent for as long as the relay takes anything."""
    CATCH_UP = auto()
    """Digests, small answers, and piles that were entered before piles stopped."""
    EXTRA = auto()
    """New piles, mountains as they are claimed, and long histories. These stop first."""


class Quota:
    def __init__(self) -> None:
        self.left = NEVER
        """Infinite until the relay gives a figure."""
        self.resets_at = NEVER
        """When the quota comes back, by the client's `Clock`, if the relay says."""
        self._saves = deque[float](maxlen=SAVES_IN_A_LONG_NIGHT)

    def note_save(self, when: float) -> None:
        """Count a save that went through the relay, from this phone or another."""
        self._saves.append(when)

    def reserve(self, now: float) -> int:
        """Return how many messages are kept back for the saves of the rest of a long night."""
        tonight = [when for when in self._saves if when > now - NIGHT_SECONDS]
        return FULL_RESERVE - len(tonight)

    def allows(self, priority: Priority, messages: int, now: float) -> bool:
        if priority is Priority.SAVE:
            return True
        kept_back = CATCH_UP_RESERVE if priority is Priority.CATCH_UP else self.reserve(now)
        return self.left - messages >= kept_back

    def piles(self, now: float) -> Literal["open", "ending", "ended"]:
        if not self.allows(Priority.EXTRA, 1, now):
            return "ended"
        return "open" if self.allows(Priority.EXTRA, WARNING_MARGIN, now) else "ending"

    @property
    def is_plentiful(self) -> bool:
        return self.left > PLENTY
