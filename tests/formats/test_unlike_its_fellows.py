"""A row or a column that is unlike its fellows is never counted unasked."""

import json
import sys
from datetime import UTC, date, datetime, timedelta

import pytest

from scorekeeper.formats.reading import SheetQuestion
from scorekeeper.hosts.cli import main
from tests.formats.support import BODY, HEAD, NAMES, ROUNDS, SAMPLES, read, refused, result, totals, warnings
from tests.formats.test_workbook import workbook

RESULTS = [(104, 43, 32, 77), (45, 31, 100, 32), (24, 61, 108, 15), (66, 101, 19, 54)]
RIGHT = [dict(zip(NAMES, scores, strict=True)) for scores in RESULTS]
DAYS = ["2024-12-03", "2024-12-10", "2024-12-17", "2025-01-07"]
ROWS = [["Date", *NAMES], *([day, *scores] for day, scores in zip(DAYS, RESULTS, strict=True))]


def text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def beside(heading, *values):
    return text([cell, *row] for cell, row in zip((heading, *values), ROWS, strict=True))


def question(data, **options):
    with pytest.raises(SheetQuestion) as caught:
        read(data, **options)
    return caught.value


@pytest.mark.parametrize("label", ["Wins", "Games played", "Best", "Siege", "Victorias", "勝数", "2024 wins"])
def test_a_footer_with_a_known_label_is_left_out_with_a_warning(label):
    sheet = text([*ROWS, [label, 0, 1, 2, 1]])
    assert totals(sheet, totals="final") == RIGHT
    assert warnings(sheet, totals="final") == [
        f'Row 6, "{label} 0 1 2 1", does not look like a round, and was left out.'
    ]


@pytest.mark.parametrize(("label", "name"), [("Pints owed", "Pints owed"), ("", "6")])
def test_any_other_row_with_no_date_is_asked_about(label, name):
    sheet = text([*ROWS, [label, 50, 41, 62, 101]])
    assert question(sheet, totals="final").answers == [{"skip": (name,)}, {"keep": (name,)}]
    assert totals(sheet, totals="final", skip=(name,)) == RIGHT
    assert totals(sheet, totals="final", keep=(name,))[4:] == [dict(zip(NAMES, (50, 41, 62, 101), strict=True))]


@pytest.mark.parametrize("footer", [(0, 1, 2, 1), (4, 4, 4, 4), (24, 31, 19, 15), (59.8, 59, 64.8, 44.5)])
def test_a_bare_footer_in_a_sheet_with_no_dates_is_known_by_its_numbers(footer):
    assert question(text([NAMES, *RESULTS, footer]), totals="final").answers[0] == {"skip": ("6",)}


def test_an_impossible_round_with_a_label_is_asked_about_and_a_possible_one_counts():
    sheet = f"Round,{HEAD}" + "".join(f"{number},{row}\n" for number, row in enumerate(BODY.split(), 1))
    assert question(f"{sheet}Owed,2,0,1,5\n").answers[0] == {"skip": ("Owed",)}
    assert result(f"{sheet}Extra,4,4,4,4\n")[1] == (*ROUNDS, (4, 4, 4, 4))


@pytest.mark.parametrize(
    "values", [(1, 2, 2, 4), (49, 50, 51, 2), (2024, 2024, 2024, 2025), (4, 4, 4, 4), (90, 30, 45, 60)]
)
def test_a_column_of_other_numbers_wins_nothing(values):
    assert totals(beside("Week", *values), totals="final") == RIGHT
    try:
        assert totals(beside("Uke", *values), totals="final") == RIGHT
    except SheetQuestion as asked:
        assert asked.answers == [{"skip": ("Uke",)}, {"keep": ("Uke",)}]
    assert totals(beside("Uke", *values), totals="final", skip=("uke",)) == RIGHT
    assert totals(beside("Uke", *values), totals="final", keep=("Uke",))[0]["Uke"] == values[0]


