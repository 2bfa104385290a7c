"""What Changes and the search for likenesses cost as the history grows, and undoing an import against making it."""

import json
import time
from statistics import median

from scorekeeper.formats.files import read_file
from scorekeeper.i18n.changes import what_was_done
from scorekeeper.services import commands as do
from scorekeeper.store.database import Database
from scorekeeper.store.likenesses import look_for_likenesses
from tests.benchmarks.clock import against
from tests.support.seasons import season, weekly
from tests.support.table import R, Scorer

REPEATS = 60


def _with_history(folder, size):
    """So many matches, and an evening with a dozen corrections."""
    owner = Scorer.over(Database.in_folder(folder / str(size)))
    owner.take_in(weekly(season(size)))
    for number in range(12):
        owner.start(target=30).play(R, R).send(do.Note(f"note {number}"))
    return owner


def _open_changes(owner):
    """All that the page asks of the services, with nothing held in memory."""
    services, key = owner.services, owner.key
    services.live.forget_all()
    services.questions.about_players(key)
    services.questions.about_matches(key)
    listed = services.changes.latest(key, 11)
    services.changes.of_evening(key, listed[0].totals.day, "")
    return [what_was_done(each, services.changes.names(key)) for each in listed]


def _look(owner):
    look_for_likenesses(owner.services.live.db, [owner.match_id])
    return owner.services.questions.about_players(owner.key), owner.services.questions.about_matches(owner.key)


def _microseconds(work, *given):
    start = time.perf_counter()
    work(*given)
    return (time.perf_counter() - start) * 1e6


def long_history(folder):
    small, large = _with_history(folder, 10), _with_history(folder, 5000)
    for measure, work in (("Opening Changes", _open_changes), ("Looking for likenesses after a save", _look)):
        few, many = zip(
            *((_microseconds(work, small), _microseconds(work, large)) for _ in range(REPEATS)), strict=True
        )
        ratio = median(many) / median(few)
        measured = f"{median(many) / 1000:.2f} ms against {median(few) / 1000:.2f} ms: {ratio:.2f} ×"
        yield f"{measure}, with 5,000 matches against 10", measured, "1.25 ×", ratio <= 1.25
    for owner in (small, large):
        owner.close()


def undoing_an_import(folder):
    data = json.dumps(weekly(season(5000))).encode()
    importing, undoing = [], []
    for number in range(3):
        owner = Scorer.over(Database.in_folder(folder / str(number)))
        start = time.perf_counter()
        report = owner.run(owner.services.transfer.take_in(owner.key, read_file(data)))
        importing.append((time.perf_counter() - start) * 1000)
        undoing.append(_microseconds(owner.undo, report.change_id) / 1000)
        owner.close()
    yield against("Undoing an import of 5,000 matches, against making it", undoing, importing, 1)
