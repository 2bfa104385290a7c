import csv
import io
import json
import re
import socket

import pytest

from scorekeeper.hosts.cli import main
from tests.formats.support import as_they_stand
from tests.support.table import DATA, R

FOUR = ["Ann", "Ben", "Cy", "Di"]
MATCH = {"game": "goat", "players": FOUR, "rules": {"target": 100}, "rounds": [R, {"points": [0, 13, 13, -10]}]}


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*words, file=MATCH):
        (tmp_path / "m.json").write_text(json.dumps(file))
        return main(list(map(str, words))), *capsys.readouterr()

    return command


def test_score_prints_the_documented_json(run):
    status, out, err = run("score", "m.json", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == [
        {
            "game": "goat",
            "players": FOUR,
            "scores": [[17, 6, -7, 0], [0, 13, 13, -10]],
            "counted": 2,
            "totals": [17, 19, 6, -10],
            "status": "playing",
            "finished": False,
            "winners": [],
            "next_dealer": "Cy",
            "warnings": [],
        }
    ]


def test_score_prints_a_readable_sheet_with_the_rules_given(run):
    _, out, _ = run(
        "score", DATA / "sheets" / "plain.csv", "--rule", "target=19", "--past-end", "ignore", "--rule", "moon=add"
    )
    assert "    3    3   -5  18    0  not counted\nTotal   17   19   6  -10\nDi wins." in out


def test_a_warning_has_a_code_a_round_and_a_message(run):
    (result,) = json.loads(run("score", DATA / "sheets" / "slip.csv", "--json")[1])
    assert [(w["code"], w["round"], w["message"][:7]) for w in result["warnings"]] == [
        ("impossible-round", 2, "Round 2")
    ]


@pytest.mark.parametrize(
    ("words", "file", "says"),
    [
        (
            ["import", "m.json", "--data-dir", "d"],
            [MATCH, MATCH | {"rounds": [R, R | {"queen": 9}]}],
            "Match 2, round 2",
        ),
        (["score", "missing.json"], MATCH, "missing.json"),
        (["score", "m.json", "--rule", "target"], MATCH, "KEY=VALUE"),
        (["score"], MATCH, "FILE"),
        (["export", "-o", "m.json", "--data-dir", "typo"], MATCH, "no scores in typo"),
        (["score", "m.json", "--date", "14/3/2024"], MATCH, "2026-03-14"),
        (["score", "m.json", "--players", "Ann,,Cy"], MATCH, "Ann,Ben,Cy"),
        (["--port", "70000"], MATCH, "70000"),
        (["--host", "127.0.0.1", "--public-url", "scores.test", "--data-dir", "d"], MATCH, "scores.test"),
        (["build-site", "."], MATCH, "other files"),
        (["build-site", "d", "--base", "a b"], MATCH, "/goat/"),
        (["build-site", "d", "--relay", "http://relay.test"], MATCH, "https address"),
        (["build-site", "d", "--relay", "https://relay.test/; script-src *"], MATCH, "is not a relay"),
    ],
)
def test_a_refusal_is_one_message_and_status_2_and_changes_nothing(run, tmp_path, words, file, says):
    status, out, err = run(*words, file=file)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err
    assert [path.name for path in tmp_path.iterdir()] == ["m.json"]


def test_a_port_in_use_is_named(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = run("--host", "127.0.0.1", "--port", port, "--data-dir", "d")
    assert (status, (tmp_path / "d").exists()) == (2, False)
    assert f"Port {port} is already in use" in err


def test_import_and_export_go_round_and_conflicts_are_reported(run, tmp_path):
    assert "Imported 1 match" in run("import", "m.json", "--data-dir", "d")[1]
    assert "Imported 0 matches; 1 already here" in run("import", "m.json", "--data-dir", "d")[1]
    rows = list(csv.DictReader(io.StringIO(run("export", "--format", "csv", "--data-dir", "d")[1])))
    assert [rows[2][key] for key in ("round", "player", "points", "total", "jack")] == ["1", "Cy", "-7", "-7", "1"]
    run("export", "-o", "backup.json", "--data-dir", "d")
    backup = json.loads((tmp_path / "backup.json").read_text())
    assert json.loads(run("score", "backup.json", "--json")[1])[0]["scores"][0] == [17, 6, -7, 0]
    backup["matches"][0]["rounds"].pop()
    assert "skipped" in run("import", "m.json", "--data-dir", "d", file=backup)[1]
    assert "replaced" in run("import", "m.json", "--data-dir", "d", "--on-conflict", "replace", file=backup)[1]
    exported = json.loads(run("export", "--data-dir", "d")[1])["matches"]
    assert as_they_stand(exported) == as_they_stand(backup["matches"])


def test_an_export_writes_over_a_backup_only_if_it_holds_all_of_its_matches(run, tmp_path):
    others = [MATCH | {"id": f"other {number}"} for number in range(50)]
    run("import", "m.json", "--data-dir", "fifty", file=others)
    run("import", "m.json", "--data-dir", "one", file=MATCH)
    run("export", "-o", "backup.json", "--data-dir", "fifty")
    fifty = (tmp_path / "backup.json").read_text()
    for held in (fifty, fifty.replace('"version": 2', '"version": 9'), fifty[:-20]):
        (tmp_path / "backup.json").write_text(held)
        status, _, err = run("export", "-o", "backup.json", "--data-dir", "one")
        assert (status, (tmp_path / "backup.json").read_text()) == (2, held)
        assert "holds 50 matches that this export lacks" in err and "--force" in err
    assert run("export", "-o", "backup.json", "--data-dir", "fifty")[0] == 0
    assert run("export", "-o", "backup.json", "--data-dir", "one", "--force")[0] == 0
    assert len(json.loads((tmp_path / "backup.json").read_text())["matches"]) == 1


def test_running_out_of_memory_is_one_line_and_changes_nothing(run, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    with monkeypatch.context() as patched:
        patched.setattr("scorekeeper.services.transfer.drop_drafts", exhausted)
        status, _, err = run("import", "m.json", "--data-dir", "d")
    assert (status, err) == (2, "There is not enough memory for that, so nothing was changed.\n")
    assert json.loads(run("export", "--data-dir", "d")[1])["matches"] == []


def test_a_match_whose_line_up_changed_is_scored_as_one(run):
    rounds = [
        {"points": [17, 6, -7, 0, None]},
        {"lineup": [0, 2, 4, 3]},
        {"adjust": [0, None, 0, 0, 17]},
        {"hearts": [4, None, 6, 0, 3], "queen": 4, "jack": 2, "dealer": 3},
    ]
    match = {"game": "goat", "players": ["Ann", "Ben", "Cy", "Di", "Eli"], "rounds": rounds}
    (found,) = json.loads(run("score", "m.json", "--json", file=match)[1])
    assert found["scores"] == [[17, 6, -7, 0, None], [0, None, 0, 0, 17], [4, None, -4, 0, 16]]
    assert (found["totals"], found["counted"], found["next_dealer"]) == ([21, 6, -11, 0, 33], 3, "Ann")
    assert "Ben leaves · Eli arrives" in run("score", "m.json", file=match)[1]
    for index, change, words in [
        (3, {"queen": 1}, 'round 2: "queen" is 1, but that player was not at the table'),
        (3, {"hearts": [4, 0, 6, 0, 3]}, 'round 2, Ben: "hearts" has a value for someone who was not at the table'),
        (3, {"hearts": [4, None, 6, None, 3]}, "round 2, Di"),
        (1, {"lineup": [0, 2, 4, 4]}, "line-up 1: a player is in this line-up twice"),
        (1, {"lineup": [0, 2]}, "not 2"),
    ]:
        spoilt = [entry | change if at == index else entry for at, entry in enumerate(rounds)]
        assert words in run("score", "m.json", file=match | {"rounds": spoilt})[2]


@pytest.mark.parametrize("target", ["d/scores.sqlite3", "d/scores.sqlite3-wal", "copy.db", "link", "no/such.json"])
def test_an_export_never_lands_on_a_database(run, tmp_path, target):
    run("import", "m.json", "--data-dir", "d")
    database = (tmp_path / "d" / "scores.sqlite3").read_bytes()
    (tmp_path / "copy.db").write_bytes(database)
    (tmp_path / "link").symlink_to("d/scores.sqlite3")
    status, _, err = run("export", "-o", target, "--data-dir", "d")
    assert status == 2 and ("Cannot write" if target.endswith("json") else "is a database") in err
    assert [path.read_bytes() for path in (*(tmp_path / "d").iterdir(), tmp_path / "copy.db")] == [database] * 2


def test_an_export_of_nothing_replaces_no_backup(run, tmp_path):
    assert "a new database was made" in run("import", "m.json", "--data-dir", "typo", file=[])[1]
    status, _, err = run("export", "-o", "m.json", "--data-dir", "typo")
    assert (status, json.loads((tmp_path / "m.json").read_text())) == (2, MATCH)
    assert "no matches in typo" in err
    status, out, err = run("export", "--data-dir", "nowhere")
    assert (status, json.loads(out)["matches"], err) == (0, [], "There are no scores in nowhere. Check --data-dir.\n")


def test_an_import_says_what_it_dated_and_how_a_conflict_differs(run):
    sheet = DATA / "sheets" / "plain.csv"
    assert "1 match has no date, so it is in no evening" in run("import", sheet, "--data-dir", "d")[1]
    out = run("import", sheet, "--data-dir", "d", "--ended")[1]
    assert "skipped" in out and "Here: In play. In the file: Di wins." in out
    run("import", sheet, "--data-dir", "d", "--ended", "--date", "2024-03-14", "--on-conflict", "replace")
    (match,) = json.loads(run("export", "--data-dir", "d")[1])["matches"]
    assert (match["status"], match["started_at"][:10]) == ("stopped", "2024-03-14")


@pytest.mark.parametrize("mark", ["\x1b[2J", "\x9b2J", "\u202e"])
@pytest.mark.parametrize("header", ["Ann,Ben,Cy,Di{},Eli", "Ann,Ben,Cy,Di,Eli{}", "Ann,Ben,Cy,Di,,Notes{}"])
def test_nothing_in_a_file_steers_the_terminal(run, tmp_path, mark, header):
    (tmp_path / "s.csv").write_text(f"{header.format(mark)}\n17,6,-7,0,,x{mark}\n0,13,13,-10\nbye{mark}\n", "utf-8")
    for words in (["score"], ["import", "--data-dir", "d"], ["score", "--players", "Al,Bo,Cy"]):
        _, out, err = run(*words, "s.csv")
        assert out + err and mark[0] not in out + err


def test_the_example_in_the_docs_gives_what_they_say(run):
    docs = (DATA.parent.parent / "docs" / "formats.md").read_text("utf-8")
    file, result = map(json.loads, re.findall(r"```json\n(.*?)```", docs, re.DOTALL))
    assert json.loads(run("score", "m.json", "--json", file=file)[1]) == result


def test_a_csv_with_no_rounds_does_not_replace_a_file_that_holds_something(run, tmp_path):
    run("import", "m.json", "--data-dir", "d", file=MATCH | {"rounds": []})
    (tmp_path / "old.csv").write_text("last year")
    assert run("export", "--data-dir", "d", "-o", "old.csv")[0] == 2
    assert (tmp_path / "old.csv").read_text() == "last year"


def test_new_rules_and_another_game_are_given_as_options(run, tmp_path):
    (tmp_path / "s.csv").write_text("Ann,Ben,Cy,Di\n17,16,3,7\n13,10,7,13\n")
    rules = ["--rule", "extras=ks:10,AS:7", "--rule", "target=30", "--rule", "exactly=half", "--rule", "sun=true"]
    status, out, _ = run("score", "s.csv", "--game", "hearts", *rules)
    assert status == 0 and "Ann drops to 15" in out and "Warning" not in out
    out = run(
        "score", "s.csv", "--game", "other", "--rule", "name=Gin Rummy", "--rule", "rounds=2", "--totals", "per-round"
    )[1]
    assert out.startswith("Gin Rummy, 2 rounds. Highest wins.") and "Ann wins" in out
    for rule, named in (("extras=KS", "like KS:10,AS:7"), ("extras=KH:3", '"KH" is a heart')):
        status, _, error = run("score", "s.csv", "--rule", rule)
        assert status == 2 and named in error
