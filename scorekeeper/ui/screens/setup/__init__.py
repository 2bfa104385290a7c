"""Set-up: a new game, the next game at a table, or the same match with a new line-up."""

import uuid
from dataclasses import replace
from functools import partial

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.match.players import line_up
from scorekeeper.refusal import Malformed, TableMovedOn, Unconfirmed
from scorekeeper.table.seating import Start
from scorekeeper.ui.device import Device
from scorekeeper.ui.screens.setup.chairs import first_dealer, total_for
from scorekeeper.ui.screens.setup.form import Offers, setup_screen
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.fields import whole_number
from scorekeeper.ui.wiring.asking import ask
from scorekeeper.ui.wiring.setup import Setup, at_table, change_setup, current_setup
from scorekeeper.ui.wiring.visit import Visit, visit_to
from scorekeeper.words.locale import _
from scorekeeper.words.sentences import say


@component
def NewGame(device: Device, visit: Visit | None = None) -> ft.Control:
    tables = device.club.seating.tables(device.key) if device.host.address and not visit else []
    offers = Offers(device.club.people.to_offer(device.key), tables, partial(at_table, device))
    start = partial(device.do, partial(_start, device))
    return setup_screen(current_setup(device), None, offers, partial(change_setup, device), start, device.where.to)


@component
def LineUp(device: Device, visit: Visit) -> ft.Control:
    offers = Offers(device.club.people.to_offer(device.key), [], partial(at_table, device))
    start = partial(device.do, partial(_carry_on, device, visit.match.id))
    return setup_screen(
        current_setup(device), visit.match, offers, partial(change_setup, device), start, device.where.to
    )


def _start_of(form: Setup, carried: Match | None) -> Start:
    players = line_up(form.game, [chair.player for chair in form.taken])
    rules = form.rules[form.game_id].rules(form.game, first_dealer=first_dealer(form, carried))
    return Start(str(uuid.uuid4()), form.game, players, rules, form.table, form.after, revision=form.revision)


async def _start(device: Device) -> None:
    if device.where.address.page != "new":  # A second tap.
        return
    try:
        number = await device.club.seating.start(device.key, _start_of(current_setup(device), None))
    except TableMovedOn:
        if device.where.address.base:
            device.where.to()
        else:
            change_setup(device, lambda form: at_table(device, form, None))
        raise
    device.where.go(f"/table/{number}")
    device.memory.forget(Setup)


async def _carry_on(device: Device, match_id: str, confirmed: bool = False) -> None:
    if device.where.address.page != "line-up":
        return
    device.lag.check()
    form, visit, totals = current_setup(device), visit_to(device, match_id), []
    start = _start_of(form, visit.match)
    for position, chair in enumerate(form.taken, 1):
        if (total := whole_number(total_for(chair, visit.match))) is None:
            raise Malformed("total-unreadable").at(position=position)
        totals.append(total)
    start = replace(start, carry=tuple(totals), revision=visit.snapshot.log.revision, confirmed=confirmed)
    try:
        number = await device.club.seating.start(device.key, start)
    except Unconfirmed as question:
        agree = partial(device.do, partial(_carry_on, device, match_id, True))
        ask(device, _("Something is half entered"), say(question), _("Drop it and carry on"), agree)
        return
    device.where.go(f"/table/{number}")
    device.memory.forget(Setup)
    device.notices.mention(_("Carried on with the new line-up."))
