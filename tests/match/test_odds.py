import asyncio

import pytest

from scorekeeper.table.forecasts import Forecasts
from tests.support.table import MOUNTAINS, sheet


def chances(match):
    return asyncio.run(Forecasts().chances(match))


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


def test_rules_whose_rounds_sum_to_nothing_still_give_an_answer():
    assert sum(chances(sheet((9, 0, 0, 0), target=9999, jack=-26))) == pytest.approx(1)


def test_a_huge_negative_total_does_not_spill_into_a_neighbours():
    assert chances(sheet({"adjust": [0, -999_999, 0, 0]})) == (0, 1, 0, 0)


def test_there_are_no_odds_after_the_end_or_for_mountains():
    assert chances(sheet((100, 0, 1, 2))) is None
    assert chances(sheet(game=MOUNTAINS, target=50)) is None
