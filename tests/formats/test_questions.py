"""What the checker proves, and what is asked where it cannot."""

import json
import shlex
from itertools import accumulate
from random import Random

import pytest

from scorekeeper.formats.reading import SheetQuestion
from scorekeeper.games import GAMES
from scorekeeper.hosts.cli import main
from tests.formats.support import BODY, HEAD, NAMES, SAMPLES, read, refused, totals, warnings

TO_101 = "26,0,0,-10\n25,-9,0,0\n24,0,-8,0\n26,0,0,-10\n"
LOG = f"Game,{HEAD}Rummy,45,80,0,35\nGolf,70,15,60,95\nHearts,101,40,62,31\nrummy,5,6,7,8\n"
LABELLED = "Game," + HEAD + "".join(f"1,{row}\n" for row in (TO_101 + BODY).split())


def winners(text, **options):
    return [[match.names[seat] for seat in match.standings.winners] for match in read(text, **options).matches]


@pytest.mark.parametrize(
    ("text", "options", "answers"),
    [
        (HEAD + BODY + "3,-5,18,\n", "", ["--blanks zero", "--blanks absent"]),
        (LABELLED, "", ["--past-end count", "--past-end new-match", "--past-end ignore"]),
        ("Ann,Ben\n7,9\n10,3\n", "--game other", ["--totals per-round", "--totals running", "--totals final"]),
        (
            ",Spring,Summer\nAnn,7,9\nBen,10,3\n",
            "--game goat-n-goat --totals final",
            ["--names across", "--names down"],
        ),
        ("Ann,Ben,Cy,Di,Eli\n4,6,13,3,3\n13,5,3,5,5\n", "", ["--players Ann,Ben,Cy,Eli", "--players Ann,Ben,Cy,Di"]),
        (
            f"Game,{HEAD}Gin Rummy,45,80,0,35\n",
            "--totals final",
            ["--wins 'Gin Rummy=highest'", "--wins 'Gin Rummy=lowest'"],
        ),
    ],
)
def test_each_answer_is_named_with_its_option_and_gives_another_result(text, options, answers, tmp_path, capsys):
    (tmp_path / "sheet").write_text(text)
    command, results = ["score", str(tmp_path / "sheet"), "--json", *options.split()], set()
    assert main(command) == 2
    asked = capsys.readouterr().err
    for answer in answers:
        assert answer in asked and main([*command, *shlex.split(answer)]) == 0
        results.add(capsys.readouterr().out)
    assert len(results) == len(answers)


def test_someone_who_left_keeps_their_total_and_cannot_win():
    (match,) = read(HEAD + BODY + "3,-5,18,\n", blanks="absent", ended=True).matches
    assert (match.standings.everyones, match.names) == ((23, 9, 42, -10), NAMES[:3])
    assert match.standings.winners == (1,)


def test_each_row_is_won_by_the_rule_of_its_own_game():
    with pytest.raises(SheetQuestion, match="Golf"):
        read(LOG, totals="final", wins={"Rummy": "highest"})
    options = {"totals": "final", "wins": {"Rummy": "highest", "golf": "lowest"}}
    assert winners(LOG, **options) == [["Ben"], ["Ben"], ["Di"], ["Di"]]
    leagues = [match.game.league for match in read(LOG, **options).matches]
    assert leagues == ["other:rummy", "other:golf", "hearts", "other:rummy"]


def test_a_column_of_games_may_name_any_game_on_any_row():
    rounds = f"Game,{HEAD}Goat,17,6,-7,0\nGoat,0,13,13,-10\nHearts,4,6,16,0\n" + "Goat n Goat,12,20,31,9\n" * 2
    assert [match.game.id for match in read(rounds, totals="per-round").matches] == [
        "goat",
        "hearts",
        *["goat-n-goat"] * 2,
    ]
    assert "Who wins at 7 Wonders" in refused(f"Game,{HEAD}Hearts,5,6,7,101\n7 Wonders,5,6,3,4\n", totals="final")
    assert "--totals final" in refused((SAMPLES / "game_column.csv").read_bytes())


