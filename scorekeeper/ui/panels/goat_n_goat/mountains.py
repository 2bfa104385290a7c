"""Mountains, drawn and named. Each colour has a shape in its snow, so that colour is never the only key."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.games.goat_n_goat import HEIGHTS
from scorekeeper.i18n.figures import series, signed
from scorekeeper.i18n.locale import np_, p_
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.widgets.basics import CENTRED, line, row
from scorekeeper.ui.widgets.components import component, use_pieces

ASPECT = 1.16
LOOKS = {
    "R": ("▲", "#FF8A7E", '<path d="M29 9l5.5 9.5h-11z"/>'),
    "B": ("●", "#82B1FF", '<circle cx="29" cy="14.5" r="4.3"/>'),
    "G": ("■", "#8EDFA0", '<path d="M25 11h8v8h-8z"/>'),
}


def _picture(colour: str) -> str:
    _, fill, shape = LOOKS[colour]
    outline = "M1.5 49L22 7q7-11 14 0l20.5 42z"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 58 50"><path d="{outline}" fill="{fill}"/>'
        f'<path d="M14.7 22L22 7q7-11 14 0l7.3 15z" fill="#fff"/><g fill="{theme.BADGE}">{shape}</g>'
        f'<path d="{outline}" fill="none" stroke="{theme.BADGE}" stroke-width="1.1" stroke-linejoin="round"/></svg>'
    )


def marked(mountain: str) -> str:
    """A mountain by its colour's shape and its number."""
    return f"{LOOKS[mountain[0]][0]}{mountain[1]}"


def mountain_name(mountain: str) -> str:
    number = mountain[1]
    return {
        "R": p_("goat-n-goat", "Red {number} mountain", number=number),
        "B": p_("goat-n-goat", "Blue {number} mountain", number=number),
        "G": p_("goat-n-goat", "Green {number} mountain", number=number),
    }[mountain[0]]


def pile_name(held: Sequence[str], penalties: int | None) -> str:
    lost = [np_("goat-n-goat", "{count} penalty card", "{count} penalty cards", penalties)] if penalties else []
    return series([*map(mountain_name, held), *lost])


def drawn(mountain: str, height: float) -> ft.Control:
    width = height * ASPECT
    picture = ft.Image(_picture(mountain[0]), width=width, height=height, exclude_from_semantics=True)
    number = line(
        mountain[1], height * 0.48, theme.BADGE, bold=True, grow=1, text_align=CENTRED, left=0, right=0, bottom=0
    )
    return ft.Stack([picture, number], width=width, height=height)


@component
def Range(held: tuple[str, ...], penalties: int | None, to_scale: bool, size: Size) -> ft.Control:
    """A player's mountains and penalties, shrunk as far as they must be to stay in view."""
    small = min(30, max(13, size.height * 0.3))
    lost = line(signed(-penalties), small, theme.RED, bold=True, grow=1) if penalties else None
    scales = [0.58 + 0.42 * (HEIGHTS[mountain] - 3) / 6 if to_scale else 1 for mountain in held]
    room = size.width - (small * 2.4 if lost else 0) - 2 * len(held)
    height = max(4, min(size.height, room / (ASPECT * (sum(scales) or 1))))
    peaks = use_pieces(*(Call(drawn, mountain, height * scale) for mountain, scale in zip(held, scales, strict=True)))
    return row([*peaks, lost], 2, vertical_alignment=ft.CrossAxisAlignment.END, tight=True)
