"""A tablet that follows a phone: the ordinary scoreboard or sheet, over a line that says how old it is."""

from collections.abc import Callable
from datetime import datetime

import flet as ft

from scorekeeper.i18n.figures import clock, day, dotted
from scorekeeper.i18n.locale import _, n_
from scorekeeper.services.protocol import View
from scorekeeper.store.evenings import EVENING_GAP
from scorekeeper.sync.relay.client import Connection
from scorekeeper.sync.watch.client import WatchClient
from scorekeeper.ui import theme
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.display import Size, display
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import CENTRE, apart, column, squeezed
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import GUTTER, empty_state, framed, scrolling

LINE = 24


@component
def Watching(
    device: Device, watch_client: WatchClient, page: Callable[[Device, View], ft.Control] | None
) -> ft.Control:
    """`page` is a screen to show in place of the scoreboard."""
    use_awake(device, say_if_unsure=True)
    board, size = watch_client.board, device.display.size
    lines = [age(watch_client.connection, watch_client.heard, watch_client.now())]
    if board and board.is_slowed:
        lines.append(_("Mountains arrive late, to keep the relay’s daily quota for scores"))
    if board and watch_client.view(board.match).match.played_before and page:
        lines.append(_("The earliest lines of this long sheet are only on the phone"))
    if not board:
        body = framed(None, scrolling([empty_state(*no_board(watch_client.state))]), widest=420)
    elif page:
        body = keyed(board.match, page)(device, watch_client.view(board.match))
    else:
        edge = 20 if min(size.width, size.height) > 560 else 8
        room = Size(size.width - 2 * edge, size.height - edge / 2 - LINE * len(lines))
        scoreboard = keyed(board.match, Scoreboard)(device, watch_client.view(board.match), room, True)
        body = ft.Container(scoreboard, padding=ft.Padding(edge, edge / 2, edge, 0))
    return watching(body, tuple(lines), watch_client.connection == "lost")


def watching(body: ft.Control, lines: tuple[str, ...], is_lost: bool) -> ft.Control:
    return column([ft.Container(body, expand=True), _Foot(lines, is_lost, display().size.width)], 0)


def age(connection: Connection, heard: datetime | None, now: datetime) -> str:
    """An open connection goes unsaid: it leads to the relay, and tells nothing of the phone."""
    state = {"opening": _("Connecting to the relay…"), "open": "", "lost": _("No connection, trying again")}
    if heard is None:
        return dotted(state[connection], _("Nothing heard from the phone yet"))
    seconds = (now - heard).total_seconds()
    if seconds >= EVENING_GAP:
        last = _("Last heard on {day} at {time}", day=day(heard), time=clock(heard))
        return dotted(state[connection], _("That evening is over"), last)
    ago = n_("{count} minute ago", "{count} minutes ago", int(seconds // 60)) if seconds >= 60 else ""
    return dotted(state[connection], _("Last heard at {time}", time=clock(heard)), ago)


def no_board(state: str) -> tuple[str, str]:
    how = _("The board appears here when the phone starts sharing, from “Show on a tablet” in the match’s menu.")
    return {
        "stopped": (_("The phone has stopped sharing"), how),
        "replaced": (_("Link replaced"), _("Scan the new code on the phone.")),
        "deleted": (_("This match was deleted"), _("The next one appears here.")),
        "too-large": (_("This match is too large to send"), _("Its scores are on the phone.")),
        "unreadable": (_("The phone has another version"), _("Reload this page, and update the app on the phone.")),
    }.get(state, (_("Waiting for the phone"), how))


@component
def _Foot(lines: tuple[str, ...], is_lost: bool, width: float) -> ft.Control:
    ink, fill = (theme.ON_CHOSEN, theme.CHOSEN) if is_lost else (theme.MUTED, None)
    said = (apart(squeezed(words, 14, width - 2 * GUTTER, ink, bold=is_lost)) for words in lines)
    return column([ft.Container(words, height=LINE, alignment=CENTRE, bgcolor=fill) for words in said], 0)
