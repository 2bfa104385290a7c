"""Known matches, written out in random shapes, are read rightly or asked about."""

import pytest

from scorekeeper.formats.reading import Options
from tests.formats.generated.answering import read_with_answers, what_the_writer_knows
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


@pytest.mark.parametrize("seed", [50_491, 50_679], ids=["a running total that never moves", "a number that rows share"])
def test_a_sheet_that_was_once_misread(seed):
    sheet = written(seed)
    assert not read_with_answers(sheet, what_the_writer_knows(sheet)).fault
