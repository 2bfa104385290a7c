from random import Random

import pytest

from tests.formats.support import NAMES, ROUNDS, read, refused, result, warnings


def rows(form, rounds=ROUNDS, names=NAMES):
    return "".join(
        form.format(round=number, name=name, points=points, total=sum(r[seat] for r in rounds[:number]), seat=seat)
        + "\n"
        for number, scores in enumerate(rounds, 1)
        for seat, (name, points) in enumerate(zip(names, scores, strict=True))
    )


PLAIN = "Round,Player,Score\n" + rows("{round},{name},{points}")


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("round_number,player_name,round_score", "{round},{name},{points}"),
        ("gameId,handNo,playerId,playerName,Pts", "g,{round},{seat},{name},{points}"),
        ("Round,Player no,Player name,Score", "{round},9{seat},{name},{points}"),
        ("id,First name,Score", "{round}{seat},{name},{points}"),
        ("#,Round,Person,Score", "{round}{seat},{round},{name},{points}"),
        ("Deal,Who,Running total", "Deal {round},{name},{total}"),
        ("Hand,Name,Points,Total", "{round},{name},{points},{total}"),
    ],
)
def test_headings_that_people_use(header, form):
    assert result(f"{header}\n{rows(form)}") == (NAMES, ROUNDS, [])


@pytest.mark.parametrize(
    "text",
    [
        "Goat night\n\n" + PLAIN + "Total,Ann,20\nTotal,Ben,14\n",
        PLAIN.replace("2,Ben", "2,BEN "),
        PLAIN.replace("2,Ben", ",Ben"),
        PLAIN + "".join(f"0,{name},0\n" for name in NAMES),
    ],
)
def test_other_rows_and_spellings_make_no_difference(text):
    assert result(text) == (NAMES, ROUNDS, [])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Player,Score,Notes\n" + rows("{name},{points},final"), 'column "Notes"'),
        ("Round,Player,Score,Games won\n" + rows("{round},{name},{points},{round}"), 'column "Games won"'),
        ("Round,Player,Score\n" + rows("{round},{name},{points},{seat}"), "Column D"),
        (PLAIN + "Thanks for playing\n", 'Row 14, "Thanks for playing"'),
        ("Round,Player,Score,Points\n" + rows("{round},{name},{points},{seat}"), 'column "Points"'),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_not_used_is_named(text, named):
    assert result(text)[:2] == (NAMES, ROUNDS)
    (warning,) = warnings(text)
    assert named in warning


def test_a_player_called_tot_is_no_total():
    assert result(PLAIN.replace("Di", "Tot")) == (("Ann", "Ben", "Cy", "Tot"), ROUNDS, [])


def test_someone_with_no_scores_is_left_out_and_named():
    reading = read(PLAIN + "1,Eli,\n2,Eli,\n3,Eli,\n")
    assert (reading.matches[0].names, reading.left_out) == (NAMES, ["Eli"])


@pytest.mark.parametrize("title", ["Game", "match_id", "Game name"])
def test_several_games_in_any_order(title):
    games = {10: ROUNDS[:2], 2: ROUNDS, 1: ROUNDS[1:]}
    lines = "".join(rows(f"{game},{{round}},{{seat}},{{name}},{{total}}", games[game]) for game in games).split()
    Random(1).shuffle(lines)
    reading = read("\n".join([f"{title},round_number,seat,player,total", *lines]))
    assert [(m.names, m.standings.scores) for m in reading.matches] == [(NAMES, games[game]) for game in (1, 2, 10)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace("2,Ben,13", "2,Ben,"), "Round 2, cell C7, Ben: the score is empty"),
        ("Player,Score\n" + rows("{name},{points}").replace("Ben,13", "Ben,"), "Round 2, cell B7, Ben: the score is"),
        (PLAIN.replace("2,Ben,13\n", ""), "Round 2, row 6, Ben: the score is empty"),
        (PLAIN + "3,Di,0\n", "Round 3, cell C14, Di: this is a second score"),
        (PLAIN.replace("2,Ben", "2,"), "Cell B7: a name is needed"),
        ("Player,Score\n" + "Ann,4\nBen,4\nCy,4\nDi,4\n" * 1001, "The limit is 1,000"),
        ("Player,Score\n" + "".join(f"P{n},1\n" for n in range(201)), "more than 200 names"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_refusal_names_where_and_the_cause(text, message):
    assert message in refused(text)
