"""Chips for choosing among more than a row can hold."""

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import CENTRE, icon_button, line, row, tappable, text_width

Step = tuple[str, Action | None]
"""A button's name, and what it does if there is anywhere to go."""


def stepper(
    words: str, middle: Step, earlier: Step, later: Step, *, selected: bool = False, least: float = 0
) -> ft.Control:
    """A chip between two arrows. With a `least` width, the arrows stay under the finger as the words change."""
    ink = theme.ON_CHOSEN if selected else theme.INK
    face = line(words, 15, ink, bold=selected, grow=1)
    width = max(least, theme.TOUCH, text_width(words, bold=True) * 15)
    parts = [
        icon_button(ft.Icons.CHEVRON_LEFT, *earlier, ink),
        tappable(middle[0], face, middle[1], selected=selected, height=theme.TOUCH, width=width, alignment=CENTRE),
        icon_button(ft.Icons.CHEVRON_RIGHT, *later, ink),
    ]
    edge = ft.Border.all(1, theme.CHOSEN if selected else theme.EDGE)
    return ft.Container(
        row(parts, 0, tight=True), bgcolor=theme.CHOSEN if selected else None, border=edge, border_radius=23
    )


def drop_down(words: str, label: str, on_tap: Action, *, selected: bool = False) -> ft.Control:
    """A chip that opens a list."""
    ink = theme.ON_CHOSEN if selected else theme.INK
    face = [line(words, 15, ink, bold=selected), ft.Icon(ft.Icons.ARROW_DROP_DOWN, size=22, color=ink)]
    return tappable(
        label,
        row(face, 0, tight=True),
        on_tap,
        height=theme.TOUCH,
        bgcolor=theme.CHOSEN if selected else None,
        border=ft.Border.all(1, theme.CHOSEN if selected else theme.EDGE),
        padding=ft.Padding(15, 0, 6, 0),
        border_radius=22,
    )
