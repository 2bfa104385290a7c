"""What is sent to the group's chat, and that every screen agrees with it."""

import re
from datetime import UTC, datetime

from scorekeeper.games import GAMES
from scorekeeper.i18n.variants import variant_title
from tests.support.seed import goat
from tests.support.table import R
from tests.ui.test_groups import Street

CY, BEN, DI = goat((100, 9, 1, 20)), goat((100, 1, 9, 20)), goat((100, 9, 20, 1))


def at(time, match):
    return match | {"started_at": f"{time}:00+00:00"}


def won_by(name, *others):
    return goat((1, 50, 100), players=[name, *(others or ("Ann", "Ben"))])


def make_guest(room, name):
    people, key = room.services.people, room.services.live.owner_key
    (player,) = (each for each in people.everyone(key) if each.name == name)
    room.run(people.set_guest(key, player.id, True))


def drawn(phone, words):
    """Whether one control has just these words."""
    return words in phone.wire.labels()


def test_someone_who_left_is_marked_in_history_and_in_what_is_shared(room):
    rounds = [{"points": [20, 30, 40, 2]}, {"lineup": [0, 1, 2]}, {"points": [5, 80, 5, None]}]
    phone = room.sit(goat() | {"rounds": rounds})
    phone.tap("Share").sees("3. Ben  110\nDi left early, with a total of 2.")
    assert drawn(phone, "Di left early, with a total of 2.")
    totals = "Ann 25, Cy 45, Ben 110, Di 2 (left early)"
    phone.go("/").sees(totals).tap("History").sees(totals)
    phone.tap("Share the evening of 14 Mar 2026").sees(f"Ann wins · {totals}").go("/evening").sees(
        f"Ann wins · {totals}"
    )


def test_a_guest_who_wins_tonight_is_in_every_tally(room):
    room.seed(DI, goat((1, 50, 100), players=["Ben", "Cy", "Ann"]), DI | {"note": "again"}, won_by("Cy"))
    make_guest(room, "Di")
    phone = room.owner().sees("Di, 2 wins tonight").tap("League").lacks("Di, played")
    phone.tap("Tonight").sees("Di, played 2, won 2").lacks("Guests")
    phone.tap("Share the evening").sees("1. Di, played 2, won 2")
    phone.go("/evening").sees("Di won the evening", "Wins tonight: Di 2, ")
    phone.go("/table/4/board").sees("Wins tonight: Di 2, ")  # She is not at this table.


def test_a_tally_says_when_it_has_more_than_it_shows(room):
    room.seed(*(won_by(f"Winner {letter}") for letter in "ABCDEFGHIJKL"))
    phone = room.owner().sees(re.compile(r"And (8|2) more players\."))
    (said,) = {label for label in phone.go("/table/1/board").wire.labels() if "Wins tonight" in label}
    assert said.count("Winner") + int(re.search(r"and (\d+) others", said)[1]) == 12


def test_a_long_evening_is_whole_as_text_and_its_picture_says_what_it_leaves_out(room):
    room.seed(*(goat((100, 50 + number, 1, 20)) for number in range(36)), tables=0)
    phone = room.owner("/evening").sees("Cy, 36 wins tonight", "Cy 1, Di 20, Ben 50, Ann 100")
    assert drawn(phone, "30 earlier matches are not shown.")


def test_the_text_of_a_very_long_evening_says_what_it_leaves_out(room):
    room.seed(*(goat((100, 20 + number, 1, 19)) for number in range(62)), tables=0)
    room.owner("/evening").sees("\n2 earlier matches are not shown.\nGoat · Cy wins · Cy 1, Di 19, Ben 22,")


def test_a_match_begun_after_midnight_is_shared_under_its_evenings_date(room):
    room.seed(at("2026-03-06T22:30", CY), at("2026-03-07T00:30", BEN))
    room.owner("/table/2/share").sees("Goat to 100 · 6 Mar 2026 · Ben wins").lacks("7 Mar")
    room.tablet(1).go("/table/1/share").sees("Goat to 100 · 6 Mar 2026 · Cy wins")


def test_the_shared_year_names_its_champion_and_two_awards(room):
    room.time = datetime(2027, 3, 1, tzinfo=UTC)
    year = [at(f"2026-0{month}-01T19:00", goat(R, target=10)) for month in (1, 2, 3)]
    room.seed(*year, at("2026-04-01T19:00", BEN), at("2027-01-05T19:00", goat(R, target=10)), tables=0)
    phone = room.owner().tap("League", "Earlier year")
    phone.tap("Share the league").sees("2026\nCy is the champion · 3 wins\n1. Cy, played 4, won 3")
    phone.sees("\nTook the goat most: Ann, 3 times\nMost wins in a row: Cy, 3").lacks("Best winning total")
    assert drawn(phone, "Cy is the champion") and drawn(phone, "Took the goat most: Ann, 3 times")


def test_a_shared_table_has_the_figures_that_order_it_and_always_its_leader(room):
    champion = "Zebedee Featherstonehaugh-Smythe"
    others = [won_by(f"Player {letter}") for letter in "ABCDEFGHIJKLM"]
    room.seed(won_by(champion), won_by(champion, "Ben", "Ann"), *others, tables=0)
    phone = room.owner().tap("League", "Sort by Player", "Share the league").sees("And 4 more players.")
    assert drawn(phone, champion) and drawn(phone, "Average finish") and not drawn(phone, "Rating")
    phone.tap("Back", "Sort by Rating", "Share the league").sees("As text")
    assert drawn(phone, "Rating") and drawn(phone, "Won")


def test_a_variant_is_called_by_its_own_name():
    hearts = GAMES["hearts"]
    maria = {"extras": {"KS": 10, "AS": 7}, "moon": "off", "passing": "right"}
    rules = [{}, {"jack": -10}, maria, maria | {"jack": -10, "target": 50}, maria | {"extras": {"KS": 10}}]
    titles = [variant_title(hearts, hearts.rules_type(**each)) for each in rules]
    assert titles == ["Hearts", "Omnibus", "Black Maria", "Black Maria", "Hearts"]
    assert variant_title(GAMES["goat"], GAMES["goat"].rules_type()) == "Goat"


def test_a_groups_year_is_shared_under_its_name(room):
    room.time = datetime(2027, 1, 9, tzinfo=UTC)
    phone = Street(room).founder(at("2026-05-01T19:00", CY), name="Thursday Goats").go("/").tap("Share the year")
    phone.sees("Thursday Goats · 2026\nCy is the champion · 1 win")
    assert drawn(phone, "Thursday Goats · 2026")
