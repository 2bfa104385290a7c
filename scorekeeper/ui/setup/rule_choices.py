"""A game's house rules while they are being chosen."""

from collections.abc import Callable
from typing import Any

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.games.models import Frozen, parse
from scorekeeper.games.names import clean_name
from scorekeeper.i18n.cards import card_name
from scorekeeper.i18n.figures import plain
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Option
from scorekeeper.ui.widgets.fields import whole_number

NEW_CARD = 10


class RuleChoices(Frozen):
    chosen: dict[str, Any]
    typed: dict[str, str]
    """As it was typed, by rule, or as "extras KS" for a card. Each overrides its choice."""
    version: int = 0
    """Rises when the fields are changed by anything but typing."""
    name_version: int = 0
    """The same for the name's field alone, since typing a game's name can change every other field."""
    is_unfolded: bool = False
    last: str = ""
    """The rule that was changed last, where a clash between two is shown."""
    suit: str = ""
    """The suit of the cards on offer, while one is being added."""
    name: str = ""
    """The name to save these rules under."""

    @classmethod
    def of(cls, game: AnyGame, rules: Rules | None = None) -> "RuleChoices":
        chosen = dict(rules or game.rules_type())
        others = (o.key for o in panel_for(game).options() if o.other and chosen[o.key] not in (None, *o.choices))
        return cls(chosen=chosen, typed={key: str(chosen[key]) for key in others})

    def but(self, **changes: Any) -> "RuleChoices":
        return self.model_copy(update=changes)

    def switched(self, game: AnyGame, rules: Rules) -> "RuleChoices":
        return RuleChoices.of(game, rules).but(
            version=self.version + 1, name_version=self.version + 1, is_unfolded=self.is_unfolded
        )

    def choose(self, option: Option, value: Any) -> "RuleChoices":
        chosen = self.chosen | {option.key: value} | ({option.instead_of: None} if option.instead_of else {})
        typed = {key: words for key, words in self.typed.items() if key not in (option.key, option.instead_of)}
        return self.but(chosen=chosen, typed=typed, version=self.version + 1, last=option.key)

    def type_in(self, option: Option, words: str, card: str = "") -> "RuleChoices":
        cleared = self.choose(option, self.chosen[option.key])
        return cleared.but(typed=cleared.typed | {f"{option.key} {card}".strip(): words}, version=self.version)

    def with_card(self, option: Option, card: str, is_in: bool) -> "RuleChoices":
        cards = {other: points for other, points in self.chosen[option.key].items() if other != card}
        typed = {key: words for key, words in self.typed.items() if key != f"{option.key} {card}"}
        return self.but(typed=typed, suit="").choose(option, cards | ({card: NEW_CARD} if is_in else {}))

    def value(self, option: Option) -> Any:
        chosen = self.chosen[option.key]
        words = self.typed.get(option.key)
        if option.kind == "name":
            if words is None:
                return chosen
            return clean_name(words) if words.strip() else None
        if option.kind == "cards":
            typed = {card: self.typed.get(f"{option.key} {card}", str(points)) for card, points in chosen.items()}
            return {card: _number(words, option, card_name(card)) for card, words in typed.items()}
        return _number(words, option, option.title) if words and words.strip() else chosen

    def rules(self, game: AnyGame, **more: Any) -> Rules:
        """The rules as chosen. If they make no sense, a refusal names why."""
        rules = _in_force(game, {option.key: self.value(option) for option in panel_for(game).options()} | more)
        game.check_rules(rules, game.players[-1])
        return rules

    def rules_so_far(self, game: AnyGame) -> Rules:
        """The rules to show, even while a number is half typed or two rules clash."""

        def value(option: Option) -> Any:
            try:
                return self.value(option)
            except Refusal:
                return self.chosen[option.key]

        return _in_force(game, {option.key: value(option) for option in panel_for(game).options()})

    def faults(self, game: AnyGame) -> dict[str, Refusal]:
        """What is wrong with each rule that is at fault."""
        found = {}
        for option in panel_for(game).options():
            try:
                self.value(option)
            except Refusal as refusal:
                found[option.key] = refusal
        try:
            self.rules(game)
        except Refusal as refusal:
            return found or {self.last: refusal}
        return found


ChangeChoices = Callable[[Callable[[RuleChoices], RuleChoices]], object]
"""Applies a change to the choices as they are by then."""


def _number(words: str, option: Option, title: str) -> int:
    if (number := whole_number(words)) is None or number not in option.allowed:
        raise Illegal("rule-range", rule=title, least=plain(option.allowed[0]), most=option.allowed[-1])
    return number


def _in_force(game: AnyGame, values: dict[str, Any]) -> Rules:
    chosen = parse(game.rules_type, values)
    idle = {option.key for option in panel_for(game).options() if not option.applies(chosen)}
    rules: Rules = parse(game.rules_type, {key: value for key, value in values.items() if key not in idle})
    return rules


def are_same(one: Rules, other: Rules) -> bool:
    return one.model_copy(update={"first_dealer": other.first_dealer}) == other
