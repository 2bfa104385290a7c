"""Adding a round as bare points, or a penalty or handicap."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.refusal import Stale
from scorekeeper.table.commands import Adjust, SavePoints
from scorekeeper.ui.device import Device
from scorekeeper.ui.views.numbers import Numbers, numbers_screen
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import header
from scorekeeper.ui.wiring import orders
from scorekeeper.ui.wiring.visit import Visit
from scorekeeper.words.locale import _
from scorekeeper.words.rounds import rounds_of


def _form(device: Device, match_id: str, page: str) -> Numbers:
    """In an adjustment, a player left alone gets 0."""
    snapshot = device.club.scoring.view(device.key, match_id)
    seats = snapshot.match.seats
    blank = (
        Numbers(typed=("0",) * seats, note="")
        if page == "adjust"
        else Numbers(typed=("",) * seats, base=str(snapshot.log.turn))
    )
    return device.memory.recall(Numbers, f"{match_id} {page}") or blank


def _change(device: Device, match_id: str, page: str, change: Callable[[Numbers], Numbers]) -> None:
    device.memory.keep(change(_form(device, match_id, page)), f"{match_id} {page}")


async def _save(device: Device, match_id: str, page: str) -> None:
    form, seen = _form(device, match_id, page), device.club.scoring.view(device.key, match_id)
    if form.points is None or device.where.address.page != page:
        return
    if form.note is None and form.base != str(seen.log.turn):  # Perhaps this very round has been saved.
        _change(device, match_id, page, lambda now: now.model_copy(update={"base": str(seen.log.turn)}))
        raise Stale("stale")
    await orders.send(device, seen, SavePoints(form.points) if form.note is None else Adjust(form.points, form.note))
    device.memory.forget(Numbers)
    device.where.to()


def _screen(device: Device, visit: Visit, page: str, top: ft.Control, save_words: str) -> ft.Control:
    match, form = visit.match, _form(device, visit.match.id, page)
    is_odd = form.note is None and form.points and not match.game.could_score(form.points, match.rules)
    doubt = rounds_of(match.game).impossible() if is_odd else ""
    save = partial(device.do, partial(_save, device, match.id, page))
    return numbers_screen(top, match, form, doubt, partial(_change, device, match.id, page), (save_words, save))


@component
def PointsOnly(device: Device, visit: Visit) -> ft.Control:
    top = header(_("Points only"), _("As on a paper sheet"), device.where.to)
    return _screen(device, visit, "points", top, rounds_of(visit.match.game).save())


@component
def NewAdjustment(device: Device, visit: Visit) -> ft.Control:
    top = header(_("Penalty or handicap"), _("It changes the totals, and nothing else"), device.where.to)
    return _screen(device, visit, "adjust", top, _("Save adjustment"))
