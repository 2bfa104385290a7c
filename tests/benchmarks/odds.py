"""Whether a 70% chance wins 70% of the time, in matches drawn from the OpenSpiel deals, which the model never sees."""

from random import Random
from statistics import mean

from scorekeeper.games.goat.rules import GoatRound, GoatRules
from scorekeeper.match import odds
from tests.support.table import GOAT, cards_of, deals

MATCHES = 4000
DROPS = {"off": 100, "half": 50, "zero": 0}


def _finish(work):
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value


def _race(rng, real, rules, race):
    """The totals after each round, from those so far to the end."""
    race = [*race]
    while len(race) <= rules.rounds if rules.rounds else max(race[-1]) < rules.target:
        points, turn = rng.choice(real), len(race) % 4  # The deal moves round the table.
        totals = (total + points[(seat + turn) % 4] for seat, total in enumerate(race[-1]))
        race.append(tuple(DROPS[rules.exactly] if total == rules.target else total for total in totals))
    return race


def _deciles(rules, matches, endings):
    """What was said and what was won, in per cent, and of how many. Each forecast is held against so many endings."""
    rng, deciles = Random(3), [[] for _ in range(10)]
    real = [GOAT.score(GoatRound(**cards_of(deal)), rules) for deal in deals()]
    simulated = _finish(odds.deal(GOAT, rules, 4))
    for _ in range(matches):
        race = _race(rng, real, rules, [(0, 0, 0, 0)])
        # One moment from each match, so that the forecasts are independent.
        played = rng.randrange(1, len(race) - 1)
        ends = [race, *(_race(rng, real, rules, race[: played + 1]) for _ in range(endings - 1))]
        results = [GOAT.leaders(end[-1], range(4)) for end in ends]
        for seat, chance in enumerate(_finish(odds.chances(GOAT, rules, race[played], played, simulated))):
            won = sum((seat in winners) / len(winners) for winners in results) / endings
            deciles[min(9, int(chance * 10))].append((chance, won))
    return [(*(100 * mean(column) for column in zip(*each, strict=True)), len(each)) for each in deciles]


def _row(title, said, won, count):
    return title, f"said {said:.1f}%, won {won:.1f}% (n = {count:,})", "within 5 points", abs(said - won) <= 5


def calibration(_):
    for decile, figures in enumerate(_deciles(GoatRules(), MATCHES, 1)):
        yield _row(f"Chances of {decile * 10} to {decile * 10 + 10}%", *figures)


def house_rules(_):
    for key, value in (("exactly", "half"), ("exactly", "zero"), ("rounds", 12)):
        worst = max(_deciles(GoatRules(**{key: value}), 400, 200), key=lambda each: abs(each[0] - each[1]))
        yield _row(f"With `{key}={value}`, the tenth that is furthest out", *worst)
