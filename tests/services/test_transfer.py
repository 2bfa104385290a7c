import asyncio
import json

import pytest

from scorekeeper.formats import json_text
from scorekeeper.formats.files import read_file
from scorekeeper.games import GAMES
from scorekeeper.i18n.imports import differences, remarks
from scorekeeper.importing.player_matching import SOMEONE_NEW
from scorekeeper.services import commands as do
from scorekeeper.services import transfer
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from tests.support.seasons import play_a_little_of_everything, season
from tests.support.table import R, Scorer, refused


@pytest.fixture
def elsewhere():
    scorer = Scorer.over(Database.in_memory())
    yield scorer
    scorer.close()


def deleted(scorer):
    return scorer.services.history.matches(scorer.key, Filter(deleted=True), 10)


def records(scorer):
    players = scorer.services.people.everyone(scorer.key)
    return {(p.id, game): scorer.record(p.name, GAMES[game]) for p in players for game in GAMES}


def matches(scorer):
    return scorer.sheets()


@pytest.mark.parametrize("form", ["json", "csv"])
def test_export_then_import_loses_nothing_and_importing_twice_doubles_nothing(owner, elsewhere, form):
    play_a_little_of_everything(owner)
    assert elsewhere.take_in(owner.export(form)).added == 6
    assert records(elsewhere) == records(owner)
    assert elsewhere.export(form) == owner.export(form)
    for scorer in (elsewhere, owner):
        report = scorer.take_in(owner.export(form))
        assert (report.added, report.unchanged, report.conflicts) == (0, 6, [])


@pytest.mark.parametrize(("choice", "rounds"), [("skip", [2]), ("replace", [1]), ("both", [1, 2])])
def test_a_match_here_with_other_contents_is_reported_and_settled_as_chosen(owner, choice, rounds):
    backup = owner.start().play(R).export()
    owner.play(R)
    assert len(owner.take_in(backup, choice).conflicts) == 1
    owner.take_in(backup, choice)
    assert sorted(len(match["rounds"]) for match in matches(owner)) == rounds


def test_a_file_without_ids_is_known_again_even_after_a_rename(owner):
    owner.start()
    assert owner.take_in(season(2)).added == 2
    assert len([p for p in owner.services.people.everyone(owner.key) if p.name == "Ann"]) == 1
    owner.run(owner.services.people.rename(owner.key, owner.player(season(2)[0]["players"][0]), "Renamed"))
    people = len(owner.services.people.everyone(owner.key))
    assert owner.take_in(season(2)).unchanged == 2
    assert len(owner.services.people.everyone(owner.key)) == people


def test_namesakes_from_another_device_are_reported_and_stay_merged(owner, elsewhere):
    owner.start()
    backup = elsewhere.start(["Ann", "Uma", "Vic"]).play((100, 1, 2)).export()
    mine = owner.player("Ann")
    assert owner.take_in(backup).namesakes == ["Ann"]
    owner.run(owner.services.people.merge(owner.key, elsewhere.player("Ann"), mine))
    assert owner.take_in(backup).unchanged == 1
    assert owner.record("Ann").matches == 1


def test_a_deleted_match_comes_back_from_a_backup(owner):
    backup = owner.start().play(R).export()
    owner.send(do.DeleteMatch())
    assert matches(owner) == []
    report = owner.take_in(backup)
    assert (report.added, list(remarks(report))) == (1, ["Match 1 was deleted here, and comes back."])
    assert (owner.standings.totals, deleted(owner)) == ((17, 6, -7, 0), [])


def test_a_player_renamed_since_the_backup_is_named_both_ways(owner):
    backup = owner.start().play(R).export()
    owner.run(owner.services.people.rename(owner.key, owner.player("Ann"), "Annie"))
    assert list(remarks(owner.take_in(backup, trial=True))) == ["The file’s Ann is called Annie here."]


def test_replacing_shows_the_difference_first_keeps_the_old_version_and_can_be_undone(owner):
    backup = owner.start().play(R).export()
    owner.play((4, 4, 4, 4)).send(do.Note("At Di’s"))
    before = matches(owner)
    (conflict,) = owner.take_in(backup, trial=True).conflicts
    assert differences(conflict.ours, conflict.theirs) == [
        "Totals here: Ann 21, Ben 10, Cy -3, Di 4. In the file: Ann 17, Ben 6, Cy -7, Di 0.",
        "Note here: “At Di’s”. In the file: “”.",
        "Round 2 is only here: 4, 4, 4, 4.",
    ]
    report = owner.take_in(backup, "replace")
    assert (owner.standings.played, [match.rounds for match in deleted(owner)]) == (1, [2])
    owner.undo(report.change_id)
    assert matches(owner) == before


def test_a_match_that_differs_only_in_its_note_is_a_conflict(owner):
    backup = json.loads(owner.start().play(R).export())
    backup["matches"][0]["note"] = "At Di’s"
    (conflict,) = owner.take_in(backup).conflicts
    assert differences(conflict.ours, conflict.theirs) == ["Note here: “”. In the file: “At Di’s”."]
    report = owner.take_in(backup, "replace")
    assert owner.now.match.note == "At Di’s"
    owner.undo(report.change_id)
    assert owner.now.match.note == ""


