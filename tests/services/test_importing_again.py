"""Importing a file again, or a longer version of it, doubles nothing."""

import hashlib
import json
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options, derived_id
from scorekeeper.services import commands as do
from scorekeeper.services.protocol import Request
from scorekeeper.store.database import Database
from tests.formats.support import BODY, HEAD, NAMES, ROUNDS, SAMPLES
from tests.support.table import Scorer

TWO, THREE = ((SAMPLES / name).read_text() for name in ("two_games.csv", "two_games_and_a_third.csv"))
# So few rounds to choose from that matches are often equal, or begin alike.
MATCHES = st.lists(st.lists(st.sampled_from(ROUNDS), min_size=1, max_size=3), min_size=1, max_size=5)


def stored(scorer):
    return [[tuple(line["points"]) for line in match["rounds"]] for match in json.loads(scorer.export())["matches"]]


def cells(*values):
    return ",".join(map(str, values)) + "\n"


def numbered(matches):
    return [(game, n, points) for game, rounds in enumerate(matches, 1) for n, points in enumerate(rounds, 1)]


def wide(matches):
    return f"Game,Round,{HEAD}" + "".join(cells(game, n, *points) for game, n, points in numbered(matches))


def long(matches):
    lines = (cells(g, n, *pair) for g, n, points in numbered(matches) for pair in zip(NAMES, points, strict=True))
    return "Game,Round,Player,Score\n" + "".join(lines)


def stacked(matches):
    return HEAD + "".join(f"Game {game}\n" * (n == 1) + cells(n, *points) for game, n, points in numbered(matches))


def match_file(matches):
    return json.dumps([{"game": "goat", "players": NAMES, "rounds": [{"points": p} for p in m]} for m in matches])


FORMS = st.sampled_from([wide, long, lambda matches: "Round," + stacked(matches), match_file])


@pytest.mark.slow
@settings(max_examples=80)
@given(MATCHES, FORMS, FORMS, st.sampled_from(["skip", "replace", "both"]), st.data())
def test_a_file_and_then_a_longer_version_leave_what_the_longer_one_holds(matches, form, later, choice, data):
    count = data.draw(st.integers(1, len(matches)))
    shorter = [*matches[: count - 1], matches[count - 1][: data.draw(st.integers(1, 3))]]
    with closing(Scorer.over(Database.in_memory())) as scorer:
        for text, expected in [(form(shorter), shorter)] * 2 + [(later(matches), matches)] * 2:
            assert scorer.take_in(text, choice).conflicts == []
            assert sorted(stored(scorer)) == sorted(expected)
        scorer.take_in(form(shorter))
        assert sorted(stored(scorer)) == sorted(matches)


def test_a_sheet_that_gained_a_game_adds_one_match_even_after_a_rename_and_a_correction(owner):
    owner.take_in(TWO)
    owner.run(owner.services.people.rename(owner.key, owner.player("Pat"), "Patricia"))
    first = owner.services.scoring.view(owner.key, json.loads(owner.export())["matches"][0]["id"])
    owner.obey(Request("fix", first.match.id, first.revision, 0, do.ChangeEntry(0, {"points": (17, 0, -7, 6)})))
    report = owner.take_in(THREE)
    assert (report.added, report.unchanged, len(report.conflicts), report.renamed) == (1, 1, 1, {"Pat": "Patricia"})
    assert len(owner.services.people.everyone(owner.key)) == 4


def test_a_match_that_gained_rounds_can_be_put_back(owner):
    owner.take_in(wide([ROUNDS[:2]]))
    report = owner.take_in(wide([ROUNDS]))
    assert (report.added, report.grown, stored(owner)) == (0, [1], [list(ROUNDS)])
    owner.undo(report.change_id)
    assert stored(owner) == [list(ROUNDS[:2])]


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        (f"Date,{HEAD}2024-03-01,17,6,-7,0\n", f"Date,{HEAD}2024-03-02,17,6,-7,0\n", 1),
        (HEAD + BODY, "Ann,Flo,Gus,Eli\n" + BODY, 1),
        (f"{HEAD}17,6,-7,0\n", f"Date,{HEAD}2024-03-02,17,6,-7,0\n", 0),
        (f"Printed 2024-03-01\n{HEAD}{BODY}", f"Printed 2024-04-01\n{HEAD}{BODY}", 0),
        (HEAD + BODY, (HEAD.upper() + BODY).replace(",", ";"), 0),
    ],
)
def test_equal_scores_are_another_match_only_on_another_day_or_by_other_players(owner, first, second, added):
    owner.take_in(first)
    assert owner.take_in(second).added == added


