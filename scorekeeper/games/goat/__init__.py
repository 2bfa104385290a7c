"""Goat, a relative of Hearts: the lowest total wins."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, get_args

from scorekeeper.games.game import Game, Points
from scorekeeper.games.goat import draft as drafts
from scorekeeper.games.goat import rules as goat
from scorekeeper.games.goat.draft import GoatDraft, GoatTap
from scorekeeper.games.goat.play import play
from scorekeeper.games.goat.rules import FACES, GoatRound, GoatRules, as_fields, could_be_sun, shooter, singles
from scorekeeper.refusal import Illegal, Sentence, game_plural, game_sentence


class Goat(Game[GoatRules, GoatRound, GoatDraft, GoatTap]):
    id = "goat"
    title = "Goat"
    players = range(3, 7)
    highest_wins = False
    has_odds = True
    columns = ("hearts", "queen", "jack", "moon", "extras", "sun")
    seat_keys = (*FACES, "extras")
    taps = get_args(GoatTap)
    rules_type: type[GoatRules] = GoatRules
    cards_type = GoatRound
    draft_type = GoatDraft
    sentences: ClassVar[Mapping[str, Sentence]] = {
        "goat.no-such-card": game_sentence(
            "goat", '{value:json} in "extras" is not a card. Write 2 to 9, T, J, Q, K or A, then C, D or S, as in "KS".'
        ),
        "goat.extra-is-heart": game_sentence("goat", '{value:json} is a heart, and "extras" can hold none.'),
        "goat.extra-has-rule": game_sentence("goat", '{value:json} cannot be in "extras". Use "{key}" for it.'),
        "goat.too-many-singles": game_sentence(
            "goat", "With the queen, the jack and the extras, {given} single cards would score. The limit is {limit}."
        ),
        "goat.card-not-recorded": game_sentence(
            "goat", "These rules score {card:card}, and its taker is not recorded."
        ),
        "goat.too-many-hearts": game_sentence("goat", "{taken} hearts were taken, and the deck has 13."),
        "goat.too-few-hearts": game_plural(
            "goat",
            "The hearts add up to {taken}. With {aside} card set aside, at least {least} were taken.",
            "The hearts add up to {taken}. With {aside} cards set aside, at least {least} were taken.",
            "aside",
        ),
        "goat.card-not-taken": game_sentence("goat", "Nobody took {card:card}, and no card was set aside."),
        "goat.too-many-aside": game_plural(
            "goat", "Only {aside} card was set aside", "Only {aside} cards were set aside", "aside"
        ),
        "goat.sun-impossible": game_sentence("goat", '"sun" means every trick, but another player took a card.'),
        "goat.moon-not-chosen": game_sentence("goat", 'No moon choice is recorded: "add" or "subtract".'),
        "goat.held-twice": game_sentence("goat", "The {key} column must hold one 1 at most, and 0 for everyone else."),
        "goat.card-wanted": game_sentence("goat", "Who took {card:card}?"),
        "goat.sun-wanted": game_sentence("goat", "Say whether it took every trick"),
        "goat.moon-wanted": game_sentence("goat", "Choose how the moon is paid"),
        "goat.count-wanted": game_sentence("goat", "{player}’s hearts to count"),
        "goat.hearts-clash": game_sentence("goat", "{counted} of 13 hearts"),
        "goat.hearts-short": game_sentence("goat", "Only {counted} of 13 hearts"),
        "goat.hearts-to-place": game_plural("goat", "{left} heart to place", "{left} hearts to place", "left"),
    }

    def check_rules(self, rules: GoatRules, seats: int) -> None:
        super().check_rules(rules, seats)
        goat.check_rules(rules)

    def target(self, rules: GoatRules) -> int | None:
        return rules.target

    def length(self, rules: GoatRules) -> int | None:
        return rules.rounds

    def after_round(self, rules: GoatRules, totals: Points) -> Points:
        if rules.exactly == "off":
            return totals
        dropped = (rules.target or 0) // 2 if rules.exactly == "half" else 0
        return tuple(dropped if total == rules.target else total for total in totals)

    def check(self, cards: GoatRound, rules: GoatRules, seats: int) -> None:
        goat.check(cards, rules, seats)

    def leaves_open(self, cards: GoatRound, rules: GoatRules) -> bool:
        return cards.sun is None and could_be_sun(cards.hearts, cards.takers, rules)

    def score(self, cards: GoatRound, rules: GoatRules) -> Points:
        return goat.points_for(cards.hearts, cards.takers, rules, cards.moon, cards.sun)

    def pile_range(self, rules: GoatRules) -> range:
        return goat.pile_range(rules)

    def could_score(self, points: Points, rules: GoatRules) -> bool:
        return goat.could_score(points, rules)

    def written(self, cards: GoatRound, rules: GoatRules) -> dict[str, Any]:
        takers = cards.takers
        fields: dict[str, Any] = {"hearts": list(cards.hearts)}
        for key, _ in singles(rules):
            if key in FACES:
                fields[key] = takers.get(key)
            else:
                fields.setdefault("extras", {})[key] = takers.get(key)
        if rules.moon == "choice" and shooter(cards.hearts, takers, rules) is not None:
            fields["moon"] = cards.moon
        if cards.sun and could_be_sun(cards.hearts, takers, rules):
            fields["sun"] = True
        return fields

    def tallies(self, rounds: Sequence[GoatRound], rules: GoatRules) -> Sequence[Mapping[str, int]]:
        takers = {key: [cards.takers.get(key) for cards in rounds] for key, _ in singles(rules)}
        shooters = [shooter(cards.hearts, cards.takers, rules) for cards in rounds]
        found = []
        for seat, hearts in enumerate(zip(*[cards.hearts for cards in rounds], strict=True)):
            tally = {
                "queens": takers["queen"].count(seat),
                "jacks": takers.get("jack", []).count(seat),
                "hearts": sum(hearts),
                "moons": shooters.count(seat),
            }
            if rules.extras:
                tally["extras"] = sum(seats.count(seat) for key, seats in takers.items() if key not in FACES)
            if rules.sun:
                tally["suns"] = [by for by, cards in zip(shooters, rounds, strict=True) if cards.sun].count(seat)
            found.append(tally)
        return found

    def cells(self, cards: GoatRound, rules: GoatRules) -> Sequence[Mapping[str, int | str]]:
        written = self.written(cards, rules)
        piles = []
        for seat, hearts in enumerate(cards.hearts):
            pile: dict[str, int | str] = {"hearts": hearts}
            for key in FACES:
                if key in written:
                    pile[key] = int(written[key] == seat)
            if "extras" in written:
                pile["extras"] = " ".join(f"{card}:{int(taker == seat)}" for card, taker in written["extras"].items())
            if seat == cards.queen and "moon" in written:
                pile["moon"] = written["moon"]
            if seat == cards.queen and "sun" in written:
                pile["sun"] = 1
            piles.append(pile)
        return piles

    def from_cells(self, cells: Sequence[Mapping[str, int | str]]) -> dict[str, Any]:
        columns = {key: [str(pile[key]) for pile in cells] for key in FACES}
        for seat, pile in enumerate(cells):
            for card, _, mark in (part.partition(":") for part in str(pile["extras"]).upper().split()):
                columns.setdefault(card, [""] * len(cells))[seat] = mark or "?"
        takers = {}
        for card, marks in columns.items():
            if set(marks) == {""}:
                continue
            if marks.count("1") > 1 or not set(marks) <= {"0", "1"}:
                raise Illegal("goat.held-twice", key=card if card in FACES else "extras")
            takers[card] = marks.index("1") if "1" in marks else None
        fields = {"hearts": [pile["hearts"] for pile in cells], **as_fields(takers)}
        for key in ("moon", "sun"):
            if said := next((pile[key] for pile in cells if pile[key]), None):
                fields[key] = True if said == 1 else said
        return fields

    def new_draft(self, seats: int, cards: GoatRound | None = None) -> GoatDraft:
        return drafts.draft_of(cards) if cards else GoatDraft(hearts=(None,) * seats)

    def check_draft(self, draft: GoatDraft, seats: int) -> None:
        drafts.check_draft(draft, seats)

    def tap(self, draft: GoatDraft, tap: GoatTap) -> GoatDraft:
        return drafts.tapped(draft, tap)

    def with_pile(self, draft: GoatDraft, source: GoatDraft, seat: int) -> GoatDraft:
        return drafts.with_pile(draft, source, seat)

    def preview(self, draft: GoatDraft, rules: GoatRules) -> tuple[int | None, ...]:
        return drafts.preview(draft, rules)

    def finish(self, draft: GoatDraft, rules: GoatRules) -> GoatRound:
        return drafts.finish(draft, rules)

    def play(self, rng: Random, rules: GoatRules, seats: int) -> Points:
        return play(rng, rules, seats)
