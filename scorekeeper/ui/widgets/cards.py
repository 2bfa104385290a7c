"""Playing cards, drawn as vectors. The queen of spades is the goat."""

import re
from typing import Any, Literal

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import CENTRE, UNCLIPPED, line, svg_colour, tappable

Suit = Literal["spade", "heart", "diamond", "club"]
SUITS: dict[str, Suit] = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
Lie = Literal["open", "taken", "quiet"]
"""Still to place; face up before its taker; or taken by someone else."""
SHAPE = 0.72
"""A card's width, for a height of 1."""

_PIPS: dict[Suit, str] = {
    "spade": "M12 1C9.5 5 2.5 9 2.5 14a4.7 4.7 0 0 0 8.4 2.9C10.7 19.5 9.8 21.3 8 23h8c-1.8-1.7-2.7-3.5-2.9-6.1"
    "A4.7 4.7 0 0 0 21.5 14C21.5 9 14.5 5 12 1z",
    "heart": "M12 22C7 17 2 13.5 2 8.3a5.2 5.2 0 0 1 10-2a5.2 5.2 0 0 1 10 2C22 13.5 17 17 12 22z",
    "diamond": "M12 1q4 6 9 11q-5 5-9 11q-4-6-9-11q5-5 9-11z",
    "club": "M8.6 9.7a4.9 4.9 0 1 1 6.8 0a4.9 4.9 0 1 1-2.5 7.5c.2 2.4 1.2 4.2 3.1 5.8H8"
    "c1.9-1.6 2.9-3.4 3.1-5.8A4.9 4.9 0 1 1 8.6 9.7z",
}
_OUTLINE = 'x="1.5" y="1.5" width="69" height="96" rx="9"'
_GROUNDS: dict[Lie, str] = {
    "open": f'<rect {_OUTLINE} fill="{{ink}}" fill-opacity=".13" stroke="{{ink}}" stroke-opacity=".8"'
    ' stroke-width="2.2"/>',
    "quiet": f'<rect {_OUTLINE} fill="none" stroke="{{ink}}" stroke-opacity=".45" stroke-width="1.8"'
    ' stroke-dasharray="5 4.4"/>',
    "taken": '<rect x="2.5" y="4" width="69.5" height="96" rx="10" fill-opacity=".28"/>'
    f'<rect {_OUTLINE} fill="{theme.PAPER}" stroke="#7C8A80" stroke-width="1.2"/>',
}


def _pip(suit: Suit, left: float, top: float, size: float) -> str:
    return f'<path transform="translate({left} {top}) scale({size / 24:.2f})" d="{_PIPS[suit]}"/>'


def _face(suit: Suit, lie: Lie, has_goat: bool, ink: str) -> str:
    if has_goat:
        goat = re.sub(r"</?svg.*?>|\n", "", theme.svg("goat"))
        figure = (
            f'<rect x="22" y="43" width="45" height="51" rx="7" fill="{theme.BADGE}"/>'
            f'<g transform="translate(20.5 44) scale(.4)">{goat}</g>'
        )
        pips = _pip(suit, 43, 13, 22) + figure
    else:
        pips = _pip(suit, 9, 44, 17) + _pip(suit, 30, 56, 35)
    ground = _GROUNDS[lie].format(ink=ink)
    paint = f'fill="{ink}" fill-opacity="{0.5 if lie == "quiet" else 1}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 100">{ground}<g {paint}>{pips}</g></svg>'


def _inks(suit: Suit) -> tuple[str, str]:
    """A suit's colour on the table, and on paper."""
    return (theme.RED, theme.RED_ON_PAPER) if suit in ("heart", "diamond") else (theme.INK, theme.ON_PAPER)


def pip(suit: Suit, size: float, colour: str) -> ft.Image:
    """A suit's sign, for a line of text."""
    path = f'<path fill="{svg_colour(colour)}" d="{_PIPS[suit]}"/>'
    drawn = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{path}</svg>'
    return ft.Image(drawn, width=size, height=size, exclude_from_semantics=True)


def playing_card(
    rank: str, suit: Suit, lie: Lie, height: float, *, goat: bool = False, label: str = "", **more: Any
) -> ft.Control:
    """A card. `rank` is its index in the reader's language. With `goat`, it shows him once it is taken."""
    width = height * SHAPE
    is_taken = lie == "taken"
    on_table, on_paper = _inks(suit)
    ink = {"open": on_table, "taken": on_paper, "quiet": theme.MUTED}[lie]
    picture = ft.Image(
        _face(suit, lie, goat and is_taken, svg_colour(ink)),
        width=width,
        height=height,
        exclude_from_semantics=True,
    )
    size = max(theme.SMALLEST, height * 0.31)
    index = line(rank, size, ink, bold=True, grow=1, semantics_label=label, left=width * 0.12, top=height * 0.05)
    tilt = 0.0
    if is_taken:
        tilt = 0.06 if suit in ("heart", "diamond") else -0.07
    return ft.Stack([picture, index], width=width, height=height, rotate=tilt, clip_behavior=UNCLIPPED, **more)


def card_button(
    rank: str, suit: Suit, lie: Lie, label: str, on_tap: Action | None, *, goat: bool = False, **box: Any
) -> ft.Control:
    """A card as large as fits the `width` and `height` of the place that can be tapped."""
    face = playing_card(rank, suit, lie, min(box["height"] - 2, (box["width"] - 4) / SHAPE), goat=goat, label=label)
    return tappable(None, face, on_tap, selected=lie == "taken", is_key=True, alignment=CENTRE, **box)
