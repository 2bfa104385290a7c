"""Goat's scoring cards, drawn. The font has a heart, but no spade or diamond."""

from typing import Any

import flet as ft

from scorekeeper.games.goat.draft import Court
from scorekeeper.games.goat.rules import QUEEN, GoatRules
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action
from scorekeeper.ui.hooks import memoised
from scorekeeper.ui.widgets.basics import CENTRE, art, line, named, row, tappable
from scorekeeper.words.sentences import signed

COURT_NAMES = {"queen": "Queen of spades", "jack": "Jack of diamonds"}
_FACES = {"queen": ("Q", "spade"), "jack": ("J", "diamond")}


def court_face(card: Court, size: float, colour: str) -> ft.Control:
    letter, suit = _FACES[card]
    return row([line(letter, size, colour, bold=True, grow=1), art(suit, size * 0.85, colour)], 0, tight=True)


def court_button(card: Court, label: str, held: bool, on_tap: Action, size: float = 16, **box: Any) -> ft.Control:
    ink = (theme.ON_CHOSEN if card == "queen" else theme.RED_ON_CHOSEN) if held else theme.MUTED
    return tappable(
        label,
        court_face(card, size, ink),
        on_tap,
        selected=held,
        is_key=True,
        alignment=CENTRE,
        bgcolor=theme.CHOSEN if held else None,
        border=ft.Border.all(1, theme.CHOSEN if held else theme.EDGE),
        border_radius=8,
        **box,
    )


@memoised
def CardValues(rules: GoatRules, size: float) -> ft.Control:
    def words(value: str) -> ft.Control:
        return line(value, size, theme.MUTED, grow=1)

    roomy = size > 15
    parts = [
        court_face("queen", size, theme.MUTED),
        words(f"{' the goat' if roomy else ''} +{QUEEN}  ·  {'each ' if roomy else ''}♥ +1"),
    ]
    spoken = f"Queen of spades {QUEEN}, each heart 1"
    if rules.jack:
        parts += [words("  ·  "), court_face("jack", size, theme.MUTED), words(f" {signed(rules.jack)}")]
        spoken += f", jack of diamonds {rules.jack}"
    return named(spoken, row(parts, 0, tight=True))
