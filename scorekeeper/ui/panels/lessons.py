"""The picture cards that teach a game: what they are made of, and how a picture is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.i18n.figures import plain, series, signed
from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import Size
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, UNCLIPPED, column, line, named, row, squeezed
from scorekeeper.ui.widgets.cards import SHAPE

Tone = Literal["plain", "good", "bad"]
_INKS: dict[Tone, str] = {"plain": theme.INK, "good": theme.GREEN, "bad": theme.RED}
_GAP = 0.1
"""Between two figures, for cards of height 1."""
_BACK = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 100">'
    f'<rect x="1.5" y="1.5" width="69" height="96" rx="9" fill="{theme.PAPER}" stroke="#7C8A80" stroke-width="1.2"/>'
    '<rect x="6.5" y="6.5" width="59" height="86" rx="5" fill="#4A6B5C"/>'
    '<path d="M36 24l17 25.5L36 75 19 49.5zM36 38l8 11.5L36 61l-8-11.5z" fill="none" stroke="#B3C8BD"'
    ' stroke-width="2" stroke-linejoin="round"/></svg>'
)


@dataclass(frozen=True)
class Figure:
    """One thing in a picture: a card, a pile, an arrow or a score."""

    name: str
    """What a screen reader says for it."""
    width: float
    """For cards of height 1."""
    draw: Callable[[float], ft.Control]
    """Draws it for cards of the given height."""
    caption: str = ""
    tone: Tone = "plain"

    def captioned(self, caption: str, tone: Tone = "plain") -> "Figure":
        """The figure with a few words under it, and room for them."""
        return replace(self, caption=caption, tone=tone, width=max(self.width, 1.05))


@dataclass(frozen=True)
class Point:
    """One thing to say, and the picture that shows it."""

    words: str
    picture: Sequence[Figure] = ()


@dataclass(frozen=True)
class Lesson:
    """One picture card."""

    title: str
    points: Sequence[Point]
    depends_on_seats: bool = False
    """Whether a reader who is in no match is asked here how many are playing."""


def _icon(icon: ft.IconData, colour: str, height: float) -> ft.Control:
    return ft.Icon(icon, size=height * 0.36, color=colour)


ARROW = Figure("→", 0.36, partial(_icon, ft.Icons.ARROW_FORWARD, theme.MUTED))
ARROW_LEFT = Figure("←", 0.36, partial(_icon, ft.Icons.ARROW_BACK, theme.MUTED))
PLUS = Figure("+", 0.36, partial(_icon, ft.Icons.ADD, theme.MUTED))
SPACE = Figure("", 0.3, lambda height: ft.Container())


def number(value: str, tone: Tone = "plain") -> Figure:
    """A score or a sum, in large figures."""

    def draw(height: float) -> ft.Control:
        return line(value, max(theme.SMALLEST, height * 0.4), _INKS[tone], bold=True, grow=1)

    return Figure(value, 0.29 * len(value) + 0.05, draw)


def total(points: int) -> Figure:
    return number(f"= {plain(points)}")


def worth(figure: Figure, points: int, *, highest_wins: bool) -> Figure:
    """A figure over what it scores, in green if that helps and in red if it hurts."""
    helps = (points > 0) == highest_wins
    return figure.captioned(signed(points), "good" if helps else "bad")


def _back(height: float) -> ft.Control:
    return ft.Image(_BACK, width=height * SHAPE, height=height, exclude_from_semantics=True)


def face_down(count: int = 1, step: float = 0.14) -> Figure:
    backs = fan([Figure("", SHAPE, _back)] * count, step)
    return replace(backs, name=_("Face down: {number}", number=count))


def fan(cards: Sequence[Figure], step: float = 0.34) -> Figure:
    """Cards that overlap, the last on top. `step` is how much of each one shows."""
    width = step * (len(cards) - 1) + cards[-1].width

    def draw(height: float) -> ft.Control:
        laid: list[ft.Control] = [
            ft.Container(card.draw(height), left=at * step * height, top=0) for at, card in enumerate(cards)
        ]
        return ft.Stack(laid, width=width * height, height=height, clip_behavior=UNCLIPPED)

    return Figure(series(card.name for card in cards), width, draw)


def ringed(card: Figure) -> Figure:
    """A card that the picture is about."""

    def draw(height: float) -> ft.Control:
        glow = ft.BoxShadow(spread_radius=height * 0.05, color=theme.GOLD)
        return ft.Container(card.draw(height), shadow=glow, border_radius=height * 0.1, clip_behavior=UNCLIPPED)

    return replace(card, draw=draw)


def picture(figures: Sequence[Figure], room: Size) -> ft.Control:
    """Figures side by side, with cards as tall as the room, or smaller if they would not fit across it."""
    across = sum(figure.width + _GAP for figure in figures)
    height = min(room.height, room.width / across)

    def drawn(figure: Figure) -> ft.Control:
        width = (figure.width + _GAP) * height
        shape = ft.Container(figure.draw(height), height=height, alignment=CENTRE)
        caption = None
        if figure.caption:
            letters = max(14, height * 0.2) if any(map(str.isalpha, figure.caption)) else max(18, height * 0.28)
            caption = squeezed(figure.caption, letters, width, _INKS[figure.tone], bold=True, text_align=CENTRED)
        return column([shape, caption], height * 0.07, width=width, tight=True)

    said = [words for figure in figures for words in (figure.name, figure.caption) if words]
    laid = row(
        [drawn(figure) for figure in figures],
        0,
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )
    return named(series(said), laid, image=True)
