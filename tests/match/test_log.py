from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.match import events
from scorekeeper.match.log import begin, fold
from tests.support.table import cards_of, deals, sheet

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ENTRIES = st.sampled_from([*map(cards_of, deals()[:30]), {"adjust": [5, 0, 0, 0], "note": ""}])
STEPS = st.tuples(
    st.sampled_from(["add", "add", "change", "delete", "target", "undo", "redo"]), st.integers(0, 60), ENTRIES
)


@given(st.lists(STEPS, min_size=10, max_size=40))
def test_any_run_of_edits_and_undos_gives_the_standings_of_its_rounds_entered_afresh(steps):
    players, history = sheet().players, [events.Started(game="goat", rules={"target": 40}, at=NOW)]
    log = begin("m", players, history[0])
    versions, at = [([], 40)], 0
    for kind, number, entry in steps:
        rounds, target = list(versions[at][0]), versions[at][1]
        index = number % len(rounds) if rounds else None
        if kind == "undo" and at > 0:
            event, at = events.Undone(), at - 1
        elif kind == "redo" and at < len(versions) - 1:
            event, at = events.Redone(), at + 1
        else:
            if kind == "change" and rounds:
                event, rounds[index] = events.EntryChanged(index=index, entry=entry), entry
            elif kind == "delete" and rounds:
                event = events.EntryDeleted(index=index)
                del rounds[index]
            elif kind == "target":
                event, target = events.RulesChanged(rules={"target": number + 1}), number + 1
            else:
                event = events.EntryAdded(index=len(rounds), entry=entry, at=NOW)
                rounds.append(entry)
            versions, at = [*versions[: at + 1], (rounds, target)], at + 1
        log = log.after(event)
        history.append(type(event).model_validate_json(event.model_dump_json()))
        assert log.match.standings == sheet(*versions[at][0], target=versions[at][1]).standings
    assert fold("m", players, history).match == log.match
