"""What Home says, and where its pages lead back to."""

from datetime import UTC, datetime

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options
from tests.support.screen import TABLET
from tests.support.seed import goat
from tests.support.table import R

CY, BEN, DI = goat((100, 9, 1, 20)), goat((100, 1, 9, 20)), goat((100, 9, 20, 1))
SHEET = "Date,Eli,Fay,Gus\n2026-03-08,101,20,45\n"


def at(time, match):
    return match | {"started_at": f"{time}:00+00:00"}


def import_sheet(room, text):
    sheet = read_file(text.encode(), Options(totals="final"))
    room.run(room.services.transfer.take_in(room.services.live.owner_key, sheet))


def test_after_an_import_home_has_the_last_result_and_no_welcome(room):
    phone = room.owner().sees("It does the arithmetic")
    import_sheet(room, SHEET)
    phone.sees("Fay wins").lacks("It does the arithmetic")


def test_an_imported_match_has_no_other_matchs_remark(room):
    room.seed(at("2026-03-01T19:00", goat(R, target=10)))
    phone = room.owner().sees("Ann took the goat once")
    import_sheet(room, SHEET)
    phone.sees("Fay wins", "Play again: Goat to 10 · Ann").lacks("took the goat")


def test_in_january_home_has_last_years_champion_once_new_years_eve_is_over(room):
    room.time = datetime(2027, 1, 1, 1, tzinfo=UTC)
    room.seed(at("2026-05-01T19:00", BEN), at("2026-12-31T22:00", CY), at("2027-01-01T00:30", CY), tables=0)
    room.owner().sees("Wins tonight").lacks("champion")
    room.later(hours=6)
    phone = room.owner().sees("Cy is the champion of 2026. 2 wins")
    phone.tap("Share the year").sees("Cy is the champion · 2 wins").tap("Back").sees("Cy is the champion of 2026")
    import_sheet(room, "Date,Eli,Fay,Gus\n2026-06-01,101,2,45\n2026-06-02,110,30,65\n2026-06-03,104,17,52\n")
    phone.sees("Fay is the champion of 2026")
    room.later(days=31)
    room.owner().sees("Play again").lacks("champion")


def test_a_tablets_home_has_the_latest_results_beside_the_match_in_play(room):
    room.seed(CY, BEN, goat(R))
    room.owner(size=TABLET).sees("Resume Goat", "Cy wins", "Ben wins")
    room.owner().sees("Resume Goat").lacks("Ben wins")


def test_a_player_opens_on_what_was_asked_for_and_back_retraces_the_way(room):
    room.seed(at("2025-03-04T19:00", CY), at("2026-02-03T19:00", BEN), tables=0)
    phone = room.owner().tap("League", "Tonight").sees("No results yet")
    phone.tap("All players", "Cy").sees("Played: 2").tap("Back", "Back").sees("No results yet", "Tonight")
    phone.tap("This year", "Cy’s record").sees("Played: 1").tap("All time").sees("Played: 2")
    phone.tap("Back").sees("2026 · 1 match").tap("Tonight", "Back")
    phone.tap("Menu", "Players", "Ben").sees("Played: 2").tap("Back").sees("Tap a name").tap("Back").sees("Play again")
    phone.tap("Menu", "Changes", "Back").sees("Play again")
    phone.tap("History").sees("February 2026")


def test_a_match_begun_after_midnight_has_its_evenings_date_on_home(room):
    room.seed(at("2026-03-06T22:30", CY), at("2026-03-07T00:30", BEN), tables=0)
    room.owner().sees("Wins on 6 Mar 2026", "Ben wins").lacks("7 Mar")
