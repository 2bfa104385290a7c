"""What the phone sends, and when."""

from itertools import pairwise

import pytest

from scorekeeper.games.goat_n_goat import Claim, PutBack
from scorekeeper.relay.mirror import unpacked
from scorekeeper.relay.pace import SHARE, Status
from tests.support.relay import messages_in_a_long_evening
from tests.support.table import MOUNTAINS, R

HOUR = 3600


def test_nothing_is_sent_or_made_until_asked_for(evening):
    evening.phone.play(R)
    evening.restart()
    evening.phone.play(R)
    evening.wait(HOUR)
    assert (evening.post.tries, evening.post.links, evening.sharing.key) == ([], 0, None)


def test_a_round_of_goat_is_one_message_and_a_quiet_table_sends_none(evening):
    evening.share()
    evening.phone.enter(R)
    evening.wait(HOUR)
    assert len(evening.post.tries) == 1
    evening.phone.play(R)
    evening.wait(HOUR)
    assert (len(evening.post.tries), evening.sharing.status) == (2, Status.SENT)


def test_saves_do_not_wait_for_a_hung_relay_and_only_the_newest_state_follows(evening):
    evening.share()
    evening.post.answer = None
    evening.phone.play(R)
    evening.wait(1)
    assert evening.sharing.status == Status.SENDING
    before = evening.now()
    evening.phone.play(R, R)
    assert (evening.now(), evening.phone.standings.played) == (before, 3)
    evening.wait(60)
    assert evening.sharing.status == Status.UNREACHABLE
    evening.post.answer = Status.SENT
    evening.wait(60)
    assert (len(evening.post.taken), evening.shown.match.played, evening.sharing.status) == (2, 3, Status.SENT)


@pytest.mark.parametrize(("answer", "least", "most"), [(Status.BUSY, 10, 16), (Status.SPENT, 900, 3)])
def test_a_limit_is_respected_however_many_rounds_are_saved(evening, answer, least, most):
    evening.post.answer = answer
    evening.share()
    for _ in range(6 * 50):
        evening.phone.play((0, 0, 0, 0))
        evening.wait(10)
    tries = evening.post.tries
    assert evening.sharing.status == answer and len(tries) <= most
    assert min((later - earlier).total_seconds() for earlier, later in pairwise(tries)) >= least
    evening.post.answer = Status.SENT
    evening.wait(HOUR / 2)
    assert evening.shown.match.played == 300


def test_numbers_rise_through_reloads_stops_and_a_clock_put_back(evening):
    evening.share()
    for upset in (evening.restart, lambda: evening.sleep(-HOUR), lambda: evening.do(evening.sharing.stop())):
        upset()
        evening.restart()
        evening.share()
        evening.phone.play(R)
        evening.wait()
    keys, numbers, _ = zip(*evening.post.taken, strict=True)
    assert set(keys) == {"key 1"} and len(numbers) > 6 and list(numbers) == sorted(set(numbers))


def test_a_reload_or_a_sleep_carries_on_with_what_had_not_gone_out(evening):
    evening.share()
    evening.post.answer = Status.UNREACHABLE
    evening.phone.play(R)
    evening.sleep(2 * HOUR)
    evening.post.answer = Status.SENT
    evening.restart()
    assert evening.shown.match.played == 1


@pytest.mark.parametrize("away", ["awake", "asleep", "closed"])
def test_it_ends_with_the_evening_and_next_week_the_link_is_the_same(evening, away):
    evening.share()
    for _ in range(2):  # Play keeps it going.
        evening.wait(5 * HOUR)
        evening.phone.play(R)
    assert evening.shown.match.played == 2
    (evening.wait if away == "awake" else evening.sleep)(7 * 24 * HOUR)
    if away == "closed":
        evening.restart()
    evening.phone.play(R)
    assert (evening.shown.match.played, evening.sharing.status) == (2, Status.OFF)
    evening.restart()
    assert evening.shown.match.played == 2
    evening.share()
    assert (evening.shown.match.played, evening.sharing.key) == (3, "key 1")


def test_stopping_clears_the_tablet_and_lasts(evening):
    evening.share()
    evening.do(evening.sharing.stop())
    evening.phone.play(R)
    evening.restart()
    evening.wait(HOUR)
    assert (len(evening.post.tries), evening.mirror.state, evening.mirror.board) == (2, "stopped", None)


def test_a_replaced_link_is_told_so_and_nothing_more(evening):
    evening.share()
    evening.do(evening.sharing.replace())
    evening.restart()
    evening.phone.play(R)
    evening.wait()
    key, _, body = evening.post.taken[-1]
    assert (evening.mirror.state, key, len(unpacked(body).board.parts[0].entries)) == ("replaced", "key 2", 1)


def test_no_backup_holds_the_link(evening):
    evening.phone.play(R)
    evening.share()
    backup = str(evening.phone.export())
    assert "Ann" in backup and "key 1" not in backup and "private 1" not in backup


@pytest.mark.parametrize("pause", [6, 25, 50])
@pytest.mark.parametrize("mountains_first", [False, True])
def test_80_rounds_and_three_games_of_mountains_fit_in_200_messages(pause, mountains_first):
    assert messages_in_a_long_evening(pause, mountains_first) <= 200


def test_mountains_slow_down_and_then_stop_so_that_saves_still_go(evening):
    phone = evening.phone.start(game=MOUNTAINS, here=True)
    evening.share()
    for _ in range(SHARE):
        for tap in (Claim(0, "R5"), PutBack(0, "R5")):
            phone.tap(tap)
            evening.wait(400)
    assert len(evening.post.tries) == SHARE and evening.mirror.board.is_slowed and evening.sharing.is_slowed
    phone.play((1, 2, 3, 4))
    assert evening.shown.totals == (1, 2, 3, 4)


def test_a_fourth_game_of_mountains_is_live_again(evening):
    evening.share()
    for _ in range(3):
        evening.climb(30)
    assert evening.sharing.is_slowed
    evening.phone.start(game=MOUNTAINS, here=True).tap(Claim(0, "R5"))
    evening.wait(1)
    evening.phone.tap(Claim(0, "R6"))
    evening.wait(5)
    assert evening.shown.draft.entered.mountains[0] == ("R5", "R6")
