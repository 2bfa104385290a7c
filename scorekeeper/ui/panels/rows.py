"""The players' rows on an entry panel: who they are, their total, and where this round leaves them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import flet as ft

from scorekeeper.i18n.figures import dotted, plain, spoken
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import total_label
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Entering
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    UNCLIPPED,
    column,
    ground,
    line,
    named,
    row,
    seat_mark,
    span,
    tappable,
)
from scorekeeper.ui.widgets.components import use_pieces
from scorekeeper.ui.widgets.marks import avatar, pill, pill_width
from scorekeeper.ui.widgets.measure import names_within, text_width

TALL = 62
"""From this height a row has three lines, and below it two."""
TOTALS = 58


@dataclass(frozen=True)
class RowLayout:
    """A row's size, of which `keys` is the width that the game's own things take, on the right."""

    size: Size
    keys: float

    @property
    def disc(self) -> float:
        """The size of the player's disc. It is 0 in a narrow row, which has a thin mark instead."""
        return 0 if self.size.width - self.keys < 190 else min(44, max(28, self.size.height * 0.38))

    @property
    def left(self) -> float:
        return self.disc + 15 if self.disc else 16

    @property
    def room(self) -> float:
        return self.size.width - self.left - self.keys - 2

    @property
    def letters(self) -> tuple[float, float, float]:
        """The font sizes of the name, the total and the line under them, if there is one."""
        height = self.size.height
        if height < TALL:
            return 13 if height < 52 else 14, min(26, height * 0.47), 0
        return min(21, max(14, height * 0.2)), min(44, height * 0.35), min(15, max(theme.SMALLEST, height * 0.14))


@dataclass(frozen=True)
class Score:
    """What a player's row shows."""

    name: str
    short_name: str
    colour: int
    total: int
    points: int | None
    helps: bool
    standing: str
    is_urgent: bool
    is_in_danger: bool
    badge: str
    begins: str
    """What a screen reader says for the badge."""
    is_lit: bool
    may_enter: bool


def scores(now: Entering, layout: RowLayout) -> list[Score]:
    match = now.match
    panel = panel_for(now.match.game)
    size = layout.letters[0]
    badge = "" if now.is_correction else panel.badge()
    names = names_within(match.names, size, layout.room)
    beside = names_within(match.names, size, layout.room - pill_width(badge) - 6)
    rows = []
    for seat, name in enumerate(match.names):
        deals = seat == match.standings.dealer
        standing, is_urgent, is_in_danger = _standing(now, seat)
        rows.append(
            Score(
                name=name,
                short_name=beside[seat] if deals else names[seat],
                colour=match.colours[seat],
                total=now.totals[seat],
                points=now.points[seat],
                helps=((now.points[seat] or 0) > 0) == match.game.highest_wins,
                standing=standing,
                is_urgent=is_urgent,
                is_in_danger=is_in_danger,
                badge=badge if deals else "",
                begins=panel.begins(name) if deals and badge else "",
                is_lit=seat == now.seat,
                may_enter=now.may_enter(seat),
            )
        )
    return rows


def _standing(now: Entering, seat: int) -> tuple[str, bool, bool]:
    """Where this round leaves a player; whether that is news; and whether they near a target that hurts to reach."""
    game = now.match.game
    rules = now.match.rules
    is_scored = now.points[seat] is not None
    after = [(now.after if points is None else now.outcome.totals)[each] for each, points in enumerate(now.points)]
    if after[seat] != now.after[seat]:
        return _("drops to {total}", total=after[seat]), True, False
    if seat in now.winners:
        return _("wins") if len(now.winners) == 1 else _("ties for first"), True, False
    if seat not in now.contenders:
        return _("cannot win"), False, False
    gap = abs(after[seat] - after[game.leaders(after, now.contenders)[0]])
    if gap:
        standing = _("{points} behind", points=gap)
    elif len(set(after)) > 1:
        standing = _("in the lead")
    else:
        standing = ""
    if not (target := game.target(rules)) or now.tiebreak or now.is_correction:
        return standing, False, False
    hurts = not game.highest_wins
    if now.outcome.totals[seat] >= target:  # With nothing scored, an adjustment did it, and this round may undo that.
        words = _("ends the match") if is_scored else _("last round, unless back under {target}", target=target)
        return words, True, hurts
    if not hurts or after[seat] < max(target - game.pile_range(rules)[-1], target / 2):
        return standing, False, False
    return dotted(_("{points} short of {target}", points=target - after[seat], target=target), standing), True, True


