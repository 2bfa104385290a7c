import json

import pytest

from tests.formats.support import NAMES, ROUNDS, read, refused, result

CARDS = {"hearts": [4, 6, 3, 0], "queen": 0, "jack": 2}
POINTS = {"points": [0, 13, 13, -10]}


def goat(*rounds, **fields):
    return {"game": "goat", "players": NAMES, "rounds": rounds} | fields


def mountains(held, penalties):
    rounds = [{"mountains": [[], ["R3"] * held], "penalties": [0, penalties]}]
    return {"game": "goat-n-goat", "players": ["Ann", "Ben"], "rounds": rounds}


def test_one_match_or_an_array():
    match = goat(CARDS, POINTS)
    assert result(json.dumps(match)) == result(json.dumps([match]).encode("utf-16")) == (NAMES, ROUNDS[:2], [])


def test_a_match_without_an_id_is_known_by_its_contents_and_equal_ones_stay_apart():
    def ids(*matches, **form):
        return [match.id for match in read(json.dumps(matches, **form)).matches]

    first, second = ids(goat(POINTS), goat(POINTS))
    assert first != second
    assert ids(goat(CARDS), goat(POINTS), goat(POINTS), indent=2)[1:] == [first, second]
    assert first not in ids(goat(POINTS, rules={"target": 50}), goat(POINTS, started_at="2026-03-14T19:30:00Z"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (goat(rule={}), 'Match 1: "rule" is not a key'),
        (goat(rules={"traget": 50}), 'Match 1: "traget" is not a key'),
        ([goat(), goat(POINTS, {"hearts": [4, 6, 3, 0], "quen": 0, "jack": 2})], 'Match 2, round 2: "quen" is not'),
        (goat(POINTS, {"adjust": [5, 0, 0, 0], "notes": ""}), 'Match 1, adjustment 1: "notes" is not a key'),
        (goat({"points": [0, "13", 13, -10]}), 'Match 1, round 1, Ben: "points" must be a whole number'),
        (goat(CARDS | {"hearts": [5, 6, 3, 0]}), "Match 1, round 1: 14 hearts were taken"),
        (goat(CARDS | {"moon": "add"}), 'Match 1, round 1: "moon" is given'),
        (goat(POINTS | {"final": False}), '"final" must be true, not false'),
        (goat({"points": [1] * 500}), '"points" has 500 values for 4 players'),
        (goat(dict.fromkeys(map(str, range(500)), 0)), '"0" is not a key'),
        (goat(game="spades"), '"spades" is not a game here'),
        (goat(players=[f"P{n}" for n in range(150)]), "3 to 6 players, not 150"),
        (goat(players=["Zoë", "Ben", "ZOE\u0308"]), "Match 1, player 3: Zoë is already playing"),
        (goat(players=["Ann", " ", "Cy"]), "Match 1, player 2: a name is needed"),
        (goat(player_ids=["a"]), '"player_ids" has 1 value for 4 players'),
        (goat(started_at="2026-03-14T19:30"), "must be a time with an offset"),
        ([goat(id="a"), goat(id="a")], 'Match 2: two matches in the file have the id "a"'),
        ({"version": 4, "tables": [], "matches": 7}, "version 4, newer than"),
        ({"version": 1, "matches": [], "player": []}, '"player" is not a key'),
        ([7], "expected an object"),
    ],
)
def test_a_refusal_names_where_and_the_cause(data, message):
    assert message in refused(json.dumps(data))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"game": "goat", "game": "goat"}', 'The key "game" is given twice'),
        ('{"game": "goat",\n}', "broken at line"),
        ('// Friday\n{"game": "goat"}', "broken at line 1, column 1"),
        ('```json\n[{"game": "goat"}]\n```', "broken at line 1, column 1"),
        ("[" + "9" * 5000 + "]", "thousands of digits"),
        ("[" * 20 + "]" * 20, "expected an object"),
        ("[" * 21 + "]" * 21, "The limit is 20 levels"),
        ("[" * 100_000, "The limit is 20 levels"),
        ("[" + "[]," * 2_500_000, "2,500,000 lists"),
        ("[" + "{}," * 1_000_001, "The limit is 1,000,000 objects"),
        ("[" + '{"game": 0},' * 100_001, "too many matches. The limit is 100,000"),
        ('{"mountains": [[' + '"R3",' * 200_001, "The limit is 1,000,000 characters"),
    ],
    ids=lambda value: value[:24],
)
def test_json_that_cannot_be_read(text, message):
    assert message in refused(text)


@pytest.mark.parametrize(
    ("make", "limit", "message"),
    [
        (lambda n: goat(players=[f" {'é' * n} ", "Ben", "Cy"]), 40, "The limit is 40 characters"),
        (lambda n: goat(*[POINTS] * n), 1000, "The limit is 1,000"),
        (lambda n: mountains(n, 0), 40, 'Ben: there are too many "mountains". The limit is 40'),
        (lambda n: mountains(0, n), 99, 'Ben: "penalties" is 100, and the limit is 99'),
        (lambda n: goat({"points": [0, n, 0, 0]}), 999, 'Ben: "points" is 1000, and the limit is 999'),
        (lambda n: goat({"points": [0, -n, 0, 0]}), 999, "the lower limit is -999"),
    ],
)
def test_a_limit_is_allowed_and_one_more_is_not(make, limit, message):
    assert len(read(json.dumps(make(limit))).matches) == 1
    assert message in refused(json.dumps(make(limit + 1)))


def test_the_limit_on_a_file():
    assert refused(bytes(50 * 2**20 + 1)) == "The file is too large. The limit is 50 MB."


@pytest.mark.parametrize("options", [{"rules": {"target": 50}}, {"players": NAMES}, {"ended": True}])
def test_sheet_options_are_not_silently_ignored(options):
    assert "are for score sheets" in refused(json.dumps(goat()), **options)


def test_a_name_that_shows_nothing_is_refused_unless_it_is_a_player_already():
    for name in ("\u3164", "\u2800 \uffa0", "\u0301", "\u202e"):
        assert "a name is needed" in refused(json.dumps(goat(players=["Ann", "Ben", name])))
    known = goat(players=["Ann", "\u202eBen", "\u3164"], player_ids=["a", "b", "c"])
    assert result(json.dumps(known))[0] == ("Ann", "Ben", "\u3164")


def test_a_status_that_the_rounds_do_not_bear_out():
    assert result(json.dumps(goat(CARDS, status="finished")))[2] == ["status-differs"]
