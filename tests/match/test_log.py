from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.match import edits, events
from scorekeeper.match.entries import figures, read_entry
from scorekeeper.match.log import Log, fold
from tests.support.table import GOAT, cards_of, deals, sheet

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ENTRIES = st.sampled_from([*map(cards_of, deals()[:30]), {"adjust": [5, 0, 0, 0], "note": ""}])
STEPS = st.tuples(
    st.sampled_from(["add", "add", "change", "delete", "target", "undo", "redo"]), st.integers(0, 60), ENTRIES
)


@pytest.mark.slow
@given(st.lists(STEPS, min_size=10, max_size=40))
def test_any_run_of_edits_and_undos_gives_the_standings_of_its_rounds_entered_afresh(steps):
    log = Log(sheet(target=40))
    history, versions, at, ever = [events.start_of(log.match)], [([], 40)], 0, []
    for kind, number, entry in steps:
        rounds, target, match = list(versions[at][0]), versions[at][1], log.match
        index = number % len(rounds) if rounds else None
        if kind == "undo" and at > 0:
            log, event, at = log.undone(), events.Undone(), at - 1
        elif kind == "redo" and at < len(versions) - 1:
            log, event, at = log.redone(), events.Redone(), at + 1
        else:
            if kind == "change" and rounds and ("adjust" in entry) == ("adjust" in rounds[index]):
                after, rounds[index] = edits.corrected(match, index, read_entry(GOAT, entry)), entry
            elif kind == "delete" and rounds:
                after = edits.spliced(match, index, index + 1)
                del rounds[index]
            elif kind == "target" or match.standings.over:
                after, target = edits.under(match, GOAT.rules_type(target=number + 1), {}), number + 1
            else:
                after = edits.added(match, read_entry(GOAT, entry), NOW)
                rounds.append(entry)
            log, event = log.changed(after), events.change_between(match, after)
            versions, at = [*versions[: at + 1], (rounds, target)], at + 1
        history.append(type(event).model_validate_json(event.model_dump_json()))
        found, afresh = log.match.standings, sheet(*versions[at][0], target=versions[at][1]).standings
        assert replace(found, dealer=0, dealers=()) == replace(afresh, dealer=0, dealers=())
        ever += versions[at][0]
    held = [figures(GOAT, entry) for entry in (*log.match.entries, *(each.entry for each in log.match.earlier))]
    assert all(entry in held for entry in ever)
    assert fold("", history, {player.id: player for player in log.match.players}).match == log.match
