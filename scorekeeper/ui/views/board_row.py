"""One player's row on the scoreboard."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.panel import Holdings
from scorekeeper.ui.widgets.basics import UNCLIPPED, breadth, column, fitted, line, named, row, squeezed, text
from scorekeeper.ui.widgets.components import component, use_pieces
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


@component
def BoardRow(standing: Standing, size: Size, digits: int, holdings: Holdings | None) -> ft.Control:
    height, won = size.height, standing.won
    ink, muted = (theme.ON_GOLD, theme.ON_GOLD) if won else (theme.INK, theme.MUTED)
    total_size = min(
        height, 88 + (height - 88) / 2, 132, size.width * (0.48 if size.width > 370 else 0.36) / (digits * DIGIT)
    )
    name_size = max(14, min(height * 0.3, size.width * 0.055, 42))
    room = Size(size.width - total_size * digits * DIGIT - name_size * 2.7, height)
    rank, total = use_pieces(
        Call(_rank, standing.rank, name_size, muted),
        Call(_total, standing.total, total_size, digits, theme.ON_GOLD if won else theme.SEATS[standing.colour]),
    )
    box = ft.Container(
        row([rank, _use_middle(standing, room, name_size, (ink, muted), holdings), total], name_size * 0.5),
        width=size.width,
        height=height,
        bgcolor=theme.GOLD if won else theme.CARD,
        border_radius=min(20, height / 4),
        clip_behavior=UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=name_size * 0.55),
    )
    entering = "" if standing.this_round is None else _("this round {points}", points=standing.this_round)
    said = (entering, standing.badge, *standing.details, holdings.words if holdings else "")
    return named(spoken(rank_label(standing.name, standing.total, standing.rank), *said), box)


def _rank(rank: int, name_size: float, ink: str) -> ft.Control:
    return line(str(rank), name_size * 0.8, ink, grow=1, width=name_size * 0.6)


def _total(total: int, size: float, digits: int, ink: str) -> ft.Control:
    style, width = ft.TextStyle(height=1, letter_spacing=-size * 0.02), size * digits * DIGIT
    return text(
        plain(total),
        fitted(size, 1),
        ink,
        bold=True,
        no_wrap=True,
        width=width,
        text_align=ft.TextAlign.RIGHT,
        style=style,
    )


def _use_middle(
    standing: Standing, size: Size, name_size: float, inks: tuple[str, str], holdings: Holdings | None
) -> ft.Control:
    small, centre = max(11, min(name_size * 0.58, 20)), ft.MainAxisAlignment.CENTER
    is_beside = holdings is not None and size.width > 460 and size.width > 3.4 * size.height
    width = size.width * (0.3 if is_beside else 1)
    after = None if standing.this_round is None else standing.total + standing.this_round
    free = is_beside if holdings else int((size.height - name_size * 1.2 - 12) // (small * 1.2 + 2))
    bar = Call(_danger, *standing.to_target, small, inks[1]) if standing.to_target and free >= 2 else None
    details = _fitting(standing.details, small, width, min(2, free - bool(bar)))
    lines = use_pieces(
        Call(_name, standing.short_name, standing.badge, after, Size(width, name_size), small, inks[0]),
        *(Call(squeezed, words, small, width, inks[1]) for words in details),
        bar,
        layout=(bool(holdings), is_beside),
    )
    if not holdings:
        return column(lines, 2, alignment=centre, expand=True)
    # No mountain is drawn larger than would let four stand in a row, so that rows can be compared.
    room = size.width * (0.68 if is_beside else 1)
    peaks = holdings.draw(Size(room, min(room / 4, size.height - 14 - (0 if is_beside else name_size * 1.2))))
    if is_beside:
        return row([column(lines, 2, alignment=centre, width=width), peaks], 8, expand=True)
    return column([*lines, peaks], 2, alignment=centre, horizontal_alignment=ft.CrossAxisAlignment.START, expand=True)


def _name(name: str, badge: str, after: int | None, size: Size, small: float, ink: str) -> ft.Control:
    tags, room = list[ft.Control](), size.width
    if badge:
        padding = ft.Padding.symmetric(vertical=small * 0.15, horizontal=small * 0.55)
        words = line(badge, small, theme.ON_CHOSEN, bold=True, grow=1)
        tags.append(ft.Container(words, bgcolor=theme.CHOSEN, border_radius=20, padding=padding))
        room -= (breadth(badge) + 1.7) * small
    if after is not None:
        tags.append(line(f"→ {plain(after)}", size.height * 0.8, theme.ACCENT, bold=True, grow=1))
        room -= size.height * 3
    shown = squeezed(name, size.height, max(room, 50), ink, bold=True, expand=True, expand_loose=True)
    return row([shown, *tags], small * 0.5)


def _fitting(details: tuple[str, ...], size: float, width: float, most: int) -> list[str]:
    """As many as fit in `most` lines, the first first. None is ever cut short."""
    lines: list[str] = []
    for detail in details:
        if lines and breadth(dotted(lines[-1], detail)) * size * 0.88 <= width:
            lines[-1] = dotted(lines[-1], detail)
        elif len(lines) < most:
            lines.append(detail)
    return lines


def _danger(left: int, target: int, size: float, muted: str) -> ft.Control:
    """Red for everyone, and ending at the target, so that nobody takes it for their chance of winning."""
    filled = min(1, max(0, 1 - left / target))
    bar = ft.ProgressBar(
        filled, bar_height=size * 0.3, color=theme.RED, bgcolor=theme.WELL, border_radius=6, expand=True
    )
    words = _("{points} from {target}", points=left, target=target) if 0 < left <= target / 2 else str(target)
    return row([bar, line(words, size * 0.85, theme.RED if filled >= 0.74 else muted, bold=filled >= 0.74, grow=1)], 8)
