import gc
import logging
import os

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from scorekeeper.store.database import Database
from tests.support.chromium import SHORT_LIVED, launch_options
from tests.support.screen import Screen, context_options
from tests.support.server import ForkedServer
from tests.support.story import Room
from tests.support.table import Scorer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def owner(tmp_path):
    scorer = Scorer.over(Database.in_folder(tmp_path / "data"))
    yield scorer
    scorer.close()


@pytest.fixture
def room(tmp_path, caplog):
    """Nothing may go wrong out of sight: a story that logs an error fails."""
    gc.collect()  # Or a task that an earlier test left behind would be reported in this one.
    room = Room(tmp_path / "data")
    room.expects_errors = False
    yield room
    room.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == room.expects_errors, [record.getMessage() for record in errors]


@pytest.fixture
def server(tmp_path):
    running = ForkedServer(tmp_path / "data")
    yield running
    running.kill()
    assert running.errors == ""


# Playwright holds the thread's event loop while it runs, so it must not outlive a module.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    return playwright.chromium.launch(**launch_options(playwright, SHORT_LIVED))


@pytest.fixture
def device(browser):
    """Makes a device with its own cookies and storage. None may crash or call outside.

    It asks for less motion unless told otherwise: with no GPU, every ripple takes time from the journey.
    """
    screens = []

    def new(link=None, motion="reduce", **options):
        screen = Screen(browser.new_context(**context_options(reduced_motion=motion, **options)).new_page())
        screens.append(screen)
        return screen.open(link) if link else screen

    yield new
    faults = [fault for screen in screens for fault in screen.crashes + screen.outside_requests()]
    for screen in screens:
        screen.page.context.close()
    assert faults == []


@pytest.fixture
def phone(server, device):
    return device(server.link)


@pytest.fixture(scope="session")
def size():
    """Picks the full size under `make soak`, and the small one in CI."""
    return lambda small, full: full if os.environ.get("SOAK") == "full" else small


def pytest_collection_finish():
    """Screens make many objects, and each collection would otherwise go through every imported module."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """`make quick` leaves out whatever starts a browser."""
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker("browser")
