from playwright.sync_api import expect

from tests.support.seed import goat, seed


def test_a_watcher_joins_in_japanese_with_its_small_font_and_chooses_german(server, device):
    seed(server.folder, [goat()])
    tablet = device(locale="ja-JP", size=(1024, 768))
    page = tablet.page
    page.goto(server.address)
    page.get_by_label("テーブルのコード").fill(server.table().code)
    page.get_by_role("button", name="観戦する").click()
    tablet.wake().tap("スコア表")
    tablet.sees("試合中")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert any(url.endswith("languages/ja/cjk.otf") for url in tablet.requests)

    tablet.go("/table/1/help")
    with page.expect_navigation(url="**/#/table/1/help"):
        tablet.tap("言語", "Deutsch")
    tablet.wake().sees("So geht Goat")
    tablet.tap("Sprache")
    tablet.sees("日本語")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert not any("NotoSansCJK" in url for url in tablet.requests)
    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("Keine Verbindung.")
