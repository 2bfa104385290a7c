"""What phones and old tablets do to the live table's page."""

import pytest
from playwright.sync_api import expect

from tests.support import phone as platform
from tests.support.chromium import SHORT_LIVED, launch_options
from tests.support.screen import Screen
from tests.support.seed import goat, seed
from tests.support.table import R


@pytest.fixture(scope="module")
def browser(playwright):
    return playwright.chromium.launch(**launch_options(playwright, SHORT_LIVED, *platform.WEBGL))


def test_an_old_iphone_draws_stays_awake_reconnects_and_goes_back(server, device):
    seed(server.folder, [goat(R)])
    phone = device(user_agent=platform.iphone_agent(15.1))
    phone.page.add_init_script(platform.BACKGROUND + platform.AS_AN_IPHONE)
    phone.open(server.link).go("/table/1")
    platform.holds_wake_lock(phone)

    phone.page.evaluate("phone.needsTap = true")
    platform.hide(phone)
    platform.hide(phone, False)
    platform.lose_webgl(phone)
    assert platform.is_drawn(phone)
    platform.holds_wake_lock(phone, False)
    phone.tap("Queen of spades to Ann")
    phone.sees("Ann, total 17, this round 13")
    platform.holds_wake_lock(phone)

    server.kill()
    expect(phone.page.get_by_text("Out of touch")).to_be_visible()
    server.start()
    expect(phone.page.get_by_text("Out of touch")).to_have_count(0)
    phone.sees("Ann, total 17, this round 13")

    phone.tap("Score sheet")
    phone.page.wait_for_url("**/sheet")
    phone.reload().tap("Back")
    phone.page.wait_for_url("**#/table/1")
    phone.sees("Queen of spades to Ann")
    for close in (phone.page.go_back, lambda: phone.tap("Close")):
        phone.tap("Menu")
        phone.page.wait_for_url("**?open")
        close()
        phone.lacks("How to play")
        phone.page.wait_for_url("**#/table/1")
    phone.page.go_back()
    phone.sees("New game")
    platform.holds_wake_lock(phone, False)


@pytest.mark.parametrize(("name", "build"), [("127.0.0.1", "wasm"), ("table.test", "wasm-heavy")])
def test_the_webassembly_build_draws_again_each_time_that_its_context_is_lost(server, device, name, build):
    seed(server.folder, [goat(R)])
    phone = device()
    phone.page.add_init_script(platform.BACKGROUND)
    phone.open(server.link_for(server.table().scorer_key, name)).sees("Ann, total 17")
    assert phone.page.evaluate("goat.build") == build
    for count in (4, 6):
        platform.lose_webgl(phone)
        before = platform.picture(phone)
        phone.tap(f"{count} hearts")
        assert platform.is_drawn(phone, unlike=before)


@pytest.mark.long
@pytest.mark.parametrize(
    ("script", "files"),
    [
        ("", ["/main.dart.wasm", "/main.dart.module.js", "/skwasm_heavy.js", "/skwasm_heavy.wasm"]),
        (platform.WITHOUT_WASM_GC, ["/main.dart.js", "/canvaskit.js", "/canvaskit.wasm"]),
    ],
    ids=["wasm", "js"],
)
def test_a_join_outlasts_failed_downloads_and_a_move_to_another_browser_until_it_leaves(server, device, script, files):
    seed(server.folder, [goat(R)])
    key = server.table().scorer_key
    scanner = device()
    scanner.page.add_init_script(script)
    failing = ["/join", *files]

    def answer(route):
        is_failing = failing and route.request.url.endswith(failing[0]) and not route.request.is_navigation_request()
        return route.abort() if is_failing else route.fallback()

    scanner.page.route("**/*", answer)
    scanner.page.goto(server.link_for(key, "table.test"))
    for reason in ["No answer", *["The app did not load"] * len(files)]:
        expect(scanner.page.get_by_text(reason)).to_be_visible()
        failing.pop(0)
        with scanner.page.expect_navigation():
            scanner.page.get_by_role("button", name="Try again").click()
    scanner.wake().sees("Queen of spades to Ann")

    scanner.open(server.link_for(key, "table.test"))
    assert key not in scanner.page.url
    safari = device(scanner.page.url, timezone_id="Pacific/Auckland")
    safari.sees("Queen of spades to Ann")
    assert {"name": "goat-zone", "value": "Pacific/Auckland"} in [
        {part: cookie[part] for part in ("name", "value")} for cookie in safari.page.context.cookies()
    ]
    safari.page.evaluate("location.assign('leave')")
    expect(safari.page.get_by_label("Table code")).to_be_visible()
    expect(safari.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("agent", "script"), [(14.1, ""), (17.0, "delete window.WebAssembly")])
def test_a_browser_too_old_is_told_the_version_needed_and_keeps_its_link(server, browser, agent, script):
    with browser.new_context(user_agent=platform.iphone_agent(agent)) as context:
        context.add_init_script(script)
        tablet = Screen(context.new_page())
        tablet.page.goto(server.link)
        expect(tablet.page.get_by_text("The app needs Safari 15")).to_be_visible()
        assert (tablet.page.url, tablet.crashes) == (server.link, [])
