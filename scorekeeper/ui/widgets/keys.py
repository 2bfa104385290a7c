"""Keypads."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.widgets.basics import CENTRE, STRETCH, column, line, row, tappable
from scorekeeper.ui.widgets.components import component, use_pieces

GAP = 3
SAVE = 46


def is_sideways(size: Size) -> bool:
    """Whether a room is so wide and low that the keys go beside the players."""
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


def key(
    words: str, label: str, on_tap: Action | None, size: float = 19, ink: str = theme.ON_PAPER, *, dim: bool = False
) -> ft.Control:
    """A key of a keypad. A `dim` one is unlikely, but can still be tapped."""
    is_lit = bool(on_tap) and not dim
    face = line(words, size, ink if is_lit else theme.MUTED, bold=bool(on_tap))
    fill = theme.PAPER if is_lit else theme.SPENT
    return tappable(label, face, on_tap, bgcolor=fill, border_radius=10, alignment=CENTRE, expand=1, is_key=True)


@component
def Numerals(
    keys: Call, likely: range, count: int, columns: int, size: Size, ink: str = theme.RED_ON_PAPER
) -> ft.Control:
    """Keys from 0 up, each with the label and action that `keys` gives. `size` is a row's."""
    offered = ft.use_memo(lambda: list(keys())[:count], [keys, count])
    letters = min(26, max(19, size.height * 0.4))
    drawn = use_pieces(
        *(Call(_numeral, number, *offer, letters, ink, number in likely) for number, offer in enumerate(offered)),
        layout=columns,
    )
    return grid(drawn, columns, size.height, size.width)


def _numeral(number: int, label: str, on_tap: Action | None, size: float, ink: str, is_likely: bool) -> ft.Control:
    return key(str(number), label, on_tap, size, ink, dim=not is_likely)
