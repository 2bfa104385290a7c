"""Parts that every entry panel uses."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.desks import Desk
from scorekeeper.ui.device import Action, Size
from scorekeeper.ui.hooks import keyed, memoised
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import CENTRE, STRETCH, button, column, icon_button, line, row, tappable
from scorekeeper.ui.widgets.frames import GUTTER

GAP = 4
SAVE = 48


def entry_width(size: Size) -> float:
    """The narrowest phones give up their margins, to fit seven keys in a row."""
    return size.width - 6 if size.width < 348 else min(size.width - 2 * GUTTER, 760)


def entry_panel(desk: Desk, size: Size) -> ft.Control:
    """The game's panel, made afresh when its keys have to take the keyboard's focus."""
    return keyed(desk.place.device.uses_keyboard, panel_for(desk.place.match.game).entry(desk, size))


def total_label(name: str, total: int, this_round: int | None) -> str:
    return f"{name}, total {total}" + ("" if this_round is None else f", this round {this_round}")


def is_sideways(size: Size) -> bool:
    """A phone on its side, where the keys go beside the players."""
    return size.height < 400 and size.width > 520


def key_columns(width: float, wanted: int) -> int:
    """As many keys to a row as can each be a whole touch target."""
    return max(1, min(wanted, int((width + 1) // (theme.TOUCH + 1))))


def grid(keys: Sequence[ft.Control], columns: int, height: float, width: float = 999) -> ft.Control:
    """Keys that expand, in even rows. In a tight `width` the gaps give way, not the keys."""
    gap = min(GAP, (width - columns * theme.TOUCH) / max(1, columns - 1))
    cells = [*keys, *(ft.Container(expand=1) for _ in range(-len(keys) % columns))]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    return column([row(keys, gap, height=height, vertical_alignment=STRETCH) for keys in rows], GAP)


def number_key(words: str, label: str, on_tap: Action | None, size: float = 19, is_key: bool = True) -> ft.Control:
    face = line(words, size, theme.INK if on_tap else theme.FADED, bold=True)
    return tappable(
        label, face, on_tap, bgcolor=theme.KEY if on_tap else theme.WELL, alignment=CENTRE, expand=1, is_key=is_key
    )


@memoised
def NumberKey(value: int, label: str, enabled: bool, on_tap: Callable[[int], None]) -> ft.Control:
    return number_key(str(value), label, partial(on_tap, value) if enabled else None)


@memoised
def HelpButton(desk: Desk) -> ft.Control:
    return icon_button(ft.Icons.HELP_OUTLINE, "How to play", lambda: desk.place.to("help")(), theme.MUTED)


def save_button(desk: Desk) -> ft.Control:
    # Keyed, so that a tap which was slow to arrive cannot save a later round.
    save = keyed(desk.place.snapshot.log.revision, _Save(desk.save_words, desk.missing(), desk.save))
    return ft.Container(save)  # A new key rebuilds all that shares its parent.


@memoised
def _Save(words: str, missing: str | None, on_save: Action) -> ft.Control:
    if missing:
        return button(missing, None, label=f"{words}: {missing}", height=SAVE, is_key=True)
    return button(words, on_save, "main", height=SAVE, is_key=True)
