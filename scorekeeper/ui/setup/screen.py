"""Set-up: a new game, the next game at a table, or the same match with a new line-up."""

import uuid
from dataclasses import replace
from functools import partial

import flet as ft

from scorekeeper.games.named import NamedRules
from scorekeeper.games.names import clean_name, name_key
from scorekeeper.i18n.locale import _
from scorekeeper.match.players import line_up
from scorekeeper.refusal import Malformed, TableMovedOn
from scorekeeper.services.commands import ChangeLineUp, SeatedPlayer
from scorekeeper.services.protocol import Role, View
from scorekeeper.services.seating import Start
from scorekeeper.ui.help.screen import show_guide
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.setup.choices import at_table, change_setup, current_setup
from scorekeeper.ui.setup.form import Offers, setup_screen
from scorekeeper.ui.setup.named_rules import NamedRulesActions, presets
from scorekeeper.ui.setup.seats import first_dealer, total_for, typed_in
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.fields import whole_number
from scorekeeper.ui.widgets.frames import dialog


@component
def NewGame(device: Device, view: View | None = None) -> ft.Control:
    # The form is for the table as it was when this was opened.
    ft.use_effect(partial(change_setup, device, lambda form: form), [])
    tables = device.services.seating.tables(device.key) if device.host.address and not view else []
    saved = device.services.named_rules.named(device.key)
    games = ft.use_memo(lambda: device.services.seating.named_games(device.key), [])
    keeping = NamedRulesActions(saved, partial(device.do, partial(_keep_rules, device)), partial(_delete_rules, device))
    offers = Offers(
        device.services.people.to_offer(device.key),
        tables,
        partial(at_table, device),
        [*presets(), *(each for each in games if each.game.id == current_setup(device).game_id), *saved[::-1]],
        keeping if device.client.grant().role == Role.OWNER else None,
        partial(_how_to_play, device),
    )
    start = partial(device.do, partial(_start, device))
    return setup_screen(current_setup(device), None, offers, partial(change_setup, device), start, device.navigator.to)


@component
def LineUp(device: Device, view: View) -> ft.Control:
    offers = Offers(view.offers, [], partial(at_table, device))
    start = partial(device.do, partial(_carry_on, device, view.match.id))
    return setup_screen(
        current_setup(device), view.match, offers, partial(change_setup, device), start, device.navigator.to
    )


def _how_to_play(device: Device) -> None:
    form = current_setup(device)
    usual = panel_for(form.game).usual_seats
    seats = next(count for count in (len(form.taken), len(form.chairs), usual) if count in form.game.players)
    rules = form.rules[form.game_id].rules_so_far(form.game)
    show_guide(device, form.game.under(rules), rules, seats)


async def _keep_rules(device: Device) -> None:
    form = current_setup(device)
    choices = form.rules[form.game_id]
    named = NamedRules(form.game, clean_name(choices.name), choices.rules(form.game))
    old = next((each for each in device.services.named_rules.named(device.key) if each.key == named.key), None)
    await _store(device, named, _("Saved “{name}”.", name=named.name), old or replace(named, deleted=True))


def _delete_rules(device: Device, named: NamedRules) -> None:
    device.do(partial(_store, device, replace(named, deleted=True), _("Deleted “{name}”.", name=named.name), named))


async def _store(device: Device, named: NamedRules, words: str, old: NamedRules) -> None:
    keep = partial(device.services.named_rules.keep, device.key)
    await keep(named)
    device.notices.tell(words, (_("Undo"), partial(device.do, partial(keep, old))))


async def _start(device: Device) -> None:
    if device.navigator.address.page != "new":  # A second tap.
        return
    form = current_setup(device)
    players = line_up(form.game, [chair.player for chair in form.taken])
    rules = form.rules[form.game_id].rules(form.game, first_dealer=first_dealer(form, None))
    start = Start(str(uuid.uuid4()), form.game, players, rules, form.table, form.after, form.revision)
    try:
        number = await device.services.seating.start(device.key, start)
    except TableMovedOn:
        if device.navigator.address.base:
            device.navigator.to()
        else:
            change_setup(device, lambda form: at_table(device, form, None))
        raise
    device.navigator.go(f"/table/{number}")


async def _carry_on(device: Device, match_id: str) -> None:
    if device.navigator.address.page != "line-up":
        return
    form = current_setup(device)
    view = device.client.view(match_id)
    seated = []
    line_up(form.game, [chair.player for chair in form.taken])
    known = {name_key(player.name): player.id for player in (*view.offers, *view.match.everyone)}
    gone = {p.id: p.name for p in view.match.players if all(name_key(c.name) != name_key(p.name) for c in form.chairs)}
    for position, chair in enumerate(form.taken, 1):
        if chair.was in gone and not chair.player_id and name_key(chair.name) not in known:
            _ask_who(device, match_id, form.chairs.index(chair), chair.name.strip(), chair.was, gone[chair.was])
            return
        if (total := whole_number(total_for(chair, view.match))) is None:
            raise Malformed("total-unreadable").at(position=position)
        seated.append(SeatedPlayer(chair.name, total, chair.player_id))

    def carried_on() -> None:
        device.navigator.to()
        device.notices.mention(_("The match goes on with these players."))

    await requests.confirm_and_send(
        device, view, ChangeLineUp(tuple(seated), first_dealer(form, view.match)), carried_on
    )


def _ask_who(device: Device, match_id: str, seat: int, name: str, was: str, old_name: str) -> None:
    def answer(player_id: str) -> None:
        device.navigator.close()
        change_setup(device, lambda form: typed_in(form, seat, player_id=player_id, was=player_id))
        device.do(partial(_carry_on, device, match_id))

    def question() -> ft.Control:
        return dialog(
            _("Who is {name}?", name=name),
            device.navigator.close,
            button(_("A new name for {name}", name=old_name), partial(answer, was)),
            button(_("A new player"), partial(answer, "")),
        )

    device.navigator.show(question, is_question=True)
