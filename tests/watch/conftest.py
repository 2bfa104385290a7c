import logging

import pytest

from tests.support.relay import Evening


@pytest.fixture
def evening(caplog):
    """Goat has been dealt, and nothing is shared yet."""
    evening = Evening()
    evening.phone.start()
    yield evening
    evening.close()
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
