from tests.browser.group_journey import scores_in_and_out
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
