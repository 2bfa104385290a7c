"""The Goat panel's rows: one for each player, and one for the cards set aside."""

from dataclasses import dataclass
from typing import Any

import flet as ft

from scorekeeper.games.goat.draft import Piles, Taker
from scorekeeper.games.goat.rules import set_aside
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Desk, Entering, enter_for, highlight, use_row
from scorekeeper.ui.panels.goat.cards import court_button
from scorekeeper.ui.panels.goat.presses import give, rules_of
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    UNCLIPPED,
    breadth,
    line,
    named,
    row,
    span,
    squeezed,
)
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.keys import GAP
from scorekeeper.words.figures import dotted, plain, shortened, signed, spoken
from scorekeeper.words.locale import _, p_
from scorekeeper.words.matches import total_label

Held = tuple[tuple[str, bool], ...]
INSET = 17


@dataclass(frozen=True)
class Score:
    name: str
    short_name: str
    total: int
    points: int | None
    standing: str
    is_in_danger: bool


@dataclass(frozen=True)
class Pile:
    held: Held
    hearts: int | None
    is_called: bool
    """The hearts were tapped, and did not fill themselves in."""


def player_rows(now: Entering, piles: Piles, desk: Desk, size: Size) -> list[Call]:
    rules, match = rules_of(now), now.match

    def held(holder: Taker) -> Held:
        return tuple((card, taker == holder) for card, taker in piles.takers.items())

    short, rows = shortened(match.names, 9 if size.width < 420 else 20), []
    for seat, name in enumerate(match.names):
        score = Score(name, short[seat], now.totals[seat], now.points[seat], *_standing(now, seat))
        pile = Pile(held(seat), piles.hearts[seat], piles.tapped[seat] is not None)
        rows.append(
            Call(_PlayerRow, desk, seat, match.colours[seat], score, pile, seat == now.seat, now.may_enter(seat), size)
        )
    if set_aside(rules, match.seats):
        is_known = None not in piles.hearts and 0 <= piles.left <= piles.slack
        rows.append(Call(_AsideRow, desk, Pile(held("aside"), piles.left if is_known else None, True), size))
    return rows


def _standing(now: Entering, seat: int) -> tuple[str, bool]:
    """Where this round leaves a player, and whether that is near the target."""
    target, after = rules_of(now).target or 9999, now.after
    if seat in now.winners:
        return _("wins") if len(now.winners) == 1 else _("ties for first"), False
    if seat not in now.contenders:
        return _("cannot win"), False
    gap = after[seat] - min(after[other] for other in now.contenders)
    standing = _("{points} behind", points=gap) if gap else _("in the lead") if len(set(after)) > 1 else ""
    if now.tiebreak or now.is_correction or after[seat] < max(target - 26, target / 2):
        return standing, False
    if after[seat] >= target and now.outcome.winners:
        is_scored = now.points[seat] is not None  # Otherwise an adjustment did it, and this round may yet undo that.
        return _("ends the match") if is_scored else _("last round, unless back under {target}", target=target), True
    return dotted(standing, _("{points} from {target}", points=target - after[seat], target=target)), True


def _key_width(size: Size) -> float:
    return 56 if size.width > 520 else theme.TOUCH


def _courts(desk: Desk, to: Taker, name: str, held: Held, may_enter: bool, size: Size) -> list[Call]:
    return [
        Call(_court_key, card, name, has, Call(give, desk, card, to) if may_enter else None, len(held) - at, size)
        for at, (card, has) in enumerate(held)
    ]


def _court_key(card: str, name: str, held: bool, on_tap: Action | None, from_right: int, size: Size) -> ft.Control:
    if name and card == "queen":
        label = p_("goat", "Queen of spades to {name}", name=name)
    elif name:
        label = p_("goat", "Jack of diamonds to {name}", name=name)
    else:
        label = p_("goat", "Queen of spades set aside") if card == "queen" else p_("goat", "Jack of diamonds set aside")
    width, height = _key_width(size), max(theme.TOUCH, min(size.height - 16, 64))
    key = court_button(card, label, held, on_tap, width * 0.35, width=width, height=height)
    return ft.Container(key, top=(size.height - height) / 2, right=from_right * (width + GAP) + GAP + 2)


