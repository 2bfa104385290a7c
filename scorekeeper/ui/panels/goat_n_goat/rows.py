"""The players' rows in Goat 'n' Goat: their mountains, and what those come to."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.games.goat_n_goat import height
from scorekeeper.i18n.figures import plain
from scorekeeper.i18n.locale import _, p_
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Entering
from scorekeeper.ui.panels.goat_n_goat.mountains import ASPECT, Range, pile_name
from scorekeeper.ui.panels.rows import RowLayout, Score, name_figure, scores, unheard, use_row
from scorekeeper.ui.widgets.basics import column, cover, line, squeezed
from scorekeeper.ui.widgets.components import component


@dataclass(frozen=True)
class ShownRange:
    held: tuple[str, ...]
    penalties: int | None
    is_counting: bool
    shows_total: bool


def player_rows(now: Entering, choose: Call, put_back: Call | None, is_counting: bool, size: Size) -> list[Call]:
    entered, shape = now.entered, RowLayout(size, max(76, _large(size) * 2 + 14))
    shows_total = any(now.totals) or now.match.game.length(now.match.rules) != 1
    piles = (
        ShownRange(*pile, is_counting, shows_total) for pile in zip(entered.mountains, entered.penalties, strict=True)
    )
    return [
        Call(_PlayerRow, score, pile, Call(choose, seat), put_back if score.is_lit and pile.held else None, shape)
        for seat, (score, pile) in enumerate(zip(scores(now, shape), piles, strict=True))
    ]


def _large(size: Size) -> float:
    return min(44, 12 + size.height * 0.27)


@component
def _PlayerRow(score: Score, pile: ShownRange, choose: Call, put_back: Call | None, shape: RowLayout) -> ft.Control:
    letters = shape.letters[0]
    peaks = Size(shape.room, min(64, shape.size.height * 0.86 - letters * 1.3))
    top = (shape.size.height - peaks.height - letters * 1.3) / 2
    figures = [
        Call(name_figure, score.short_name, score.badge, letters, shape.left, top),
        Call(_pile, pile, peaks, shape.left, top + letters * 1.3),
        Call(_points, score.total, score.points, pile, shape.size),
    ]
    opener = put_back and Call(_opener, put_back, len(pile.held), peaks, shape.left)
    return use_row(score, pile_name(pile.held, pile.penalties), shape, choose, figures, [opener])


def _opener(on_tap: Call, mountains: int, peaks: Size, left: float) -> ft.Control:
    """A mountain is too small to tap in the row, so the keypad offers them."""
    width = max(theme.TOUCH, min(peaks.width, mountains * (peaks.height * ASPECT + 2)))
    opener = cover(p_("goat-n-goat", "Put back a mountain"), on_tap)
    return ft.Stack([opener], left=left, width=width, bottom=0, height=max(theme.TOUCH, peaks.height))


def _pile(pile: ShownRange, peaks: Size, left: float, top: float) -> ft.Control:
    shown: ft.Control
    if not pile.is_counting:
        shown = Range(pile.held, pile.penalties, False, peaks)
    elif pile.penalties is None:
        words = p_("goat-n-goat", "{points}, minus penalty cards", points=height(pile.held))
        shown = squeezed(words, 14, peaks.width, theme.MUTED, lines=1)
    else:
        words = p_("goat-n-goat", "{points}, minus {cards}", points=height(pile.held), cards=pile.penalties)
        shown = squeezed(words, 14, peaks.width, theme.MUTED, lines=1)
    face = ft.Container(shown, alignment=ft.Alignment.CENTER_LEFT, width=peaks.width, height=peaks.height)
    return unheard(face, left=left, top=top)


def _points(total: int, points: int | None, pile: ShownRange, size: Size) -> ft.Control:
    is_unknown, large = pile.is_counting and pile.penalties is None, _large(size) * (0.85 if pile.shows_total else 1)
    words = _("total {total}", total=plain(total + (points or 0)))
    figures = [
        line("?" if is_unknown else plain(points or 0), large, bold=True, grow=1),
        line(words, theme.SMALLEST, theme.MUTED, grow=1) if pile.shows_total else None,
    ]
    both = column(figures, 0, alignment=ft.MainAxisAlignment.CENTER, horizontal_alignment=ft.CrossAxisAlignment.END)
    return unheard(both, top=0, bottom=0, right=12)
