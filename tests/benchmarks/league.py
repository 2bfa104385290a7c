"""The result, History and the league after years of play, on a server and on the static site."""

import asyncio
import gc
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import cache
from math import ceil
from random import Random

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site.build import build_site
from scorekeeper.services.league import CHECKPOINT_EVERY, WRITTEN_TOGETHER
from scorekeeper.store.database import FILE_NAME, Database
from scorekeeper.store.listing import ALL_TIME
from tests.benchmarks.clock import against, chromium, clocked, serving, tap, took
from tests.benchmarks.handset import KEEPING, Handset
from tests.benchmarks.screens import ROUND
from tests.support.seasons import weekly
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import Scorer

FEW, SOME, MANY = 10, 500, 5000
TURNS = 5
REST = 300
PEOPLE = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"]
WATCH = """(writes) => {
    let last = performance.now();
    self.longest = 0;
    setInterval(() => { const now = performance.now(); longest = Math.max(longest, now - last); last = now; }, 4);
    const ask = goat.ask;
    return new Promise((done) => {
        goat.ask = (...question) => { if (--writes === 0) done(longest); return ask(...question); };
        setTimeout(done, 90_000);
    });
}"""
"""In Python's worker, where a tap would wait as long as this timer does, until so many writes of ladders."""


@cache
def _image(size):
    """Ten matches on one evening of each week. None of this reads a match's rounds, so each has one."""
    rng = Random(size)
    played = [goat((100, *rng.sample(range(100), 3)), players=rng.sample(PEOPLE, 4)) for _ in range(size - 1)]
    return image_of(past=weekly([*played, goat((20, 1, 2, 3), target=10)], each=10))


def _play_again(phone):
    """A match that its first round will end, up to the Save."""
    for step in (("Play again", "Ann, total 0"), *ROUND):
        tap(phone, *step, rest=0)


def _screens(phones, title):
    times = defaultdict(list)
    for _ in range(1 + TURNS):
        for size in (FEW, MANY):
            _play_again(phone := phones[size])
            times["result", size].append(took(tap(phone, "Save round", "winner", REST)))
            phone.go("/")
            times["History", size].append(took(tap(phone, "History", "won the evening", REST)))
            tap(phone, "Back", "Play again", REST)
    for screen, name in (("result", "the result"), ("History", "opening History")):
        measure = f"{title}: {name}, {MANY:,} matches against {FEW}"
        yield against(measure, times[screen, MANY][1:], times[screen, FEW][1:], 1.25)


def _all_time(phones, title):
    times = defaultdict(list)
    for size in (SOME, MANY):
        times[size].append(took(tap(phones[size], "League", "Chart of the rating")))
    for _ in range(TURNS):
        for size in (SOME, MANY):
            tap(phones[size], "Tonight", "No results yet", 0)
            times[size].append(took(tap(phones[size], "All time", "Chart of the rating", REST)))
    tap(phones[MANY], "Back", "Play again", 0)
    measure = f"{title}: the all-time league, {MANY:,} matches against {SOME}"
    yield against(measure, times[MANY][1:], times[SOME][1:], 12)
    yield f"{title}: the first ratings after {MANY:,} matches are imported", f"{times[MANY][0] / 1000:.1f} s", "", None


def _folder_with(folder, size):
    folder.mkdir()
    (folder / FILE_NAME).write_bytes(_image(size))
    return folder


def server(folder):
    with ExitStack() as stack, chromium() as browser:
        servers = {size: serving(stack, _folder_with(folder / str(size), size)) for size in (FEW, SOME, MANY)}
        phones = {size: clocked(browser).open(each.link) for size, each in servers.items()}
        yield from _all_time(phones, "Server")
        yield from _screens(phones, "Server")


@contextmanager
def _on_the_site(folder, *sizes):
    build_site(folder / "site", None, lambda _: None)
    with sync_playwright() as playwright, ExitStack() as stack:
        stack.callback((host := StaticHost(folder / "site")).stop)
        phones = {}
        for size in sizes:
            phone = stack.enter_context(Handset(playwright, folder / str(size), host).switched_on())
            store_scores(phone.page, host, _image(size))
            phones[size] = phone.open(host.address)
        phone.page.wait_for_timeout(KEEPING)
        yield phones


def site(folder):
    with _on_the_site(folder, FEW, SOME, MANY) as phones:
        yield from _all_time(phones, "Static site")
        yield from _screens(phones, "Static site")


def site_wait(folder):
    with _on_the_site(folder, MANY) as phones:
        tap(phone := phones[MANY], "Play again", "Ann, total 0")
        worker = next(worker for worker in phone.page.workers if worker.url.endswith("python.js"))
        longest = worker.evaluate(WATCH, ceil(MANY / CHECKPOINT_EVERY / WRITTEN_TOGETHER))
    assert longest, "The ratings were not finished"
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
    owner = Scorer.over(Database.in_folder(_folder_with(folder / "data", MANY)))
    gc.collect()
    gc.freeze()  # As a server does once it has started.
    longest = owner.run(_held(owner.services.league.course(owner.key, "", ALL_TIME)))
    yield f"Server: a tap's longest wait while {MANY:,} are rated", f"{longest:.0f} ms", "50 ms", longest <= 50
    owner.close()
