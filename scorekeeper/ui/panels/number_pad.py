"""The one number pad: typing a number for each player, on keys of our own, with a prompt that says whose it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.i18n.locale import _
from scorekeeper.refusal import Illegal
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import PanelLayout, shared_out
from scorekeeper.ui.panels.prompts import PROMPT
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, UNCLIPPED, line, row, squeezed, tappable
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.keys import GAP, grid, key, key_columns
from scorekeeper.ui.widgets.measure import text_width

KEYS = 14
Replaces = Literal["all", "digits", ""]
SpareKey = tuple[str, Action | None]
"""The words and the action of the one key that a screen may add."""


class Digits(Frozen):
    """A number as far as it has been typed."""

    typed: str = ""
    replaces: Replaces = "all"
    """What the next digit replaces: the first one after choosing a player starts their number afresh."""

    @property
    def number(self) -> int | None:
        return int(self.typed) if self.typed.lstrip("-") else None

    def after(self, pressed: str, limit: int) -> "Digits":
        """The number once a digit, "-" or "erase" is pressed. A digit that would pass the limit is refused."""
        sign = "-" if self.typed.startswith("-") else ""
        digits = self.typed.lstrip("-")
        if pressed == "erase":
            return Digits(typed=self.typed[:-1], replaces="")
        if pressed == "-":
            typed = digits if sign else f"-{digits.lstrip('0')}"
            return Digits(typed=typed, replaces="digits" if self.replaces else "")
        kept = {"all": "", "digits": sign, "": sign + digits.lstrip("0")}[self.replaces]
        if abs(int(kept + pressed)) > limit:
            raise Illegal("digit-refused", limit=limit)
        return Digits(typed=kept + pressed, replaces="")


def shown(typed: str) -> str:
    """A typed number as it is drawn."""
    return typed.replace("-", "−") or "?"


def next_seat(seat: int, numbers: Sequence[int | None]) -> int:
    """Where Next player goes: to the next seat that has no number yet, or else simply to the next."""
    following = [(seat + step) % len(numbers) for step in range(1, len(numbers) + 1)]
    return next((other for other in following[:-1] if numbers[other] is None), following[0])


@dataclass(frozen=True)
class NumberPad:
    """How a panel is shared between the digits and the players that they are for."""

    layout: PanelLayout
    key_row: Size
    players: Size

    @classmethod
    def within(cls, size: Size, seats: int) -> "NumberPad":
        layout = PanelLayout.within(size)
        key_rows = ceil(KEYS / key_columns(layout.keys, 7))
        key_height = layout.key_height(key_rows, seats, PROMPT)
        players = Size(layout.rows, layout.for_rows(key_rows, key_height, PROMPT))
        return cls(layout, Size(layout.keys, key_height), players)

    def keys(self, press: Callable[[str], object], move_on: Action | None, spare: SpareKey | None = None) -> Call:
        return Call(_keys, press, move_on, spare, self.key_row)


@dataclass(frozen=True)
class PlayerGrid:
    """A cell for every player, all in view: in one column, or in two where one would not hold them."""

    columns: int
    cell: Size
    gap: float

    @classmethod
    def within(cls, size: Size, seats: int, tallest: float) -> "PlayerGrid":
        columns = 1 if seats * (theme.TOUCH + 1) <= size.height else 2
        height, gap = shared_out(size.height, ceil(seats / columns), tallest)
        width = (size.width - GAP * (columns - 1)) / columns
        return cls(columns, Size(width, height), gap)

    @property
    def slip_room(self) -> float:
        """The width at the right of a cell that is for its number."""
        return min(self.cell.width * 0.36, 200)

    def rows(self, cells: Sequence[Call]) -> list[Call]:
        if self.columns == 1:
            return list(cells)
        down = ceil(len(cells) / self.columns)
        return [Call(_Pair, self.cell.width, *cells[top::down]) for top in range(down)]

    def slip(self, typed: str, is_lit: bool, letters: float) -> Call:
        """A player's number, for a cell that is a Stack. It is on a slip of paper while it is being typed."""
        return Call(_slip, typed, is_lit, letters, Size(self.slip_room, self.cell.height))


@component
def _Pair(width: float, *cells: Call) -> ft.Control:
    return row([ft.Container(cell(), width=width) for cell in cells], GAP)


def _slip(typed: str, is_lit: bool, letters: float, room: Size) -> ft.Control:
    width = room.width - 8
    height = min(room.height - 10, 60)
    size = max(theme.SMALLEST, min(letters, (width - 4) / text_width(shown(typed), True)))
    if is_lit:
        fill, ink = theme.PAPER, theme.ON_PAPER
    else:
        fill, ink = theme.WELL, theme.INK if typed else theme.MUTED
    place: dict[str, Any] = {"right": 6, "top": (room.height - height) / 2, "width": width, "height": height}
    number = line(shown(typed), size, ink, bold=True, grow=1, semantics_label="")
    return ft.Container(number, bgcolor=fill, border_radius=10, alignment=CENTRE, clip_behavior=UNCLIPPED, **place)


def _keys(press: Callable[[str], object], move_on: Action | None, spare: SpareKey | None, key_row: Size) -> ft.Control:
    letters = min(26, max(19, key_row.height * 0.4))
    digits = [key(digit, digit, Call(press, digit), letters) for digit in "1234567890"]
    columns = key_columns(key_row.width, 7)

    def tool(label: str, face: ft.IconData | str, on_tap: Action | None) -> ft.Control:
        fill, ink = (theme.KEY, theme.INK) if on_tap else (theme.SPENT, theme.MUTED)
        if isinstance(face, str):
            drawn: ft.Control = squeezed(face, 17, key_row.width / columns - 9, ink, bold=True, text_align=CENTRED)
        else:
            drawn = ft.Icon(face, size=22, color=ink)
        return tappable(label, drawn, on_tap, bgcolor=fill, border_radius=10, alignment=CENTRE, expand=1, is_key=True)

    keys = [
        *digits[:5],
        tool(_("Change sign"), "+/−", Call(press, "-")),
        tool(_("Erase"), ft.Icons.BACKSPACE_OUTLINED, Call(press, "erase")),
        *digits[5:],
        tool(spare[0], *spare) if spare else ft.Container(expand=1),
        tool(_("Next player"), ft.Icons.ARROW_DOWNWARD, move_on),
    ]
    return grid(keys, columns, key_row.height, key_row.width)
