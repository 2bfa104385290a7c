"""Text, art and things to tap."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.widgets.measure import text_width as text_width

T = TypeVar("T")
CENTRED = ft.TextAlign.CENTER
BOLD = ft.FontWeight.W_700
CENTRE = ft.Alignment.CENTER
STRETCH = ft.CrossAxisAlignment.STRETCH
UNCLIPPED = ft.ClipBehavior.NONE
"""A rounded box clips by default, which is slow to draw, and nothing of ours spills."""
SNUG = ft.TextStyle(height=1.2, letter_spacing=0)
TIGHT = ft.TextStyle(height=1.08, letter_spacing=0)
LIT_EDGE = ft.Border.all(2, theme.RING)
MOST_GROWTH = 1.15
"""How far text in a fixed grid follows the device's text size. Prose follows it all the way."""


def fitted(size: float, growth: float = MOST_GROWTH) -> float:
    """The font size to ask for, so that the device's own scaling grows it by no more than `growth`."""
    scale = display().text_scale
    return size * min(scale, growth) / scale


def text(value: str, size: float = 15, colour: str = theme.INK, *, bold: bool = False, **more: Any) -> ft.Text:
    """Prose, which wraps and grows."""
    return ft.Text(display().readable(value), size=size, color=colour, weight=BOLD if bold else None, **more)


def line(
    value: str, size: float = 15, colour: str = theme.INK, *, bold: bool = False, grow: float = MOST_GROWTH, **more: Any
) -> ft.Text:
    """One line in a fixed space, cut short with an ellipsis if it must be."""
    return text(
        value,
        fitted(size, grow),
        colour,
        bold=bold,
        max_lines=1,
        overflow=ft.TextOverflow.ELLIPSIS,
        style=SNUG,
        **more,
    )


def squeezed(
    value: str, size: float, room: float, colour: str = theme.INK, *, bold: bool = False, lines: int = 2, **more: Any
) -> ft.Text:
    """Text that fits its room: its letters shrink as far as the smallest size, and then it takes more `lines`."""
    most = room / max(1, text_width(value, bold))
    if most >= theme.SMALLEST or lines == 1:
        size = max(theme.SMALLEST, min(size, most))
        return line(value, size, colour, bold=bold, grow=max(1, min(MOST_GROWTH, most / size)), **more)
    more.setdefault("width", room)
    cut = ft.TextOverflow.ELLIPSIS
    return text(value, fitted(theme.SMALLEST, 1), colour, bold=bold, max_lines=lines, overflow=cut, style=TIGHT, **more)


def span(
    value: str, colour: str, *, bold: bool = False, size: float | None = None, grow: float = MOST_GROWTH
) -> ft.TextSpan:
    weight = BOLD if bold else ft.FontWeight.W_400
    size = fitted(size, grow) if size else None
    return ft.TextSpan(display().readable(value), ft.TextStyle(color=colour, weight=weight, size=size))


def heading(value: str) -> ft.Control:
    return ft.Semantics(
        content=text(value, 14, theme.ACCENT, bold=True, margin=ft.Margin.only(top=10, left=4)), header=True
    )


def art(name: str, size: float) -> ft.Image:
    return ft.Image(theme.svg(name), width=size, height=size, exclude_from_semantics=True)


def svg_colour(colour: str) -> str:
    """A theme's colour, to write into an SVG. Tinting a picture instead would cost a layer in every frame."""
    return theme.as_hex(colour, is_dark=display().is_dark)


def emblem(name: str, size: float) -> ft.Control:
    picture = art(name, size * 0.78)
    return ft.Container(picture, width=size, height=size, alignment=CENTRE, bgcolor=theme.BADGE, border_radius=size / 4)


def named(label: str, content: ft.Control, **more: Any) -> ft.Control:
    """Several things that a screen reader should say as one."""
    return ft.Semantics(content=content, label=label, container=True, exclude_semantics=True, **more)


def apart(content: ft.Control) -> ft.Control:
    """Text that a screen reader should stop at, rather than run together with its neighbours."""
    return ft.Semantics(content=content, container=True)


def tappable(
    label: str | None,
    content: ft.Control,
    on_tap: Action | None,
    *,
    selected: bool | None = None,
    expand: int | None = None,
    is_key: bool = False,
    **box: Any,
) -> ft.Control:
    """A button that a pointer, a keyboard and a screen reader can all press. With no `on_tap` it is disabled.

    An entry panel's key has no ripple, whose frames would hold up the answer. Focus comes
    with the ripple in Flet, so it gets both once the device shows that it has a keyboard.
    With no `label`, the content names it.
    """
    ink = not is_key or display().uses_keyboard
    if isinstance(content, ft.Text | ft.Icon):
        content.semantics_label = label
    elif label is not None:
        content = ft.Semantics(content=content, label=label, exclude_semantics=True)
    box.setdefault("border_radius", 12)
    # Flet would pass its event to any handler with a parameter, even one that has a default.
    face = ft.Container(
        content, ink=ink, clip_behavior=UNCLIPPED, on_click=(lambda: on_tap()) if on_tap else None, **box
    )
    disabled = on_tap is None and "action" not in box
    whole = ft.Semantics(content=face, button=True, container=True, selected=selected, disabled=disabled, expand=expand)
    # Two Semantics would otherwise be heard as a button inside a button.
    return ft.MergeSemantics(content=whole, expand=expand) if isinstance(content, ft.Semantics) else whole


