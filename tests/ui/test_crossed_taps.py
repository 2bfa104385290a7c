"""Taps that cross with another phone's, or come one too many."""

import pytest

from scorekeeper.ui.shell import late_tap_guard
from tests.support.seed import goat
from tests.support.table import R


def tap_just_after(room, quick, slow, name):
    """Both tap the same button, and the slower tap arrives after its screen was drawn again."""
    on_its_way = slow.wire.button(name)
    quick.tap(name)
    room.run(slow.wire.click(on_its_way))
    room.settle()


@pytest.mark.parametrize(
    ("name", "said", "rounds"),
    [("Save round", "Another phone saved just before", 2), ("Undo", "Another phone tapped Undo just before", 0)],
)
def test_the_slower_of_two_phones_is_told_what_the_other_did(room, name, said, rounds):
    quick, slow = room.sit(goat()).play("Ann", "Cy", 4, 6, 3), room.scorer()
    if name == "Save round":
        quick.enter("Ann", "Cy", 4, 6, 3)
    tap_just_after(room, quick, slow, name)
    slow.sees(said).lacks("not taken")
    assert room.rounds() == [R] * rounds


def test_the_slower_rematch_is_told_that_it_has_begun(room):
    quick, slow = room.sit(goat(R, target=10)), room.scorer()
    tap_just_after(room, quick, slow, "Rematch")
    slow.sees("Another phone has just started the next match", "Round 1").lacks("not taken", "nothing was replaced")
    assert len(room.stored()) == 2


def test_a_tap_that_crosses_any_other_change_is_refused(room):
    phone, slow = room.sit(goat()), room.scorer()
    on_its_way = slow.wire.button("4 hearts")
    phone.tap("Menu", "Add a note").type("Note", "Cake").tap("Save")
    room.run(slow.wire.click(on_its_way))
    slow.sees("that tap was not taken").lacks("this round")


def test_a_run_of_undos_stops_at_the_last_tap_and_goes_on_only_after_a_pause(room, monkeypatch):
    monkeypatch.setattr(late_tap_guard, "UNDO_PAUSE", 600)
    phone = room.sit(goat()).play("Ann", "Cy", 4, 6, 3).tap("5 hearts", "Undo", "Undo", "Undo")
    phone.sees("You have no more taps to take back.").lacks("this round")
    assert room.rounds() == [R]
    monkeypatch.setattr(late_tap_guard, "UNDO_PAUSE", 0)
    phone.tap("Undo").sees("Undid round 1.")
    assert room.rounds() == []


def test_an_own_phone_undoes_only_its_own_taps(room, monkeypatch):
    monkeypatch.setattr(late_tap_guard, "UNDO_PAUSE", 0)
    room.sit(goat()).play("Ann", "Cy", 4, 6, 3)
    own = room.scorer().tap("Menu", "Whose phone is this?", "Mine: Ben", "5 hearts")
    undo = own.wire.button("Undo")

    async def twice():
        await own.wire.click(undo)
        await own.wire.click(undo)

    room.run(twice())
    assert not own.lacks("this round").can_tap("Undo")
    assert room.rounds() == [R]
