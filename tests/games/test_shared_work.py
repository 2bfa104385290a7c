"""Work that is done once and used again never stands in for different work."""

import json
from dataclasses import replace

import pytest

from scorekeeper.formats.files import SheetView, read_file, reading_steps
from scorekeeper.formats.reading import Options
from scorekeeper.games.goat.rules import GoatRound
from scorekeeper.games.models import parse_shared
from scorekeeper.match.edits import with_dealers
from tests.support.seasons import season
from tests.support.table import refused

DEAL = {"hearts": [4, 6, 3, 0], "queen": 1}


def test_rounds_that_were_dealt_alike_are_one_object():
    assert parse_shared(GoatRound, DEAL) is parse_shared(GoatRound, dict(DEAL))


@pytest.mark.parametrize("one", [True, 1.0])
def test_what_only_equals_a_deal_that_was_read_is_still_refused(one):
    parse_shared(GoatRound, DEAL)
    with refused("not-a-whole-number"):
        parse_shared(GoatRound, DEAL | {"queen": one})


def test_a_jack_that_was_set_aside_is_not_one_that_nobody_asked_about():
    assert parse_shared(GoatRound, DEAL).takers == {"queen": 1}
    assert parse_shared(GoatRound, DEAL | {"jack": None}).takers == {"queen": 1, "jack": None}


def test_a_copy_keeps_the_standings_only_while_its_sheet_is_the_same():
    (match,) = read_file(json.dumps(season(1)).encode()).matches
    standings = match.standings
    assert with_dealers(replace(match, note="Tuesday")).standings is standings
    assert replace(match, ending="abandoned").standings.winners == ()
    assert with_dealers(replace(match, entries=match.entries[:2])).standings.played == 2
    without_jack = replace(match, rules=match.rules.model_copy(update={"jack": 0}))
    assert {sum(points) for points in without_jack.standings.scores} == {26}


def test_a_json_file_is_read_a_match_at_a_step():
    steps = list(reading_steps(json.dumps(season(4)).encode(), Options(), SheetView()))
    assert steps[:4] == [0.25, 0.5, 0.75, 1]
