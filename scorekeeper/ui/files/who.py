"""Saying who a file's players are among those here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games.names import name_key
from scorekeeper.i18n.locale import _, n_
from scorekeeper.importing.player_matching import SOMEONE_NEW, UnknownPlayer
from scorekeeper.match.players import Player
from scorekeeper.ui import theme
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import attendance, player_list
from scorekeeper.ui.widgets.basics import button, card, column, heading, row, tappable, text
from scorekeeper.ui.widgets.frames import dialog

SHOWN = 30


@dataclass(frozen=True)
class Guest:
    arrival: UnknownPlayer
    taken_for: str
    """Who, in words."""
    namesakes: Sequence[tuple[str, str]]
    """The id of each other player of that name, and what tells them apart."""


def who_is_who(
    device: Device, arrivals: Sequence[UnknownPlayer], choose: Callable[[str, str], object]
) -> ft.Control | None:
    everyone = device.services.people.everyone(device.key)
    if not (everyone and arrivals):
        return None
    named: dict[str, list[Player]] = {}
    for player in everyone:
        named.setdefault(name_key(player.name), []).append(player)

    def described(player: Player) -> str:
        return _("{name} ({record})", name=player.name, record=attendance(device, player))

    def guest(arrival: UnknownPlayer) -> Guest:
        # Someone taken for a namesake who is new in this very file has no record yet.
        known = arrival.taken_for if arrival.taken_for in everyone else None
        others = [(p.id, described(p)) for p in named.get(name_key(arrival.name), [])[:3] if p != known]
        return Guest(arrival, described(known) if known else _("A new player"), others)

    def ask(arrival: UnknownPlayer) -> None:
        def chosen(player_id: str) -> None:
            device.navigator.close()
            choose(arrival.key, player_id)

        def draw() -> ft.Control:
            new = button(_("A new player"), partial(chosen, SOMEONE_NEW))
            players = player_list(device, everyone, lambda player: chosen(player.id))
            return dialog(_("Who is {name}?", name=arrival.name), device.navigator.close, new, players)

        device.navigator.show(draw)

    first = sorted(arrivals, key=lambda arrival: (name_key(arrival.name) not in named, name_key(arrival.name)))
    return guests([*map(guest, first[:SHOWN])], len(arrivals) - SHOWN, ask, choose)


def guests(
    shown: Sequence[Guest], more: int, ask: Callable[[UnknownPlayer], object], choose: Callable[[str, str], object]
) -> ft.Control:
    rows: list[ft.Control | None] = []
    for guest in shown:
        name = guest.arrival.name
        lines = column([text(name, 15, bold=True), text(guest.taken_for, 13, theme.MUTED)], 0, expand=True)
        face = row([lines, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)])
        label = _("Who is {name}: {player}", name=name, player=guest.taken_for)
        offers = [
            button(_("Same as {player}", player=words), partial(choose, guest.arrival.key, player_id))
            for player_id, words in guest.namesakes
        ]
        rows.append(column([tappable(label, face, partial(ask, guest.arrival), padding=6), *offers], 2))
    if more > 0:
        rest = n_("{count:,} more can be merged afterwards.", "{count:,} more can be merged afterwards.", more)
        rows.append(text(rest, 13, theme.MUTED))
    return column([heading(_("Who is who")), card(*rows, spacing=2, padding=8)], 6)
