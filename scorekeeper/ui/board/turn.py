"""The steps of a turn, which a scoreboard keeps in view until someone scores."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.games.game import AnyGame
from scorekeeper.services.protocol import View
from scorekeeper.ui.display import Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.lessons import Point, picture
from scorekeeper.ui.widgets.basics import CENTRED, SNUG, apart, card, column, fitted, row, text
from scorekeeper.ui.widgets.components import component

STEPS_HEIGHT = 164


def steps_to_teach(view: View) -> Sequence[Point]:
    """There are none once anything has been scored."""
    match = view.match
    steps = panel_for(match.game).turn() if view.entering and not match.played else ()
    if steps and any(match.game.preview(view.draft.entered, match.rules)):
        return ()
    return steps


def turn_cards(view: View, room: Size) -> ft.Control | None:
    """The steps side by side, on an upright board that has room for them."""
    is_roomy = room.width > 560 and room.height > 520
    return _Cards(view.match.game, room.width) if is_roomy and steps_to_teach(view) else None


def _words(step: Point, size: float, height: float | None = None) -> ft.Control:
    return apart(text(step.words, fitted(size, 1), bold=True, style=SNUG, text_align=CENTRED, height=height))


@component
def _Cards(game: AnyGame, width: float) -> ft.Control:
    steps = panel_for(game).turn()
    each = (width + 6) / len(steps) - 6
    cards = [
        card(
            _words(step, 18 if each > 300 else 14, height=56),
            picture(step.picture, Size(each - 24, STEPS_HEIGHT - 88)),
            padding=12,
            width=each,
            height=STEPS_HEIGHT,
        )
        for step in steps
    ]
    return row(cards, 6)


def turn_list(game: AnyGame, side: float) -> ft.Control:
    """The steps one under another, in a square in the middle of a flat board."""
    steps = panel_for(game).turn()
    lines = [_words(step, side * 0.075) for step in steps]
    return column(lines, side * 0.06, alignment=ft.MainAxisAlignment.CENTER)
