import pytest

from scorekeeper.games.goat_n_goat import Claim, Penalise, PutBack, SeriesRules
from scorekeeper.match.players import naming
from tests.support.table import MOUNTAINS, refused, sheet


def tapped(*taps):
    draft = MOUNTAINS.new_draft(2)
    for tap in taps:
        draft = MOUNTAINS.tap(draft, tap)
    return draft


def test_the_score_is_mountains_less_penalties_and_the_highest_wins():
    cards = {"mountains": [["R5", "B3", "B3"], ["G9"]], "penalties": [4, 0]}
    standings = sheet(cards, game=MOUNTAINS, seats=2).standings
    assert (standings.totals, standings.status, standings.winners) == ((7, 9), "finished", (1,))


def test_one_mountain_of_3_and_8_penalty_cards_is_minus_5():
    assert MOUNTAINS.preview(tapped(Claim(0, "R3"), Penalise(0, 8)), SeriesRules()) == (-5, None)


def test_mountains_added_and_removed_leave_nothing():
    draft = tapped(Claim(0, "R5"), Claim(0, "G7"), PutBack(0, "R5"), PutBack(0, "G7"), PutBack(0, "G7"))
    assert MOUNTAINS.preview(draft, SeriesRules()) == (None, None)


def test_penalties_that_nobody_counted_are_not_saved_as_zero():
    with refused("goat-n-goat.count-wanted", "Ann’s penalty cards"), naming(["Ann", "Ben"]):
        MOUNTAINS.finish(tapped(Claim(0, "R5"), Penalise(1, 0)), SeriesRules())


@pytest.mark.parametrize(("rules", "played"), [({}, 1), ({"games": 2}, 2), ({"target": 30}, 3)])
def test_a_match_is_one_game_a_series_or_to_a_target(rules, played):
    assert sheet(*[(10, 4)] * 4, game=MOUNTAINS, seats=2, **rules).standings.played == played


def test_a_series_cannot_also_have_a_target():
    with refused("goat-n-goat.games-and-target"):
        sheet(game=MOUNTAINS, games=2, target=30)


def test_taps_stop_at_the_limits():
    with refused("goat-n-goat.mountain-limit", "40"):
        tapped(*[Claim(0, "R3")] * 41)
    with refused("goat-n-goat.penalty-limit", "99"):
        tapped(Penalise(1, 99), Penalise(1, 1))
