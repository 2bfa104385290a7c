"""Hearts on screen: Goat's panel, with the pass in place of the lead."""

from collections.abc import Mapping, Sequence

from scorekeeper.games.goat.rules import GoatRules
from scorekeeper.games.hearts import HeartsRules, pass_after
from scorekeeper.match.match import Match
from scorekeeper.ui.panels.goat import GoatPanel
from scorekeeper.ui.panels.panel import Option
from scorekeeper.words.figures import dotted
from scorekeeper.words.locale import np_, p_


class HeartsPanel(GoatPanel):
    art = "heart"

    def blurb(self) -> str:
        return p_("hearts", "Pass three cards, then dodge hearts and the queen.")

    def options(self) -> Sequence[Option]:
        ways = {
            "rotate": p_("hearts", "In rotation"),
            "left": p_("hearts", "Always left"),
            "off": p_("hearts", "Never"),
        }
        hint = p_("hearts", "In rotation: left, right, across if someone sits there, then a round with no pass.")
        return [*super().options(), Option("passing", p_("hearts", "Passing"), ways, hint=hint)]

    def play(self, rules: GoatRules) -> Sequence[tuple[str, str]]:
        assert isinstance(rules, HeartsRules)
        passing = {
            "rotate": p_(
                "hearts",
                "Before play, everyone passes three cards face down: to the left in the first round, then to the right,"
                " then across if the players are even in number. The round after that has no pass.",
            ),
            "left": p_("hearts", "Before play, everyone passes three cards face down to the left."),
            "off": p_("hearts", "Nothing is passed in this match."),
        }
        tricks = p_(
            "hearts",
            "Whoever holds the lowest club leads it, and play goes clockwise. Follow suit if you can, and play anything"
            " if you cannot. Hearts may not be led until one has been played. There are no trumps and aces are high."
            " The highest card of the suit led takes the trick, and leads to the next.",
        )
        return [(p_("hearts", "Passing"), passing[rules.passing]), (p_("hearts", "Tricks"), tricks)]

    def passing(self, match: Match) -> tuple[str, str]:
        assert isinstance(match.rules, HeartsRules)
        passes = {
            "left": p_("hearts", "Pass left"),
            "right": p_("hearts", "Pass right"),
            "across": p_("hearts", "Pass across"),
            "hold": p_("hearts", "No pass"),
        }
        way = pass_after(match.played, match.rules, match.seats)
        return way, passes[way]

    def opening(self, match: Match, names: Sequence[str]) -> str:
        return dotted(self.begins(names[match.standings.dealer]), self.passing(match)[1])

    def tally_names(self) -> Mapping[str, str]:
        return {**super().tally_names(), "queens": p_("hearts", "Queens taken")}

    def took_the_queen(self) -> str:
        return p_("hearts", "took the queen")

    def queens_taken(self, count: int, name: str) -> str:
        return np_("hearts", "{name} took the queen once", "{name} took the queen {count} times", count, name=name)


PANEL = HeartsPanel()
