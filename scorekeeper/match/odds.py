"""Each player's chance of winning, from playing the rest of the match out many times.

The work comes in slices of about a millisecond, as generators, so that a caller can let taps through.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from scorekeeper.games.game import AnyGame, Points, Rules

DEALS = 600
TRIALS = 2000
STRIDE = 32
MOST_STEPS = 500
"""Some house rules sum to nothing a round, and would never reach a far target."""
STEPS_A_SLICE = 1500
BITS = 32
TOP = 2 ** (BITS - 1)


@dataclass(frozen=True)
class Deals:
    """Simulated rounds to draw from, and runs of `STRIDE` rounds for crossing a long match. Both are packed."""

    rounds: Sequence[int]
    runs: Sequence[int]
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
    return Deals([*map(_packed, rounds)], [*map(_packed, _from_every_seat(runs))], max(map(max, rounds)))


def chances(
    game: AnyGame, rules: Rules, totals: Points, played: int, deals: Deals
) -> Generator[None, None, tuple[float, ...]]:
    """The chances add up to 1: a shared win is split, as a tie-break between equals would split it."""
    target, length = game.target(rules) or TOP // 2, game.length(rules) or inf
    rng = Random(f"{target} {totals}")
    rounds, runs = _draws(rng, deals.rounds), _draws(rng, deals.runs)
    seats = range(len(totals))
    wins = [0.0 for _ in seats]
    # Each total is raised so that its top bit comes on at the target: one `&` then says whether to ask the game.
    raised = _packed([TOP - target] * len(seats))
    tops, longest_run = _packed([TOP] * len(seats)), _packed([STRIDE * deals.worst] * len(seats))
    steps = 0

    def unpacked(packed: int) -> Points:
        return tuple((packed >> BITS * seat) % 2**BITS - TOP + target for seat in seats)

    for _ in range(TRIALS):
        now = raised + _packed(totals)
        number = played
        first: tuple[int, ...] = ()
        for _ in range(MOST_STEPS):
            is_near = (now + longest_run) & tops or number + STRIDE > length
            now += next(rounds if is_near else runs)
            number += 1 if is_near else STRIDE
            steps += 1
            if now & tops or number >= length:
                settled, first = game.settle(rules, unpacked(now), number)
                if first:
                    break
                now = raised + _packed(settled)
        first = first or game.leaders(unpacked(now), seats)
        for seat in first:
            wins[seat] += 1 / len(first)
        if steps >= STEPS_A_SLICE:
            steps = 0
            yield
    # Equal totals have equal chances, and should not be shown apart by noise.
    level = [[wins[other] for other in seats if totals[other] == totals[seat]] for seat in seats]
    return tuple(sum(group) / len(group) / TRIALS for group in level)


def _packed(points: Sequence[int]) -> int:
    """Everyone's points in one integer, `BITS` to a seat, so that one addition scores a whole round.

    With tuples the odds take four times as long, and are most of what a save costs the server.
    """
    return sum(score << BITS * seat for seat, score in enumerate(points))


def _draws(rng: Random, scores: Sequence[int]) -> Iterator[int]:
    """Drawing many at once is several times quicker than one by one."""
    while True:
        yield from rng.choices(scores, k=500)


def _from_every_seat(scores: Sequence[Points]) -> list[Points]:
    return [points[seat:] + points[:seat] for points in scores for seat in range(len(points))]
