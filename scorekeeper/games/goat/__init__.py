"""Goat, a relative of Hearts: the lowest total wins."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, get_args

from scorekeeper.games.game import Game, Points
from scorekeeper.games.goat.draft import GoatDraft, GoatTap, check_draft, draft_of, finish, preview, tapped
from scorekeeper.games.goat.play import play
from scorekeeper.games.goat.rules import GoatRound, GoatRules, check, could_score, points_for, shooter
from scorekeeper.refusal import Illegal, Sentence, game_plural, game_sentence


class Goat(Game[GoatRules, GoatRound, GoatDraft, GoatTap]):
    id = "goat"
    title = "Goat"
    players = range(3, 7)
    highest_wins = False
    has_odds = True
    columns = ("hearts", "queen", "jack", "moon")
    seat_keys = ("queen", "jack")
    taps = get_args(GoatTap)
    rules_type: type[GoatRules] = GoatRules
    cards_type = GoatRound
    draft_type = GoatDraft
    sentences: ClassVar[Mapping[str, Sentence]] = {
        "goat.jack-not-recorded": game_sentence(
            "goat",
            "No jack is recorded, and these rules score the jack. Play with no bonus, or enter the round again"
            " with its jack.",
        ),
        "goat.too-many-hearts": game_sentence("goat", "{taken} hearts were taken, and the deck has 13."),
        "goat.too-few-hearts": game_plural(
            "goat",
            "The hearts add up to {taken}. With {aside} card set aside, at least {least} were taken.",
            "The hearts add up to {taken}. With {aside} cards set aside, at least {least} were taken.",
            "aside",
        ),
        "goat.queen-not-taken": game_sentence("goat", "Nobody took the queen, and no card was set aside."),
        "goat.jack-not-taken": game_sentence("goat", "Nobody took the jack, and no card was set aside."),
        "goat.one-card-aside": game_sentence("goat", "Only one card was set aside, not queen and jack"),
        "goat.moon-not-chosen": game_sentence("goat", 'No moon choice is recorded: "add" or "subtract".'),
        "goat.held-twice": game_sentence("goat", "The {key} column must hold one 1 at most, and 0 for everyone else."),
        "goat.queen-wanted": game_sentence("goat", "Who took the queen?"),
        "goat.jack-wanted": game_sentence("goat", "Who took the jack?"),
        "goat.moon-wanted": game_sentence("goat", "Choose how the moon is paid"),
        "goat.count-wanted": game_sentence("goat", "{player}’s hearts to count"),
        "goat.hearts-clash": game_sentence("goat", "{counted} of 13 hearts"),
        "goat.hearts-short": game_sentence("goat", "Only {counted} of 13 hearts"),
        "goat.hearts-to-place": game_plural("goat", "{left} heart to place", "{left} hearts to place", "left"),
    }

    def target(self, rules: GoatRules) -> int:
        return rules.target

    def check(self, cards: GoatRound, rules: GoatRules, seats: int) -> None:
        check(cards, rules, seats)

    def score(self, cards: GoatRound, rules: GoatRules) -> Points:
        return points_for(cards.hearts, cards.queen, cards.jack, cards.moon, rules)

    def could_score(self, points: Points, rules: GoatRules) -> bool:
        return could_score(points, rules)

    def written(self, cards: GoatRound, rules: GoatRules) -> dict[str, Any]:
        fields: dict[str, Any] = {"hearts": list(cards.hearts), "queen": cards.queen}
        if rules.jack:
            fields["jack"] = cards.jack
        if rules.moon == "choice" and shooter(cards.hearts, cards.queen) is not None:
            fields["moon"] = cards.moon
        return fields

    def tallies(self, cards: GoatRound, rules: GoatRules, seat: int) -> Mapping[str, int]:
        return {
            "queens": int(cards.queen == seat),
            "jacks": int(cards.jack == seat and rules.jack != 0),
            "hearts": cards.hearts[seat],
            "moons": int(rules.moon != "off" and shooter(cards.hearts, cards.queen) == seat),
        }

    def cells(self, cards: GoatRound, rules: GoatRules, seat: int) -> Mapping[str, int | str]:
        return {
            "hearts": cards.hearts[seat],
            "queen": int(cards.queen == seat),
            "jack": int(cards.jack == seat) if rules.jack else "",
            "moon": self.written(cards, rules).get("moon", "") if cards.queen == seat else "",
        }

    def from_cells(self, cells: Sequence[Mapping[str, int | str]]) -> dict[str, Any]:
        fields: dict[str, Any] = {"hearts": [pile["hearts"] for pile in cells]}
        for key in ("queen", "jack"):
            marks = [pile[key] for pile in cells]
            if set(marks) == {""}:
                continue
            if marks.count(1) > 1 or not set(marks) <= {0, 1}:
                raise Illegal("goat.held-twice", key=key)
            fields[key] = marks.index(1) if 1 in marks else None
        if moon := next((pile["moon"] for pile in cells if pile["moon"]), None):
            fields["moon"] = moon
        return fields

    def new_draft(self, seats: int, cards: GoatRound | None = None) -> GoatDraft:
        return draft_of(cards) if cards else GoatDraft(hearts=(None,) * seats)

    def check_draft(self, draft: GoatDraft, seats: int) -> None:
        check_draft(draft, seats)

    def tap(self, draft: GoatDraft, tap: GoatTap) -> GoatDraft:
        return tapped(draft, tap)

    def preview(self, draft: GoatDraft, rules: GoatRules) -> tuple[int | None, ...]:
        return preview(draft, rules)

    def finish(self, draft: GoatDraft, rules: GoatRules) -> GoatRound:
        return finish(draft, rules)

    def play(self, rng: Random, rules: GoatRules, seats: int) -> Points:
        return play(rng, rules, seats)
