"""Well-known sets of house rules, and what a match that is played by one is called."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.i18n.locale import p_
from scorekeeper.i18n.sentences import title_of


def variants(game: AnyGame) -> Mapping[str, Mapping[str, Any]]:
    """Return, by name, the rules that make each variant of a game."""
    if game.id != "hearts":
        return {}
    return {
        p_("hearts", "Omnibus"): {"jack": -10},
        p_("hearts", "Black Maria"): {"extras": {"KS": 10, "AS": 7}, "moon": "off", "passing": "right"},
    }


def variant_title(game: AnyGame, rules: Rules) -> str:
    """Name the variant whose rules are all in force, or else the game. Of two, the one with more rules is named."""
    fitting = {
        name: len(wanted)
        for name, wanted in variants(game).items()
        if all(getattr(rules, rule) == value for rule, value in wanted.items())
    }
    return max(fitting, key=fitting.__getitem__, default=title_of(game))
