"""Keypads."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Size
from scorekeeper.ui.widgets.basics import CENTRE, STRETCH, column, line, row, tappable
from scorekeeper.ui.widgets.components import memoised

GAP = 3
SAVE = 46


def is_sideways(size: Size) -> bool:
    """Room that is wide and low, where the keys go beside the players."""
    return size.width > 520 and size.width > 1.5 * size.height


def key_columns(width: float, wanted: int) -> int:
    """As many keys to a row as can each be a whole touch target."""
    return max(1, min(wanted, int((width + 1) // (theme.TOUCH + 1))))


def grid(keys: Sequence[ft.Control], columns: int, height: float, width: float = 999) -> ft.Control:
    """Keys that expand, in even rows. In a tight `width` the gaps give way, not the keys."""
    gap = min(GAP, (width - columns * theme.TOUCH) / max(1, columns - 1))
    cells = [*keys, *(ft.Container(expand=1) for _ in range(-len(keys) % columns))]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    return column([row(keys, gap, height=height, vertical_alignment=STRETCH) for keys in rows], GAP)


def key(words: str, label: str, on_tap: Action | None, size: float = 19, *, is_dim: bool = False) -> ft.Control:
    """A dim key is an unlikely one, and can still be tapped."""
    is_quiet = is_dim or on_tap is None
    face = line(words, size, theme.MUTED if is_quiet else theme.INK, bold=not is_quiet)
    fill = theme.WELL if is_quiet else theme.KEY
    return tappable(label, face, on_tap, bgcolor=fill, alignment=CENTRE, expand=1, is_key=True)


@memoised
def NumberKey(number: int, label: str, on_tap: Action, is_dim: bool = False) -> ft.Control:
    return key(str(number), label, on_tap, is_dim=is_dim)
