"""The evening and the season."""

from zoneinfo import ZoneInfo

from tests.support.screen import FOUR, SIX
from tests.support.seed import goat
from tests.support.table import R

CY_WINS, BEN_WINS = goat((100, 9, 1, 20)), goat((100, 1, 9, 20))


def on(day, match):
    return match | {"started_at": f"{day}T19:00:00+00:00", "played_at": f"{day}T20:00:00+00:00"}


def test_next_week_the_same_five_play_again_in_one_tap(room):
    phone = room.owner().start(SIX[:5], rules=["Target: 50", "Jack of diamonds: −5"])
    phone.play("Ann", "Ben", 13).play("Ann", "Ben", 13).sees("Ben wins")
    tablet = room.tablet()
    room.later(days=7)
    phone.go("/").sees("Play again: Goat to 50 · Ann, Ben, Cy, Di, Eli").lacks("tonight")
    phone.tap("Play again").sees("Goat to 50", "Round 1", "Jack of diamonds -5", "Eli, total 0")
    tablet.sees("Round 1").lacks("tonight")


def test_set_up_remembers_each_games_rules_and_says_how_to_deal(room):
    room.seed(goat((60, 1, 2, 3), target=50), {"game": "hearts", "players": FOUR, "rules": {"target": 75}}, tables=1)
    phone = room.owner().tap("New game").sees("House rules: To 75").lacks("Table")
    phone.tap("Goat").sees("House rules: To 50", "Deal all 52 cards, 13 each.", "The lowest card deals first.")
    phone.tap(*(f"Add {name}" for name in FOUR), "Move Di up", "Move Ann up", "Cy deals", "Start").sees("Cy deals")
    assert room.stored()[-1]["players"] == ["Ben", "Di", "Cy", "Ann"]


def test_a_players_chip_stays_in_its_place_once_tapped_and_works_again_if_they_are_removed(room):
    room.seed(CY_WINS)
    phone = room.owner().tap("New game", "Add Ann", "Add Ben").sees("Remove Ben", "Add Ann", "Add Ben")
    assert not phone.can_tap("Add Ann") and phone.can_tap("Add Cy")
    phone.tap("Remove Ann", "Add Cy", "Add Ann", "Start").sees("Round 1")
    assert room.stored()[-1]["players"] == ["Ben", "Cy", "Ann"]


def test_a_right_to_left_name_is_marked_off_from_the_figures_after_it(room):
    room.seed({"game": "goat", "players": ["Ann", "محمد علي", "Cy"], "rounds": [{"points": [1, 2, 3]}]})
    room.owner().tap("History").sees("Ann\u00a01   محمد\u00a0علي\u200e\u00a02   Cy\u00a03")


def test_the_same_name_twice_is_refused_at_its_field(room):
    phone = room.owner().tap("New game").name(["Sam", "sam ", "van der Berg"]).sees("Sam is already playing")
    phone.tap("Start").sees("Player 2: Sam is already playing").type("Player 2", "Tom").tap("Start")
    phone.sees("van der Berg, total 0")


def test_tonights_tally_is_on_home_the_result_and_the_scoreboard_and_a_link_sees_its_own_table_only(room):
    room.seed(CY_WINS, BEN_WINS, CY_WINS, tables=2)
    room.owner().sees("Wins tonight · 3 matches", "Cy, 2 wins tonight", "Ben, 1 win tonight", "Ann, 0 wins tonight")
    room.owner("/table/1").sees("Wins tonight: Cy 2, Ben 1")
    room.tablet(2).sees("Wins tonight: Ben 1").go("/table/2/evening").sees("1 match").lacks("Cy wins")


def test_an_evening_ends_with_a_gap_of_six_hours_and_is_tonight_for_twelve(room):
    phone = room.sit(goat(target=10)).play("Ann", "Cy", 4, 6, 3)
    room.later(hours=5, minutes=55)
    phone.tap("Rematch").play("Ann", "Cy", 4, 6, 3).sees("Wins tonight: Cy 2")
    room.later(hours=6)
    phone.tap("Rematch").play("Ann", "Di", 4, 6, 3).sees("Wins tonight: Di 1")
    room.later(hours=11, minutes=55)
    phone.go("/").sees("Di, 1 win tonight")
    room.later(minutes=5)
    phone.go("/history").sees("14 Mar 2026", "15 Mar 2026").go("/").lacks("tonight")


