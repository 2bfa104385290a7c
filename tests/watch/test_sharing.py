"""What the phone sends, and when."""

from itertools import pairwise

import pytest

from scorekeeper.games.goat_n_goat import Claim, PutBack
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.relay.status import Status
from scorekeeper.sync.watch.client import unpacked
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


@pytest.mark.slow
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
    for upset in (evening.restart, lambda: evening.sleep(-HOUR), evening.stop):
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
    evening.stop()
    evening.phone.play(R)
    evening.restart()
    evening.wait(HOUR)
    assert (len(evening.post.tries), evening.watch_client.state, evening.watch_client.board) == (2, "stopped", None)


def test_a_stop_is_stored_before_it_is_shown(evening):
    evening.share()
    stored = []
    evening.sharing.watchers.add(lambda: stored.append(read_setting(evening.db, "sharing")["played"]))
    evening.stop()
    assert set(stored) == {0}


def test_a_replaced_link_is_told_so_and_nothing_more(evening):
    evening.share()
    evening.replace()
    evening.restart()
    evening.phone.play(R)
    evening.wait()
    key, _, body = evening.post.taken[-1]
    assert (evening.watch_client.state, key, len(unpacked(body).board.document["rounds"])) == ("replaced", "key 2", 1)


@pytest.mark.parametrize("trouble", [Status.UNREACHABLE, Status.REFUSED, Status.BUSY, Status.SPENT, None])
@pytest.mark.parametrize("away", [None, 0, 7 * 24 * HOUR])
@pytest.mark.parametrize(("end", "state"), [("stop", "stopped"), ("replace", "replaced")])
def test_an_ending_is_told_once_when_the_relay_is_back(evening, trouble, away, end, state):
    evening.share()
    evening.post.answer = trouble
    evening.phone.play(R)
    getattr(evening, end)()
    evening.wait(HOUR)
    if away is not None:
        evening.sleep(away)
        evening.restart()
    evening.phone.play(R)
    evening.wait(20)
    assert evening.sharing.has_unsent_ending and evening.watch_client.state == "shown"
    evening.post.answer = Status.SENT
    evening.wait(HOUR)
    assert evening.watch_client.state == state and not evening.sharing.has_unsent_ending
    is_on = end == "replace" and not away
    assert (evening.post.states("key 2"), bool(read_setting(evening.db, "sharing")["table"])) == (
        ["shown"] * is_on,
        is_on,
    )
    evening.restart()
    assert evening.post.states("key 1") == ["shown", state]
    numbers = [number for _, number, _ in evening.post.taken]
    assert numbers == sorted(set(numbers))


@pytest.mark.parametrize(
    ("taps", "told"),
    [
        (["stop", "share"], [["shown"], [], []]),
        (["stop", "replace"], [["replaced"], ["shown"], []]),
        (["replace", "stop"], [["replaced"], ["stopped"], []]),
        (["replace", "replace", "share"], [["replaced"], ["replaced"], ["shown"]]),
    ],
)
def test_each_link_gets_only_its_last_word_from_an_outage(evening, taps, told):
    evening.post.answer = Status.UNREACHABLE
    for tap in ["share", *taps]:
        getattr(evening, tap)()
    evening.post.answer = Status.SENT
    evening.wait(HOUR)
    assert [evening.post.states(f"key {number}") for number in (1, 2, 3)] == told


@pytest.mark.parametrize(("table", "sent"), [(1, ["shown"]), (None, [])])
def test_what_the_last_release_stored_still_opens(evening, table, sent):
    link, spent = {"key": "key 1", "private": "private 1"}, {"sent": 200, "drafts": 90, "games": 1, "game": "m 0"}
    kept = {"link": link, "starts": 7, "table": table, "played": evening.now().timestamp(), "spent": spent}
    write_setting(evening.db, "sharing", kept)
    evening.restart()
    assert evening.post.states("key 1") == sent
    evening.share()
    assert (evening.sharing.key, evening.post.links) == ("key 1", 0) and evening.post.taken[0][1] >= 8 * 2**24


def test_the_table_is_the_one_that_it_is_told_to_follow(evening):
    evening.phone.play(R)
    evening.share()
    evening.phone.start().play(R, R)
    assert evening.shown.match.played == 1
    evening.sharing.follow(2)
    assert evening.shown.match.played == 2
    evening.restart()
    assert evening.shown.match.played == 2
    evening.stop()
    evening.sharing.follow(1)
    evening.wait(HOUR)
    assert (evening.watch_client.state, evening.sharing.status) == ("stopped", Status.OFF)


