"""The Goat panel's rows: one for each player, and one for the cards set aside."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.games.goat.draft import Holder, Piles
from scorekeeper.games.goat.rules import MOON, Court, courts, set_aside
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels.entering import Desk, EnterFor, Entering, Ground, highlight
from scorekeeper.ui.panels.goat.cards import court_button
from scorekeeper.ui.panels.goat.presses import give, rules_of
from scorekeeper.ui.widgets.basics import CENTRED, UNCLIPPED, apart, breadth, column, line, named, row, span, squeezed
from scorekeeper.ui.widgets.components import memoised
from scorekeeper.ui.widgets.keys import GAP
from scorekeeper.words.figures import dotted, plain, shortened, signed, spoken
from scorekeeper.words.locale import _, p_
from scorekeeper.words.matches import total_label

Held = tuple[tuple[Court, bool], ...]
INSET = 17


@dataclass(frozen=True)
class Score:
    name: str
    short_name: str
    total: int
    points: int | None
    standing: str
    is_in_danger: bool
    hearts: int | None
    is_filled_in: bool


def player_rows(now: Entering, piles: Piles, desk: Desk, size: Size) -> list[ft.Control]:
    rules, match = rules_of(now), now.match

    def held(holder: Holder) -> Held:
        return tuple((card, getattr(piles, card) == holder) for card in courts(rules))

    short, rows = shortened(match.names, 9 if size.width < 420 else 20), []
    for seat, name in enumerate(match.names):
        hearts = piles.hearts[seat], piles.tapped[seat] is None
        score = Score(name, short[seat], now.totals[seat], now.points[seat], *_standing(now, seat), *hearts)
        rows.append(
            _PlayerRow(desk, seat, match.colours[seat], score, held(seat), seat == now.seat, now.may_enter(seat), size)
        )
    if set_aside(rules, match.seats):
        is_known = None not in piles.hearts and 0 <= piles.left <= piles.slack
        rows.append(_AsideRow(desk, held("aside"), piles.left if is_known else None, size))
    return rows


def _standing(now: Entering, seat: int) -> tuple[str, bool]:
    """Where this round leaves a player, and whether that is near the target."""
    target, after = rules_of(now).target, now.after
    if seat in now.winners:
        return _("wins") if len(now.winners) == 1 else _("ties for first"), False
    if seat not in now.contenders:
        return _("cannot win"), False
    gap = after[seat] - min(after[other] for other in now.contenders)
    standing = _("{points} behind", points=gap) if gap else _("in the lead") if len(set(after)) > 1 else ""
    if now.tiebreak or now.is_correction or after[seat] < max(target - MOON, target / 2):
        return standing, False
    if after[seat] >= target:
        return _("ends the match"), True
    return dotted(standing, _("{points} from {target}", points=target - after[seat], target=target)), True


def _key_size(size: Size) -> Size:
    return Size(56 if size.width > 520 else theme.TOUCH, max(theme.TOUCH, min(size.height - 16, 64)))


def _keys(desk: Desk, to: Holder, name: str, held: Held, may_enter: bool, size: Size) -> ft.Control:
    keys = [
        _CourtKey(
            card, _court_label(card, name), has, Call(give, desk, card, to) if may_enter else None, _key_size(size)
        )
        for card, has in held
    ]
    return row(keys, GAP, top=0, bottom=0, right=_key_size(size).width + 2 * GAP + 2)


def _court_label(card: Court, name: str) -> str:
    if not name:
        return p_("goat", "Queen of spades set aside") if card == "queen" else p_("goat", "Jack of diamonds set aside")
    if card == "queen":
        return p_("goat", "Queen of spades to {name}", name=name)
    return p_("goat", "Jack of diamonds to {name}", name=name)


@memoised
def _CourtKey(card: Court, label: str, held: bool, on_tap: Action | None, size: Size) -> ft.Control:
    return court_button(card, label, held, on_tap, size.width * 0.35, width=size.width, height=size.height)


def _hearts(hearts: int | None, is_called: bool, label: str, size: Size) -> ft.Control:
    width, ink = _key_size(size).width + 2, theme.RED if hearts and is_called else theme.MUTED
    words = f"♥ {'?' if hearts is None else hearts}"
    return apart(
        squeezed(words, width * 0.38, width, ink, bold=True, width=width, text_align=CENTRED, semantics_label=label)
    )


@memoised
def _Score(score: Score, keys: int, size: Size) -> ft.Control:
    keys_width = keys * (_key_size(size).width + GAP)
    width = size.width - INSET - keys_width - _key_size(size).width - 3 * GAP - 2
    large = min(34, 12 + size.height * 0.21)
    points, danger = score.points, theme.RED if score.is_in_danger else theme.INK
    before = "" if points is None else f"{plain(score.total)} → "
    after = plain(score.total + (points or 0))
    large = min(large, width * 0.62 / (breadth(before) * 0.68 + breadth(after)))
    figure = line(before, large * 0.68, theme.MUTED, grow=1, spans=[span(after, danger, bold=True, size=large, grow=1)])
    name = line(score.short_name, min(20, max(14, large * 0.62)), bold=True, grow=1, expand=True)
    # An arrow as well as a colour: up hurts, and down helps.
    change = "" if points is None else f"{'▲' if points > 0 else '▼' if points else ''}{signed(points)}  "
    ink = theme.MUTED if not points else theme.RED if points > 0 else theme.GREEN
    small = min(large * 0.52, 14, width / max(1, breadth(change + score.standing) * 1.04))
    standing = span(score.standing, theme.RED if score.is_in_danger else theme.MUTED, bold=score.is_in_danger)
    lines = [row([name, figure], 4), line(change, small, ink, bold=True, grow=1, spans=[standing])]
    words = named(
        spoken(total_label(score.name, score.total, points), score.standing), column(lines, 0, tight=True, width=width)
    )
    if score.hearts is None:
        label = p_("goat", "Hearts for {name}: not entered", name=score.name)
    else:
        label = p_("goat", "Hearts for {name}: {count}", name=score.name, count=score.hearts)
    cells = [words, _hearts(score.hearts, not score.is_filled_in, label, size)]
    return row(cells, 0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, left=INSET, top=0, right=GAP, bottom=0)


@memoised
def _PlayerRow(
    desk: Desk, seat: int, colour: int, score: Score, held: Held, is_lit: bool, may_enter: bool, size: Size
) -> ft.Control:
    layers = [
        Ground(colour, size.height, is_lit),
        _Score(score, len(held), size),
        EnterFor(score.name, Call(highlight, desk, seat) if may_enter else None, is_lit),
        _keys(desk, seat, score.name, held, may_enter, size),
    ]
    return ft.Stack(layers, height=size.height, clip_behavior=UNCLIPPED)


@memoised
def _AsideRow(desk: Desk, held: Held, hearts: int | None, size: Size) -> ft.Control:
    if hearts is None:
        label = p_("goat", "Hearts set aside: not known yet")
    else:
        label = p_("goat", "Hearts set aside: {count}", count=hearts)
    cells = [line(p_("goat", "Set aside, unseen"), 13, theme.MUTED, expand=True), _hearts(hearts, True, label, size)]
    layers = [row(cells, 0, left=INSET, top=0, right=GAP, bottom=0), _keys(desk, "aside", "", held, True, size)]
    return ft.Stack(layers, height=size.height, clip_behavior=UNCLIPPED)