def _hearts(hearts: int | None, is_called: bool, size: Size) -> ft.Control:
    width, ink = _key_width(size) + 2, theme.RED if hearts and is_called else theme.MUTED
    words = f"♥ {'?' if hearts is None else hearts}"
    letters = min(width * 0.38, width / (breadth(words) * 1.06))
    place: dict[str, Any] = {"right": GAP, "top": size.height / 2 - letters * 0.6, "width": width}
    return line(words, letters, ink, bold=True, grow=1, text_align=CENTRED, semantics_label="", **place)


def _score(score: Score, size: Size) -> list[Call]:
    """A name and a total, over the change and where it leaves them. `size` is the room left of the keys."""
    large, points = min(34, 12 + size.height * 0.21), score.points
    small, name_size = min(large * 0.52, 14), min(20, max(14, large * 0.62))
    middle = (size.height + (large - small) * 1.2) / 2
    before, after = "" if points is None else f"{plain(score.total)} → ", plain(score.total + (points or 0))
    ems = breadth(before) * 0.68 + breadth(after)
    figures = min(large, size.width * 0.62 / ems)
    name_room = min(size.width - figures * ems, name_size * breadth(score.short_name) * 1.2)
    return [
        Call(_name, score.short_name, name_size, name_room, middle - (large + name_size) * 0.6),
        Call(_total, before, after, score.is_in_danger, figures, size.width, middle - (large + figures) * 0.6),
        Call(_change, points, score.standing, score.is_in_danger, small, size.width, middle),
    ]


def _name(name: str, size: float, width: float, top: float) -> ft.Control:
    return line(name, size, bold=True, grow=1, semantics_label="", left=INSET, top=top, width=width)


def _total(before: str, after: str, is_in_danger: bool, size: float, width: float, top: float) -> ft.Control:
    spans = [span(after, theme.RED if is_in_danger else theme.INK, bold=True, size=size, grow=1)]
    place: dict[str, Any] = {"left": INSET, "top": top, "width": width, "text_align": ft.TextAlign.RIGHT}
    return line(before, size * 0.68, theme.MUTED, grow=1, spans=spans, semantics_label="", **place)


def _change(points: int | None, standing: str, is_in_danger: bool, size: float, width: float, top: float) -> ft.Control:
    # An arrow as well as a colour: up hurts, and down helps.
    change = "" if points is None else f"{'▲' if points > 0 else '▼' if points else ''}{signed(points)}  "
    ink = theme.MUTED if not points else theme.RED if points > 0 else theme.GREEN
    size = min(size, width / max(1, breadth(change + standing) * 1.04))
    spans = [span(standing, theme.RED if is_in_danger else theme.MUTED, bold=is_in_danger)]
    return line(change, size, ink, bold=True, grow=1, spans=spans, semantics_label="", left=INSET, top=top)


def _left_of_keys(pile: Pile, size: Size) -> Size:
    return Size(size.width - INSET - (len(pile.held) + 1) * (_key_width(size) + GAP) - 2 * GAP - 2, size.height)


@component
def _PlayerRow(
    desk: Desk, seat: int, colour: int, score: Score, pile: Pile, is_lit: bool, may_enter: bool, size: Size
) -> ft.Control:
    if pile.hearts is None:
        hearts = p_("goat", "Hearts for {name}: not entered", name=score.name)
    else:
        hearts = p_("goat", "Hearts for {name}: {count}", name=score.name, count=pile.hearts)
    return use_row(
        spoken(total_label(score.name, score.total, score.points), score.standing, hearts),
        (colour, size.height, is_lit),
        *_score(score, _left_of_keys(pile, size)),
        Call(_hearts, pile.hearts, pile.is_called, size),
        Call(enter_for, score.name, Call(highlight, desk, seat) if may_enter else None, is_lit),
        *_courts(desk, seat, score.name, pile.held, may_enter, size),
    )


@component
def _AsideRow(desk: Desk, pile: Pile, size: Size) -> ft.Control:
    if pile.hearts is None:
        hearts = p_("goat", "Hearts set aside: not known yet")
    else:
        hearts = p_("goat", "Hearts set aside: {count}", count=pile.hearts)
    words = p_("goat", "Set aside, unseen")
    shown = squeezed(words, 13, _left_of_keys(pile, size).width, theme.MUTED, margin=ft.Margin.only(left=INSET))
    title = named(spoken(words, hearts), row([shown]))
    layers = use_pieces(
        Call(_hearts, pile.hearts, True, size),
        *_courts(desk, "aside", "", pile.held, True, size),
    )
    return ft.Stack([title, *layers], height=size.height, fit=ft.StackFit.EXPAND, clip_behavior=UNCLIPPED)
