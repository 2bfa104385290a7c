"""The scoreboard: lying flat, the pass, and the moments."""

from itertools import combinations
from math import tau

import pytest

from scorekeeper.ui.board import moment_player as moments
from scorekeeper.ui.board.seats import places
from scorekeeper.ui.display import Size
from tests.support.screen import FOUR
from tests.support.seed import goat
from tests.support.wire import MOTION, walk

SIZES = [Size(984, 748), Size(770, 1060), Size(344, 552), Size(612, 762), Size(624, 312)]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_two_to_eight_players_sit_clockwise_and_apart_however_the_seats_are_turned(size):
    for seats in range(2, 9):
        for turn in range(8):
            seated = places(seats, turn, size)
            boxes = [(p.left, p.top, p.left + p.box.width, p.top + p.box.height) for p in seated]
            assert all(min(box) >= 0 and box[2] <= size.width + 0.01 and box[3] <= size.height + 0.01 for box in boxes)
            for one, other in combinations(boxes, 2):
                assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
            bearings = [place.bearing(size) for place in seated]
            steps = [(bearings[at] - bearings[at - 1]) % tau for at in range(seats)]
            assert sum(steps) == pytest.approx(tau)
        assert places(seats, 1, size) != places(seats, 0, size) == places(seats, 24, size)


def facing(device):
    """Each name's quarter turns."""
    return {
        node["label"].partition(",")[0]: node["content"].get("quarter_turns", 0)
        for node in walk(device.wire.page)
        if node.get("_c") == "Semantics" and node["content"]["_c"] == "RotatedBox"
    }


def test_lying_flat_faces_each_seat_can_be_turned_and_is_remembered(room):
    phone = room.sit({"game": "hearts", "players": FOUR})
    tablet = room.tablet().sees("Pass left").tap("Lying flat").sees("Pass left", "Ann, total 0, rank 1. deals")
    assert facing(tablet) == {"Ann": 0, "Ben": 1, "Cy": 2, "Di": 3}
    tablet.tap("Turn the seats")
    room.restart()
    phone.tap("13 hearts", "Queen of spades to Ben", "Save round")
    tablet.sees("Pass right", "Ben, total 13, rank 3")
    assert facing(tablet) == {"Ann": 1, "Ben": 2, "Cy": 3, "Di": 0}
    assert facing(tablet.tap("Standing up").sees("Ben, total 13, rank 3")) == {}


def test_the_pass_is_shown_in_a_tie_break_too(room):
    phone = room.sit(
        {"game": "hearts", "players": FOUR, "rules": {"target": 25}, "rounds": [{"points": (0, 0, 13, 13)}] * 2}
    )
    tablet = room.tablet().sees("Ann and Ben").lacks("Pass across")
    phone.tap("One more round")
    tablet.sees("Tie-break", "Pass across").tap("Lying flat").sees("Tie-break", "Pass across")


def is_moving(device):
    return any("animate_opacity" in node for node in walk(device.wire.page))


@pytest.fixture
def table(room, monkeypatch):
    """Ann leads. The tablet allows motion, and the phone asks for less."""
    monkeypatch.setattr(moments, "AFTER_TOTALS", 0.01)
    phone, tablet = room.sit(goat((0, 4, 6, 6), target=40, moon="add")), room.tablet()
    tablet.wire.answers = {"get_accessibility_features": MOTION}
    return phone, tablet


def test_a_new_leader_has_a_moment_until_the_next_tap_but_not_where_less_motion_is_asked_for(room, table):
    phone, tablet = table
    phone.play("Di", "Cy", 13)
    tablet.sees("Cy takes the lead")
    assert is_moving(tablet)
    assert not is_moving(phone)
    phone.tap("3 hearts")
    assert not is_moving(tablet.lacks("takes the lead"))


def test_a_moon_and_the_end_have_a_moment_and_an_undo_has_none(room, table):
    phone, tablet = table
    phone.play("Ann", "Ann", 13)
    tablet.sees("Ann shot the moon!")
    phone.tap("Undo")
    room.wait(0.05)
    assert not is_moving(tablet.lacks("shot the moon!"))
    phone.tap("Menu", "End the match early", "End it as it stands")
    tablet.sees("Ann wins")
    room.wait(0.05)
    assert is_moving(tablet)
