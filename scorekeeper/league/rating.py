"""The rating, and whatever else runs through all time: streaks, records and who is ahead of whom."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from scorekeeper.league.bradley_terry import NEWCOMER, Skill, rate
from scorekeeper.league.streak import Streak
from scorekeeper.league.table import Finish, Rating, Result, is_better_total

POINTS_PER_MU = 40
FIRST_RATING = round(POINTS_PER_MU * NEWCOMER[0])
UNRATED = Rating(FIRST_RATING, is_provisional=True)
PROVISIONAL_MATCHES = 5

# What it takes for something to be worth a remark.
RESULTS_BEFORE_A_RECORD = 10
MEETINGS_BEFORE_A_RIVALRY = 5
MATCHES_BEFORE_A_FIRST_WIN = 3
NOTABLE_STREAK = 3


@dataclass(slots=True)
class PlayerRating:
    """One player's standing on a ladder."""

    number: int
    """The order in which the ladder met them. It is shorter to store than their id."""
    skill: Skill = NEWCOMER
    rated_matches: int = 0
    streak: Streak = field(default_factory=Streak)
    times_ahead: dict[int, int] = field(default_factory=dict)
    """How often they finished ahead of each other player, by that player's `number`."""

    @property
    def rating(self) -> Rating:
        mu, _sigma = self.skill
        return Rating(round(POINTS_PER_MU * mu), self.rated_matches <= PROVISIONAL_MATCHES)

    @property
    def has_won(self) -> bool:
        return self.streak.longest > 0

    def times_ahead_of(self, other: "PlayerRating") -> int:
        return self.times_ahead.get(other.number, 0)


RemarkKind = Literal[
    "record-streak", "record-total", "streak", "first-win", "overtakes", "ends-streak", "level", "head-to-head"
]
"""The most worth saying comes first."""


class Remark(NamedTuple):
    """Something to say at the table. Players are ids."""

    kind: RemarkKind
    player: str
    figure: int = 0
    other: str = ""
    others_figure: int = 0


def _priority(remark: Remark) -> tuple[int, int]:
    """Sort remarks, the best first: by kind, and then the closer head to head or the larger figure."""
    kind = get_args(RemarkKind).index(remark.kind)
    if remark.kind == "head-to-head":
        return kind, abs(remark.figure - remark.others_figure)
    return kind, -remark.figure


@dataclass(frozen=True)
class ResultEffects:
    """What a result means, given all those before it."""

    remark: Remark | None


@dataclass
class Ladder:
    """Everyone's standing after some results, which are added in the order that they ended."""

    players: dict[str, PlayerRating] = field(default_factory=dict)
    results: int = 0
    best_totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By league, the best total that has won, and how many results there have been."""

    @property
    def ratings(self) -> dict[str, Rating]:
        return {player_id: player.rating for player_id, player in self.players.items()}

    def add(self, result: Result) -> None:
        self.results += 1
        placed = []
        for finish in result.finishes:
            player = self._player(finish.player)
            player.streak.add(finish.won)
            if finish.rank:  # Someone who left has no place to be rated by.
                placed.append((player, finish.rank))
        skills = rate([player.skill for player, _ in placed], [rank for _, rank in placed])
        for (player, rank), skill in zip(placed, skills, strict=True):
            player.skill = skill
            player.rated_matches += 1
            for other, other_rank in placed:
                if rank < other_rank:
                    player.times_ahead[other.number] = player.times_ahead_of(other) + 1
        self._add_winning_total(result)

    def result_effects(self, result: Result) -> ResultEffects:
        """Find the best thing to say of the result that comes next, without adding it."""
        return ResultEffects(min(self._remarks(result), key=_priority, default=None))

    def _player(self, player_id: str) -> PlayerRating:
        if player_id not in self.players:
            self.players[player_id] = PlayerRating(len(self.players))
        return self.players[player_id]

    def _add_winning_total(self, result: Result) -> None:
        league = result.game.league
        total = next(finish.total for finish in result.finishes if finish.won)
        best, count = self.best_totals.get(league, (total, 0))
        if is_better_total(result.game, total, best):
            best = total
        self.best_totals[league] = (best, count + 1)

    def _remarks(self, result: Result) -> Iterator[Remark]:
        """Yield all that could be said of a result that is about to be added."""
        winners = [finish for finish in result.finishes if finish.won]
        losers = [finish for finish in result.finishes if not finish.won]
        for winner in winners:
            yield from self._remarks_on_winner(result, winner)
            for loser in losers:
                yield from self._remarks_on_pair(winner, loser)

    def _remarks_on_winner(self, result: Result, winner: Finish) -> Iterator[Remark]:
        player = self._player(winner.player)
        streak = player.streak.current + 1
        if streak >= NOTABLE_STREAK:
            longest = max(each.streak.longest for each in self.players.values())
            is_record = self.results >= RESULTS_BEFORE_A_RECORD and streak > longest
            yield Remark("record-streak" if is_record else "streak", winner.player, streak)
        best, count = self.best_totals.get(result.game.league, (0, 0))
        if count >= RESULTS_BEFORE_A_RECORD and is_better_total(result.game, winner.total, best):
            yield Remark("record-total", winner.player, winner.total, others_figure=best)
        if not player.has_won and player.rated_matches >= MATCHES_BEFORE_A_FIRST_WIN:
            yield Remark("first-win", winner.player, player.rated_matches + 1)

    def _remarks_on_pair(self, winner: Finish, loser: Finish) -> Iterator[Remark]:
        player = self._player(winner.player)
        other = self._player(loser.player)
        if other.streak.current >= NOTABLE_STREAK:
            yield Remark("ends-streak", winner.player, other.streak.current, loser.player)
        ahead = player.times_ahead_of(other) + 1
        behind = other.times_ahead_of(player)
        if not loser.rank or ahead + behind < MEETINGS_BEFORE_A_RIVALRY:
            return
        kind_by_lead: dict[int, RemarkKind] = {1: "overtakes", 0: "level"}
        yield Remark(kind_by_lead.get(ahead - behind, "head-to-head"), winner.player, ahead, loser.player, behind)
