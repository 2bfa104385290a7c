"""Typing a number on a keypad of our own."""

from collections.abc import Callable
from typing import Literal

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, squeezed, tappable
from scorekeeper.ui.widgets.keys import grid, key, key_columns

KEYS = 14
Replaces = Literal["all", "digits", ""]


class Digits(Frozen):
    typed: str = ""
    replaces: Replaces = "all"
    """What the next digit replaces: the first one after choosing a player starts their number afresh."""

    @property
    def number(self) -> int | None:
        return int(self.typed) if self.typed.lstrip("-") else None

    def after(self, pressed: str) -> "Digits":
        """`pressed` is a digit, "-" or "erase"."""
        sign, digits = "-" * self.typed.startswith("-"), self.typed.lstrip("-")
        if pressed == "-":
            return Digits(
                typed=digits if sign else f"-{digits.lstrip('0')}", replaces="digits" if self.replaces else ""
            )
        if pressed == "erase":
            return Digits(typed=self.typed[:-1], replaces="")
        kept = "" if self.replaces == "all" else sign if self.replaces else sign + digits.lstrip("0")
        return Digits(typed=kept + pressed, replaces="")


def shown(typed: str) -> str:
    return typed.replace("-", "−") or "?"


def digit_rows(width: float) -> int:
    return -(-KEYS // key_columns(width, 7))


def digit_keys(
    press: Callable[[str], object], move_on: Action | None, spare: tuple[str, Action | None] | None, size: Size
) -> ft.Control:
    """`size` is a row's. `spare` is the words and action of one more key."""
    letters = min(26, max(19, size.height * 0.4))
    digits = [key(digit, digit, Call(press, digit), letters) for digit in "1234567890"]
    columns = key_columns(size.width, 7)

    def tool(label: str, face: ft.IconData | str, on_tap: Action | None) -> ft.Control:
        ink, room = theme.INK if on_tap else theme.MUTED, size.width / columns - 9
        if isinstance(face, str):
            drawn: ft.Control = squeezed(face, 17, room, ink, bold=True, text_align=CENTRED)
        else:
            drawn = ft.Icon(face, size=22, color=ink)
        fill = theme.KEY if on_tap else theme.SPENT
        return tappable(label, drawn, on_tap, bgcolor=fill, border_radius=10, alignment=CENTRE, expand=1, is_key=True)

    keys = [
        *digits[:5],
        tool(_("Change sign"), "+/−", Call(press, "-")),
        tool(_("Erase"), ft.Icons.BACKSPACE_OUTLINED, Call(press, "erase")),
        *digits[5:],
        tool(spare[0], *spare) if spare else ft.Container(expand=1),
        tool(_("Next player"), ft.Icons.ARROW_DOWNWARD, move_on),
    ]
    return grid(keys, columns, size.height, size.width)
