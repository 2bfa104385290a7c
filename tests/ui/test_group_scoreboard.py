"""The tablet that belongs to a group."""

# ruff: noqa: F811
from tests.support.screen import TABLET
from tests.ui.test_groups import route_of, street  # noqa: F401


def with_tablet(street):
    ann, ben = street.pair()
    route = route_of(ben.tap("Group", "Show on a tablet").sees("Whoever holds it is a member"))
    ben.go("/")
    return ann, ben, street.phone(route=route, size=TABLET), route


def test_one_scan_and_it_follows_whoever_scores_into_the_next_match(street):
    ann, ben, tablet, route = with_tablet(street)
    ann.play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Ann is scoring", "Ann, total 17, rank 4")
    ben.tap("Watch", "Take over scoring").play("Ann", "Cy", 4, 6, 3)
    tablet.sees("Cy wins", "Cy, 2 wins tonight", "This year", "Cy, played 2, won 2", "The next match appears here")
    ben.tap("Rematch")
    tablet.sees("Ben is scoring", "Ann, total 0")
    assert (tablet.taps, tablet.wire.route) == (0, route)
    ann.go("/members").sees("The scoreboard")


def test_it_scores_only_from_its_menu_and_is_the_scoreboard_again_when_taken_over_from(street):
    ann, _, tablet, route = with_tablet(street)
    tablet.sees("Ann is scoring").lacks("Take over scoring").tap("Menu", "Take over scoring").play("Ann", "Cy", 4, 6, 3)
    ann.sees("Ann, total 17, rank 4").tap("Take over scoring")
    tablet.sees("Ann is scoring").lacks("Take over scoring")
    assert tablet.wire.route == route
    tablet.tap("Menu", "Home", "Show it").sees("Ann, total 17")


def test_with_two_tables_it_asks_which_once(street):
    ann, ben, tablet, _ = with_tablet(street)
    ben.start(["Eli", "Fay", "Gus", "Hal"])
    tablet.sees("Which table is this?").tap("Ann, Ben, Cy, Di")
    ben.play("Eli", "Gus", 4, 6, 3)
    tablet.sees("Ann, total 0").lacks("Eli")
    ann.play("Ann", "Cy", 4, 6, 3).play("Ann", "Cy", 4, 6, 3).tap("Rematch")
    tablet.sees("Ann, total 0").lacks("Which table")


def test_last_weeks_unfinished_match_is_not_in_play(street):
    _, _, tablet, _ = with_tablet(street)
    tablet.sees("Ann, total 0")
    street.room.wait(0.5)  # For the others' answers to its hello.
    street.room.later(days=7)
    tablet.tap("Menu", "Close").sees("Cy wins", "Wins on 14 Mar 2026", "Last heard on 14 Mar 2026").lacks(
        "Ann, total 0"
    )


def test_it_shows_mountains_as_they_are_claimed(street):
    ann, _, tablet, _ = with_tablet(street)
    ann.go("/").start(["Ann", "Ben", "Cy"], "Goat ’n’ Goat")
    tablet.sees("Goat ’n’ Goat")
    ann.tap("Red 5 mountain")
    tablet.sees("Red 5 mountain")


def test_it_says_when_it_may_be_out_of_date(street):
    ann, _, tablet, _ = with_tablet(street)
    street.signal(tablet.sees("Ann is scoring"), False)
    tablet.sees("may be out of date", "Ann, total 0")
    street.signal(tablet, True)
    tablet.lacks("out of date")
    ann.go("/members").tap("Menu", "Replace the link", "Replace it")
    tablet.sees("Scan the new code")
    tablet.go(route_of(ann.tap("Show on a tablet"))).sees("Ann is scoring")
