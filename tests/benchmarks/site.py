"""The static site's warm start, against the first release's and a one-button site's, and both hosts' downloads."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site.build import build_site
from tests.benchmarks import floor
from tests.benchmarks.clock import CLOCK, FROM_NAVIGATION, against
from tests.support.chromium import launch_options
from tests.support.proxy import Proxy
from tests.support.screen import Screen, context_options
from tests.support.server import Server
from tests.support.static import StaticHost, build_released_site

STARTS = 7


def measure(folder):
    with sync_playwright() as playwright:

        def browser(name):
            return playwright.chromium.launch_persistent_context(
                folder / f"{name}-profile", **launch_options(playwright), **context_options()
            )

        yield from _site(folder, browser)
        yield _server_download(folder, browser)


def _site(folder, browser):
    build_site(folder / "app", None, lambda _: None)
    build_site(folder / "floor", None, lambda _: None, floor.SITE_ENTRY)
    build_released_site(folder / "release")
    hosts, times = {name: StaticHost(folder / name) for name in ("app", "release", "floor")}, defaultdict(list)
    for name, host in hosts.items():
        with browser(name) as context:
            phone = Screen(context.new_page()).open(host.address)
            phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            if name != "floor":
                phone.start()
                phone.play("Ann", "Cy", 4, 6, 3)
            phone.page.wait_for_timeout(6000)
    for _ in range(1 + STARTS):
        for name, host in hosts.items():
            with browser(name) as context:
                context.add_init_script(CLOCK + FROM_NAVIGATION)
                page = context.new_page()
                page.goto(host.address)
                times[name].append(page.evaluate("usable"))
                if name == "app":
                    times["painted"].append(page.evaluate("standingsPainted"))
                    Screen(page).sees("Ann, total 17")
                page.wait_for_timeout(3000)  # For the browser to store the code that it has compiled.
    yield against("Static site: warm start, against version 1.0", times["app"][1:], times["release"][1:], 0.65)
    yield against("Static site: warm start, against the floor", times["app"][1:], times["floor"][1:], 1.25)
    painted = median(times["painted"])
    yield "Static site: standings painted", f"{painted:.0f} ms", "1,000 ms", painted <= 1000
    size = hosts["app"].first_screen_size() / 1e6
    yield "Static site: download to the first screen, gzipped", f"{size:.1f} MB", "15 MB", size <= 15
    for host in hosts.values():
        host.stop()


def _server_download(folder, browser):
    server = Server(folder / "data")
    proxy = Proxy(server.port)
    with browser("visitor") as context:
        first, again = proxy.two_visits(Screen(context.new_page()), server)
    proxy.close()
    server.kill()
    measured = f"{first / 1e6:.2f} MB, then {again / 1e3:.0f} KB"
    return (
        "Server: first visit over plain http, and the next",
        measured,
        "6.5 MB, 100 KB",
        first <= 6.5e6 and again <= 1e5,
    )
