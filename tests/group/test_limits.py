"""A group within the relay's real limits, with every phone behind one address."""

import pytest

from scorekeeper.games.goat.draft import Count
from scorekeeper.sync.group.message import LONGEST_PIECE, Pieces, unpacked
from scorekeeper.sync.relay.quota import FULL_RESERVE
from tests.support.nights import Night, catch_up_by_turns, held_save_delay, join_together, with_history
from tests.support.table import R, refused


def test_the_tablet_sends_nothing_during_a_match_and_confirms_it_afterwards(town):
    night = Night(town, 4)
    tablet = night.watchers[-1].member.peers.phone
    town.relay.sent.clear()
    night.play_goat(5)
    assert tablet not in {unpacked(Pieces().add(piece)).phone for piece in town.relay.sent}
    night.scorer.play((99, 0, 0, 0))
    town.wait(90)
    assert tablet in [device.phone for device in night.scorer.member.copies().counted]


@pytest.mark.slow
@pytest.mark.parametrize("play", [lambda town: Night(town, 6).play_goat(80, 6), lambda town: Night(town, 5).climb(6)])
def test_on_a_long_night_piles_stop_with_notice_and_no_save_is_refused_or_late(town, play):
    night = play(town)
    assert (night.late_saves, town.relay.refused, night.was_warned_first) == (0, [], True)


def test_every_phone_learns_that_piles_have_stopped_however_fast_the_rounds_come(town):
    town.relay.quota = FULL_RESERVE + 8
    ann, ben = town.group(2)
    ann.start(target=999)
    town.wait()
    assert ben.watch(ann.match_id).groups.relay.piles == "ending"
    town.relay.spent += 20  # Someone else at this address.
    ann.play(R)
    town.wait(11)
    with refused("piles-ended"):
        ben.give(1, Count(1, 6))


def test_a_held_save_leaves_as_soon_as_the_phone_wakes_with_the_quota_back(town):
    assert held_save_delay(town) <= 5


def test_a_held_save_leaves_when_the_quota_comes_back_to_a_phone_that_is_awake(town):
    ann, ben = town.group(2)
    town.relay.spent = town.relay.quota
    ann.start()
    town.wait(town.relay.resets_at - town.seconds() + 5)
    assert len(ben.matches()) == 1


@pytest.mark.slow
def test_phones_that_join_together_all_get_everything_for_few_messages(town):
    seconds, messages = join_together(town, 150, 8)
    assert seconds <= 300
    assert messages <= 40


def test_a_refused_download_is_tried_again_and_attachments_stay_on(town):
    ann = with_history(town.phone().found(), 140)
    town.soon(ann.member.expect_joiner)
    town.wait()
    ben = town.phone().join(ann.link)
    ann.shut()
    town.wait(0.015)
    while town.relay.allows_request():
        pass
    town.wait(120)
    assert (len(ben.matches()), ben.groups.relay.takes_attachments) == (140, True)
    assert any(len(piece) > LONGEST_PIECE for piece in town.relay.sent)


@pytest.mark.slow
@pytest.mark.parametrize("in_one_month", [False, True])
def test_a_phone_far_behind_catches_up_in_short_openings_and_says_so_until_then(town, in_one_month):
    openings, always_said = catch_up_by_turns(town, 300, in_one_month)
    assert openings <= 6
    assert always_said
