"""A sheet's questions, as told at the screen."""

import json
from collections import Counter
from random import Random

from tests.formats.generated.history import history
from tests.formats.support import HEAD, SAMPLES, read
from tests.formats.test_unlike_its_fellows import RIGHT, ROWS, beside, text
from tests.formats.test_workbook import workbook
from tests.ui.test_files import pick


def stored_totals(room):
    return [dict(zip(match["players"], match["rounds"][0]["points"], strict=True)) for match in room.stored()]


def five_years():
    """A club's results in six games, with a tab for each year, a column of weeks and a footer of wins."""
    made = history(Random(5), ["Goat", "Hearts", "Goat 'n' Goat", "Rummy", "Golf", "Yahtzee"], 250, True, False)
    tabs = {}
    for match in made.matches:
        rows = tabs.setdefault(str(match.day.year), [["Week", "Date", "Game", *made.roster]])
        rows.append([match.day.isocalendar().week, match.day, match.game, *map(match.totals.get, made.roster)])
    for year, rows in tabs.items():
        wins = Counter(name for match in made.matches if str(match.day.year) == year for name in match.winners)
        rows.append(["Wins", None, None, *(wins[name] for name in made.roster)])
    return made, tabs


def test_five_years_of_mixed_results_come_in_with_two_questions(room):
    made, tabs = five_years()
    assert len(tabs) >= 5
    phone = pick(room.owner("/data"), workbook(**tabs)).sees("What are they?").tap("Final totals")
    phone.sees("Who wins at").tap("Rummy: Highest wins", "Golf: Lowest wins", "Yahtzee: Highest wins")
    phone.tap("Import 250 matches").sees("Imported 250 matches.")
    stored = read(json.dumps(room.stored())).matches
    assert [{match.names[seat] for seat in match.standings.winners} for match in stored] == [
        match.winners for match in made.matches
    ]
    # The app knows Golf now.
    pick(phone, f"Date,Game,{HEAD}2025-06-01,Golf,40,31,52,47\n").sees("Ben wins").lacks("Who wins")


def test_a_footer_is_asked_about_and_the_answer_can_be_changed(room):
    phone = pick(room.owner("/data"), text([*ROWS, ["Owed", 3, 0, 1, 2]])).tap("Final totals")
    phone.sees('"Owed 3 0 1 2" is unlike the other scores. Does it count?').tap("Count it").sees("Import 5 matches")
    phone.tap("Leave it out", "Import 4 matches").sees("Imported 4 matches.")
    assert stored_totals(room) == RIGHT


def test_a_rosters_winner_who_scored_0_is_asked_about_and_the_answer_can_be_changed(room):
    phone = pick(room.owner("/data"), (SAMPLES / "roster_real_zero.csv").read_bytes())
    phone.tap("Final totals", "They were away").sees("Did someone else score 0?").tap("Nobody").sees("Import 5 matches")
    phone.tap("Nell scored 0", "Pia scored 0", "Import 5 matches").sees("Imported 5 matches.")
    assert stored_totals(room)[2] == {"Otto": 71, "Pia": 0, "Sol": 102, "Tess": 38}


def test_any_row_can_be_left_out_and_counted_again(room):
    phone = pick(room.owner("/data"), text([*ROWS, ["Wins", 0, 1, 2, 1]])).tap("Final totals").sees("Import 4 matches")
    phone.tap("Count row 6").sees("Import 5 matches").tap("Count row 6", "Count row 2").sees("Import 3 matches")
    phone.tap("Count row 2", "Count row 3", "Import 3 matches").sees("Imported 3 matches.")
    assert stored_totals(room) == [RIGHT[0], *RIGHT[2:]]


def test_a_column_is_asked_about_and_its_label_changes_the_answer(room):
    phone = pick(room.owner("/data"), beside("Uke", 1, 2, 2, 4)).tap("Final totals").sees("Is that a player?")
    phone.tap("Not a player").sees("Uke is read as: Not used").lacks("Uke 4")
    phone.tap("Uke is read as: Not used", "Player").sees("Matches won: Uke 4")
    phone.tap("Not a player", "Import 4 matches").sees("Imported 4 matches.")
    assert stored_totals(room) == RIGHT


def test_results_that_do_not_look_like_goat_get_their_game_and_direction_asked(room):
    phone = pick(room.owner("/data"), f"Date,{HEAD}2024-01-01,40,31,52,47\n2024-01-08,35,44,29,50\n").tap(
        "Final totals"
    )
    phone.sees("Which game did you play?").tap("Other game").sees("Who wins").tap("Lowest wins")
    phone.sees("Matches won: Ben 1, Cy 1").tap("Import 2 matches").sees("Imported 2 matches.")
    assert [(match["game"], match["rules"]["wins"]) for match in room.stored()] == [("other", "lowest")] * 2


def test_a_sheet_dated_today_and_imported_in_the_morning_is_tonights(room):
    room.later(hours=(33 - room.now().hour) % 24)
    today = room.now().date()
    phone = pick(room.owner("/data"), f"Date,{HEAD}{today},104,43,32,77\n").tap("Final totals", "Import 1 match")
    assert room.now().hour == 9 and room.stored()[0]["started_at"] <= room.now().isoformat()
    phone.go("/").sees("Cy, 1 win tonight")
