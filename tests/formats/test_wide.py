import pytest

from tests.formats.support import (
    BODY,
    COUNTED,
    HEAD,
    NAMES,
    NUMBERED,
    ROUNDS,
    RUNNING,
    beside,
    read,
    refused,
    result,
    totals,
)

TOTALS = "20,14,24,-10\n"
FIVE = "Ann,Ben,Cy,Di,Eli\n"
CLEAN = {
    "title": "Goat,night\nTarget,100\n" + HEAD + BODY,
    "units row": HEAD + "pts,pts,pts,pts\n" + BODY,
    "totals unlabelled": HEAD + BODY + TOTALS,
    "totals labelled above": HEAD + BODY + "Total\n" + TOTALS,
    "totals labelled on the right": HEAD + BODY + "20,14,24,-10,Total\n",
    "totals under the names again": HEAD + BODY + HEAD + TOTALS,
    "totals under a line": HEAD + BODY + "===,===,===,===\n" + TOTALS,
    "totals on top": f"Round,{HEAD}Total,{TOTALS}{COUNTED}",
    "totals on top unlabelled": HEAD + TOTALS + BODY,
    "totals with the rounds added up too": f"Date,Round,{HEAD}" + beside((",1,", ",2,", ",3,")) + f"Total,6,{TOTALS}",
    "totals in French": NUMBERED + "Somme," + TOTALS,
    "totals under each round": HEAD
    + "".join(f"{a}\n{b}\n" for a, b in zip(BODY.split(), RUNNING.split(), strict=True)),
    "totals beside each player": "Ann,,Ben,,Cy,,Di,\n"
    + "Score,Total," * 4
    + "\n17,17,6,6,-7,-7,0,0\n0,17,13,19,13,6,-10,-10\n3,20,-5,14,18,24,0,-10\n",
    "rounds not yet played": NUMBERED + f"4,,,,\n5,,,,\nTotal,{TOTALS}",
    "newest first": f"Round,{HEAD}3,3,-5,18,0\n2,0,13,13,-10\n1,17,6,-7,0\n,{TOTALS}",
    "names again on a new page": NUMBERED.replace("3,3", f"Round,{HEAD}3,3"),
    "a subtotal": HEAD + beside(("", "", "Total\n17,19,6,-10\n")) + TOTALS,
    "blanks for zeros": HEAD + "17,6,-7,\n,13,13,-10\n3,-5,18,0\n",
    "remarks": "# to 100, jack -10\n" + HEAD + beside(("", "# tea, 2, 3, 4\n", "")),
    "players down": "Player,1,2,3,Total\nAnn,17,0,3,20\nBen,6,13,-5,14\nCy,-7,13,18,24\nDi,0,-10,0,-10\n",
    "players down, under a title": "Goat night\n\n,R1,R2,R3\nAnn,17,0,3\nBen,6,13,-5\nCy,-7,13,18\nDi,0,-10,0\n",
    "players down, running": "Hand,1,2,3\nAnn,17,17,20\nBen,6,19,14\nCy,-7,6,24\nDi,0,-10,-10\n",
    "players down, rounds in words": ",one,two,three\nAnn,17,0,3\nBen,6,13,-5\nCy,-7,13,18\nDi,0,-10,0\n",
    "running": HEAD + RUNNING,
    "running from zero": HEAD + "0,0,0,0\n" + RUNNING,
    "running with totals": HEAD + RUNNING + TOTALS,
    "rounds in words": f"Hand,{HEAD}" + beside(("first,", "second,", "final,")),
    "rounds unheaded": f",{HEAD}" + beside(("Round 1,", "Round 2,", "Round 3,")),
    "corner says name": f"Name,{HEAD}" + beside(("Round 1,", "Round 2,", "Round 3,")),
    "corner says player, with a check": "Player,Ann,Ben,Cy,Di,Total\n" + beside(("1,", "2,", "3,"), (",16",) * 3),
    "check unheaded": HEAD + beside(after=(",16",) * 3),
    "check headed": "Ann,Ben,Cy,Di,Check\n" + beside(after=(",0",) * 3),
    "someone did not play": FIVE + BODY + "20,14,24,-10,0\n",
    "names with score": "Ann's score,Ben score,Cy (pts),points_Di\n" + BODY,
    **{f"rounds headed {title}": f"{title},{HEAD}{COUNTED}" for title in ("#", "No.", "DEAL", "round_number", "Game")},
}


