"""Adding a round as bare points, or a penalty or handicap."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.entries import MOST_ADJUSTMENT
from scorekeeper.refusal import Stale
from scorekeeper.services.commands import Adjust, SavePoints
from scorekeeper.services.protocol import View
from scorekeeper.ui.entry.numbers import TypedNumbers, numbers_screen
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import header


def _form(device: Device, match_id: str, page: str) -> TypedNumbers:
    """What has been typed for this line-up, or else a blank form. An adjustment starts everyone on 0."""
    view = device.client.view(match_id)
    seats = view.match.seats
    players = view.match.seatings[-1]
    blank = (
        TypedNumbers(typed=("0",) * seats, limit=MOST_ADJUSTMENT, note="", players=players)
        if page == "adjust"
        else TypedNumbers(
            typed=("",) * seats, limit=view.match.game.most_points, base=str(view.round_id), players=players
        )
    )
    form = device.form(TypedNumbers)
    return form if form and form.players == blank.players else blank


def _change(device: Device, match_id: str, page: str, change: Callable[[TypedNumbers], TypedNumbers]) -> None:
    device.fill(change(_form(device, match_id, page)))


async def _save(device: Device, match_id: str, page: str) -> None:
    form = _form(device, match_id, page)
    seen = device.client.view(match_id)
    if form.points is None or device.navigator.address.page != page:
        return
    if form.note is None and form.base != str(seen.round_id):  # Perhaps this very round has been saved.
        _change(device, match_id, page, lambda now: now.model_copy(update={"base": str(seen.round_id)}))
        raise Stale("stale")
    command = SavePoints(form.points) if form.note is None else Adjust(form.points, form.note)
    await requests.send(device, seen, command)
    device.navigator.to()


def _screen(device: Device, view: View, page: str, top: ft.Control, save_words: str) -> ft.Control:
    match = view.match
    form = _form(device, view.match.id, page)
    is_odd = form.note is None and form.points and not match.game.could_score(form.points, match.rules)
    doubt = rounds_of(match.game).impossible() if is_odd else ""
    save = partial(device.do, partial(_save, device, match.id, page))
    return numbers_screen(top, match, form, doubt, partial(_change, device, match.id, page), (save_words, save))


@component
def PointsOnly(device: Device, view: View) -> ft.Control:
    top = header(_("Points only"), _("Type what each player scored"), device.navigator.to)
    return _screen(device, view, "points", top, rounds_of(view.match.game).save())


@component
def NewAdjustment(device: Device, view: View) -> ft.Control:
    top = header(_("Penalty or handicap"), _("It changes the totals, and nothing else"), device.navigator.to)
    return _screen(device, view, "adjust", top, _("Save adjustment"))
