"""Each player's chance of winning, from playing the rest of the match out many times.

The work comes in slices of about a millisecond, as generators, so that a caller can let taps through.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from operator import add
from random import Random

from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.match.standings import leaders

DEALS = 600
TRIALS = 2000
STRIDE = 32
MOST_STEPS = 500
"""Some house rules sum to nothing a round, and would never reach a far target."""
STEPS_A_SLICE = 800


@dataclass(frozen=True)
class Deals:
    """Simulated rounds to draw from, and runs of `STRIDE` rounds for crossing a long match."""

    rounds: Sequence[Points]
    runs: Sequence[Points]
    worst: int


def deal(game: AnyGame, rules: Rules, seats: int) -> Generator[None, None, Deals]:
    rng = Random(f"deals {seats}")
    played, runs = [], []
    for number in range(DEALS):
        played.append(game.play(rng, rules, seats))
        if number % 5 == 0:
            yield
    rounds = _from_every_seat(played)
    for number in range(DEALS):
        runs.append(tuple(map(sum, zip(*rng.choices(rounds, k=STRIDE), strict=True))))
        if number % 50 == 0:
            yield
    return Deals(rounds, _from_every_seat(runs), max(map(max, rounds)))


def chances(game: AnyGame, target: int, totals: Points, deals: Deals) -> Generator[None, None, tuple[float, ...]]:
    """The chances add up to 1: a shared win is split, as a tie-break between equals would split it."""
    rng = Random(f"{target} {totals}")
    rounds, runs = _draws(rng, deals.rounds), _draws(rng, deals.runs)
    seats = range(len(totals))
    wins = [0.0 for _ in seats]
    far_off, steps = target - STRIDE * deals.worst, 0
    for _ in range(TRIALS):
        now, highest = totals, max(totals)
        for _ in range(MOST_STEPS):
            now = tuple(map(add, now, next(runs if highest < far_off else rounds)))
            steps += 1
            if (highest := max(now)) >= target:
                break
        first = leaders(game, now, seats)
        for seat in first:
            wins[seat] += 1 / len(first)
        if steps >= STEPS_A_SLICE:
            steps = 0
            yield
    # Equal totals have equal chances, and should not be shown apart by noise.
    level = [[wins[other] for other in seats if totals[other] == totals[seat]] for seat in seats]
    return tuple(sum(group) / len(group) / TRIALS for group in level)


def _draws(rng: Random, scores: Sequence[Points]) -> Iterator[Points]:
    """Drawing many at once is several times quicker than one by one."""
    while True:
        yield from rng.choices(scores, k=500)


def _from_every_seat(scores: Sequence[Points]) -> list[Points]:
    return [points[turn:] + points[:turn] for points in scores for turn in range(len(points))]
