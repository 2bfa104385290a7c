"""Nothing that a player entered is erased by a message that crossed it."""

import pytest

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import Claim, CountPenalties, PutBack, TurnDeck
from scorekeeper.services import commands as ask
from tests.support.group import HOUR
from tests.support.table import MOUNTAINS, R, refused


def at_table(town, **start):
    ann, ben, cy = town.group(3)
    ann.start(**start)
    town.wait()
    return ann, ben.watch(ann.match_id), cy.watch(ann.match_id)


def mountains(phone, seat=2):
    return sorted(phone.entered["mountains"][seat])


def finish(scorer):
    scorer.tap(*(CountPenalties(seat, 0) for seat in range(4)))
    scorer.send(ask.SaveRound(scorer.entered))


def test_own_piles_appear_in_the_scorers_round_and_have_a_tick_only_once_the_scorer_has_them(town):
    ann, ben, cy = at_table(town)
    ann.signal(False)
    ann.tap(Give("queen", 0), Count(0, 4))
    ben.give(1, Count(1, 6))
    cy.give(2, Give("jack", 2), Count(2, 3))
    town.wait()
    assert (ben.pile, ben.member.piles.seats_received(ben.match_id)) == ("sent", set())
    ann.signal(True)
    town.wait()
    assert (ben.pile, ben.member.piles.seats_received(ben.match_id)) == ("received", {0, 1, 2})
    ann.send(ask.SaveRound(ann.entered))
    town.wait()
    assert (ben.standings.totals, ben.missed, cy.missed, ben.pile) == ((17, 6, -7, 0), [], [], "none")


@pytest.mark.parametrize("delay", [0, 0.5, 1.2, 60])
def test_a_mountain_that_crosses_the_scorers_tap_is_kept_and_so_is_the_next(town, delay):
    ann, ben, cy = at_table(town, game=MOUNTAINS)
    cy.signal(delay < 60)
    ann.tap(Claim(0, "R5"), Claim(2, "B3"), TurnDeck(2))
    town.wait(delay)
    cy.give(2, Claim(2, "G9"))
    cy.signal(True)
    town.wait()
    cy.give(2, Claim(2, "R4"))
    town.wait()
    assert ann.entered == ben.entered == cy.entered
    assert (mountains(ann), mountains(ann, 0), ann.entered["deck_pass"]) == (["B3", "G9", "R4"], ["R5"], 2)


def test_what_a_scorer_claimed_offline_is_kept_when_someone_takes_over(town):
    ann, ben, cy = at_table(town, game=MOUNTAINS)
    ann.signal(False)
    ann.tap(Claim(2, "R5"), Claim(2, "R5"))
    ben.take_over(ann.match_id).tap(Claim(2, "B3"))
    town.wait()
    ann.signal(True)
    town.wait(30)
    assert mountains(ann) == mountains(ben) == mountains(cy) == ["B3", "R5", "R5"]
    assert (ann.pile, ben.member.piles.doubt(ben.match_id)) == ("received", None)


def test_only_a_tap_on_a_claim_removes_it_and_its_owner_is_told(town):
    ann, _, cy = at_table(town, game=MOUNTAINS)
    cy.give(2, Claim(2, "R5"), Claim(2, "B3"))
    town.wait()
    cy.signal(False)
    cy.give(2, Claim(2, "R5"))
    ann.tap(PutBack(2, "R5"))
    town.wait()
    cy.signal(True)
    town.wait()
    assert mountains(ann) == mountains(cy) == ["B3", "R5"]
    assert cy.pile == "overruled"
    cy.give(2, PutBack(2, "B3"))
    town.wait()
    assert (mountains(ann), cy.pile) == (["R5"], "received")


