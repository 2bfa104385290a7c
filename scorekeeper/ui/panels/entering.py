"""What an entry panel is shown and where its taps go, and the parts that every panel has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import flet as ft

from scorekeeper.games.game import Outcome, Points
from scorekeeper.games.models import Frozen
from scorekeeper.match.match import Match
from scorekeeper.match.players import name_seat
from scorekeeper.refusal import Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.widgets.basics import STRETCH, UNCLIPPED, button, column, named, row, seat_mark, tappable
from scorekeeper.ui.widgets.components import use_pieces
from scorekeeper.ui.widgets.frames import GUTTER, scrolling
from scorekeeper.ui.widgets.keys import GAP, SAVE, is_sideways
from scorekeeper.words.figures import shortened
from scorekeeper.words.locale import _
from scorekeeper.words.sentences import say

ROW_GAP = 2
LIT_EDGE = ft.Border.all(2, theme.RING)


class Hand(Frozen):
    """A device's own part in entering a round: whom its keys are for, and which keys it shows."""

    seat: int = 0
    keys: str = ""


@dataclass(frozen=True)
class Entering:
    match: Match
    entered: Any
    totals: Points
    """What this round adds to."""
    hand: Hand
    own: int | None = None
    """The one seat that this phone enters for, if it is someone's own."""
    tiebreak: bool = False
    is_correction: bool = False
    remark: str = ""

    @property
    def seat(self) -> int:
        return self.hand.seat % self.match.seats if self.own is None else self.own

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
    def contenders(self) -> Sequence[int]:
        return self.match.standings.winners if self.tiebreak else range(self.match.seats)

    @cached_property
    def outcome(self) -> Outcome:
        """Where the round would leave the match, as far as it has been entered."""
        match = self.match
        return match.game.settle(match.rules, self.after, match.played + 1, match.standings.winners * self.tiebreak)

    @property
    def winners(self) -> tuple[int, ...]:
        """Who would win if it were saved as it is: nobody, if that would not end the match."""
        return () if self.missing or self.is_correction else self.outcome.winners

    def may_enter(self, seat: int) -> bool:
        return self.own in (None, seat)

    def with_hand(self, **changes: object) -> Hand:
        return self.hand.model_copy(update=changes)


Press = Callable[[Entering], tuple[object | None, Hand]]
"""From how things stand to the game's tap, if there is one, and the hand after it."""


class Desk(Protocol):
    """Where a panel's taps go. Desks for one match are equal, so memoised parts can be given one."""

    def press(self, press: Press) -> None:
        """Quick taps outrun renders, so `press` is shown things as they stand when its turn comes."""

    def save(self) -> None: ...


def save(desk: Desk) -> None:
    desk.save()


def highlight(desk: Desk, seat: int) -> None:
    desk.press(lambda now: (None, now.with_hand(seat=seat)))


def show_keys(desk: Desk, keys: str) -> None:
    desk.press(lambda now: (None, now.with_hand(keys=keys)))


def entry_width(size: Size) -> float:
    """The narrowest phones give up their margins, to fit seven keys in a row."""
    return size.width - 6 if size.width < 348 else min(size.width - 2 * GUTTER, 820)


@dataclass(frozen=True)
class Room:
    """How a panel's space is shared between the players' rows and the keys."""

    size: Size
    rows: float
    keys: float

    @classmethod
    def within(cls, size: Size) -> "Room":
        keys = max(318, size.width * 0.45) if is_sideways(size) else size.width
        return cls(size, size.width - keys - GUTTER if is_sideways(size) else size.width, keys)

    def row_height(self, rows: int, under: float, most: float = 170) -> float:
        """`under` is the height of the keys, which the rows give up unless the keys are beside them."""
        height = self.size.height - (0 if is_sideways(self.size) else under + GAP)
        return max(theme.TOUCH, min(most, (height + ROW_GAP) // rows - ROW_GAP))

    def use_filled(self, rows: Sequence[Call], keys: Sequence[Call], foot: Call) -> ft.Control:
        listed = scrolling(use_pieces(*rows, layout=self), ROW_GAP)
        *over, under = use_pieces(*keys, foot, layout=(self, len(keys)))
        if not is_sideways(self.size):
            return column([listed, *over, under], GAP, expand=True)
        side = column([scrolling(over, GAP), under], GAP, width=self.keys)
        return row([listed, side], GUTTER, expand=True, vertical_alignment=STRETCH)


def use_row(said: str, ground: tuple[int, float, bool], *pieces: Call | None) -> ft.Control:
    """A player's row, given their colour, its height and whether it is lit. Each layer is drawn only as it changes.

    A screen reader says `said` in place of the row's figures, which have empty labels.
    """
    colour, height, is_lit = ground
    layers = use_pieces(Call(_ground, said, is_lit), Call(_mark, colour, height), *pieces)
    return ft.Stack(layers, height=height, fit=ft.StackFit.EXPAND, clip_behavior=UNCLIPPED)


def _ground(said: str, is_lit: bool) -> ft.Control:
    fill, edge = (theme.LIT, LIT_EDGE) if is_lit else (theme.CARD, None)
    return named(said, ft.Container(bgcolor=fill, border=edge, border_radius=14, clip_behavior=UNCLIPPED))


def _mark(colour: int, height: float) -> ft.Control:
    length = min(height - 16, 44)
    return seat_mark(colour, length, left=6, top=(height - length) / 2)


def enter_for(name: str, on_tap: Action | None, is_lit: bool) -> ft.Control:
    """An unseen button over the whole row."""
    return tappable(_("Enter for {name}", name=name), ft.Text(""), on_tap, selected=is_lit, is_key=True)


def save_button(name: str, words: str, on_save: Action | None, width: float) -> ft.Control:
    """Its name stays the same for a screen reader, while its words say what it will do, or what is missing."""
    label = name if words == name else _("{action}: {detail}", action=name, detail=words)
    return button(words, on_save, "main", label=label, room=width, width=width, height=SAVE, is_key=True)