def test_each_sample_that_asks_is_read_rightly_by_an_answer():
    final = {"game": "other", "totals": "final"}
    for sample in ("roster_two_tables.csv", "parts_as_players.csv"):
        assert {"totals": "final"} in question((SAMPLES / sample).read_bytes()).answers
    away = totals((SAMPLES / "roster_zero_is_away.csv").read_bytes(), zeros="absent", **final)
    assert away[2] == {"Nell": -11, "Sol": 2, "Uma": 6, "Val": 9, "Wes": -6}
    assert [len(found) for found in totals((SAMPLES / "roster_two_tables.csv").read_bytes(), **final)] == [5, 5, 5]
    assert totals((SAMPLES / "parts_as_players.csv").read_bytes(), **final) == [
        {"Nell": 56, "Otto": 51, "Pia": 64},
        {"Nell": 54, "Otto": 63, "Pia": 46},
    ]
    mixed = (SAMPLES / "mixed_games_final.csv").read_bytes()
    assert question(mixed, wins={"Rummy": "highest"}).answers[0] == {"totals": "final"}
    matches = read(mixed, wins={"Rummy": "highest"}, totals="final").matches
    assert [match.names[match.standings.winners[0]] for match in matches] == ["Nell"] * 3 + ["Pia"] + ["Otto"] * 2


def test_a_zero_that_would_win_for_someone_who_was_away_is_asked_about():
    sheet = text([*ROWS, ["2025-01-14", 0, 40, 102, 61]])
    assert "Cell B6, Ann: does a 0" in refused(sheet, totals="final")
    assert totals(sheet, totals="final", zeros="absent")[4] == {"Ben": 40, "Cy": 102, "Di": 61}
    assert totals(sheet, totals="final", zeros="score")[4]["Ann"] == 0


def roster(*last_rows):
    """A club of six, with tables of four and 0 for the absent."""
    rows = [["Date", *NAMES, "Ed", "Flo", "Winner"]]
    for week in range(24):
        scores = [101 + week % 7, 5 + 3 * week, 90 - 2 * week, 30 + week * 7 % 41, 0, 0]
        turn = week % 6
        rows.append([date(2024, 1, 2) + timedelta(weeks=week), *scores[turn:], *scores[:turn], ""])
    return text([*rows, *last_rows])


def test_a_rosters_result_that_is_one_player_short_may_hide_a_winner_who_scored_0():
    sheet = roster(["2024-07-02", 0, 40, 102, 61, 0, 0, ""])
    told = {"totals": "final", "zeros": "absent"}
    assert "only Ben, Cy and Di have a score" in refused(sheet, **told)
    assert [answer["keep"] for answer in question(sheet, **told).answers] == [("26",), ("B26",), ("F26",), ("G26",)]
    assert totals(sheet, keep=("26",), **told)[-1] == {"Ben": 40, "Cy": 102, "Di": 61}
    assert totals(sheet, keep=("f26",), **told)[-1] == {"Ben": 40, "Cy": 102, "Di": 61, "Ed": 0}


def test_a_player_with_0_whom_the_row_names_as_its_winner_is_the_likeliest_answer():
    sheet = roster(["2024-07-02", 0, 40, 102, 61, 0, 0, "Flo"])
    assert question(sheet, totals="final", zeros="absent").answers[0] == {"keep": ("G26",)}


def test_one_answer_covers_all_of_a_rosters_short_tables():
    sheet = roster(["2024-07-02", 0, 40, 102, 61, 0, 0, ""], ["2024-07-09", 33, 0, 0, 61, 104, 0, ""])
    told = {"totals": "final", "zeros": "absent"}
    assert question(sheet, **told).answers[1] == {"keep": ("26", "27")}
    assert [len(match) for match in totals(sheet, keep=("26", "27"), **told)[-3:]] == [4, 3, 3]


