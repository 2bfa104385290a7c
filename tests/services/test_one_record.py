"""Facts that a match's record keeps, whatever is done to it and wherever it goes."""

import json
from contextlib import closing
from datetime import UTC, datetime

import pytest

from scorekeeper.games.goat.draft import Give
from scorekeeper.games.named import NamedRules
from scorekeeper.i18n.matches import goal
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.services import commands as do
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from scorekeeper.store.undo_stack import STEPS_KEPT
from tests.support.table import GOAT, HEARTS, R, Scorer, refused, sheet

A, B, C, D, E = ((n, 16 - n, 0, 0) for n in range(1, 6))


def restored(owner):
    """Another app, with the match at a table."""
    other = Scorer.over(Database.in_memory())
    other.take_in(owner.export())
    other.table = other.run(other.services.seating.resume(other.key, owner.match_id))
    return closing(other)


def test_an_undone_round_that_is_put_back_does_not_wait_to_be_saved_again(owner):
    owner.start().play(A, B, R).send(do.Undo())
    assert owner.entered["queen"] == 0
    owner.send(do.Reinstate(0))
    assert (owner.standings.played, owner.entered["queen"], owner.entered["hearts"]) == (3, None, [None] * 4)


def test_putting_back_another_round_keeps_what_is_being_entered(owner):
    owner.start().play(A, B).send(do.DeleteEntry(0))
    owner.tap(Give("queen", 2))
    assert owner.send(do.Reinstate(0)).draft.entered.queen == 2


@pytest.mark.parametrize("deleted", [(2, 2), (3, 2), (0, 0), (4, 3), (1, 2)])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_deleted_rounds_go_back_between_their_neighbours_in_any_order(owner, deleted, order):
    before = owner.start().play(A, B, C, D, E).standings
    for index in deleted:
        owner.send(do.DeleteEntry(index))
    for version in order:
        owner.send(do.Reinstate(version))
    assert owner.standings == before


def test_the_first_of_two_equal_rounds_is_an_earlier_version_and_one_saved_again_is_not(owner):
    owner.start().play(A, A).send(do.DeleteEntry(0))
    assert len(earlier_versions(owner.now.match)) == 1
    owner.start().play(A, B).send(do.Undo())
    assert earlier_versions(owner.play(B).now.match) == []


def test_a_drop_is_worked_out_under_the_target_of_its_round(owner):
    owner.start(exactly="half").play((100, 0, 0, 0), (0, 101, 0, 0)).send(do.PlayOn(150))
    assert (owner.standings.totals, len(owner.now.match.entries)) == ((50, 101, 0, 0), 2)
    with restored(owner) as other:
        for scorer in (owner, other):
            assert scorer.send(do.ChangeEntry(0, {"points": (99, 0, 0, 0)})).match.standings.totals == (99, 101, 0, 0)
            assert scorer.play((1, 49, 0, 0)).standings.totals == (100, 75, 0, 0)


def test_the_next_match_is_to_the_agreed_target_after_a_restore_too(owner):
    owner.start(target=20).play((21, 0, 0, 0)).send(do.PlayOn(50))
    owner.play((30, 0, 0, 0)).send(do.PlayOn(75))
    owner.play((30, 0, 0, 0))
    with restored(owner) as other:
        for scorer in (owner, other):
            scorer.send(do.Rematch())
            assert scorer.now.match.rules.target == 20


def test_a_new_target_for_the_whole_match_takes_the_place_of_playing_on(owner):
    owner.start(target=20, exactly="zero").play((20, 21, 0, 0)).send(do.PlayOn(50))
    match = owner.send(do.ChangeRules({"target": 60, "exactly": "zero"})).match
    assert (match.standings.totals, match.agreed_rules.target) == ((20, 21, 0, 0), 60)


def test_a_logged_result_has_no_target(owner):
    logged = sheet({"points": (101, 3, 4, 5), "final": True}, target=30)
    owner.run(owner.services.seating.log(owner.key, logged))
    (summary,) = owner.services.history.matches(owner.key, Filter(), 9)
    assert (goal(logged), summary.target) == ("Goat", None)


def test_black_maria_is_called_so():
    rules = {"extras": {"KS": 10, "AS": 7}, "moon": "off", "passing": "right"}
    assert goal(sheet(game=HEARTS, **rules)) == "Black Maria to 100"


