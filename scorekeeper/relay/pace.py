"""How often a phone may send, within the public relay's 250 messages a day."""

from dataclasses import dataclass, replace
from enum import Enum

SHARE = 200
"""An evening's messages, past which only saved changes are sent."""
DRAFT_GAPS = ((70, 5), (85, 45), (SHARE, 300))
"""Until this many drafts have gone this evening, they are this many seconds apart."""
GAMES_PLANNED = 3
DRAFTS_A_GAME = 35
"""Those gaps leave room for a long evening of Goat. Each live game beyond the plan gets this many more drafts."""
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


@dataclass(frozen=True)
class Spent:
    """What an evening has used."""

    sent: int = 0
    drafts: int = 0
    games: int = 0
    game: str = ""
    """The latest of the live games counted."""

    def after(self, is_draft: bool) -> "Spent":
        return replace(self, sent=self.sent + 1, drafts=self.drafts + is_draft)

    def playing(self, game: str) -> "Spent":
        return self if game == self.game else replace(self, games=self.games + 1, game=game)

    @property
    def draft_gap(self) -> float:
        drafts = self.drafts - DRAFTS_A_GAME * max(0, self.games - GAMES_PLANNED)
        return next((gap for most, gap in DRAFT_GAPS if drafts < most and self.sent < SHARE), NEVER)

    @property
    def is_slowed(self) -> bool:
        return self.draft_gap > DRAFT_GAPS[0][1]
