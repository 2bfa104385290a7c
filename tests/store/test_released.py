"""What a released version wrote must open, whole, for good."""

import csv
import io
import json
import shutil

import pytest

from scorekeeper.match.events import KINDS
from scorekeeper.sheets.files import read_file
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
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
    return [list(match.standings.totals) for match in read_file(scorer.export().encode()).matches]


def test_the_version_1_database_opens_whole(tmp_path):
    shutil.copy(V1 / "scores.sqlite3", tmp_path)
    scorer = Scorer.over(Database.in_folder(tmp_path))
    assert {row[0] for row in scorer.club.live.db.rows("SELECT kind FROM events")} <= set(KINDS)
    assert totals(scorer) == TOTALS
    assert json.loads(scorer.export())["matches"] == json.loads((V1 / "backup.json").read_bytes())["matches"]
    assert (scorer.record("Cy").wins, scorer.record("Ann").tallies["queens"]) == (1, 3)
    stored = str(scorer.club.live.db.rows("SELECT body FROM events UNION ALL SELECT showing FROM seats"))
    assert "Carried over" not in stored and "taken" not in stored
    released, now = (
        csv.DictReader(io.StringIO(text)) for text in ((V1 / "export.csv").read_text("utf-8"), scorer.export("csv"))
    )
    assert all(old.items() <= new.items() for old, new in zip(released, now, strict=True))
    scorer.table = 7
    assert [part.standings.played for part in scorer.now.match.parts] == [1, 1]
    assert (scorer.now.draft.entered.queen, scorer.now.draft.entered.hearts[0]) == (1, 5)
    assert scorer.holding("scorer_key").send(do.Undo()).match.rules.jack == -10
    scorer.close()


@pytest.mark.parametrize("name", ["backup.json", "export.csv"])
def test_a_version_1_export_imports_whole(owner, name):
    owner.take_in((V1 / name).read_text("utf-8"))
    assert totals(owner) == TOTALS
    assert len(owner.club.history.matches(owner.key, Filter(), 9)) == len(TOTALS) - 1  # Two are parts of one match.
    assert owner.record("=1+1").rounds == 2
