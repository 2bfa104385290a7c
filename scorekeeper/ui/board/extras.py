"""The scoreboard, with what the services add to it: the odds, the chart, the tally and the way to join."""

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.services.protocol import View
from scorekeeper.ui.board.flat import FlatBoard
from scorekeeper.ui.board.moment_player import Moments
from scorekeeper.ui.board.scoreboard import Board, Button, Extras, has_begun
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.entry.menu import odds_words, switch_odds
from scorekeeper.ui.history.evening import tonight_line
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_result
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.widgets.chart import Curves, race_of
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.remembered import Remembered

AFTER_TOTALS = 0.4
"""Seconds that the chart and the odds wait, so that the new totals are drawn first."""
FULL_TURN = 24
"""Turns that bring everyone back to their chair, whether there are four, six or eight."""


class BoardLayout(Remembered):
    """How this device shows a scoreboard."""

    stored_as = "Posture"

    is_flat: bool = False
    turn: int = 0


def _layout(device: Device) -> BoardLayout:
    return device.memory.recall(BoardLayout) or BoardLayout()


def _change_layout(device: Device, is_flat: bool, turns: int = 0) -> None:
    device.memory.keep(BoardLayout(is_flat=is_flat, turn=(_layout(device).turn + turns) % FULL_TURN))


@component
def Scoreboard(device: Device, view: View, size: Size, alone: bool) -> ft.Control:
    """The scoreboard, standing up or lying flat. It is `alone` on its screen, or else beside the entry panel."""
    layout = _layout(device)
    board = _Flat(device, view, size, alone, layout.turn) if layout.is_flat else _Upright(device, view, size, alone)
    moments = [Moments(device, view.match, size)] if alone else []
    return ft.Stack([ft.Container(board), *moments], width=size.width, height=size.height)


@component
def _Flat(device: Device, view: View, size: Size, alone: bool, turn: int) -> ft.Control:
    icons = ft.Icons
    corners = (
        (icons.ARROW_BACK, _("Back"), Call(device.navigator.to)) if alone and view.may_score else None,
        (icons.LIST_ALT, _("Score sheet"), Call(device.navigator.to, "sheet")) if alone else None,
        (icons.ROTATE_RIGHT, _("Turn the seats"), Call(_change_layout, device, True, 1)),
        (icons.TABLE_ROWS_OUTLINED, _("Standing up"), Call(_change_layout, device, False)),
    )
    return FlatBoard(view, size, turn, corners)


@component
def _Upright(device: Device, view: View, size: Size, alone: bool) -> ft.Control:
    match = view.match
    table = view.table
    wants_odds = table is not None and table.show_odds and not match.standings.over

    async def later() -> tuple[object, tuple[float, ...] | None, Curves]:
        return state, await device.client.chances(match) if wants_odds else None, race_of(match)

    state = (match.rules, match.standings.running, match.everyones_names, wants_odds)
    as_of, chances, race = use_result(device, later, match.id, state, AFTER_TOTALS) or (None, None, race_of(match))
    is_large = min(size.width, size.height) > 520
    invite = None
    buttons: list[Button] = []
    if alone:
        if view.invitation and device.host.address and is_large and not has_begun(view):
            invite = (device.host.link(view.invitation.watch_key), view.invitation.code)
        elif table and device.host.address and (is_large or not view.may_score):
            buttons.append((ft.Icons.QR_CODE_2, _("Invite phones and tablets"), Call(device.navigator.to, "invite")))
        if table and view.may_score and match.game.has_odds and is_large:
            buttons.append((ft.Icons.PERCENT, odds_words(table), Call(switch_odds, device, table)))
        buttons.append((ft.Icons.LIST_ALT, _("Score sheet"), Call(device.navigator.to, "sheet")))
        if is_large or not view.may_score:
            buttons.append((ft.Icons.HELP_OUTLINE, _("How to play"), Call(device.navigator.to, "help")))
        if is_large and not view.may_score:  # A phone has no room, and finds it in the help.
            buttons.append(language_item(device))
    buttons.append((ft.Icons.TABLE_RESTAURANT_OUTLINED, _("Lying flat"), Call(_change_layout, device, True)))
    extras = Extras(
        chances if as_of == state else None,
        race,
        tonight_line(view.tonight, match.players, size.width / (30 if size.width > 700 else 14)),
        invite,
        Call(device.navigator.to) if alone and view.may_score else None,
        tuple(buttons),
        # Beside the match screen, the result there has the banner.
        alone and bool(match.standings.winners) and not view.entering,
    )
    return Board(view, size, extras)
