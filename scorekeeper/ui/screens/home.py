"""Home: resume a match, or start one."""

from functools import partial

import flet as ft

from scorekeeper.store.listing import Filter
from scorekeeper.ui import theme
from scorekeeper.ui.awake import use_awake
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import component
from scorekeeper.ui.widgets.basics import CENTRE, button, column, emblem, heading, line, row, tappable, text
from scorekeeper.ui.widgets.frames import framed, scrolling
from scorekeeper.ui.widgets.install import offline_state, update_offer
from scorekeeper.ui.widgets.summaries import resume, summary_card

SHOWN = 10
_ELSEWHERE = (
    (ft.Icons.HISTORY, "History", "/history"),
    (ft.Icons.GROUP_OUTLINED, "Players", "/players"),
    (ft.Icons.IMPORT_EXPORT, "Import, export", "/data"),
)


@component
def Home(device: Device) -> ft.Control:
    use_awake(device, False)
    history = device.club.history
    unfinished = history.matches(device.key, Filter(unfinished=True), SHOWN + 1)
    latest = [] if unfinished else history.matches(device.key, Filter(), 2)
    cards = [summary_card(match, "Resume", partial(resume, device, match.id)) for match in unfinished[:SHOWN]]
    cards += [summary_card(match, "Open", partial(device.go, f"/match/{match.id}/sheet")) for match in latest]
    body = [
        _banner(device, roomy=not cards and device.size.height > 480),
        update_offer(device),
        heading("In play" if unfinished else "Last played") if cards else None,
        *cards,
        button("More unfinished matches", partial(device.go, "/unfinished")) if len(unfinished) > SHOWN else None,
    ]
    tiles = [
        tappable(
            words,
            column(
                [ft.Icon(icon, color=theme.MUTED, size=22), line(words, 12)],
                2,
                tight=True,
                horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            ),
            partial(device.go, route),
            height=58,
            alignment=CENTRE,
            expand=1,
        )
        for icon, words, route in _ELSEWHERE
    ]
    foot = column(
        [button("New game", partial(device.go, "/new"), "main", height=54), row(tiles, 4), offline_state(device)], 4
    )
    return framed(device, None, scrolling(body), foot, widest=520)


def _banner(device: Device, roomy: bool) -> ft.Control:
    title = ft.Semantics(content=line("Goat Scorekeeper", 28 if roomy else 22, bold=True), header=True)
    if not roomy:
        return ft.Container(row([emblem("goat", 52), title], 12), padding=ft.Padding(4, 16, 0, 2))
    pitch = text("You play the cards.\nIt does the arithmetic.", 16, theme.MUTED, text_align=ft.TextAlign.CENTER)
    parts = column([emblem("goat", 132), title, pitch], 14, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return ft.Container(parts, padding=ft.Padding.only(top=(device.size.height - 400) / 2))