def test_the_league_by_period_and_game_sorts_by_any_column(room):
    mountains = {"game": "goat-n-goat", "players": FOUR[:2], "rounds": [{"points": [5, 1]}]}
    room.seed(on("2025-12-31", BEN_WINS), on("2026-01-01", mountains), on("2026-02-01", BEN_WINS), CY_WINS, goat(R))
    phone = room.owner().tap("League").sees("Ann, played 3, won 1")
    phone.tap("All games", "Goat").sees("Ben, played 2, won 1, win rate 50%, average finish 1.5")
    phone.tap("Tonight").sees("Cy, played 1, won 1", "Ben, played 1, won 0")
    phone.tap("All time").sees("Ben, played 3, won 2, win rate 67%, average finish 1.3")

    def order():
        return [label.partition("’")[0] for label, _ in phone.wire.buttons() if label.endswith("record")]

    assert order() == ["Ben", "Cy", "Di", "Ann"]
    phone.tap("Sort by Player")
    assert order() == ["Ann", "Ben", "Cy", "Di"]
    phone.tap("Goat: Filter by game", "Goat ’n’ Goat").sees("Ann, played 1, won 1").lacks("Cy")


def test_a_players_page_details_their_usual_game_follows_the_period_and_follows_a_deletion(room):
    hearts = {"game": "hearts", "players": FOUR, "rounds": [{"points": [100, 9, 1, 20]}]}
    room.seed(on("2025-05-01", hearts), on("2026-01-05", hearts), on("2026-01-06", hearts), BEN_WINS, tables=0)
    phone = room.owner().tap("League", "Cy’s record").sees("Played: 3", "Won: 2", "In detail · Hearts", "Chart of form")
    phone.tap("All time").sees("Played: 4")
    room.owner(f"/match/{room.stored()[0]['id']}").tap("Menu", "Delete the match")
    phone.sees("Played: 3")


def test_history_keeps_its_filters_and_puts_the_winner_first(room):
    room.seed(*[CY_WINS] * 11, goat((100, 5, 9), players=["Ann", "Benny", "Cy"]), tables=0)
    phone = room.owner().tap("History").sees("Open Goat: Cy 1, Ben 9, Di 20, Ann 100")
    phone.tap("Filter by player", "Benny").lacks("Cy wins").tap("Open Goat", "Back").sees("Benny wins").lacks("Cy wins")


def test_a_deleted_match_is_restored_from_the_list_much_later(room):
    phone = room.sit(CY_WINS).tap("Menu", "Delete the match").sees("This match was deleted").tap("History")
    room.restart()
    phone.lacks("Cy wins").go("/changes").tap("Undo: The match was deleted").sees("Undone: The match was deleted")
    phone.go("/league").sees("Cy, played 1, won 1")


def test_a_match_takes_a_note_and_another_date(room):
    phone = room.sit(CY_WINS).tap("Menu", "Add a note").type("Note", "{Ann}’s birthday").tap("Save")
    phone.tap("Menu", "Change the date").type("Date, as year-month-day", "14/03/2025").tap("Save").sees(
        "like 2026-03-14"
    )
    phone.type("Date, as year-month-day", "2027-01-01").tap("Save").sees("has not come yet")
    phone.type("Date, as year-month-day", "2025-03-14").tap("Save").lacks("tonight")
    phone.go("/history").sees("14 Mar 2025", "{Ann}’s birthday").go("/league").tap("This year").sees("No results yet")


def test_dates_are_the_devices_own(room):
    room.host["zone"] = ZoneInfo("Pacific/Auckland")
    phone = room.sit(CY_WINS).tap("Share").sees("15 Mar 2026")
    phone.go("/history").sees("15 Mar 2026", "09:00")


def test_cy_and_cyril_merge_once_their_match_is_deleted_and_a_player_with_no_match_is_removed(room):
    phone = room.sit(goat(players=["Cy", "Cyril", "Zed"]), CY_WINS).tap("Menu", "Delete the match")
    phone.go("/players").tap("Cyril", "Merge with another player", "Cy").sees("1 match · last on 14 Mar 2026")
    phone.tap("Merge them").go("/players").lacks("Cyril").tap("Zed", "Remove this player").sees("Zed was removed.")
    assert not phone.can_tap("Zed") and not phone.tap("Cy").can_tap("Remove this player")
    phone.go("/deleted").tap("Undo: The match was deleted").go("/table/1").sees_totals(Cy=0, Cyril=0, Zed=0)


def test_a_rename_reaches_history(room):
    phone = (
        room.sit(CY_WINS).go("/players").tap("Cy", "Rename").type("Name", "ann").tap("Save").sees("already a player")
    )
    phone.type("Name", "Cyrus").tap("Save").go("/history").sees("Cyrus wins")


def test_that_was_eli_not_cy(room):
    phone = room.sit(CY_WINS, CY_WINS).tap("Menu", "Wrong player in a seat", "Cy").type("Name", "Eli").tap("Eli")
    phone.sees("Eli wins").go("/league").sees("Cy, played 1, won 1", "Eli, played 1, won 1")


def test_a_shared_result_has_its_story_and_its_totals(room):
    room.sit(goat(R, target=10)).tap("Share").sees("Ann took the goat once", "1. Cy  −7")
