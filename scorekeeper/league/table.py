"""Results, and what a run of them adds up to: the league table, its champion and its records."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorekeeper.games.game import AnyGame
from scorekeeper.games.names import name_key
from scorekeeper.league.statistics import Tally
from scorekeeper.match.players import Player, colours_of

SHORTEST_STREAK = 2


class MatchOrder(NamedTuple):
    """Where a match comes among all the others. It is the same on every phone that holds them."""

    played: float
    order: int = 0
    match: str = ""


class Finish(NamedTuple):
    player: str
    rank: int
    """0 for someone who left."""
    won: bool
    total: int


class Result(NamedTuple):
    order: MatchOrder
    game: AnyGame
    finishes: Sequence[Finish]


class Rating(NamedTuple):
    figure: int
    is_provisional: bool


def beats(game: AnyGame, total: int, other: int) -> bool:
    return total > other if game.highest_wins else total < other


def standing(tally: Tally) -> tuple[int, float]:
    """Wins, then mean place. Those who are level share a place in the league."""
    return -tally.won, tally.mean_place


def leaders(tallies: Sequence[Tally]) -> list[Tally]:
    """Of tallies in the league's order."""
    return [tally for tally in tallies if tally.won and standing(tally) == standing(tallies[0])]


class LeagueRow(NamedTuple):
    place: int
    tally: Tally
    rating: Rating | None
    """None until it has been worked out."""
    colour: int


Column = Literal["name", "played", "won", "rate", "place", "streak", "rating"]
_ORDERS: dict[Column, Callable[[LeagueRow], float | str]] = {
    "name": lambda row: name_key(row.tally.player.name),
    "played": lambda row: -row.tally.played,
    "won": lambda row: -row.tally.won,
    "rate": lambda row: -row.tally.win_rate,
    "place": lambda row: row.tally.mean_place,
    "streak": lambda row: -row.tally.streak,
    "rating": lambda row: -row.rating.figure if row.rating else 0,
}


def league_rows(
    tallies: Sequence[Tally], ratings: Mapping[str, Rating], order: Column, *, guests: bool
) -> list[LeagueRow]:
    """From tallies in the league's order. Sorting moves the rows, and each keeps its place."""
    listed = [tally for tally in tallies if guests or not tally.player.guest]
    first: dict[tuple[int, float], int] = {}
    rows = [
        LeagueRow(first.setdefault(standing(tally), place), tally, ratings.get(tally.player.id), colour)
        for place, (tally, colour) in enumerate(zip(listed, colours_of([t.player for t in listed]), strict=True), 1)
    ]
    return sorted(rows, key=_ORDERS[order])


@dataclass(slots=True)
class _Count:
    played: int = 0
    won: int = 0
    places: int = 0
    placed: int = 0
    streak: int = 0
    longest: int = 0


@dataclass
class Season:
    """A period's results, which are added in the order that they ended."""

    results: int = 0
    games: dict[str, AnyGame] = field(default_factory=dict)
    _counts: dict[str, _Count] = field(default_factory=dict)
    _best: dict[str, dict[str, int]] = field(default_factory=dict)

    def add(self, results: Iterable[Result]) -> "Season":
        for _, game, finishes in results:
            self.results += 1
            self.games[game.league] = game
            for player, rank, won, total in finishes:
                count = self._counts.get(player) or self._counts.setdefault(player, _Count())
                count.played += 1
                count.places += rank
                count.placed += rank > 0
                count.streak = count.streak + 1 if won else 0
                if won:
                    count.won += 1
                    count.longest = max(count.longest, count.streak)
                    best = self._best.setdefault(player, {})
                    if game.league not in best or beats(game, total, best[game.league]):
                        best[game.league] = total
        return self

    @property
    def players(self) -> list[str]:
        return list(self._counts)

    def tallies(self, who: Mapping[str, Player]) -> tuple[Tally, ...]:
        """In the league's order."""
        tallies = (
            Tally(who[known], c.played, c.won, c.places, c.placed, c.streak, c.longest, self._best.get(known, {}))
            for known, c in self._counts.items()
        )
        return tuple(sorted(tallies, key=lambda t: (standing(t), name_key(t.player.name), t.player.id)))


class LeagueRecord(NamedTuple):
    """A record of a period, and who holds it."""

    figure: int
    holders: list[Player]


def _feat(figures: Mapping[Player, int], best: int) -> LeagueRecord:
    return LeagueRecord(best, [player for player, figure in figures.items() if figure == best])


def longest_streak(tallies: Sequence[Tally]) -> LeagueRecord | None:
    streaks = {tally.player: tally.longest for tally in tallies if tally.longest >= SHORTEST_STREAK}
    return _feat(streaks, max(streaks.values())) if streaks else None


def most_played(tallies: Sequence[Tally]) -> LeagueRecord | None:
    """None where everyone played as often."""
    played = {tally.player: tally.played for tally in tallies}
    return _feat(played, max(played.values())) if len(set(played.values())) > 1 else None


def best_total(tallies: Sequence[Tally], game: AnyGame) -> LeagueRecord | None:
    """Among those that won a match."""
    totals = {tally.player: tally.best_totals[game.league] for tally in tallies if game.league in tally.best_totals}
    return _feat(totals, (max if game.highest_wins else min)(totals.values())) if totals else None
