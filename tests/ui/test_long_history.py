"""A fifth year is as quick as a first night: what the table does all evening never reads through the history."""

from contextlib import closing
from datetime import timedelta

from tests.support.seed import goat
from tests.support.story import Room
from tests.support.table import R


def sqlite_steps(folder, weeks):
    with closing(Room(folder)) as room:
        nights = (room.time - timedelta(weeks=60 + week) for week in range(weeks))
        room.seed(*(goat((100, 9, 1, 20)) | {"started_at": night.isoformat()} for night in nights), goat(R), tables=0)
        steps = []
        room.services.live.db.connection.set_progress_handler(lambda: steps.append(1), 1)
        room.services.live.reload()
        phone = room.owner()
        phone.tap("Resume Goat")
        phone.play("Ann", "Cy", 4, 6, 3)
        phone.sees("Ann, total 34")
        room.settle()
        return len(steps)


def test_opening_the_app_and_playing_a_round_cost_sqlite_no_more_with_years_of_matches(tmp_path):
    # Reading a row takes several steps, so one pass over the 200 more would be seen.
    assert 0 < sqlite_steps(tmp_path / "years", 230) < sqlite_steps(tmp_path / "months", 30) + 200
