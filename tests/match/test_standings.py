import pytest

from scorekeeper.match.players import Player, colours_of, line_up
from tests.support.table import GOAT, R, refused, sheet, tiebreak

TIED = (100, 20, 20, 30)


def penalty(*points):
    return {"adjust": points, "note": "revoke"}


def test_the_lowest_wins_once_anyone_reaches_the_target():
    assert not sheet((99, 40, 55, 61)).standings.over
    standings = sheet((104, 40, 55, 61)).standings
    assert (standings.status, standings.winners, standings.ranks) == ("finished", (1,), (4, 1, 2, 3))


def test_equal_totals_share_a_rank():
    assert sheet((1, 5, 5, 9)).standings.ranks == (1, 2, 2, 4)


def test_rounds_after_the_end_are_kept_but_not_counted():
    standings = sheet((100, 1, 2, 3), (0, 50, 0, 0)).standings
    assert (len(standings.scores), standings.counted, standings.totals) == (2, 1, (100, 1, 2, 3))


def test_a_tie_is_a_shared_win():
    assert sheet(TIED).standings.winners == (1, 2)


def test_only_the_tied_can_win_a_tiebreak_even_with_everyone_back_under_the_target():
    standings = sheet(TIED, tiebreak(-10, 13, 12, -10)).standings
    assert (standings.totals, standings.status) == ((90, 33, 32, 20), "finished")
    assert (standings.winners, standings.ranks) == ((2,), (4, 3, 1, 2))


def test_a_second_tiebreak_is_between_those_who_tied_again():
    standings = sheet((100, 20, 20, 20), tiebreak(0, 1, 1, 2), tiebreak(0, 9, 8, 0)).standings
    assert standings.winners == (2,)


def test_an_ordinary_round_never_becomes_a_tiebreak():
    standings = sheet(TIED, (0, 5, 0, 0), tiebreak(0, 5, 0, 0)).standings
    assert (standings.counted, standings.winners) == (1, (1, 2))


def test_the_mark_means_nothing_without_a_tied_finish():
    assert sheet((1, 1, 1, 1), tiebreak(0, 5, 1, 1)).standings.status == "playing"
    assert sheet((100, 1, 2, 3), tiebreak(0, 5, 1, 1)).standings.counted == 1


def test_an_adjustment_moves_no_dealer_ends_no_match_and_breaks_no_tie():
    standings = sheet(R, penalty(200, 0, 0, 0), first_dealer=3).standings
    assert (standings.totals[0], standings.dealer, standings.status) == (217, 0, "playing")
    shared = sheet(TIED, penalty(0, 5, 0, 0)).standings
    assert (shared.winners, shared.totals, shared.pending) == ((1, 2), TIED, 1)
    assert sheet(TIED, penalty(0, 5, 0, 0), tiebreak(0, 0, 4, 0)).standings.winners == (2,)


def test_a_stopped_match_is_won_as_it_stands_and_its_tie_can_be_broken():
    assert sheet(R, ending="stopped").standings.winners == (2,)
    standings = sheet((9, 2, 2, 3), tiebreak(0, 5, 6, 0), ending="stopped").standings
    assert (standings.status, standings.winners) == ("stopped", (1,))


def test_an_abandoned_match_has_no_winner():
    standings = sheet(R, ending="abandoned").standings
    assert (standings.over, standings.winners) == (True, ())


def test_the_chart_shows_negative_totals_and_folds_adjustments_in():
    assert sheet(penalty(1, 0, 0, 0), R).race == [[1, 0, 0, 0], [18, 6, -7, 0]]


def test_a_player_keeps_their_colour_in_any_seat_unless_someone_of_longer_standing_has_it():
    ann, ben, gus = (Player("", number=number) for number in (1, 2, 9))
    assert (colours_of([ben, ann]), colours_of([gus, ben]), colours_of([gus, ben, ann])) == ((1, 0), (0, 1), (2, 1, 0))


@pytest.mark.parametrize("twin", ["sam ", "SAM", "Ｓａｍ", "S\u200bam"])
def test_names_must_differ_by_more_than_case_or_form(twin):
    with refused("name-twice", "Sam"):
        line_up(GOAT, [Player("Sam"), Player("Ann"), Player(twin)])


@pytest.mark.parametrize(
    ("name", "code"), [(" ", "name-empty"), ("x" * 41, "name-too-long"), ("a\nb", "name-unprintable")]
)
def test_a_bad_name_is_refused_with_its_seat(name, code):
    with refused(code, "Player 2"):
        line_up(GOAT, [Player("Ann"), Player(name), Player("x" * 40)])
