"""Goat on screen: its panel, its house rules and its guide."""

from collections.abc import Sequence

from scorekeeper.games.goat.rules import MOON, QUEEN, GoatRound, GoatRules, cards_each, left_over, shooter
from scorekeeper.ui.panels.goat.cards import CardValues
from scorekeeper.ui.panels.goat.entry import GoatEntry
from scorekeeper.ui.panels.panel import Option, Panel
from scorekeeper.words.sentences import count, signed

_MOONS = {
    "off": f"Taking every heart and the queen earns no prize here: it is simply {MOON} points.",
    "add": f"Take every heart and the queen, and you score 0 while everyone else takes {MOON}.",
    "subtract": f"Take every heart and the queen, and you score −{MOON} instead.",
    "choice": f"Take every heart and the queen, and you choose: {MOON} to everyone else, or −{MOON} for you.",
}


def _summary(rules: GoatRules) -> str:
    parts = [
        f"To {rules.target}",
        f"jack {signed(rules.jack)}" if rules.jack else "no jack bonus",
        {"off": "no moon", "add": "moon adds", "subtract": "moon subtracts", "choice": "moon by choice"}[rules.moon],
        "blanks removed" if rules.leftovers == "blanks" else "",
    ]
    return " · ".join(filter(None, parts))


def _how_to_deal(rules: GoatRules, seats: int) -> str:
    each, spare = cards_each(seats), left_over(seats)
    if not spare:
        return f"Deal all 52 cards, {each} each."
    if rules.leftovers == "blanks":
        blanks = "a low club" if spare == 1 else f"{spare} low clubs and diamonds"
        return f"Take out {blanks}, then deal {each} cards each."
    return f"Deal {each} cards each, and set the {count(spare, 'card')} left over aside, unseen."


def _guide(rules: GoatRules, seats: int) -> Sequence[tuple[str, str]]:
    jack = f" The jack of diamonds is {signed(rules.jack)}, so a score can go below zero." if rules.jack else ""
    aside = " Cards set aside score for nobody." if left_over(seats) and rules.leftovers == "hidden" else ""
    return [
        (
            "The aim",
            f"Keep points out of your tricks. Once a round leaves anyone on {rules.target} or more, the lowest "
            "total wins.",
        ),
        (
            "Dealing",
            "Turn up a card for everyone: the lowest deals first, and the deal then moves left each round. "
            f"{_how_to_deal(rules, seats)} If a card shows during the deal, deal again. Nothing is passed.",
        ),
        (
            "Tricks",
            "The player on the dealer’s left leads any card, and play goes clockwise. Follow suit if you can, and play "
            "anything if you cannot. There are no trumps and aces are high. The highest card of the suit led takes the "
            "trick, and leads to the next. A card shown by accident stays in play.",
        ),
        ("Scoring", f"The queen of spades is the goat, and costs {QUEEN}. Each heart costs 1.{jack}{aside}"),
        ("Shooting the moon", _MOONS[rules.moon] + (" The jack counts as usual." if rules.jack else "")),
        (
            "A tie",
            "Players level in first place share the win, or everyone plays one more round that only they can win.",
        ),
        (
            "Tips",
            "Throw the goat and your high hearts on tricks that you cannot follow, and never lead them. When "
            f"spades are led, stay low.{' The jack is worth a risk.' if rules.jack else ''} Keep count of the "
            "hearts already played.",
        ),
        (
            "Entering a round",
            "Tap Q and J beside whoever took them, then each player’s hearts on the keypad. To change a count, tap "
            "that player’s hearts. If the count will not come out, the cards button lets you tap every card in "
            "each pile.",
        ),
    ]


def _pile(cards: GoatRound, rules: GoatRules, seat: int) -> str:
    if rules.moon != "off" and shooter(cards.hearts, cards.queen) == seat:
        taken = ["moon"]
    else:
        taken = ["Q" if cards.queen == seat else "", f"{cards.hearts[seat]}♥" if cards.hearts[seat] else ""]
    return " ".join(filter(None, [*taken, "J" if rules.jack and cards.jack == seat else ""]))


PANEL = Panel(
    art="goat",
    blurb="Dodge hearts and the queen. Lowest wins.",
    usual_seats=4,
    dealer_word="deals",
    options=[
        Option("target", "Target", {50: "50", 75: "75", 100: "100", 200: "200"}, other="Other target"),
        Option("jack", "Jack of diamonds", {-5: "−5", -10: "−10", -20: "−20", 0: "No bonus"}, other="Other value"),
        Option(
            "moon",
            "Shooting the moon",
            {"off": "Off", "add": f"Others +{MOON}", "subtract": f"Shooter −{MOON}", "choice": "Shooter’s choice"},
            hint="A moon is all 13 hearts and the queen in one pile.",
        ),
        Option(
            "leftovers",
            "Cards left over",
            {"hidden": "Set aside unseen", "blanks": "Remove blanks first"},
            hint="With 3, 5 or 6 players. Removing low clubs and diamonds keeps every scoring card in play.",
        ),
    ],
    entry=GoatEntry,
    summary=_summary,
    how_to_deal=_how_to_deal,
    guide=_guide,
    scoring_key=CardValues,
    opening=lambda names, dealer: f"{names[dealer]} deals · {names[(dealer + 1) % len(names)]} leads",
    pile=_pile,
    legend="Q is the queen of spades, J the jack of diamonds, and 4♥ four hearts.",
    feat=lambda cards, seat: "took the goat" if cards.queen == seat else "",
)
