"""What release 2.0 stored opens whole: its files under tests/data, and seeded histories played by its own code."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.services import commands as do
from scorekeeper.store.database import FILE_NAME, Database
from scorekeeper.store.listing import ALL_TIME, Filter
from scorekeeper.store.undo_stack import pop
from tests.support.release import run_in_release
from tests.support.table import DATA, Scorer

V3 = DATA / "v3"
TOTALS = [
    [30, 6, -4, 0, 17],
    [7, 9],
    [25, 25],
    [0, 20, 10, 6],
    [25, 22, -7, -5],
    [101, 30, 12, 17],
    [28, 105, 47, 54],
]


def opened(file, folder):
    shutil.copy(file, folder / FILE_NAME)
    return closing(Scorer.over(Database.in_folder(folder)))


def totals(scorer, **wanted):
    matches = scorer.services.history.matches(scorer.key, Filter(**wanted), 99)
    return [[result.total for result in match.player_results] for match in matches]


def check_whole(scorer):
    assert (totals(scorer), totals(scorer, deleted=True)) == (TOTALS, [[13, 1, 2]])
    backup = json.loads(scorer.export())
    for old, new in zip(json.loads((V3 / "backup.json").read_bytes())["matches"], backup["matches"], strict=True):
        rounds = zip(old.pop("rounds"), new["rounds"], strict=True)
        assert old.items() <= new.items() and all(was.items() <= now.items() for was, now in rounds)
    assert [named["name"] for named in backup["named_rules"]] == ["Friday"]
    assert [player["name"] for player in backup["players"] if player.get("guest")] == ["Di"]


def test_its_database_opens_whole_and_its_own_files_are_no_news_to_it(tmp_path):
    with opened(V3 / "scores.sqlite3", tmp_path) as scorer:
        check_whole(scorer)
        for name in ("backup.json", "export.csv"):
            report = scorer.take_in((V3 / name).read_text("utf-8"), trial=True)
            assert (report.added, report.grown, report.conflicts, report.other_news) == (0, [], [], 0)
        scorer.table = 1
        assert (scorer.now.match.rules.target, scorer.now.match.agreed_rules.target) == (50, 20)
        scorer.table = 6
        assert scorer.send(do.Redo(), confirmed=True).match.played == 3
        (deletion,) = scorer.changes()[1:]
        scorer.undo(deletion.change.id)
        assert totals(scorer, deleted=True) == []


def test_its_backup_opens_though_a_deleted_match_seats_two_called_chris(owner):
    owner.take_in((V3 / "backup.json").read_text("utf-8"))
    check_whole(owner)


def test_its_csv_opens(owner):
    owner.take_in((V3 / "export.csv").read_text("utf-8"))
    assert totals(owner) == TOTALS


def test_a_sheet_that_it_imported_is_known_again_with_a_score_put_right(tmp_path):
    with opened(V3 / "scores.sqlite3", tmp_path) as scorer:
        sheet = "Date,Ben,Ann,Cy,Di\n2024-03-01,105,82,47,54\n2024-03-08,30,101,12,17\n2024-03-15,4,61,102,33\n"
        report = scorer.take_in(sheet, totals="final")
        assert (report.added, report.unchanged, len(report.conflicts)) == (1, 1, 1)


def test_a_line_up_that_was_undone_in_release_1_0_no_longer_blocks_the_backup(tmp_path):
    with opened(V3 / "line_up_undone_in_1.0.sqlite3", tmp_path) as scorer:
        backup = json.loads(scorer.export())
        assert (len(backup["matches"]), backup["deleted"], scorer.services.transfer.left_out) == (1, [], [])
        assert totals(scorer) == [[34, 12, -14, 0]]


def facts(scorer, match_id):
    now = scorer.services.live.snapshot(match_id)
    match, standings = now.match, now.match.standings
    found = {
        "names": match.everyones_names,
        "standings": {key: getattr(standings, key) for key in ("scores", "dealers", "everyones", "winners", "dealer")},
        "status": [standings.status, now.entering, match.deleted],
        "earlier": [[[p.name for p in each.players], each.points, each.index, each.number] for each in match.earlier],
        "entered": now.draft.entered.model_dump(mode="json"),
        "agreed": match.agreed_rules.model_dump(mode="json"),
    }
    return json.loads(json.dumps(found))


@pytest.mark.slow
def test_seeded_histories_are_as_its_own_code_had_them(tmp_path, owner, size):
    folder, script = tmp_path / "released", Path(__file__).with_name("release_2_season.py")
    told = run_in_release(tmp_path / "code", "2.0", script, folder, size(60, 600))
    owner.take_in((folder / "backup.json").read_text())
    with closing(Scorer.over(Database.in_folder(folder))) as upgraded:
        undoable = 0
        for match_id, old in told["matches"].items():
            before_undo = old.pop("before_undo")
            assert facts(upgraded, match_id) == old
            assert facts(owner, match_id) | {"agreed": old["agreed"]} == old  # Its backups had no agreed target.
            if step := pop(upgraded.services.live.db, match_id, "undo"):
                assert list(step[0].standings.everyones) == before_undo
                undoable += 1
        assert undoable >= 15
        for scorer in (upgraded, owner):
            tallies = scorer.run(scorer.services.league.table(scorer.key, "", ALL_TIME)).tallies
            assert [[t.player.name, t.played, t.won, t.places] for t in tallies] == told["league"]
