"""Goat's scoring cards, drawn. The font has a heart, but no spade or diamond."""

from typing import Any

import flet as ft

from scorekeeper.games.goat.rules import GoatRules
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import CENTRE, art, line, named, row, tappable
from scorekeeper.ui.widgets.components import memoised
from scorekeeper.words.figures import series, signed
from scorekeeper.words.locale import p_


def court_face(card: str, size: float, colour: str) -> ft.Control:
    letter, suit = (p_("goat", "Q"), "spade") if card == "queen" else (p_("goat", "J"), "diamond")
    return row([line(letter, size, colour, bold=True, grow=1), art(suit, size * 0.85, colour)], 0, tight=True)


def court_button(card: str, label: str, held: bool, on_tap: Action | None, size: float = 16, **box: Any) -> ft.Control:
    """A card that was taken lies face up. The rest are quiet."""
    ink = (theme.ON_CHOSEN if card == "queen" else theme.RED_ON_CHOSEN) if held else theme.MUTED
    is_tight = box.get("height") == theme.TOUCH  # Filled, a column of these would be one slab.
    fill = theme.CHOSEN if held else theme.WELL if on_tap and not is_tight else None
    face = court_face(card, size, ink if held or on_tap else theme.FADED)
    return tappable(
        label, face, on_tap, selected=held, is_key=True, alignment=CENTRE, bgcolor=fill, border_radius=10, **box
    )


@memoised
def CardValues(rules: GoatRules, size: float) -> ft.Control:
    def words(value: str) -> ft.Control:
        return line(value, size, theme.MUTED, grow=1)

    parts = [court_face("queen", size, theme.MUTED), words(f" +{rules.queen}  ·  ♥ +1")]
    said = [p_("goat", "Queen of spades {points}, each heart 1", points=rules.queen)]
    if rules.jack:
        parts += [words("  ·  "), court_face("jack", size, theme.MUTED), words(f" {signed(rules.jack)}")]
        said.append(p_("goat", "jack of diamonds {points}", points=rules.jack))
    return named(series(said), row(parts, 0, tight=True))