@pytest.mark.parametrize(("are_two", "held"), [(False, ["R5"]), (True, ["R5", "R5"])])
@pytest.mark.parametrize("apart", [0, 10])
def test_the_scorer_is_asked_about_one_mountain_from_two_phones(town, apart, are_two, held):
    ann, _, cy = at_table(town, game=MOUNTAINS)
    cy.give(2, Claim(2, "R5"))
    town.wait(apart)
    ann.tap(Claim(2, "R5"))
    town.wait(2)
    with refused("stale"):
        finish(ann)
    doubt = ann.member.piles.doubt(ann.match_id)
    ann.run(ann.member.piles.settle(ann.match_id, doubt.pair, are_two=are_two))
    town.wait()
    assert (doubt.seat, doubt.card, mountains(ann), mountains(cy)) == (2, "R5", held, held)
    assert ann.member.piles.doubt(ann.match_id) is None


def test_a_like_mountain_that_is_claimed_much_later_is_one_more(town):
    ann, _, cy = at_table(town, game=MOUNTAINS)
    cy.give(2, Claim(2, "R5"))
    town.wait(120)
    ann.tap(Claim(2, "R5"))
    town.wait()
    assert (mountains(cy), ann.member.piles.doubt(ann.match_id)) == (["R5", "R5"], None)


def test_when_two_people_set_a_count_the_player_is_told_which_stands(town):
    ann, ben, _ = at_table(town)
    ann.tap(Count(1, 4), device="ann")
    ben.give(1, Count(1, 6))
    town.wait()
    assert (ann.entered["hearts"][1], ben.pile) == (6, "stands")
    ann.tap(Count(1, 5), device="ann")
    town.wait()
    assert (ben.entered["hearts"][1], ben.pile, len(ben.overruled)) == (5, "overruled", 1)
    ann.launch()
    town.wait()
    assert ann.entered["hearts"][1] == 5


def test_when_two_players_send_the_queen_both_are_told_who_has_her(town):
    ann, ben, cy = at_table(town)
    ben.give(1, Give("queen", 1), Count(1, 2))
    town.wait()
    cy.give(2, Give("queen", 2), Count(2, 3))
    town.wait()
    assert [phone.entered["queen"] for phone in (ann, ben, cy)] == [2, 2, 2]
    assert (ben.pile, cy.pile) == ("overruled", "stands")


def test_a_pile_that_was_given_offline_goes_out_after_a_reload(town):
    ann, ben, _ = at_table(town)
    ben.signal(False)
    ben.give(1, Count(1, 6))
    ben.launch(has_signal=False)
    town.wait()
    assert ben.pile == "unsent"
    ben.launch()
    town.wait()
    assert (ann.entered["hearts"][1], ben.pile) == (6, "received")


def test_a_pile_that_crosses_a_correction_counts(town):
    ann, ben, _ = at_table(town)
    ann.play((26, 0, 0, -10))
    town.wait()
    ben.give(1, Count(1, 6))
    ann.send(ask.ChangeEntry(0, {"points": (20, 6, 0, -10)}))
    town.wait()
    assert (ann.entered["hearts"][1], ben.pile) == (6, "received")


def test_a_late_pile_is_dropped_and_its_sender_is_told(town):
    ann, ben, _ = at_table(town)
    ben.signal(False)
    ann.play(R)
    ben.give(1, Count(1, 9))
    town.wait()
    ben.signal(True)
    town.wait()
    assert (ann.entered["hearts"], ann.standings.totals, len(ben.missed)) == ([None] * 4, (17, 6, -7, 0), 1)


def test_a_game_that_is_undone_has_each_mountain_once_even_after_a_replay(town):
    ann, _, cy = at_table(town, game=MOUNTAINS, games=3)
    cy.give(2, Claim(2, "R5"))
    town.wait()
    finish(ann)
    town.wait()
    assert mountains(cy) == []
    ann.send(ask.Undo())
    ann.launch()
    town.wait()
    assert (mountains(ann), mountains(cy), cy.missed) == (["R5"], ["R5"], [])


def test_a_player_whose_scorer_is_away_soon_stops_trying(town):
    ann, ben, _ = at_table(town)
    ann.shut()
    before = len(town.relay.sent)
    ben.give(1, Count(1, 6))
    town.wait(HOUR / 3)
    assert len(town.relay.sent) - before == 4
