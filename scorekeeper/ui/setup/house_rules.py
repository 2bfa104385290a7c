"""Choosing a game's target and house rules: at set-up, mid-match, and for an imported sheet."""

from collections.abc import Container
from functools import partial

import flet as ft

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.i18n.cards import card_name, rank_letter, suit_name
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import say
from scorekeeper.ui import theme
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Option
from scorekeeper.ui.setup.rule_choices import ChangeChoices, RuleChoices
from scorekeeper.ui.widgets.basics import card, chip, chips, column, heading, icon_button, problem, row, tappable, text
from scorekeeper.ui.widgets.cards import SUITS, card_button, playing_card
from scorekeeper.ui.widgets.fields import Typed, field


def rules_form(
    game: AnyGame, choices: RuleChoices, change: ChangeChoices, only: Container[str] | None = None
) -> ft.Control:
    rules = choices.rules_so_far(game)
    faults = choices.faults(game)
    sections = []
    for option in panel_for(game).options():
        fault = say(faults[option.key]) if option.key in faults else None
        if not option.applies(rules) or (only is not None and option.key not in only):
            parts = []
        elif option.kind == "name":
            parts = [_name(option, choices, change, fault)]
        else:
            if option.kind == "cards":
                offers = _cards(option, choices, change)
            else:
                offers = _offers(game, option, None if fault else rules, choices, change)
            hint = text(option.hint, 13, theme.MUTED) if option.hint else None
            parts = [column([heading(option.title), offers, problem(fault) or hint], 6)]
        # Every rule keeps its place, so that one coming or going does not take the keyboard from a field.
        sections.append(column(parts, 0))
    return column(sections, 0)


def _name(option: Option, choices: RuleChoices, change: ChangeChoices, fault: str | None) -> ft.Control:
    name = choices.typed.get(option.key, choices.chosen[option.key] or "")
    typed = Typed(name, lambda words: change(lambda now: now.type_in(option, words)), choices.name_version)
    return column([row([field(typed, option.title)]), problem(fault)], 4, margin=ft.Margin.only(top=6))


def _offers(
    game: AnyGame, option: Option, rules: Rules | None, choices: RuleChoices, change: ChangeChoices
) -> ft.Control:
    """One rule's choices. With no `rules`, this one is at fault, and none of them is in force."""
    is_in_force = rules is not None and not (option.instead_of and getattr(rules, option.instead_of))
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
    return chips(offers)


def _cards(option: Option, choices: RuleChoices, change: ChangeChoices) -> ft.Control:
    held = choices.chosen[option.key]

    def set_card(face: str, is_in: bool) -> partial[object]:
        return partial(change, lambda now: now.with_card(option, face, is_in))

    def show(suit: str) -> partial[object]:
        return partial(change, lambda now: now.but(suit=suit))

    def chosen(face: str) -> ft.Control:
        name = card_name(face)
        words = choices.typed.get(f"{option.key} {face}", str(held[face]))
        typed = Typed(
            words, lambda words: change(lambda now: now.type_in(option, words, face)), (face, choices.version)
        )
        remove = icon_button(ft.Icons.CLOSE, _("Remove {name}", name=name), set_card(face, False), theme.MUTED)
        drawn = playing_card(rank_letter(face[0]), SUITS[face[1]], "taken", 50)
        return row([drawn, field(typed, name, numeric=True), remove], 10)

    suits = dict.fromkeys(face[1] for face in option.choices)
    if not choices.suit:
        return column(
            [*map(chosen, held), chips([chip(_("+ Add a card"), show(next(iter(suits))), label=_("Add a card"))])]
        )
    tabs = [chip(suit_name(suit), show(suit), suit == choices.suit) for suit in suits]
    pack = [
        card_button(
            rank_letter(face[0]), SUITS[face[1]], "open", card_name(face), set_card(face, True), width=46, height=60
        )
        for face in option.choices
        if face[1] == choices.suit and face not in held
    ]
    return column(
        [
            *map(chosen, held),
            chips(tabs),
            row(pack, 2, wrap=True, run_spacing=2),
            chips([chip(_("Add no card"), show(""))]),
        ]
    )


def folded_rules_form(
    game: AnyGame, choices: RuleChoices, change: ChangeChoices, foot: ft.Control | None = None
) -> ft.Control:
    """The form behind a line that says what the rules are. A game's name is asked for above it."""
    names = {option.key for option in panel_for(game).options() if option.kind == "name"}
    summary = panel_for(game).summary(choices.rules_so_far(game))
    is_open = choices.is_unfolded
    arrow = ft.Icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE, color=theme.MUTED)
    face = row([column([text(_("House rules"), 12, theme.MUTED), text(summary, 15, bold=True)], 0, expand=True), arrow])
    fold = partial(change, lambda now: now.but(is_unfolded=not now.is_unfolded))
    top = tappable(
        _("House rules: {rules}", rules=summary), face, fold, selected=is_open, padding=ft.Padding.symmetric(vertical=4)
    )
    if is_open:
        under = column(
            [rules_form(game, choices, change, choices.chosen.keys() - names), foot],
            0,
            margin=ft.Margin.only(bottom=10),
        )
    else:
        under = column([problem(say(fault)) for key, fault in choices.faults(game).items() if key not in names])
    folded = card(top, under, spacing=0, padding=ft.Padding.symmetric(vertical=2, horizontal=14))
    return column([rules_form(game, choices, change, names), folded], 8) if names else folded
