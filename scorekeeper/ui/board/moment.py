"""The moments that a table looks up for: a moon, a new leader and the end."""

from dataclasses import dataclass
from math import cos, sin, tau
from typing import Literal

import flet as ft

from scorekeeper.i18n.figures import shortened
from scorekeeper.i18n.locale import _
from scorekeeper.match.entries import CardRound
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.display import Size
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, UNCLIPPED, art, column, row, squeezed
from scorekeeper.ui.widgets.cards import Suit, pip
from scorekeeper.ui.widgets.marks import avatar

Phase = Literal["before", "during", "after"]
SUITS: tuple[Suit, ...] = ("spade", "heart", "club", "diamond")
SPARKS = 20
CONFETTI = ("#E9A21B", "#3FA7E0", "#E5574B", "#63B83F", "#E86A9E")
FLIGHT = ft.Animation(1400, ft.AnimationCurve.EASE_OUT_CUBIC)
SPRING = ft.Animation(500, ft.AnimationCurve.EASE_OUT_BACK)
FADE = 250


@dataclass(frozen=True)
class Moment:
    kind: Literal["moon", "lead", "end"]
    name: str = ""
    colour: int = 0


def moment_between(before: Match, after: Match) -> Moment | None:
    """The moment that a change makes, if any. Only play makes one: a correction or an undo does not."""
    was = before.standings
    now = after.standings
    is_next_round = after.played == before.played + 1 and after.names == before.names
    if before.id != after.id or not (is_next_round or after.ending):
        return None
    if now.over:
        return Moment("end") if now.winners and (is_next_round or not was.over) else None
    if not is_next_round or after.last_round is None:
        return None
    entry = after.entries[after.last_round]
    names = shortened(after.names, 14)
    tallies = after.game.tallies([entry.cards], after.rules) if isinstance(entry, CardRound) else ()
    for seat, tally in enumerate(tallies):
        if tally.get("moons"):
            return Moment("moon", names[seat], after.colours[seat])
    leader = now.ranks.index(1)
    if now.ranks.count(1) == 1 and was.ranks[leader] != 1:
        return Moment("lead", names[leader], after.colours[leader])
    return None


def drawn(moment: Moment, phase: Phase, size: Size) -> ft.Control:
    """A moment in one phase. The device animates it from each phase to the next by itself."""
    is_out = phase != "before"
    unit = min(size.width, size.height)
    parts = [] if moment.kind == "lead" else [_spark(number, is_out, size) for number in range(SPARKS)]
    if moment.kind != "end":
        plate = _plate(moment, min(34, max(19, unit * 0.05)), size.width)
        moon = art("moon", unit * 0.45) if moment.kind == "moon" else None
        both = column([moon, plate], 8, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        place = ft.Alignment(0, -0.3) if moon else ft.Alignment.TOP_CENTER
        sprung = ft.Container(both, scale=1 if is_out else 0.3, animate_scale=SPRING)
        parts.append(ft.Container(sprung, alignment=place, padding=3, width=size.width, height=size.height))
    shown = 1 if phase == "during" else 0
    return ft.Stack(parts, width=size.width, height=size.height, opacity=shown, animate_opacity=FADE)


def _plate(moment: Moment, letters: float, width: float) -> ft.Control:
    if moment.kind == "moon":
        words = _("{name} shot the moon!", name=moment.name)
    else:
        words = _("{name} takes the lead", name=moment.name)
    said = squeezed(words, letters, width - letters * 4.5, theme.ON_CHOSEN, bold=True, text_align=CENTRED)
    return ft.Container(
        row([avatar(moment.name, moment.colour, letters * 1.7), said], letters * 0.5, tight=True),
        # On a phone it takes the header's place, where half a title would peep out.
        width=width - 12 if width < 500 and moment.kind == "lead" else None,
        bgcolor=theme.CHOSEN,
        border_radius=letters * 2,
        clip_behavior=UNCLIPPED,
        padding=ft.Padding(letters * 0.3, letters * 0.3, letters, letters * 0.3),
    )


def _spark(number: int, is_out: bool, size: Size) -> ft.Control:
    """A pip that flies out from the middle, on a spiral that spreads them evenly."""
    angle = number * tau * 0.382
    reach = 0.45 + 0.55 * number / SPARKS if is_out else 0
    side = min(size.width, size.height) * (0.05 + 0.015 * (number % 3))
    return ft.Container(
        pip(SUITS[number % len(SUITS)], side, CONFETTI[number % len(CONFETTI)]),
        alignment=CENTRE,
        left=size.width * (0.5 + 0.47 * reach * cos(angle)) - side / 2,
        top=size.height * (0.42 + 0.4 * reach * sin(angle)) - side / 2,
        rotate=(number % 5 - 2) * 0.35 if is_out else -3,
        animate_position=FLIGHT,
        animate_rotation=FLIGHT,
    )
