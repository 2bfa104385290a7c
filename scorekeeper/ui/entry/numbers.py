"""A number for each player, on our own keypad: a points-only round, or an adjustment."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.games.game import Points, put
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import say
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Size, display
from scorekeeper.ui.panels.prompts import save_button
from scorekeeper.ui.widgets.basics import STRETCH, column, ground, line, row, tappable, text
from scorekeeper.ui.widgets.digits import Digits, Replaces, digit_keys, shown
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, framed, scrolling
from scorekeeper.ui.widgets.keys import GAP, is_sideways
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.measure import names_within
from scorekeeper.ui.widgets.remembered import Remembered


class TypedNumbers(Remembered):
    stored_as = "Numbers"

    typed: tuple[str, ...]
    limit: int
    note: str | None = None
    """None where the entry has no note."""
    seat: int = 0
    replaces: Replaces = "all"
    base: str = ""
    """What the match had when this was opened, to tell whether someone else got there first."""
    players: tuple[int, ...] = ()
    """The line-up that it was opened for."""
    is_refused: bool = False
    """The last digit would have passed the limit."""

    @property
    def points(self) -> Points | None:
        return None if any(not typed.lstrip("-") for typed in self.typed) else tuple(map(int, self.typed))

    @property
    def refusal(self) -> str:
        return say(Illegal("digit-refused", limit=self.limit)) if self.is_refused else ""

    def choose(self, seat: int) -> "TypedNumbers":
        return self.model_copy(update={"seat": seat % len(self.typed), "replaces": "all", "is_refused": False})

    def press(self, pressed: str) -> "TypedNumbers":
        typing = Digits(typed=self.typed[self.seat], replaces=self.replaces).after(pressed)
        if abs(typing.number or 0) > self.limit:
            return self.model_copy(update={"is_refused": True})
        changes = {"typed": put(self.typed, self.seat, typing.typed), "replaces": typing.replaces, "is_refused": False}
        return self.model_copy(update=changes)


ChangeNumbers = Callable[[Callable[[TypedNumbers], TypedNumbers]], object]


def keypad_widths() -> tuple[float, bool]:
    """The width of the keys and of what they are for, and whether those are side by side."""
    size = display().size
    is_beside = is_sideways(size) and size.height < 480
    return (min(size.width - 2 * GUTTER, 900) - 8) / 2 if is_beside else min(
        size.width - 2 * GUTTER, READABLE
    ), is_beside


def keypad_screen(
    top: ft.Control, body: Sequence[ft.Control | None], doubt: str, change: ChangeNumbers, save: ft.Control
) -> ft.Control:
    width, is_beside = keypad_widths()
    keys = digit_keys(
        lambda pressed: change(lambda now: now.press(pressed)),
        partial(change, lambda now: now.choose(now.seat + 1)),
        None,
        Size(width, 56 if display().size.height > 700 else theme.TOUCH),
    )
    foot = [text(doubt, 13, theme.ACCENT, bold=True) if doubt else None, keys, save]
    if is_beside:
        both = row([scrolling(body, GAP), scrolling(foot, GAP)], expand=True, vertical_alignment=STRETCH)
        return framed(top, both, widest=900)
    return framed(top, scrolling(body, GAP), column(foot, GAP))


def numbers_screen(
    top: ft.Control, match: Match, form: TypedNumbers, doubt: str, change: ChangeNumbers, save: tuple[str, Action]
) -> ft.Control:
    width = keypad_widths()[0]
    names = names_within(match.names, 17, width - 170)
    players = [_player(match, form, seat, names[seat], change) for seat in range(match.seats)]
    note = None
    if form.note is not None:
        typed = Typed(form.note, lambda words: change(lambda now: now.model_copy(update={"note": words})), form.base)
        note = row([field(typed, _("Note, such as “revoke”"))], margin=ft.Margin.only(top=6))
    blank = next((name for name, typed in zip(names, form.typed, strict=True) if not typed.lstrip("-")), None)
    words = _("{name}’s points to enter", name=blank) if blank else save[0]
    button = save_button(save[0], words, None if blank else save[1], width)
    return keypad_screen(top, [*players, note], form.refusal or doubt, change, button)


def _player(match: Match, form: TypedNumbers, seat: int, name: str, change: ChangeNumbers) -> ft.Control:
    typed, chosen = form.typed[seat], seat == form.seat
    value = line(shown(typed), 24, theme.INK if typed else theme.MUTED, bold=True)
    return tappable(
        _("Points for {name}: {points}", name=match.names[seat], points=typed or "?"),
        row([avatar(name, match.colours[seat]), line(name, 17, bold=True, grow=1, expand=True), value]),
        partial(change, lambda now: now.choose(seat)),
        selected=chosen,
        height=50,
        padding=ft.Padding.symmetric(horizontal=8 if chosen else 10),
        **ground(chosen),
    )
