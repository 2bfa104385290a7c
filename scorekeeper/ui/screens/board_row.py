"""One player's row on the scoreboard."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.device import Size
from scorekeeper.ui.hooks import memoised
from scorekeeper.ui.panels.parts import total_label
from scorekeeper.ui.widgets.basics import SNUG, UNCLIPPED, column, fitted, line, named, row, text
from scorekeeper.words.sentences import plain, signed


@dataclass(frozen=True)
class Standing:
    seat: int
    rank: int
    name: str
    total: int
    this_round: int | None
    badge: str
    detail: str
    chance: str
    progress: float | None
    won: bool


@memoised
def BoardRow(standing: Standing, size: Size, digits: int) -> ft.Control:
    height, won = size.height, standing.won
    colour = theme.ON_GOLD if won else theme.SEATS[standing.seat]
    ink, muted = (theme.ON_GOLD, theme.ON_GOLD) if won else (theme.INK, theme.MUTED)
    total_size = min(
        height, 88 + (height - 88) / 2, 132, size.width * (0.5 if size.width > 480 else 0.4) / (digits * 0.66)
    )
    name_size = max(14, min(height * 0.33, size.width * 0.06, 44))
    small = max(11, min(name_size * 0.56, 20))
    tags: list[ft.Control] = []
    if standing.this_round is not None:
        tags.append(line(signed(standing.this_round), name_size * 0.8, theme.ACCENT, bold=True, grow=1))
    if standing.badge:
        badge = line(standing.badge, small, theme.ON_CHOSEN, bold=True, grow=1)
        padding = ft.Padding.symmetric(vertical=small * 0.15, horizontal=small * 0.55)
        tags.append(ft.Container(badge, bgcolor=theme.CHOSEN, border_radius=20, padding=padding))
    name = line(standing.name, name_size, ink, bold=True, grow=1, expand=True, expand_loose=True)
    bar = None
    if standing.progress is not None and height >= 60 and not won:
        bar = ft.ProgressBar(
            standing.progress, bar_height=max(4, height * 0.07), color=colour, bgcolor=theme.WELL, border_radius=6
        )
    words = " · ".join(filter(None, [standing.chance, standing.detail]))
    lines = 2 if height > name_size * 1.2 + small * 2.5 + 30 else 1
    detail = text(
        words,
        fitted(small, 1),
        muted,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS,
        style=SNUG,
    )
    middle = column(
        [row([name, *tags], small * 0.5), bar, detail if words and height >= 36 else None],
        height * 0.04,
        alignment=ft.MainAxisAlignment.CENTER,
        expand=True,
    )
    total = text(
        plain(standing.total),
        fitted(total_size, 1),
        colour,
        bold=True,
        no_wrap=True,
        width=total_size * digits * 0.66,
        text_align=ft.TextAlign.RIGHT,
        style=ft.TextStyle(height=1, letter_spacing=-total_size * 0.02),
    )
    cells = [line(str(standing.rank), name_size * 0.8, muted, grow=1, width=name_size * 0.6), middle, total]
    box = ft.Container(
        row(cells, name_size * 0.55),
        height=height,
        bgcolor=theme.GOLD if won else theme.CARD,
        border_radius=min(20, height / 4),
        clip_behavior=UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=name_size * 0.6),
    )
    facts = [
        total_label(standing.name, standing.total, standing.this_round),
        f"Rank {standing.rank}",
        standing.badge,
        standing.detail,
        standing.chance,
    ]
    return named(". ".join(filter(None, facts)), box)
