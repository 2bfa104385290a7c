import json

from tests.browser.group_journey import choose_file, scores_in_and_out
from tests.support.screen import starting
from tests.support.seed import goat, scorekeeper, stored
from tests.support.server import Server
from tests.support.table import R


def test_scores_go_in_and_out_on_the_server(server, device, tmp_path):
    empty = Server(tmp_path / "empty")
    try:
        scores_in_and_out(device(server.link_for(server.key, "table.test")), lambda: device(empty.link), tmp_path)
    finally:
        empty.kill()


def test_leaving_while_the_result_card_is_captured_does_not_hang_the_page(seated):
    phone = seated(goat(R, target=10))
    phone.tap("Share")
    download, back = (phone.button(name).element_handle() for name in ("Download picture", "Back"))
    download.evaluate("(download, back) => { download.click(); back.click(); }", back)
    phone.tap("Rematch")
    phone.sees("Round 1")


def test_a_conflict_is_shown_and_settled_before_anything_is_stored(seated, server, tmp_path):
    phone = seated(goat(R))
    backup = json.loads(scorekeeper("export", "--data-dir", server.folder))
    backup["matches"][0]["rounds"].append(R)
    (tmp_path / "backup.json").write_text(json.dumps(backup))
    phone.go("/data")
    choose_file(phone, tmp_path / "backup.json")
    phone.sees("Here already, with other contents", "Nothing new to import")
    phone.tap("Replace mine", "Import 1 match")
    phone.sees("Replaced 1 match")
    assert stored(server.folder)[0]["rounds"] == [R, R]


def test_history_is_filtered_and_follows_a_rename_a_merge_and_an_undone_delete(seated):
    phone = seated(*[goat((100, 1, 2, 3))] * 11, goat((100, 5, 9), players=["Ann", "Benny", "Cy"]))
    phone.go("/history")
    phone.tap("Older")
    phone.sees("Newer")
    phone.tap("Filter by player", "Benny")
    phone.lacks("Ben wins")
    phone.tap(starting("Open Goat"), "Menu", "Delete the match")
    phone.sees("Match deleted.")
    phone.lacks("Benny wins")
    phone.tap("Undo")
    phone.sees("Benny wins")
    phone.go("/players")
    phone.tap("Benny", "Merge with another player", "Ben", "Merge them")
    phone.sees("Wins: 12", "Chart of form")
    phone.tap("Dismiss", "Rename")
    phone.type("Name", "Benedict")
    phone.tap("Save name")
    phone.sees("Benedict", "Wins: 12")
    phone.go("/history")
    phone.sees("Benedict wins")
    phone.lacks("Benny")


def test_finishing_twice_and_opening_the_result_again_counts_one_win(seated, server):
    phone = seated(goat(R, target=10))
    phone.go("/table/1")
    phone.tap("Score sheet", starting("Round 1:"), "Delete round 1", "Change the result", "Dismiss", "Back")
    phone.play("Ann", "Ben", 13)
    phone.sees("Ben wins")
    phone.tap("Undo", "Dismiss")
    phone.play("Ann", "Di", 13)
    for _ in range(3):
        phone.sees("Di wins")
        phone.tap("Score sheet", "Back")
    phone.sees("Di wins")
    phone.go("/players")
    phone.tap("Di")
    phone.sees("Matches: 1", "Wins: 1")
    assert len(stored(server.folder)) == 1
