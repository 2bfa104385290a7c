"""Goat's rules in words, as they are in force."""

from collections.abc import Sequence

from scorekeeper.games.goat.rules import FACES, GoatRules, cards_each, left_over, moon_worth, singles
from scorekeeper.i18n.cards import card_name, the_card
from scorekeeper.i18n.figures import dotted, listed, signed
from scorekeeper.i18n.locale import _, n_, np_, p_

Sections = Sequence[tuple[str, str]]


def summary(rules: GoatRules) -> str:
    moons = {
        "off": p_("goat", "no moon"),
        "add": p_("goat", "the others pay for a moon"),
        "subtract": p_("goat", "a moon lowers your score"),
        "choice": p_("goat", "you choose how a moon scores"),
    }
    drops = {
        "half": p_("goat", "landing on the target halves your total"),
        "zero": p_("goat", "landing on the target resets you to 0"),
    }
    return dotted(
        n_("{count} round", "{count} rounds", rules.rounds) if rules.rounds else _("To {target}", target=rules.target),
        drops.get(rules.exactly, "") if rules.target else "",
        p_("goat", "queen {points}", points=signed(rules.queen)) if rules.queen != GoatRules().queen else "",
        p_("goat", "jack {points}", points=signed(rules.jack)) if rules.jack else p_("goat", "no jack bonus"),
        *(
            p_("goat", "{card} {points}", card=card_name(card), points=signed(points))
            for card, points in singles(rules)
            if card not in FACES
        ),
        moons[rules.moon],
        p_("goat", "taking every trick doubles a moon") if rules.sun and rules.moon != "off" else "",
    )


def how_to_deal(rules: GoatRules, seats: int) -> str:
    each = cards_each(seats)
    spare = left_over(seats)
    if not spare:
        return p_("goat", "Deal all 52 cards, {each} each.", each=each)
    if rules.leftovers == "blanks":
        return np_(
            "goat",
            "Take out {count} low club, and deal {each} cards each.",
            "Take out {count} low clubs and diamonds, and deal {each} cards each.",
            spare,
            each=each,
        )
    return np_(
        "goat",
        "Deal {each} cards each, and set {count} aside unseen.",
        "Deal {each} cards each, and set {count} aside unseen.",
        spare,
        each=each,
    )


def _aim(rules: GoatRules) -> str:
    if not (target := rules.target):
        return np_(
            "goat",
            "Keep points out of your tricks. After {count} round, the lowest total wins.",
            "Keep points out of your tricks. After {count} rounds, the lowest total wins.",
            rules.rounds or 0,
        )
    aim = p_(
        "goat",
        "Keep points out of your tricks. Once a round leaves anyone on {target} or more, the lowest total wins.",
        target=target,
    )
    drop = p_(
        "goat",
        "But if you end a round on exactly {target}, your total drops to {total}. That does not happen in a tie-break.",
        target=target,
        total=target // 2 if rules.exactly == "half" else 0,
    )
    return aim if rules.exactly == "off" else f"{aim}\n{drop}"


def _scoring(rules: GoatRules, seats: int) -> str:
    said = [p_("goat", "The queen of spades costs {points}, and each heart 1.", points=rules.queen)]
    for card, points in singles(rules)[1:]:
        name = card_name(card)
        if points > 0:
            said.append(p_("goat", "{card}: it costs {points}.", card=name, points=points))
        else:
            said.append(
                p_(
                    "goat",
                    "{card}: it scores {points}, even when someone shoots the moon. A score can go below zero.",
                    card=name,
                    points=signed(points),
                )
            )
    if left_over(seats) and rules.leftovers == "hidden":
        said.append(p_("goat", "Cards set aside score for nobody."))
    return "\n".join(said)


def _moon(rules: GoatRules) -> str:
    points = moon_worth(rules)
    cards = listed([the_card(card) for card, worth in singles(rules) if worth > 0])
    paid = {
        "off": p_("goat", "It earns no prize here: it is simply {points} points.", points=points),
        "add": p_("goat", "The shooter scores 0, and everyone else takes {points}.", points=points),
        "subtract": p_("goat", "The shooter scores −{points}.", points=points),
        "choice": p_(
            "goat", "The shooter chooses: {points} to everyone else, or −{points} for themselves.", points=points
        ),
    }
    said = [p_("goat", "For a moon, one player takes every heart, with {cards}.", cards=cards), paid[rules.moon]]
    if rules.sun and rules.moon != "off":
        said.append(p_("goat", "A moon that takes every trick is a sun, and is worth {points}.", points=2 * points))
    return "\n".join(said)


def guide(rules: GoatRules, seats: int, play: Sections) -> Sections:
    dealing = p_(
        "goat",
        "Turn up a card each: the lowest deals first. The deal moves left each round. If a card shows during the"
        " deal, deal again.",
    )
    tie = p_(
        "goat",
        "Players level in first place share the win, or everyone plays one more round that only they can win.",
    )
    tips = p_(
        "goat",
        "Throw the queen and your high hearts on tricks that you cannot follow, and never lead them. When spades"
        " are led, stay low. Keep count of the hearts already played.",
    )
    entering = p_(
        "goat",
        "Tap each scoring card beside the player who took it. Then tap how many hearts the highlighted"
        " player took. The highlight moves on by itself, and the last player gets the hearts that are"
        " left. Undo takes back a tap. If the hearts do not add up, tap the cards button and enter them"
        " one by one.",
    )
    return [
        (_("The aim"), _aim(rules)),
        (p_("goat", "Dealing"), f"{how_to_deal(rules, seats)}\n{dealing}"),
        *play,
        (_("Scoring"), _scoring(rules, seats)),
        (p_("goat", "Shooting the moon"), _moon(rules)),
        (_("A tie"), tie),
        (_("Tips"), tips),
        (p_("goat", "Entering a round"), entering),
    ]