@pytest.mark.parametrize("kind", CLEAN)
def test_a_sheet_reads_as_the_clean_one(kind):
    assert result(CLEAN[kind]) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize(
    ("text", "cautions"),
    [
        (f"Tour,{HEAD}{COUNTED}", ["column-not-scores"]),
        ("Ann,Ben,Cy,Di,Control\n" + beside(after=(",16",) * 3), ["column-not-scores"]),
        (f"Year,{HEAD}" + beside(("2024,",) * 3), ["column-not-scores"]),
        ("Ann,Ben,Cy,Di,Jack\n" + beside(after=(",3", ",4", ",2")), ["column-not-scores"]),
        ("Ann,Ben,Cy,Di,Snacks\n" + beside(after=(",nuts", ",", ",tea")), ["column-skipped"]),
        ("Goat,night\nPlayers,4,Target,100\n" + HEAD + BODY, ["row-skipped"]),
        ("Event,Place,Target,Players\nGoat,Pub,100,4\n\n" + HEAD + BODY, ["row-skipped"]),
        (NUMBERED + f"Total,{TOTALS}Rank,3,2,4,1\nAverage,6.7,4.7,8,-3.3\n", ["row-skipped"] * 2),
        (HEAD + BODY + "14 March 2024\nWinner,Di\n", ["row-skipped"]),
        ("Ann,Ben,Cy,Di,Notes\n" + beside(after=(",", ",total disaster", ",final hand")), ["column-skipped"]),
        (f"Notes,{HEAD}" + beside((",", "moon,", "queen,")), ["column-skipped"]),
        (f"Dealer,{HEAD}" + beside(("Ann,", "Ben,", "Cy,")), ["column-skipped"]),
        ("Ann,Ben,Cy,Di,Jack\n" + beside(after=(",Cy", ",Di", ",Ben")), ["column-skipped"]),
        ("Pass," + HEAD + beside(("3,", "left,", "hold,")), ["column-not-scores"]),
        ("Ann,Ben,Cy,Di,Kitty\n" + beside(after=(",4", ",90", ",7")), ["column-not-scores"]),
        ("Year,Ann,Ben,Cy,Di,Kitty\n" + beside(("2024,",) * 3, (",4", ",90", ",7")), ["column-not-scores"] * 2),
        (HEAD + beside(after=(",nuts", ",", ",tea")), ["column-unheaded"]),
        (HEAD + BODY + "20,14,25,-10\n", ["total-differs"]),
        (HEAD + BODY + "\n21,14,25,-10\n", ["total-differs"] * 2),
        (NUMBERED + f"Total,{TOTALS}To go,80,86,76,110\n", ["row-skipped"]),
        (HEAD + beside(("", "tea break\n", "")), ["row-skipped"]),
        (NUMBERED.replace("3,3", "4,3"), ["numbering"]),
    ],
)
def test_a_doubt_is_reported(text, cautions):
    assert result(text) == (NAMES, ROUNDS, cautions)


