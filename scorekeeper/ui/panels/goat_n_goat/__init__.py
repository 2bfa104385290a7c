"""Goat 'n' Goat on screen: its panel, its house rules and its guide."""

from collections.abc import Sequence

from scorekeeper.games.goat_n_goat import MountainRound, SeriesRules, goats_each, passes
from scorekeeper.ui import theme
from scorekeeper.ui.panels.goat_n_goat.entry import MountainEntry, marked
from scorekeeper.ui.panels.panel import Option, Panel
from scorekeeper.ui.widgets.basics import line


def _summary(rules: SeriesRules) -> str:
    if rules.target:
        return f"To {rules.target}"
    return f"A series of {rules.games}" if rules.games and rules.games > 1 else "One game"


def _how_to_deal(rules: SeriesRules, seats: int) -> str:
    return (
        f"Deal {goats_each(seats)} goats each, lay 6 face up in a row, and sort the mountains by colour and number. "
        f"Play through the goat deck {'once' if passes(seats) == 1 else 'twice'}."
    )


def _guide(rules: SeriesRules, seats: int) -> Sequence[tuple[str, str]]:
    if rules.target:
        length = f"This match ends after the game that leaves anyone on {rules.target} or more."
    else:
        length = f"This match is {_summary(rules).lower()}."
    return [
        ("The aim", f"Claim high mountains and pick up few penalty cards. The highest total wins. {length}"),
        (
            "The cards",
            "Goats and mountains come in red, blue and green. Goats run from 1 to 5, mostly low; mountains from 3 "
            "to 9.",
        ),
        ("Setting up", f"{_how_to_deal(rules, seats)} The game ends when that is done."),
        (
            "Your turn: play",
            "Put down one or more goats of a single number, each on your own stack of its colour. If the number is "
            "lower than the top of that stack, the stack turns face down as penalty cards and your goat begins a "
            "new one.",
        ),
        (
            "Your turn: take",
            "Take as many goats from the row as the number you played, and fill the row back to six. You may hold "
            "eight cards: any more become penalty cards.",
        ),
        (
            "Your turn: climb",
            "If you like, give up goats of one colour from your stacks, and take a mountain of that colour whose "
            "number is no more than theirs added together.",
        ),
        ("Scoring", "Add up your mountains, and take off 1 for each penalty card. A score can be below zero."),
        (
            "Tips",
            "Work upwards through the numbers, keep a small hand, build one colour at a time, and watch what the "
            "others are close to.",
        ),
        (
            "Editions differ",
            "Some boxes price a mountain by how many goats you give up, not by their sum; the score works the same. "
            "If your rules make cards left in hand penalties, add them to the penalty count.",
        ),
    ]


def _pile(cards: MountainRound, rules: SeriesRules, seat: int) -> str:
    lost = [f"−{cards.penalties[seat]}"] if cards.penalties[seat] else []
    return " ".join([*map(marked, cards.mountains[seat]), *lost])


PANEL = Panel(
    art="mountains",
    blurb="Claim mountains. Highest wins.",
    usual_seats=3,
    dealer_word="starts",
    options=[
        Option("games", "Games", {None: "One game", 3: "3", 5: "5"}, other="Other number", instead_of="target"),
        Option("target", "Or to a target", {50: "50", 100: "100"}, other="Other target", instead_of="games"),
    ],
    entry=MountainEntry,
    summary=_summary,
    how_to_deal=_how_to_deal,
    guide=_guide,
    scoring_key=lambda rules, size: line(
        "▲ ● ■ score their numbers  ·  each penalty card −1", size, theme.MUTED, grow=1
    ),
    opening=lambda names, dealer: f"{names[dealer]} starts",
    pile=_pile,
    legend="▲ is a red mountain, ● blue and ■ green; −4 is four penalty cards.",
    claimed=lambda draft, seat: "  ".join(map(marked, draft.mountains[seat])),
)
