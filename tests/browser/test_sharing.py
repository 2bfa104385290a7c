import pytest
from PIL import Image

from tests.browser.group_journey import download, scores_in_and_out
from tests.support.seed import goat
from tests.support.server import Server
from tests.support.table import R

# At that moment Python has the new button, and the screen still has the old one.
LOOK_AS_THE_PICTURE_ARRIVES = """() => {
  const heard = goat.heard;
  goat.heard = (bytes) => {
    heard(bytes);
    if (!new TextDecoder("latin1").decode(bytes).includes(".png#")) return;
    const buttons = [...document.querySelectorAll("[role=button]")];
    const button = buttons.find((node) => (node.ariaLabel || node.textContent) === "Download picture");
    window.seen ??= { disabled: button.ariaDisabled };
  };
}"""


def test_scores_go_in_and_out_on_the_server(server, device, tmp_path):
    empty = Server(tmp_path / "empty")
    try:
        scores_in_and_out(device(server.link_for(server.key, "table.test")), lambda: device(empty.link), tmp_path)
    finally:
        empty.kill()


def test_a_picture_is_not_offered_while_a_tap_on_it_would_be_lost(seated, tmp_path):
    phone = seated(goat(R, target=10))
    phone.page.evaluate(LOOK_AS_THE_PICTURE_ARRIVES)
    phone.tap("Share")
    assert phone.page.wait_for_function("window.seen").json_value() == {"disabled": "true"}
    assert Image.open(download(phone, "Download picture", tmp_path / "card.png")).format == "PNG"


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
