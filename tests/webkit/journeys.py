"""A round in WebKit, the engine of every browser on an iPhone: `make test-webkit`, on Debian."""

import glob
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.screen import FOUR
from tests.support.seed import scorekeeper
from tests.support.static import StaticHost

FIND = """return [...document.querySelectorAll(arguments[0])].find(node =>
    (node.getAttribute("aria-label") ?? node.textContent)[arguments[2] ? "includes" : "startsWith"](arguments[1]))"""


class WebKit:
    def __init__(self):
        options = webdriver.WebKitGTKOptions()
        (options.binary_location,) = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[:1]
        options.add_argument("--automation")
        self.driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver"))
        self.driver.set_window_size(420, 800)

    def wait(self, script, *given):
        return WebDriverWait(self.driver, 120).until(lambda driver: driver.execute_script(script, *given), str(given))

    def wake(self):
        self.driver.execute_script(
            "arguments[0].click()", self.wait("return document.querySelector('flt-semantics-placeholder')")
        )
        self.wait("return !document.getElementById('loading')")

    def tap(self, *names):
        for name in names:
            button = self.wait(FIND, "flt-semantics[role=button]:not([aria-disabled=true])", name, False)
            self.driver.execute_script("arguments[0].click()", button)

    def sees(self, words):
        self.wait(FIND, "flt-semantics", words, True)

    def score_a_round(self, link, name):
        self.driver.get(link)
        self.wake()
        self.tap("New game")
        for seat, player in enumerate(FOUR, 1):
            field = self.wait(FIND, "input", f"Player {seat}", False)
            field.click()
            self.driver.execute_async_script("setTimeout(arguments[0], 500)")
            field.send_keys(player)
            self.driver.execute_async_script("setTimeout(arguments[0], 500)")
        self.tap("Start", "Queen of spades to Ann", "4 hearts", "6 hearts", "3 hearts", "Jack of diamonds to Cy")
        self.sees("Cy, total 0, this round -7")
        self.tap("Save round")
        self.sees("Ann, total 17")
        self.driver.refresh()
        self.wake()
        self.sees("Cy, total -7")
        pictures = Path(__file__).parents[2] / "screens"
        pictures.mkdir(exist_ok=True)
        self.driver.save_screenshot(pictures / f"webkit-{name}.png")


@pytest.fixture
def webkit():
    browser = WebKit()
    yield browser
    browser.driver.quit()


def test_a_round_on_the_server(webkit, server):
    webkit.score_a_round(server.link, "server")


def test_a_round_on_the_static_site(webkit, tmp_path):
    scorekeeper("build-site", tmp_path)
    host = StaticHost(tmp_path)
    try:
        webkit.score_a_round(host.address, "site")
        webkit.tap("Queen of spades to Ann")
        webkit.sees("Ann, total 17, this round 13")
        webkit.driver.get("about:blank")
        webkit.driver.get(host.address)
        webkit.wake()
        webkit.sees("Ann, total 17, this round 13")
    finally:
        host.stop()
