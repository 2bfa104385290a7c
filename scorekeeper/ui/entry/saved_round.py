"""A game's entry panel on a screen of its own, for a round that is already on the sheet."""

import flet as ft

from scorekeeper.ui.display import Size, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Entering, EntryController, entry_width
from scorekeeper.ui.widgets.basics import CENTRE, column
from scorekeeper.ui.widgets.frames import HEADER

WIDEST = 620


def reworking(top: ft.Control, now: Entering, controller: EntryController) -> ft.Control:
    size = display().size
    width = entry_width(size) if size.height < 480 else min(entry_width(size), WIDEST)
    panel = panel_for(now.match.game).entry(now, controller, Size(width, size.height - HEADER - 6))
    inside = column([top, panel], 0, key=f"panel {display().uses_keyboard}", width=width)
    return ft.Container(inside, alignment=CENTRE, padding=ft.Padding.only(bottom=6))
