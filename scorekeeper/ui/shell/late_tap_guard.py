"""Telling when a tap has crossed with another device's change, or is one tap too many."""

from math import inf
from time import monotonic
from typing import Literal

LATE_PILE = 5
"""Seconds after another device's save in which a player's first tap is taken to be for the round just saved."""
LATE_TAP = 10
"""Seconds after another device's change in which a tap on a control that has gone is put down to that change."""
UNDO_PAUSE = 1
"""Seconds without an Undo that must pass before Undo goes on from taps to saved changes."""
ChangeKind = Literal["saved", "undone", "next match", "other"]


class LateTapGuard:
    def __init__(self) -> None:
        self.count = 0
        """Changes made elsewhere. It keys the entry panel, so that a tap on the old one presses nothing new."""
        self.has_tapped = False
        """Whether this device has entered anything in this round."""
        self._change: ChangeKind = "other"
        self._changed_at = -inf
        self._left_out_at = -inf
        self._undid_tap_at = -inf

    def note_change_elsewhere(self, kind: ChangeKind) -> None:
        self.count += 1
        self._change = kind
        self._changed_at = monotonic()

    def note_end_of_round(self, *, is_mine: bool) -> None:
        self._left_out_at = -inf if is_mine or self.has_tapped else monotonic()
        self.has_tapped = False
        self._undid_tap_at = -inf

    def note_tap_undone(self) -> None:
        self._undid_tap_at = monotonic()

    @property
    def recent_change(self) -> ChangeKind | None:
        """What another device has just done, if anything."""
        return self._change if monotonic() - self._changed_at < LATE_TAP else None

    @property
    def was_left_out(self) -> bool:
        """Whether a round has just been saved without this device."""
        return monotonic() - self._left_out_at < LATE_PILE

    @property
    def is_undoing_taps(self) -> bool:
        """Whether this device took a tap back a moment ago."""
        return monotonic() - self._undid_tap_at < UNDO_PAUSE