@pytest.mark.parametrize(
    "names",
    [
        "Ann,Ben,Cy,Jack",
        "Jack,Queen,Moon,Dawn",
        "Deal,Max,Day,Ronda",
        "Ann,No,Hand,Tot",
        "The Game,Ben,Cy,Di",
        "Ann Hand,Ben Day,Cy Round,Di Place",
        "Player 1,Player 2,Player 3,Player 4",
        "Nan,X,Cy,007",
    ],
)
@pytest.mark.parametrize("sheet", ["{}\n" + BODY, "{}\n" + RUNNING, "Round,{}\n" + COUNTED])
def test_names_that_look_like_headings(sheet, names):
    assert result(sheet.format(names)) == (tuple(names.split(",")), ROUNDS, [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "17,6,-7,0\n0,13,13\n", "Round 2, cell D3, Di: the score is empty"),
        (HEAD + "17,,-7,0\n" + BODY, "Round 1, cell B2, Ben: the score is empty"),
        (HEAD + beside(("", "l7,b,?,o\n", "")), 'Cell A3: "l7" is not'),
        (HEAD + beside(("", "l7,6,-7,0\n", "")), 'Round 2, cell A3, Ann: "l7" is not'),
        (HEAD + BODY + "#REF!,#REF!,#REF!,#REF!\n", 'Cell A5: "#REF!" is not'),
        (HEAD + "17,6,-7,0.5\n", 'Round 1, cell D2, Di: "0.5" is not'),
        (HEAD + BODY + "17,60,-7,0\n", "Round 4, cell B5, Ben: nobody can score 60"),
        (",1,2,3\nAnn,17,0,3\nBen,6,130,-5\nCy,-7,13,18\nDi,0,-10,0\n", "round 2, cell C3, Ben: nobody can score"),
        ("A,B,C,D,E,F,G\n" + "1,2,3,4,5,6,7\n", "not 7 (A, B, C, D, E, F, G). Give --game other"),
        ("Ann,Ben,Cy\n28,105,47\n66,31,103\n", "--totals final"),
        ("Ann,,Cy,Di\n" + BODY, "Cell B1: this column has scores but no name"),
        ("Ann,ANN,Cy,Di\n" + BODY, "Ann is already playing"),
        ("Ann,Ann,Cy,Di\n" + BODY, "Cell A1: Ann and Ann are the same player"),
        ("Ann,Ben\n7,9\n", "3 to 6 players, not 2"),
        (BODY, "No scores were found"),
    ],
)
def test_a_refusal_names_where_and_the_cause(text, message):
    assert message in refused(text)


def test_a_blank_in_the_only_round_is_a_non_player_if_the_rest_is_possible():
    assert result(FIVE + "17,6,-7,0,\n") == (NAMES, ROUNDS[:1], [])
    assert read(FIVE + "17,6,-7,0,\n").left_out == ["Eli"]


@pytest.mark.parametrize(
    ("rows", "rounds"),
    [
        ("4,4,4,4\n8,8,8,8\n12,12,12,12\n", ((4, 4, 4, 4),) * 3),
        ("17,6,-7,0\n17,19,6,-10\n34,25,-1,-10\n", (*ROUNDS[:2], ROUNDS[0])),
        ("4,4,4,4\n" * 3, ((4, 4, 4, 4),) * 3),
    ],
)
def test_a_round_that_looks_like_totals_is_kept(rows, rounds):
    assert result(HEAD + rows) == (NAMES, rounds, [])


def test_one_round_twice_is_two_rounds_unless_the_second_stands_apart():
    assert result(HEAD + "17,6,-7,0\n" * 2) == (NAMES, ROUNDS[:1] * 2, [])
    assert result(HEAD + "17,6,-7,0\n\n" * 2) == (NAMES, ROUNDS[:1], [])


@pytest.mark.parametrize(
    "rounds",
    [((17, 5, -7), (0, 13, 13)), ((13, 2, 3, -4, 1), (0, 4, 4, 3, 2)), ((15, 2, 2, 2, 2, -9), (1,) * 5 + (8,))],
)
def test_three_five_and_six_players(rounds):
    names = (*NAMES, "Eli", "Flo")[: len(rounds[0])]
    assert result("\n".join(",".join(map(str, row)) for row in (names, *rounds))) == (names, rounds, [])


def test_goat_n_goat_needs_telling_which_totals_unless_the_sheet_shows():
    text, options = "Ann,Ben\n7,9\n10,3\n", {"game": "goat-n-goat", "rules": {"games": 2}}
    assert "--totals" in refused(text, **options)
    assert result(text, totals="running", **options)[1:] == (((7, 9), (3, -6)), [])
    assert result(text + "Total\n17,12\n", **options)[1:] == (((7, 9), (10, 3)), [])
    assert result(text + "Total\n10,3\n", **options)[1:] == (((7, 9), (3, -6)), [])
    assert totals(text, game="goat-n-goat", totals="per-round") == [{"Ann": 7, "Ben": 9}, {"Ann": 10, "Ben": 3}]


def test_a_first_column_that_counts_up_is_a_player_only_if_the_rounds_need_it():
    rounds = ((1, 3, 0, 12), (2, 1, 0, 13), (3, 0, 0, 13))
    assert result(HEAD + "1,3,0,12\n2,1,0,13\n3,0,0,13\n") == (NAMES, rounds, [])
    assert result("Jack,Ben,Cy,Di\n1,3,0,12\n2,1,0,13\n")[1:] == (rounds[:2], [])
    options = {"game": "goat-n-goat", "rules": {"games": 3}, "totals": "per-round"}
    names, _, cautions = result("Tour,Ann,Ben\n1,7,9\n2,10,3\n3,8,8\n", **options)
    assert (names, cautions) == (("Ann", "Ben"), ["column-not-scores"])


