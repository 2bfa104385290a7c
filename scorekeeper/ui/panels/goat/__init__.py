"""Goat on screen: its house rules, its guide and its words."""

from collections.abc import Mapping, Sequence

import flet as ft

from scorekeeper.games.game import MOST_TARGET
from scorekeeper.games.goat.draft import GoatDraft, Taker, read
from scorekeeper.games.goat.rules import FACES, RANKS, GoatRound, GoatRules, could_be_sun, shooter, singles
from scorekeeper.i18n.cards import card_name, the_card
from scorekeeper.i18n.figures import series
from scorekeeper.i18n.locale import _, np_, p_
from scorekeeper.match.draft import Edit
from scorekeeper.match.match import Match
from scorekeeper.ui.display import Size
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController
from scorekeeper.ui.panels.goat import guide, lessons
from scorekeeper.ui.panels.goat.cards import CardValues, sheet_mark
from scorekeeper.ui.panels.goat.entry import GoatEntry
from scorekeeper.ui.panels.lessons import Lesson
from scorekeeper.ui.panels.panel import Option, Panel, length_option


def _is_moon(cards: GoatRound, rules: GoatRules, seat: int) -> bool:
    return shooter(cards.hearts, cards.takers, rules) == seat


def _is_sun(cards: GoatRound, rules: GoatRules) -> bool:
    return bool(cards.sun) and could_be_sun(cards.hearts, cards.takers, rules)


class GoatPanel(Panel):
    art = "goat"
    usual_seats = 4

    def blurb(self) -> str:
        return p_("goat", "Dodge hearts and the queen, and catch the jack.")

    def options(self) -> Sequence[Option]:
        jacks = {-5: "−5", -10: "−10", -20: "−20", 0: p_("goat", "No bonus")}
        moons = {
            "off": p_("goat", "Off"),
            "add": p_("goat", "Others take it"),
            "subtract": p_("goat", "Shooter takes it off"),
            "choice": p_("goat", "Shooter’s choice"),
        }
        leftovers = {"hidden": p_("goat", "Set aside unseen"), "blanks": p_("goat", "Remove blanks first")}
        targets = {number: str(number) for number in (50, 75, 100, 200)}
        drops = {
            "off": p_("goat", "Ends the match"),
            "half": p_("goat", "Drops to half"),
            "zero": p_("goat", "Drops to 0"),
        }
        faces = [rank + suit for suit in "SDC" for rank in reversed(RANKS) if rank + suit not in FACES.values()]
        suns = {False: p_("goat", "Like any moon"), True: p_("goat", "Worth double")}
        return [
            Option("target", _("Target"), targets, _("Other target"), range(1, MOST_TARGET + 1), "rounds"),
            length_option(),
            Option("exactly", p_("goat", "Exactly on the target"), drops, applies=lambda rules: rules.target),
            Option("queen", card_name("queen"), {13: "13"}, p_("goat", "Queen’s points"), range(1, 51)),
            Option("jack", card_name("jack"), jacks, p_("goat", "Other value"), range(-26, 1)),
            Option(
                "extras",
                p_("goat", "Extra cards"),
                dict.fromkeys(faces, ""),
                allowed=range(-50, 51),
                hint=p_(
                    "goat",
                    "Besides hearts, up to three cards can score. The queen and the jack count towards the three.",
                ),
                kind="cards",
            ),
            Option(
                "moon",
                p_("goat", "Shooting the moon"),
                moons,
                hint=p_(
                    "goat",
                    "You shoot the moon by taking all 13 hearts and every other card that costs points. Those points"
                    " then go to each of the others, or come off your own total.",
                ),
            ),
            Option("sun", p_("goat", "A moon with every trick"), suns, applies=lambda rules: rules.moon != "off"),
            Option(
                "leftovers",
                p_("goat", "Cards left over"),
                leftovers,
                hint=p_(
                    "goat",
                    "With 3, 5 or 6 players the cards do not deal out evenly. Blanks are low clubs and diamonds:"
                    " remove those, and every scoring card stays in play.",
                ),
            ),
        ]

    def summary(self, rules: GoatRules) -> str:
        return guide.summary(rules)

    def how_to_deal(self, rules: GoatRules, seats: int) -> str:
        return guide.how_to_deal(rules, seats)

    def first_deal(self) -> str:
        return p_("goat", "The lowest card deals first.")

    def lessons(self, rules: GoatRules, seats: int) -> Sequence[Lesson]:
        queen = p_("goat", "Every heart is 1 point. The queen of spades is called the goat.")
        return lessons.lessons(rules, seats, queen, [lessons.lead()])

    def guide(self, rules: GoatRules, seats: int) -> Sequence[tuple[str, str]]:
        return guide.guide(rules, seats, self.play(rules))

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

    def cue(self, match: Match, names: Sequence[str]) -> str:
        return p_("goat", "{name} to lead", name=names[(match.standings.dealer + 1) % match.seats])

    def entry(self, now: Entering, controller: EntryController, size: Size) -> ft.Control:
        return GoatEntry(now, controller, size)

    def first_cursor(self, entered: GoatDraft, rules: GoatRules) -> Cursor:
        return Cursor(seat=read(entered, rules).first_uncounted(0))

    def scoring_key(self, rules: GoatRules, size: float, width: float) -> ft.Control:
        return CardValues(rules, size)

    def pile(self, cards: GoatRound, rules: GoatRules, seat: int) -> str:
        held = [card for card in singles(rules) if cards.takers.get(card.key) == seat]
        taken = [sheet_mark(card, rules) for card, points in held if points > 0]
        taken += [f"{cards.hearts[seat]}♥"] if cards.hearts[seat] else []
        if _is_moon(cards, rules, seat):
            taken = [p_("goat", "sun") if _is_sun(cards, rules) else p_("goat", "moon")]
        return " ".join([*taken, *(sheet_mark(card, rules) for card, points in held if points < 0)])

    def legend(self, rules: GoatRules) -> str:
        marks = [(sheet_mark(card.key, rules), card_name(card.key)) for card in singles(rules)]
        return series(
            f"{mark} = {name}" for mark, name in [*marks, ("4♥", np_("goat", "{count} heart", "{count} hearts", 4))]
        )

    def describe(self, edit: Edit, names: Sequence[str]) -> str:
        def who(holder: Taker) -> str:
            return names[holder] if isinstance(holder, int) else p_("goat", "nobody")

        if edit.field == "hearts" and isinstance(edit.at, int):
            return p_(
                "goat", "{name}’s hearts from {old} to {new}", name=names[edit.at], old=edit.old, new=edit.new or 0
            )
        if edit.field in (*FACES, "extras"):
            card = the_card(str(edit.at or edit.field))
            return p_("goat", "{card} from {old} to {new}", card=card, old=who(edit.old), new=who(edit.new))
        return p_("goat", "how the moon is paid") if edit.field in ("moon", "sun") else ""

    def tally_names(self) -> Mapping[str, str]:
        return {
            "queens": p_("goat", "Goats taken"),
            "jacks": p_("goat", "Jacks taken"),
            "hearts": p_("goat", "Hearts taken"),
            "moons": p_("goat", "Moons shot"),
            "suns": p_("goat", "Suns shot"),
            "extras": p_("goat", "Extra cards taken"),
        }

    def feat(self, cards: GoatRound, rules: GoatRules, seat: int) -> str:
        if _is_moon(cards, rules, seat):
            return p_("goat", "shot the sun") if _is_sun(cards, rules) else p_("goat", "shot the moon")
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
