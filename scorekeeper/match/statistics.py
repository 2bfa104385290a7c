"""What one match adds to a player's record, and the record over many."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.games.game import AnyGame
from scorekeeper.match.entries import Adjustment, CardRound, FinalTotals
from scorekeeper.match.match import Match

FORM_LENGTH = 20


@dataclass(frozen=True)
class Showing:
    """One player's part in one match."""

    total: int
    rank: int
    winners: int
    """How many won the match; 0 while it has no result."""
    won: bool
    rounds: int
    points: int
    """The sum of the rounds, without adjustments."""
    lowest: int | None
    highest: int | None
    tallies: Mapping[str, int]

    def after(self, earlier: "Showing") -> "Showing":
        """With the rounds that they played under an earlier line-up."""
        extremes = [n for part in (self, earlier) for n in (part.lowest, part.highest) if n is not None]
        return replace(
            self,
            rounds=self.rounds + earlier.rounds,
            points=self.points + earlier.points,
            lowest=min(extremes, default=None),
            highest=max(extremes, default=None),
            tallies={
                name: self.tallies.get(name, 0) + earlier.tallies.get(name, 0)
                for name in {**earlier.tallies, **self.tallies}
            },
        )


def showings(match: Match) -> list[Showing]:
    standings = match.standings
    counted = range(0 if standings.status == "abandoned" else standings.counted)
    rounds = [standings.scores[i] for i in counted if not isinstance(match.entries[i], Adjustment | FinalTotals)]
    with_cards = [entry.cards for i in counted if isinstance(entry := match.entries[i], CardRound)]
    result = []
    for seat in range(match.seats):
        points = [scores[seat] for scores in rounds]
        tallies: dict[str, int] = {}
        for cards in with_cards:
            for name, count in match.game.tallies(cards, match.rules, seat).items():
                tallies[name] = tallies.get(name, 0) + count
        result.append(
            Showing(
                total=standings.totals[seat],
                rank=standings.ranks[seat],
                winners=len(standings.winners),
                won=seat in standings.winners,
                rounds=len(points),
                points=sum(points),
                lowest=min(points, default=None),
                highest=max(points, default=None),
                tallies=tallies,
            )
        )
    return result


@dataclass
class HeadToHead:
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def matches(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Record:
    """A player's statistics in one game. Matches are those with a result; rounds are all that count."""

    matches: int
    wins: int
    """Shared wins included."""
    shared_wins: int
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


def record_of(game: AnyGame, history: Iterable[tuple[Showing, Mapping[str, int]]]) -> Record:
    """From a player's showings, oldest first, each with the other players' ranks by player id."""
    played: list[Showing] = []
    rivals: dict[str, HeadToHead] = {}
    tallies: Counter[str] = Counter()
    for showing, ranks in history:
        played.append(showing)
        tallies.update(showing.tallies)
        for rival, rank in ranks.items() if showing.winners else ():
            duel = rivals.setdefault(rival, HeadToHead())
            duel.ahead += showing.rank < rank
            duel.level += showing.rank == rank
            duel.behind += showing.rank > rank
    decided = [showing for showing in played if showing.winners]
    rounds = sum(showing.rounds for showing in played)
    extremes = [n for showing in played for n in (showing.lowest, showing.highest) if n is not None]
    totals = [showing.total for showing in decided]
    best, worst = (max, min) if game.highest_wins else (min, max)
    return Record(
        matches=len(decided),
        wins=sum(showing.won for showing in decided),
        shared_wins=sum(showing.won and showing.winners > 1 for showing in decided),
        mean_place=sum(showing.rank for showing in decided) / len(decided) if decided else None,
        rounds=rounds,
        average=sum(showing.points for showing in played) / rounds if rounds else None,
        best_round=best(extremes, default=None),
        worst_round=worst(extremes, default=None),
        best_total=best(totals, default=None),
        worst_total=worst(totals, default=None),
        tallies=dict(tallies),
        form=[showing.points / showing.rounds for showing in decided if showing.rounds][-FORM_LENGTH:],
        rivals=rivals,
    )
