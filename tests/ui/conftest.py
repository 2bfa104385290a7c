import logging

import pytest

from tests.support.story import Room


@pytest.fixture
def room(tmp_path, caplog):
    """Nothing may go wrong out of sight: a story that logs an error fails."""
    room = Room(tmp_path / "data")
    room.expects_errors = False
    yield room
    room.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == room.expects_errors, [record.getMessage() for record in errors]
