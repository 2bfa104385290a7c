"""Text fields that never lose a keystroke."""

from collections.abc import Callable
from dataclasses import dataclass
from dataclasses import field as part

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import fitted
from scorekeeper.ui.widgets.components import memoised


@dataclass(frozen=True)
class Typed:
    """A field's text and handlers. They are left out of comparisons, so that a render never echoes old text back
    over what is being typed: to put other text in the field, change `version`. The handlers must not go stale.
    """

    value: str = part(compare=False)
    on_change: Callable[[str], object] = part(compare=False)
    version: object = 0
    on_enter: Action | None = part(default=None, compare=False)
    ref: "ft.Ref[ft.TextField] | None" = part(default=None, compare=False)


def field(
    typed: Typed, label: str, *, numeric: bool = False, width: float | None = None, focus: bool = False
) -> ft.Control:
    return ft.Container(_Field(typed, label, numeric, focus), width=width, expand=None if width else True)


@memoised
def _Field(typed: Typed, label: str, numeric: bool, focus: bool) -> ft.Control:
    def changed(event: ft.Event[ft.TextField]) -> None:
        typed.on_change(str(event.data or ""))

    return ft.TextField(
        ref=typed.ref,
        key=f"{label} {typed.version}",
        value=typed.value,
        label=label,
        autofocus=focus,
        on_change=changed,
        on_submit=lambda: typed.on_enter and typed.on_enter(),
        # Phones' number pads lack a minus key; this one has it.
        keyboard_type=ft.KeyboardType.DATETIME if numeric else ft.KeyboardType.TEXT,
        autocorrect=False,
        text_size=fitted(16, 1.5),
        # Once there is text, the label floats at three quarters of this.
        label_style=ft.TextStyle(size=fitted(16, 1.3), color=theme.MUTED),
        filled=True,
        fill_color=theme.CARD,
        border=ft.OutlineInputBorder(border_radius=12, side=ft.BorderSide(1, theme.EDGE)),
        content_padding=ft.Padding.symmetric(vertical=12, horizontal=12),
    )


def whole_number(typed: str) -> int | None:
    try:
        return int(typed.strip().replace("−", "-"))
    except ValueError:
        return None
