"""The benchmarks run too seldom for a broken import to be noticed there."""

import pytest

from tests.benchmarks.__main__ import chosen


def test_a_benchmark_is_chosen_by_its_name_or_its_module_and_a_wrong_name_lists_them():
    assert [*chosen(["phone.taps", "downloads"])] == ["phone.taps", "downloads.site", "downloads.server"]
    with pytest.raises(SystemExit, match=r"No benchmark is called phones\. There are: .*phone\.taps"):
        chosen(["phones"])
