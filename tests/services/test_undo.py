"""Undo stays in its round, and nothing once saved is out of reach."""

import json
from dataclasses import is_dataclass
from datetime import UTC, datetime
from typing import get_args

import pytest
from pydantic import TypeAdapter

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.match.entries import CardRound
from scorekeeper.services import commands as do
from tests.support.table import R, refused


def earlier(owner):
    return [owner.now.match.earlier[at].points for at in earlier_versions(owner.now.match)]


def test_undo_never_reaches_a_saved_round_while_one_is_being_entered(owner):
    owner.start().play(R).tap(Count(0, 4), Give("queen", 0), device="A")
    owner.tap(Give("queen", 1), device="B")
    with refused("tap-changed", "Another phone"):
        owner.send(do.UndoTap(), device="A")
    assert owner.send(do.UndoTap(), device="A").draft.entered.hearts[0] is None
    for device, undo in (("A", do.Undo()), ("C", do.Undo()), ("A", do.Undo())):
        with refused("undo-in-round"):
            owner.send(undo, device=device)
    assert (owner.standings.played, owner.entered["queen"]) == (1, 1)


def test_a_correction_is_undone_from_the_sheet_without_touching_what_is_entered(owner):
    owner.start().play(R).tap(Give("queen", 1))
    owner.send(do.DeleteEntry(0))
    assert (owner.send(do.Undo()).match.played, owner.entered["queen"]) == (1, 1)


def test_an_undone_round_outlives_the_next_save_and_goes_back_beside_it_or_instead(owner):
    owner.start().play((1, 1, 1, 13), R).send(do.Undo())
    owner.play((4, 4, 4, 4))
    assert earlier(owner) == [(17, 6, -7, 0)]
    assert owner.send(do.Reinstate(0)).match.standings.scores == ((1, 1, 1, 13), (17, 6, -7, 0), (4, 4, 4, 4))
    owner.send(do.Undo())
    assert owner.send(do.Reinstate(0, instead_of=1)).match.standings.scores == ((1, 1, 1, 13), (17, 6, -7, 0))
    assert earlier(owner) == [(4, 4, 4, 4)]


def test_a_round_undone_with_its_line_up_can_be_put_back(owner):
    owner.start().reseat(["Ann", "Ben", "Eli"], (0, 0, 0)).play((1, 2, 13))
    owner.send(do.Undo())
    owner.send(do.Undo())
    match = owner.play(R).send(do.Reinstate(0)).match
    assert (match.standings.everyones, match.names) == ((18, 8, -7, 0, 13), ("Ann", "Ben", "Cy", "Di"))


def test_a_round_that_kept_its_points_counts_by_its_cards_once_the_rules_go_back(owner):
    owner.start(jack=0).play({"hearts": [4, 6, 3, 0], "queen": 0}).send(do.ChangeRules({}, {0: None}))
    assert (owner.standings.totals, owner.record("Ann").tallies) == ((17, 6, 3, 0), {})
    assert json.loads(owner.export())["matches"][0]["rounds"][0]["cards"]["queen"] == 0
    assert isinstance(owner.send(do.ChangeRules({"jack": 0})).match.entries[0], CardRound)
    assert owner.record("Ann").tallies["queens"] == 1


@pytest.mark.parametrize("kind", get_args(do.Command))
def test_every_command_crosses_a_wire_as_json(kind):
    given = {
        do.Tap: vars(do.Tap.of(Give("queen", "aside"))).values(),
        do.Adjust: [(1, 0), "revoke"],
        do.ChangeEntry: [0, R],
        do.ChangeRules: [{"jack": 0}, {1: None, 2: R}],
        do.ChangeLineUp: [(do.SeatedPlayer("Ann", 3),)],
        do.UndoChange: ["a1"],
        do.GiveSeat: [0, "Ann"],
        do.Pile: [R, 2],
        do.Redate: [datetime(2026, 1, 1, tzinfo=UTC)],
        **dict(zip((do.SaveRound, do.SavePoints, do.Note, do.End), ([R], [(1, 2)], ["late"], [None]), strict=True)),
        **dict.fromkeys((do.DeleteEntry, do.Reinstate, do.SetDealer, do.PlayOn, do.NameWinner), (1,)),
        **dict.fromkeys((do.CallTiebreak, do.ShowOdds, do.ReplaceLink), (True,)),
    }
    command, wire = kind(*given.get(kind, ())), TypeAdapter(kind)
    assert is_dataclass(command) and wire.validate_json(wire.dump_json(command)) == command
