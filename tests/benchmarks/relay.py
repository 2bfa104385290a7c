"""What showing the table on a tablet costs the static site. A phone that shares takes turns with one that does not."""

import signal
from contextlib import ExitStack

from scorekeeper.hosts.site.build import build_site
from tests.benchmarks.clock import against, chromium, clocked, tap, took
from tests.support.ntfy import Ntfy
from tests.support.relay import messages_in_a_long_evening
from tests.support.screen import TABLET
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import cards_of, deals, sheet

WARM_UP, SAVES, PLAYED = 3, 9, 10
TROUBLES = {"dead": "cannot be reached", "refusing": "refused it", "hung": "Sending the latest"}


def measure(folder):
    relay, rounds = Ntfy(folder), [*map(cards_of, deals()[:PLAYED])]
    build_site(folder / "site", None, lambda _: None, relay=relay.address)
    with ExitStack() as stack, chromium() as browser:
        host, phone, alone = StaticHost(folder / "site"), clocked(browser), clocked(browser)
        stack.callback(host.stop)
        stack.callback(relay.start().kill)
        for screen in (phone, alone):
            store_scores(screen.page, host, image_of(goat(*rounds, target=200)))
            screen.open(host.address).enter("Ann", "Cy", 4, 6, 3)
        yield _followed(phone, alone, clocked(browser, size=TABLET), sheet(*rounds, target=200).standings.totals[0])
        for trouble, words in TROUBLES.items():
            if trouble == "refusing":
                relay.start("--auth-file", folder / "users.db", "--auth-default-access", "deny-all")
            else:
                relay.start().process.send_signal(signal.SIGSTOP if trouble == "hung" else signal.SIGKILL)
            phone.tap("Menu", "Show on a tablet", "Replace the link", "Replace it")  # So that it sends at once.
            phone.sees(words)
            phone.tap("Back")
            alone.tap("Menu", "How to play", "Back")
            sharing, off = zip(*([took(_save(screen)) for screen in (phone, alone)] for _ in range(SAVES)), strict=True)
            yield against(f"Relay {trouble}: a save, against sharing off", sharing, off, 1.1)
    most = max(messages_in_a_long_evening(pause, first) for pause in (6, 25, 50) for first in (False, True))
    yield "Relay: messages for 80 rounds of Goat and three games of Goat ’n’ Goat", most, 250, most <= 250


def _save(phone, then=lambda: None):
    """An undone round comes back as it was entered, so it can be saved again."""
    saved = tap(phone, "Save round", f"After round {PLAYED + 1}:")
    then()
    phone.tap("Undo")
    phone.sees(f"After round {PLAYED}:")
    return saved


def _followed(phone, alone, tablet, anns_total):
    tablet.open(phone.share())
    phone.tap("Back")
    there, here, seen = [], [], []
    for _ in range(WARM_UP + SAVES):
        tablet.sees(f"Ann, total {anns_total},")
        _save(alone)  # So that both phones' code is as warm. Meanwhile the tablet draws its chart and odds.
        expected = f"Ann, total {anns_total + 17},"
        tablet.page.evaluate("words => void (window.seen = appears(() => nodeSaying(words)))", expected)
        saved = _save(phone, lambda: seen.append(tablet.page.evaluate("seen")))
        here.append(took(saved))
        there.append(seen[-1] - saved[0])
    tablet.page.context.close()
    return against("Relay well: a save on the tablet, against on the phone", there[WARM_UP:], here[WARM_UP:], 2.5)
