"""What a released version wrote must open, whole, for good."""

import csv
import io
import json
import shutil
from datetime import UTC

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.services import commands as do
from scorekeeper.services.protocol import Grant, Role
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from tests.support.table import DATA, HEARTS, Scorer

V1, V2 = DATA / "v1", DATA / "v2"
V1_TOTALS = [
    [17, 22, 26, 26],
    [33, 6, -7, 0],
    [10, -8],
    [17, 19, 6, -10],
    [17, 6, -7, 0],
    [18, 8, -4, 4, 14],
]
V2_TOTALS = [[28, 105, 47, 54], [35, 11, -14, 5], [3, 42, 33, 26], [7, 9], [30, -4, 17]]


def totals(scorer):
    return [list(match.standings.totals) for match in read_file(scorer.export().encode()).matches]


def check_csv(scorer, release):
    """Columns may have been added since."""
    texts = (release / "export.csv").read_text("utf-8"), scorer.export("csv")
    released, now = (csv.DictReader(io.StringIO(text)) for text in texts)
    released, now = list(released), list(now)
    joined = {row["match"] for row in now if row["place"]}
    plain = [row for row in now if row["match"] not in joined]
    assert len(joined) == 1
    assert all(old.items() <= new.items() for old, new in zip(released[: len(plain)], plain, strict=True))


def opened(release, folder):
    """A copy of a release's database, which must export what that release did."""
    shutil.copy(release / "scores.sqlite3", folder)
    scorer = Scorer.over(Database.in_folder(folder))
    for name in ("backup.json", "export.csv"):
        report = scorer.take_in((release / name).read_text("utf-8"), trial=True)
        assert (report.added, report.grown, report.conflicts) == (0, [], [])
    now = {match["id"]: match for match in json.loads(scorer.export())["matches"]}
    for old in json.loads((release / "backup.json").read_bytes())["matches"]:
        if old["status"] != "carried-on" and old["id"] in now:
            rounds = zip(old.pop("rounds"), now[old["id"]]["rounds"], strict=True)
            assert old.items() <= now[old["id"]].items() and all(was.items() <= new.items() for was, new in rounds)
    check_csv(scorer, release)
    return scorer


def test_the_version_1_database_opens_whole(tmp_path):
    scorer = opened(V1, tmp_path)
    assert totals(scorer) == V1_TOTALS
    assert (scorer.record("Cy").wins, scorer.record("Ann").tallies["queens"]) == (1, 2)  # A third is in play.
    stored = str(scorer.services.live.db.rows("SELECT body FROM documents UNION ALL SELECT result FROM seats"))
    assert "Carried over" not in stored and "taken" not in stored
    scorer.table = 7
    assert scorer.standings.played == 2
    assert (scorer.now.draft.entered.queen, scorer.now.draft.entered.hearts[0]) == (1, 5)
    assert scorer.holding("scorer_key").send(do.Undo()).match.rules.jack == -10
    scorer.close()


@pytest.mark.parametrize("name", ["backup.json", "export.csv"])
def test_a_version_1_export_imports_whole(owner, name):
    owner.take_in((V1 / name).read_text("utf-8"))
    assert totals(owner) == V1_TOTALS
    assert len(owner.services.history.matches(owner.key, Filter(), 9)) == len(V1_TOTALS)
    assert owner.record("=1+1").rounds == 2


def test_the_version_2_database_opens_whole(tmp_path):
    scorer = opened(V2, tmp_path)
    keys, history = scorer.services.keys, scorer.services.history
    assert totals(scorer) == V2_TOTALS
    assert keys.grant("leWwS7yzpxq2rIY_qvPNPNnu") == Grant(Role.OWNER)
    assert keys.grant("Sld_qI_v17iLXoRfAbNeN3gY") == Grant(Role.SCORER, 5)
    assert (
        keys.grant("GPqkgcQHK-e6Zy1-pyaLBgWj") == keys.grant(keys.key_for_code("R78FEA", "")) == Grant(Role.WATCHER, 5)
    )

    scorer.table = 5
    assert (scorer.now.match.names, len(scorer.now.match.everyone)) == (("Ann", "Cy", "Eli"), 5)
    assert (scorer.now.draft.entered.queen, scorer.now.draft.entered.hearts[0]) == (1, 5)

    scorer.table = 1
    for _ in ("the date", "the note", "round 2", "the adjustment"):
        scorer.send(do.Undo())
    assert scorer.standings.totals == (18, 5, -7, 0)
    assert scorer.send(do.Undo()).match.standings.totals == (17, 6, -7, 0)  # As it was before its correction.

    scorer.table = 4
    assert scorer.match_id in [summary.id for summary in history.matches(scorer.key, Filter(deleted=True), 9)]
    assert scorer.send(do.Undo()).match.standings.totals == (13, 3, 0)
    assert len(history.matches(scorer.key, Filter(), 9)) == 6
    scorer.close()


@pytest.mark.parametrize("name", ["backup.json", "export.csv"])
def test_a_version_2_export_imports_whole(owner, name):
    owner.take_in((V2 / name).read_text("utf-8"))
    assert totals(owner) == V2_TOTALS
    check_csv(owner, V2)
    listed = owner.services.history.matches(owner.key, Filter(), 9)[::-1]
    began = {match.id: owner.services.live.snapshot(match.id).match.started_at for match in listed}
    assert [(match.game.id, str(began[match.id].astimezone(UTC)), match.status, match.note) for match in listed] == [
        ("hearts", "2024-03-01 11:00:00+00:00", "finished", ""),
        ("goat", "2026-03-07 18:30:00+00:00", "finished", 'At Zoë’s, "late"'),
        ("hearts", "2026-03-14 18:34:40+00:00", "stopped", ""),
        ("goat-n-goat", "2026-03-14 18:37:20+00:00", "finished", ""),
        ("goat", "2026-03-14 18:39:40+00:00", "playing", "Eli came late"),
    ]
    assert len(listed[-1].players) == 5
    assert (owner.record("Ann", HEARTS).wins, owner.record("Ann", HEARTS).rounds) == (
        2,
        2,
    )  # Final totals are no round.
