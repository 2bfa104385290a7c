"""Changing or deleting one line of the score sheet."""

import flet as ft

from scorekeeper.match.entries import CardRound
from scorekeeper.refusal import Illegal
from scorekeeper.table.commands import DeleteEntry
from scorekeeper.ui import theme
from scorekeeper.ui.desks import CorrectionDesk
from scorekeeper.ui.device import Action, Size
from scorekeeper.ui.hooks import component, keyed, use_kept
from scorekeeper.ui.panels.parts import entry_panel, entry_width
from scorekeeper.ui.place import Place
from scorekeeper.ui.screens.points import NumberForm, numbers
from scorekeeper.ui.widgets.basics import icon_button
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, scrolling
from scorekeeper.words.matches import entry_name
from scorekeeper.words.sentences import say


@component
def Correction(place: Place, position: str) -> ft.Control:
    """It works on the match as it was when opened. After a stale save it opens again, on the match as it is."""
    attempt, set_attempt = ft.use_state(0)
    opened = use_kept(lambda: place, attempt)
    index = int(position) - 1 if position.isdecimal() and len(position) < 6 else -1
    if not 0 <= index < len(opened.match.entries):
        gone = empty_state("Not found", say(Illegal("no-such-entry")))
        return framed(place.device, header("Score sheet", "", place.to("sheet")), scrolling([gone]))
    return keyed(attempt, _Editor(opened, index, lambda: set_attempt(attempt + 1)))


@component
def _Editor(place: Place, index: int, on_stale: Action) -> ft.Control:
    device, match = place.device, place.match
    entry, name = match.entries[index], entry_name(match, index)

    def deleted() -> None:
        after = place.now()
        place.to("sheet")()
        device.tell(f"{name} deleted.", ("Undo", after.undo))

    def delete() -> None:
        place.order(DeleteEntry(index), deleted, on_stale=on_stale)

    bin_button = icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {name.lower()}", delete, theme.RED)
    top = header(f"Change {name.lower()}", "", place.to("sheet"), bin_button)
    if not isinstance(entry, CardRound):
        return numbers(use_kept(lambda: NumberForm.correcting(place, index, on_stale)), top)
    desk = use_kept(lambda: CorrectionDesk(place, index, entry, on_stale))
    size = Size(entry_width(device.size), device.size.height - HEADER - GUTTER - 6)
    return framed(device, top, entry_panel(desk, size), widest=size.width, least_side=0)
