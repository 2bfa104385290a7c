"""Goat on screen: its house rules, its guide and its words."""

from collections.abc import Mapping, Sequence

import flet as ft

from scorekeeper.games.goat.draft import GoatDraft, Taker, read
from scorekeeper.games.goat.rules import GoatRound, GoatRules, cards_each, left_over, shooter
from scorekeeper.match.draft import Edit
from scorekeeper.match.match import Match
from scorekeeper.ui.display import Size
from scorekeeper.ui.panels.entering import Desk, Entering, Hand
from scorekeeper.ui.panels.goat.cards import CardValues
from scorekeeper.ui.panels.goat.entry import GoatEntry, moon_choices
from scorekeeper.ui.panels.panel import Option, Panel
from scorekeeper.words.figures import dotted, signed
from scorekeeper.words.locale import _, np_, p_


def _is_moon(cards: GoatRound, rules: GoatRules, seat: int) -> bool:
    return rules.moon != "off" and shooter(cards.hearts, cards.takers, rules) == seat


class GoatPanel(Panel):
    art = "goat"
    usual_seats = 4

    def blurb(self) -> str:
        return p_("goat", "Dodge hearts and the queen, and catch the jack.")

    def options(self) -> Sequence[Option]:
        jacks = {-5: "−5", -10: "−10", -20: "−20", 0: p_("goat", "No bonus")}
        moons = {
            "off": p_("goat", "Off"),
            **{str(way): words for way, words in moon_choices().items()},
            "choice": p_("goat", "Shooter’s choice"),
        }
        leftovers = {"hidden": p_("goat", "Set aside unseen"), "blanks": p_("goat", "Remove blanks first")}
        return [
            Option("target", _("Target"), {n: str(n) for n in (50, 75, 100, 200)}, _("Other target"), range(1, 10_000)),
            Option("jack", p_("goat", "Jack of diamonds"), jacks, p_("goat", "Other value"), range(-26, 1)),
            Option(
                "moon",
                p_("goat", "Shooting the moon"),
                moons,
                hint=p_("goat", "A moon is all 13 hearts and the queen in one pile."),
            ),
            Option(
                "leftovers",
                p_("goat", "Cards left over"),
                leftovers,
                hint=p_(
                    "goat", "With 3, 5 or 6 players. Removing low clubs and diamonds keeps every scoring card in play."
                ),
            ),
        ]

    def summary(self, rules: GoatRules) -> str:
        moons = {
            "off": p_("goat", "no moon"),
            "add": p_("goat", "moon adds"),
            "subtract": p_("goat", "moon subtracts"),
            "choice": p_("goat", "moon by choice"),
        }
        jack = p_("goat", "jack {points}", points=signed(rules.jack)) if rules.jack else p_("goat", "no jack bonus")
        return dotted(_("To {target}", target=rules.target), jack, moons[rules.moon])

    def how_to_deal(self, rules: GoatRules, seats: int) -> str:
        each, spare = cards_each(seats), left_over(seats)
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

    def first_deal(self) -> str:
        return p_("goat", "The lowest card deals first.")

    def guide(self, rules: GoatRules, seats: int) -> Sequence[tuple[str, str]]:
        moons = {
            "off": p_(
                "goat",
                "Taking every heart and the queen earns no prize here: it is simply {points} points.",
                points=26,
            ),
            "add": p_(
                "goat",
                "Take every heart and the queen, and you score 0 while everyone else takes {points}.",
                points=26,
            ),
            "subtract": p_("goat", "Take every heart and the queen, and you score −{points} instead.", points=26),
            "choice": p_(
                "goat",
                "Take every heart and the queen, and you choose: {points} to everyone else, or −{points} for you.",
                points=26,
            ),
        }
        aim = p_(
            "goat",
            "Keep points out of your tricks. Once a round leaves anyone on {target} or more, the lowest total wins.",
            target=rules.target,
        )
        dealing = p_(
            "goat",
            "Turn up a card each: the lowest deals first. The deal moves left each round. If a card shows during the"
            " deal, deal again.",
        )
        scoring = [p_("goat", "The queen of spades costs {points}, and each heart 1.", points=rules.queen)]
        if rules.jack:
            jack = signed(rules.jack)
            scoring.append(
                p_(
                    "goat",
                    "The jack of diamonds is {points}, moon or no moon, so a score can go below zero.",
                    points=jack,
                )
            )
        if left_over(seats) and rules.leftovers == "hidden":
            scoring.append(p_("goat", "Cards set aside score for nobody."))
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
            "The keypad is for the highlighted player. Tap a row to highlight it, or tap Q or J beside whoever took"
            " the card. After each count the highlight moves on, and the last count fills itself in. Undo takes back"
            " a tap. If the count will not come out, the cards button lets you tap every card in each pile.",
        )
        return [
            (_("The aim"), aim),
            (p_("goat", "Dealing"), f"{self.how_to_deal(rules, seats)}\n{dealing}"),
            *self.play(rules),
            (_("Scoring"), "\n".join(scoring)),
            (p_("goat", "Shooting the moon"), moons[rules.moon]),
            (_("A tie"), tie),
            (_("Tips"), tips),
            (p_("goat", "Entering a round"), entering),
        ]

    def play(self, rules: GoatRules) -> Sequence[tuple[str, str]]:
        """The guide's part on playing the cards."""
        tricks = p_(
            "goat",
            "Nothing is passed. The player on the dealer’s left leads any card, and play goes clockwise. Follow suit"
            " if you can, and play anything if you cannot. There are no trumps and aces are high. The highest card of"
            " the suit led takes the trick, and leads to the next. The queen of spades is called the goat.",
        )
        return [(p_("goat", "Tricks"), tricks)]

    def who_begins(self, *, first: bool) -> str:
        return p_("goat", "Who deals first") if first else p_("goat", "Who deals now")

    def begins(self, name: str) -> str:
        return p_("goat", "{name} deals", name=name)

    def badge(self) -> str:
        return p_("goat", "deals")

    def opening(self, match: Match, names: Sequence[str]) -> str:
        dealer = match.standings.dealer
        return dotted(self.begins(names[dealer]), p_("goat", "{name} leads", name=names[(dealer + 1) % match.seats]))

    def entry(self, now: Entering, desk: Desk, size: Size) -> ft.Control:
        return GoatEntry(now, desk, size)

    def first_hand(self, entered: GoatDraft, rules: GoatRules) -> Hand:
        return Hand(seat=read(entered, rules).first_uncounted(0))

    def scoring_key(self, rules: GoatRules, size: float, width: float) -> ft.Control:
        return CardValues(rules, size)

    def pile(self, cards: GoatRound, rules: GoatRules, seat: int) -> str:
        hearts = f"{cards.hearts[seat]}♥" if cards.hearts[seat] else ""
        taken = (
            [p_("goat", "moon")] if _is_moon(cards, rules, seat) else [p_("goat", "Q") * (cards.queen == seat), hearts]
        )
        return " ".join(filter(None, [*taken, p_("goat", "J") if rules.jack and cards.jack == seat else ""]))

    def legend(self) -> str:
        return p_("goat", "Q is the queen of spades, J the jack of diamonds, and 4♥ four hearts.")

    def describe(self, edit: Edit, names: Sequence[str]) -> str:
        def who(holder: Taker) -> str:
            return names[holder] if isinstance(holder, int) else p_("goat", "nobody")

        if edit.field == "hearts" and isinstance(edit.at, int):
            return p_(
                "goat", "{name}’s hearts from {old} to {new}", name=names[edit.at], old=edit.old, new=edit.new or 0
            )
        if edit.field == "queen":
            return p_("goat", "the queen from {old} to {new}", old=who(edit.old), new=who(edit.new))
        if edit.field == "jack":
            return p_("goat", "the jack from {old} to {new}", old=who(edit.old), new=who(edit.new))
        return p_("goat", "how the moon is paid") if edit.field == "moon" else ""

    def tally_names(self) -> Mapping[str, str]:
        return {
            "queens": p_("goat", "Goats taken"),
            "jacks": p_("goat", "Jacks taken"),
            "hearts": p_("goat", "Hearts taken"),
            "moons": p_("goat", "Moons shot"),
        }

    def feat(self, cards: GoatRound, rules: GoatRules, seat: int) -> str:
        if _is_moon(cards, rules, seat):
            return p_("goat", "shot the moon")
        return self.took_the_queen() if cards.queen == seat else ""

    def took_the_queen(self) -> str:
        return p_("goat", "took the goat")

    def is_stung(self, cards: GoatRound, rules: GoatRules, seat: int) -> bool:
        return cards.queen == seat and not _is_moon(cards, rules, seat)

    def story(self, tallies: Sequence[Mapping[str, int]], names: Sequence[str]) -> str:
        moons, queens = (max(zip((t.get(key, 0) for t in tallies), names, strict=True)) for key in ("moons", "queens"))
        if moons[0]:
            return np_(
                "goat", "{name} shot the moon once", "{name} shot the moon {count} times", moons[0], name=moons[1]
            )
        return self.queens_taken(*queens) if queens[0] else ""

    def queens_taken(self, count: int, name: str) -> str:
        return np_("goat", "{name} took the goat once", "{name} took the goat {count} times", count, name=name)


PANEL = GoatPanel()
