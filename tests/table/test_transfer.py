import asyncio
import json

import pytest

from scorekeeper.games import GAMES
from scorekeeper.sheets.files import read_file
from scorekeeper.store.database import Database
from scorekeeper.table import commands as do
from scorekeeper.table.transfer import Transfer
from tests.support.seasons import play_a_little_of_everything, season
from tests.support.table import R, Scorer, refused


@pytest.fixture
def elsewhere():
    scorer = Scorer.over(Database.in_memory())
    yield scorer
    scorer.close()


def records(scorer):
    players = scorer.club.people.everyone(scorer.key)
    return {(p.id, game): scorer.record(p.name, GAMES[game]) for p in players for game in GAMES}


def matches(scorer):
    return json.loads(scorer.export())["matches"]


@pytest.mark.parametrize("form", ["json", "csv"])
def test_export_then_import_loses_nothing_and_importing_twice_doubles_nothing(owner, elsewhere, form):
    play_a_little_of_everything(owner)
    assert elsewhere.take_in(owner.export(form)).added == 7
    assert records(elsewhere) == records(owner)
    assert elsewhere.export(form) == owner.export(form)
    for scorer in (elsewhere, owner):
        report = scorer.take_in(owner.export(form))
        assert (report.added, report.unchanged, report.conflicts) == (0, 7, [])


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
    assert len([p for p in owner.club.people.everyone(owner.key) if p.name == "Ann"]) == 1
    owner.run(owner.club.people.rename(owner.key, owner.player(season(2)[0]["players"][0]), "Renamed"))
    people = len(owner.club.people.everyone(owner.key))
    assert owner.take_in(season(2)).unchanged == 2
    assert len(owner.club.people.everyone(owner.key)) == people


def test_namesakes_from_another_device_are_reported_and_stay_merged(owner, elsewhere):
    owner.start()
    backup = elsewhere.start(["Ann", "Uma", "Vic"]).play((100, 1, 2)).export()
    mine = owner.player("Ann")
    assert owner.take_in(backup).namesakes == ["Ann"]
    owner.run(owner.club.people.merge(owner.key, elsewhere.player("Ann"), mine))
    assert owner.take_in(backup).unchanged == 1
    assert owner.record("Ann").matches == 1


def test_a_deleted_match_comes_back_from_a_backup(owner):
    backup = owner.start().play(R).export()
    owner.send(do.DeleteMatch())
    assert (matches(owner), owner.take_in(backup).added) == ([], 1)
    assert owner.standings.totals == (17, 6, -7, 0)


def test_an_import_that_fails_part_way_stores_nothing(owner):
    db = owner.club.live.db
    db.rows(f"PRAGMA max_page_count = {db.value('PRAGMA page_count') + 10}")
    with refused("disk-full"):
        owner.take_in(season(200))
    assert json.loads(owner.export()) == {"version": 1, "players": [], "matches": []}


def test_a_trial_stores_nothing_and_progress_reaches_the_end(owner):
    seen = []
    assert owner.take_in(season(4), progress=seen.append, trial=True).added == 4
    assert (seen, matches(owner)) == ([0.25, 0.5, 0.75, 1], [])


def test_a_table_plays_on_while_an_import_is_prepared_and_is_not_overwritten_by_it(owner):
    backup = owner.start().play(R).export()
    owner.play(R)

    async def slowly(work):
        result = await asyncio.to_thread(work)
        await owner.club.scoring.send(owner.key, owner.order(do.SavePoints((4, 4, 4, 4))))
        return result

    transfer = Transfer(owner.club.live, owner.club.keys, slowly, owner.club.now)
    with refused("database-busy"):
        owner.run(transfer.take_in(owner.key, read_file(backup.encode()), "replace"))
    assert owner.standings.played == 3
