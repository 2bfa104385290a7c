"""A browser that stands in for a phone on the static site: its storage is on disk, and its processor can be slowed."""

import os
import signal
import threading
import time
from contextlib import contextmanager, suppress

import psutil

from tests.benchmarks.clock import CLOCK, FROM_NAVIGATION
from tests.support.chromium import launch_options
from tests.support.screen import Screen, context_options
from tests.support.static import store_scores

RUNS_FOR = 0.001
SPIN = """() => new Promise((done) => {
    const spin = `let turns = 0; for (const end = performance.now() + 1000; performance.now() < end; ) turns++;
        postMessage(turns)`;
    new Worker(URL.createObjectURL(new Blob([spin]))).onmessage = ({ data }) => done(data);
})"""
KEEPING = 3000
"""Milliseconds for the app to keep its bytecode, and the browser the code that it has compiled."""


class Handset:
    def __init__(self, playwright, profile, host):
        self._playwright, self._profile, self.host = playwright, profile, host

    def install(self, image=None):
        """A first visit, after which the site is kept offline."""
        with self.switched_on() as screen:
            if image:
                store_scores(screen.page, self.host, image)
            screen.open(self.host.address).page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            screen.page.wait_for_timeout(KEEPING)
        return self

    @contextmanager
    def switched_on(self):
        """A new browser process, on a blank page."""
        options = launch_options(self._playwright) | context_options()
        with self._playwright.chromium.launch_persistent_context(self._profile, **options) as context:
            context.add_init_script(CLOCK)
            mine = f"--user-data-dir={self._profile}"
            self.process = next(child for child in psutil.Process().children(True) if mine in _words(child))
            yield Screen(context.pages[0])

    def start(self, screen):
        """Milliseconds from the navigation to a usable screen."""
        screen.page.add_init_script(CLOCK + FROM_NAVIGATION)
        screen.page.goto(self.host.address, timeout=0)
        return screen.page.evaluate("usable")

    @contextmanager
    def slowed(self, times):
        """The whole browser is paused for most of every few milliseconds. Chromium's own throttle spares workers."""
        done = threading.Event()

        def stutter():
            while times > 1 and not done.is_set():
                began = time.perf_counter()
                time.sleep(RUNS_FOR)
                os.killpg(self.process.pid, signal.SIGSTOP)
                time.sleep((time.perf_counter() - began) * (times - 1))
                os.killpg(self.process.pid, signal.SIGCONT)

        thread = threading.Thread(target=stutter)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def slowness(self, screen, times):
        """How much slower a worker really counts."""
        usual = screen.page.evaluate(SPIN)
        with self.slowed(times):
            return usual / screen.page.evaluate(SPIN)

    def megabytes(self, screen):
        """What the page's process holds, Python's worker included, once the page's garbage is collected."""
        screen.page.request_gc()
        screen.page.wait_for_timeout(2000)
        renderers = [child for child in self.process.children(True) if "--type=renderer" in " ".join(_words(child))]
        return max(child.memory_full_info().uss for child in renderers) / 1e6


def _words(process):
    with suppress(psutil.Error):
        return process.cmdline()
    return []