def test_undo_takes_back_a_rename_in_the_line_up_and_a_call_for_one_more_round(owner):
    owner.start(target=20).play((1, 1, 1, 13)).send(do.ChangeEntry(0, {"points": (0, 0, 3, 13)}))
    sitters = [
        do.SeatedPlayer(p.name, total, p.id) for p, total in zip(owner.now.match.players, (0, 0, 3, 13), strict=True)
    ]
    owner.send(do.ChangeLineUp((do.SeatedPlayer("Annie", 0, sitters[0].player_id), *sitters[1:])))
    owner.send(do.Undo())
    assert (owner.now.match.names[0], owner.standings.totals) == ("Ann", (0, 0, 3, 13))
    assert owner.send(do.Redo()).match.names[0] == "Annie"
    owner.play((0, 0, 3, 13)).call_tiebreak()
    owner.send(do.Undo())
    assert (owner.now.entering, owner.standings.played) == (False, 2)


def test_undo_is_bounded_and_outlives_a_restart(owner, tmp_path):
    owner.start(target=9999).play(*[A] * (STEPS_KEPT + 2))
    with closing(Scorer.over(Database.in_folder(tmp_path / "data"))) as again:
        again.table = owner.table
        for _ in range(STEPS_KEPT):
            again.send(do.Undo())
        assert (again.standings.played, again.now.can_undo, again.now.can_redo) == (2, False, True)


def test_a_settled_tie_ranks_the_others_second_and_follows_corrections_and_backups(owner):
    owner.start(target=20).play((3, 3, 3, 25)).send(do.NameWinner(1))
    assert (owner.standings.winners, owner.standings.ranks, owner.record("Ann").wins) == ((1,), (2, 1, 2, 4), 0)
    with refused("no-tie"):
        owner.send(do.NameWinner(3))
    with restored(owner) as other:
        assert (other.standings.winners, other.record("Ben").wins) == ((1,), 1)
    assert owner.send(do.ChangeEntry(0, {"points": (3, 3, 4, 25)})).match.standings.winners == (1,)
    assert owner.send(do.ChangeEntry(0, {"points": (3, 4, 3, 25)}), confirmed=True).match.standings.winners == (0, 2)
    assert owner.send(do.Undo()).match.standings.winners == (1,)


@pytest.mark.parametrize("winner", [3, 7])
def test_a_file_may_name_only_a_tied_leader_as_the_winner(owner, winner):
    match = {"game": "goat", "players": list("ABCD"), "rounds": [{"points": (3, 3, 3, 125)}], "winner": winner}
    with refused("winner-not-tied", str(winner)):
        owner.take_in(match)


def test_one_damaged_match_is_named_and_blocks_no_backup(owner):
    damaged = owner.start(["Uma", "Vic", "Wes"]).play((13, 1, 2)).match_id
    earlier = owner.export()
    owner.start().play(R)
    owner.services.live.db.rows("UPDATE documents SET body = '{\"game\": 3}' WHERE id = ?", damaged)
    owner.services.live.reload()
    assert [match["id"] for match in json.loads(owner.export())["matches"]] == [owner.match_id]
    assert [summary.names for summary in owner.services.transfer.left_out] == [("Uma", "Vic", "Wes")]
    with refused("match-damaged"):
        owner.services.scoring.view(owner.key, damaged)
    assert owner.take_in(earlier).added == 1
    assert (len(json.loads(owner.export())["matches"]), owner.services.transfer.left_out) == (2, [])


def test_a_newer_backup_brings_named_rules_a_guest_and_more_taps(owner):
    owner.start().play(R).tap(Give("queen", 1))
    with restored(owner) as other:
        for change in (
            lambda: owner.run(
                owner.services.named_rules.keep(owner.key, NamedRules(GOAT, "Ours", GOAT.rules_type(jack=0)))
            ),
            lambda: owner.run(owner.services.people.set_guest(owner.key, owner.player("Di"), True)),
            lambda: owner.tap(Give("jack", 2)),
        ):
            assert other.take_in(owner.export(), trial=True).other_news == 0
            change()
            assert other.take_in(owner.export()).other_news == 1
        assert [named.name for named in other.services.named_rules.named(other.key)] == ["Ours"]
        assert other.services.people.player(other.key, owner.player("Di")).guest
        assert (other.entered["queen"], other.entered["jack"]) == (1, 2)


def test_a_round_put_back_after_a_move_stays_on_the_new_day(owner):
    owner.start().play(A, B).send(do.DeleteEntry(1))
    owner.send(do.Redate(datetime(2020, 5, 1, 20, tzinfo=UTC)))
    owner.send(do.Reinstate(0))
    assert owner.services.history.matches(owner.key, Filter(), 1)[0].played_at.year == 2020
