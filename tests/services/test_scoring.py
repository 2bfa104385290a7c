import asyncio
from dataclasses import replace

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat.rules import GoatRules
from scorekeeper.services import commands as do
from scorekeeper.services.seating import Start
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from tests.support.table import R, Scorer, refused


def test_a_repeated_save_makes_one_round(owner):
    owner.start().enter(R)
    request = owner.request(do.SaveRound(owner.entered))
    owner.obey(request)
    owner.obey(request)
    assert owner.standings.scores == ((17, 6, -7, 0),)


def test_two_devices_saving_at_once_make_one_round_and_both_succeed(owner):
    owner.start().enter(R)
    requests = [owner.request(do.SaveRound(owner.entered)) for _ in range(2)]

    async def both():
        return await asyncio.gather(
            *(owner.services.scoring.send(owner.key, o) for o in requests), return_exceptions=True
        )

    assert [told.match.standings.played for told in owner.run(both())] == [1, 1]
    assert owner.standings.played == 1


def test_a_stale_edit_is_refused_and_overwrites_nothing(owner):
    stale = owner.start().play(R).request(do.ChangeEntry(0, {"points": (1, 1, 1, 13)}))
    owner.send(do.ChangeEntry(0, {"points": (4, 4, 4, 4)}))
    with refused("stale"):
        owner.obey(stale)
    assert owner.standings.totals == (4, 4, 4, 4)


def test_a_late_tap_does_not_land_in_the_next_round(owner):
    late = owner.start().request(do.Tap.of(Give("queen", 1)))
    owner.play(R)
    with refused("already-saved"):
        owner.obey(late)
    assert owner.now.draft.entered.queen is None


def test_a_save_is_of_the_draft_that_its_sender_saw(owner):
    owner.start().enter(R)
    request = owner.request(do.SaveRound(owner.entered))
    owner.tap(Give("queen", 3))
    with refused("draft-changed"):
        owner.obey(request)


def test_listeners_hear_of_a_round_only_once_another_connection_can_read_it(owner, tmp_path):
    owner.start().enter(R)
    other, heard = Database.in_folder(tmp_path / "data"), []
    owner.services.live.listeners.add(lambda _: heard.append(other.value("SELECT rounds FROM matches")))
    owner.send(do.SaveRound(owner.entered))
    other.close()
    assert heard == [1]


def test_the_match_its_draft_and_its_undo_survive_a_restart(owner, tmp_path):
    owner.start().play(R).tap(Give("queen", 1), Count(0, 5))
    again = Scorer.over(Database.in_folder(tmp_path / "data"))
    again.table = owner.table
    assert (again.now.match, again.now.draft) == (owner.now.match, owner.now.draft)
    undoings = do.UndoTap(), do.UndoTap(), do.Undo()
    assert [len(again.send(undo).match.entries) for undo in undoings] == [1, 1, 0]
    again.close()


def test_editing_round_2_of_3_keeps_three_rounds_and_the_dealer(owner):
    owner.start().play(R, R, R).send(do.ChangeEntry(1, {"points": (0, 13, 13, -10)}))
    assert (owner.standings.played, owner.standings.dealer, owner.standings.totals) == (3, 3, (34, 25, -1, -10))


def test_a_change_of_result_is_asked_about_first(owner):
    owner.start(target=30).play(R, R)
    for command, code in [
        (do.DeleteEntry(1), "would-reopen"),
        (do.ChangeEntry(1, {"points": (17, 6, 3, -10)}), "would-end"),
        (do.ChangeRules({"target": 10}), "would-cut-short"),
    ]:
        with refused(code):
            owner.send(command)
    owner.send(do.ChangeEntry(0, {"points": (18, 5, -7, 0)}))
    assert owner.send(do.DeleteEntry(1), confirmed=True).entering


def test_rules_that_a_saved_round_cannot_meet_are_refused_naming_it(owner):
    owner.start(jack=0).play((1, 2, 3, 20), {"hearts": [13, 0, 0, 0], "queen": 0})
    with refused("goat.card-not-recorded", "Round 2"):
        owner.send(do.ChangeRules({}))
    with refused("goat.moon-not-chosen", "Round 2", "Ann"):
        owner.send(do.ChangeRules({"jack": 0, "moon": "choice"}))


def test_a_jack_rule_switched_off_and_on_loses_nothing(owner):
    owner.start().play(R).send(do.ChangeRules({"jack": 0}))
    assert owner.send(do.ChangeRules({})).match.standings.totals == (17, 6, -7, 0)


def test_who_deals_now_can_be_put_right(owner):
    owner.start().play(R, R).send(do.SetDealer(0))
    assert (owner.standings.dealer, owner.play(R).standings.dealer) == (0, 1)


def test_one_more_round_is_played_only_once_called_and_keeps_its_mark_when_corrected(owner):
    owner.start(target=10).play((16, 0, 0, 0))
    with refused("match-over"):
        owner.play(R)
    owner.call_tiebreak()
    assert len(owner.services.history.matches(owner.key, Filter(unfinished=True), 5)) == 1
    assert owner.play(R).standings.winners == (2,)
    owner.send(do.ChangeEntry(1, {"points": (17, 6, 3, -10)}), confirmed=True)
    assert owner.standings.winners == (3,)


def test_a_match_can_be_stopped_and_played_on(owner):
    with refused("nothing-played"):
        owner.start().send(do.End("stopped"))
    assert owner.play(R).send(do.End("stopped")).match.standings.winners == (2,)
    assert owner.send(do.End(None)).entering


def test_two_devices_asking_for_a_rematch_start_one(owner):
    match = owner.start(target=10).play(R).now.match
    start = Start("one", match.game, match.players, GoatRules(first_dealer=1), owner.table, match.id)
    for _ in range(2):
        owner.run(owner.services.seating.start(owner.key, start))
    with refused("table-moved-on"):
        owner.run(owner.services.seating.start(owner.key, replace(start, id="two")))
    assert (owner.match_id, owner.standings.dealer) == ("one", 1)
    assert len(owner.services.history.matches(owner.key, Filter(), 5)) == 2


def test_a_refused_start_leaves_no_players_behind(owner):
    with refused("no-such-seat"):
        owner.start(first_dealer=4)
    assert owner.services.people.everyone(owner.key) == []


def test_a_match_holds_at_most_1000_rounds(owner):
    owner.take_in({"game": "goat", "players": ["A", "B", "C"], "rounds": [{"points": [0, 0, 0]}] * 1000})
    (match,) = owner.services.history.matches(owner.key, Filter(), 5)
    owner.table = owner.run(owner.services.seating.resume(owner.key, match.id))
    with refused("too-many-rounds", "1,000"):
        owner.play((1, 1, 1))


def test_a_snapshot_is_no_longer_to_print_for_the_changes_behind_it(owner):
    owner.start()
    for _ in range(50):
        owner.send(do.Adjust((1, 0, 0, 0), "handicap"))
        owner.send(do.DeleteEntry(0))
    assert "handicap" not in repr(owner.now)
