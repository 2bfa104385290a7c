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


def _calibration(rules, title):
    rng, seats = Random(3), range(4)
    real = [GOAT.score(GoatRound(**cards_of(deal)), rules) for deal in deals()]
    simulated = _finish(odds.deal(GOAT, rules, 4))
    deciles = [[] for _ in range(10)]
    for _ in range(MATCHES):
        race = [(0, 0, 0, 0)]
        while len(race) <= rules.rounds if rules.rounds else max(race[-1]) < rules.target:
            points, turn = rng.choice(real), len(race) % 4  # The deal moves round the table.
            totals = (total + points[(seat + turn) % 4] for seat, total in enumerate(race[-1]))
            race.append(tuple(DROPS[rules.exactly] if total == rules.target else total for total in totals))
        winners = GOAT.leaders(race[-1], seats)
        # One moment from each match, so that the forecasts are independent.
        played = rng.randrange(1, len(race) - 1)
        for seat, chance in enumerate(_finish(odds.chances(GOAT, rules, race[played], played, simulated))):
            deciles[min(9, int(chance * 10))].append((chance, (seat in winners) / len(winners)))
    for decile, forecasts in enumerate(deciles):
        said, won = (100 * mean(column) for column in zip(*forecasts, strict=True))
        measured = f"said {said:.1f}%, won {won:.1f}% (n = {len(forecasts):,})"
        yield f"{title} of {decile * 10} to {decile * 10 + 10}%", measured, "within 5 points", abs(said - won) <= 5


def calibration(_):
    yield from _calibration(GoatRules(), "Chances")


def house_rules(_):
    for rule in ({"exactly": "half"}, {"exactly": "zero"}, {"rounds": 12}):
        yield from _calibration(GoatRules(**rule), "With {}={}, chances".format(*rule.popitem()))
