from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from scorekeeper.match.entries import figures
from scorekeeper.services import commands as do
from scorekeeper.store.database import Database
from tests.support.table import GOAT, Scorer, cards_of, deals, sheet

ADJUSTMENT = {"adjust": [5, 0, 0, 0], "note": ""}
ENTRIES = st.sampled_from([*map(cards_of, deals()[:30]), ADJUSTMENT])
STEPS = st.tuples(
    st.sampled_from(["add", "add", "change", "delete", "target", "undo", "redo"]), st.integers(0, 60), ENTRIES
)


@pytest.mark.slow
@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(STEPS, min_size=10, max_size=40))
def test_any_run_of_edits_and_undos_gives_the_standings_of_its_rounds_entered_afresh(steps):
    with closing(Scorer.over(Database.in_memory())) as owner:
        owner.start(target=40)
        versions, at, ever = [([], 40)], 0, []
        for kind, number, entry in steps:
            rounds, target = list(versions[at][0]), versions[at][1]
            index = number % len(rounds) if rounds else None
            if kind == "undo" and at > 0:
                owner.send(do.Undo())
                at -= 1
            elif kind == "redo" and at < len(versions) - 1:
                owner.send(do.Redo(), confirmed=True)
                at += 1
            else:
                if kind == "change" and rounds and ("adjust" in entry) == ("adjust" in rounds[index]):
                    owner.send(do.ChangeEntry(index, entry), confirmed=True)
                    rounds[index] = entry
                elif kind == "delete" and rounds:
                    owner.send(do.DeleteEntry(index), confirmed=True)
                    del rounds[index]
                elif kind == "target" or owner.standings.over:
                    target = number + 1
                    owner.send(do.ChangeRules({"target": target}), confirmed=True)
                elif entry == ADJUSTMENT:
                    owner.send(do.Adjust((5, 0, 0, 0), ""))
                    rounds.append(entry)
                else:
                    owner.send(do.ClearDraft())
                    owner.play(entry)
                    rounds.append(entry)
                if (rounds, target) != versions[at]:
                    versions, at = [*versions[: at + 1], (rounds, target)], at + 1
                if owner.now.entering:
                    owner.send(do.ClearDraft())
            found, afresh = owner.standings, sheet(*versions[at][0], target=versions[at][1]).standings
            assert replace(found, dealer=0, dealers=()) == replace(afresh, dealer=0, dealers=())
            ever += versions[at][0]
        match = owner.now.match
        held = [figures(GOAT, entry) for entry in (*match.entries, *(each.entry for each in match.earlier))]
        assert all(entry in held for entry in ever)
        owner.services.live.reload()
        assert owner.now.match == match
