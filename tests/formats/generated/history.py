"""The matches that a generated sheet holds."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from random import Random

from scorekeeper.games import GAMES

PEOPLE = [
    *("Nell", "Otto", "Pia", "Quin", "Ravi", "Sol", "Tess", "Uma", "Val", "Wes", "Zoë", "José", "Max", "Jack"),
    *("Mary Ann", "O'Neil", "太郎", "Анна", "Best", "May", "Lee, Jr", "Player 2", "Hal", "Ida"),
]
# Who wins, the mean and the spread of a total, and what the scores are multiples of.
OTHER_GAMES = {
    "Rummy": ("highest", 220, 110, 5),
    "Golf": ("lowest", 45, 18, 1),
    "Yahtzee": ("highest", 210, 40, 1),
    "7 Wonders": ("highest", 48, 9, 1),
    "Doppelkopf": ("highest", 0, 14, 1),
    "Catan": ("highest", 7, 2, 1),
    "Canasta": ("highest", 3500, 1400, 5),
    "Skyjo": ("lowest", 70, 28, 1),
}
KNOWN_GAMES = {"Goat": "goat", "Hearts": "hearts", "Goat 'n' Goat": "goat-n-goat"}


@dataclass
class Played:
    game: str
    names: list[str]
    rounds: list[tuple[int, ...]]
    day: date
    table: int

    @property
    def totals(self):
        return dict(zip(self.names, map(sum, zip(*self.rounds, strict=True)), strict=True))

    @property
    def winners(self):
        best = (max if wins_at(self.game) == "highest" else min)(self.totals.values())
        return {name for name, total in self.totals.items() if total == best}


@dataclass
class History:
    roster: list[str]
    matches: list[Played] = field(default_factory=list)

    @property
    def games(self):
        return list(dict.fromkeys(match.game for match in self.matches))

    @property
    def everyone(self):
        """Those who played at all, in the roster's order."""
        return [name for name in self.roster if any(name in match.names for match in self.matches)]


def wins_at(game):
    if game in OTHER_GAMES:
        return OTHER_GAMES[game][0]
    return "highest" if GAMES[KNOWN_GAMES[game]].highest_wins else "lowest"


@cache
def _deals(game_id, seats):
    game = GAMES[game_id]
    rng = Random(seats)
    return [game.play(rng, game.rules_type(), seats) for _ in range(300)]


def _dealt(rng, game_id, seats):
    """The rounds of a match to 100 that ends in no tie."""
    while True:
        rounds = []
        totals = [0] * seats
        while max(totals) < 100:
            rounds.append(rng.choice(_deals(game_id, seats)))
            totals = [total + points for total, points in zip(totals, rounds[-1], strict=True)]
        if totals.count(min(totals)) == 1:
            return rounds


def _rounds(rng, game, skills, has_rounds):
    if game in ("Goat", "Hearts"):
        return _dealt(rng, KNOWN_GAMES[game], len(skills))
    _, mean, spread, step = OTHER_GAMES.get(game, ("highest", 22, 8, 1))
    count = rng.randint(4, 9) if has_rounds else 1
    while True:
        means = [(mean + skill * spread) / count for skill in skills]
        deviation = spread / count**0.5
        rounds = [tuple(step * round(rng.gauss(each, deviation) / step) for each in means) for _ in range(count)]
        if has_rounds and rng.random() < 0.4:  # Everyone passes a hand.
            rounds.insert(rng.randrange(1, count), (0,) * len(skills))
        if any(rounds[0]) and any(rounds[-1]) and all(any(column) for column in zip(*rounds, strict=True)):
            return rounds


def history(rng, games, count, is_club, has_rounds, days_apart=7):
    """So many matches of these games, among a fixed table or a club of which some are away."""
    seats = rng.randint(3, 5)
    roster = rng.sample(PEOPLE, seats + (rng.randint(1, 12) if is_club else 0))
    skills = {name: rng.gauss(0, 0.3) for name in roster}
    made = History(roster)
    day = date(2019, 1, 1) + timedelta(rng.randrange(300))
    while len(made.matches) < count:
        day += timedelta(days_apart * rng.choice([1, 1, 1, 2, 3]))
        present = rng.sample(roster, len(roster))
        for table in range(1, rng.randint(1, min(2, len(roster) // seats)) + 1):
            names = sorted(present[(table - 1) * seats : table * seats], key=roster.index)
            for _ in range(rng.choice([1, 1, 2])):
                game = rng.choice(games)
                rounds = _rounds(rng, game, [skills[name] for name in names], has_rounds)
                made.matches.append(Played(game, names, rounds, day, table))
    del made.matches[count:]
    return made
