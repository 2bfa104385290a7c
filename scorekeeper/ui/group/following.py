"""A match that another phone is scoring: watching it, entering your own pile, and taking over."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.players import naming
from scorekeeper.services.commands import Pile, TakeOver
from scorekeeper.services.protocol import RemoteScorer, View
from scorekeeper.ui import theme
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.display import Size
from scorekeeper.ui.group.status import piles_words, scorer_words
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Cursor, Entering, Press, entry_width
from scorekeeper.ui.shell import requests as orders
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_view
from scorekeeper.ui.widgets.basics import apart, button, column, icon_button, row, squeezed
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.remembered import Remembered

FOOT = 52
TAKE_OVER = 168
PILE_WIDEST = 520


class OwnPile(Remembered):
    stored_as = "OwnPile"

    entered: dict[str, Any]
    cursor: Cursor


@component
def Following(device: Device, view: View, elsewhere: RemoteScorer) -> ft.Control:
    """Taking over is at the top, away from where Save was on the phone that has just been taken over from."""
    use_awake(device)
    size, has_pile = device.display.size, elsewhere.seat is not None or not elsewhere.has_said
    width = size.width - 2 * GUTTER
    scorer = squeezed(scorer_words(elsewhere.scorer), 15, width - theme.TOUCH - TAKE_OVER - 8, bold=True)
    take_over = partial(orders.order, device, view, TakeOver())
    top = [
        icon_button(ft.Icons.ARROW_BACK, _("Back"), partial(device.navigator.go, "/")),
        ft.Semantics(content=scorer, header=True, live_region=True, expand=True),
        button(_("Take over scoring"), take_over, height=theme.TOUCH, width=TAKE_OVER, room=TAKE_OVER),
    ]
    board = Scoreboard(device, view, Size(width, size.height - HEADER - 12 - GUTTER - FOOT * has_pile), True)
    foot = (
        button(_("Enter my pile"), partial(device.navigator.to, "pile"), "main", height=FOOT - 6) if has_pile else None
    )
    return framed(row(top, 4, height=HEADER + 6), ft.Container(board, expand=True), foot, size.width)


@dataclass(frozen=True)
class PileController:
    """Its taps stay on this phone until they are sent. It is bound to the round that it was drawn for."""

    device: Device = field(repr=False)
    match_id: str
    seat: int
    round: str

    def entering(self, view: View) -> Entering:
        match, own = view.match, self.device.memory.recall(OwnPile, self.round)
        entered = view.draft.entered
        if own:
            entered = match.game.with_pile(entered, match.game.draft_type.model_validate(own.entered), self.seat)
        cursor = own.cursor if own else Cursor(seat=self.seat)
        return Entering(match, entered, view.totals, cursor, self.seat, view.draft.tiebreak, sends_pile=self.save)

    def press(self, press: Press) -> None:
        async def apply() -> None:
            if _round_of(view := self.device.client.view(self.match_id)) == self.round:
                with naming(view.match.names):
                    tap, cursor = press(now := self.entering(view))
                    entered = now.entered if tap is None else view.match.game.tap(now.entered, tap)
                self.device.memory.keep(
                    OwnPile(entered=entered.model_dump(mode="json"), cursor=cursor), self.round, is_tap=True
                )

        self.device.do(apply)

    def save(self) -> None:
        async def send() -> None:
            view = self.device.client.view(self.match_id)
            if _round_of(view) != self.round:
                view = replace(view, turn=-1)  # It is refused as late.
            await orders.send(self.device, view, Pile(self.entering(view).entered.model_dump(mode="json"), self.seat))
            self.device.memory.forget(OwnPile)

        self.device.do(send)


def _round_of(view: View) -> str:
    return f"{view.match.id} {view.match.played} {view.match.seatings[-1]}"


@component
def PileScreen(device: Device, view: View, elsewhere: RemoteScorer) -> ft.Control:
    use_awake(device)
    match, size, to = view.match, device.display.size, device.navigator.to
    width = min(entry_width(size), PILE_WIDEST if size.height > size.width or size.height > 540 else size.width)
    detail = dotted(rounds_of(match.game).name(match.played + 1), scorer_words(elsewhere.scorer))
    top = header(
        _("My pile"), detail, to, icon_button(ft.Icons.LIST_ALT, _("Score sheet"), partial(to, "sheet")), width=width
    )
    if elsewhere.seat is None:
        say_who = button(_("Say which player you are"), partial(device.navigator.go, "/who"), "main")
        body = scrolling([empty_state(_("This phone has no seat at this table"), "", say_who)])
    elif elsewhere.piles == "ended":
        body = scrolling([empty_state(piles_words("ended"), "", button(_("Watch"), to, "main"))])
    else:
        controller = PileController(device, match.id, elsewhere.seat, _round_of(view))
        body = keyed((controller.round, device.display.uses_keyboard), _Pile)(
            controller, Size(width, min(size.height, 760) - HEADER - 6 - GUTTER)
        )
    return framed(top, body, widest=width, least_side=0)


@component
def _Pile(controller: PileController, size: Size) -> ft.Control:
    view = use_view(controller.device, controller.match_id)
    if not view.elsewhere or _round_of(view) != controller.round:
        return apart(ft.Container())
    said = {"sent": _("Sent. The scorer saves the round."), "waiting": _("Sending…")}.get(view.elsewhere.pile, "")
    said = "" if controller.device.memory.recall(OwnPile, controller.round) else said
    piles_in = [
        seat
        for seat, points in enumerate(view.match.game.preview(view.draft.entered, view.match.rules))
        if points is not None
    ]
    entering = replace(controller.entering(view), remark=said or controller.device.notices.remark, piles_in=piles_in)
    return column([panel_for(view.match.game).entry(entering, controller, size)], 0, height=size.height)
