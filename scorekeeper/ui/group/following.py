"""A match that another phone is scoring: watching it, entering your own pile, and taking over."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.refusal import Stale
from scorekeeper.services.commands import Pile, TakeOver, Written
from scorekeeper.services.protocol import RemoteScorer, View
from scorekeeper.sync.group.shared_round import rebased
from scorekeeper.ui import theme
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.display import Size
from scorekeeper.ui.entry.local_draft import LocalDraftController
from scorekeeper.ui.group.status import member_of, membership_of, scorer_words
from scorekeeper.ui.group.trouble import piles_words
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Cursor, Entering, entry_width
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import apart, button, column, icon_button, row, squeezed
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.remembered import Remembered

FOOT = 56
TAKE_OVER = 168
PILE_TALLEST = 900
PILE_WIDEST = 520


class OwnPile(Remembered):
    """A player's pile, with taps that have not been sent."""

    stored_as = "OwnPile"

    entered: dict[str, Any]
    base: dict[str, Any] | None = None
    """The round without those taps. Only the difference is sent, so nothing that has arrived since is erased."""
    cursor: Cursor


def pile_words(state: str) -> str:
    return {
        "unsent": _("Not sent yet. The scorer does not have it."),
        "sent": _("On its way. The scorer does not have it yet."),
        "received": _("The scorer has it."),
        "stands": _("The scorer has yours, in place of what was entered before."),
        "overruled": _("Your pile was changed on another phone. This is what counts now."),
    }.get(state, "")


@component
def Following(device: Device, view: View, remote_scorer: RemoteScorer) -> ft.Control:
    """Taking over is at the top, away from where Save was on the phone that has just been taken over from."""
    use_awake(device)

    def go_back_to_being_the_scoreboard() -> None:
        if member_of(device).peers.is_scoreboard:
            device.navigator.go(membership_of(device).route(as_scoreboard=True))

    ft.use_effect(go_back_to_being_the_scoreboard, [])
    size = device.display.size
    width = size.width - 2 * GUTTER
    scorer = squeezed(scorer_words(remote_scorer.scorer), 15, width - theme.TOUCH - TAKE_OVER - 8, bold=True)
    take_over = partial(requests.submit, device, view, TakeOver())
    top = [
        icon_button(ft.Icons.ARROW_BACK, _("Back"), partial(device.navigator.go, "/")),
        ft.Semantics(content=scorer, header=True, live_region=True, expand=True),
        button(_("Take over scoring"), take_over, height=theme.TOUCH, width=TAKE_OVER, room=TAKE_OVER),
    ]
    board = Scoreboard(device, view, Size(width, size.height - HEADER - 12 - GUTTER - FOOT), True)
    foot = _foot(device, remote_scorer, width)
    return framed(row(top, 4, height=HEADER + 6), ft.Container(board, expand=True), foot, size.width)


def _foot(device: Device, remote_scorer: RemoteScorer, width: float) -> ft.Control:
    said = pile_words(remote_scorer.pile) if remote_scorer.pile in ("unsent", "sent") else ""
    if remote_scorer.seat is None and remote_scorer.has_said:
        return ft.Container(apart(squeezed(said, 14, width, theme.ACCENT)), height=FOOT - 6)
    enter = partial(device.navigator.to, "pile")
    return button(_("Enter my pile"), enter, "main", detail=said, height=FOOT - 6, room=width)


@dataclass(frozen=True)
class PileController(LocalDraftController):
    """Keeps a player's taps on this phone until they are sent."""

    seat: int
    round: str

    def is_open(self) -> bool:
        return _round_of(self.device.client.view(self.match_id)) == self.round

    def entering(self) -> Entering:
        view = self.device.client.view(self.match_id)
        match, entered = view.match, view.draft.entered
        own = self.device.memory.recall(OwnPile, self.round)
        if own:
            read = match.game.draft_type.model_validate
            base = read(own.base) if own.base else entered
            entered = rebased(match.game, entered, base, read(own.entered), self.seat, match.seats)
        cursor = own.cursor if own else Cursor(seat=self.seat)
        return Entering(match, entered, view.totals, cursor, self.seat, view.match.tiebreak, sends_pile=self.save)

    def keep(self, entered: Written, cursor: Cursor) -> None:
        base = self.device.client.view(self.match_id).draft.entered.model_dump(mode="json")
        self.device.memory.keep(OwnPile(entered=entered, base=base, cursor=cursor), self.round, is_tap=True)

    def save(self) -> None:
        async def send() -> None:
            if not self.is_open():
                raise Stale("pile-too-late")
            pile = Pile(self.entering().entered.model_dump(mode="json"), self.seat)
            await requests.send(self.device, self.device.client.view(self.match_id), pile)
            self.device.memory.forget(OwnPile)

        self.device.do(send)


def _round_of(view: View) -> str:
    return f"{view.match.id} {view.match.played} {view.match.seatings[-1]}"


@component
def PileScreen(device: Device, view: View, remote_scorer: RemoteScorer) -> ft.Control:
    use_awake(device)
    match = view.match
    size = device.display.size
    to = device.navigator.to
    is_low_and_wide = size.height <= min(size.width, 540)
    width = min(entry_width(size), size.width if is_low_and_wide else PILE_WIDEST)
    detail = dotted(rounds_of(match.game).name(match.played + 1), scorer_words(remote_scorer.scorer))
    sheet = icon_button(ft.Icons.LIST_ALT, _("Score sheet"), partial(to, "sheet"))
    if remote_scorer.seat is None:
        say_who = button(_("Say which player you are"), partial(device.navigator.go, "/who"), "main")
        body = scrolling([empty_state(_("This phone has no seat at this table"), "", say_who)])
    elif remote_scorer.piles == "ended":
        state = empty_state(piles_words("ended"), pile_words(remote_scorer.pile), button(_("Watch"), to, "main"))
        body = scrolling([state])
    else:
        controller = PileController(device, match.id, remote_scorer.seat, _round_of(view))
        room = Size(width, min(size.height, PILE_TALLEST) - HEADER - 6 - GUTTER)
        pile = keyed((controller.round, device.display.uses_keyboard), _Pile)(controller, room)
        # At the foot, the keys stay under the finger when a strip of trouble appears at the head.
        body = column([pile], 0, alignment=ft.MainAxisAlignment.END, expand=True)
    return framed(header(_("My pile"), detail, to, sheet, width=width), body, widest=width, least_side=0)


@component
def _Pile(controller: PileController, size: Size) -> ft.Control:
    device = controller.device
    view = device.client.view(controller.match_id)
    if not view.remote_scorer or not controller.is_open():
        return apart(ft.Container())
    entering = controller.entering()
    ticked = member_of(device).piles.seats_received(view.match.id)
    said = pile_words(view.remote_scorer.pile)
    if entering.entered != view.draft.entered:
        ticked.discard(controller.seat)
        said = ""
    entering = replace(entering, remark=said or device.notices.remark, piles_in=sorted(ticked))
    return column([panel_for(view.match.game).entry(entering, controller, size)], 0, height=size.height)
