"""What showing the table on a tablet costs the static site. One phone takes every state of the relay in turn."""

import signal
from collections import defaultdict
from contextlib import ExitStack

from scorekeeper.hosts.site.build import build_site
from tests.benchmarks.clock import SETTLE, against, chromium, clocked, tap, took
from tests.support.ntfy import Ntfy
from tests.support.relay import messages_in_a_long_evening
from tests.support.screen import TABLET
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import cards_of, deals, sheet

TURNS, SAVES, PLAYED = 3, 4, 10
TROUBLES = {"dead": "cannot be reached", "hung": "Sending the latest", "refusing": "refused it"}


def measure(folder):
    times = _saves(folder)
    for trouble in TROUBLES:
        yield against(f"Relay {trouble}: a save, against sharing off", times[trouble], times["off"], 1.1)
    yield against("Relay well: a save on the tablet, against on the phone", times["tablet"], times["well"], 2.5)
    most = max(messages_in_a_long_evening(pause, first) for pause in (6, 25, 50) for first in (False, True))
    yield "Relay: messages for 80 rounds of Goat and three games of Goat ’n’ Goat", most, 200, most <= 200


def _saves(folder):
    times, relay = defaultdict(list), Ntfy(folder)
    rounds = [*map(cards_of, deals()[:PLAYED])]
    ann = sheet(*rounds, target=200).standings.totals[0]
    build_site(folder / "site", None, lambda _: None, relay=relay.address)

    def save(state):
        """An undone round comes back as it was entered, so it can be saved again."""
        if state == "well":
            tablet.sees(f"Round {PLAYED + 1}")
            tablet.page.evaluate(
                "words => void (window.seen = appears(() => nodeSaying(words)))", f"Ann, total {ann + 17},"
            )
        saved = tap(phone, "Save round", f"After round {PLAYED + 1}:")
        times[state].append(took(saved))
        if state == "well":
            times["tablet"].append(tablet.page.evaluate("seen") - saved[0])
        tap(phone, "Undo", f"After round {PLAYED}:")
        if state == "well":
            phone.page.wait_for_timeout(SETTLE)  # The tablet has odds to work out.

    def upset(trouble):
        if trouble == "refusing":
            relay.start("--auth-file", folder / "users.db", "--auth-default-access", "deny-all")
        else:
            relay.start().process.send_signal(signal.SIGSTOP if trouble == "hung" else signal.SIGKILL)

    with ExitStack() as stack, chromium() as browser:
        host, phone, tablet = StaticHost(folder / "site"), clocked(browser), clocked(browser, size=TABLET)
        stack.callback(host.stop)
        stack.callback(relay.start().kill)
        store_scores(phone.page, host, image_of(goat(*rounds, target=200)))
        phone.open(host.address).enter("Ann", "Cy", 4, 6, 3)
        tablet.open(phone.share())
        phone.tap("Back")
        for _ in range(SAVES):  # These warm up each page's code.
            save("well")
        times.clear()
        for _ in range(TURNS):
            for state in ("well", "off", "dead", "refusing", "hung"):
                if state in TROUBLES:
                    upset(state)
                elif state == "well":
                    relay.start()
                    tablet.page.evaluate("dispatchEvent(new Event('online'))")
                phone.tap("Menu", "Show on a tablet", *["Stop sharing"] * (state == "off"))
                phone.sees("Nothing is being sent" if state == "off" else TROUBLES.get(state, "went out"))
                phone.tap("Back")
                for _ in range(SAVES):
                    save(state)
    return times
