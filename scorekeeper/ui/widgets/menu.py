"""A menu: a list, grouped by purpose."""

from collections.abc import Sequence
from math import ceil

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.widgets.basics import SNUG, column, fitted, row, tappable, text

MenuItem = tuple[ft.IconData, str, Action]
Entry = MenuItem | str
"""A string is the heading of the items after it."""
_ROW = 46
_HEADING = 27
_AROUND = 96
"""The height of a dialog's title and margins."""


def menu_item(icon: ft.IconData, words: str, on_tap: Action) -> ft.Control:
    face = row([ft.Icon(icon, size=20, color=theme.MUTED), text(words, fitted(16, 1.4), expand=True)], 14)
    return tappable(words, face, on_tap, padding=ft.Padding.symmetric(horizontal=6, vertical=11.5))


def menu_list(entries: Sequence[Entry]) -> ft.Control:
    """A menu's items under their headings. A heading with no items is left out.

    So that nothing needs scrolling to, a long menu takes two columns, and then gives up its headings for lines.
    """
    groups = _grouped(entries)
    room = display().size.height - _AROUND
    headings = _HEADING * sum(1 for title, _items in groups if title)
    is_single = headings + _ROW * sum(len(items) for _title, items in groups) <= room
    has_headings = headings + _ROW * sum(ceil(len(items) / 2) for _title, items in groups) <= room
    parts: list[ft.Control] = []
    for title, items in groups:
        if title and has_headings:
            parts.append(_heading(title))
        elif parts:
            parts.append(ft.Container(height=1, bgcolor=theme.FADED, margin=ft.Margin.symmetric(vertical=2)))
        if is_single:
            parts += [menu_item(*item) for item in items]
        else:
            parts += [_pair(items[at : at + 2]) for at in range(0, len(items), 2)]
    return column(parts, 0)


def _grouped(entries: Sequence[Entry]) -> list[tuple[str, list[MenuItem]]]:
    groups: list[tuple[str, list[MenuItem]]] = [("", [])]
    for entry in entries:
        if isinstance(entry, str):
            groups.append((entry, []))
        else:
            groups[-1][1].append(entry)
    return [(title, items) for title, items in groups if items]


def _pair(items: Sequence[MenuItem]) -> ft.Control:
    is_wide = display().size.width >= 600
    cells = []
    for icon, words, on_tap in items:
        said = text(words, fitted(16 if is_wide else 14, 1.4), style=SNUG, expand=True)
        face = row([ft.Container(height=theme.TOUCH), ft.Icon(icon, size=20, color=theme.MUTED), said], 6)
        cells.append(tappable(words, face, on_tap, expand=1))
    return row(cells, 4)


def _heading(title: str) -> ft.Control:
    words = text(title, fitted(13, 1.4), theme.ACCENT, bold=True, margin=ft.Margin(6, 8, 0, 0))
    return ft.Semantics(content=words, header=True, container=True)
