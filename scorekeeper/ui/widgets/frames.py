"""What surrounds a screen's content: its header, its page, and dialogs over it."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.device import Action, Device
from scorekeeper.ui.widgets.basics import CENTRE, apart, button, column, emblem, icon_button, line, row, tappable, text

HEADER = 50
GUTTER = 8
READABLE = 620


def header(title: str, detail: str = "", back: Action | None = None, *buttons: ft.Control | None) -> ft.Control:
    titles = column(
        [
            ft.Semantics(content=line(title, 18, bold=True), header=True),
            apart(line(detail, 12, theme.MUTED)) if detail else None,
        ],
        1,
        alignment=ft.MainAxisAlignment.CENTER,
        expand=True,
    )
    lead = icon_button(ft.Icons.ARROW_BACK, "Back", back) if back else ft.Container(width=4)
    return row([lead, titles, *buttons], 0, height=HEADER)


def framed(
    device: Device,
    top: ft.Control | None,
    body: ft.Control,
    foot: ft.Control | None = None,
    widest: float = READABLE,
    least_side: float = GUTTER,
) -> ft.Control:
    """A screen of one column, which stays readable on a tablet."""
    side = max(least_side, (device.size.width - widest) / 2)
    return ft.Container(column([top, body, foot], 6), padding=ft.Padding(side, 0, side, GUTTER))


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


def list_item(icon: ft.IconData, words: str, on_tap: Action, colour: str = theme.INK) -> ft.Control:
    face = row([ft.Icon(icon, size=22, color=theme.MUTED), text(words, 16, colour, expand=True)], 14)
    return tappable(words, face, on_tap, padding=ft.Padding.symmetric(vertical=11, horizontal=8))


def dialog(device: Device, title: str, *controls: ft.Control | None) -> ft.Control:
    close = icon_button(ft.Icons.CLOSE, "Close", device.close_dialog)
    top = row([ft.Semantics(content=text(title, 18, bold=True), header=True, live_region=True, expand=True), close])
    return column([top, *controls], 8, tight=True)


def ask(device: Device, title: str, detail: str, agree: str, on_agree: Action) -> None:
    """Ask first. Only for a change of result, or for something that cannot be undone."""

    def agreed() -> None:
        device.close_dialog()
        on_agree()

    device.show(
        lambda: dialog(
            device, title, text(detail), button(agree, agreed, "main"), button("Cancel", device.close_dialog)
        )
    )


def pager(page: int, has_more: bool, turn_to: Callable[[int], object], names: tuple[str, str]) -> ft.Control | None:
    if not page and not has_more:
        return None
    return row(
        [
            button(names[0], (lambda: turn_to(page - 1)) if page else None, expand=1),
            button(names[1], (lambda: turn_to(page + 1)) if has_more else None, expand=1),
        ]
    )
