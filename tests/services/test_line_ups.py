"""Arriving and leaving are entries in one match."""

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.games.goat.draft import Give
from scorekeeper.games.goat_n_goat import Claim
from scorekeeper.services import commands as do
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from tests.support.table import MOUNTAINS, R, Scorer, refused


@pytest.fixture
def elsewhere():
    scorer = Scorer.over(Database.in_memory())
    yield scorer
    scorer.close()


def listed(owner, **wanted):
    return owner.services.history.matches(owner.key, Filter(**wanted), 9)


def three_changes(owner):
    owner.start().play(R).reseat(["Ann", "Ben", "Cy"], (17, 6, -7)).play((13, 3, 0))
    owner.reseat(["Eli", "Ann", "Ben", "Cy"], (30, 30, 9, -7)).play(R).send(do.SetDealer(0))
    return owner.reseat(["Di", "Ann", "Eli"], (0, 36, 47)).play((1, 2, 13))


def test_someone_who_left_has_played_and_not_won_and_has_no_place(owner):
    owner.start(target=30).play(R).reseat(["Ann", "Ben", "Eli"], (17, 6, 17)).play((13, 3, 0))
    assert [(match.status, match.winners) for match in listed(owner)] == [("finished", ["Ben"])]
    cy = owner.record("Cy")
    assert (cy.matches, cy.wins, cy.mean_place, cy.rounds, cy.rivals) == (1, 0, None, 1, {})


def test_a_correction_before_a_change_reaches_the_totals_and_cannot_end_the_match_there(owner):
    three_changes(owner).send(do.ChangeEntry(0, {"points": (4, 120, -7, 13)}))
    assert (owner.standings.totals, owner.standings.status, owner.standings.played) == ((14, 25, 60), "playing", 4)


@pytest.mark.parametrize("form", ["json", "csv"])
def test_three_changes_are_one_row_in_history_and_come_back_the_same(owner, elsewhere, form):
    three_changes(owner).send(do.SetDealer(2))
    assert elsewhere.take_in(owner.export(form)).added == len(listed(owner)) == 1
    (ours,), (theirs,) = (read_file(scorer.export().encode()).matches for scorer in (owner, elsewhere))
    assert theirs == ours and ours.standings.everyones == (38, 2, -7, 1, 60)
    assert owner.take_in(elsewhere.export(form)).unchanged == 1


def test_a_change_before_any_round_comes_back_from_the_csv(owner, elsewhere):
    owner.start().reseat(["Di", "Ann", "Eli"], (0, 0, 0)).play((1, 2, 13))
    elsewhere.take_in(owner.export("csv"))
    assert elsewhere.sheets() == owner.sheets()


def test_undo_goes_back_past_a_change_and_redo_comes_forward_again(owner):
    whole = three_changes(owner).now.match
    steps = owner.now.revision - 1
    for command in (do.Undo(), do.Redo()):
        for _ in range(steps):
            owner.send(command)
    assert (owner.now.match.entries, owner.now.match.everyone) == (whole.entries, whole.everyone)


def test_a_half_entered_round_is_asked_about_and_comes_back_with_undo(owner):
    owner.start().play(R).tap(Give("queen", 3))
    with refused("would-drop-draft"):
        owner.reseat(["Ann", "Cy", "Eli"], (17, -7, 17))
    assert owner.reseat(["Ann", "Cy", "Eli"], (17, -7, 17), confirmed=True).entered["queen"] is None
    assert owner.send(do.Undo()).draft.entered.queen == 3


def test_no_merge_or_rename_changes_a_score(owner):
    owner.start().play(R).reseat(["Ann", "Ben", "Cy", "Eli"], (17, 6, -7, 17)).play(R)
    before, people = owner.standings, owner.services.people
    with refused("merge-met"):
        owner.run(people.merge(owner.key, owner.player("Eli"), owner.player("Di")))
    owner.start(["Diana", "Zed", "Uma"])
    owner.run(people.merge(owner.key, owner.player("Di"), owner.player("Diana")))
    owner.run(people.rename(owner.key, owner.player("Eli"), "Di"))
    owner.table = 1
    assert (owner.standings, owner.now.match.everyones_names[3:]) == (before, ("Diana", "Di"))


def test_each_round_keeps_its_dealer_and_everyone_their_colour(owner):
    colours = owner.start().play(R, R, R).now.match.everyones_colours
    owner.send(do.SetDealer(1))
    owner.play(R).send(do.DeleteEntry(0))
    assert (owner.standings.dealers, owner.standings.dealer) == ((1, 2, 1), 2)
    owner.reseat(["Eli", "Di", "Ann"], (0, 0, 51))  # Cy was to deal, and has left.
    assert (owner.now.match.names[owner.standings.dealer], owner.now.match.everyones_colours[:4]) == ("Di", colours)


@pytest.mark.parametrize(("games", "status"), [(3, "playing"), (2, "finished"), (1, "finished")])
def test_a_series_is_shortened_after_its_line_up_changed(owner, games, status):
    owner.start(["Ann", "Ben"], MOUNTAINS, games=5).play((3, 4)).reseat(["Ann", "Ben", "Cy"], (3, 4, 3)).play((1, 1, 9))
    match = owner.send(do.ChangeRules({"games": games}), confirmed=True).match
    assert (match.rules.games, match.standings.status, match.played) == (games, status, min(games, 2))


def test_a_backup_holds_half_entered_rounds_deleted_matches_colours_and_earlier_versions(owner, elsewhere):
    owner.start(["Uma", "Vic", "Wes"]).play((1, 2, 13)).send(do.DeleteMatch())
    owner.run(owner.services.people.remove(owner.key, owner.player("Uma")))
    owner.start(["Ann", "Ben"], MOUNTAINS).tap(Claim(0, "R5"))
    owner.start(target=10).play(R).send(do.Undo())
    owner.play((16, 0, 0, 0)).call_tiebreak()
    owner.tap(Give("queen", 1))
    assert elsewhere.take_in(owner.export()).added == len(listed(owner)) == 2
    assert elsewhere.export() == owner.export()
    tied, mountains = (elsewhere.services.scoring.view(elsewhere.key, match.id) for match in listed(elsewhere))
    assert (mountains.draft.entered.mountains, tied.match.tiebreak, tied.draft.entered.queen) == (
        (("R5",), ()),
        True,
        1,
    )
    assert (tied.match.earlier[0].points, tied.match.colours) == ((17, 6, -7, 0), owner.now.match.colours)
    assert [match.names[0] for match in listed(elsewhere, deleted=True)] == ["Uma"]


def test_a_backup_with_more_rounds_adds_them(owner, elsewhere):
    elsewhere.take_in(owner.start().play(R).export())
    owner.reseat(["Ann", "Ben", "Eli"], (17, 6, 17)).play((1, 2, 13))
    report = elsewhere.take_in(owner.export())
    assert (report.grown, report.conflicts, elsewhere.sheets()) == ([1], [], owner.sheets())
