"""A number for each player, on our own keypad: a points-only round, or an adjustment."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.games.game import Points, put
from scorekeeper.games.models import Frozen
from scorekeeper.match.entries import MOST_ADJUSTMENT
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.panels.entering import save_button
from scorekeeper.ui.widgets.basics import STRETCH, column, line, row, seat_mark, tappable, text
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, framed, scrolling
from scorekeeper.ui.widgets.keys import GAP, grid, is_sideways, key
from scorekeeper.words.figures import shortened
from scorekeeper.words.locale import _


class Numbers(Frozen):
    typed: tuple[str, ...]
    note: str | None = None
    """None where the entry has no note."""
    seat: int = 0
    replaces: Literal["all", "digits", ""] = "all"
    """What the next digit replaces: the first one after choosing a player starts their number afresh."""
    base: str = ""
    """What the match had when this was opened, to tell whether someone else got there first."""
    players: tuple[int, ...] = ()
    """The line-up that it was opened for."""
    is_refused: bool = False
    """The last digit would have passed the limit."""

    @property
    def limit(self) -> int:
        return 999 if self.note is None else MOST_ADJUSTMENT

    @property
    def points(self) -> Points | None:
        return None if any(not typed.lstrip("-") for typed in self.typed) else tuple(map(int, self.typed))

    def choose(self, seat: int) -> "Numbers":
        return self.model_copy(update={"seat": seat % len(self.typed), "replaces": "all", "is_refused": False})

    def press(self, pressed: str) -> "Numbers":
        typed = self.typed[self.seat]
        sign, digits, replaces = "-" * typed.startswith("-"), typed.lstrip("-"), ""
        if pressed == "-":
            typed, replaces = (digits if sign else f"-{digits.lstrip('0')}"), "digits" if self.replaces else ""
        elif pressed == "erase":
            typed = typed[:-1]
        elif self.replaces:
            typed = (sign if self.replaces == "digits" else "") + pressed
        elif int(digits + pressed) > self.limit:
            return self.model_copy(update={"is_refused": True})
        else:
            typed = sign + digits.lstrip("0") + pressed
        changes = {"typed": put(self.typed, self.seat, typed), "replaces": replaces, "is_refused": False}
        return self.model_copy(update=changes)


ChangeNumbers = Callable[[Callable[[Numbers], Numbers]], object]


def numbers_screen(
    top: ft.Control, match: Match, form: Numbers, doubt: str, change: ChangeNumbers, save: tuple[str, Action]
) -> ft.Control:
    def press(pressed: str) -> Action:
        return partial(change, lambda now: now.press(pressed))

    doubt = _("That digit was not taken. The limit is {limit:,}.", limit=form.limit) if form.is_refused else doubt
    size, names = display().size, shortened(match.names, 18)
    players = [_player(match, form, seat, names[seat], change) for seat in range(match.seats)]
    note = None
    if form.note is not None:
        typed = Typed(form.note, lambda words: change(lambda now: now.model_copy(update={"note": words})), form.base)
        note = row([field(typed, _("Note, such as “revoke”"))], margin=ft.Margin.only(top=6))
    more = [
        key("+/−", _("Change sign"), press("-")),
        key(_("Erase"), _("Erase"), press("erase"), 14),
        key(_("Next"), _("Next player"), partial(change, lambda now: now.choose(now.seat + 1)), 14),
    ]
    pad = [
        grid([key(digit, digit, press(digit)) for digit in "1234567890"], 5, theme.TOUCH),
        grid(more, 3, theme.TOUCH),
    ]
    blank = next((name for name, typed in zip(names, form.typed, strict=True) if not typed.lstrip("-")), None)
    is_beside = is_sideways(size) and size.height < 480
    width = (min(size.width - 2 * GUTTER, 900) - 8) / 2 if is_beside else min(size.width - 2 * GUTTER, READABLE)
    button = save_button(
        save[0], _("{name}’s points to enter", name=blank) if blank else save[0], None if blank else save[1], width
    )
    body, foot = (
        scrolling([*players, note], GAP),
        [text(doubt, 13, theme.ACCENT, bold=True) if doubt else None, *pad, button],
    )
    if is_beside:
        return framed(top, row([body, scrolling(foot, GAP)], expand=True, vertical_alignment=STRETCH), widest=900)
    return framed(top, body, column(foot, GAP))


def _player(match: Match, form: Numbers, seat: int, name: str, change: ChangeNumbers) -> ft.Control:
    typed, chosen = form.typed[seat], seat == form.seat
    value = line(typed.replace("-", "−") or "?", 22, theme.INK if typed else theme.MUTED, bold=True)
    return tappable(
        _("Points for {name}: {points}", name=match.names[seat], points=typed or "?"),
        row([seat_mark(match.colours[seat], 28), line(name, 17, bold=True, expand=True), value]),
        partial(change, lambda now: now.choose(seat)),
        selected=chosen,
        height=48,
        padding=ft.Padding.symmetric(horizontal=10),
        bgcolor=theme.LIT if chosen else theme.CARD,
        border=ft.Border.all(2, theme.RING if chosen else theme.CARD),
    )
