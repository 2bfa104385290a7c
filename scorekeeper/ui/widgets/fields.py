"""Text fields that never lose a keystroke."""

from collections.abc import Callable

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.device import Action
from scorekeeper.ui.hooks import memoised
from scorekeeper.ui.widgets.basics import fitted


class Typed:
    """What is in a field. Handlers read it here, not from the last render, which may be a keystroke behind."""

    def __init__(self, value: str = "", on_change: Callable[[str], object] = lambda _: None) -> None:
        self.value = value
        self.on_change = on_change
        self.on_enter: Action = lambda: None
        self.rewrites = 0
        self.control: ft.Ref[ft.TextField] = ft.Ref()

    def rewrite(self, value: str) -> None:
        self.value = value
        self.rewrites += 1


def field(
    typed: Typed, label: str, *, numeric: bool = False, width: float | None = None, focus: bool = False
) -> ft.Control:
    face = _Field(typed, typed.rewrites, label, numeric, focus)
    return ft.Container(face, width=width, expand=None if width else True)


@memoised
def _Field(typed: Typed, rewrites: int, label: str, numeric: bool, focus: bool) -> ft.Control:
    """Memoised, so that a render never echoes old text back over what is being typed."""

    def changed(event: ft.Event[ft.TextField]) -> None:
        typed.value = str(event.data or "")
        typed.on_change(typed.value)

    return ft.TextField(
        ref=typed.control,
        key=str(rewrites),
        value=typed.value,
        label=label,
        autofocus=focus,
        on_change=changed,
        on_submit=lambda: typed.on_enter(),
        # Phones' number pads lack a minus key; this one has it.
        keyboard_type=ft.KeyboardType.DATETIME if numeric else ft.KeyboardType.TEXT,
        autocorrect=False,
        text_size=fitted(16, 1.5),
        label_style=ft.TextStyle(size=fitted(15, 1.3), color=theme.MUTED),
        filled=True,
        fill_color=theme.CARD,
        border_color=theme.EDGE,
        border_radius=12,
        content_padding=ft.Padding.symmetric(vertical=12, horizontal=12),
    )


def whole_number(typed: str) -> int | str:
    """The number typed, or the text itself for the rules to refuse by name."""
    try:
        return int(typed.strip().replace("−", "-"))
    except ValueError:
        return typed
