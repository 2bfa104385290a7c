"""Known matches, written out in random shapes, are read rightly or asked about."""

import pytest

from scorekeeper.formats.reading import Options
from tests.formats.generated.answering import Outcome, read_with_answers, what_the_writer_knows
from tests.formats.generated.writing import written

BATCH = 25


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 300, BATCH))
def test_no_sheet_is_misread_none_is_a_dead_end_and_a_clean_one_is_asked_nothing(first):
    for seed in range(first, first + BATCH):
        sheet = written(seed)
        told = read_with_answers(sheet, what_the_writer_knows(sheet))
        assert not told.fault, seed
        assert sheet.shapes or not told.asked, seed
        assert not read_with_answers(sheet, Options()).fault, seed


ONCE_WRONG = {
    "small scores that pass for Goat": 848,
    "a week that only ever rises, among small scores": 1441,
    "a week in step with the dates, among scores like it": 50_567,
    "a roster's footer, which no game could seat": 50_090,
    "dates across the top, and two labelled footers": 50_135,
    "a strange column at each edge of a roster": 50_321,
    "two strange columns before a roster": 50_502,
    "a last column of 1, 2, 3": 60_086,
    "columns for the match, the game and the table": 60_521,
    "a column of minutes that makes one player too many": 61_382,
    "a count of rounds among scores as small": 61_046,
    "two columns of minutes, each like the other": 90_135,
    "a running total that never moves": 50_491,
    "a number that rows share": 50_679,
    "a real 0 in a roster that writes 0 for the absent": 60_969,
    "a real 0 in a roster of several games": 60_222,
    "a constant among very small scores": 120_205,
    "a week that rises above very small scores": 120_498,
    "half hours among running totals in fives": 120_765,
    "very small scores that add up to one sum": 120_814,
    "a round that equals the sum of those before it": 120_233,
    "averages under a workbook's roster": 120_919,
    "a column of sums beside a column of highest scores": 200_251,
    "a named game whose very small scores pass for Goat": 200_156,
    "a roster down the side, under a corner that says Game": 301_143,
    "a footer whose label is also a player's name": 301_355,
    "one 0 in every row, among very small scores": 300_335,
}
ONCE_ASKED = {
    "one player is the goat every time": 732,
    "one player is the goat three times in four": 1432,
    "a member of a club scores the same three times": 50_636,
    "one real 0, beside another small total": 1808,
}


@pytest.mark.parametrize("seed", ONCE_WRONG.values(), ids=ONCE_WRONG)
def test_a_hard_sheet_is_read_rightly_with_or_without_options(seed):
    sheet = written(seed)
    assert not read_with_answers(sheet, what_the_writer_knows(sheet)).fault
    assert not read_with_answers(sheet, Options()).fault


@pytest.mark.parametrize("seed", ONCE_ASKED.values(), ids=ONCE_ASKED)
def test_an_honest_player_is_not_asked_about(seed):
    sheet = written(seed)
    assert read_with_answers(sheet, what_the_writer_knows(sheet)) == Outcome()
