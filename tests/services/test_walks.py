"""Whatever has been done, the backup can be written and read, and any change can be undone."""

import json
import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as do
from scorekeeper.store.database import FILE_NAME, Database
from tests.support.group import Town
from tests.support.table import DATA, Scorer
from tests.support.walk import SET_UPS, any_command, league, step

pytestmark = pytest.mark.slow


def ticking():
    ticks = count()
    return lambda: datetime(2026, 12, 3, 19, tzinfo=UTC) + timedelta(seconds=next(ticks))


def empty_app():
    return closing(Scorer.over(Database.in_memory(), now=ticking()))


def check_backup(scorer):
    written = json.loads(scorer.export())
    assert scorer.services.transfer.left_out == []
    with empty_app() as other:
        other.take_in(written)
        written.pop("group", None)  # Only that group reads its records.
        again = json.loads(other.export())
        for backup in (written, again):  # A group's other versions of a match come last.
            backup["deleted"].sort(key=lambda match: match["id"])
        assert again == written
        assert league(other) == league(scorer)
        assert other.take_in(written, trial=True).other_news == 0
    with empty_app() as other:
        other.take_in(scorer.export("csv"))


@pytest.fixture(params=range(6))
def rng(request):
    return Random(request.param)


def test_after_any_walk_the_backup_is_read_into_an_empty_app_and_gives_the_same_backup(rng, size):
    with empty_app() as owner:
        for _ in range(size(4, 40)):
            for _ in range(60):
                step(rng, owner)
            check_backup(owner)


@pytest.mark.parametrize(
    "database", ["v1/scores", "v2/scores", "v3/scores", "v3/line_up_undone_in_1.0", "v3/group/group"]
)
def test_so_it_is_after_an_upgrade_from_each_release(database, tmp_path):
    shutil.copy(DATA / f"{database}.sqlite3", tmp_path / FILE_NAME)
    with closing(Scorer.over(Database.in_folder(tmp_path), now=ticking())) as owner:
        check_backup(owner)
        rng = Random(database)
        for table in list(owner.services.live.tables):
            owner.table = table
            for _ in range(15):
                step(rng, owner)
        check_backup(owner)


@pytest.mark.parametrize("seed", range(3))
def test_so_it_is_in_a_group(seed):
    rng, town = Random(seed), Town(seed)
    phones = town.group(2)
    for _ in range(120):
        phone = rng.choice(phones)
        step(rng, phone)
        if rng.random() < 0.1:
            phone.signal(not phone.line.is_up)
        town.wait(rng.choice((0, 1, 30)))
    for phone in phones:
        check_backup(phone)
        phone.launch()
    town.wait(300)
    assert league(phones[0]) == league(phones[1])
    check_backup(phones[0])
    town.close()


def test_any_change_followed_by_its_undo_leaves_the_league_as_it_was(rng, size):
    undone = set()
    with empty_app() as owner:
        for _ in range(size(200, 2000)):
            before, known = league(owner), [listed.change.id for listed in owner.changes(1)]
            step(rng, owner)
            latest = [listed.change for listed in owner.changes(1)]
            if latest and [latest[0].id] != known and rng.random() < 0.7:
                after = league(owner)
                undoing = owner.undo(latest[0].id)
                assert league(owner) == before, latest[0]
                owner.undo(undoing)
                assert league(owner) == after, latest[0]
                undone.add(latest[0].kind)
    assert len(undone) >= 8


def outcome(scorer, command):
    with suppress(Refusal):
        scorer.send(command, confirmed=True)
    now = scorer.services.live.snapshot(scorer.match_id)
    match = now.match
    earlier = [(version.points, version.number) for version in match.earlier]
    facts = match.everyones_names, match.agreed_rules, match.rules, match.note, match.started_at, match.deleted
    return (
        match.standings,
        *facts,
        match.is_open,
        earlier,
        [change.kind for change in match.changes if change.kind != "backup"],
    )


def test_every_command_but_undo_does_the_same_after_a_backup_or_a_trip_to_another_phone(rng):
    town = Town()
    ann, ben = town.group(2)
    game, rules = rng.choice(SET_UPS)
    ann.start(["Ann", "Ben", "Cy"], game, **rules)
    with empty_app() as stayed:
        stayed.services.scoring._now = town.now
        stayed.take_in(ann.export())
        stayed.table = stayed.run(stayed.services.seating.resume(stayed.key, ann.match_id))
        for scorer in (ben, ann) * 20:
            town.wait(5)
            match = stayed.services.live.snapshot(stayed.match_id).match
            command = any_command(rng, match)
            if isinstance(command, do.DeleteMatch):
                continue
            with empty_app() as restored:
                restored.services.scoring._now = town.now
                restored.take_in(stayed.export())
                restored.table = restored.run(restored.services.seating.resume(restored.key, match.id))
                scorer.take_over(match.id)
                expected = outcome(stayed, command)
                assert outcome(restored, command) == outcome(scorer, command) == expected, command
    town.close()
