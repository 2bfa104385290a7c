"""What stands beside the scoreboard's rows: the chart, the winner, and the way to join."""

import asyncio

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device, Size
from scorekeeper.ui.hooks import component, keyed, memoised, use_kept, use_result
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.screens.result import winner_banner
from scorekeeper.ui.widgets.basics import CENTRE, column, emblem, fitted, row, text
from scorekeeper.ui.widgets.chart import Chart, Lines, race_of
from scorekeeper.ui.widgets.qr import QrCode

AFTER_TOTALS = 0.4
"""Seconds that the chart and the odds wait, so that the new totals are drawn first."""
QR = 116


@memoised
def Side(device: Device, match: Match, size: Size, invite: tuple[str, str] | None, celebrates: bool) -> ft.Control:
    """The chart, with the winner or the way to join beside or under it."""
    is_tall = size.height > size.width * 0.9
    extra, room = None, size
    if celebrates and min(size.width, size.height) > 200:
        space = Size(size.width, size.height * 0.5) if is_tall else Size(size.width * 0.46, size.height)
        banner = _Celebration(match, min(space.height * 0.45, space.width / 3))
        extra = ft.Container(banner, width=space.width, height=space.height, alignment=CENTRE)
    elif invite:
        space = Size(size.width, QR) if is_tall else Size(QR + 40, size.height)
        words = text(
            f"Scan to follow this table, or type code {invite[1]}", fitted(15, 1), theme.MUTED, expand=is_tall or None
        )
        both = [QrCode(invite[0], "QR code of the watch link", QR), words]
        box = row(both, 14) if is_tall else column(both, 6, horizontal_alignment=ft.CrossAxisAlignment.START)
        extra = ft.Container(box, width=space.width, height=space.height)
    if extra:
        room = (
            Size(size.width, size.height - space.height - 16)
            if is_tall
            else Size(size.width - space.width - 16, size.height)
        )
    chart = keyed("chart", _LateChart(device, match, room))
    parts = [extra, chart] if celebrates else [chart, extra]
    return (column if is_tall else row)(parts, 16, width=size.width, height=size.height)


@component
def _Celebration(match: Match, art_size: float) -> ft.Control:
    """The winner springs into view."""
    has_arrived, arrive = ft.use_state(False)

    async def begin() -> None:
        await asyncio.sleep(0.1)
        arrive(True)

    ft.use_effect(begin, [])
    spring = ft.Animation(1200, ft.AnimationCurve.ELASTIC_OUT)
    return ft.Container(winner_banner(match, art_size), scale=1 if has_arrived else 0.2, animate_scale=spring)


@component
def _LateChart(device: Device, match: Match, size: Size) -> ft.Control:
    shown = use_kept(lambda: [race_of(match)])

    async def redraw() -> Lines:
        return race_of(match)

    shown[0] = use_result(device, redraw, (match.standings.running, match.names, match.rules), AFTER_TOTALS) or shown[0]
    if len(shown[0].steps) == 1 and not shown[0].limit:  # Nothing to draw yet.
        picture = emblem(panel_for(match.game).art, min(size.width, size.height, 280) * 0.6)
        return ft.Container(picture, width=size.width, height=size.height, alignment=CENTRE)
    return Chart(shown[0], size.width, size.height)
