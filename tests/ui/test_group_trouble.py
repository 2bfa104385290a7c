"""Whatever keeps a group's phones apart is said on the screen that a player is looking at."""

import pytest

from scorekeeper.sync.relay.status import Status
from tests.ui.test_groups import street as street


@pytest.mark.parametrize(("status", "words"), [(Status.BUSY, "The relay is busy"), (Status.SPENT, "are used up")])
def test_a_scorer_is_told_that_the_relay_is_busy_or_spent(street, status, words):
    ann, _ = street.pair()
    street.relay.take = lambda *_: (status, None)
    if status is Status.SPENT:
        street.relay.spent = street.relay.quota
    ann.play("Ann", "Cy", 4, 6, 3).sees(words).tap("Score sheet").sees(words)


def test_a_watcher_is_told_that_the_relay_is_down_until_it_is_back(street):
    _, ben = street.pair()
    ben.tap("Watch").lacks("may be out of date")
    street.relay.is_up = False
    street.signal(ben, True)
    ben.sees("No connection, so these scores may be out of date")
    street.relay.is_up = True
    street.signal(ben, True)
    ben.lacks("may be out of date")


def test_my_pile_says_that_the_link_was_replaced_and_blames_no_quota(street):
    ann, ben = street.pair()
    ben.tap("Enter my pile", "9 hearts")
    ann.go("/").tap("Group", "Menu", "Replace the link", "Replace it")
    ben.sees("link has been replaced").lacks("today")


def test_two_versions_are_said_on_my_pile_and_on_the_result(street):
    ann, ben = street.pair()
    street.signal(ann, False)
    ben.tap("Watch", "Take over scoring").play("Ben", "Cy", 4, 6, 3)
    ann.play("Ann", "Cy", 4, 6, 3)
    street.signal(ann, True)
    ann.sees("Ben is scoring").tap("Enter my pile").sees("9 hearts", "Two versions")
    ben.play("Ben", "Cy", 4, 6, 3).sees("Rematch", "Two versions")
