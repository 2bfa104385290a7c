"""Several devices at one table, and devices that come and go."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from gettext import NullTranslations

from flet.controls.object_patch import ObjectPatch

from scorekeeper.i18n.locale import Locale
from scorekeeper.ui import app
from scorekeeper.ui.help import screen as guide
from scorekeeper.ui.host import Install
from tests.support.screen import FOUR, PHONE, SIX, hearts
from tests.support.seed import goat
from tests.support.story import Phone, Room
from tests.support.table import DATA, R
from tests.support.wire import walk

WON = goat(R, target=10)


def together(room, *taps):
    """Taps made at the same moment, on the screens as they are."""
    clicks = [phone.wire.click(phone.wire.button(name)) for phone, name in taps]

    async def all_at_once():
        await asyncio.gather(*clicks)

    room.run(all_at_once())
    room.settle()


def test_an_undo_that_reorders_the_scoreboard_does_not_freeze_it(room):
    phone, tablet = room.sit(goat()), room.tablet()
    phone.play("Di", "Cy", 2, 1, 4)
    tablet.sees_totals(Di=19)
    phone.tap("Undo")
    tablet.sees_totals(Ann=0, Ben=0, Cy=0, Di=0)
    phone.tap("Save round")
    tablet.sees_totals(Di=19)


def test_a_failure_in_flets_diff_is_logged_and_the_device_starts_afresh(room, monkeypatch, caplog):
    phone, diff = room.sit(goat()), ObjectPatch.from_diff

    def fail_once(*_, **__):
        monkeypatch.setattr(ObjectPatch, "from_diff", diff)
        raise IndexError("as keyed rows made it")

    monkeypatch.setattr(ObjectPatch, "from_diff", fail_once)
    room.expects_errors = True
    phone.tap("Queen of spades to Di", "4 hearts").sees("Di, total 0, this round 17")
    assert "starts afresh" in caplog.text


def test_a_screen_that_cannot_be_drawn_says_so_and_has_a_way_out(room, monkeypatch):
    monkeypatch.setattr(guide, "pages", lambda *_: 1 / 0)
    room.expects_errors = True
    room.sit(goat(R)).tap("Menu", "How to play").sees("could not be shown").tap("Back to the start").sees("Resume")


def test_a_rematch_on_one_phone_closes_the_menu_on_the_others(room):
    owner, a, b = room.sit(WON), room.scorer(), room.scorer()
    for phone in (owner, b):
        phone.tap("Menu").sees("Share the result")
    a.tap("Rematch")
    for phone in (owner, b):
        phone.lacks("Share the result").sees("Round 1")
    b.tap("Queen of spades to Ann")
    owner.sees("Ann, total 0, this round 13")


def test_a_correction_left_open_does_not_follow_the_table_into_its_next_match(room):
    a, b = room.sit(WON), room.scorer()
    b.tap("Score sheet", "Round 1", "Queen of spades to Ben")
    a.tap("Rematch")
    b.sees("The table has moved on", "Goat to 10", "Round 1").lacks("this round")


def test_two_phones_that_tap_rematch_together_start_one(room):
    a, b = room.sit(WON), room.scorer()
    together(room, (a, "Rematch"), (b, "Rematch"), (a, "Rematch"))
    assert len(room.stored()) == 2
    b.sees("Round 1")


def test_whoever_starts_second_is_told_and_replaces_nothing(room):
    a, b, at_home = room.sit(WON), room.scorer(), room.owner()
    b.tap("New game")
    at_home.tap("New game").name(["Uma", "Vic", "Wes"])
    a.tap("New game", "Start", "Queen of spades to Di")
    b.tap("Start").sees("Another match has just been started", "Di, total 0, this round 13")
    at_home.tap("Start").sees("Another match has just been started").tap("Start").sees("Uma, total 0")
    a.sees("Di, total 0, this round 13")
    assert len(room.stored()) == 3


def test_a_set_up_and_a_correction_outlive_a_restart(room):
    correcting, setting_up = room.sit(goat(R)), room.owner()
    correcting.tap("Score sheet", "Round 1", "Queen of spades to Ben")
    setting_up.tap("New game").name(["Uma", "Vic", "Wes"]).tap("House rules", "Target: 75")
    room.restart()
    correcting.sees("Not saved yet").tap("Save change").sees_totals(Ben=19)
    assert setting_up.value("Player 2") == "Vic"
    setting_up.tap("Start").sees("Goat to 75", "Round 1", "Wes, total 0")


def test_resuming_an_old_match_leaves_another_groups_result_on_their_tablet(room):
    room.seed(goat((100, 1, 2), players=["Uma", "Vic", "Wes"]), goat(R), tables=1)
    tablet = room.tablet()
    room.owner().tap("Resume Goat").sees_totals(Ann=17)
    tablet.sees("Vic wins").lacks("Ann")


def test_a_rematch_of_a_past_match_can_be_had_twice(room):
    room.seed(WON, tables=0)
    phone, first = room.owner(), room.stored()[0]["id"]
    for _ in range(2):
        phone.go(f"/match/{first}").tap("Rematch").play("Ann", "Cy", 4, 6, 3).sees("Cy wins")
    assert len(room.stored()) == 3


def test_two_phones_that_hear_the_same_call_agree_and_both_are_told_that_it_is_saved(room):
    a, b = room.sit(goat()), room.scorer()
    together(room, (a, "Queen of spades to Ann"), (b, "Queen of spades to Ann"))
    a.tap("4 hearts", "6 hearts", "3 hearts", "Jack of diamonds to Cy")
    together(room, (a, "Save round"), (b, "Save round"), (a, "Save round"))
    for phone in (a, b):
        phone.sees("Round 1 saved").lacks("Dismiss")
    assert room.rounds() == [R]


def test_two_phones_that_undo_together_take_back_one_round(room):
    a, b = room.sit(goat()), room.scorer()
    a.play("Ann", "Cy", 4, 6, 3).play("Ann", "Cy", 4, 6, 3)
    together(room, (a, "Undo"), (b, "Undo"))
    assert len(room.stored()[0]["rounds"]) == 1


def test_overwriting_shows_on_both_phones_and_undo_leaves_the_other_phones_word(room):
    a, b = room.sit(goat()), room.scorer()
    a.tap("Jack of diamonds to Cy", "Enter for Ben", "4 hearts")
    b.tap("Enter for Ben", "5 hearts").sees("You changed another phone’s entry: Ben’s hearts from 4 to 5")
    a.sees("Another phone changed Ben’s hearts from 4 to 5")
    a.tap("Undo").sees("Another phone has changed your last tap", "Ben, total 0, this round 5", "this round -10")
    a.tap("Undo").sees("Ben, total 0, this round 5").lacks("this round -10")


def test_six_players_each_enter_their_own_pile_on_their_own_phone(room):
    room.seed(goat(players=SIX))
    phones = {name: room.scorer().tap("Menu", "Whose phone is this?", f"Mine: {name}") for name in SIX}
    room.restart()
    for played in (1, 2):
        for phone in phones.values():
            phone.taps = 0
        phones["Eli"].tap("Queen of spades to Eli")
        for name, count in {"Fay": 4, "Ann": 2, "Eli": 0, "Cy": 5, "Ben": 0, "Di": 1}.items():
            phones[name].tap(hearts(count))
        phones["Ben"].tap("Jack of diamonds to Ben")
        phones["Di"].tap("Save round").sees_totals(Ann=2 * played, Ben=-10 * played, Eli=13 * played, Fay=4 * played)
        assert [phone.taps for phone in phones.values()] == [1, 2, 1, 2, 2, 1]
    assert not phones["Ben"].can_tap("Queen of spades to Ann") and not phones["Ben"].can_tap("Enter for Ann")
    assert phones["Ben"].tap("Menu", "Whose phone is this?", "Everyone’s").can_tap("Enter for Ann")


def test_a_correction_that_crosses_with_another_is_refused_but_not_one_that_crosses_with_a_new_round(room):
    a, b = room.sit(goat(R)), room.scorer()
    for phone, taker in ((a, "Ben"), (b, "Di")):
        phone.tap("Score sheet", "Round 1", f"Queen of spades to {taker}")
    a.tap("Save change", "Back")
    b.tap("Save change").sees("Someone else changed this match first").tap("Jack of diamonds to Di")
    a.play("Ann", "Cy", 4, 6, 3)
    b.tap("Save change")
    assert room.rounds() == [R | {"queen": 1, "jack": 3}, R]


def test_each_device_has_a_translator_of_its_own(room):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return f"{message}!!"

        def pgettext(self, context, message):
            return f"{message}!{context}"

    english = room.sit(goat())
    room.show = lambda *given: app.start(*given, Locale(Shouting()))
    loud = room.scorer().tap("4 hearts")
    english.tap("Enter for Ann", "5 hearts").lacks("!")
    loud.sees("Another phone changed Ann’s hearts from 4 to 5!goat!!", "Undo!!")


def test_a_name_with_no_font_has_a_stand_in_and_a_reason(room):
    room.host["install"] = install = Install(update=print)
    phone = room.sit(goat((100, 0, 5), players=["Ann", "田中", "Cy"])).sees("田中 wins")
    install.fontless = re.compile("[田中]")
    room.run(_call(room.services.live.reload))
    phone.sees("a number instead", "Player ").lacks("田中 wins")


def test_a_stand_in_gets_the_room_of_a_name_as_long(room):
    room.host["install"] = Install(update=print, fontless=re.compile("[田中]"))
    phone = room.sit(goat(players=["Ann", "田中", "Player 53", "Di"]))
    sizes = {node.get("value"): node["size"] for node in walk(phone.wire.page) if "size" in node}
    assert sizes["Player 52"] == sizes["Player 53"]


def test_hearing_again_of_a_missing_font_loses_no_tap_and_covers_no_refusal(room):
    room.host["install"] = install = Install(update=print, fontless=re.compile("[田中]"))
    phone = room.sit(goat(players=["Ann", "田中", "Cy", "Di"]))

    def hear_again():
        re.purge()
        install.fontless = re.compile("[田中]")
        room.run(_call(room.services.live.reload))
        room.settle()

    on_its_way = phone.wire.button("Queen of spades to Ann")
    hear_again()
    room.run(phone.wire.click(on_its_way))
    phone.sees("Ann, total 0, this round 13")
    phone.go("/new").tap("Goat").name(["Ann", "Ann", "Cy", "Di"]).tap("Start")
    said = phone.wire.labels()
    hear_again()
    assert phone.wire.labels() == said


async def _call(work):
    work()


def test_a_folder_of_version_1_opens_by_its_old_links_on_its_half_entered_round(tmp_path):
    shutil.copy(DATA / "v1" / "scores.sqlite3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "scores.sqlite3")) as released:
        keys = released.execute("SELECT scorer_key, watch_key FROM tables WHERE number = 7").fetchone()
    with closing(Room(tmp_path)) as room:
        phone, tablet = (Phone(room, key, "/", PHONE) for key in keys)
        phone.sees("Round 3", "Ann, total 18, this round 5", "Ben, total 8, this round 13")
        phone.tap("8 hearts", "Jack of diamonds to Eli", "Save round")
        tablet.sees_totals(Ann=23, Ben=29, Cy=-4, Di=4, Eli=9).tap("Score sheet").sees("Round 1:", "Eli arrives")


def test_unknown_pages_say_so(room):
    phone = room.sit(goat(players=FOUR))
    for route in ("/nowhere", "/table/9", "/match/x", "/table/1/entry/9", "/player/x", "/table/x"):
        phone.go(route).sees("Not found").go("/").sees("New game")


def test_undo_stays_in_its_round_and_one_that_takes_a_round_back_is_told_to_all(room, monkeypatch):
    monkeypatch.setattr("scorekeeper.ui.shell.late_tap_guard.UNDO_PAUSE", 0)
    a, b, tablet = room.sit(goat()).play("Ann", "Cy", 4, 6, 3), room.scorer(), room.tablet()
    b.tap("Queen of spades to Ben")
    a.tap("Queen of spades to Di")
    b.tap("Undo").sees("Another phone has changed your last tap")
    b.tap("Undo").sees("Undo goes no further back", "Ann, total 17", "Di, total 0, this round 13")
    a.tap("Undo", "Queen of spades to Cy", "Undo")
    assert room.rounds() == [R]
    a.tap("Enter for Ann").play("Ann", "Cy", 4, 6, 3).tap("Undo").sees("Undid round 2.")
    tablet.sees("Undid round 2.", "Ann, total 17")
    b.sees("Undid round 2.").tap("Menu", "Redo").sees("Round 3", "Ann, total 34")


def test_a_new_game_offers_the_only_table_though_it_is_busy_so_that_its_tablet_can_follow(room):
    phone, tablet = room.sit(goat(R)), room.tablet()
    phone.go("/").tap("New game", "Hearts", "Table 1 (in play)").name(FOUR).tap("Start")
    tablet.sees("Hearts to 100")
    assert [len(match["rounds"]) for match in room.stored()] == [1, 0]
