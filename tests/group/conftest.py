import logging

import pytest

from tests.support.group import Town


@pytest.fixture
def town(caplog):
    """Nothing may go wrong out of sight."""
    town = Town()
    yield town
    town.close()
    assert not town.relay.would_ban
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
