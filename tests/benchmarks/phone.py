"""The static site: against a one-button site, with years of scores against none, and through a long evening."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from statistics import median

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site.build import build_site
from tests.benchmarks import floor
from tests.benchmarks.clock import SETTLE, STAGES, against, tap, took
from tests.benchmarks.handset import KEEPING, Handset
from tests.benchmarks.screens import ROUND
from tests.support.seasons import season, weekly
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost
from tests.support.table import R

YEARS, SLOWER = 5000, 4
STARTS = 7
PARTS = "Python and storage", "Flutter’s frame", "painting it"
IN_PLAY = goat(R, target=9999)


@contextmanager
def _handsets(folder, *names):
    """`floor` has the counter, `new` one match in play, and `old` the same after years of others."""
    images = {"floor": lambda: None, "new": lambda: image_of(IN_PLAY), "old": lambda: image_of(IN_PLAY, past=_years())}
    build_site(folder / "app", None, lambda _: None)
    build_site(folder / "floor", None, lambda _: None, floor.SITE_ENTRY)
    with sync_playwright() as playwright, ExitStack() as stack:
        handsets = {}
        for name in names:
            stack.callback((host := StaticHost(folder / ("floor" if name == "floor" else "app"))).stop)
            handsets[name] = Handset(playwright, folder / f"{name}-profile", host).install(images[name]())
        yield handsets


def _years():
    return weekly(season(YEARS), each=20)


def _steps(played):
    return [*ROUND, ("Save round", f"Ann, total {17 * (played + 1)}")]


def _taps(folder, slower, title, rounds):
    times = defaultdict(list)
    with _handsets(folder, "floor", "new", "old") as handsets, ExitStack() as stack:
        screens = {name: stack.enter_context(handset.switched_on()) for name, handset in handsets.items()}
        for name, screen in screens.items():
            screen.page.add_init_script(STAGES)
            screen.open(handsets[name].host.address)
        steps = (step for played in range(1, rounds + 2) for step in _steps(played))
        for count, step in enumerate(steps, 1):
            for name, screen in screens.items():
                with handsets[name].slowed(slower):
                    start, end = tap(screen, *(("Add one", f"Count {count}.") if name == "floor" else step), rest=50)
                screen.page.wait_for_timeout(SETTLE // 2)
                if count > len(_steps(0)):  # The first round warms up each page's code.
                    times[name, kind := "tap" if step in ROUND else "save"].append(end - start)
                    moments = start, *screen.page.evaluate("[stages.patch, stages.frame]"), end
                    for stage, span in zip(PARTS, pairwise(moments), strict=True):
                        times[name, kind, stage].append(took(span))
        slowness = handsets["floor"].slowness(screens["floor"], slower)
    yield against(f"{title}: a tap, against the floor", times["new", "tap"], times["floor", "tap"], 2)
    for stage in PARTS:
        ours, theirs = (median(times[name, "tap", stage]) for name in ("new", "floor"))
        yield f"{title}: of which, {stage}", f"{ours:.0f} ms against {theirs:.0f} ms", "", None
    for kind in ("tap", "save"):
        measure = f"{title}: a {kind} with {YEARS:,} matches, against none"
        yield against(measure, times["old", kind], times["new", kind], 1.1)
    if slower > 1:
        yield f"{title}: counting in a worker, against full speed", f"{slowness:.1f} ×", "", None


def _starts(folder, slower, title, starts):
    times = defaultdict(list)
    with _handsets(folder, "floor", "new", "old") as handsets:
        for turn in range(1 + starts):  # The first leaves the browser's compiled code.
            for name, handset in handsets.items():
                with handset.switched_on() as screen:
                    with handset.slowed(slower if turn else 1):
                        times[name].append(handset.start(screen))
                    if name != "floor":
                        times[name, "painted"].append(screen.page.evaluate("standingsPainted"))
                        screen.sees("Ann, total 17")
                    screen.page.wait_for_timeout(0 if turn else KEEPING)
    times = {name: values[1:] for name, values in times.items()}
    yield against(f"{title}: a warm start, against the floor", times["new"], times["floor"], 1.5)
    yield against(f"{title}: a warm start with {YEARS:,} matches, against none", times["old"], times["new"], 1.15)
    painted = median(times["old", "painted"])
    yield f"{title}: standings painted, with {YEARS:,} matches", f"{painted:,.0f} ms", "1,000 ms", painted <= 1000


def taps(folder):
    yield from _taps(folder, 1, "Static site", 15)


def slow_taps(folder):
    yield from _taps(folder, SLOWER, "Slowed", 7)


def starts(folder):
    yield from _starts(folder, 1, "Static site", STARTS)


def slow_starts(folder):
    yield from _starts(folder, SLOWER, "Slowed", 3)


def memory(folder):
    held = {}
    with _handsets(folder, "new") as handsets, (handset := handsets["new"]).switched_on() as screen:
        screen.open(handset.host.address)
        for played in range(1, 200):
            for step in _steps(played):
                tap(screen, *step, rest=0)
            if played + 1 in (20, 200):
                held[played + 1] = handset.megabytes(screen)
    ratio = held[200] / held[20]
    measured = f"{held[200]:.0f} MB against {held[20]:.0f} MB: {ratio:.2f} ×"
    yield "Static site: the page's memory after round 200, against round 20", measured, "1.1 ×", ratio <= 1.1
