"""The rating model, against openskill and against what players expect of it."""

from itertools import combinations, product
from random import Random

import pytest
from openskill.models import BradleyTerryFull

from scorekeeper.games import GAMES
from scorekeeper.league.bradley_terry import NEWCOMER, rate
from scorekeeper.league.rating import Ladder
from scorekeeper.league.table import Finish, MatchOrder, Result
from scorekeeper.store.seasons import decode_ladder, encode_ladder

MODEL = BradleyTerryFull(sigma=2)


def ways_to_finish():
    """The ranks of two to eight players, each of whom is level with the one before or behind them."""
    for players in range(2, 9):
        for ties in product([True, False], repeat=players - 1):
            ranks = [1]
            for position, is_level in enumerate(ties, 2):
                ranks.append(ranks[-1] if is_level else position)
            yield ranks


def by_openskill(skills, ranks):
    teams = MODEL.rate([[MODEL.rating(*skill)] for skill in skills], ranks=ranks)
    return [(player.mu, player.sigma) for (player,) in teams]


def result(ranks):
    finishes = [Finish(player, rank, rank == 1, rank) for player, rank in ranks.items()]
    return Result(MatchOrder(0), GAMES["goat"], finishes)


def test_among_equals_nobody_gains_as_much_as_someone_who_finished_ahead():
    ways = list(ways_to_finish())
    assert len(ways) == 254
    for ranks in ways:
        by_player = {str(seat): rank for seat, rank in enumerate(ranks)}
        ladder = Ladder()
        ladder.add(result(by_player))
        gains = [ladder.ratings[player].figure - 1000 for player in by_player]
        for (rank, gain), (later_rank, later_gain) in combinations(zip(ranks, gains, strict=True), 2):
            assert gain == later_gain if rank == later_rank else gain > later_gain, ranks


def test_every_way_to_finish_is_rated_as_openskill_rates_it():
    rng = Random(0)
    for ranks in ways_to_finish():
        rng.shuffle(ranks)
        unequal = [(rng.uniform(10, 40), rng.uniform(0.3, 2.5)) for _ in ranks]
        for skills in (unequal, [NEWCOMER] * len(ranks)):
            for ours, theirs in zip(rate(skills, ranks), by_openskill(skills, ranks), strict=True):
                assert ours == pytest.approx(theirs, abs=1e-12), ranks


def test_years_of_results_do_not_drift_from_openskill_and_survive_being_stored():
    rng = Random(1)
    ways = list(ways_to_finish())
    skills = dict.fromkeys("ABCDEFGHIJ", (MODEL.mu, MODEL.sigma))
    ladder = Ladder()
    for _ in range(1000):
        ranks = rng.choice(ways)
        players = rng.sample(list(skills), len(ranks))
        skills.update(zip(players, by_openskill([skills[player] for player in players], ranks), strict=True))
        ladder.add(result(dict(zip(players, ranks, strict=True))))
    for player, skill in skills.items():
        assert ladder.players[player].skill == pytest.approx(skill, abs=1e-9)
    assert decode_ladder(encode_ladder(ladder)) == ladder
