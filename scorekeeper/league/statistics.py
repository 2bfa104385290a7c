"""What one match adds to a player's record, and the record over many."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import inf

from scorekeeper.games.game import AnyGame, Points
from scorekeeper.league.streak import Streak
from scorekeeper.match.entries import CardRound, FinalTotals, Round
from scorekeeper.match.match import Match, Places
from scorekeeper.match.players import Player

FORM_LENGTH = 20
TONIGHT_LASTS = 12 * 3600
"""Seconds after an evening's last round."""


@dataclass(frozen=True)
class PlayerResult:
    """One player's part in one match."""

    total: int
    rank: int
    """0 for someone who left, who has played and not won, and has no place."""
    winners: int
    """How many won the match; 0 while it has no result."""
    won: bool
    rounds: int
    points: int
    """The sum of the rounds, without adjustments."""
    lowest: int | None
    highest: int | None
    tallies: Mapping[str, int]

    @property
    def has_left(self) -> bool:
        return self.rank == 0


def player_results(match: Match) -> list[PlayerResult]:
    """Return a result for each of `match.everyone`, in that order."""
    standings = match.standings
    seating = match.seatings[-1]
    points: list[list[int]] = [[] for _ in match.everyone]
    tallies: list[dict[str, int]] = [{} for _ in match.everyone]
    for places, rounds in _counted_rounds(match).items():
        cards = [entry.cards for entry, _ in rounds if isinstance(entry, CardRound)]
        by_seat = zip(*[scores for _, scores in rounds], strict=True)
        for place, scored in zip(places, by_seat, strict=True):
            points[place] += scored
        for place, tally in zip(places, match.game.tallies(cards, match.rules), strict=False):
            for key, count in tally.items():
                tallies[place][key] = tallies[place].get(key, 0) + count
    ranks = dict(zip(seating, standings.ranks, strict=True))
    winners = [seating[seat] for seat in standings.winners]
    return [
        PlayerResult(
            total=standings.everyones[place],
            rank=ranks.get(place, 0),
            winners=len(winners),
            won=place in winners,
            rounds=len(scored),
            points=sum(scored),
            lowest=min(scored, default=None),
            highest=max(scored, default=None),
            tallies=tallies[place],
        )
        for place, scored in enumerate(points)
    ]


def _counted_rounds(match: Match) -> dict[Places, list[tuple[Round, Points]]]:
    """The rounds that statistics count, with their points, by who was at the table."""
    standings = match.standings
    counted = 0 if standings.status == "abandoned" else standings.counted
    rounds: dict[Places, list[tuple[Round, Points]]] = defaultdict(list)
    for entry, seating, scores in zip(match.entries[:counted], match.seatings, standings.scores, strict=False):
        if isinstance(entry, Round) and not isinstance(entry, FinalTotals):
            rounds[seating].append((entry, scores))
    return rounds


def round_times(match: Match) -> list[datetime]:
    """Return when a match's rounds were saved, in order. Its own times stand in for an undated first or last."""
    saved = [entry.at for entry in match.entries if isinstance(entry, Round)]
    if match.is_undated or not (saved or match.standings.winners):
        return []
    first = saved[0] if saved else None
    last = saved[-1] if saved else None
    return sorted(filter(None, (first or match.started_at, *saved, last or match.played_at)))


@dataclass
class HeadToHead:
    """How often one player finished ahead of another, level with them and behind them."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def matches(self) -> int:
        return self.ahead + self.level + self.behind

    def add(self, rank: int, others_rank: int) -> None:
        if rank < others_rank:
            self.ahead += 1
        elif rank == others_rank:
            self.level += 1
        else:
            self.behind += 1


@dataclass(frozen=True)
class Career:
    """A player's statistics. Matches are those with a result; rounds are all that count."""

    matches: int
    wins: int
    """Shared wins included."""
    shared_wins: int
    streak: int
    longest: int
    mean_place: float | None
    rounds: int
    average: float | None
    best_round: int | None
    worst_round: int | None
    best_total: int | None
    worst_total: int | None
    tallies: Mapping[str, int]
    form: Sequence[float]
    """The average per round in each of the latest matches, oldest first."""
    rivals: Mapping[str, HeadToHead] = field(default_factory=dict)


def career_of(game: AnyGame | None, history: Iterable[tuple[PlayerResult, Mapping[str, int]]]) -> Career:
    """Add up a player's results, oldest first, each with the other players' ranks by player id.

    Over all games, points mean nothing, and nor does any figure that is made from them.
    """
    played: list[PlayerResult] = []
    rivals: dict[str, HeadToHead] = {}
    tallies: Counter[str] = Counter()
    streak = Streak()
    for result, others_ranks in history:
        played.append(result)
        tallies.update(result.tallies)
        if result.winners:
            streak.add(result.won)
        if result.winners and result.rank:
            for rival, rank in others_ranks.items():
                rivals.setdefault(rival, HeadToHead()).add(result.rank, rank)
    decided = [result for result in played if result.winners]
    placed = [result for result in decided if result.rank]
    won = [result for result in decided if result.won]
    rounds = sum(result.rounds for result in played)
    extremes = [points for result in played for points in (result.lowest, result.highest) if points is not None]
    totals = [result.total for result in placed]
    averages = [result.points / result.rounds for result in decided if result.rounds]
    best, worst = (max, min) if game and game.highest_wins else (min, max)
    return Career(
        matches=len(decided),
        wins=len(won),
        shared_wins=len([result for result in won if result.winners > 1]),
        streak=streak.current,
        longest=streak.longest,
        mean_place=sum(result.rank for result in placed) / len(placed) if placed else None,
        rounds=rounds,
        average=sum(result.points for result in played) / rounds if rounds else None,
        best_round=best(extremes, default=None),
        worst_round=worst(extremes, default=None),
        best_total=best(totals, default=None),
        worst_total=worst(totals, default=None),
        tallies=dict(tallies),
        form=averages[-FORM_LENGTH:],
        rivals=rivals,
    )


@dataclass(frozen=True)
class Tally:
    """A player's results over a period. A shared win counts."""

    player: Player
    played: int
    won: int
    places: int
    """The sum of their ranks."""
    placed: int
    """The matches that they did not leave."""
    streak: int = 0
    """The wins that the period ends with."""
    longest: int = 0
    best_totals: Mapping[str, int] = field(default_factory=dict)
    """By league, among those that they won with."""

    @property
    def win_rate(self) -> float:
        return self.won / self.played

    @property
    def mean_place(self) -> float:
        return self.places / self.placed if self.placed else inf


@dataclass(frozen=True)
class Evening:
    """A run of rounds, and the tally of the matches that ended in it. Guests are in it like anyone else."""

    first_played: float
    last_played: float
    results: int
    tallies: tuple[Tally, ...]
    """In the league's order."""

    @property
    def began(self) -> datetime:
        return datetime.fromtimestamp(self.first_played, UTC)

    def is_tonight(self, now: float) -> bool:
        return now - self.last_played < TONIGHT_LASTS
