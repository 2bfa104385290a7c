"""A dialog that closes takes the browser's history back, which must not cancel the page that it asked for."""

import time

from playwright.sync_api import expect

# Safari on a phone never sends it.
NO_BEFOREUNLOAD = 'addEventListener("beforeunload", (event) => event.stopImmediatePropagation())'


def slow_down(page, address):
    def answer_late(route):
        time.sleep(0.5)
        route.continue_()

    page.route(address, answer_late)


def test_a_language_is_changed_on_a_slow_network(server, device):
    phone = device().open(server.link_for(server.key, "table.test"))
    phone.tap("Menu", "Language")
    phone.page.wait_for_url("**?open")
    slow_down(phone.page, "**/language?*")
    phone.tap("Deutsch")
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    phone.wake().sees("Neues Spiel")


def test_the_owner_keeps_their_new_link_on_a_slow_network(server, device):
    owner = device().open(server.link_for(server.key, "table.test"))
    owner.tap("Menu", "Replace the owner’s link")
    owner.page.wait_for_url("**?open")
    slow_down(owner.page, "**/join")
    with owner.page.expect_event("load"):
        owner.tap("Replace it")
    owner.wake().sees("New game")


def test_an_iphone_on_its_way_to_the_owners_new_link_is_not_reloaded(server, device):
    owner = device()
    owner.page.add_init_script(NO_BEFOREUNLOAD)
    owner.open(server.link_for(server.key, "table.test"))
    owner.tap("Menu", "Replace the owner’s link")
    held = []
    owner.page.route(
        "**/join", lambda route: held.append(route) if route.request.method == "GET" else route.continue_()
    )
    owner.tap("Replace it")
    owner.page.wait_for_timeout(4000)  # Long enough for the old page to learn that its key no longer works.
    with owner.page.expect_event("load"):
        held[0].continue_()
    owner.wake().sees("New game")