@pytest.mark.parametrize(("rounds", "choice", "conflicts"), [(3, "replace", 1), (2, "skip", 0)])
def test_a_date_given_for_a_sheet_that_came_in_without_one_is_not_passed_over(owner, rounds, choice, conflicts):
    owner.take_in(wide([ROUNDS[:rounds]]))
    dated = read_file(wide([ROUNDS]).encode(), Options(day=date(2024, 3, 14)))
    first, again = (owner.run(owner.services.transfer.take_in(owner.key, dated, choice)) for _ in range(2))
    assert (first.added, len(first.conflicts), again.unchanged) == (0, conflicts, 1)
    assert [match["started_at"][:10] for match in json.loads(owner.export())["matches"]] == ["2024-03-14"]
    assert owner.take_in(wide([ROUNDS])).unchanged == 1


def test_matches_that_release_1_imported_are_still_known(owner):
    # It made each id from the file's bytes and the match's position, and recorded nothing else.
    fingerprint, reading = hashlib.sha256(TWO.encode()).hexdigest(), read_file(TWO.encode())
    matches = [replace(match, id=derived_id(fingerprint, index)) for index, match in enumerate(reading.matches)]
    owner.run(owner.services.transfer.take_in(owner.key, replace(reading, matches=matches, origins={})))
    assert (owner.take_in(THREE, trial=True).added, owner.take_in(THREE, trial=True).unchanged) == (1, 2)
    owner.run(owner.services.people.rename(owner.key, owner.player("Pat"), "Patricia"))
    assert owner.take_in(TWO).unchanged == 2


UNDATED = (SAMPLES / "undated.csv").read_text()


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [
        (UNDATED, (SAMPLES / "undated_corrected.csv").read_text(), {}),
        (UNDATED, UNDATED.replace("17,6,", "16,7,"), {}),
        (UNDATED, UNDATED.replace("0,13,13,-10\n", ""), {}),
        (UNDATED, UNDATED, {"rules": {"target": 50}}),
        (f"{HEAD}28,105,47,54\n", f"{HEAD}28,105,74,54\n", {"totals": "final"}),
    ],
)
def test_a_corrected_sheet_is_a_conflict_and_never_a_second_match(owner, first, second, options):
    for text, told in ((first, {"totals": options.get("totals")}), (second, options)):
        report = owner.run(owner.services.transfer.take_in(owner.key, read_file(text.encode(), Options(**told))))
    assert (report.added, len(report.conflicts), len(stored(owner))) == (0, 1, 1)


def test_a_sheet_cut_into_more_matches_than_before_counts_no_round_twice(owner):
    owner.take_in(UNDATED)
    again = read_file(UNDATED.encode(), Options(rules={"target": 19}))
    report = owner.run(owner.services.transfer.take_in(owner.key, again))
    assert (len(again.matches), report.added, len(report.conflicts), len(stored(owner))) == (2, 0, 2, 1)
    owner.run(owner.services.transfer.take_in(owner.key, again, "replace"))
    assert [len(rounds) for rounds in stored(owner)] == [2, 2]


def test_undoing_an_import_takes_back_its_named_rules_and_restores_those_that_it_replaced(owner):
    def backup(**targets):
        named = [{"game": "goat", "name": name, "rules": {"target": target}} for name, target in targets.items()]
        return json.loads(owner.export()) | {"named_rules": named}

    def targets():
        return {each.name: each.rules.target for each in owner.services.named_rules.named(owner.key)}

    owner.take_in(UNDATED)
    owner.take_in(backup(Friday=50))
    report = owner.take_in(backup(Friday=75, Sunday=200), "replace")
    assert targets() == {"Friday": 75, "Sunday": 200}
    owner.undo(report.change_id)
    assert targets() == {"Friday": 50}


def test_an_import_is_undone_as_a_whole_and_can_be_made_again(owner):
    owner.take_in(wide([ROUNDS[:2]]))
    before = owner.sheets(), json.loads(owner.export())["players"]
    text = wide([ROUNDS]) + "Game 2\n,,Eli,Flo,Cy,Di\n2,1,4,4,4,4\n"
    owner.undo(owner.take_in(text).change_id)
    assert (owner.sheets(), json.loads(owner.export())["players"]) == before
    assert owner.take_in(text).added == 1
    assert sorted(player.name for player in owner.services.people.everyone(owner.key)) == [*NAMES, "Eli", "Flo"]


def test_a_sheet_changes_no_default_rules(owner):
    reading = read_file((HEAD + BODY).encode(), Options(rules={"target": 50}, day=date(2024, 3, 14)))
    owner.run(owner.services.transfer.take_in(owner.key, reading))
    assert owner.services.seating.last_match(owner.key, reading.matches[0].game) is None
