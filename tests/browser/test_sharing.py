import pytest
from PIL import Image

from tests.browser.group_journey import download, scores_in_and_out
from tests.support.seed import goat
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


@pytest.mark.long
def test_an_evening_of_36_matches_makes_a_picture_that_any_phone_can_draw(seated, tmp_path):
    people = [f"Player with a long name {number}" for number in range(14)]
    matches = [goat((100 + number, 50, 1, 20), players=people[number % 11 :][:4]) for number in range(36)]
    phone = seated(*matches)
    phone.go("/evening")
    phone.sees("30 earlier matches are not shown.", "And 2 more players.")
    assert 1500 < Image.open(download(phone, "Download picture", tmp_path / "evening.png")).height <= 4096
    phone.go("/")
    phone.tap("League", "Tonight", "Share the evening")
    phone.sees("30 earlier matches are not shown.")
    assert 1500 < Image.open(download(phone, "Download picture", tmp_path / "league.png")).height <= 4096
