"""Entering a round of any other game: the players' rows, or one player's own points, over a keypad of digits."""

import flet as ft

from scorekeeper.games.game import MOST_POINTS
from scorekeeper.games.other import Enter, EnterAll
from scorekeeper.i18n.locale import _, p_
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController
from scorekeeper.ui.panels.number_pad import Digits, NumberPad, PlayerGrid, next_seat, shown
from scorekeeper.ui.panels.prompts import PROMPT, Foot, Prompt, Question, beside_icon, recap, saving, sending
from scorekeeper.ui.panels.rows import TOTALS, RowLayout, Score, score_figures, scores, totals_strip, use_row
from scorekeeper.ui.widgets.basics import CENTRE, icon_button, line
from scorekeeper.ui.widgets.components import component


def _typing(now: Entering) -> Digits:
    """The highlighted player's number. The cursor holds what was last typed, since a bare sign is not in the draft."""
    points = now.points[now.seat]
    replaces, colon, typed = now.cursor.keys.partition(":")
    if colon:
        own = Digits.model_validate({"typed": typed, "replaces": replaces})
        if own.number == points:
            return own
    return Digits(typed="" if points is None else str(points))


def _press(controller: EntryController, pressed: str) -> None:
    def press(now: Entering) -> tuple[object, Cursor]:
        typing = _typing(now).after(pressed, MOST_POINTS)
        return Enter(now.seat, typing.number), now.with_cursor(keys=f"{typing.replaces}:{typing.typed}")

    controller.press(press)


def _choose(controller: EntryController, seat: int) -> None:
    controller.press(lambda now: (None, Cursor(seat=seat)))


def _move_on(controller: EntryController) -> None:
    controller.press(lambda now: (None, Cursor(seat=next_seat(now.seat, now.points))))


def _rest_nothing(controller: EntryController) -> None:
    controller.press(lambda now: (EnterAll(0), Cursor(seat=now.seat)))


@component
def PointsEntry(now: Entering, controller: EntryController, size: Size) -> ft.Control:
    pad = NumberPad.within(size, now.match.seats)
    width = pad.key_row.width
    typed = _typing(now).typed
    if now.sends_pile:
        own_size = Size(pad.players.width, pad.players.height - TOTALS)
        rows = [totals_strip(now, pad.players.width), Call(_own_points, typed, own_size)]
        gap = 0.0
        question = Question(p_("other", "Your points?"))
        news = ""
        foot = sending(now, now.points[now.seat] is not None, width)
    else:
        grid = PlayerGrid.within(pad.players, now.match.seats, 120)
        rows = _rows(now, controller, typed, grid)
        gap = grid.gap
        question = Question(p_("other", "{name}’s points?", name=now.short_names[now.seat]))
        news = recap(now)
        finish = now.finishes and Call(icon_button, ft.Icons.SPORTS_SCORE, _("Finish match"), now.finishes)
        foot = Call(Foot, finish, saving(now, controller, beside_icon(width) if finish else width))
    is_shared = now.own is None
    move_on = Call(_move_on, controller) if is_shared else None
    fill_rest = Call(_rest_nothing, controller) if is_shared and None in now.points else None
    keys = pad.keys(Call(_press, controller), move_on, (p_("other", "Rest 0"), fill_rest))
    prompt = Call(Prompt, question, now.remark, news, None, None, width, PROMPT, now.is_problem)
    return pad.layout.use_filled(rows, gap, [prompt, keys], foot)


def _rows(now: Entering, controller: EntryController, typed: str, grid: PlayerGrid) -> list[Call]:
    layout = RowLayout(grid.cell, grid.slip_room)
    numbers = ["" if points is None else str(points) for points in now.points]
    numbers[now.seat] = typed
    cells = [
        Call(_PlayerRow, controller, seat, score, numbers[seat], layout, grid)
        for seat, score in enumerate(scores(now, layout))
    ]
    return grid.rows(cells)


@component
def _PlayerRow(
    controller: EntryController, seat: int, score: Score, typed: str, layout: RowLayout, grid: PlayerGrid
) -> ft.Control:
    slip = grid.slip(typed, score.is_lit, layout.letters[1] * 0.95)
    figures = [*score_figures(score, layout, shows_change=False), slip]
    return use_row(score, "", layout, Call(_choose, controller, seat), figures)


def _own_points(typed: str, size: Size) -> ft.Control:
    label = p_("other", "Your points: {points}", points=typed or "?")
    number = line(shown(typed), min(64, size.height * 0.5), theme.ON_PAPER, bold=True, grow=1, semantics_label=label)
    slip = ft.Container(
        number, bgcolor=theme.PAPER, border_radius=16, alignment=CENTRE, width=280, height=min(120, size.height - 12)
    )
    return ft.Container(slip, height=size.height, alignment=CENTRE)
