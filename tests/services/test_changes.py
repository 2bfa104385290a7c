"""Every change says who made it and when, and can be undone. Only proof joins two things."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options
from scorekeeper.i18n.changes import points_moved, what_was_done
from scorekeeper.services import commands as do
from scorekeeper.services.changes import BuiltOn
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from tests.support.table import DATA, R, Scorer, refused, sheet
from tests.support.walk import league

HEAD = "Date,Ann,Ben,Cy,Di"
ROWS = ["2024-03-01,28,105,47,54", "2024-03-08,101,30,12,17", "2024-03-08,9,64,110,41", "2024-03-15,77,3,56,104"]
NEW = "2024-03-22,15,100,62,31"


def said(owner):
    return [what_was_done(listed, owner.services.changes.names(owner.key)) for listed in owner.changes()]


def take(owner, *lines, on_conflict="skip", hours=0):
    options = Options(totals="final", zone=timezone(timedelta(hours=hours)))
    reading = read_file("\n".join(lines).encode(), options)
    return owner.run(owner.services.transfer.take_in(owner.key, reading, on_conflict, file_name="years.csv"))


def counts(report):
    return report.added, report.unchanged, len(report.conflicts)


def played(owner, **wanted):
    return owner.services.history.matches(owner.key, Filter(**wanted), 99)


def test_a_correction_says_who_made_it_and_is_undone_after_later_rounds(owner):
    owner.start().play(R).send(do.ChangeEntry(0, R | {"queen": 3}), by=owner.player("Ben"))
    owner.play((4, 4, 4, 4))
    (listed,) = owner.changes()
    name_of = owner.services.changes.names(owner.key)
    assert (name_of(listed.change.by), said(owner)) == ("Ben", ["Round 1 was changed"])
    assert points_moved(listed.change.points, name_of) == "Ann from 17 to 4, Di from 0 to 13"
    owner.undo(owner.undo(owner.undo()))
    assert owner.standings.totals == (21, 10, -3, 4)
    assert said(owner) == [f"{start}Round 1 was changed" for start in ("Undone: ", "Done again: ", "Undone: ", "")]
    with refused("already-undone"):
        owner.undo(listed.change.id)


def test_undoing_what_has_been_built_on_says_what_and_asks(owner):
    owner.start().play(R).send(do.ChangeEntry(0, {"points": (1, 1, 1, 13)}))
    (first,) = owner.changes()
    owner.send(do.Note("Unrelated"))
    owner.send(do.ChangeEntry(0, {"points": (4, 4, 4, 4)}))
    with pytest.raises(BuiltOn) as asked:
        owner.undo(first.change.id)
    assert ([listed.change.kind for listed in asked.value.later], owner.standings.totals) == (["corrected"], (4,) * 4)
    owner.undo(first.change.id, confirmed=True)
    assert (owner.standings.totals, owner.now.match.note) == ((17, 6, -7, 0), "Unrelated")


def test_undoing_an_import_asks_if_its_match_has_been_played_on(owner):
    report = owner.take_in({"game": "goat", "players": list("ABCD"), "rounds": [R]})
    owner.table = owner.run(owner.services.seating.resume(owner.key, played(owner)[0].id))
    owner.play(R, R)
    with pytest.raises(BuiltOn) as asked:
        owner.undo(report.change_id)
    assert asked.value.rounds == 2


def test_moving_an_evening_is_one_change(owner):
    for _ in range(3):
        owner.start(target=10).play(R)
    before = league(owner)
    for owner.table in (1, 2, 3):
        owner.send(do.Redate(owner.now.match.started_at - timedelta(days=3)), change_id="evening")
    assert said(owner) == ["3 matches were moved to another day"]
    owner.undo()
    assert league(owner) == before


def test_one_persons_changes_of_an_evening_are_undone_together(owner):
    for _ in range(3):
        owner.start(target=10).play(R)
    before, ben = league(owner), owner.player("Ben")
    owner.send(do.Note("Ann’s"), by=owner.player("Ann"))
    for owner.table in (1, 2, 3):
        owner.send(do.DeleteMatch(), by=ben)
    owner.undo(by=ben)
    theirs = owner.services.changes.of_evening(owner.key, owner.changes()[0].totals.day, ben)
    owner.undo(*theirs)
    assert (league(owner), owner.now.match.note, len(theirs)) == (before, "Ann’s", 4)


def test_a_merge_rewrites_no_match_and_undoing_it_gives_each_their_own(owner):
    owner.start(["Kris", "Ann", "Ben"], target=10).play((0, 13, 3))
    owner.start(["Chris", "Ann", "Ben"], target=10).play((0, 3, 13))
    documents = owner.services.live.db.rows("SELECT * FROM documents")
    owner.run(owner.services.people.merge(owner.key, owner.player("Kris"), owner.player("Chris")))
    (merge,) = owner.changes()
    assert (owner.record("Chris").wins, said(owner)) == (2, ["Kris was merged into Chris"])
    assert owner.services.live.db.rows("SELECT * FROM documents") == documents
    owner.table = 1
    owner.send(do.Note("Written while they were one"))
    with closing(Scorer.over(Database.in_memory())) as restored:
        restored.take_in(owner.export())
        for scorer in (owner, restored):
            scorer.undo(merge.change.id)
            assert (scorer.record("Chris").wins, scorer.record("Kris").wins) == (1, 1)


@pytest.mark.parametrize(("answer", "names"), [("same_person", ["Ann"]), ("two_people", ["Ann", "Ann 2"])])
def test_namesakes_are_two_until_someone_answers_and_are_asked_about_once(owner, answer, names):
    owner.start().play(R)
    with closing(Scorer.over(Database.in_memory())) as other:
        owner.take_in(other.start(["Ann", "Uma", "Vic"]).play((100, 1, 2)).export())
    questions = owner.services.questions
    asked = questions.about_players(owner.key)
    assert [[player.name for player in pair] for pair in asked] == [["Ann", "Ann 2"]]
    assert asked[0].first == owner.now.match.players[0]
    owner.run(getattr(questions, answer)(owner.key, asked))
    assert sorted(p.name for p in owner.services.people.everyone(owner.key) if "Ann" in p.name) == names
    assert questions.about_players(owner.key) == []
    owner.undo()
    assert questions.about_players(owner.key) == asked


@pytest.mark.parametrize(("answer", "left"), [("same_match", 1), ("both_were_played", 2)])
def test_a_result_that_is_logged_twice_counts_twice_until_someone_answers(owner, answer, left):
    now = datetime.now(UTC)
    logged = replace(sheet({"points": (101, 3, 4, 5), "final": True}), started_at=now, played_at=now)
    for match_id in "ab":
        owner.run(owner.services.seating.log(owner.key, replace(logged, id=match_id)))
    questions = owner.services.questions
    assert (questions.about_matches(owner.key), len(played(owner))) == ([("a", "b")], 2)
    owner.run(getattr(questions, answer)(owner.key, questions.about_matches(owner.key)))
    assert (questions.about_matches(owner.key), len(played(owner))) == ([], left)
    owner.undo()
    assert (questions.about_matches(owner.key), len(played(owner))) == ([("a", "b")], 2)


def test_rematches_with_the_very_same_rounds_are_no_question(owner):
    for _ in range(4):
        owner.start(target=30).play(R, R)
    assert owner.services.questions.about_matches(owner.key) == []


def edited(index, old, new):
    return [HEAD, *(row.replace(old, new) if at == index else row for at, row in enumerate(ROWS))]


def columns(order, lines):
    return [",".join(line.split(",")[column] for column in order) for line in lines]


EDITIONS = {
    "a date": (edited(1, "03-08", "03-07"), 1),
    "the last date": (edited(3, "03-15", "04-15"), 1),
    "a score": (edited(0, "28", "82"), 1),
    "a swapped pair": (edited(2, "9,64", "64,9"), 1),
    "every score of a row": (edited(1, "101,30,12,17", "1,2,3,120"), 1),
    "a date and a score": (edited(1, "03-08,101", "03-02,110"), 1),
    "a name": ([HEAD.replace("Cy", "Cyril"), *ROWS], 4),
    "every year": ([HEAD, *(row.replace("2024", "2023") for row in ROWS)], 4),
    "the columns": (columns((0, 3, 1, 4, 2), [HEAD, *ROWS]), 0),
    "the columns and a score": (columns((0, 3, 1, 4, 2), edited(0, "28", "82")), 1),
    "the order of the rows": ([HEAD, *ROWS[::-1]], 0),
}


@pytest.mark.parametrize("what", EDITIONS)
@pytest.mark.parametrize("hours", [0, -11, 13])
def test_a_row_that_changed_is_a_conflict_and_only_a_new_row_is_a_new_match(owner, what, hours):
    lines, changed = EDITIONS[what]
    order = [HEAD.split(",").index(name.replace("Cyril", "Cy")) for name in lines[0].split(",")]
    lines = [*lines, *columns(order, [NEW])]
    take(owner, HEAD, *ROWS)
    assert counts(take(owner, *lines, hours=hours)) == (1, 4 - changed, changed)
    before = league(owner)
    report = take(owner, *lines, on_conflict="replace", hours=hours)
    assert (counts(take(owner, *lines)), len(played(owner))) == ((0, 5, 0), 5)
    assert owner.services.questions.about_matches(owner.key) == []
    if changed:
        owner.undo(report.change_id)
        assert league(owner) == before


def test_a_row_inserted_in_the_middle_is_new_and_is_known_when_it_is_put_right(owner):
    take(owner, HEAD, *ROWS)
    assert counts(take(owner, HEAD, *ROWS[:2], "2024-03-08,1,2,3,100", *ROWS[2:])) == (1, 4, 0)
    assert counts(take(owner, HEAD, *ROWS[:2], "2024-03-09,5,6,7,120", *ROWS[2:], NEW)) == (1, 4, 1)


def test_another_sheet_of_the_same_players_is_no_edition(owner):
    take(owner, HEAD, *ROWS)
    assert counts(take(owner, HEAD, "2024-03-08,1,2,3,100", NEW)) == (2, 0, 0)


@pytest.mark.parametrize("what", ["a date", "a swapped pair", "the columns"])
def test_a_sheet_that_comes_again_after_undo_leaves_no_second_set_of_matches_or_players(owner, what):
    owner.undo(take(owner, HEAD, *ROWS).change_id)
    assert (played(owner), owner.services.people.everyone(owner.key)) == ([], [])
    assert counts(take(owner, *EDITIONS[what][0])) == (4, 0, 0)
    assert (len(played(owner)), played(owner, deleted=True)) == (4, [])
    assert owner.services.live.db.value("SELECT count(*) FROM players") == 4
    assert (said(owner)[0], owner.changes()[0].change.file) == ("4 matches were imported", "years.csv")


def test_the_shared_pair_of_editions(owner):
    first, second = ((DATA / "editions" / f"edition_{number}.csv").read_text() for number in (1, 2))
    take(owner, first)
    assert (counts(take(owner, second)), len(played(owner))) == ((1, 3, 2), 6)


@pytest.mark.parametrize("which", [0, 1], ids=["the restoring", "the first import"])
def test_imported_matches_that_were_restored_from_a_backup_go_with_either_undo(owner, which):
    take(owner, HEAD, *ROWS)
    with closing(Scorer.over(Database.in_memory())) as other:
        other.take_in(owner.export())
        undoing = other.undo(other.changes()[which].change.id)
        assert played(other) == []
        other.undo(undoing)
        assert len(played(other)) == len(ROWS)