def test_a_board_that_the_relay_has_lost_is_sent_again(evening):
    evening.share()
    post, post.is_heard = evening.post, False
    evening.phone.play(R)
    evening.wait(HOUR)
    post.answer = Status.UNREACHABLE
    evening.wait(300)
    post.answer, post.held, post.is_heard = Status.SENT, {}, True
    assert (evening.shown.match.played, len(post.tries)) == (0, 2)
    evening.wait(61)
    assert evening.shown.match.played == 1
    evening.wait(HOUR)
    assert len(post.tries) == 3
    assert min((later - earlier).total_seconds() for earlier, later in pairwise(post.polls)) >= 60


def test_a_transport_that_raises_is_an_outage(evening, monkeypatch, caplog):
    evening.share()
    with monkeypatch.context() as broken:
        broken.setattr(evening.post, "has_lost_board", None)
        evening.wait(61)
    assert evening.sharing.status == Status.UNREACHABLE and "could not be sent" in caplog.text
    caplog.clear()
    evening.wait(3)
    assert evening.sharing.status == Status.SENT


def test_a_relay_that_keeps_nothing_does_not_use_up_the_quota(evening):
    evening.post.keeps = False
    evening.share()
    evening.wait(24 * HOUR)
    assert 2 < len(evening.post.tries) < 20


@pytest.mark.parametrize(
    ("before", "after", "wait"),
    [(Status.UNREACHABLE, Status.BUSY, 10), (Status.UNREACHABLE, Status.SPENT, 900), (Status.BUSY, Status.REFUSED, 5)],
)
def test_a_new_kind_of_trouble_gets_its_shortest_wait(evening, before, after, wait):
    evening.post.answer = before
    evening.share()
    evening.wait(HOUR)
    evening.post.answer, evening.post.tries = after, []
    evening.wait(HOUR)
    first, second, *_ = evening.post.tries
    assert wait <= (second - first).total_seconds() < wait + 1


def test_no_backup_holds_the_link(evening):
    evening.phone.play(R)
    evening.share()
    backup = str(evening.phone.export())
    assert "Ann" in backup and "key 1" not in backup and "private 1" not in backup


@pytest.mark.slow
@pytest.mark.parametrize("pause", [6, 25, 50])
@pytest.mark.parametrize("mountains_first", [False, True])
def test_80_rounds_and_three_games_of_mountains_fit_in_a_day(pause, mountains_first):
    assert messages_in_a_long_evening(pause, mountains_first) <= 250


def claim_and_put_back(evening, times, pause):
    for tap in (Claim(0, "R5"), PutBack(0, "R5")) * times:
        evening.phone.tap(tap)
        evening.wait(pause)


@pytest.mark.slow
def test_mountains_slow_down_and_then_stop_so_that_saves_still_go(evening):
    evening.post.limit = 250
    phone = evening.phone.start(game=MOUNTAINS, here=True)
    evening.share()
    claim_and_put_back(evening, 500, 13)
    assert len(evening.post.tries) == 200 and evening.watch_client.board.is_slowed and evening.sharing.is_slowed
    phone.play((1, 2, 3, 4))
    assert evening.shown.totals == (1, 2, 3, 4)


@pytest.mark.slow
def test_mountains_give_way_to_another_phone_and_are_live_again_after_midnight(evening):
    evening.post.limit = 250
    evening.phone.start(game=MOUNTAINS, here=True)
    evening.share()
    evening.post.spend(210)
    evening.wait(61)
    assert evening.sharing.is_slowed and evening.watch_client.board.is_slowed
    evening.phone.tap(Claim(0, "R6"))
    evening.wait(3 * HOUR)
    assert evening.shown.draft.entered.mountains[0] == ()
    evening.wait(HOUR)
    assert evening.shown.draft.entered.mountains[0] == ("R6",) and not evening.watch_client.board.is_slowed


def test_a_spent_quota_is_tried_again_as_soon_as_it_is_back(evening):
    evening.post.limit = 250
    evening.post.spend(250)
    evening.share()
    evening.wait(4 * HOUR - 10)
    assert evening.sharing.status == Status.SPENT
    evening.wait(71)
    assert (evening.sharing.status, evening.watch_client.state) == (Status.SENT, "shown")


@pytest.mark.parametrize("quota", [None, 17280])
def test_with_no_daily_limit_mountains_never_slow_down(evening, quota):
    evening.post.limit = quota
    evening.phone.start(game=MOUNTAINS, here=True)
    evening.share()
    claim_and_put_back(evening, 150, 6)
    assert len(evening.post.taken) == 301 and not evening.sharing.is_slowed
