"""Entering a round of any other game: the players' rows over a keypad of digits."""

from functools import partial

import flet as ft

from scorekeeper.games.other import Enter
from scorekeeper.ui.display import Size
from scorekeeper.ui.panels.entering import Desk, Entering, highlight, save_button
from scorekeeper.ui.widgets.basics import button, column
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import scrolling
from scorekeeper.ui.widgets.keys import grid, key
from scorekeeper.words.locale import _
from scorekeeper.words.matches import total_label


def _digit(desk: Desk, digit: int) -> None:
    desk.press(lambda now: (Enter(now.seat, (now.points[now.seat] or 0) * 10 + digit), now.hand))


@component
def PointsEntry(now: Entering, desk: Desk, size: Size) -> ft.Control:
    rows = [
        button(total_label(name, now.totals[seat], now.points[seat]), partial(highlight, desk, seat))
        for seat, name in enumerate(now.match.names)
    ]
    keys = grid([key(str(digit), str(digit), partial(_digit, desk, digit)) for digit in range(10)], 5, 44)
    foot = save_button(_("Save round"), now.missing or _("Save round"), None if now.missing else desk.save, size.width)
    return column([scrolling(rows), keys, foot], expand=True)
