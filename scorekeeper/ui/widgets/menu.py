"""A menu: a list, grouped by purpose."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.widgets.basics import column, fitted, row, tappable, text

MenuItem = tuple[ft.IconData, str, Action]
Entry = MenuItem | str
"""A string is the heading of the items after it."""


def menu_item(icon: ft.IconData, words: str, on_tap: Action) -> ft.Control:
    face = row([ft.Icon(icon, size=20, color=theme.MUTED), text(words, fitted(16, 1.4), expand=True)], 14)
    return tappable(words, face, on_tap, padding=ft.Padding.symmetric(horizontal=6, vertical=11.5))


def menu_list(entries: Sequence[Entry]) -> ft.Control:
    """A menu's items under their headings, in two columns on a tablet. A heading with no items is left out."""
    groups: list[tuple[str, list[ft.Control]]] = [("", [])]
    for entry in entries:
        if isinstance(entry, str):
            groups.append((entry, []))
        else:
            groups[-1][1].append(menu_item(*entry))
    drawn = [[_heading(title), *items] if title else items for title, items in groups if items]
    if not is_wide() or len(drawn) < 2:
        return column([part for group in drawn for part in group], 0)
    lines = [len(group) for group in drawn]
    split = min(range(1, len(drawn)), key=lambda at: abs(sum(lines[:at]) - sum(lines[at:])))
    sides = [column([part for group in side for part in group], 0, expand=1) for side in (drawn[:split], drawn[split:])]
    return row(sides, 16, vertical_alignment=ft.CrossAxisAlignment.START)


def is_wide() -> bool:
    return display().size.width >= 600


def _heading(title: str) -> ft.Control:
    words = text(title, fitted(13, 1.4), theme.ACCENT, bold=True, margin=ft.Margin(6, 8, 0, 0))
    return ft.Semantics(content=words, header=True, container=True)
