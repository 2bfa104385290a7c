"""What a first visit fetches from each host."""

from contextlib import ExitStack

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.site.build import build_site
from tests.benchmarks.clock import chromium, serving
from tests.support.chromium import launch_options
from tests.support.phone import WITHOUT_WASM_GC
from tests.support.proxy import Proxy
from tests.support.screen import Screen, context_options
from tests.support.static import StaticHost


def site(folder):
    build_site(folder, None, lambda _: None)
    for build, script in (("WebAssembly", ""), ("JavaScript", WITHOUT_WASM_GC)):
        with ExitStack() as stack, chromium() as browser:
            host = StaticHost(folder)
            stack.callback(host.stop)
            page = browser.new_page(**context_options())
            page.add_init_script(script)
            Screen(page).open(host.address).sees("Ready offline")
            size = host.first_screen_size() / 1e6
        yield f"Static site: download until Ready offline, gzipped, {build}", f"{size:.1f} MB", "14.7 MB", size <= 14.7


def server(folder):
    with ExitStack() as stack, sync_playwright() as playwright:
        app = serving(stack, folder / "data")
        stack.callback((proxy := Proxy(app.port)).close)
        options = launch_options(playwright) | context_options()
        with playwright.chromium.launch_persistent_context(folder / "profile", **options) as context:
            first, again = proxy.two_visits(Screen(context.new_page()), app)
    measured, is_met = f"{first / 1e6:.2f} MB, then {again / 1e3:.0f} KB", first <= 6.5e6 and again <= 1e5
    yield "Server: first visit over plain http, and the next", measured, "6.5 MB, 100 KB", is_met
