"""The Goat panel's rows: one for each player, and one for the cards set aside."""

from dataclasses import dataclass
from typing import Any

import flet as ft

from scorekeeper.games.goat.draft import Piles, Taker
from scorekeeper.games.goat.rules import set_aside
from scorekeeper.i18n.cards import card_name
from scorekeeper.i18n.figures import spoken
from scorekeeper.i18n.locale import p_
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Entering, EntryController, highlight
from scorekeeper.ui.panels.goat.cards import single_button
from scorekeeper.ui.panels.goat.presses import give
from scorekeeper.ui.panels.rows import RowLayout, Score, score_figures, scores, use_row
from scorekeeper.ui.widgets.basics import CENTRED, UNCLIPPED, line, named, row, squeezed
from scorekeeper.ui.widgets.cards import SHAPE, Lie
from scorekeeper.ui.widgets.components import component, use_pieces


@dataclass(frozen=True)
class ShownPile:
    cards: tuple[tuple[str, Lie], ...]
    hearts: int | None
    is_called: bool
    """The hearts were tapped, and did not fill themselves in."""


def player_rows(now: Entering, piles: Piles, controller: EntryController, size: Size) -> list[Call]:
    def lying(holder: Taker) -> tuple[tuple[str, Lie], ...]:
        return tuple((card, _lie(taker, holder)) for card, taker in piles.takers.items())

    layout = RowLayout(size, len(piles.takers) * _key_width(size, len(piles.takers)) + _hearts_width(size))
    rows = [
        Call(
            _PlayerRow,
            controller,
            seat,
            score,
            ShownPile(lying(seat), piles.hearts[seat], piles.tapped[seat] is not None),
            layout,
        )
        for seat, score in enumerate(scores(now, layout))
    ]
    if set_aside(piles.rules, now.match.seats):
        is_known = None not in piles.hearts and 0 <= piles.left <= piles.slack
        rows.append(
            Call(_AsideRow, controller, ShownPile(lying("aside"), piles.left if is_known else None, True), layout)
        )
    return rows


def _lie(taker: Taker, holder: Taker) -> Lie:
    """How a card that `taker` took is shown in `holder`'s row."""
    if taker is None:
        return "open"
    return "taken" if taker == holder else "quiet"


def _key_width(size: Size, cards: int) -> float:
    return max(theme.TOUCH, min((size.height - 14) * SHAPE + 6, size.width * (0.145 if cards < 3 else 0.12), 72))


def _hearts_width(size: Size) -> float:
    return 50 if size.width < 520 else 76


def _cards(
    controller: EntryController, to: Taker, name: str, pile: ShownPile, may_enter: bool, size: Size
) -> list[Call]:
    width = _key_width(size, len(pile.cards))
    rights = (_hearts_width(size) + at * width for at in reversed(range(len(pile.cards))))
    return [
        Call(
            _card,
            card,
            lie,
            name,
            Call(give, controller, card, to) if may_enter else None,
            right,
            Size(width, size.height),
        )
        for (card, lie), right in zip(pile.cards, rights, strict=True)
    ]


def _card(card: str, lie: Lie, name: str, on_tap: Action | None, right: float, size: Size) -> ft.Control:
    if name:
        label = p_("goat", "{card} to {name}", card=card_name(card), name=name)
    else:
        label = p_("goat", "{card} set aside", card=card_name(card))
    height = max(theme.TOUCH, min(size.height - 8, size.width / SHAPE))
    key = single_button(card, lie, label, on_tap, width=size.width, height=height)
    return ft.Container(key, top=(size.height - height) / 2, right=right)


def _hearts(hearts: int | None, is_called: bool, size: Size) -> ft.Control:
    width = _hearts_width(size)
    ink = theme.RED if hearts and is_called else theme.MUTED
    letters = width * 0.32
    place: dict[str, Any] = {"right": 1, "top": size.height / 2 - letters * 0.6, "width": width}
    words = f"♥ {'?' if hearts is None else hearts}"
    return line(words, letters, ink, bold=True, grow=1, text_align=CENTRED, semantics_label="", **place)


@component
def _PlayerRow(controller: EntryController, seat: int, score: Score, pile: ShownPile, layout: RowLayout) -> ft.Control:
    if pile.hearts is None:
        hearts = p_("goat", "Hearts for {name}: not entered", name=score.name)
    else:
        hearts = p_("goat", "Hearts for {name}: {count}", name=score.name, count=pile.hearts)
    figures = [*score_figures(score, layout), Call(_hearts, pile.hearts, pile.is_called, layout.size)]
    cards = _cards(controller, seat, score.name, pile, score.may_enter, layout.size)
    return use_row(score, hearts, layout, Call(highlight, controller, seat), figures, cards)


@component
def _AsideRow(controller: EntryController, pile: ShownPile, layout: RowLayout) -> ft.Control:
    if pile.hearts is None:
        hearts = p_("goat", "Hearts set aside: not known yet")
    else:
        hearts = p_("goat", "Hearts set aside: {count}", count=pile.hearts)
    words = p_("goat", "Set aside, unseen")
    shown = squeezed(words, 14, layout.room, theme.MUTED, margin=ft.Margin.only(left=layout.left))
    title = named(spoken(words, hearts), row([shown]))
    layers = use_pieces(
        Call(_hearts, pile.hearts, True, layout.size), *_cards(controller, "aside", "", pile, True, layout.size)
    )
    return ft.Stack([title, *layers], height=layout.size.height, fit=ft.StackFit.EXPAND, clip_behavior=UNCLIPPED)
