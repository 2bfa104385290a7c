"""The static site's warm start against a one-button site built the same way, and both hosts' downloads."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site.build import ENTRY, QUICK_START, build_site
from tests.benchmarks import floor
from tests.benchmarks.clock import CLOCK, FROM_NAVIGATION, against
from tests.support.chromium import launch_options
from tests.support.proxy import Proxy
from tests.support.screen import Screen, context_options
from tests.support.server import Server
from tests.support.static import StaticHost


def measure(folder):
    with sync_playwright() as playwright:

        def browser(name):
            return playwright.chromium.launch_persistent_context(
                folder / f"{name}-profile", **launch_options(playwright), **context_options()
            )

        yield from _site(folder, browser)
        yield _server_download(folder, browser)


def _site(folder, browser):
    hosts, times = {}, defaultdict(list)
    for name, entry in {"app": ENTRY, "floor": floor.SITE_ENTRY, "quick": QUICK_START + floor.SITE_ENTRY}.items():
        build_site(folder / name, None, lambda _: None, entry)
        hosts[name] = StaticHost(folder / name)
        with browser(name) as context:
            phone = Screen(context.new_page()).open(hosts[name].address)
            phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            if name == "app":
                phone.start()
                phone.play("Ann", "Cy", 4, 6, 3)
            phone.page.wait_for_timeout(6000)
    for _ in range(8):
        for name, host in hosts.items():
            with browser(name) as context:
                context.add_init_script(CLOCK + FROM_NAVIGATION)
                page = context.new_page()
                page.goto(host.address)
                times[name].append(page.evaluate("usable"))
                if name == "app":
                    times["painted"].append(page.evaluate("standingsPainted"))
    yield against("Static site: warm start", times["app"][1:], times["floor"][1:], 1.25)
    yield against("The same, if the floor has our start-up tuning too", times["app"][1:], times["quick"][1:], 1.25)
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
