"""What surrounds a screen's content: its header, its page, and dialogs over it."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    apart,
    button,
    column,
    emblem,
    icon_button,
    row,
    squeezed,
    text,
    text_width,
)

HEADER = 46
GUTTER = 8
READABLE = 620


def header(
    title: str, detail: str = "", back: Action | None = None, *buttons: ft.Control | None, width: float = 0
) -> ft.Control:
    """A screen's title, between Back and its buttons."""
    width = width or min(display().size.width, READABLE) - 2 * GUTTER
    icons = [icon for icon in (back, *buttons) if icon]
    room = width - theme.TOUCH * len(icons) - 4
    is_tight = text_width(detail) * theme.SMALLEST > room
    said = squeezed(title, 15 if is_tight else 18, room, bold=True, lines=1 if is_tight else 2)
    titles = column(
        [
            ft.Semantics(content=said, header=True),
            apart(squeezed(detail, 13, room, theme.MUTED)) if detail else None,
        ],
        0,
        alignment=ft.MainAxisAlignment.CENTER,
        expand=True,
    )
    lead = icon_button(ft.Icons.ARROW_BACK, _("Back"), back) if back else ft.Container(width=4)
    return row([lead, titles, *buttons], 0, height=HEADER)


def felt(content: ft.Control) -> ft.Control:
    """The table, lit from above. In a browser the page draws it, since Flutter would do so again in every frame."""
    if display().page.web:
        return ft.Container(content, expand=True)
    lamp = ft.RadialGradient([theme.GLOW, theme.FELT], center=ft.Alignment(0, -0.2), radius=1.1)
    return ft.Container(content, gradient=lamp, expand=True)


def framed(
    top: ft.Control | None,
    body: ft.Control,
    foot: ft.Control | None = None,
    widest: float = READABLE,
    least_side: float = GUTTER,
) -> ft.Control:
    """A screen of one column, which stays readable on a tablet.

    Flutter centres it. Margins worked out here would leave a turning phone no room, and a field would lose its text.
    """
    inside = column([top, body, foot], 6, width=widest)
    return ft.Container(inside, alignment=CENTRE, padding=ft.Padding(least_side, 0, least_side, GUTTER))


def scrolling(controls: Sequence[ft.Control | None], spacing: float = 8, key: str | None = None) -> ft.Control:
    return column(controls, spacing, scroll=ft.ScrollMode.AUTO, expand=True, key=key)


def empty_state(title: str, detail: str, *controls: ft.Control | None) -> ft.Control:
    centred = ft.TextAlign.CENTER
    parts = [
        ft.Container(emblem("goat", 84), alignment=CENTRE),
        text(title, 20, bold=True, text_align=centred),
        text(detail, 15, theme.MUTED, text_align=centred) if detail else None,
        *controls,
    ]
    return ft.Container(column(parts, 12, tight=True), padding=ft.Padding.symmetric(vertical=32, horizontal=16))


def adding_up() -> ft.Control:
    return ft.ProgressBar(color=theme.ACCENT, bgcolor=theme.WELL, semantics_label=_("Adding up"))


def dialog(title: str, close: Action | None, *controls: ft.Control | None) -> ft.Control:
    said = ft.Semantics(content=text(title, 18, bold=True), header=True, live_region=True, expand=True)
    top = row([said, icon_button(ft.Icons.CLOSE, _("Close"), close) if close else ft.Container(height=theme.TOUCH)])
    return column([top, *controls], 8, tight=True)


def pager(page: int, has_more: bool, turn_to: Callable[[int], object], names: tuple[str, str]) -> ft.Control | None:
    if not page and not has_more:
        return None
    return row(
        [
            button(names[0], (lambda: turn_to(page - 1)) if page else None, expand=1),
            button(names[1], (lambda: turn_to(page + 1)) if has_more else None, expand=1),
        ]
    )