def test_rounds_after_a_tied_finish_are_tie_breaks_until_one_decides():
    reading = read(HEAD + "16,0,0,0\n0,0,16,0\n0,13,3,0\n4,4,4,4\n", rules={"target": 10}, past_end="ignore")
    (match,) = reading.matches
    assert [entry.tiebreak for entry in match.entries] == [False, True, True, False]
    assert (match.standings.counted, match.standings.winners) == (3, (3,))
    assert [(caution.code, caution.round) for caution in reading.cautions(0)] == [("not-counted", 4)]


def test_a_game_column_parts_the_matches_and_their_players():
    reading = read(f"Game,Round,{FIVE}1,1,17,6,-7,0,\n,2,0,13,13,-10,\n2,1,,3,-5,18,0\n2,2,,4,4,4,4\n")
    assert [(match.names, match.standings.totals) for match in reading.matches] == [
        (NAMES, (17, 19, 6, -10)),
        (("Ben", "Cy", "Di", "Eli"), (7, -1, 22, 4)),
    ]


MOUNTAINS = {"game": "goat-n-goat", "rules": {"games": 3}, "totals": "per-round"}


@pytest.mark.parametrize("name", ["Day", "Date", "Deal", "Hand", "Jack"])
def test_a_player_with_the_name_of_a_heading_is_kept_where_any_score_is_possible(name):
    text = f"Round,Ann,Ben,{name}\n1,22,18,9\n2,14,25,20\n3,7,11,30\n"
    assert totals(text, **MOUNTAINS) == [{"Ann": 43, "Ben": 54, name: 59}]


def test_a_last_column_of_sums_is_a_check_unless_the_rounds_need_it():
    assert result("Ann,Ben,Both\n7,9,16\n10,3,13\n8,8,16\n", **MOUNTAINS)[::2] == (
        NAMES[:2],
        ["column-not-scores"],
    )
    assert result(HEAD + "4,4,5,13\n13,0,0,13\n2,2,9,13\n", game="hearts")[::2] == (NAMES, [])


def test_named_players_leave_out_every_other_column_and_whatever_lies_beside():
    text = "Ann,Ben,Cy,Di\nOur league\n\n\nby Di\nWeek 9\nRound,Ann,Bid,Ben,Cy,Di,,Player,Score,Game\n"
    text += "1,17,4,6,-7,0,,Ann,3,1\n2,0,5,13,13,-10,,Total,9,2\n3,3,6,-5,18,0\n,,,,,,,Ben,4,3\n"
    assert result(text, players=("di", "Ann", "Ben", "Cy")) == (NAMES, ROUNDS, [])
    assert 'no player called "Eli"' in refused(HEAD + BODY, players=("Ann", "Ben", "Eli"))


@pytest.mark.parametrize("moon", [(0, 26, 26, 26), (-26, 0, 0, 0)])
@pytest.mark.parametrize("is_running", [False, True])
def test_a_sheet_of_hearts_is_hearts_whatever_its_totals_and_moon(moon, is_running):
    rounds = [(3, 16, 7, 0), moon, (14, 2, 0, 10)]
    rows = [map(sum, zip(*rounds[: n + 1], strict=True)) for n in range(3)] if is_running else rounds
    text = HEAD + "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert result(text) == (NAMES, tuple(rounds), [])
    assert read(text).matches[0].game.id == "hearts"


def test_a_sheet_short_of_the_target_can_be_marked_as_ended():
    standings = read(HEAD + BODY, ended=True).matches[0].standings
    assert (standings.status, standings.winners) == ("stopped", (3,))
    assert read(HEAD + BODY, ended=True, rules={"target": 24}).matches[0].standings.status == "finished"


def test_the_limit_on_rounds():
    assert len(read(HEAD + "4,4,4,4\n" * 1000).matches[0].entries) == 1000
    for rounds in (1001, 100_000):
        assert "The limit is 1,000" in refused(HEAD + "4,4,4,4\n" * rounds)
