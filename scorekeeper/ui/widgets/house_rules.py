"""Choosing a game's target and house rules: at set-up, mid-match, and for an imported sheet."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.games.models import parse
from scorekeeper.refusal import Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Option
from scorekeeper.ui.widgets.basics import card, chip, chips, column, heading, row, tappable, text
from scorekeeper.ui.widgets.fields import Typed, field, whole_number


class HouseRules:
    def __init__(self, game: AnyGame, on_change: Action, rules: Rules | None = None) -> None:
        self.game = game
        self.options = panel_for(game).options
        self.values: dict[str, Any] = (rules or game.rules_type()).model_dump()
        self.unfolded = False
        self._on_change = on_change
        self._others = {option.key: self._other(option) for option in self.options if option.other}

    def _other(self, option: Option) -> Typed:
        value = self.values[option.key]
        is_offered = value is None or value in option.choices
        return Typed("" if is_offered else str(value), partial(self._typed, option))

    def _typed(self, option: Option, typed: str) -> None:
        default = self.game.rules_type.model_fields[option.key].default
        self._set(option, whole_number(typed) if typed.strip() else default)

    def choose(self, option: Option, value: Any) -> None:
        if option.key in self._others:
            self._others[option.key].rewrite("")
        self._set(option, value)

    def _set(self, option: Option, value: Any) -> None:
        self.values[option.key] = value
        if option.instead_of:
            self.values[option.instead_of] = None
            self._others[option.instead_of].rewrite("")
        self._on_change()

    def fold(self) -> None:
        self.unfolded = not self.unfolded
        self._on_change()

    def rules(self, **overrides: Any) -> Rules:
        rules: Rules = parse(self.game.rules_type, self.values | overrides)
        return rules

    def rules_or_defaults(self) -> Rules:
        try:
            return self.rules()
        except Refusal:
            defaults: Rules = self.game.rules_type()
            return defaults

    def changed(self) -> Mapping[str, Any]:
        defaults = self.game.rules_type().model_dump()
        return {key: value for key, value in self.values.items() if value != defaults[key]}

    def form(self) -> ft.Control:
        return column([part for option in self.options for part in self._option(option)], 6)

    def _option(self, option: Option) -> list[ft.Control | None]:
        is_in_force = not (option.instead_of and self.values[option.instead_of])
        choices = [
            chip(
                words,
                partial(self.choose, option, value),
                is_in_force and self.values[option.key] == value,
                label=f"{option.title}: {words}",
            )
            for value, words in option.choices.items()
        ]
        if option.other:
            choices.append(field(self._others[option.key], option.other, numeric=True, width=150))
        return [heading(option.title), chips(choices), text(option.hint, 13, theme.MUTED) if option.hint else None]

    def folded_form(self) -> ft.Control:
        """The form behind a line that says what the rules are."""
        summary = panel_for(self.game).summary(self.rules_or_defaults())
        arrow = ft.Icon(ft.Icons.EXPAND_LESS if self.unfolded else ft.Icons.EXPAND_MORE, color=theme.MUTED)
        face = row(
            [column([text("House rules", 16, bold=True), text(summary, 13, theme.MUTED)], 0, expand=True), arrow]
        )
        top = tappable(
            f"House rules: {summary}", face, self.fold, selected=self.unfolded, padding=ft.Padding.symmetric(vertical=3)
        )
        return card(
            top,
            ft.Container(self.form(), margin=ft.Margin.only(bottom=8)) if self.unfolded else None,
            spacing=0,
            padding=ft.Padding.symmetric(vertical=6, horizontal=14),
        )
