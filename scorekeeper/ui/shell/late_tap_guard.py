"""Taps that cross with another device's change."""

from math import inf
from time import monotonic

LATE_PILE = 5
"""Seconds after another device's save in which a player's first tap is taken to be for the round just saved."""
LATE_TAP = 10


class LateTapGuard:
    def __init__(self) -> None:
        self.count = 0
        """Changes made elsewhere. It keys the entry panel, so that a tap on the old one presses nothing new."""
        self.has_tapped = False
        self._changed = self._left_out = -inf

    def note(self, *, is_mine: bool, ends_turn: bool) -> None:
        if not is_mine:
            self.count, self._changed = self.count + 1, monotonic()
        if ends_turn:
            self._left_out, self.has_tapped = -inf if is_mine or self.has_tapped else monotonic(), False

    @property
    def is_recent(self) -> bool:
        return monotonic() - self._changed < LATE_TAP

    @property
    def was_left_out(self) -> bool:
        """Whether a round has just been saved without this device."""
        return monotonic() - self._left_out < LATE_PILE
