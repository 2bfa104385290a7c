"""Whether numbers could be rounds: of the game as given, or of a twin that scores the same cards otherwise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.games.models import parse

Ruling = tuple[AnyGame, Rules]


@lru_cache(maxsize=16_384)
def is_possible(ruling: Ruling, points: Points) -> bool:
    game, rules = ruling
    return len(points) in game.players and game.could_score(points, rules)


def misfits(ruling: Ruling, rounds: Sequence[Points]) -> int:
    return sum(not is_possible(ruling, points) for points in rounds)


@dataclass(frozen=True)
class Possible:
    """Whether a round could score so, under any of these. Any figures can be final totals."""

    candidates: Sequence[Ruling]
    is_final: bool = False

    def __call__(self, points: Points) -> bool:
        if self.is_final:
            return len(points) in self.candidates[0][0].players
        return any(is_possible(ruling, points) for ruling in self.candidates)

    def count(self, rounds: Sequence[Points]) -> tuple[int, int]:
        """How many are possible under the ruling that fits best, and under the one given."""
        if self.is_final:
            return (sum(map(self, rounds)),) * 2
        given = len(rounds) - misfits(self.candidates[0], rounds)
        others = () if given == len(rounds) else (len(rounds) - misfits(one, rounds) for one in self.candidates)
        return max(others, default=given), given


def rulings(game: AnyGame, given: Mapping[str, Any]) -> list[Ruling]:
    """The game as given first; then it and its twins, each with and without a moon."""
    found = [(game, parse(game.rules_type, given))]
    for twin in sorted(GAMES.values(), key=lambda other: other is not game):
        known = twin.rules_type.model_fields
        if twin.cards_type is game.cards_type and "moon" in known:
            shared = {key: value for key, value in given.items() if key in known}
            found += [(twin, parse(twin.rules_type, shared | {"moon": moon})) for moon in ("choice", "off")]
    return list(dict.fromkeys(found))


def better_twin(candidates: Sequence[Ruling], rounds: Sequence[Points]) -> Ruling | None:
    """Another game that explains most of the rounds, and more of them than the game as given."""
    wrong = misfits(candidates[0], rounds)
    twins = [ruling for ruling in candidates if wrong and ruling[0] is not candidates[0][0]]
    best = min(twins, key=lambda ruling: misfits(ruling, rounds), default=None)
    return best if best and misfits(best, rounds) < min(wrong, len(rounds) / 2) else None
