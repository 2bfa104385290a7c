import asyncio
from operator import add
from random import Random

import pytest

from scorekeeper.services.odds import OddsCache
from tests.support.table import MOUNTAINS, cards_of, deals, sheet


def chances(match):
    return asyncio.run(OddsCache().chances(match))


def test_equal_totals_have_equal_chances():
    assert chances(sheet(seats=5)) == pytest.approx([0.2] * 5)


def test_a_lower_total_has_a_better_chance_and_every_device_gets_the_same():
    match = sheet((80, 30, 50, 10))
    ann, ben, cy, di = chances(match)
    assert ann < cy < ben < di
    assert ann + ben + cy + di == pytest.approx(1)
    assert chances(match) == (ann, ben, cy, di)


def test_the_house_rules_count():
    near, far = (chances(sheet((40, 30, 30, 10), target=target))[3] for target in (45, 400))
    assert near > 0.7 > 0.45 > far


@pytest.mark.slow
def test_rules_whose_rounds_sum_to_nothing_still_give_an_answer():
    assert sum(chances(sheet((9, 0, 0, 0), target=9999, jack=-26))) == pytest.approx(1)


def test_a_huge_negative_total_does_not_spill_into_a_neighbours():
    assert chances(sheet({"adjust": [0, -999_999, 0, 0]})) == (0, 1, 0, 0)


def test_there_are_no_odds_after_the_end_or_for_mountains():
    assert chances(sheet((100, 0, 1, 2))) is None
    assert chances(sheet(game=MOUNTAINS, target=50)) is None


@pytest.mark.parametrize("rules", [{"target": 40, "exactly": "zero"}, {"rounds": 2}, {"rounds": 40}])
def test_the_odds_are_within_five_points_of_matches_played_out_from_real_deals(rules):
    rng, start, wins = Random(2), (39, 27, 22, 14), [0.0] * 4
    real = [sheet(cards_of(deal)).standings.totals for deal in deals()[:500]]
    for _ in range(1500):
        totals, played = start, 1
        while played < rules["rounds"] if "rounds" in rules else max(totals) < 40:
            totals, played = [*map(add, totals, rng.sample(rng.choice(real), 4))], played + 1
            totals = [0 if total == rules.get("target") else total for total in totals]
        for seat in range(4):
            wins[seat] += (totals[seat] == min(totals)) / totals.count(min(totals)) / 1500
    assert chances(sheet(start, **rules)) == pytest.approx(wins, abs=0.05)


def test_a_total_that_may_yet_drop_has_a_chance_and_the_rounds_left_count():
    assert chances(sheet((99, 60, 60, 60)))[0] < 0.01 < chances(sheet((99, 60, 60, 60), exactly="zero"))[0]
    odds = OddsCache()

    async def both():
        return [(await odds.chances(sheet((0, 20, 20, 20), *more, rounds=6)))[0] for more in ((), [(0,) * 4] * 4)]

    early, late = asyncio.run(both())
    assert late > early + 0.1
