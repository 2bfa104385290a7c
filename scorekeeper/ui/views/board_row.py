"""One player's row on the scoreboard."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.ui import theme
from scorekeeper.ui.display import Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import UNCLIPPED, breadth, column, fitted, line, named, row, squeezed, text
from scorekeeper.ui.widgets.components import memoised
from scorekeeper.words.figures import dotted, plain, spoken
from scorekeeper.words.locale import _
from scorekeeper.words.matches import rank_label

DIGIT = 0.66
"""The width of a bold figure, in ems."""


@dataclass(frozen=True)
class Standing:
    seat: int
    colour: int
    rank: int
    name: str
    short_name: str
    total: int
    this_round: int | None
    """What is being entered, where the total does not include it."""
    badge: str
    details: tuple[str, ...]
    to_target: tuple[int, int] | None
    """How far the total is from a target that it is bad to reach, and that target."""
    won: bool


@memoised
def BoardRow(standing: Standing, size: Size, digits: int, live: tuple[AnyGame, Frozen] | None) -> ft.Control:
    """`live` is a game whose draft is drawn in the row, and that draft."""
    height, won = size.height, standing.won
    ink, muted = (theme.ON_GOLD, theme.ON_GOLD) if won else (theme.INK, theme.MUTED)
    total_size = min(
        height, 88 + (height - 88) / 2, 132, size.width * (0.48 if size.width > 370 else 0.36) / (digits * DIGIT)
    )
    name_size = max(14, min(height * 0.3, size.width * 0.055, 42))
    room = size.width - total_size * digits * DIGIT - name_size * 2.7
    holdings = None
    if live:
        # No mountain is drawn larger than would let four stand in a row, so that rows can be compared.
        width = room * 0.68 if _is_wide(Size(room, height)) else room
        peaks = Size(width, min(width / 4, height - 14 - (0 if width < room else name_size * 1.2)))
        holdings = panel_for(live[0]).holdings(live[1], standing.seat, peaks)
    middle = _middle(standing, Size(room, height), name_size, (ink, muted), holdings[1] if holdings else None)
    total = text(
        plain(standing.total),
        fitted(total_size, 1),
        theme.ON_GOLD if won else theme.SEATS[standing.colour],
        bold=True,
        no_wrap=True,
        width=total_size * digits * DIGIT,
        text_align=ft.TextAlign.RIGHT,
        style=ft.TextStyle(height=1, letter_spacing=-total_size * 0.02),
    )
    box = ft.Container(
        row(
            [line(str(standing.rank), name_size * 0.8, muted, grow=1, width=name_size * 0.6), middle, total],
            name_size * 0.5,
        ),
        width=size.width,
        height=height,
        bgcolor=theme.GOLD if won else theme.CARD,
        border_radius=min(20, height / 4),
        clip_behavior=UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=name_size * 0.55),
    )
    entering = "" if standing.this_round is None else _("this round {points}", points=standing.this_round)
    said = (entering, standing.badge, *standing.details, holdings[0] if holdings else "")
    return named(spoken(rank_label(standing.name, standing.total, standing.rank), *said), box)


def _is_wide(size: Size) -> bool:
    """Whether the mountains go beside the name, rather than under it."""
    return size.width > 460 and size.width > 3.4 * size.height


def _middle(
    standing: Standing, size: Size, name_size: float, inks: tuple[str, str], peaks: ft.Control | None
) -> ft.Control:
    small, centre = max(11, min(name_size * 0.58, 20)), ft.MainAxisAlignment.CENTER
    tags: list[ft.Control] = []
    if standing.badge:
        badge = line(standing.badge, small, theme.ON_CHOSEN, bold=True, grow=1)
        padding = ft.Padding.symmetric(vertical=small * 0.15, horizontal=small * 0.55)
        tags.append(ft.Container(badge, bgcolor=theme.CHOSEN, border_radius=20, padding=padding))
    if standing.this_round is not None:
        tags.append(
            line(f"→ {plain(standing.total + standing.this_round)}", name_size * 0.8, theme.ACCENT, bold=True, grow=1)
        )
    room = (
        size.width * (0.3 if peaks and _is_wide(size) else 1)
        - bool(standing.badge) * (breadth(standing.badge) + 1.7) * small
    )
    room -= (standing.this_round is not None) * name_size * 3
    name = squeezed(standing.short_name, name_size, max(room, 50), inks[0], bold=True, expand=True, expand_loose=True)
    top = row([name, *tags], small * 0.5)
    if peaks and _is_wide(size):
        detail = _details(standing.details, small, size.width * 0.3, 1, inks[1])
        return row([column([top, *detail], 2, alignment=centre, width=size.width * 0.3), peaks], 8, expand=True)
    if peaks:
        return column([top, peaks], 2, alignment=centre, horizontal_alignment=ft.CrossAxisAlignment.START, expand=True)
    free = int((size.height - name_size * 1.2 - 12) // (small * 1.2 + 2))
    bar = _danger(*standing.to_target, small, inks[1]) if standing.to_target and free >= 2 else None
    details = _details(standing.details, small, size.width, min(2, free - bool(bar)), inks[1])
    return column([top, *details, bar], 2, alignment=centre, expand=True)


def _details(details: tuple[str, ...], size: float, width: float, most: int, ink: str) -> list[ft.Control]:
    """As many as fit, the first first. None is ever cut short."""
    lines: list[str] = []
    for detail in details:
        if lines and breadth(dotted(lines[-1], detail)) * size * 0.88 <= width:
            lines[-1] = dotted(lines[-1], detail)
        elif len(lines) < most:
            lines.append(detail)
    return [squeezed(words, size, width, ink) for words in lines]


def _danger(left: int, target: int, size: float, muted: str) -> ft.Control:
    """Red for everyone, and ending at the target, so that nobody takes it for their chance of winning."""
    filled = min(1, max(0, 1 - left / target))
    bar = ft.ProgressBar(
        filled, bar_height=size * 0.3, color=theme.RED, bgcolor=theme.WELL, border_radius=6, expand=True
    )
    words = _("{points} from {target}", points=left, target=target) if 0 < left <= target / 2 else str(target)
    return row([bar, line(words, size * 0.85, theme.RED if filled >= 0.74 else muted, bold=filled >= 0.74, grow=1)], 8)