def use_row(
    score: Score, pile: str, layout: RowLayout, choose: Call, figures: Sequence[Call], keys: Sequence[Call | None] = ()
) -> ft.Control:
    """A player's row. Each layer is drawn only as it changes, and a screen reader has it all in one label."""
    said = spoken(total_label(score.name, score.total, score.points), score.standing, pile, score.begins)
    layers = use_pieces(
        Call(_ground, said, score.is_lit),
        Call(_mark, score.name, score.colour, layout),
        *figures,
        Call(_enter_for, score.name, choose if score.may_enter else None, score.is_lit),
        *keys,
    )
    return ft.Stack(layers, height=layout.size.height, fit=ft.StackFit.EXPAND, clip_behavior=UNCLIPPED)


def _ground(said: str, is_lit: bool) -> ft.Control:
    return named(said, ft.Container(clip_behavior=UNCLIPPED, **ground(is_lit)))


def _mark(name: str, colour: int, layout: RowLayout) -> ft.Control:
    height = layout.size.height
    if layout.disc:
        return avatar(name, colour, layout.disc, left=8, top=(height - layout.disc) / 2)
    length = min(height - 16, 44)
    return seat_mark(colour, length, left=6, top=(height - length) / 2)


def _enter_for(name: str, on_tap: Call | None, is_lit: bool) -> ft.Control:
    """An unseen button over the whole row."""
    return tappable(_("Enter for {name}", name=name), ft.Text(""), on_tap, selected=is_lit, is_key=True)


def score_figures(score: Score, layout: RowLayout, *, shows_change: bool = True) -> list[Call]:
    """A name over a total. The change and the standing go under them, or in a low row beside the total."""
    (name, large, small) = layout.letters
    points = score.points
    room = layout.room
    top = (layout.size.height - (name + large + small) * 1.16) / 2
    before = f"{plain(score.total)} → " if points else ""
    after = plain(score.total + (points or 0))
    # An arrow as well as a colour.
    change = ""
    if points and shows_change:
        change = f"▲ {points}" if points > 0 else f"▼ {-points}"
    ink = theme.GREEN if score.helps else theme.RED
    faint = max(theme.SMALLEST, large * 0.55)
    beside = 0 if small else text_width(change, True) * theme.SMALLEST + 6
    if text_width(before) * faint + text_width(after, True) * large + beside > room or (not small and score.is_urgent):
        before = ""
    figures = min(large, room / text_width(after, True))
    used = 0 if small else text_width(before) * faint + text_width(after, True) * figures + 6
    size = small or theme.SMALLEST
    parts = score.standing.split(" · ")
    left = room - used
    if change:
        left -= (text_width(change, True) + 1) * size
    if text_width(parts[0]) * size > left and score.is_urgent:
        change = ""
        left = room - used
    fitting = (dotted(*parts[:count]) for count in range(len(parts), 0, -1))
    standing = next((words for words in fitting if text_width(words, score.is_urgent) * size <= left), "")
    under = top + (name + large) * 1.16 - (0 if small else size * 1.2 + large * 0.08)
    return [
        Call(name_figure, score.short_name, score.badge, name, layout.left, top),
        Call(
            _total,
            before,
            faint,
            after,
            figures,
            score.is_in_danger,
            layout.left,
            top + name * 1.16 + (large - figures) / 2,
        ),
        Call(_change, change, ink, standing, score.is_in_danger, score.is_urgent, size, layout.left + used, under),
    ]


