"""Entering a round of any other game: the players' rows, or one player's own points, over a keypad of digits."""

from typing import Any

import flet as ft

from scorekeeper.games.game import MOST_POINTS
from scorekeeper.games.other import Enter, EnterAll
from scorekeeper.i18n.locale import _, p_
from scorekeeper.refusal import Illegal
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController, PanelLayout, shared_out
from scorekeeper.ui.panels.prompts import PROMPT, Foot, Prompt, Question, beside_icon, recap, saving, sending
from scorekeeper.ui.panels.rows import TOTALS, RowLayout, Score, score_figures, scores, totals_strip, use_row
from scorekeeper.ui.widgets.basics import CENTRE, UNCLIPPED, icon_button, line, row
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.digits import Digits, digit_keys, digit_rows, shown
from scorekeeper.ui.widgets.keys import GAP
from scorekeeper.ui.widgets.measure import text_width


def _typing(now: Entering) -> Digits:
    """The number is the table's. The hand holds only what was last typed, for a sign that has no digits yet."""
    points, (replaces, colon, typed) = now.points[now.seat], now.cursor.keys.partition(":")
    own = Digits.model_validate({"typed": typed, "replaces": replaces if colon else "all"})
    return own if colon and own.number == points else Digits(typed="" if points is None else str(points))


def _press(controller: EntryController, pressed: str) -> None:
    def press(now: Entering) -> tuple[object, Cursor]:
        typing = _typing(now).after(pressed)
        if abs(typing.number or 0) > MOST_POINTS:
            raise Illegal("digit-refused", limit=MOST_POINTS)
        return Enter(now.seat, typing.number), now.with_cursor(keys=f"{typing.replaces}:{typing.typed}")

    controller.press(press)


def _choose(controller: EntryController, seat: int) -> None:
    controller.press(lambda now: (None, Cursor(seat=seat)))


def _move_on(controller: EntryController) -> None:
    def press(now: Entering) -> tuple[None, Cursor]:
        order = [(now.seat + step) % now.match.seats for step in range(1, now.match.seats)]
        return None, Cursor(seat=next((seat for seat in order if now.points[seat] is None), order[0]))

    controller.press(press)


def _rest_nothing(controller: EntryController) -> None:
    controller.press(lambda now: (EnterAll(0), Cursor(seat=now.seat)))


@component
def PointsEntry(now: Entering, controller: EntryController, size: Size) -> ft.Control:
    room, typed, is_shared = PanelLayout.within(size), _typing(now).typed, now.own is None
    key_rows = digit_rows(room.keys)
    key = Size(room.keys, room.key_height(key_rows, now.match.seats, PROMPT))
    height = room.for_rows(key_rows, key.height, PROMPT)
    if now.sends_pile:
        rows, gap = [totals_strip(now, room.rows), Call(_own_points, typed, Size(room.rows, height - TOTALS))], 0.0
        question, news = Question(p_("other", "Your points?")), ""
        foot = sending(now, now.points[now.seat] is not None, room.keys)
    else:
        rows, gap = _rows(now, controller, typed, Size(room.rows, height))
        question, news = Question(p_("other", "{name}’s points?", name=now.short_names[now.seat])), recap(now)
        finish = now.finishes and Call(icon_button, ft.Icons.SPORTS_SCORE, _("Finish match"), now.finishes)
        foot = Call(Foot, finish, saving(now, controller, beside_icon(room.keys) if finish else room.keys))
    rest = p_("other", "Rest 0"), Call(_rest_nothing, controller) if is_shared and None in now.points else None
    keys = Call(digit_keys, Call(_press, controller), Call(_move_on, controller) if is_shared else None, rest, key)
    prompt = Call(Prompt, question, now.remark, news, None, None, room.keys, PROMPT)
    return room.use_filled(rows, gap, [prompt, keys], foot)


def _rows(now: Entering, controller: EntryController, typed: str, size: Size) -> tuple[list[Call], float]:
    """In two columns, where one would not hold them."""
    seats = now.match.seats
    across = 1 if seats * (theme.TOUCH + 1) <= size.height else 2
    down = -(-seats // across)
    height, gap = shared_out(size.height, down, 120)
    width = (size.width - GAP * (across - 1)) / across
    shape = RowLayout(Size(width, height), min(width * 0.36, 200))
    numbers = ["" if points is None else str(points) for points in now.points]
    rows = [
        Call(_PlayerRow, controller, seat, score, typed if score.is_lit else numbers[seat], shape)
        for seat, score in enumerate(scores(now, shape))
    ]
    return rows if across == 1 else [Call(_Pair, width, *rows[top::down]) for top in range(down)], gap


@component
def _Pair(width: float, *rows: Call) -> ft.Control:
    return row([ft.Container(each(), width=width) for each in rows], GAP)


@component
def _PlayerRow(controller: EntryController, seat: int, score: Score, typed: str, shape: RowLayout) -> ft.Control:
    ink = theme.ON_PAPER if score.is_lit else theme.INK if typed else theme.MUTED
    figures = [*score_figures(score, shape, shows_change=False), Call(_slip, typed, ink, score.is_lit, shape)]
    return use_row(score, "", shape, Call(_choose, controller, seat), figures)


def _slip(typed: str, ink: str, is_lit: bool, shape: RowLayout) -> ft.Control:
    """This round's points, on a slip of paper while they are being typed."""
    width, height = shape.keys - 8, min(shape.size.height - 10, 60)
    size = max(theme.SMALLEST, min(shape.letters[1] * 0.95, (width - 4) / text_width(shown(typed), True)))
    place: dict[str, Any] = {"right": 6, "top": (shape.size.height - height) / 2, "width": width, "height": height}
    number, fill = (
        line(shown(typed), size, ink, bold=True, grow=1, semantics_label=""),
        theme.PAPER if is_lit else theme.WELL,
    )
    return ft.Container(number, bgcolor=fill, border_radius=10, alignment=CENTRE, clip_behavior=UNCLIPPED, **place)


def _own_points(typed: str, size: Size) -> ft.Control:
    label = p_("other", "Your points: {points}", points=typed or "?")
    number = line(shown(typed), min(64, size.height * 0.5), theme.ON_PAPER, bold=True, grow=1, semantics_label=label)
    slip = ft.Container(
        number, bgcolor=theme.PAPER, border_radius=16, alignment=CENTRE, width=280, height=min(120, size.height - 12)
    )
    return ft.Container(slip, height=size.height, alignment=CENTRE)
