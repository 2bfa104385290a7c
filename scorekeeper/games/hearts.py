"""Hearts: Goat's cards and rounds, with other defaults, and three cards passed before play."""

from typing import Literal

from scorekeeper.games.goat import Goat
from scorekeeper.games.goat.rules import GoatRules, JackValue, Leftovers, MoonRule
from scorekeeper.refusal import game_sentence

Pass = Literal["left", "right", "across", "hold"]


class HeartsRules(GoatRules):
    jack: JackValue = 0
    moon: MoonRule = "add"
    leftovers: Leftovers = "blanks"
    passing: Literal["rotate", "left", "right", "off"] = "rotate"


def pass_after(played: int, rules: HeartsRules, seats: int) -> Pass:
    """The pass of the round that follows `played` rounds. At an odd table nobody sits across."""
    if rules.passing != "rotate":
        return "hold" if rules.passing == "off" else rules.passing
    cycle: tuple[Pass, ...] = ("left", "right", "hold") if seats % 2 else ("left", "right", "across", "hold")
    return cycle[played % len(cycle)]


class Hearts(Goat):
    id = "hearts"
    title = "Hearts"
    known_as = game_sentence("hearts", "Hearts")
    rules_type = HeartsRules
