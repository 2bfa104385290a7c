"""The result, History and the league after years of play, on a server and on the static site."""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack
from random import Random

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site.build import build_site
from scorekeeper.store.database import Database
from scorekeeper.store.listing import ALL_TIME
from tests.benchmarks.clock import against, chromium, clocked, serving, tap, took
from tests.benchmarks.handset import KEEPING, Handset
from tests.support.seasons import weekly
from tests.support.seed import goat, image_of, seed
from tests.support.static import StaticHost, store_scores
from tests.support.table import Scorer

FEW, SOME, MANY = 10, 500, 5000
TURNS = 7
REST = 300
IN_PLAY = goat(target=10)
PEOPLE = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"]
WATCH = """() => {
    let last = performance.now();
    self.longest = 0;
    setInterval(() => { const now = performance.now(); longest = Math.max(longest, now - last); last = now; });
}"""
"""In Python's worker, where a tap would wait as long as this timer does."""


def _past(size):
    """Ten on one evening of each week. None of this reads a match's rounds, so each has one."""
    rng = Random(size)
    played = [goat((100, *rng.sample(range(100), 3)), players=rng.sample(PEOPLE, 4)) for _ in range(size)]
    return weekly(played, each=10)


def _screens(phones, title):
    """Each phone is at a table, with one round to play."""
    times = defaultdict(list)
    for _ in range(1 + TURNS):
        for size, phone in phones.items():
            phone.page.bring_to_front()
            phone.enter("Ann", "Cy", 4, 6, 3)
            times["result", size].append(took(tap(phone, "Save round", "winner. rating", REST)))
            phone.go("/")
            times["History", size].append(took(tap(phone, "History", "won the evening", REST)))
            phone.tap("Back", "Play again")
    for screen, name in (("result", "the result with its ratings"), ("History", "opening History")):
        measure = f"{title}: {name}, {MANY:,} matches against {FEW}"
        yield against(measure, times[screen, MANY][1:], times[screen, FEW][1:], 1.25)


def _all_time(phones, title):
    times = defaultdict(list)
    for phone in phones.values():
        phone.page.bring_to_front()
        phone.go("/league")
    for _ in range(1 + TURNS):
        for size, phone in phones.items():
            phone.page.bring_to_front()
            phone.tap("Tonight")
            phone.sees("No results yet")
            times[size].append(took(tap(phone, "All time", "Chart of the rating", REST)))
    yield against(
        f"{title}: the all-time league, {MANY:,} matches against {SOME}", times[MANY][1:], times[SOME][1:], 12
    )
    yield f"{title}: the all-time league of {MANY:,}, with no rating stored", f"{times[MANY][0]:,.0f} ms", "", None


def _served(folder, sizes, measure):
    with ExitStack() as stack, chromium() as browser:
        phones = {}
        for size in sizes:
            seed(folder / str(size), [IN_PLAY])
            seed(folder / str(size), _past(size), tables=0)
            phones[size] = clocked(browser).open(serving(stack, folder / str(size)).link)
            phones[size].go("/table/1" if measure is _screens else "/")
        yield from measure(phones, "Server")


def _on_the_site(folder, sizes, measure):
    build_site(folder / "site", None, lambda _: None)
    with sync_playwright() as playwright, ExitStack() as stack:
        phones = {}
        for size in sizes:
            stack.callback((host := StaticHost(folder / "site")).stop)
            matches = [] if measure is _all_time else [IN_PLAY]
            handset = Handset(playwright, folder / str(size), host).install(image_of(*matches, past=_past(size)))
            phones[size] = stack.enter_context(handset.switched_on()).open(host.address)
        yield from measure(phones, "Static site")


def server_screens(folder):
    yield from _served(folder, (FEW, MANY), _screens)


def server_league(folder):
    yield from _served(folder, (SOME, MANY), _all_time)


def site_screens(folder):
    yield from _on_the_site(folder, (FEW, MANY), _screens)


def site_league(folder):
    yield from _on_the_site(folder, (SOME, MANY), _all_time)


def site_wait(folder):
    """From a first start, so that loading openskill is in it."""
    build_site(folder / "site", None, lambda _: None)
    with sync_playwright() as playwright, ExitStack() as stack:
        stack.callback((host := StaticHost(folder / "site")).stop)
        phone = stack.enter_context(Handset(playwright, folder / "profile", host).switched_on())
        store_scores(phone.page, host, image_of(goat((20, 1, 2, 3), target=10), past=_past(MANY)))
        phone.open(host.address).page.wait_for_timeout(KEEPING)
        phone.tap("Play again")
        phone.sees("Ann, total 0")
        worker = next(worker for worker in phone.page.workers if worker.url.endswith("python.js"))
        worker.evaluate(WATCH)
        phone.page.wait_for_timeout(25_000)
        longest = worker.evaluate("longest")
        phone.enter("Ann", "Cy", 4, 6, 3)
        assert took(tap(phone, "Save round", "winner. rating")) < 3000, "The ratings were not finished"
    yield f"Static site: a tap's longest wait while {MANY:,} are rated", f"{longest:.0f} ms", "50 ms", longest <= 50


async def _held(work):
    """The longest for which the event loop was held."""
    working, turns = asyncio.create_task(work), [time.perf_counter()]
    while not working.done():
        await asyncio.sleep(0)
        turns.append(time.perf_counter())
    await working
    return max(map(float.__sub__, turns[1:], turns)) * 1000


def server_wait(folder):
    owner = Scorer.over(Database.in_folder(folder))
    owner.take_in(_past(MANY))
    longest = owner.run(_held(owner.club.league.course(owner.key, "", ALL_TIME)))
    yield f"Server: a tap's longest wait while {MANY:,} are rated", f"{longest:.0f} ms", "50 ms", longest <= 50
    owner.close()
