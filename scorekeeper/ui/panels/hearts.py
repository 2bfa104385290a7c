"""Hearts on screen: Goat's panel, with the pass in place of the lead."""

from collections.abc import Mapping, Sequence
from typing import Any

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.goat.rules import RANKS, GoatRules, left_over
from scorekeeper.games.hearts import HeartsRules, Pass, pass_after
from scorekeeper.i18n.locale import np_, p_
from scorekeeper.i18n.variants import variants
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Entering, EntryController
from scorekeeper.ui.panels.goat import GoatPanel, lessons
from scorekeeper.ui.panels.goat.entry import GoatEntry
from scorekeeper.ui.panels.lessons import ARROW, ARROW_LEFT, Lesson, Point, face_down
from scorekeeper.ui.panels.panel import Option
from scorekeeper.ui.panels.rows import unheard
from scorekeeper.ui.widgets.basics import row, squeezed


def _pass_of(match: Match) -> Pass:
    assert isinstance(match.rules, HeartsRules)
    return pass_after(match.played, match.rules, match.seats)


def _pass_words(way: Pass) -> str:
    return {
        "left": p_("hearts", "Pass left"),
        "right": p_("hearts", "Pass right"),
        "across": p_("hearts", "Pass across"),
        "hold": p_("hearts", "No pass"),
    }[way]


def _pass_mark(way: Pass) -> ft.Control:
    """This round's pass, beside the prompt. A screen reader has it from the header."""
    arrows = {"left": ft.Icons.WEST, "right": ft.Icons.EAST, "across": ft.Icons.NORTH, "hold": ft.Icons.BLOCK}
    parts = [
        ft.Icon(arrows[way], size=16, color=theme.ON_GOLD),
        squeezed(_pass_words(way), 14, 110, theme.ON_GOLD, bold=True, lines=1),
    ]
    mark = ft.Container(
        row(parts, 4, tight=True),
        bgcolor=theme.GOLD,
        border_radius=10,
        height=20,
        padding=ft.Padding.symmetric(horizontal=8),
    )
    return unheard(mark, right=0, top=0)


def _passing_lesson(rules: HeartsRules, seats: int) -> Lesson:
    first = pass_after(0, rules, seats)
    three = face_down(3, 0.4).captioned(_pass_words(first))
    if first == "left":
        give = p_("hearts", "Choose three cards from your hand. Pass them, face down, to the player on your left.")
        passed = [ARROW_LEFT, three]
    else:
        give = p_("hearts", "Choose three cards from your hand. Pass them, face down, to the player on your right.")
        passed = [three, ARROW]
    tip = p_("hearts", "High cards are good ones to give away. Then pick up the three that were passed to you.")
    points = [Point(give, passed), Point(tip, [lessons.cards("AH", "KH", "QS")])]
    if rules.passing == "rotate":
        points.append(Point(p_("hearts", "The direction changes every round. The app shows which way.")))
    return Lesson(p_("hearts", "Pass three cards"), points)


def _leading_lesson(rules: HeartsRules, seats: int) -> Lesson:
    clubs_removed = (left_over(seats) + 1) // 2 if rules.leftovers == "blanks" else 0
    lowest = p_(
        "hearts",
        "Whoever has the lowest club plays it first. That is called leading. Nobody may lead a heart until one has"
        " been played.",
    )
    return lessons.follow(Point(lowest, [lessons.card(f"{RANKS[clubs_removed]}C")]))


class HeartsPanel(GoatPanel):
    art = "heart"

    def blurb(self) -> str:
        return p_("hearts", "Pass three cards, then dodge hearts and the queen.")

    def options(self) -> Sequence[Option]:
        ways = {
            "rotate": p_("hearts", "In rotation"),
            "left": p_("hearts", "Always left"),
            "right": p_("hearts", "Always right"),
            "off": p_("hearts", "Never"),
        }
        hint = p_(
            "hearts",
            "In rotation, you pass left, then right, then across, and then not at all. An odd number of"
            " players skips across.",
        )
        return [*super().options(), Option("passing", p_("hearts", "Passing"), ways, hint=hint)]

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        return variants(GAMES["hearts"])

    def lessons(self, rules: GoatRules, seats: int) -> Sequence[Lesson]:
        assert isinstance(rules, HeartsRules)
        passing = [] if rules.passing == "off" else [_passing_lesson(rules, seats)]
        queen = p_("hearts", "Every heart is 1 point, whatever its number.")
        return lessons.lessons(rules, seats, queen, [*passing, _leading_lesson(rules, seats)])

    def play(self, rules: GoatRules) -> Sequence[tuple[str, str]]:
        assert isinstance(rules, HeartsRules)
        passing = {
            "rotate": p_(
                "hearts",
                "Before play, everyone passes three cards face down: to the left in the first round, then to the right,"
                " then across if the players are even in number. The round after that has no pass.",
            ),
            "left": p_("hearts", "Before play, everyone passes three cards face down to the left."),
            "right": p_("hearts", "Before play, everyone passes three cards face down to the right."),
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
        return _pass_of(match), _pass_words(_pass_of(match))

    def cue(self, match: Match, names: Sequence[str]) -> str:
        return _pass_words(_pass_of(match))

    def entry(self, now: Entering, controller: EntryController, size: Size) -> ft.Control:
        return GoatEntry(now, controller, size, Call(_pass_mark, _pass_of(now.match)))

    def tally_names(self) -> Mapping[str, str]:
        return {**super().tally_names(), "queens": p_("hearts", "Queens taken")}

    def took_the_queen(self) -> str:
        return p_("hearts", "took the queen")

    def queens_taken(self, count: int, name: str) -> str:
        return np_("hearts", "{name} took the queen once", "{name} took the queen {count} times", count, name=name)


PANEL = HeartsPanel()
