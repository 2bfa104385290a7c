"""The screens that only the static site has, in the order of a group's first night, through the real relay."""

import re
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site import build
from scorekeeper.i18n.cards import card_name
from scorekeeper.i18n.languages import translator
from scorekeeper.i18n.locale import speaking
from tests.browser.conftest import PERSISTED
from tests.contact.camera import cut_off, new_screen
from tests.support.chromium import SHORT_LIVED, launch_options
from tests.support.ntfy import Ntfy
from tests.support.screen import FOUR, PHONE, TABLET
from tests.support.seasons import season, weekly
from tests.support.seed import image_of
from tests.support.static import StaticHost, store_scores

PATIENCE = 70_000


def tour(language):
    """Yields each scene's name, and the screen that is showing it."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        relay = Ntfy(Path(folder))
        stack.callback(relay.kill)
        relay.start()
        build.build_site(Path(folder) / "site", None, lambda _: None, relay=relay.address)
        host = StaticHost(Path(folder) / "site")
        stack.callback(host.stop)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(**launch_options(playwright, SHORT_LIVED))
        ann, ben, tablet = (
            new_screen(browser, size, language, reduced_motion="reduce") for size in (PHONE, PHONE, TABLET)
        )
        ann.page.add_init_script(PERSISTED)
        matches = [match | {"players": FOUR} for match in season(12)]
        store_scores(ann.page, host, image_of(past=weekly(matches)))
        for screen in (ann, ben, tablet):
            screen.page.set_default_timeout(PATIENCE)
        try:
            yield from _night(ann, ben, tablet, host, relay, language)
        except PlaywrightTimeout as stuck:
            yield from (("stuck", ann), ("stuck-too", ben))
            print(stuck)


def _night(ann, ben, tablet, host, relay, language):
    words = translator(language)

    def tap(screen, message, context=None, **facts):
        said = words.pgettext(context, message) if context else words.gettext(message)
        parts = (re.escape(facts.get(part[1:-1], part)) for part in re.split(r"(\{\w+\})", said))
        button = screen.button(re.compile("^" + re.sub(r"\\\{\w+\\\}", ".+", "".join(parts)))).first
        button.click(force=True)  # After a resize, Playwright takes a menu's backdrop to be on top of it.
        screen.page.wait_for_timeout(600)

    def play(screen, queen, jack):
        screen.tap(*(words.npgettext("goat", "{count} heart", "{count} hearts", n).format(count=n) for n in (4, 6, 3)))
        with speaking(language):
            cards = {card_name("queen"): queen, card_name("jack"): jack}
        for card, name in cards.items():
            tap(screen, "{card} to {name}", "goat", card=card, name=name)
        tap(screen, "Save round")

    def link(screen, kind):
        said = screen.said(re.compile(f"#/{kind}/")).first
        return re.search(r"http[!-~]+", said.get_attribute("aria-label") or said.text_content())[0]

    def start(screen, address):
        cut_off(screen.open(address))
        screen.page.get_by_role("button").first.wait_for(state="attached")

    start(ben, host.address)
    yield "first-visit", ben
    start(ann, host.address)
    yield "home", ann
    tap(ann, "Menu")
    yield "home-menu", ann
    tap(ann, "Start a group")
    ann.type(words.gettext("Group name"), "Thursday Goats")
    yield "group-start", ann
    tap(ann, "Start")
    ann.button(words.gettext("Keep them private")).wait_for(state="attached")
    yield "group-bring", ann
    ann.button(re.compile(r"\d")).click()
    address = link(ann, "group")
    yield "group-invite", ann
    ben.go(address.partition("#")[2])
    ben.sees("Thursday Goats")
    yield "group-join", ben
    tap(ben, "Join")
    ben.sees("Ben")
    yield "group-who", ben
    tap(ben, "I am {name}", name="Ben")
    tap(ann, "Done")
    tap(ann, "Choose")
    tap(ann, "I am {name}", name="Ann")
    tap(ben, "Group")
    tap(ben, "Show on a tablet")
    yield "group-tablet-code", ben
    start(tablet, link(ben, "group"))
    tablet.sees("Ben")
    yield "scoreboard-between", tablet
    tap(ben, "Back")
    yield "group-page", ben
    tap(ben, "Menu")
    tap(ben, "Leave the group")
    yield "group-leave", ben
    tap(ben, "Cancel")
    tap(ben, "Back")
    tap(ann, "Play again")
    play(ann, "Ann", "Cy")
    play(ann, "Di", "Ben")
    ben.sees(words.gettext("Enter my pile"))
    yield "group-home", ben
    yield "scoreboard-in-play", tablet
    tap(ben, "Watch")
    yield "group-watch", ben
    tap(ben, "Enter my pile")
    tap(ben, "Jack of {suit}", "card")
    yield "group-pile", ben
    ben.page.context.set_offline(True)
    ben.page.wait_for_timeout(1000)
    yield "group-pile-offline", ben
    tap(ben, "Back")
    tap(ben, "Take over scoring")
    play(ben, "Cy", "Di")
    play(ann, "Ben", "Di")
    ben.page.context.set_offline(False)
    ben.sees(words.gettext("Two versions"))
    yield "group-disputed", ben
    tap(ben, "Choose")
    yield "group-versions", ben
    ben.go("/")
    ben.button(re.compile("^Thursday Goats")).click()
    yield "group-switch", ben
    tap(ann, "Take over scoring")
    tap(ann, "Menu")
    yield "match-menu", ann
    tap(ann, "Show on a tablet")
    tap(ann, "A link for a guest, who can only watch")
    tap(ann, "Start sharing")
    address = link(ann, "watch")
    yield "tablet-share", ann
    start(ben, address)
    ben.sees("Cy")
    yield "tablet-board", ben
    relay.kill()
    ben.sees(words.gettext("No connection, trying again"))
    yield "tablet-lost", ben
    yield "scoreboard-lost", tablet
    ann.go("/members")
    tap(ann, "Menu")
    tap(ann, "Replace the link")
    yield "group-replace", ann
    tap(ann, "Replace it")
    yield "group-replaced", ann
    ann.go("/")
    yield "group-offline", ann
