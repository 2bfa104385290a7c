"""Members who are out of touch answer one question, each in their own way."""

import pytest

from scorekeeper.services import commands as ask
from scorekeeper.services.questions import AlikeMatches
from tests.group.test_who_is_who import HEAD, NONE, ROWS, THREE, A, C, meet, questions, take
from tests.support.walk import league


def scored_on_each(town, count):
    """The phones, out of touch again, and the id that each gave to one match."""
    phones = town.group(count)
    phones[0].start(THREE, target=10).play(C)
    town.wait()
    ids = [phone.start(THREE, target=10).match_id for phone in phones]
    town.wait()
    for phone in phones:
        phone.play(A)
    town.wait()
    for phone in phones:
        phone.signal(False)
    return phones, ids


def keep(phone, kept, gone):
    phone.run(phone.services.questions.same_match(phone.key, [AlikeMatches(kept, gone)]))
    phone.town.wait(5)


def counted(phone, ids):
    return [match.id for match in phone.matches() if match.id in ids]


@pytest.mark.parametrize("count", [2, 3])
def test_when_each_keeps_a_match_that_another_deletes_every_phone_keeps_the_same_one(town, count):
    phones, ids = scored_on_each(town, count)
    for number, phone in enumerate(phones):
        keep(phone, ids[number - 1], ids[number])
    meet(town)
    for phone in phones:  # The last answer gives way.
        assert (counted(phone, ids), questions(phone), league(phone)) == ([ids[-1]], NONE, league(phones[0]))
    sent = len(town.relay.sent)
    town.wait(3600)
    assert len(town.relay.sent) == sent


def test_two_who_keep_the_same_match_keep_only_that(town):
    phones, ids = scored_on_each(town, 2)
    for phone in phones:
        keep(phone, *ids)
    meet(town)
    assert [(counted(phone, ids), questions(phone)) for phone in phones] == [([ids[0]], NONE)] * 2


def test_the_match_that_was_kept_can_still_be_deleted(town):
    (ann, ben), ids = scored_on_each(town, 2)
    keep(ann, *ids)
    keep(ben, *ids[::-1])
    meet(town)
    ben.ask(ids[0], ask.DeleteMatch())
    town.wait()
    assert counted(ann, ids) == counted(ben, ids) == []


@pytest.mark.parametrize("mended", ["2024-03-01,82,105,47", "2024-03-01,47,105,28"])
def test_a_row_that_differs_between_two_editions_imported_apart_is_a_question(town, mended):
    ann, ben = town.group(2)
    ben.signal(False)
    take(ann, HEAD, *ROWS)
    take(ben, HEAD, mended, *ROWS[1:])
    meet(town)
    (pair,) = questions(ann)[1]
    keep(ann, *pair)
    assert (len(ben.matches()), questions(ben)) == (3, NONE)


def test_a_row_that_two_phones_each_added_from_a_later_edition_is_a_question(town):
    ann, ben = town.group(2)
    take(ann, HEAD, *ROWS)
    town.wait()
    ben.signal(False)
    take(ann, HEAD, *ROWS, "2024-03-22,15,40,102")
    take(ben, HEAD, *ROWS, "2024-03-22,51,40,102")
    meet(town)
    assert len(questions(ann)[1]) == 1 and questions(ann) == questions(ben)


def test_like_rows_of_one_sheet_are_no_question_as_it_grows(town):
    (ann,) = town.group(1)
    take(ann, HEAD, *ROWS, ROWS[-1])
    take(ann, HEAD, *ROWS, ROWS[-1], ROWS[-1], ROWS[-1].replace("110", "111"))
    assert (len(ann.matches()), questions(ann)) == (6, NONE)


def test_undoing_an_import_brings_back_the_match_that_gave_way_to_one_of_its_own(town):
    ann, ben = town.group(2)
    ann.start(THREE, target=10).play(A)
    before = league(ann)
    town.wait()
    imported = take(ann, HEAD, *ROWS, f"{town.now():%Y-%m-%d},1,2,13")
    (pair,) = questions(ann)[1]
    (row,) = set(pair) - {ann.match_id}
    keep(ann, row, ann.match_id)
    after = league(ann)
    undoing = ben.undo(imported.change_id)
    town.wait()
    assert league(ann) == league(ben) == before
    ann.undo(undoing)
    town.wait()
    assert league(ann) == league(ben) == after


@pytest.mark.parametrize("together", [False, True])
def test_undoing_both_imports_of_one_match_leaves_neither(town, together):
    (ann,) = town.group(1)
    first = take(ann, HEAD, ROWS[0])
    (gone,) = ann.matches()
    logged = {"game": "goat", "players": THREE, "started_at": "2024-03-01T20:00:00+00:00"}
    second = ann.take_in(logged | {"rounds": [{"points": [14, 50, 20]}, {"points": [14, 55, 27]}]})
    (pair,) = questions(ann)[1]
    (kept,) = set(pair) - {gone.id}
    keep(ann, kept, gone.id)
    if not together:
        ann.undo(first.change_id, confirmed=True)
    ann.undo(first.change_id, second.change_id, confirmed=True)
    assert ann.matches() == []
