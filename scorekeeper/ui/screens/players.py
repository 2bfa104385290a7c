"""Finding a player: as a screen, and as a dialog."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.match.players import name_key
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import component, use_kept
from scorekeeper.ui.widgets.basics import CENTRE, column, line, row, tappable, text
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import dialog, empty_state, framed, header, scrolling

SHOWN = 30


@component
def Players(device: Device) -> ft.Control:
    people = _PlayerList(device, lambda player_id: device.go(f"/player/{player_id}"), None)
    return framed(
        device, header("Players", "Statistics, renaming and merging", partial(device.go, "/")), scrolling([people])
    )


def choose_player(device: Device, title: str, on_choose: Callable[[str], object], but: str | None = None) -> None:
    device.show(lambda: dialog(device, title, _PlayerList(device, on_choose, but)))


@component
def _PlayerList(device: Device, on_choose: Callable[[str], object], but: str | None) -> ft.Control:
    search = use_kept(lambda: Typed(on_change=lambda _: device.refresh()))
    everyone = [player for player in device.club.history.players(device.key) if player.id != but]
    if not everyone:
        return empty_state("Nobody here yet", "Players appear once they have sat down to a match.")
    wanted = name_key(search.value)
    found = [player for player in everyone if wanted in name_key(player.name)] if wanted else everyone
    rows = [
        tappable(
            player.name,
            row(
                [
                    ft.Container(
                        line(player.name[0].upper(), 16, bold=True),
                        width=36,
                        height=36,
                        alignment=CENTRE,
                        bgcolor=theme.KEY,
                        border_radius=18,
                    ),
                    text(player.name, 16, bold=True, expand=True),
                    ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED),
                ],
                12,
            ),
            partial(on_choose, player.id),
            bgcolor=theme.CARD,
            padding=10,
        )
        for player in found[:SHOWN]
    ]
    more = (
        f"{len(found) - SHOWN} more: search to find them."
        if len(found) > SHOWN
        else ""
        if found
        else "Nobody by that name."
    )
    finder = row([field(search, "Search")], margin=ft.Margin.only(top=6)) if len(everyone) > 8 else None
    return column([finder, *rows, text(more, 13, theme.MUTED) if more else None], 4, tight=True)
