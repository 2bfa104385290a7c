"""Goat's single cards, drawn and named."""

from typing import Any

import flet as ft

from scorekeeper.games.goat.rules import GoatRules, face_of, singles
from scorekeeper.i18n.cards import card_name, rank_letter
from scorekeeper.i18n.figures import series, signed
from scorekeeper.i18n.locale import p_
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import line, named, row
from scorekeeper.ui.widgets.cards import SUITS, Lie, card_button, pip
from scorekeeper.ui.widgets.components import component


def single_button(card: str, lie: Lie, label: str, on_tap: Action | None, **box: Any) -> ft.Control:
    rank = face_of(card)[0]
    suit = face_of(card)[1]
    return card_button(rank_letter(rank), SUITS[suit], lie, label, on_tap, goat=card == "queen", **box)


def sheet_mark(card: str, rules: GoatRules) -> str:
    """A card on the sheet: its rank, with its suit's initial where two cards in force share one."""
    face = face_of(card)
    is_shared = sum(other.face[0] == face[0] for other in singles(rules)) > 1
    return rank_letter(face[0]) + (face[1].lower() if is_shared or face[0].isdigit() or face[0] == "T" else "")


@component
def CardValues(rules: GoatRules, size: float) -> ft.Control:
    def words(value: str, bold: bool = False) -> ft.Control:
        return line(value, size, theme.MUTED, bold=bold, grow=1)

    parts: list[ft.Control] = []
    for card in singles(rules):
        sign = pip(SUITS[card.face[1]], size * 0.9, theme.MUTED)
        parts += [words(rank_letter(card.face[0]), True), sign, words(f" {signed(card.points)}  ·  ")]
    said = [p_("goat", "{card} {points}", card=card_name(key), points=points) for key, points in singles(rules)]
    return named(series([*said, p_("goat", "each heart 1")]), row([*parts, words("♥ +1")], 0, tight=True))
