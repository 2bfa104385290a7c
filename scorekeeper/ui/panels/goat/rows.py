"""The Goat panel's rows: one for each player, and one for the cards set aside."""

from functools import partial
from typing import Any

import flet as ft

from scorekeeper.games.goat.draft import Court, Holder
from scorekeeper.ui import theme
from scorekeeper.ui.hooks import memoised
from scorekeeper.ui.panels.goat.cards import COURT_NAMES, court_button
from scorekeeper.ui.panels.goat.pad import Pad
from scorekeeper.ui.panels.parts import GAP, total_label
from scorekeeper.ui.widgets.basics import CENTRE, UNCLIPPED, column, line, named, row, seat_mark, span, tappable
from scorekeeper.words.sentences import count, plain, signed

Held = tuple[tuple[Court, bool], ...]


def _key_size(height: float) -> tuple[float, float]:
    """The width and height of the keys in a row of this height."""
    return (56 if height > 110 else theme.TOUCH), max(theme.TOUCH, min(height - 16, 84))


@memoised
def _CourtKey(pad: Pad, card: Court, to: Holder, whose: str, held: bool, row_height: float) -> ft.Control:
    width, height = _key_size(row_height)
    label = f"{COURT_NAMES[card]} {whose}"
    return court_button(card, label, held, partial(pad.give, card, to), width * 0.36, width=width, height=height)


@memoised
def _HeartsKey(pad: Pad, seat: int, name: str, hearts: int | None, row_height: float) -> ft.Control:
    width, height = _key_size(row_height)
    return tappable(
        f"Hearts for {name}: {'not entered' if hearts is None else hearts}",
        line(
            f"♥ {'?' if hearts is None else hearts}",
            width * 0.38,
            theme.MUTED if hearts is None else theme.RED,
            bold=True,
        ),
        partial(pad.highlight, seat),
        is_key=True,
        width=width + 14,
        height=height,
        alignment=CENTRE,
        bgcolor=theme.WELL,
    )


@memoised
def _Score(name: str, total: int, points: int | None, to_go: int | None, height: float, width: float) -> ft.Control:
    size = 26 if height > 110 else 19 if height > 62 else 14.5
    distance = "" if to_go is None else f"{to_go} to go" if to_go > 0 else "target reached"
    spans = [span("" if points is None else f" {signed(points) if points else '+0'}", theme.ACCENT, bold=True)]
    is_tall = height > 80
    if distance and not is_tall and (width > 330 or points is None):
        spans.append(span(f"  · {distance}", theme.MUTED, size=11))
    lines = [
        line(name, size, bold=True),
        line(plain(total), size + (1 if height > 62 else 0), theme.MUTED, spans=spans),
        line(distance, size * 0.62, theme.MUTED) if is_tall and distance else None,
    ]
    label = f"{total_label(name, total, points)}. {distance}"
    return named(label, column(lines, 1, alignment=ft.MainAxisAlignment.CENTER), expand=True)


def _box(**more: Any) -> ft.Control:
    return ft.Container(border_radius=14, clip_behavior=UNCLIPPED, ignore_interactions=True, **more)


@memoised
def _Ground(seat: int, height: float) -> ft.Control:
    mark = seat_mark(seat, min(height - 16, 44))
    return _box(content=mark, bgcolor=theme.CARD, alignment=ft.Alignment.CENTER_LEFT, padding=ft.Padding.only(left=8))


@memoised
def _Ring(is_shown: bool) -> ft.Control:
    return _box(border=ft.Border.all(2, theme.ACCENT) if is_shown else None)


@memoised
def PlayerRow(
    pad: Pad,
    seat: int,
    name: str,
    total: int,
    points: int | None,
    to_go: int | None,
    held: Held,
    hearts: int | None,
    is_highlighted: bool,
    height: float,
    width: float,
) -> ft.Control:
    cells = [
        _Score(name, total, points, to_go, height, width),
        *(_CourtKey(pad, card, seat, f"to {name}", has, height) for card, has in held),
        _HeartsKey(pad, seat, name, hearts, height),
    ]
    # The ring is beside the keys in the tree, not above them, so that moving the highlight rebuilds none of them.
    layers = [_Ground(seat, height), row(cells, GAP, left=22, top=0, right=6, bottom=0), _Ring(is_highlighted)]
    return ft.Stack(layers, height=height, clip_behavior=UNCLIPPED)


@memoised
def AsideRow(pad: Pad, cards: int, held: Held, hearts: int | None, height: float) -> ft.Control:
    shown = line(
        f"♥ {'?' if hearts is None else hearts}",
        16,
        theme.MUTED,
        bold=True,
        width=_key_size(height)[0] + 14,
        text_align=ft.TextAlign.CENTER,
        semantics_label=f"Hearts set aside: {'not known yet' if hearts is None else hearts}",
    )
    cells = [
        line(f"Set aside ({count(cards, 'card')})", 13, theme.MUTED, expand=True),
        *(_CourtKey(pad, card, "aside", "set aside", has, height) for card, has in held),
        ft.Semantics(content=shown, container=True),
    ]
    layers = [_box(border=ft.Border.all(1, theme.FADED)), row(cells, GAP, left=8, top=0, right=6, bottom=0)]
    return ft.Stack(layers, height=height, clip_behavior=UNCLIPPED)
