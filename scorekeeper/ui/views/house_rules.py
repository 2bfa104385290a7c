"""Choosing a game's target and house rules: at set-up, mid-match, and for an imported sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.games.models import Frozen, parse
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Option
from scorekeeper.ui.widgets.basics import card, chip, chips, column, heading, problem, row, tappable, text
from scorekeeper.ui.widgets.fields import Typed, field, whole_number
from scorekeeper.words.figures import plain
from scorekeeper.words.locale import _
from scorekeeper.words.sentences import say


class RuleChoices(Frozen):
    chosen: dict[str, Any]
    typed: dict[str, str]
    """Other numbers, as they were typed. Each overrides its choice."""
    version: int = 0
    is_unfolded: bool = False

    @classmethod
    def of(cls, game: AnyGame, rules: Rules | None = None) -> "RuleChoices":
        chosen = (rules or game.rules_type()).model_dump(exclude={"first_dealer"})
        others = (o.key for o in panel_for(game).options() if chosen[o.key] not in (None, *o.choices))
        return cls(chosen=chosen, typed={key: str(chosen[key]) for key in others})

    def choose(self, option: Option, value: Any) -> "RuleChoices":
        chosen = self.chosen | {option.key: value} | ({option.instead_of: None} if option.instead_of else {})
        typed = {key: words for key, words in self.typed.items() if key not in (option.key, option.instead_of)}
        return self.model_copy(update={"chosen": chosen, "typed": typed, "version": self.version + 1})

    def type_in(self, option: Option, words: str) -> "RuleChoices":
        cleared = self.choose(option, self.chosen[option.key])
        return cleared.model_copy(update={"typed": cleared.typed | {option.key: words}, "version": self.version})

    def value(self, option: Option) -> Any:
        if not (words := self.typed.get(option.key, "").strip()):
            return self.chosen[option.key]
        if (number := whole_number(words)) not in option.allowed:
            raise Illegal("rule-range", rule=option.title, least=plain(option.allowed[0]), most=option.allowed[-1])
        return number

    def rules(self, game: AnyGame, **more: Any) -> Rules:
        rules: Rules = parse(game.rules_type, {o.key: self.value(o) for o in panel_for(game).options()} | more)
        return rules

    def rules_so_far(self, game: AnyGame) -> Rules:
        """The rules, or the choices alone while a number is half typed."""
        try:
            return self.rules(game)
        except Refusal:
            return self.model_copy(update={"typed": {}}).rules(game)


ChangeChoices = Callable[[Callable[[RuleChoices], RuleChoices]], object]
"""Applies a change to the choices as they are by then."""


def rules_form(game: AnyGame, choices: RuleChoices, change: ChangeChoices) -> ft.Control:
    return column([_option(game, option, choices, change) for option in panel_for(game).options()], 0)


def _option(game: AnyGame, option: Option, choices: RuleChoices, change: ChangeChoices) -> ft.Control:
    rules, refused = choices.rules_so_far(game), None
    try:
        choices.value(option)
    except Refusal as refusal:
        refused = say(refusal)
    is_in_force = not (refused or (option.instead_of and getattr(rules, option.instead_of)))
    offers = [
        chip(
            words,
            partial(change, partial(RuleChoices.choose, option=option, value=value)),
            is_in_force and getattr(rules, option.key) == value,
            label=_("{rule}: {choice}", rule=option.title, choice=words),
        )
        for value, words in option.choices.items()
    ]
    if option.other:
        version = (game.id, choices.version, choices.typed.get(option.instead_of) is None)
        typed = Typed(
            choices.typed.get(option.key, ""), lambda words: change(lambda now: now.type_in(option, words)), version
        )
        offers.append(field(typed, option.other, numeric=True, width=150))
    hint = text(option.hint, 13, theme.MUTED) if option.hint else None
    return column([heading(option.title), chips(offers), hint, problem(refused)], 6)


def folded_rules_form(game: AnyGame, choices: RuleChoices, change: ChangeChoices) -> ft.Control:
    """The form behind a line that says what the rules are."""
    summary, is_open = panel_for(game).summary(choices.rules_so_far(game)), choices.is_unfolded
    arrow = ft.Icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE, color=theme.MUTED)
    face = row([column([text(_("House rules"), 12, theme.MUTED), text(summary, 15, bold=True)], 0, expand=True), arrow])
    fold = partial(change, lambda now: now.model_copy(update={"is_unfolded": not now.is_unfolded}))
    top = tappable(
        _("House rules: {rules}", rules=summary), face, fold, selected=is_open, padding=ft.Padding.symmetric(vertical=4)
    )
    form = ft.Container(rules_form(game, choices, change), margin=ft.Margin.only(bottom=8)) if is_open else None
    return card(top, form, spacing=0, padding=ft.Padding.symmetric(vertical=2, horizontal=14))