def test_words_in_a_column_of_games_are_labels_where_the_rounds_fit():
    text = "Game," + HEAD + "".join(f"{label},{row}\n" for label in ("early", "late") for row in BODY.split())
    assert [(match.game.id, match.played) for match in read(text).matches] == [("goat", 3)] * 2


def test_a_sheet_that_adds_up_past_the_target_was_played_to_a_higher_one():
    text = HEAD + TO_101 + BODY
    assert [found["Ann"] for found in totals(text)] == [101, 20]
    assert "a new one begins at row 6" in warnings(text)[0]
    (match,) = read(text + "Total\n121,5,16,-30\n").matches
    assert (match.standings.totals, match.standings.winners, match.rules.target) == ((121, 5, 16, -30), (3,), 125)
    assert "3 rounds not counted" in warnings(LABELLED, rules={"target": 100})[0]


def test_impossible_numbers_are_taken_only_when_asked_for():
    data = (SAMPLES / "another_game.csv").read_bytes()
    assert winners(data, game="other") == [["Joe"]]
    assert winners(data, game="other", rules={"wins": "lowest"}) == [["Ivy"]]
    assert totals(data, as_typed=True) == totals(data, game="other")
    assert totals((SAMPLES / "typo_130.csv").read_bytes(), as_typed=True)[0]["Joe"] == 136
    assert "--game hearts" in refused((SAMPLES / "hearts_unnamed.csv").read_bytes(), game="goat")


def test_a_column_for_the_value_of_each_game_is_no_player_in_a_game_that_balances():
    text = "Ann,Ben,Cy,Di,Sache\n4,-4,4,-4,4\n2,2,-2,-2,2\n-3,3,3,-3,3\n"
    assert totals(text, game="other", totals="per-round") == [{"Ann": 3, "Ben": 1, "Cy": 5, "Di": -9}]
    assert '"Sache"' in warnings(text, game="other", totals="per-round")[0]


def test_a_player_who_never_scores_is_left_out_only_if_the_rounds_need_it():
    assert read("Ann,Ben,Cy,Di\n13,6,6,0\n0,13,0,0\n", game="goat", rules={"jack": 0}).matches[0].names == NAMES[:3]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_dealt_matches_are_found_again_with_nothing_to_part_them(seed):
    rng, game, seats = Random(seed), GAMES[("goat", "hearts")[seed % 2]], 3 + seed // 2 % 4
    rules, names, rows, results = game.rules_type(), ["Ann", "Ben", "Cy", "Di", "Eli", "Flo"][:seats], [], []
    for _ in range(3):
        rounds, won, sums = [], (), (0,) * seats
        while len(won) != 1:
            rounds.append(game.play(rng, rules, seats))
            sums, won = game.settle(rules, tuple(map(sum, zip(sums, rounds[-1], strict=True))), len(rounds), won)
        rows += accumulate(rounds, lambda a, b: [*map(sum, zip(a, b, strict=True))]) if seed % 3 == 0 else rounds
        results.append((game.id, sums, won))
    table = [["Round", *names], *([number, *row] for number, row in enumerate(rows, 1))]
    text = "\n".join(",".join(map(str, row)) for row in (zip(*table, strict=True) if seed % 5 == 0 else table))
    assert [(m.game.id, m.standings.totals, m.standings.winners) for m in read(text).matches] == results
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("scores", "winner", "reason"),
    [
        (["1.5", "2"], 1, "not a whole number"),
        (["1", ""], 0, "or lack one"),
        (["1"], 0, "too few or too many players"),
        (["1", "2"], 0, "a winner who does not follow"),
        ([[], "2"], 0, "damaged"),
    ],
)
def test_a_play_that_cannot_be_held_is_counted_with_its_reason(scores, winner, reason):
    export = json.loads((SAMPLES / "bg_stats.json").read_bytes())
    played = [{"playerRefId": seat + 1, "score": score, "winner": seat == winner} for seat, score in enumerate(scores)]
    export["plays"][2:] = [{"gameRefId": 2, "playerScores": played}] * 2
    (warning,) = warnings(json.dumps(export))
    assert warning.startswith("2 plays") and reason in warning
    assert [str(match.started_at)[:16] for match in read(json.dumps(export)).matches] == [
        "2024-03-14 20:10",
        "2024-03-14 21:30",
    ]
