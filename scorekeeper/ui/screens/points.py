"""A number for each player, on our own keypad: a points-only round, or an adjustment."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.games.game import Points
from scorekeeper.games.models import parse
from scorekeeper.match.entries import Adjustment, PointsRound
from scorekeeper.table.commands import Adjust, ChangeEntry, SavePoints
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action
from scorekeeper.ui.hooks import component, use_kept
from scorekeeper.ui.panels.parts import GAP, SAVE, grid, is_sideways, number_key
from scorekeeper.ui.place import Place
from scorekeeper.ui.widgets.basics import STRETCH, button, column, line, row, seat_mark, tappable, text
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.words.sentences import short

MOST_DIGITS = 3
_key = partial(number_key, is_key=False)


class NumberForm:
    def __init__(self, place: Place, save: Callable[[Points, str], object], *, note: str | None = None) -> None:
        """With a note, even an empty one, it is an adjustment, and a player left alone gets 0."""
        self.place = place
        self.note = None if note is None else Typed(note)
        self.typed = ["" if note is None else "0"] * place.match.seats
        self.seat = 0
        self.save_words = "Save round" if note is None else "Save adjustment"
        self._save = save
        self._is_fresh = True

    @classmethod
    def correcting(cls, place: Place, index: int, on_stale: Action) -> "NumberForm":
        old = place.match.entries[index]
        note = old.note if isinstance(old, Adjustment) else None

        def save(points: Points, typed: str) -> None:
            new = (
                parse(PointsRound, {"points": points})
                if note is None
                else parse(Adjustment, {"adjust": points, "note": typed})
            )
            place.order(ChangeEntry(index, new), place.to("sheet"), on_stale=on_stale)

        form = cls(place, save, note=note)
        form.typed, form.save_words = list(map(str, place.match.standings.scores[index])), "Save change"
        return form

    @property
    def points(self) -> Points | None:
        return None if any(not typed.lstrip("-") for typed in self.typed) else tuple(map(int, self.typed))

    def choose(self, seat: int) -> None:
        self.seat, self._is_fresh = seat % len(self.typed), True
        self.place.device.refresh()

    def press(self, key: str) -> None:
        """The first digit after choosing a player starts their number afresh."""
        typed = self.typed[self.seat]
        if key == "-":
            typed = typed[1:] if typed.startswith("-") else f"-{typed.lstrip('0')}"
            self._is_fresh = self._is_fresh and typed != "-"
        else:
            sign, digits = "-" * typed.startswith("-"), typed.lstrip("-")
            if key == "back":
                typed = typed[:-1]
            elif self._is_fresh:
                typed = key
            elif len(digits) < MOST_DIGITS + (self.note is not None):
                typed = sign + digits.lstrip("0") + key
            self._is_fresh = False
        self.typed[self.seat] = typed
        self.place.device.refresh()

    def save(self) -> None:
        async def save() -> None:
            if self.points is not None:
                self._save(self.points, self.note.value.strip() if self.note else "")

        self.place.device.do(save)


def _adding(place: Place, make: Callable[[Points, str], Adjust | SavePoints], note: str | None) -> NumberForm:
    """A form that adds an entry. It holds on to the revision that it opened on, until told that it is stale."""

    def catch_up() -> None:
        form.place = form.place.now()

    def save(points: Points, typed: str) -> None:
        form.place.order(make(points, typed), place.back, on_stale=catch_up)

    form = NumberForm(place, save, note=note)
    return form


@component
def PointsOnly(place: Place) -> ft.Control:
    form = use_kept(lambda: _adding(place, lambda points, _: SavePoints(points), None))
    return numbers(form, header("Points only", "A round from a paper sheet", place.back))


@component
def NewAdjustment(place: Place) -> ft.Control:
    form = use_kept(lambda: _adding(place, Adjust, ""))
    return numbers(form, header("Penalty or handicap", "Changes totals, and is not a round", place.back))


def numbers(form: NumberForm, top: ft.Control) -> ft.Control:
    device, match, points = form.place.device, form.place.match, form.points
    players = [_player(form, seat, name) for seat, name in enumerate(match.names)]
    note = row([field(form.note, "Note, such as “revoke”")], margin=ft.Margin.only(top=6)) if form.note else None
    keys = [_key(digit, digit, partial(form.press, digit)) for digit in "1234567890"]
    keys += [
        _key("+/−", "Change sign", partial(form.press, "-")),
        _key("Erase", "Erase", partial(form.press, "back"), 14),
    ]
    pad = [
        grid(keys[:10], 5, theme.TOUCH),
        grid([*keys[10:], _key("Next", "Next player", lambda: form.choose(form.seat + 1), 14)], 3, theme.TOUCH),
    ]
    doubt = None
    if points is None:
        blank = next(name for name, typed in zip(match.names, form.typed, strict=True) if not typed.lstrip("-"))
        save = button(
            f"{short(blank)}: not entered yet", None, label=f"{form.save_words}: {blank} not entered yet", height=SAVE
        )
    else:
        save = button(form.save_words, form.save, "main", height=SAVE)
        if form.note is None and not match.game.could_score(points, match.rules):
            doubt = text("No possible round scores this. It will count as given.", 13, theme.ACCENT, bold=True)
    body, foot = scrolling([*players, note], GAP), [doubt, *pad, save]
    if is_sideways(device.size):
        return framed(
            device, top, row([body, scrolling(foot, GAP)], expand=True, vertical_alignment=STRETCH), widest=900
        )
    return framed(device, top, body, column(foot, GAP))


def _player(form: NumberForm, seat: int, name: str) -> ft.Control:
    typed, chosen = form.typed[seat], seat == form.seat
    value = line(typed.replace("-", "−") or "?", 22, theme.INK if typed else theme.MUTED, bold=True)
    return tappable(
        f"Points for {name}: {typed or 'not entered'}",
        row([seat_mark(seat, 28), line(name, 17, bold=True, expand=True), value]),
        partial(form.choose, seat),
        selected=chosen,
        height=50,
        padding=ft.Padding.symmetric(horizontal=10),
        bgcolor=theme.CARD,
        border=ft.Border.all(2, theme.ACCENT if chosen else theme.CARD),
    )
