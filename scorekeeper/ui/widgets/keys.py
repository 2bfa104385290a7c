"""Keypads."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.widgets.basics import CENTRE, STRETCH, UNCLIPPED, column, line, row, tappable
from scorekeeper.ui.widgets.components import component, use_pieces

GAP = 3
SAVE = 46


def is_sideways(size: Size) -> bool:
    """Room that is wide and low, where the keys go beside the players."""
    return size.width > 520 and size.width > 1.5 * size.height


def key_columns(width: float, wanted: int) -> int:
    """As many keys to a row as can each be a whole touch target."""
    return max(1, min(wanted, int((width + 1) // (theme.TOUCH + 1))))


def _gap(columns: int, width: float) -> float:
    return min(GAP, (width - columns * theme.TOUCH) / max(1, columns - 1))


def grid(keys: Sequence[ft.Control], columns: int, height: float, width: float = 999) -> ft.Control:
    """Keys that expand, in even rows. In a tight `width` the gaps give way, not the keys."""
    gap = _gap(columns, width)
    cells = [*keys, *(ft.Container(expand=1) for _ in range(-len(keys) % columns))]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    return column([row(keys, gap, height=height, vertical_alignment=STRETCH) for keys in rows], GAP)


def key(words: str, label: str, on_tap: Action | None, size: float = 19) -> ft.Control:
    face = line(words, size, theme.INK if on_tap else theme.MUTED, bold=bool(on_tap))
    fill = theme.KEY if on_tap else theme.WELL
    return tappable(label, face, on_tap, bgcolor=fill, alignment=CENTRE, expand=1, is_key=True)


@component
def Numerals(keys: Call, likely: range, count: int, columns: int, size: Size) -> ft.Control:
    """Keys from 0 up, each with the label and action that `keys` gives. `size` is a row's.

    The unlikely ones are dim, and can still be tapped. Most taps change which those are, so the keys stay as they are,
    and patches of felt hide their ground and shade their figures.
    """
    dim = []
    for (down, is_likely), run in groupby(range(count), lambda number: (number // columns, number in likely)):
        across = [number % columns for number in run]
        dim += [] if is_likely else [(down, across[0], len(across))]
    grounds, figures = use_pieces(Call(_grounds, count, columns, size), Call(_figures, keys, columns, size))
    under, over = (
        ft.Stack([_patch(*run, columns, size, opacity) for run in dim], left=0, top=0, right=0, bottom=0)
        for opacity in (1, theme.SHADE)
    )
    return ft.Stack([grounds, under, figures, over])


def _grounds(count: int, columns: int, size: Size) -> ft.Control:
    grounds = [
        ft.Container(bgcolor=theme.KEY, border_radius=12, clip_behavior=UNCLIPPED, expand=1) for _ in range(count)
    ]
    return grid(grounds, columns, size.height, size.width)


def _figures(keys: Call, columns: int, size: Size) -> ft.Control:
    figures = [
        tappable(label, line(str(number), 19, bold=True), on_tap, alignment=CENTRE, expand=1, is_key=True)
        for number, (label, on_tap) in enumerate(keys())
    ]
    return grid(figures, columns, size.height, size.width)


def _patch(down: int, across: int, keys: int, columns: int, size: Size, opacity: float) -> ft.Control:
    pitch = (size.width + _gap(columns, size.width)) / columns
    return ft.Container(
        bgcolor=ft.Colors.with_opacity(opacity, theme.FELT),
        ignore_interactions=True,
        left=across * pitch - 0.5,
        top=down * (size.height + GAP) - 0.5,
        width=keys * pitch,
        height=size.height + 1,
    )