def test_a_sheet_cannot_disagree_about_a_note(owner):
    sheet = "Ann,Ben,Cy,Di\n17,6,-7,0\n"
    owner.take_in(sheet)
    owner.table = owner.run(owner.services.seating.resume(owner.key, matches(owner)[0]["id"]))
    owner.send(do.Note("At Di’s"))
    assert (owner.take_in(sheet, "replace").unchanged, owner.now.match.note) == (1, "At Di’s")


def test_a_match_whose_line_up_changed_is_replaced_and_put_back_whole(owner):
    backup, sheets = owner.start().play(R).export(), matches(owner)
    owner.reseat(["Ann", "Ben", "Eli"], (17, 6, 17)).play((13, 1, 2))
    before = matches(owner)
    report = owner.take_in(backup, "replace")
    assert matches(owner) == sheets
    assert 2 in [match.rounds for match in deleted(owner)]
    owner.undo(report.change_id)
    assert matches(owner) == before


def test_namesakes_merged_on_the_server_leave_the_phones_matches_unchanged(owner, elsewhere):
    owner.start().play(R)
    owner.take_in(elsewhere.start(["Ann", "Uma", "Vic"]).play((100, 1, 2)).export())
    owner.run(owner.services.people.merge(owner.key, elsewhere.player("Ann"), owner.now.match.players[0].id))
    report = elsewhere.take_in(owner.export())
    assert (report.added, report.unchanged, report.conflicts, report.namesakes) == (1, 1, [], [])
    assert elsewhere.take_in(owner.export()).unchanged == owner.take_in(elsewhere.export()).unchanged == 2


def test_who_is_who_can_be_said_before_the_import_and_is_remembered(owner, elsewhere):
    owner.start().play(R)
    backup = elsewhere.start(["Ann", "Benjamin", "Vic"]).play((100, 1, 2)).export()
    keys = {arrival.name: arrival.key for arrival in owner.take_in(backup, trial=True).arrivals}
    report = owner.take_in(backup, who={keys["Ann"]: owner.player("Ann"), keys["Benjamin"]: owner.player("Ben")})
    assert (report.namesakes, report.renamed) == ([], {"Benjamin": "Ben"})
    owner.take_in(elsewhere.start(["Ann", "Benjamin", "Vic"]).play((1, 100, 2)).export())
    assert [match["players"] for match in matches(owner)[1:]] == [["Ann", "Ben", "Vic"]] * 2
    assert len(owner.services.people.everyone(owner.key)) == 5


def test_a_name_in_a_sheet_can_be_someone_new(owner):
    owner.start()
    assert owner.take_in("Ann,Ben,Cy,Di\n17,6,-7,0\n", who={"ann": SOMEONE_NEW}).namesakes == ["Ann"]


@pytest.mark.parametrize(
    ("form", "limit", "advice"),
    [("csv", "MOST_LINES", "backup"), ("csv", "MOST_MATCHES", "backup"), ("json", "MOST_OBJECTS", "copy")],
)
def test_what_could_not_be_read_again_is_not_written(owner, monkeypatch, form, limit, advice):
    owner.start().play(R)
    monkeypatch.setattr(transfer if form == "csv" else json_text, limit, 0)
    with refused("export-too-large" if form == "csv" else "backup-too-large", advice):
        owner.export(form)


def test_an_import_that_fails_part_way_stores_nothing(owner):
    db = owner.services.live.db
    db.rows(f"PRAGMA max_page_count = {db.value('PRAGMA page_count') + 10}")
    with refused("disk-full"):
        owner.take_in(season(200))
    assert json.loads(owner.export()) == {"version": 3, "players": [], "matches": [], "deleted": [], "named_rules": []}


def test_a_trial_stores_nothing_and_progress_reaches_the_end(owner, monkeypatch):
    monkeypatch.setattr("scorekeeper.services.offload.SLICE", 0)
    seen = []
    assert owner.take_in(season(4), progress=seen.append, trial=True).added == 4
    assert (seen, matches(owner)) == ([0.25, 0.5, 0.75, 0.99, 1], [])


def test_a_table_plays_on_while_an_import_is_prepared_and_is_not_overwritten_by_it(owner):
    backup = owner.start().play(R).export()
    owner.play(R)

    saved = []

    async def slowly(work):
        result = await asyncio.to_thread(work)
        saved.append(await owner.services.scoring.send(owner.key, owner.request(do.SavePoints((4, 4, 4, 4)))))
        return result

    slow = transfer.Transfer(owner.services.live, owner.services.keys, slowly, owner.services.now)
    with refused("database-busy"):
        owner.run(slow.take_in(owner.key, read_file(backup.encode()), "replace"))
    assert owner.standings.played == 2 + len(saved)


def test_a_backup_opens_when_two_players_of_an_earlier_version_have_become_one(owner):
    owner.start().play(R).send(do.DeleteEntry(0))
    backup = json.loads(owner.export())
    (earlier,) = backup["matches"][0]["earlier"]
    for key in ("players", "player_ids"):
        earlier[key][1] = earlier[key][0]
    (version,) = read_file(json.dumps(backup).encode()).matches[0].earlier
    assert [player.name for player in version.players] == ["Ann", "Ann", "Cy", "Di"]
