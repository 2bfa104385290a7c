"""Rules that go by a name: one tap to play by them, and saving a table's own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.games.models import parse
from scorekeeper.games.named import NamedRules
from scorekeeper.i18n.locale import _
from scorekeeper.ui.display import Action
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.setup.rule_choices import ChangeChoices, RuleChoices, are_same
from scorekeeper.ui.widgets.basics import button, chip, column, heading, row
from scorekeeper.ui.widgets.fields import Typed, field


@dataclass(frozen=True)
class NamedRulesActions:
    """The table's own named rules, and what the owner can do with them."""

    saved: Sequence[NamedRules]
    save: Action
    delete: Callable[[NamedRules], object]


def presets(games: Iterable[AnyGame] = GAMES.values()) -> list[NamedRules]:
    return [
        NamedRules(game, name, parse(game.rules_type, rules))
        for game in games
        for name, rules in panel_for(game).presets().items()
    ]


def standard_rules(game: AnyGame) -> NamedRules:
    return NamedRules(game, _("Standard"), game.rules_type())


def named_chips(
    game: AnyGame, rules: Rules, named: Iterable[NamedRules], choose: Callable[[NamedRules], object]
) -> ft.Control | None:
    """Chips for the standard rules and this game's named ones, if it has any. Of two with one name, the later shows."""
    its_own = {each.key: each for each in named if each.game.id == game.id}
    if not its_own:
        return None
    offers = [standard_rules(game), *its_own.values()]
    shown = [chip(each.name, partial(choose, each), are_same(each.rules, rules)) for each in offers]
    # One line however many there are, so that the players stay in view.
    return row(shown, 6, scroll=ft.ScrollMode.AUTO)


def keeping_form(game: AnyGame, choices: RuleChoices, change: ChangeChoices, keeping: NamedRulesActions) -> ft.Control:
    rules = choices.rules_so_far(game)
    name = Typed(
        choices.name, lambda words: change(lambda now: now.but(name=words)), (game.id, choices.version), keeping.save
    )
    deletions = [
        button(_("Delete “{name}”", name=each.name), partial(keeping.delete, each), "danger")
        for each in keeping.saved
        if each.game.id == game.id and are_same(each.rules, rules)
    ]
    saving = row(
        [field(name, _("A name for these rules")), button(_("Save"), keeping.save, label=_("Save these rules"))]
    )
    # Nothing that deletes appears where Save was.
    return column([heading(_("Keep these rules")), saving, *deletions], 8)
