"""The rating, and whatever else runs through all time: streaks, records and who is ahead of whom."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from scorekeeper.league.table import Finish, Rating, Result, beats

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

SCALE = 40
FIRST = 1000
UNRATED = Rating(FIRST, True)
PROVISIONAL = 5
"""Matches."""
SETTLED = 10
"""The results that it takes for a best figure to be worth calling a record."""
RIVALRY = 5
"""The meetings that it takes for a head to head to be worth a word."""
STREAK = 3


@cache
def model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # A phone starts without it.

    return PlackettLuce()


@dataclass(slots=True)
class Rung:
    number: int
    """The order in which the ladder met them."""
    mu: float
    sigma: float
    rated: int = 0
    wins: int = 0
    streak: int = 0
    ahead: dict[str, int] = field(default_factory=dict)
    """How often they finished ahead of each other player, by that player's `number`, which is short to store."""

    @property
    def rating(self) -> Rating:
        return Rating(round(SCALE * self.mu), self.rated <= PROVISIONAL)

    def ahead_of(self, other: "Rung") -> int:
        return self.ahead.get(str(other.number), 0)


Kind = Literal["record-streak", "record-total", "streak", "first-win", "overtakes", "ends-streak", "level", "duel"]
"""The most worth saying comes first."""


class Remark(NamedTuple):
    """Something to say at the table. Players are ids."""

    kind: Kind
    player: str
    figure: int = 0
    other: str = ""
    others_figure: int = 0


def _dullness(remark: Remark) -> tuple[int, int]:
    """Of two head to heads the closer is told, and of anything else the larger."""
    gap = abs(remark.figure - remark.others_figure) if remark.kind == "duel" else -remark.figure
    return get_args(Kind).index(remark.kind), gap


@dataclass(frozen=True)
class Aftermath:
    """What a result changed."""

    ratings: Mapping[str, tuple[Rating, int]]
    """By player id, the rating that it left and by how much that moved."""
    remark: Remark | None


@dataclass
class Ladder:
    """Everyone's standing after some results, which are added in the order that they ended."""

    rungs: dict[str, Rung] = field(default_factory=dict)
    results: int = 0
    longest_streak: int = 0
    best_totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By league, the best total that has won, and how many results there have been."""

    @property
    def ratings(self) -> dict[str, Rating]:
        return {player: rung.rating for player, rung in self.rungs.items()}

    def add(self, result: Result) -> None:
        self.results += 1
        for finish in result.finishes:
            rung = self._rung(finish.player)
            rung.wins += finish.won
            rung.streak = rung.streak + 1 if finish.won else 0
            self.longest_streak = max(self.longest_streak, rung.streak)
        # Someone who left has no place to be rated by.
        placed = [(self.rungs[finish.player], finish.rank) for finish in result.finishes if finish.rank]
        teams = [[model().rating(rung.mu, rung.sigma)] for rung, _ in placed]
        for (rung, rank), (after,) in zip(placed, model().rate(teams, [rank for _, rank in placed]), strict=True):
            rung.mu, rung.sigma, rung.rated = after.mu, after.sigma, rung.rated + 1
            rung.ahead |= {str(other.number): rung.ahead_of(other) + 1 for other, theirs in placed if rank < theirs}
        total = next(finish.total for finish in result.finishes if finish.won)
        best, count = self.best_totals.get(result.game.league, (total, 0))
        self.best_totals[result.game.league] = total if beats(result.game, total, best) else best, count + 1

    def _rung(self, player: str) -> Rung:
        if player not in self.rungs:
            self.rungs[player] = Rung(len(self.rungs), model().mu, model().sigma)
        return self.rungs[player]

    def aftermath(self, result: Result) -> Aftermath:
        """Add the result, and say what it changed."""
        before = {finish.player: self._rung(finish.player).rating for finish in result.finishes if finish.rank}
        remark = self._remark(result)
        self.add(result)
        after = {player: self.rungs[player].rating for player in before}
        return Aftermath({player: (new, new.figure - before[player].figure) for player, new in after.items()}, remark)

    def _remark(self, result: Result) -> Remark | None:
        """The best thing to say of a result that is about to be added."""
        found = [remark for finish in result.finishes if finish.won for remark in self._remarks(result, finish)]
        return min(found, key=_dullness, default=None)

    def _remarks(self, result: Result, winner: Finish) -> list[Remark]:
        player, rung = winner.player, self._rung(winner.player)
        streak, (best, count) = rung.streak + 1, self.best_totals.get(result.game.league, (0, 0))
        is_longest = self.results >= SETTLED and streak > self.longest_streak
        remarks = {
            Remark("record-streak" if is_longest else "streak", player, streak): streak >= STREAK,
            Remark("record-total", player, winner.total, "", best): count >= SETTLED
            and beats(result.game, winner.total, best),
            Remark("first-win", player, rung.rated + 1): not rung.wins and rung.rated >= STREAK,
        }
        for loser in result.finishes:
            if loser.won:
                continue
            other = self._rung(loser.player)
            remarks[Remark("ends-streak", player, other.streak, loser.player)] = other.streak >= STREAK
            ours, theirs = rung.ahead_of(other) + 1, other.ahead_of(rung)
            kind: Kind = "overtakes" if ours == theirs + 1 else "level" if ours == theirs else "duel"
            is_news = loser.rank > 0 and ours + theirs >= RIVALRY
            remarks[Remark(kind, player, ours, loser.player, theirs)] = is_news
        return [remark for remark, holds in remarks.items() if holds]
