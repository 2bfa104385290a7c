"""What the screens of a match say in their rarer states."""

import re

import pytest

from scorekeeper.ui.host import Install
from tests.support.screen import FOUR, SIX
from tests.support.seed import goat
from tests.support.table import R
from tests.support.wire import walk
from tests.ui.test_groups import street  # noqa: F401

EIGHT = [*SIX, "Gus", "Hal"]
TIED_MOUNTAINS = {
    "game": "goat-n-goat",
    "players": FOUR[:3],
    "rounds": [{"mountains": [["R5"], ["B5"], ["G3"]], "penalties": [0, 0, 0]}],
}


def test_in_a_tie_break_only_the_tied_can_lead_standing_up_or_lying_flat(room):
    phone, tablet = room.sit(TIED_MOUNTAINS), room.tablet()
    phone.tap("One more game", "Enter for Cy", "Green 9 mountain", "Enter for Ben", "Red 3 mountain")
    standings = ("Ben, total 8, rank 1. in the lead", "Ann, total 5, rank 2. 3 behind", "Cy, total 12, rank 3. cannot")
    tablet.sees(*standings)
    tablet.tap("Lying flat").sees("Tie-break", "Only Ann or Ben can win", *standings)


def test_an_own_phone_whose_player_leaves_says_so_and_watches_until_it_is_given_to_someone(room):
    phone, own = room.sit(goat(R)), room.scorer().tap("Menu", "Whose phone is this?", "Mine: Di")
    phone.tap("Menu", "Someone arrives or leaves", "Remove Di", "Carry on")
    own.sees("not playing in this match, so your phone only watches", "Ann, total 17, rank 3").lacks(
        "Save round", "Undo"
    )
    own.tap("Whose phone is this?", "Everyone’s").sees("Save round").lacks("only watches")


@pytest.mark.parametrize(
    ("match", "taps"),
    [
        (goat(R, target=10), ["Play on", "To 50"]),
        (goat(R) | {"status": "stopped"}, ["Play on"]),
        (goat(R) | {"status": "abandoned"}, ["Menu", "Play on"]),
        (TIED_MOUNTAINS, ["One more game"]),
    ],
)
def test_a_match_from_history_that_goes_on_gets_a_table(room, match, taps):
    room.seed(match, tables=0)
    phone = room.owner(f"/match/{room.stored()[0]['id']}").tap(*taps)
    phone.tap("Menu").sees("Invite phones and tablets")
    assert phone.wire.route.startswith("/table/1")


def test_back_after_switching_to_other_scores_leads_home(street):  # noqa: F811
    ann, _ben = street.pair()
    ann.go("/start").type("Group name", "Family").tap("Start", "Done")
    ann.go("/table/9").sees("New game").lacks("Not found")


def test_a_font_that_turns_out_to_be_missing_interrupts_no_typing(room):
    room.host["install"] = install = Install(update=print)
    phone = room.owner().tap("New game", "Goat").name(["Ann", "田"])
    field = phone.wire.field("Player 2")["_i"]

    async def hear():
        install.fontless = re.compile("[田中]")
        room.services.live.reload()

    room.run(hear())
    room.settle()
    assert phone.wire.field("Player 2")["_i"] == field
    phone.name(["Ann", "田中", "Cy", "Di"]).tap("Start").sees("Ann, total 0", re.compile(r"^Player \d\d$"))


def test_the_number_pad_has_eight_rows_in_view_and_names_the_one_being_typed(room):
    phone = room.sit({"game": "other", "players": EIGHT, "rounds": [{"points": [1] * 8}]}, size=(360, 560))
    phone.tap("Score sheet", "Round 1", *["Next player"] * 7, "5").sees("Hal’s points?", "Points for Hal: 5")
    tiles = [
        node for node in walk(phone.wire.page) if node.get("content", {}).get("label", "").startswith("Points for")
    ]
    assert len(tiles) == 8
    assert sum(tile["height"] for tile in tiles) / 2 < 330  # In two columns, above the keys.
    phone.tap("Save change").sees_totals(Hal=5)


@pytest.mark.parametrize(("points", "scrolls_sideways"), [(120, False), (-99_999, True)])
def test_a_sheet_scrolls_sideways_only_when_its_figures_would_be_cut(room, points, scrolls_sideways):
    phone = room.sit({"game": "other", "players": EIGHT, "rounds": [{"points": [points] * 8}]}).tap("Score sheet")
    assert any(node.get("_c") == "Row" and "scroll" in node for node in walk(phone.wire.page)) == scrolls_sideways


def drawn(phone):
    return {node["value"]: node for node in walk(phone.wire.page) if node.get("_c") == "Text" and "value" in node}


def test_lying_flat_a_long_name_is_whole_where_there_is_room(room):
    name = "Christopher Featherstonehaugh"
    room.seed(goat(R, players=[name, *FOUR[1:]]))
    assert name in drawn(room.tablet().tap("Lying flat"))


def test_on_a_low_screen_no_button_of_a_tied_result_is_cut(room):
    phone = room.sit(goat((20, 0, 0, 6), target=10), size=(640, 340))
    words = drawn(phone)["One more round"]
    assert words["max_lines"] == 2 or words["size"] < 16


def test_the_offer_of_a_backup_on_a_result_never_scrolls_behind_rematch(room):
    room.host["install"] = Install(update=print)
    phone = room.sit(goat((20, 0, 1, 2, 3, 0), players=SIX, target=10), size=(360, 560)).sees("Back up")
    scrolled = [inner for node in walk(phone.wire.page) if "scroll" in node for inner in walk(node)]
    assert scrolled
    assert "Back up" not in [node.get("value") for node in scrolled]


@pytest.mark.parametrize(
    ("game", "taps"),
    [("goat", ["Queen of spades to Ann"]), ("goat-n-goat", ["Red 9 mountain", "Blue 4 mountain"]), ("other", "13")],
)
def test_the_menu_clears_a_half_entered_round_and_undo_brings_it_back(room, game, taps):
    phone = room.sit({"game": game, "players": FOUR}).tap("Menu").lacks("Clear what is entered").tap("Close", *taps)
    other = room.scorer()
    for _ in range(2):
        other.tap("Menu", "Clear what is entered").sees("Cleared. Undo brings it back.")
        phone.lacks("this round")
        other.tap("Undo")
        phone.sees("Ann, total 0, this round 13")


def test_the_menu_clears_a_round_that_undo_handed_back(room):
    phone = room.sit(goat()).play("Ann", "Cy", 4, 6, 3).tap("Undo").sees("this round 17")
    phone.tap("Menu", "Clear what is entered").lacks("this round").sees("Ann’s hearts?")


def test_a_tie_is_settled_by_naming_the_winner_which_can_be_changed_and_taken_back(room):
    phone, tablet = room.sit(TIED_MOUNTAINS), room.tablet()
    assert not phone.tap("Name the winner").can_tap("Cy")
    phone.tap("Ben").sees("Ben wins", "Ann, total 5, rank 2").lacks("One more game")
    tablet.sees("Ben wins", "Ben, total 5, rank 1")
    phone.tap("Change the winner", "Ann").sees("Ann wins")
    phone.tap("Change the winner", "Share the win instead").sees("Ann and Ben share the win", "One more game")
    phone.tap("Name the winner", "Ben", "Undo").sees("Ann and Ben share the win")
