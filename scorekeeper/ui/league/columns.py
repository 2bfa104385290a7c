"""Two columns on a tablet, for the screens that are one long column on a phone."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.ui.display import display
from scorekeeper.ui.widgets.basics import column, row
from scorekeeper.ui.widgets.frames import GUTTER

WIDEST_PAGE = 1100
TWO_COLUMNS_FROM = 720
GAP = 10


def page_width() -> float:
    return min(display().size.width - 2 * GUTTER, WIDEST_PAGE)


def has_two_columns() -> bool:
    return page_width() >= TWO_COLUMNS_FROM


def column_width() -> float:
    """Return the width of each of two equal columns, or the page's where it has room for only one."""
    return (page_width() - GAP) / 2 if has_two_columns() else page_width()


def side_by_side(
    left: Sequence[ft.Control | None], right: Sequence[ft.Control | None], shares: tuple[int, int] = (1, 1)
) -> ft.Control:
    """Lay out two columns that scroll together, and divide the width by `shares`."""
    columns = [column(left, 6, expand=shares[0]), column(right, 6, expand=shares[1])]
    return row(columns, GAP, vertical_alignment=ft.CrossAxisAlignment.START)
