"""Small marks: a player's disc, and a pill beside a name."""

from typing import Any, Literal

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import display
from scorekeeper.ui.widgets.basics import CENTRE, UNCLIPPED, line
from scorekeeper.ui.widgets.measure import text_width


def avatar(name: str, colour: int, size: float = 32, **more: Any) -> ft.Control:
    """A disc in the player's colour, with their initial. A screen reader passes over it."""
    initial = next((letter for letter in name if letter.isalnum()), "").upper()[:1]
    if not initial.isascii() and display().lacks_font(initial):
        initial = ""  # The words that stand in for the name would not fit.
    letter = line(initial, max(theme.SMALLEST, size * 0.46), theme.ON_PAPER, bold=True, grow=1, semantics_label="")
    fill = theme.DISCS[colour]
    return ft.Container(
        letter, width=size, height=size, alignment=CENTRE, bgcolor=fill, shape=ft.BoxShape.CIRCLE, **more
    )


def pill(
    words: str, size: float = theme.SMALLEST, kind: Literal["plain", "gold", "quiet"] = "plain", **more: Any
) -> ft.Control:
    """A word or two that mark a row, such as "deals"."""
    fill, ink = {
        "plain": (theme.CHOSEN, theme.ON_CHOSEN),
        "gold": (theme.GOLD, theme.ON_GOLD),
        "quiet": (theme.KEY, theme.INK),
    }[kind]
    return ft.Container(
        line(words, size, ink, bold=True, grow=1),
        bgcolor=fill,
        border_radius=size,
        clip_behavior=UNCLIPPED,
        padding=ft.Padding.symmetric(vertical=size * 0.12, horizontal=size * 0.55),
        **more,
    )


def pill_width(words: str, size: float = theme.SMALLEST) -> float:
    return (text_width(words, bold=True) + 1.1) * size if words else 0
