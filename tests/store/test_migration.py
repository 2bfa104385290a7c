"""Folders written by the released code itself, in which each line-up was a match of its own."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.match.entries import LineUp, PointsRound, Round
from scorekeeper.services import commands as do
from scorekeeper.store.database import FILE_NAME, Database
from scorekeeper.store.listing import Filter
from tests.support.release import run_in_release
from tests.support.table import Scorer

pytestmark = pytest.mark.slow

KILLED_MIDWAY = """
import os, pathlib, sys
from scorekeeper.store import database, writer
def write(rows, db):
    db.rows("PRAGMA cache_spill = 1")
    db.rows("UPDATE documents SET body = ''")
    os._exit(9)
writer.Writer.write = write
database.Database.in_folder(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture(scope="module", params=["1.0", "1.1"])
def released(request, tmp_path_factory, size):
    folder, script = tmp_path_factory.mktemp("release"), Path(__file__).with_name("release_1_season.py")
    return folder / "data", run_in_release(folder, request.param, script, folder / "data", request.param, size(30, 600))


@pytest.fixture
def folder(released, tmp_path):
    return shutil.copytree(released[0], tmp_path / "data")


def result(match):
    standings = match.standings
    found = [match.names, standings.totals, standings.status, standings.winners, standings.ranks]
    return json.loads(json.dumps([found, None if standings.over else standings.dealer]))


def check(folder, told):
    owner = Scorer.over(Database.in_folder(folder))
    assert len(owner.services.history.matches(owner.key, Filter(), 999)) == len(told)
    assert owner.services.history.matches(owner.key, Filter(deleted=True), 9) == []
    for old in told:
        owner.table = old["table"]
        assert result(owner.now.match) == [old["result"], old["dealer"]]
        assert owner.services.scoring.view(owner.key, old["id"]) is owner.now  # A link to its last part.
        assert old["entered"].items() <= owner.entered.items()
    return owner


def test_each_becomes_one_match_with_the_result_and_the_half_entered_round_that_it_had(released, folder):
    owner = check(folder, released[1])
    matches = read_file(owner.export().encode()).matches
    assert sum(sum(isinstance(entry, LineUp) for entry in match.entries) >= 3 for match in matches) >= 3
    backup, csv = (owner.take_in((folder / name).read_text(), trial=True) for name in ("backup.json", "export.csv"))
    assert (backup.unchanged, backup.added, csv.grown) == (len(matches), 0, [])
    # The CSV did not say when a part ended, so nothing in it joins two line-ups that have no player in common.
    replaced = {match.id for match in matches if any({*a}.isdisjoint(b) for a, b in pairwise(match.seatings))}
    assert csv.added <= len(replaced)
    conflicts = [each for each in csv.conflicts if each.ours.played and each.ours.id not in replaced]
    # The CSV had no row for a first line-up that played nothing, and did not say if a match's next part was lost.
    for conflict in (each for each in conflicts if not isinstance(each.ours.entries[-1], LineUp)):
        assert isinstance(conflict.ours.entries[0], LineUp) and result(conflict.ours) == result(conflict.theirs)
    owner.close()


def test_every_round_ever_saved_is_within_reach_and_the_first_can_still_be_corrected_and_undone(released, folder):
    owner = check(folder, released[1])
    for old in released[1]:
        owner.table = old["table"]
        match = owner.now.match
        entries = (*match.entries, *(version.entry for version in match.earlier))
        assert {*map(tuple, old["saved"])} <= {entry.points for entry in entries if isinstance(entry, PointsRound)}
        if match.entries and isinstance(match.entries[0], Round):
            less = [score - 1 for score in match.standings.scores[0]]
            corrected = owner.send(do.ChangeEntry(0, {"points": less}), confirmed=True).match
            assert corrected.standings.running[0] == tuple(less)
            assert result(owner.send(do.Undo()).match) == result(match)
    owner.close()


def test_its_backup_reads_as_whole_matches(released):
    matches = read_file((released[0] / "backup.json").read_bytes()).matches
    assert [*map(result, matches)] == [[old["result"], old["dealer"]] for old in released[1]]


def test_a_kill_in_the_middle_loses_nothing(released, folder):
    def dump():
        with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
            return [*connection.iterdump(), connection.execute("PRAGMA user_version").fetchone()]

    before = dump()
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, folder]).returncode == 9
    assert dump() == before
    check(folder, released[1]).close()


def test_the_two_matches_that_the_changelog_names_follow_todays_rules(tmp_path):
    told = run_in_release(tmp_path, "1.0", Path(__file__).with_name("release_1_oddities.py"), tmp_path / "data")
    assert [(old["totals"], old["winners"]) for old in told] == [([5, 100, 0, 9], [0, 2]), ([0] * 4, [0, 1, 2, 3])]
    owner = Scorer.over(Database.in_folder(tmp_path / "data"))
    owner.table = told[0]["table"]
    penalised = owner.now.match
    assert (penalised.standings.totals, penalised.standings.winners) == ((0, 100, 0, 9), (0, 2))
    assert penalised.entries[-1].note == "revoke"
    owner.table = told[1]["table"]
    assert owner.now.match.standings.over and not owner.now.match.standings.winners
    assert len(read_file(owner.export().encode()).matches) == 2
    owner.close()
