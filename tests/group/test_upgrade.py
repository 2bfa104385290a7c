"""A group of release 2.0, whose phones upgrade on different days."""

import shutil

import pytest

from scorekeeper.services import commands as ask
from scorekeeper.store.database import FILE_NAME, Database
from scorekeeper.sync.group.link import read_link
from tests.support.group import HOUR
from tests.support.release import run_in_release
from tests.support.table import DATA
from tests.support.walk import league

RELEASED = DATA / "v3" / "group"
TOTALS = [[0, 0], [21, 10, -3, 4], [1, 13, 2], [13, 1, 2], [34, 12, -14, 0]]


def upgraded(town, folder, group):
    phone = town.phone()
    phone.shut()
    phone.disk.close()
    phone.disk.own = Database.in_folder(folder / "own")
    phone.disk.groups = {group: Database.in_folder(folder / "group")}
    return phone.launch()


def totals(phone):
    return [[result.total for result in match.player_results] for match in phone.matches()]


def test_its_storage_opens_whole_and_a_new_phone_joins_by_its_link(town, tmp_path):
    link = read_link((RELEASED / "link.txt").read_text())
    for part, file in (("own", "phone"), ("group", "group")):
        (tmp_path / part).mkdir()
        shutil.copy(RELEASED / f"{file}.sqlite3", tmp_path / part / FILE_NAME)
    ann = upgraded(town, tmp_path, link.group)
    assert ann.services.live.snapshot(ann.matches()[0].id).draft.entered.mountains == (("B4",), ())
    joiner = town.phone().join(link)
    town.wait(60)
    for phone in (ann, joiner):
        assert (totals(phone), phone.names()) == (TOTALS, ["Ann", "Ben", "Cy", "Di", "Eli"])
        assert phone.member.record_store.in_conflict() == [phone.matches()[1].id]


def test_its_backup_opens_in_the_group_and_outside_it(town, owner):
    backup = (RELEASED / "backup.json").read_text()
    member = town.phone().join(read_link((RELEASED / "link.txt").read_text()))
    member.take_in(backup)
    assert (totals(member), len(member.member.record_store.in_conflict())) == (TOTALS, 1)
    assert owner.take_in(backup).added == len(TOTALS)


@pytest.mark.slow
def test_phones_that_upgrade_on_different_days_and_score_meanwhile_agree(town, tmp_path):
    told = run_in_release(tmp_path / "code", "2.0", DATA.parent / "store" / "release_2_group.py", tmp_path)
    town.wait(24 * HOUR)
    ann = upgraded(town, tmp_path / "ann", told["group"])
    ann.ask(told["ids"]["noted"], ask.Note("After the upgrade"))
    ann.start(("Ann", "Ben", "Eli"), target=10).play((2, 13, 1))
    town.wait(72 * HOUR)
    ben = upgraded(town, tmp_path / "ben", told["group"])
    town.wait(120)
    ann.launch()
    joiner = town.phone().join(ben.link)
    town.wait(120)
    for phone in (ann, ben, joiner):
        assert (phone.member.record_store.in_conflict(), phone.names()) == ([], ["Ann", "Ben", "Cy", "Eli"])
        assert (league(phone), phone.member.record_store.digest) == (league(ann), ann.member.record_store.digest)
        assert (len(phone.matches()), phone.record("Eli").matches) == (10, 3)
        assert phone.services.questions.about_matches(phone.key) == []
        matches = {name: phone.services.live.snapshot(match_id).match for name, match_id in told["ids"].items()}
        assert (matches["corrected"].standings.totals, matches["in play"].played) == ((3, 3, 26), 2)
        assert matches["noted"].note == "After the upgrade"