def button(
    words: str,
    on_tap: Action | None,
    kind: Literal["main", "plain", "danger", "quiet"] = "plain",
    *,
    label: str | None = None,
    detail: str = "",
    room: float = 999,
    **more: Any,
) -> ft.Control:
    """A rounded button. With a `height`, its words shrink to fit the `room`. `detail` is a smaller line."""
    fill, ink = {
        "main": (theme.GOLD, theme.ON_GOLD),
        "plain": (theme.KEY, theme.INK),
        "danger": (theme.CARD, theme.RED),
        "quiet": (None, theme.INK),
    }[kind]
    if on_tap is None and "action" not in more:
        fill, ink = theme.SPENT, theme.MUTED
    face: ft.Control
    if "height" in more:
        face = squeezed(words, 16, room - 24, ink, bold=True, text_align=CENTRED)
        under = squeezed(detail, 13, room - 24, ink, lines=1, text_align=CENTRED) if detail else None
        more |= {"alignment": CENTRE, "padding": ft.Padding.symmetric(horizontal=12)}
    else:
        face = text(words, fitted(16, 1.5), ink, bold=True, text_align=CENTRED)
        under = text(detail, fitted(13, 1.5), ink, text_align=CENTRED) if detail else None
        more["padding"] = ft.Padding.symmetric(vertical=9 if detail else 13, horizontal=16)
    if under:
        face = column([face, under], 0, tight=True)
    name = label or (_("{action}: {detail}", action=words, detail=detail) if detail else words)
    edge = ft.Border.all(1, theme.RED) if kind == "danger" else None
    return tappable(name, face, on_tap, bgcolor=fill, border=edge, border_radius=30, **more)


def icon_button(icon: ft.IconData, label: str, on_tap: Action | None, colour: str = theme.INK) -> ft.Control:
    face = ft.Icon(icon, size=22, color=colour if on_tap else theme.FADED)
    return tappable(label, face, on_tap, width=theme.TOUCH, height=theme.TOUCH, alignment=CENTRE, border_radius=22)


def chip(words: str, on_tap: Action | None, selected: bool | None = None, *, label: str | None = None) -> ft.Control:
    ink = theme.INK if on_tap else theme.FADED
    face = line(words, 15, theme.ON_CHOSEN if selected else ink, bold=bool(selected), grow=1.6)
    return tappable(
        label or words,
        face,
        on_tap,
        selected=selected,
        bgcolor=theme.CHOSEN if selected else None,
        border=ft.Border.all(1, theme.CHOSEN if selected else theme.EDGE),
        padding=ft.Padding.symmetric(vertical=12, horizontal=15),
        border_radius=22,
    )


def chips(controls: Sequence[ft.Control]) -> ft.Control:
    return ft.Row(list(controls), wrap=True, spacing=6, run_spacing=6)


def column(controls: Sequence[ft.Control | None], spacing: float = 8, **more: Any) -> ft.Column:
    """Full-width things, one under another. A None is left out."""
    more.setdefault("horizontal_alignment", STRETCH)
    return ft.Column([c for c in controls if c is not None], spacing=spacing, **more)


def row(controls: Sequence[ft.Control | None], spacing: float = 8, **more: Any) -> ft.Row:
    return ft.Row([c for c in controls if c is not None], spacing=spacing, **more)


def choices(offers: Mapping[T, str], chosen: object, choose: Callable[[T], object]) -> ft.Control:
    return chips([chip(words, partial(choose, value), value == chosen) for value, words in offers.items()])


def cover(label: str, on_tap: Action | None) -> ft.Control:
    """An unseen button over the whole of a Stack, so that the text under it is still read out on its own."""
    face = tappable(label, ft.Text(""), on_tap, is_key=True, alignment=CENTRE)
    return ft.Container(face, left=0, top=0, right=0, bottom=0)


def ground(lit: bool = False) -> dict[str, Any]:
    """A card's look, for any Container or `tappable`. A lit one is the one in play."""
    fill, edge = (theme.LIT, LIT_EDGE) if lit else (theme.CARD, None)
    return {"bgcolor": fill, "border": edge, "border_radius": theme.RADIUS}


def card(*controls: ft.Control | None, spacing: float = 8, lit: bool = False, **more: Any) -> ft.Control:
    more.setdefault("padding", 12 if lit else 14)
    return ft.Container(column(controls, spacing, tight=True), clip_behavior=UNCLIPPED, **ground(lit) | more)


def _status_line(icon: ft.IconData, words: str, colour: str) -> ft.Control:
    said = ft.Semantics(content=text(words, 14, colour, bold=True), live_region=True, container=True, expand=True)
    return row([ft.Icon(icon, size=20, color=colour), said], 8, vertical_alignment=ft.CrossAxisAlignment.START)


def problem(words: str | None) -> ft.Control | None:
    """A line that says what is wrong."""
    return _status_line(ft.Icons.ERROR, words, theme.RED) if words else None


def success(words: str | None) -> ft.Control | None:
    """A line that says that something worked."""
    return _status_line(ft.Icons.CHECK_CIRCLE, words, theme.GREEN) if words else None


def seat_mark(colour: int, height: float, **more: Any) -> ft.Control:
    return ft.Container(
        width=5, height=height, bgcolor=theme.DISCS[colour], border_radius=3, clip_behavior=UNCLIPPED, **more
    )


def selectable(value: str, label: str, size: float = 15, colour: str = theme.INK) -> ft.Control:
    """Text to copy by hand: on plain http a page may not use the clipboard."""
    return named(label, text(value, size, colour, selectable=True))
