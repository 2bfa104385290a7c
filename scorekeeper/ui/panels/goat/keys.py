"""The Goat panel's keys: counts of hearts, the hearts one by one, and what is asked of a moon."""

import flet as ft

from scorekeeper.games.goat.draft import CallSun, ChooseMoon, Piles
from scorekeeper.games.goat.rules import HEARTS, MOON_CHOICES, RANKS, MoonChoice, moon_worth
from scorekeeper.i18n.cards import card_name, rank_letter
from scorekeeper.i18n.locale import np_, p_
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Entering, EntryController
from scorekeeper.ui.panels.goat import presses
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, STRETCH, apart, column, line, row, squeezed, tappable
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.keys import GAP, grid, key
from scorekeeper.ui.widgets.measure import names_within


def count_keys(controller: EntryController) -> list[tuple[str, Action]]:
    return [
        (np_("goat", "{count} heart", "{count} hearts", hearts), Call(presses.count, controller, hearts))
        for hearts in range(HEARTS + 1)
    ]


@component
def HeartKeys(now: Entering, controller: EntryController, columns: int, size: Size) -> ft.Control:
    """A key for each heart. There are as many as the counts have, so that nothing moves between the two."""
    names = names_within(now.match.names, theme.SMALLEST, size.width / columns - 6)
    keys = []
    for rank, holder in enumerate(now.entered.heart_cards):
        owner = None if holder is None else (now.short_names[holder], names[holder], now.match.colours[holder])
        keys.append(Call(_heart, controller, rank, holder == now.seat, owner))
    none = Call(key, p_("goat", "No ♥"), p_("goat", "No hearts"), Call(presses.count, controller, 0), theme.SMALLEST)
    return grid(use_pieces(none, *keys, layout=columns), columns, size.height, size.width)


def _heart(controller: EntryController, rank: int, is_theirs: bool, owner: tuple[str, str, int] | None) -> ft.Control:
    """The key of one heart. Once taken, it has its taker's colour and name."""
    name = card_name(f"{RANKS[rank]}H")
    lines = [
        line(f"{rank_letter(RANKS[rank])}♥", 16, theme.ON_PAPER if owner else theme.RED_ON_PAPER, bold=True, grow=1),
        line(owner[1], theme.SMALLEST, theme.ON_PAPER, bold=is_theirs, grow=1) if owner else None,
    ]
    return tappable(
        p_("goat", "{card}, taken by {name}", card=name, name=owner[0]) if owner else name,
        column(lines, 0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        Call(presses.take_heart_back if is_theirs else presses.give_heart, controller, rank),
        selected=is_theirs,
        is_key=True,
        expand=1,
        alignment=CENTRE,
        bgcolor=theme.DISCS[owner[2]] if owner else theme.PAPER,
        border_radius=10,
    )


def moon_choices(worth: int) -> dict[MoonChoice, str]:
    return {
        "add": p_("goat", "Others +{points}", points=worth),
        "subtract": p_("goat", "Shooter −{points}", points=worth),
    }


def moon_keys(now: Entering, piles: Piles, controller: EntryController, width: float) -> Call | None:
    """A moon's questions, for the prompt's place. All come at once, so that none appears under the finger."""
    rules = piles.rules
    sun = now.entered.sun
    chosen = now.entered.moon
    offers: list[tuple[str, object, bool | None]] = []
    if piles.could_be_sun:
        tricks = {False: p_("goat", "Not every trick"), True: p_("goat", "Every trick")}
        offers += [(words, CallSun(said), None if sun is None else said == sun) for said, words in tricks.items()]
    if rules.moon == "choice" and piles.shooter is not None:
        ways = moon_choices(moon_worth(rules) * (2 if sun and piles.could_be_sun else 1))
        offers += [(ways[way], ChooseMoon(way), chosen and way == chosen) for way in MOON_CHOICES]
    return Call(_moon_keys, controller, tuple(offers), width) if offers else None


def _moon_keys(
    controller: EntryController, offers: tuple[tuple[str, object, bool | None], ...], width: float
) -> ft.Control:
    room = width / max(3, len(offers)) - GAP - 10
    keys = [
        tappable(
            words,
            squeezed(words, 15, room, theme.ON_GOLD if is_chosen else theme.INK, bold=True, text_align=CENTRED),
            Call(presses.say, controller, tap),
            selected=bool(is_chosen),
            is_key=True,
            expand=1,
            alignment=CENTRE,
            bgcolor=theme.GOLD if is_chosen else theme.CARD,
            border=ft.Border.all(2, theme.RING) if is_chosen is None else None,
        )
        for words, tap, is_chosen in offers
    ]
    moon = ft.Container(apart(squeezed(p_("goat", "A moon!"), 17, room, bold=True)), alignment=CENTRE, expand=1)
    return row([moon if len(offers) < 3 else None, *keys], GAP, height=theme.TOUCH, vertical_alignment=STRETCH)
