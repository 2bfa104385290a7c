"""Results, and what a run of them adds up to: the league table, its champion and its records."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorekeeper.games.game import AnyGame
from scorekeeper.games.names import name_key
from scorekeeper.league.statistics import Tally
from scorekeeper.league.streak import Streak
from scorekeeper.match.players import Player, colours_of

SHORTEST_STREAK = 2


class MatchOrder(NamedTuple):
    """Where a match comes among all the others. It is the same on every phone that holds them."""

    played: float
    order: int = 0
    match: str = ""


class Finish(NamedTuple):
    """How one player ended a match."""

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


def is_better_total(game: AnyGame, total: int, other: int) -> bool:
    return total > other if game.highest_wins else total < other


def league_order(tally: Tally) -> tuple[int, float]:
    """Sort by wins, then mean place. Those who are level share a place in the league."""
    return -tally.won, tally.mean_place


def leaders(tallies: Sequence[Tally]) -> list[Tally]:
    """Return those who share first place, of tallies in the league's order. It takes a win to lead."""
    return [tally for tally in tallies if tally.won and league_order(tally) == league_order(tallies[0])]


class LeagueRow(NamedTuple):
    place: int
    tally: Tally
    rating: Rating | None
    """None until it has been worked out."""
    colour: int


Column = Literal["name", "played", "won", "rate", "place", "streak", "rating"]
_SORT_KEYS: dict[Column, Callable[[LeagueRow], float | str]] = {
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
    """Number tallies that are in the league's order, and sort them by a column. Each row keeps its place."""
    listed = [tally for tally in tallies if guests or not tally.player.guest]
    colours = colours_of([tally.player for tally in listed])
    places: dict[tuple[int, float], int] = {}
    rows = []
    for position, (tally, colour) in enumerate(zip(listed, colours, strict=True), 1):
        place = places.setdefault(league_order(tally), position)
        rows.append(LeagueRow(place, tally, ratings.get(tally.player.id), colour))
    return sorted(rows, key=_SORT_KEYS[order])


@dataclass(slots=True)
class _RunningTally:
    played: int = 0
    won: int = 0
    places: int = 0
    placed: int = 0
    streak: Streak = field(default_factory=Streak)
    best_totals: dict[str, int] = field(default_factory=dict)

    def add(self, game: AnyGame, finish: Finish) -> None:
        self.played += 1
        self.streak.add(finish.won)
        if finish.rank:
            self.places += finish.rank
            self.placed += 1
        if finish.won:
            self.won += 1
            best = self.best_totals.get(game.league)
            if best is None or is_better_total(game, finish.total, best):
                self.best_totals[game.league] = finish.total

    def tally(self, player: Player) -> Tally:
        streak = self.streak
        return Tally(
            player, self.played, self.won, self.places, self.placed, streak.current, streak.longest, self.best_totals
        )


@dataclass
class Season:
    """A period's results, which are added in the order that they ended."""

    results: int = 0
    games: dict[str, AnyGame] = field(default_factory=dict)
    _running: defaultdict[str, _RunningTally] = field(default_factory=lambda: defaultdict(_RunningTally))

    def add(self, results: Iterable[Result]) -> None:
        for _, game, finishes in results:
            self.results += 1
            self.games[game.league] = game
            for finish in finishes:
                self._running[finish.player].add(game, finish)

    @property
    def players(self) -> list[str]:
        return list(self._running)

    def tallies(self, players: Mapping[str, Player]) -> tuple[Tally, ...]:
        """Return everyone's tally, in the league's order."""
        tallies = [running.tally(players[player_id]) for player_id, running in self._running.items()]
        tallies.sort(key=lambda tally: (league_order(tally), name_key(tally.player.name), tally.player.id))
        return tuple(tallies)


class LeagueRecord(NamedTuple):
    """A record of a period, and who holds it."""

    figure: int
    holders: list[Player]


def _record(figures: Mapping[Player, int], *, highest: bool = True) -> LeagueRecord | None:
    if not figures:
        return None
    best = max(figures.values()) if highest else min(figures.values())
    return LeagueRecord(best, [player for player, figure in figures.items() if figure == best])


def longest_streak(tallies: Sequence[Tally]) -> LeagueRecord | None:
    return _record({tally.player: tally.longest for tally in tallies if tally.longest >= SHORTEST_STREAK})


def most_played(tallies: Sequence[Tally]) -> LeagueRecord | None:
    """Return who played most, unless everyone played as often."""
    played = {tally.player: tally.played for tally in tallies}
    return _record(played) if len(set(played.values())) > 1 else None


def most_goats(tallies: Sequence[Tally], goats: Mapping[str, int]) -> LeagueRecord | None:
    """Return who took the goat most often, from counts by player id."""
    return _record({tally.player: goats[tally.player.id] for tally in tallies if goats.get(tally.player.id)})


def best_total(tallies: Sequence[Tally], game: AnyGame) -> LeagueRecord | None:
    """Return the best of the totals that won a match."""
    totals = {tally.player: tally.best_totals[game.league] for tally in tallies if game.league in tally.best_totals}
    return _record(totals, highest=game.highest_wins)
