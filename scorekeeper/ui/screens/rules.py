"""Changing a match's target and house rules, and asking for whatever the new ones need of a saved round."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.match.entries import CardRound, Entry, PointsRound, read_entry, write_entry
from scorekeeper.match.match import Match
from scorekeeper.table.commands import ChangeEntry, ChangeRules, with_rules
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action
from scorekeeper.ui.views.house_rules import ChangeChoices, RuleChoices, rules_form
from scorekeeper.ui.views.reworking import reworking
from scorekeeper.ui.widgets.basics import button, text
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.ui.wiring import orders
from scorekeeper.ui.wiring.desks import Rework, ReworkDesk, line_of
from scorekeeper.ui.wiring.visit import Visit, lines_of
from scorekeeper.words.locale import _, n_
from scorekeeper.words.matches import entry_name
from scorekeeper.words.rounds import rounds_of
from scorekeeper.words.sentences import title_of


class NewRules(Frozen):
    choices: RuleChoices
    repairs: dict[int, dict[str, Any]] | None = None
    """By line of the sheet. None until Save has found rounds that need something."""
    revision: int = 0
    """Of the sheet that those lines are on."""


def _scope(match: Match) -> str:
    """Rules changed on another device show here at once, rather than being overwritten unseen."""
    return f"{match.id} {match.whole_rules.model_dump_json(exclude={'first_dealer'})}"


def _form(device: Device, match_id: str) -> tuple[Match, NewRules]:
    snapshot = device.club.scoring.view(device.key, match_id)
    match = snapshot.match
    form = device.memory.recall(NewRules, _scope(match)) or NewRules(
        choices=RuleChoices.of(match.game, match.whole_rules)
    )
    return match, form if form.revision == snapshot.log.revision else NewRules(choices=form.choices)


def _change(device: Device, match_id: str, change: Callable[[RuleChoices], RuleChoices]) -> None:
    match, form = _form(device, match_id)
    device.memory.forget(Rework)
    device.memory.keep(NewRules(choices=change(form.choices)), _scope(match))


def _unfit(match: Match, form: NewRules) -> list[int]:
    """The lines that the new rules cannot score, and that have not been seen to."""
    ruled = with_rules(match, form.choices.rules(match.game))
    lines = enumerate(lines_of(match))
    return [
        line for line, (back, index) in lines if ruled.part(back).misfit(index) and line not in (form.repairs or {})
    ]


async def _save(device: Device, match_id: str, repair: tuple[int, Entry] | None = None) -> None:
    (match, form), seen = _form(device, match_id), device.club.scoring.view(device.key, match_id)
    rules, repairs = form.choices.rules(match.game, first_dealer=match.rules.first_dealer), dict(form.repairs or {})

    def leave() -> None:
        device.memory.forget(NewRules)
        device.where.to()

    if repair:
        repairs[repair[0]] = write_entry(match.game, repair[1])
    form = NewRules(choices=form.choices, repairs=repairs, revision=seen.log.revision)
    device.memory.keep(form, _scope(match))
    device.memory.forget(Rework)
    if rules == match.whole_rules:
        leave()
    elif not _unfit(match, form):
        lines = lines_of(match)
        changes = (
            ChangeEntry(lines[at][1], read_entry(match.game, entry), lines[at][0]) for at, entry in repairs.items()
        )
        await orders.confirm_and_send(device, seen, ChangeRules(rules, tuple(changes)), leave)


class _Desk(ReworkDesk):
    def match(self) -> Match:
        match, form = _form(self.device, self.match_id)
        return with_rules(match, form.choices.rules(match.game))

    async def finished(self, entry: CardRound) -> None:
        await _save(self.device, self.match_id, (self.line, entry))

    async def keep_points(self) -> None:
        """For a round that nobody remembers, or that was dealt another way."""
        part, _back, index = line_of(_form(self.device, self.match_id)[0], self.line)
        await _save(self.device, self.match_id, (self.line, PointsRound(points=part.standings.scores[index])))


@component
def RulesScreen(device: Device, visit: Visit) -> ft.Control:
    match, form = _form(device, visit.match.id)
    change = partial(_change, device, match.id)
    if form.repairs is not None and (unfit := _unfit(match, form)):
        repair = keyed(unfit[0], _Repair)(
            _Desk(device, match.id, unfit[0]), len(unfit), partial(change, lambda choices: choices)
        )
        return ft.Container(repair)
    return house_rules(
        match, form.choices, change, partial(device.do, partial(_save, device, match.id)), device.where.to
    )


@component
def _Repair(desk: _Desk, left: int, back: Action) -> ft.Control:
    now = desk.entering()
    keep = button(
        _("Keep its points"), partial(desk.device.do, desk.keep_points), height=theme.TOUCH, width=124, room=124
    )
    detail = n_("The new rules need more", "{count} to complete for the new rules", left)
    title = entry_name(now.match, line_of(desk.match(), desk.line)[2])
    return reworking(header(title, detail, back, keep, width=min(desk.device.display.size.width, 620) - 96), now, desk)


def house_rules(match: Match, choices: RuleChoices, change: ChangeChoices, save: Action, back: Action) -> ft.Control:
    body = [
        text(rounds_of(match.game).scored_again(), 14, theme.MUTED, margin=4),
        rules_form(match.game, choices, change),
    ]
    return framed(
        header(_("House rules"), title_of(match.game), back),
        scrolling(body),
        button(_("Save rules"), save, "main", height=48),
    )
