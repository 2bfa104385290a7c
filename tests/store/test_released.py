"""What a released version wrote must open, whole, for good."""

import json
import shutil

import pytest

from scorekeeper.match.events import KINDS
from scorekeeper.store.database import Database
from scorekeeper.table import commands as do
from tests.support.table import DATA, Scorer

V1 = DATA / "v1"
TOTALS = [
    [17, 22, 26, 26],
    [33, 6, -7, 0],
    [10, -8],
    [17, 19, 6, -10],
    [17, 6, -7, 0],
    [17, 6, -7, 0],
    [18, 8, -4, 4, 14],
]


def totals(scorer):
    ids = [match["id"] for match in json.loads(scorer.export())["matches"]]
    return [list(scorer.club.scoring.view(scorer.key, match).match.standings.totals) for match in ids]


def test_the_version_1_database_opens_whole(tmp_path):
    shutil.copy(V1 / "scores.sqlite3", tmp_path)
    scorer = Scorer.over(Database.in_folder(tmp_path))
    assert {row[0] for row in scorer.club.live.db.rows("SELECT kind FROM events")} <= set(KINDS)
    assert totals(scorer) == TOTALS
    assert json.loads(scorer.export())["matches"] == json.loads((V1 / "backup.json").read_bytes())["matches"]
    assert (scorer.record("Cy").wins, scorer.record("Ann").tallies["queens"]) == (1, 3)
    scorer.table = 7
    assert (scorer.now.draft.entered.queen, scorer.now.draft.entered.hearts[0]) == (1, 5)
    assert scorer.holding("scorer_key").send(do.Undo()).match.rules.jack == -10
    scorer.close()


@pytest.mark.parametrize("name", ["backup.json", "export.csv"])
def test_a_version_1_export_imports_whole(owner, name):
    owner.take_in((V1 / name).read_text("utf-8"))
    assert totals(owner) == TOTALS
    assert owner.record("=1+1").rounds == 2
