"""Everything that was once on the sheet, and putting it back."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import clock, dotted, signed
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import entry_name, line_name, scores
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.match.entries import Adjustment, CardRound, kind_of
from scorekeeper.match.match import Match
from scorekeeper.services.commands import Reinstate
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.shell import requests as orders
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import CENTRED, button, card, column, line, named, row, squeezed, text
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, empty_state, framed, header, pager, scrolling
from scorekeeper.ui.widgets.measure import names_within

PAGE = 10


@component
def Versions(device: Device, view: View) -> ft.Control:
    back = partial(device.navigator.to, "sheet")

    def put_back(command: Reinstate) -> None:
        orders.order(device, view, command, back)

    return ft.Container(keyed(view.revision, _Versions)(view.match, put_back if view.may_score else None, back))


@component
def _Versions(match: Match, put_back: Callable[[Reinstate], object] | None, back: Action) -> ft.Control:
    page, turn_to = ft.use_state(0)
    found = earlier_versions(match)[page * PAGE :]
    body = [
        *([_version(match, at, put_back) for at in found[:PAGE]] or [empty_state(_("Nothing yet"), "")]),
        pager(page, len(found) > PAGE, turn_to, (_("Later"), _("Earlier"))),
    ]
    top = header(_("Earlier versions"), _("Whatever was undone, changed or deleted"), back)
    return framed(top, scrolling(body, key=f"page {page}"))


def _version(match: Match, at: int, put_back: Callable[[Reinstate], object] | None) -> ft.Control:
    version, panel = match.earlier[at], panel_for(match.game)
    entry, names = version.entry, tuple(player.name for player in version.players)
    name, cards = line_name(match.game, {kind_of(entry): version.number}), isinstance(entry, CardRound) and entry.cards
    is_changed = any(other.line == entry.line for other in match.entries)
    room = (min(display().size.width - 2 * GUTTER, READABLE) - 26) / len(names) - 2
    cells = [
        column(
            [
                line(short, 13, theme.MUTED, text_align=CENTRED),
                squeezed(signed(points), 20, room, bold=True, lines=1, text_align=CENTRED),
                text(panel.pile(cards, match.rules, seat), 12, theme.MUTED, text_align=CENTRED) if cards else None,
            ],
            0,
            expand=1,
        )
        for seat, (short, points) in enumerate(zip(names_within(names, 13, room, False), version.points, strict=True))
    ]
    when = (
        entry.note
        if isinstance(entry, Adjustment)
        else clock(at_time)
        if (at_time := getattr(entry, "at", None))
        else ""
    )
    title = dotted(name, _("Before it was changed") if is_changed else _("Not on the sheet"), when)
    figures = row(cells, 2, vertical_alignment=ft.CrossAxisAlignment.START)
    shown = named(
        _("{line}: {figures}", line=title, figures=scores(names, version.points)),
        column([text(title, 14, bold=True), figures], 4),
    )
    if not put_back:
        return card(shown)
    label = _("{action}: {detail}", action=_("Put it back"), detail=name)
    ways = [button(_("Put it back"), partial(put_back, Reinstate(at)), label=label, expand=1)]
    index = version.index
    rivals = [] if is_changed else match.entries[index : index + 1]
    if any(kind_of(rival) == kind_of(entry) for rival in rivals) and match.at_table(index) == version.players:
        words = _("Instead of {line}", line=entry_name(match, index))
        ways.append(button(words, partial(put_back, Reinstate(at, index)), expand=1))
    return card(shown, row(ways))