def unheard(content: ft.Control, **place: Any) -> ft.Control:
    """Something that a screen reader passes over."""
    return ft.Container(ft.Semantics(content=content, exclude_semantics=True), **place)


def name_figure(name: str, badge: str, size: float, left: float, top: float) -> ft.Control:
    place: dict[str, Any] = {"left": left, "top": top}
    if not badge:
        return line(name, size, bold=True, grow=1, semantics_label="", **place)
    both = row([line(name, size, bold=True, grow=1), pill(badge)], 6, tight=True, height=max(17.5, size * 1.2))
    return unheard(both, **place)


def _total(
    before: str, faint: float, after: str, size: float, is_in_danger: bool, left: float, top: float
) -> ft.Control:
    spans = [span(after, theme.RED if is_in_danger else theme.INK, bold=True, size=size, grow=1)]
    return line(before, faint, theme.MUTED, grow=1, spans=spans, semantics_label="", left=left, top=top)


def _change(
    change: str, ink: str, standing: str, is_in_danger: bool, is_urgent: bool, size: float, left: float, top: float
) -> ft.Control:
    if is_in_danger:
        colour = theme.RED
    elif is_urgent:
        colour = theme.ACCENT
    else:
        colour = theme.MUTED
    spans = [span(f" · {standing}" if change and standing else standing, colour, bold=is_urgent)]
    return line(change, size, ink, bold=True, grow=1, spans=spans, semantics_label="", left=left, top=top)


def totals_strip(now: Entering, width: float) -> Call:
    """Everyone's totals in a line, over a player's own pile. A tick marks a pile that the scorer has."""
    match = now.match
    ticks = [seat in now.piles_in for seat in range(match.seats)]
    widest = max(text_width(plain(total), True) for total in now.totals) * theme.SMALLEST
    room = (width - 16) / match.seats
    if widest + 4 <= room:
        columns = match.seats
        name_room = room - 2
    else:  # In two lines, each name goes beside its total.
        columns = ceil(match.seats / 2)
        room = (width - 16) / columns
        name_room = room - widest - 8
    if now.piles_in:
        name_room -= 16
    names = names_within(match.names, theme.SMALLEST, name_room, bold=False)
    return Call(_strip, tuple(zip(match.names, names, match.colours, now.totals, ticks, strict=True)), columns, room)


def _strip(players: tuple[tuple[str, str, int, int, bool], ...], columns: int, room: float) -> ft.Control:
    is_one_line = columns == len(players)
    widest = max(text_width(plain(total), True) for _name, _short, _colour, total, _is_in in players)
    size = max(theme.SMALLEST, min(24, (room - 4) / widest)) if is_one_line else theme.SMALLEST
    centre = ft.MainAxisAlignment.CENTER
    cells = []
    for name, short, colour, total, is_in in players:
        tick = ft.Icon(ft.Icons.CHECK, size=14, color=theme.GREEN) if is_in else None
        figure = line(plain(total), size, theme.SEATS[colour], bold=True, grow=1, text_align=CENTRED)
        cell: ft.Control
        if is_one_line:
            under = row([line(short, theme.SMALLEST, grow=1), tick], 2, alignment=centre)
            cell = column([figure, under], 0, alignment=centre, width=room)
        else:
            cell = row([figure, line(short, theme.SMALLEST, grow=1, expand=True), tick], 3, width=room)
        cells.append(named(spoken(total_label(name, total), _("Their pile is in") if is_in else ""), cell))
    lines = [row(cells[start : start + columns], 0, expand=True) for start in range(0, len(cells), columns)]
    return ft.Container(column(lines, 0), height=TOTALS, padding=ft.Padding.symmetric(horizontal=8), **ground())
