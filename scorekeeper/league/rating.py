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
class PlayerRating:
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

    def ahead_of(self, other: "PlayerRating") -> int:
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
class ResultEffects:
    """What a result changed."""

    ratings: Mapping[str, tuple[Rating, int]]
    """By player id, the rating that it left and by how much that moved."""
    remark: Remark | None


@dataclass
class Ladder:
    """Everyone's standing after some results, which are added in the order that they ended."""

    player_ratings: dict[str, PlayerRating] = field(default_factory=dict)
    results: int = 0
    longest_streak: int = 0
    best_totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By league, the best total that has won, and how many results there have been."""

    @property
    def ratings(self) -> dict[str, Rating]:
        return {player: player_rating.rating for player, player_rating in self.player_ratings.items()}

    def add(self, result: Result) -> None:
        self.results += 1
        for finish in result.finishes:
            player_rating = self._player_rating(finish.player)
            player_rating.wins += finish.won
            player_rating.streak = player_rating.streak + 1 if finish.won else 0
            self.longest_streak = max(self.longest_streak, player_rating.streak)
        # Someone who left has no place to be rated by.
        placed = [(self.player_ratings[finish.player], finish.rank) for finish in result.finishes if finish.rank]
        teams = [[model().rating(player_rating.mu, player_rating.sigma)] for player_rating, _ in placed]
        for (player_rating, rank), (after,) in zip(
            placed, model().rate(teams, [rank for _, rank in placed]), strict=True
        ):
            player_rating.mu, player_rating.sigma, player_rating.rated = after.mu, after.sigma, player_rating.rated + 1
            player_rating.ahead |= {
                str(other.number): player_rating.ahead_of(other) + 1 for other, theirs in placed if rank < theirs
            }
        total = next(finish.total for finish in result.finishes if finish.won)
        best, count = self.best_totals.get(result.game.league, (total, 0))
        self.best_totals[result.game.league] = total if beats(result.game, total, best) else best, count + 1

    def _player_rating(self, player: str) -> PlayerRating:
        if player not in self.player_ratings:
            self.player_ratings[player] = PlayerRating(len(self.player_ratings), model().mu, model().sigma)
        return self.player_ratings[player]

    def result_effects(self, result: Result) -> ResultEffects:
        """Add the result, and say what it changed."""
        before = {finish.player: self._player_rating(finish.player).rating for finish in result.finishes if finish.rank}
        remark = self._remark(result)
        self.add(result)
        after = {player: self.player_ratings[player].rating for player in before}
        return ResultEffects(
            {player: (new, new.figure - before[player].figure) for player, new in after.items()}, remark
        )

    def _remark(self, result: Result) -> Remark | None:
        """The best thing to say of a result that is about to be added."""
        found = [remark for finish in result.finishes if finish.won for remark in self._remarks(result, finish)]
        return min(found, key=_dullness, default=None)

    def _remarks(self, result: Result, winner: Finish) -> list[Remark]:
        player, player_rating = winner.player, self._player_rating(winner.player)
        streak, (best, count) = player_rating.streak + 1, self.best_totals.get(result.game.league, (0, 0))
        is_longest = self.results >= SETTLED and streak > self.longest_streak
        remarks = {
            Remark("record-streak" if is_longest else "streak", player, streak): streak >= STREAK,
            Remark("record-total", player, winner.total, "", best): count >= SETTLED
            and beats(result.game, winner.total, best),
            Remark("first-win", player, player_rating.rated + 1): not player_rating.wins
            and player_rating.rated >= STREAK,
        }
        for loser in result.finishes:
            if loser.won:
                continue
            other = self._player_rating(loser.player)
            remarks[Remark("ends-streak", player, other.streak, loser.player)] = other.streak >= STREAK
            ours, theirs = player_rating.ahead_of(other) + 1, other.ahead_of(player_rating)
            kind: Kind = "overtakes" if ours == theirs + 1 else "level" if ours == theirs else "duel"
            is_news = loser.rank > 0 and ours + theirs >= RIVALRY
            remarks[Remark(kind, player, ours, loser.player, theirs)] = is_news
        return [remark for remark, holds in remarks.items() if holds]
