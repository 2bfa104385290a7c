"""A group's backup merges as its messages do, so a group can live on files alone."""

import json

import pytest

from scorekeeper.games.goat.draft import Count
from scorekeeper.services import commands as ask
from tests.support.table import R, refused

A, B, END = (26, 0, 0, -10), (0, 26, 0, -10), (99, 0, 0, 0)


@pytest.fixture
def pair(town):
    town.relay.is_up = False
    return town.group(2)


def test_a_group_lives_on_files_alone(pair):
    ann, ben = pair
    ann.start().play(A, END)
    finished = ann.match_id
    ann.start().play(R).tap(Count(1, 5))
    assert (ben.take_in(ann.export(), trial=True).added, ben.matches()) == (2, [])
    ben.take_in(ann.export())
    assert ben.take_over(ann.match_id).entered == ann.entered
    ben.ask(finished, ask.Note("On the train"))
    ben.start(("Ann", "Eli", "Fay")).play((100, 0, 0))
    report = ann.take_in(ben.export())
    assert (report.added, report.conflicts, ann.client.view(ann.table).may_score) == (1, [], False)
    assert ann.figures() == ben.figures()
    assert ann.take_in(ben.export()).merged == 0


def test_an_old_backup_takes_nothing_back(pair):
    ann, _ = pair
    old = ann.start().play(A, END).export()
    ann.send(ask.DeleteMatch())
    assert (ann.take_in(old, "replace").merged, ann.matches()) == (0, [])


def test_outside_its_group_a_backup_opens_whole_with_both_versions(pair, town):
    ann, ben = pair
    ben.take_in(ann.start().export())
    ben.take_over(ann.match_id).play(A)
    ann.play(B).take_in(ben.export())
    alone = town.phone()
    alone.take_in(ann.export())
    kept = [match.player_results[0].total for deleted in (False, True) for match in alone.matches(deleted=deleted)]
    assert kept == [26, 0]


def test_damaged_records_are_refused_and_change_nothing(pair):
    ann, ben = pair
    backup = json.loads(ann.start().play(A, END).export())
    backup["group"].append(backup["group"][0] | {"records": backup["group"][0]["records"][:100]})
    with refused("group-backup-damaged"):
        ben.take_in(backup)
    assert ben.matches() == []
