"""Putting matches in a data folder, and reading them back."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

from scorekeeper.services.keys import new_table
from scorekeeper.store.database import Database
from scorekeeper.store.listing import match_ids
from scorekeeper.store.tables import write_table
from tests.support.screen import FOUR
from tests.support.table import Scorer


def goat(*rounds, players=FOUR, **rules):
    rounds = [row if isinstance(row, dict) else {"points": row} for row in rounds]
    return {"game": "goat", "players": players, "rules": rules, "rounds": rounds}


def just_now(matches):
    """In this order, unless they say when they were played, or that `started_at` is None."""
    now = datetime.now(UTC)
    return [{"started_at": (now + timedelta(microseconds=at)).isoformat()} | match for at, match in enumerate(matches)]


def scorekeeper(*words, **options):
    command = [sys.executable, "-m", "scorekeeper", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def seed(folder, matches, tables=None):
    """Import matches, and sit the first `tables` of them (all, by default) at tables 1, 2 and so on."""

    def take_in(owner):
        owner.take_in(just_now(matches))
        for number, match_id in enumerate(match_ids(db := owner.services.live.db)[:tables], 1):
            write_table(db, new_table(number, match_id))

    _in_folder(folder, take_in)


def stored(folder):
    return json.loads(_in_folder(folder, Scorer.export))["matches"]


def _in_folder(folder, work):
    def opened():
        with closing(Scorer.over(Database.in_folder(folder))) as owner:
            return work(owner)

    with ThreadPoolExecutor() as apart:  # This thread's event loop may be in use.
        return apart.submit(opened).result()


def image_of(*matches, past=()):
    """The static site's database, with these matches at tables 1, 2 and so on, and the `past` at none."""

    def make():
        owner = Scorer.over(db := Database.in_memory())
        owner.take_in(just_now(matches))
        for number, match_id in enumerate(match_ids(db), 1):
            write_table(db, new_table(number, match_id))
        if past:
            owner.take_in(past)
        image = db.connection.serialize()
        owner.close()
        return image

    with ThreadPoolExecutor() as apart:  # Playwright holds this thread's event loop.
        return apart.submit(make).result()
