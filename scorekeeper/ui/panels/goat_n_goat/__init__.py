"""Goat 'n' Goat on screen: its house rules, its guide and its words."""

from collections import Counter
from collections.abc import Mapping, Sequence

import flet as ft

from scorekeeper.games.goat_n_goat import HEIGHTS, MountainDraft, MountainRound, SeriesRules, goats_each, passes
from scorekeeper.i18n.figures import series, signed
from scorekeeper.i18n.locale import _, np_, p_
from scorekeeper.match.draft import Edit
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Entering, EntryController
from scorekeeper.ui.panels.goat_n_goat import lessons
from scorekeeper.ui.panels.goat_n_goat.entry import MountainEntry
from scorekeeper.ui.panels.goat_n_goat.mountains import Range, marked, pile_name
from scorekeeper.ui.panels.lessons import Lesson, Point
from scorekeeper.ui.panels.panel import Holdings, Option, Panel
from scorekeeper.ui.widgets.basics import apart, squeezed


def _lost(old: Sequence[str], new: Sequence[str]) -> str:
    return " ".join(map(marked, (Counter(old) - Counter(new)).elements()))


class MountainPanel(Panel):
    art = "mountains"
    usual_seats = 3
    is_live = True

    def blurb(self) -> str:
        return p_("goat-n-goat", "Claim mountains, and avoid penalty cards.")

    def options(self) -> Sequence[Option]:
        games = {None: p_("goat-n-goat", "One game"), 3: "3", 5: "5"}
        hint = p_("goat-n-goat", "A series is won on total points, not on games won.")
        return [
            Option(
                "games",
                p_("goat-n-goat", "Games"),
                games,
                p_("goat-n-goat", "Other number"),
                range(1, 100),
                "target",
                hint,
            ),
            Option(
                "target",
                p_("goat-n-goat", "Or to a target"),
                {50: "50", 100: "100"},
                _("Other target"),
                range(1, 10_000),
                "games",
            ),
        ]

    def summary(self, rules: SeriesRules) -> str:
        if rules.target:
            return _("To {target}", target=rules.target)
        if (rules.games or 1) == 1:
            return p_("goat-n-goat", "One game")
        return p_("goat-n-goat", "A series of {games}, won on total points", games=rules.games)

    def how_to_deal(self, rules: SeriesRules, seats: int) -> str:
        return np_(
            "goat-n-goat",
            "Deal {each} goats each, and lay 6 face up in a row. Play through the deck once.",
            "Deal {each} goats each, and lay 6 face up in a row. Play through the deck twice.",
            passes(seats),
            each=goats_each(seats),
        )

    def lessons(self, rules: SeriesRules, seats: int) -> Sequence[Lesson]:
        return lessons.lessons(rules, seats)

    def turn(self) -> Sequence[Point]:
        return lessons.turn()

    def guide(self, rules: SeriesRules, seats: int) -> Sequence[tuple[str, str]]:
        turn = p_(
            "goat-n-goat",
            "1. Play. Put down goats of one number, each on your own stack of its colour. A number below the top of"
            " its stack turns that stack face down, as penalty cards, and begins a new one.\n\n"
            "2. Take. Draw as many goats from the row as the number you played, and fill the row back to six. Cards"
            " past eight in your hand are penalty cards.\n\n"
            "3. Climb, if you like. Give up goats of one colour from your stacks, and take a mountain of that colour."
            " The goats must add up to its number, or more.",
        )
        example = p_(
            "goat-n-goat",
            "Your red stack is a 1 and a 2, and your blue stack a lone 4. You play a red 3 and a blue 3. Red goes up"
            " safely. Blue goes down, so the 4 turns face down: one penalty card. You played threes, so you take three"
            " goats from the row. Your reds now add up to 6, and you give them up for the red 6 mountain. Tap it here."
            " You stand on 6 − 1 = 5.",
        )
        cards = p_(
            "goat-n-goat",
            "Goats and mountains come in red, blue and green. Goats run from 1 to 5, mostly low, and mountains from"
            " 3 to 9. Sort the mountains into piles by colour and number.",
        )
        scoring = p_(
            "goat-n-goat",
            "The game ends when the deck runs out: the first time with two players, and the second time with"
            " more. Add up your mountains, and take off 1 for each penalty card. A score can be below zero.",
        )
        keeping = p_(
            "goat-n-goat",
            "Tap a player, then each mountain as they claim it. To put one back, tap the mountains in their row, or"
            " Undo. At the end, Finish game asks for everyone’s penalty cards.",
        )
        tips = p_(
            "goat-n-goat",
            "Work upwards through the numbers, keep a small hand, build one colour at a time, and watch what the others"
            " are close to.",
        )
        editions = p_(
            "goat-n-goat",
            "In some editions, you pay for a mountain by counting your goat cards instead of adding up their"
            " numbers. Scoring is the same. If your rules say that cards left in your hand are penalty cards,"
            " count them with the others.",
        )
        return [
            (p_("goat-n-goat", "A turn, in three steps"), turn),
            (p_("goat-n-goat", "An example"), example),
            (_("Setting up"), f"{cards}\n{self.how_to_deal(rules, seats)}"),
            (_("Scoring"), f"{scoring}\n{lessons.who_wins(rules)}"),
            (p_("goat-n-goat", "Keeping score here"), keeping),
            (_("Tips"), tips),
            (p_("goat-n-goat", "Editions differ"), editions),
        ]

    def who_begins(self, *, first: bool) -> str:
        return p_("goat-n-goat", "Who starts first") if first else p_("goat-n-goat", "Who starts now")

    def begins(self, name: str) -> str:
        return p_("goat-n-goat", "{name} starts", name=name)

    def badge(self) -> str:
        return p_("goat-n-goat", "starts")

    def entry(self, now: Entering, controller: EntryController, size: Size) -> ft.Control:
        return MountainEntry(now, controller, size)

    def scoring_key(self, rules: SeriesRules, size: float, width: float) -> ft.Control:
        words = p_("goat-n-goat", "Mountains score their numbers · each penalty card −1")
        return apart(squeezed(words, size, width, theme.MUTED))

    def pile(self, cards: MountainRound, rules: SeriesRules, seat: int) -> str:
        lost = [signed(-cards.penalties[seat])] if cards.penalties[seat] else []
        return " ".join([*map(marked, cards.mountains[seat]), *lost])

    def legend(self, rules: SeriesRules) -> str:
        return p_("goat-n-goat", "▲ is a red mountain, ● blue and ■ green; −4 is four penalty cards.")

    def describe(self, edit: Edit, names: Sequence[str]) -> str:
        if not isinstance(edit.at, int) or edit.field == "counted":
            return ""
        name = names[edit.at]
        old, new = edit.old, edit.new
        if edit.field == "penalties":
            return p_("goat-n-goat", "{name}’s penalty cards from {old} to {new}", name=name, old=old, new=new)
        said = []
        if taken := _lost(old, new):
            said.append(p_("goat-n-goat", "{mountains} from {name}", mountains=taken, name=name))
        if given := _lost(new, old):
            said.append(p_("goat-n-goat", "{mountains} to {name}", mountains=given, name=name))
        return series(said)

    def overwrites(self, edit: Edit) -> bool:
        return bool(_lost(edit.old, edit.new)) if edit.field == "mountains" else edit.old is not None

    def tally_names(self) -> Mapping[str, str]:
        return {"mountains": p_("goat-n-goat", "Mountains"), "penalties": p_("goat-n-goat", "Penalty cards")}

    def story(self, tallies: Sequence[Mapping[str, int]], names: Sequence[str]) -> str:
        most, name = max(zip((tally.get("mountains", 0) for tally in tallies), names, strict=True))
        return (
            np_("goat-n-goat", "{name} claimed {count} mountain", "{name} claimed {count} mountains", most, name=name)
            if most
            else ""
        )

    def holdings(self, entered: MountainDraft, seat: int) -> Holdings:
        held, penalties = (
            tuple(sorted(entered.mountains[seat], key=HEIGHTS.__getitem__, reverse=True)),
            entered.penalties[seat],
        )
        return Holdings(pile_name(held, penalties), Call(Range, held, penalties, True))

    def stage(self, entered: MountainDraft) -> str:
        if passes(len(entered.penalties)) == 1:
            return p_("goat-n-goat", "Deck 1 of 1")
        if entered.deck_pass == 1:
            return p_("goat-n-goat", "Deck 1 of 2")
        return p_("goat-n-goat", "Deck 2 of 2")


PANEL = MountainPanel()
