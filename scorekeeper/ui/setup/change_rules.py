"""Changing a match's target and house rules, and asking for whatever the new ones need of a saved round."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.games.game import Rules
from scorekeeper.games.named import NamedRules
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import entry_name
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.match.edits import under
from scorekeeper.match.entries import CardRound, Entry, figures
from scorekeeper.match.match import Match
from scorekeeper.services.commands import ChangeRules, Written
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.entry.controllers import CorrectionController, CorrectionDraft
from scorekeeper.ui.entry.saved_round import saved_round_editor
from scorekeeper.ui.setup.house_rules import rules_form
from scorekeeper.ui.setup.named_rules import named_chips, presets
from scorekeeper.ui.setup.rule_choices import ChangeChoices, RuleChoices
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button, text
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.ui.widgets.remembered import Remembered


class NewRules(Remembered):
    stored_as = "NewRules"

    choices: RuleChoices
    base: str
    """The rules that it was opened on. Any changed on another device show at once, and are not overwritten unseen."""
    repairs: dict[int, Written | None] | None = None
    """As `ChangeRules` has them. None until Save has found rounds that need something."""
    revision: int = 0
    """Of the sheet that those are on."""


def _form(device: Device, view: View) -> NewRules:
    match = view.match
    form = device.form(NewRules)
    base = view.match.rules.model_dump_json(exclude={"first_dealer"})
    if not form or form.base != base:
        return NewRules(choices=RuleChoices.of(match.game, match.rules), base=base)
    return form if form.revision == view.revision else NewRules(choices=form.choices, base=base)


def _change(device: Device, match_id: str, change: Callable[[RuleChoices], RuleChoices]) -> None:
    form = _form(device, device.client.view(match_id))
    device.memory.forget(CorrectionDraft)
    device.fill(NewRules(choices=change(form.choices), base=form.base))


def _unfit(match: Match, form: NewRules) -> list[int]:
    """The entries that the new rules cannot score, and that have not been seen to."""
    ruled = under(match, form.choices.rules(match.game), {})

    def is_unasked(entry: Entry) -> bool:
        """Whether the new rules ask something of this round that the old ones did not."""
        is_open = partial(match.game.leaves_open, entry.cards) if isinstance(entry, CardRound) else None
        return bool(is_open and is_open(ruled.rules) and not is_open(match.rules))

    unfit = (index for index, entry in enumerate(ruled.entries) if ruled.misfit(index) or is_unasked(entry))
    return [index for index in unfit if index not in (form.repairs or {})]


async def _save(device: Device, match_id: str, repair: dict[int, Written | None]) -> None:
    if device.navigator.address.page != "rules":  # A second tap.
        return
    seen = device.client.view(match_id)
    form = _form(device, seen)
    rules = form.choices.rules(seen.match.game)
    repairs = (form.repairs or {}) | repair
    form = form.model_copy(update={"repairs": repairs, "revision": seen.revision})
    device.fill(form)
    if not _unfit(seen.match, form):
        await requests.confirm_and_send(
            device, seen, ChangeRules(rules.model_dump(mode="json"), repairs), device.navigator.to
        )


class _RepairController(CorrectionController):
    """Completes a saved round for rules that are not yet in force."""

    def rules(self) -> Rules:
        return _form(self.device, self.device.client.view(self.match_id)).choices.rules(self.match.game)

    async def finished(self, entry: CardRound | None) -> None:
        """Take a completed round. With None it keeps its points, as when nobody remembers the cards."""
        repair = figures(self.match.game, entry) if entry else None
        await _save(self.device, self.match_id, {self.match.index_of(self.line): repair})


@component
def RulesScreen(device: Device, view: View) -> ft.Control:
    match = view.match
    form = _form(device, view)
    change = partial(_change, device, match.id)
    if form.repairs is not None and (unfit := _unfit(match, form)):
        controller = _RepairController(device, match.id, match.entries[unfit[0]].line)
        back = partial(change, lambda choices: choices)
        return ft.Container(keyed(controller.line, _Repair)(controller, len(unfit), back))
    save = partial(device.do, partial(_save, device, match.id, {}))
    return house_rules(match, form.choices, change, save, device.navigator.to)


@component
def _Repair(controller: _RepairController, left: int, back: Action) -> ft.Control:
    now = controller.entering()
    keep = button(
        _("Keep its points"),
        partial(controller.device.do, partial(controller.finished, None)),
        height=theme.TOUCH,
        width=124,
        room=124,
    )
    detail = n_("The new rules need more details", "The new rules need more details: {count} to complete", left)
    title = entry_name(controller.match, controller.match.index_of(controller.line))
    return saved_round_editor(
        header(title, detail, back, keep, width=min(controller.device.display.size.width, 620) - 96), now, controller
    )


def house_rules(match: Match, choices: RuleChoices, change: ChangeChoices, save: Action, back: Action) -> ft.Control:
    game = match.game
    named = presets([match.game])

    def choose(each: NamedRules) -> None:
        change(lambda now: now.switched(game, each.rules))

    body = [
        text(rounds_of(match.game).scored_again(), 14, theme.MUTED, margin=4),
        named_chips(game, choices.rules_so_far(game), named, choose) if named else None,
        rules_form(match.game, choices, change),
    ]
    return framed(
        header(_("House rules"), title_of(match.game), back),
        scrolling(body),
        button(_("Save rules"), save, "main", height=48),
    )
