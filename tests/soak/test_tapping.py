from random import Random

import pytest

from scorekeeper.ui import routes
from scorekeeper.ui.widgets.components import broken
from tests.support.screen import SIX
from tests.support.seed import goat, seed
from tests.support.table import R

# These leave the page, or hand over to the browser's own dialogs.
AVOIDED = ("BG Stats", "Choose a file", "Share text", "Share picture", "Copy text", "owner’s link", "Language")
BUTTONS = "flt-semantics[role=button]:not([aria-disabled=true])"
MOUNTAINS = {"game": "goat-n-goat", "players": SIX[:3], "rules": {"games": 3}, "rounds": [{"points": [1, 2, 3]}]}
HEARTS = {"game": "hearts", "players": SIX[:5]}


@pytest.mark.long
def test_random_tapping_shows_no_error_page_and_freezes_no_screen(server, device, size):
    rng = Random(8)
    seed(server.folder, [goat(R, R), goat(players=SIX, moon="choice"), MOUNTAINS, goat((100, 5, 5, 9)), HEARTS])
    phone = device(server.link, motion="no-preference")
    pages = [f"/{page}" for page in routes.PAGES if page != "player"]
    pages += [f"/table/{{}}/{page}{'/1' * (page == 'entry')}" for page in [*routes.MATCH_PAGES, "", ""]]
    for visit in range(size(1, 12) * len(pages)):
        phone.resize(rng.choice([(360, 640), (360, 640), (640, 360), (1024, 768)]))
        phone.go(pages[visit % len(pages)].format(rng.randint(1, 5)))
        for _ in range(size(6, 14)):
            phone.page.wait_for_timeout(rng.choice([0, 60, 150]))
            phone.page.evaluate(
                """([buttons, avoided, pick]) => {
                    const all = [...document.querySelectorAll(buttons)].filter(button =>
                        !avoided.some(words => (button.ariaLabel ?? button.textContent).includes(words)));
                    all[Math.floor(pick * all.length)]?.click(); }""",
                [BUTTONS, AVOIDED, rng.random()],
            )
        phone.page.wait_for_timeout(300)
        assert phone.is_whole(), phone.page.url
        for failure in (broken(), "Something went wrong", "encountered an error"):
            assert phone.said(failure).count() == 0
        phone.go(f"/table/{900 + visit}")
        phone.sees(f"There is no table {900 + visit}")
