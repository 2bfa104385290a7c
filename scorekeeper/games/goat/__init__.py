"""Goat, a relative of Hearts: the lowest total wins."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from scorekeeper.games.game import Game, Points
from scorekeeper.games.goat.draft import GoatDraft, GoatTap, draft_of, finish, preview, tapped
from scorekeeper.games.goat.play import play
from scorekeeper.games.goat.rules import GoatRound, GoatRules, check, could_score, points_for, shooter
from scorekeeper.refusal import Illegal


class Goat(Game[GoatRules, GoatRound, GoatDraft, GoatTap]):
    id = "goat"
    title = "Goat"
    players = range(3, 7)
    highest_wins = False
    has_odds = True
    columns = ("hearts", "queen", "jack", "moon")
    rules_type = GoatRules
    cards_type = GoatRound
    draft_type = GoatDraft
    sentences: ClassVar[Mapping[str, str]] = {
        "jack-not-recorded": "no jack is recorded, and these rules score the jack. Play with no bonus, or enter"
        " the round again with its jack.",
        "too-many-hearts": "{taken} hearts were taken, and the deck has 13.",
        "too-few-hearts": "only {taken:heart} counted. With {aside:card} set aside, at least {least} were taken.",
        "card-not-taken": "nobody took {cards:or}, which cannot be with {aside:card} set aside.",
        "moon-not-chosen": 'no moon choice is recorded: "add" or "subtract".',
        "held-twice": "the {key} column must hold one 1 at most, and 0 for everyone else.",
        "queen-wanted": "who took the queen?",
        "jack-wanted": "who took the jack?",
        "moon-wanted": "choose how the moon is paid",
        "count-wanted": "hearts not entered yet",
        "hearts-clash": "{extra:heart} too many",
        "hearts-to-place": "{left:heart} still to place",
        "more-hearts": "at least {left:heart} still to place",
        "one-card-aside": "only one card was set aside",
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
        return {"goats taken": int(cards.queen == seat), "jacks taken": int(cards.jack == seat and rules.jack != 0)}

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
                raise Illegal("held-twice", key=key)
            fields[key] = marks.index(1) if 1 in marks else None
        if moon := next((pile["moon"] for pile in cells if pile["moon"]), None):
            fields["moon"] = moon
        return fields

    def new_draft(self, seats: int, cards: GoatRound | None = None) -> GoatDraft:
        return draft_of(cards) if cards else GoatDraft(hearts=(None,) * seats)

    def tap(self, draft: GoatDraft, tap: GoatTap) -> GoatDraft:
        return tapped(draft, tap)

    def preview(self, draft: GoatDraft, rules: GoatRules) -> tuple[int | None, ...]:
        return preview(draft, rules)

    def finish(self, draft: GoatDraft, rules: GoatRules) -> GoatRound:
        return finish(draft, rules)

    def play(self, rng: Random, rules: GoatRules, seats: int) -> Points:
        return play(rng, rules, seats)