def test_an_unlabelled_sum_within_a_numbered_match_is_asked_about_where_any_score_is_possible():
    rounds = [(12, 30, 7, 21), (40, 2, 19, 8), (52, 32, 26, 29), (5, 17, 33, 11)]
    sheet = text([["Match", *NAMES], *([1, *scores] for scores in rounds)])
    told = {"game": "other", "totals": "per-round"}
    assert question(sheet, **told).answers == [{"skip": ("4",)}, {"keep": ("4",)}]
    assert totals(sheet, skip=("4",), **told) == [dict(zip(NAMES, (57, 49, 59, 40), strict=True))]
    assert totals(sheet, keep=("4",), **told) == [dict(zip(NAMES, (109, 81, 85, 69), strict=True))]


def test_an_evenings_results_in_a_long_sheet_are_cut_where_a_name_comes_again():
    def sheet(*names):
        return "Date,Player,Score\n" + "".join(f"2024-12-03,{name},{at + 9}\n" for at, name in enumerate(names))

    assert [list(found) for found in totals(sheet(*"ABCDABE"), totals="final", game="other", skip=("4", "5"))] == [
        ["A", "B"],
        ["A", "B", "E"],
    ]
    assert "give it a game column" in refused(sheet(*"ABCDEABC"), totals="final", game="other")


def test_tables_may_take_turns_round_by_round():
    rows = [f"{n},{row},,,,\n{n},,,,,{row}\n" for n, row in enumerate(BODY.split(), 1)]
    found = totals("Round,Ann,Ben,Cy,Di,Eli,Flo,Gus,Hal\n" + "".join(rows))
    assert [(next(iter(each)), *each.values()) for each in found] == [(n, 20, 14, 24, -10) for n in ("Ann", "Eli")]


@pytest.mark.parametrize(
    "remark", ['# "a", "b" c', '#"open', "#3 was a misdeal", "#17,6,-7,0", "# 4 4 4 4", "#;a;b;c;d"]
)
@pytest.mark.parametrize("separator", [",", ";", " "])
def test_a_remark_is_a_remark_whatever_is_in_it(remark, separator):
    first, *rest = (HEAD + BODY).replace(",", separator).splitlines()
    assert result("\n".join([remark, first, rest[0], remark, *rest[1:]])) == (NAMES, ROUNDS, [])


def test_rounds_may_still_be_numbered_with_a_hash():
    numbered = "".join(f"#{number},{row}\n" for number, row in enumerate(BODY.split(), 1))
    assert result(f"#,{HEAD}{numbered}") == (NAMES, ROUNDS, [])


def test_a_date_in_the_future_is_named_and_can_be_left_off():
    data = (SAMPLES / "date_far_ahead.csv").read_bytes()
    assert refused(data, totals="final").startswith('Cell A3: "2042-12-10" has not come yet.')
    times = [match.started_at for match in read(data, totals="final", future_undated=True).matches]
    assert [time and time.day for time in times] == [3, None, 17]


@pytest.mark.parametrize("hour", [0, 9, 12, 23])
def test_a_sheet_dated_today_is_never_in_the_future(hour):
    now = datetime(2026, 3, 14, hour, 0, 1, tzinfo=UTC)
    sheet = text([ROWS[0], *(["2026-03-14", *scores] for scores in RESULTS)])
    times = [match.started_at for match in read(sheet, totals="final", now=now, zone=UTC).matches]
    assert times == sorted(times) and {time.date() for time in times} == {date(2026, 3, 14)}
    assert timedelta() <= now - times[-1] < timedelta(hours=12)


