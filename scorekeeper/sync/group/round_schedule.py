"""A queue of when to send the round being entered, with one place for each match. `Sender` does the sending.

A *pile* is the cards that one player captured. A player's phone sends its pile, and the scorer's phone *answers* with
the whole round. Every time here is in seconds.
"""

from dataclasses import dataclass

from scorekeeper.sync.relay.clock import LONG_AGO, NEVER, Clock
from scorekeeper.sync.relay.quota import Priority

AFTER_THE_TAP = 1.0
"""Seconds before the scorer's taps are looked at, so that a run of them makes one message."""
BETWEEN_TAPS = 5.0
"""The least seconds between two messages of the scorer's taps."""
ANSWER_AFTER = 4.0
"""Seconds that the scorer's phone waits for more piles, or for the save, so that one message answers them all."""
BETWEEN_ANSWERS = 10.0
"""The least time between two answers."""
RESEND_AFTER = 12.0
"""How long a player's phone waits for an answer once it has reason to think that its pile was lost."""
RETRIES = (30, 120, 480)
"""Seconds between a player's tries, while the scorer has not answered. The relay keeps each for when it does."""


@dataclass(frozen=True)
class DueRound:
    match_id: str
    at: float
    priority: Priority
    tries: int = 0


class RoundSchedule:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._updates: dict[str, float] = {}
        """By match, when `Piles.update` should next compare the draft with the shared round."""
        self._sends: dict[str, DueRound] = {}
        self._sent_at = LONG_AGO

    def queue_update(self, match_id: str) -> None:
        self._updates.setdefault(match_id, self._clock.now() + AFTER_THE_TAP)

    @property
    def next_update(self) -> float:
        return min(self._updates.values(), default=NEVER)

    def take_updates(self) -> list[str]:
        """Return the matches whose taps are due to be looked at, and forget them."""
        due = [match_id for match_id, at in self._updates.items() if at <= self._clock.now()]
        for match_id in due:
            del self._updates[match_id]
        return due

    def queue_pile(self, match_id: str) -> None:
        self._sends[match_id] = DueRound(match_id, LONG_AGO, Priority.CATCH_UP)

    def queue_answer(self, match_id: str) -> None:
        at = max(self._clock.now() + ANSWER_AFTER, self._sent_at + BETWEEN_ANSWERS)
        self._sends[match_id] = DueRound(match_id, at, Priority.CATCH_UP)

    def queue_taps(self, match_id: str) -> None:
        self._sends.setdefault(match_id, DueRound(match_id, self._sent_at + BETWEEN_TAPS, Priority.EXTRA))

    def queue_resend(self, match_id: str) -> None:
        """Queue the pile again. It is not sent if the scorer's answer comes first."""
        at = self._clock.now() + RESEND_AFTER
        if match_id not in self._sends or self._sends[match_id].at > at:
            self._sends[match_id] = DueRound(match_id, at, Priority.CATCH_UP)

    def pending(self) -> list[DueRound]:
        return sorted(self._sends.values(), key=lambda due: due.at)

    def dequeue(self, due: DueRound) -> None:
        """Take it off the queue to be sent, unless something newer has taken its place."""
        if self._sends.get(due.match_id) is due:
            del self._sends[due.match_id]

    def requeue(self, due: DueRound) -> None:
        """Put it on the queue again, unless something newer has taken its place."""
        self._sends.setdefault(due.match_id, due)

    def sent(self, due: DueRound, *, wants_answer: bool) -> None:
        """Note that the relay took it. A player's pile is queued for its next try."""
        self._sent_at = self._clock.now()
        if wants_answer and due.tries < len(RETRIES):
            self.requeue(DueRound(due.match_id, self._sent_at + RETRIES[due.tries], due.priority, due.tries + 1))
