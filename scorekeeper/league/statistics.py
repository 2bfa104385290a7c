"""What one match adds to a player's record, and the record over many."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import accumulate
from math import inf

from scorekeeper.games.game import AnyGame
from scorekeeper.match.entries import CardRound, FinalTotals, Round
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player

FORM_LENGTH = 20
TONIGHT_LASTS = 12 * 3600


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


def player_results(match: Match) -> list[PlayerResult]:
    """By place."""
    standings, seating = match.standings, match.seatings[-1]
    points: list[list[int]] = [[] for _ in match.everyone]
    tallies = [Counter[str]() for _ in match.everyone]
    for index in range(0 if standings.status == "abandoned" else standings.counted):
        entry = match.entries[index]
        if isinstance(entry, Round) and not isinstance(entry, FinalTotals):
            for seat, place in enumerate(match.seatings[index]):
                points[place].append(standings.scores[index][seat])
                if isinstance(entry, CardRound):
                    tallies[place].update(match.game.tallies(entry.cards, match.rules, seat))
    ranks, winners = dict(zip(seating, standings.ranks, strict=True)), [seating[seat] for seat in standings.winners]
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
            tallies=dict(tallies[place]),
        )
        for place, scored in enumerate(points)
    ]


def round_times(match: Match) -> list[datetime]:
    """When its rounds were saved, the first first. Where the first or the last does not say, the match's own does."""
    saved = [entry.at for entry in match.entries if isinstance(entry, Round)]
    if match.is_undated or not (saved or match.standings.winners):
        return []
    first, last = (saved[0], saved[-1]) if saved else (None, None)
    return sorted(filter(None, (first or match.started_at, *saved, last or match.played_at)))


@dataclass
class HeadToHead:
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def matches(self) -> int:
        return self.ahead + self.level + self.behind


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


def record_of(game: AnyGame | None, history: Iterable[tuple[PlayerResult, Mapping[str, int]]]) -> Career:
    """From a player's showings, oldest first, each with the other players' ranks by player id.

    Over all games, points mean nothing, and nor does any figure that is made from them.
    """
    played: list[PlayerResult] = []
    rivals: dict[str, HeadToHead] = {}
    tallies: Counter[str] = Counter()
    for player_result, ranks in history:
        played.append(player_result)
        tallies.update(player_result.tallies)
        for rival, rank in ranks.items() if player_result.winners and player_result.rank else ():
            duel = rivals.setdefault(rival, HeadToHead())
            duel.ahead += player_result.rank < rank
            duel.level += player_result.rank == rank
            duel.behind += player_result.rank > rank
    decided = [player_result for player_result in played if player_result.winners]
    rounds = sum(player_result.rounds for player_result in played)
    extremes = [n for player_result in played for n in (player_result.lowest, player_result.highest) if n is not None]
    placed = [player_result for player_result in decided if player_result.rank]
    totals = [player_result.total for player_result in placed]
    runs = [
        *accumulate((player_result.won for player_result in decided), lambda run, won: run + 1 if won else 0, initial=0)
    ]
    best, worst = (max, min) if game and game.highest_wins else (min, max)
    return Career(
        matches=len(decided),
        wins=sum(player_result.won for player_result in decided),
        shared_wins=sum(player_result.won and player_result.winners > 1 for player_result in decided),
        streak=runs[-1],
        longest=max(runs),
        mean_place=sum(player_result.rank for player_result in placed) / len(placed) if placed else None,
        rounds=rounds,
        average=sum(player_result.points for player_result in played) / rounds if rounds else None,
        best_round=best(extremes, default=None),
        worst_round=worst(extremes, default=None),
        best_total=best(totals, default=None),
        worst_total=worst(totals, default=None),
        tallies=dict(tallies),
        form=[player_result.points / player_result.rounds for player_result in decided if player_result.rounds][
            -FORM_LENGTH:
        ],
        rivals=rivals,
    )


@dataclass(frozen=True)
class Tally:
    """A player's results over a period. A shared win counts."""

    player: Player
    played: int
    won: int
    places: int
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
