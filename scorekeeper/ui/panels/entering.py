"""What an entry panel is shown and where its taps go, and how it shares out its room."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import flet as ft

from scorekeeper.games.game import Outcome, Points
from scorekeeper.i18n.figures import shortened
from scorekeeper.i18n.sentences import say
from scorekeeper.match.match import Match
from scorekeeper.match.players import name_seat
from scorekeeper.refusal import Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.widgets.basics import STRETCH, column, row
from scorekeeper.ui.widgets.components import use_pieces
from scorekeeper.ui.widgets.frames import GUTTER, scrolling
from scorekeeper.ui.widgets.keys import GAP, SAVE, is_sideways
from scorekeeper.ui.widgets.remembered import Remembered


class Cursor(Remembered):
    """A device's own part in entering a round: whom its keys are for, and which keys it shows."""

    stored_as = "Hand"

    seat: int = 0
    keys: str = ""


@dataclass(frozen=True)
class Entering:
    match: Match
    entered: Any
    totals: Points
    """What this round adds to."""
    cursor: Cursor
    own: int | None = None
    """The one seat that this phone enters for, if it is someone's own."""
    tiebreak: bool = False
    is_correction: bool = False
    remark: str = ""
    sends_pile: Action | None = None
    """With it, the panel shows the `own` seat's pile alone, and this is what Send does."""
    piles_in: Collection[int] = ()
    """The seats whose piles the scorer has, for that panel."""
    finishes: Action | None = None
    """Asks whether the match is over, where no rule ends it."""
    is_problem: bool = False
    """The remark says that something was not done."""

    @property
    def seat(self) -> int:
        return self.cursor.seat % self.match.seats if self.own is None else self.own

    @cached_property
    def short_names(self) -> tuple[str, ...]:
        return shortened(self.match.names, 10)

    @cached_property
    def points(self) -> tuple[int | None, ...]:
        return self.match.game.preview(self.entered, self.match.rules)

    @cached_property
    def after(self) -> Points:
        return tuple(total + (points or 0) for total, points in zip(self.totals, self.points, strict=True))

    @cached_property
    def missing(self) -> str | None:
        """What stands between what is entered and a possible round."""
        try:
            self.match.game.finish(self.entered, self.match.rules)
        except Refusal as refusal:
            return say(name_seat(refusal, self.short_names), where=False)
        return None

    @property
    def is_blank(self) -> bool:
        return not self.is_correction and self.entered == self.match.game.new_draft(self.match.seats)

    @property
    def contenders(self) -> Sequence[int]:
        """The seats that can win."""
        tied = self.match.standings.winners
        return tied if self.tiebreak and tied else range(self.match.seats)

    @cached_property
    def outcome(self) -> Outcome:
        """Where the round would leave the match, as far as it has been entered."""
        match = self.match
        return match.game.settle(match.rules, self.after, match.played + 1, self.contenders if self.tiebreak else ())

    @property
    def winners(self) -> tuple[int, ...]:
        """Who would win if it were saved as it is: nobody, if that would not end the match."""
        return () if self.missing or self.is_correction else self.outcome.winners

    def may_enter(self, seat: int) -> bool:
        return self.own in (None, seat)

    def with_cursor(self, **changes: object) -> Cursor:
        return self.cursor.model_copy(update=changes)


Press = Callable[[Entering], tuple[object | None, Cursor]]
"""Given how things stand, returns the game's tap, if there is one, and the cursor after it."""


class EntryController(Protocol):
    """Where a panel's taps go. Two for one round are equal, so `use_pieces` can keep a part that is given one."""

    def press(self, press: Press) -> None:
        """Queue a key press. Quick taps outrun renders, so it is given things as they stand when it runs."""

    def save(self) -> None: ...


def save(controller: EntryController) -> None:
    controller.save()


def highlight(controller: EntryController, seat: int) -> None:
    controller.press(lambda now: (None, now.with_cursor(seat=seat)))


def show_keys(controller: EntryController, keys: str) -> None:
    controller.press(lambda now: (None, now.with_cursor(keys=keys)))


def entry_width(size: Size) -> float:
    """The width of an entry panel. The narrowest phones give up their margins, to fit seven keys in a row."""
    return size.width - 6 if size.width < 348 else min(size.width - 2 * GUTTER, 820)


@dataclass(frozen=True)
class PanelLayout:
    """How a panel's space is shared between the players' rows and the keys."""

    size: Size
    rows: float
    keys: float

    @classmethod
    def within(cls, size: Size) -> "PanelLayout":
        if not is_sideways(size):
            return cls(size, size.width, size.width)
        keys = max(318, size.width * 0.45)
        return cls(size, size.width - keys - GUTTER, keys)

    def key_height(self, key_rows: int, rows: int, others: float) -> float:
        """The height of one key. `others` is the height of whatever else goes with the keys, apart from Save."""
        spare = self.size.height - others - SAVE - (0 if is_sideways(self.size) else rows * 70)
        most = 72 if self.size.width > 520 and self.size.height > 330 else 56
        return max(theme.TOUCH, min(most, spare // key_rows - 2 * GAP))

    def for_rows(self, key_rows: int, key_height: float, others: float) -> float:
        """The height that is left for the players' rows."""
        under = others + key_rows * (key_height + GAP) + SAVE + 2 * GAP
        return self.size.height - (0 if is_sideways(self.size) else under)

    def use_filled(self, rows: Sequence[Call], gap: float, keys: Sequence[Call], foot: Call) -> ft.Control:
        """The whole panel: the rows, with the keys and the foot under or beside them."""
        listed = scrolling(use_pieces(*rows, layout=self), gap)
        *over, under = use_pieces(*keys, foot, layout=(self, len(keys)))
        if not is_sideways(self.size):
            return column([listed, *over, under], GAP, expand=True)
        side = column([scrolling(over, GAP), under], GAP, width=self.keys)
        return row([listed, side], GUTTER, expand=True, vertical_alignment=STRETCH)


def shared_out(height: float, rows: int, most: float = 170) -> tuple[float, float]:
    """Each row's height, and the gap between two, which closes before a row is too low to tap."""
    gap = max(1, min(5, (height / rows - theme.TOUCH) // 3))
    return max(theme.TOUCH, min(most, (height + gap) // rows - gap)), gap