def test_a_workbook_with_a_tab_for_each_year_comes_in_at_once():
    years = {"2024": ROWS[:4], "2025": [ROWS[0], ROWS[4]]}
    book = workbook(League=[["Name", "Played", "Points"], ["Ann", 4, 9], ["Ben", 4, 7]], **years)
    assert totals(book, totals="final") == RIGHT
    assert warnings(book, totals="final") == ['The tab "League" is unlike the others, and was left out.']
    assert totals(book, totals="final", tabs=("2025",)) == RIGHT[3:]
    years["2024"].append(["Owed", 1, 2, 3, 4])
    assert refused(workbook(**years), totals="final").startswith("Cell 2024!A5")
    assert totals(workbook(**years), totals="final", skip=("2024!5",)) == RIGHT


def test_a_tab_that_repeats_the_others_is_not_counted_twice_unasked():
    book = workbook(All=ROWS, **{"2024": ROWS[:4], "2025": [ROWS[0], ROWS[4]]})
    assert question(book, totals="final").answers[0] == {"tabs": ("2024", "2025")}


def test_without_its_library_a_workbook_is_refused_in_words(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "cannot read workbooks. Save the sheet as CSV" in refused(workbook(Sheet=ROWS))


def test_a_stored_game_is_not_asked_about_again(tmp_path, capsys):
    def imported(day, *options):
        (tmp_path / "golf.csv").write_text(f"Date,Game,{HEAD}{day},golf,40,31,52,47\n")
        return main(["import", str(tmp_path / "golf.csv"), "--totals", "final", "--data-dir", str(tmp_path), *options])

    assert imported("2024-01-01") == 2
    assert imported("2024-01-01", "--wins", "Golf=lowest") == imported("2024-02-01") == 0
    capsys.readouterr()
    assert main(["export", "--data-dir", str(tmp_path)]) == 0
    assert [match["rules"]["wins"] for match in json.loads(capsys.readouterr().out)["matches"]] == ["lowest"] * 2


@pytest.mark.parametrize("values", [(6, 3, 7, 5), (11, 14, 7, 9), (0, 1, 0, 0)])
def test_a_column_that_is_under_every_score_is_asked_about(values):
    sheet = text([*row, cell] for cell, row in zip(("Beers", *values), ROWS, strict=True))
    assert question(sheet, totals="final").answers[0] == {"skip": ("Beers",)}


def test_a_day_beside_a_month_is_no_player_and_a_row_of_percentages_no_match():
    rows = [["Month", "Day", *NAMES], *([1, day, *s] for day, s in zip((9, 16, 23, 30), RESULTS, strict=True))]
    assert totals(text([*rows, ["Win %", "", "0%", "25%", "50%", "25%"]]), totals="final") == RIGHT


def test_parts_are_not_players_whatever_heads_the_names():
    parts = "Nell,40,9,5\nOtto,35,3,12\nNell,38,2,11\nOtto,47,8,3\n"
    final = {"totals": "final", "game": "other"}
    assert question(f"Wer,Stiche,Bonus,Meldung\n{parts}", **final).code == "names-unclear"
    found = totals(f"Wer,Stiche,Bonus,Meldung\n{parts}", names="down", **final)
    assert found == [{"Nell": 54, "Otto": 50}, {"Nell": 51, "Otto": 58}]
    assert totals("id,player,a,b,c,total\n1,Nell,4,5,6,15\n2,Otto,1,2,3,6\n", **final) == [{"Nell": 15, "Otto": 6}]


def test_results_copied_from_a_chat_in_full_width_letters_read_the_same():
    sheet = f"```\nGame,{HEAD}Ｈｅａｒｔｓ,104,43,32,77\n```\n"
    assert (read(sheet, totals="final").matches[0].game.id, warnings(sheet, totals="final")) == ("hearts", [])


def test_a_long_column_of_serial_numbers_is_asked_about():
    rows = [[*(20 + (at * step) % 83 for step in (7, 11, 13, 17, 19)), 4100 + 3 * at] for at in range(300)]
    asked = question(text([[*NAMES, "Ed", "Ref"], *rows]), game="other", totals="final")
    assert asked.answers == [{"skip": ("Ref",)}, {"keep": ("Ref",)}]
