"""A number for each player, on our own keypad: a points-only round, or an adjustment."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.games.game import Points, put
from scorekeeper.i18n.figures import shortened
from scorekeeper.i18n.locale import _, p_
from scorekeeper.i18n.sentences import say
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.entry.saved_round import panel_screen, panel_size
from scorekeeper.ui.panels.number_pad import Digits, NumberPad, PlayerGrid, Replaces, next_seat
from scorekeeper.ui.panels.prompts import PROMPT, Prompt, Question, save_button
from scorekeeper.ui.widgets.basics import UNCLIPPED, column, ground, line, row, seat_mark, tappable
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.keys import GAP
from scorekeeper.ui.widgets.measure import names_within
from scorekeeper.ui.widgets.remembered import Remembered

NOTE = 60
"""The height of the note's field, with its margin."""


class TypedNumbers(Remembered):
    """A form with a number for each player."""

    stored_as = "Numbers"

    typed: tuple[str, ...]
    limit: int
    note: str | None = None
    """None where the entry has no note."""
    seat: int = 0
    replaces: Replaces = "all"
    base: str = ""
    """What the match had when this was opened, to tell whether someone else got there first."""
    players: tuple[int, ...] = ()
    """The line-up that it was opened for."""
    is_refused: bool = False
    """The last digit would have passed the limit."""

    @property
    def points(self) -> Points | None:
        return None if any(not typed.lstrip("-") for typed in self.typed) else tuple(map(int, self.typed))

    @property
    def refusal(self) -> str:
        return say(Illegal("digit-refused", limit=self.limit)) if self.is_refused else ""

    def choose(self, seat: int) -> "TypedNumbers":
        return self.model_copy(update={"seat": seat % len(self.typed), "replaces": "all", "is_refused": False})

    def move_on(self) -> "TypedNumbers":
        return self.choose(next_seat(self.seat, [Digits(typed=typed).number for typed in self.typed]))

    def press(self, pressed: str) -> "TypedNumbers":
        try:
            typing = Digits(typed=self.typed[self.seat], replaces=self.replaces).after(pressed, self.limit)
        except Illegal:
            return self.model_copy(update={"is_refused": True})
        changes = {"typed": put(self.typed, self.seat, typing.typed), "replaces": typing.replaces, "is_refused": False}
        return self.model_copy(update=changes)


ChangeNumbers = Callable[[Callable[[TypedNumbers], TypedNumbers]], object]


def keypad_screen(
    top: ft.Control,
    pad: NumberPad,
    body: Sequence[ft.Control | None],
    question: Question,
    doubt: str,
    change: ChangeNumbers,
    save: ft.Control,
) -> ft.Control:
    """A form's screen, with the number pad under or beside its `body`."""
    keys = pad.keys(lambda pressed: change(lambda now: now.press(pressed)), partial(change, TypedNumbers.move_on))
    prompt = Call(Prompt, question, doubt, "", None, None, pad.key_row.width, PROMPT)
    return panel_screen(top, _Panel(pad, Call(column, body, GAP), prompt, keys, Call(lambda: save)))


@component
def _Panel(pad: NumberPad, body: Call, prompt: Call, keys: Call, save: Call) -> ft.Control:
    return pad.layout.use_filled([body], 0, [prompt, keys], save)


def numbers_screen(
    top: ft.Control, match: Match, form: TypedNumbers, doubt: str, change: ChangeNumbers, save: tuple[str, Action]
) -> ft.Control:
    """A screen that asks for a number for everyone at the table. `save` is its button's words and action."""
    pad = NumberPad.within(panel_size(), match.seats)
    room = pad.players
    note = None
    if form.note is not None:
        typed = Typed(form.note, lambda words: change(lambda now: now.model_copy(update={"note": words})), form.base)
        note = row([field(typed, _("Note, such as “revoke”"))], margin=ft.Margin.only(top=6))
        room = Size(room.width, room.height - NOTE)
    grid = PlayerGrid.within(room, match.seats, 64)
    cells = [Call(_player, match, form, seat, grid, change) for seat in range(match.seats)]
    players = column([draw() for draw in grid.rows(cells)], grid.gap)
    names = shortened(match.names, 10)
    question = Question(p_("other", "{name}’s points?", name=names[form.seat]))
    name, on_save = save
    blank = [names[seat] for seat, typed in enumerate(form.typed) if not typed.lstrip("-")]
    if blank:
        button = save_button(name, _("{name}’s points to enter", name=blank[0]), None, pad.key_row.width)
    else:
        button = save_button(name, name, on_save, pad.key_row.width)
    return keypad_screen(top, pad, [players, note], question, form.refusal or doubt, change, button)


def _player(match: Match, form: TypedNumbers, seat: int, grid: PlayerGrid, change: ChangeNumbers) -> ft.Control:
    typed = form.typed[seat]
    is_lit = seat == form.seat
    height = grid.cell.height
    name = names_within(match.names, 17, grid.cell.width - grid.slip_room - 22)[seat]
    layers = [
        ft.Container(clip_behavior=UNCLIPPED, **ground(is_lit)),
        seat_mark(match.colours[seat], height - 16, left=6, top=8),
        line(name, 17, bold=True, grow=1, left=18, top=height / 2 - 10),
        grid.slip(typed, is_lit, 24)(),
    ]
    return tappable(
        _("Points for {name}: {points}", name=match.names[seat], points=typed or "?"),
        ft.Stack(layers, fit=ft.StackFit.EXPAND),
        partial(change, lambda now: now.choose(seat)),
        selected=is_lit,
        height=height,
    )
