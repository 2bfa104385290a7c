"""An entry panel on a screen of its own, such as for a round that is already on the sheet."""

import flet as ft

from scorekeeper.ui.display import Size, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Entering, EntryController, entry_width
from scorekeeper.ui.widgets.basics import CENTRE, column
from scorekeeper.ui.widgets.frames import HEADER, READABLE

FOOT = 6


def panel_size() -> Size:
    """The room under the header. A low screen uses its whole width, to put the keys beside the players."""
    size = display().size
    width = entry_width(size) if size.height < 480 else min(entry_width(size), READABLE)
    return Size(width, size.height - HEADER - FOOT)


def panel_screen(top: ft.Control, panel: ft.Control, key: str | None = None) -> ft.Control:
    """A header over a panel of `panel_size`."""
    inside = column([top, panel], 0, key=key, width=panel_size().width)
    return ft.Container(inside, alignment=CENTRE, padding=ft.Padding.only(bottom=FOOT))


def saved_round_editor(top: ft.Control, now: Entering, controller: EntryController) -> ft.Control:
    """The screen on which a saved round is changed, with its game's own panel."""
    panel = panel_for(now.match.game).entry(now, controller, panel_size())
    # It is made afresh when its keys have to take the keyboard's focus.
    return panel_screen(top, panel, f"panel {display().uses_keyboard}")
