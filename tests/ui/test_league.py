"""The questions that a group asks, and the taps that answer them."""

import csv
import io
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from scorekeeper.formats.league_csv import league_csv
from scorekeeper.league.statistics import Tally
from scorekeeper.league.table import Rating, league_rows
from scorekeeper.match.players import Player
from tests.support.seed import goat
from tests.support.table import R

CY, BEN, DI = goat((100, 9, 1, 20)), goat((100, 1, 9, 20)), goat((100, 9, 20, 1))


def at(time, match):
    return match | {"started_at": f"{time}:00+00:00"}


def test_last_years_champion_is_two_taps_away_and_any_evening_four(room):
    years = [at("2023-05-02T19:00", DI), at("2025-03-04T19:00", CY), at("2025-12-31T22:00", CY)]
    room.seed(*years, at("2026-01-01T00:30", CY), at("2026-02-03T19:00", BEN), tables=0)
    phone = room.owner().sees("Wins on 3 Feb 2026 · 1 match", "Ben, 1 win").tap("League").lacks("champion")
    phone.tap("Earlier year").sees("Cy is the champion of 2025", "Cy, played 3, won 3", "Most wins in a row: Cy 3")
    phone.tap("Earlier year").sees("Di is the champion of 2023", "rating 1,037, provisional")
    assert not phone.can_tap("Earlier year")
    phone.tap("Back", "League").sees("Ben, played 1, won 1").tap("Back")
    phone.tap("History", "Choose a month", "December 2025").sees("Wednesday 31", "Cy won the evening")
    phone.tap("The evening of 31 Dec 2025").sees("Cy, played 2, won 2").tap("Later evening").sees(
        "Ben, played 1, won 1"
    )
    phone.tap("Back", "Earlier month", "Share the evening of 4 Mar 2025").sees(
        "1. Cy, played 1, won 1", "Goat · Cy wins"
    )
    phone.tap("Back").sees("March 2025")


def test_a_result_shows_one_thing_to_say_to_the_owner_alone(room):
    room.seed(goat(target=10), CY, CY)
    phone = room.owner("/table/1").play("Ann", "Cy", 4, 6, 3)
    phone.sees("Cy has won 3 in a row.")
    room.scorer().sees("Cy wins").lacks("rating", "in a row")


def test_a_guest_counts_and_is_listed_on_request(room):
    room.seed(CY, tables=0)
    phone = room.owner().tap("League", "Cy’s record").sees("Cy, rating 1,037", "Against Ben: 1 ahead")
    phone.tap("Share the record").sees("Played: 1 · Won: 1").tap("Back", "Make a guest", "Back")
    phone.sees("Ben, played 1, won 0, win rate 0%, average finish 2.0").lacks("Cy, played").tap("Guests").sees(
        "Cy, played"
    )
    phone.tap("Cy’s record", "Make a regular", "Back", "Guests").sees("Cy, played 1").lacks("Guests")


def test_an_empty_league_and_history_say_what_will_fill_them(room):
    room.owner().tap("League").sees("the league begins").tap("Back", "History").sees("appear here")


def test_undated_matches_count_in_all_time_alone(room):
    room.seed(CY | {"started_at": None}, tables=0)
    phone = room.owner().lacks("tonight").tap("History").sees("Undated", "Cy wins")
    phone.tap("Back", "League").sees("All time · 1 match", "Cy, played 1, won 1")
    phone.tap("This year").sees("Matches with no date are under All time").tap("Tonight").sees("No results yet")


def test_last_weeks_leftover_match_joins_no_two_evenings(room):
    room.seed(goat(target=20), goat(R), BEN)
    phone = room.owner("/table/1").play("Ann", "Cy", 4, 6, 3)
    room.later(days=7)
    phone.go("/table/2").tap("Menu", "End the match early", "End it as it stands").sees("Cy wins").lacks("tonight")
    phone.go("/table/1").play("Ann", "Cy", 4, 6, 3).go("/").sees("Wins tonight · 1 match", "Ben, 0 wins tonight")
    phone.tap("History").sees("14 Mar 2026. Cy won the evening", "21 Mar 2026. Cy won the evening")


def test_a_time_to_come_is_never_tonight_until_it_comes(room):
    room.seed(CY, at("2026-03-14T22:00", BEN), at("2027-03-14T20:00", goat((1, 2, 100), players=["X", "Y", "Z"])))
    phone = room.owner().sees("Wins tonight · 1 match", "Play again: Goat to 100 · Ann")
    room.later(hours=3)
    phone.tap("History").sees("March 2026").tap("Back").sees("Wins tonight · 2 matches")


def test_a_match_begun_after_midnight_moves_by_whole_days_alone_or_with_its_evening(room):
    room.host["zone"], room.time = ZoneInfo("Europe/Berlin"), datetime(2026, 4, 10, tzinfo=UTC)
    phone = room.sit(at("2026-04-03T20:00", CY), at("2026-04-03T22:30", BEN)).go("/table/2")

    def move(day, how):
        phone.tap("Menu", "Change the date").type("Date, as year-month-day", day).tap(how)
        return [datetime.fromisoformat(match["started_at"]).strftime("%d %H:%M") for match in room.stored()]

    assert phone.tap("Menu", "Change the date").value("Date, as year-month-day") == "2026-04-03"
    phone.tap("Close")
    assert move("2026-03-20", "Move its whole evening, 2 matches") == ["20 21:00", "20 23:30"]
    assert move("2026-03-25", "Save") == ["20 21:00", "25 23:30"]


def test_final_totals_are_no_round_and_one_game_is_said_once(room):
    one_game = {"game": "goat-n-goat", "players": ["Ann", "Ben"], "rounds": [{"points": [5, 1]}]}
    room.seed(one_game, goat({"points": [100, 9, 1, 20], "final": True}))
    room.owner().tap("History").sees("Cy wins", "Ann wins").lacks("1 round", "1 game")
    room.tablet().sees("Ann wins").lacks("1 game · 1 game")


def test_a_name_stays_text_in_the_leagues_csv():
    tally = Tally(Player("=A;=1+1", "id", 1), 4, 1, 9, 4)
    written = league_csv(league_rows([tally], {"id": Rating(1084, True)}, "won", guests=False))
    assert '"\'=A;=1+1"' in written
    assert list(csv.reader(io.StringIO(written)))[1] == [
        "1",
        "'=A;=1+1",
        "4",
        "1",
        "0.25",
        "2.25",
        "1084",
        "1",
        "0",
        "0",
    ]
