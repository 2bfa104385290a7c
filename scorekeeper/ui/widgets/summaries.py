"""A match in a list."""

import flet as ft

from scorekeeper.store.listing import Summary
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action, Device
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import column, emblem, row, span, tappable, text
from scorekeeper.words.matches import day, outcome
from scorekeeper.words.sentences import count, listed, plain


def resume(device: Device, match_id: str) -> None:
    async def sit_down() -> None:
        device.go(f"/table/{await device.club.seating.resume(device.key, match_id)}")

    device.do(sit_down)


def summary_card(summary: Summary, verb: str, on_tap: Action) -> ft.Control:
    seats = list(zip(summary.names, summary.showings, strict=True))
    state = "In play" if summary.is_open else outcome(summary.status, [name for name, showing in seats if showing.won])
    detail = f"{count(summary.rounds, summary.game.round_word)} · {day(summary.started_at)}"
    spans = []
    for name, showing in seats:
        # Isolated, so that a right-to-left name cannot swap places with its score.
        spans += [
            span(f"\u2068{name}\u2069\u00a0", theme.MUTED),
            span(f"{plain(showing.total)}   ", theme.INK, bold=True),
        ]
    lines = [
        text(f"{verb} {summary.game.title}" if verb == "Resume" else state, 16, bold=True),
        text("", 14, spans=spans),
        text(detail if verb == "Resume" else f"{summary.game.title} · {detail}", 12, theme.MUTED),
    ]
    arrow = ft.Icon(ft.Icons.PLAY_ARROW_ROUNDED if verb == "Resume" else ft.Icons.CHEVRON_RIGHT, color=theme.ACCENT)
    totals = listed([f"{name} {showing.total}" for name, showing in seats])
    return tappable(
        f"{verb} {summary.game.title}: {totals}. {state}, {detail}",
        row([emblem(panel_for(summary.game).art, 44), column(lines, 1, expand=True), arrow], 12),
        on_tap,
        bgcolor=theme.CARD,
        border_radius=16,
        padding=12,
    )
