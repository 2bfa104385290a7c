import pytest

from scorekeeper.hosts.site import build
from tests.support.ntfy import Ntfy
from tests.support.screen import Screen, context_options
from tests.support.seed import seed
from tests.support.static import StaticHost

PERSISTED = "navigator.storage && (navigator.storage.persist = navigator.storage.persisted = async () => true)"
"""As a browser answers an installed app."""


@pytest.fixture
def seated(server, device):
    """The owner's device at table 1, where the first of these matches is being played."""

    def sit(*matches, **options):
        seed(server.folder, matches)
        screen = device(server.link, **options)
        screen.go("/table/1")
        screen.sees(", total ")
        return screen

    return sit


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    running = Ntfy(tmp_path_factory.mktemp("ntfy"))
    yield running
    running.kill()


@pytest.fixture(scope="module")
def relayed_host(tmp_path_factory, relay):
    folder = tmp_path_factory.mktemp("site")
    build.build_site(folder, None, print, relay=relay.address)
    running = StaticHost(folder)
    yield running
    running.stop()


@pytest.fixture
def relayed(browser, relay):
    """Makes devices that may call the relay, and nothing else."""
    screens = []

    def new(**options):
        context = browser.new_context(**context_options(reduced_motion="reduce", **options))
        context.add_init_script(PERSISTED)
        screens.append(Screen(context.new_page()))
        return screens[-1]

    relay.start()
    yield new
    for screen in screens:
        calls = [url for url in screen.outside_requests() if not url.startswith(relay.address)]
        screen.page.context.close()
        assert screen.crashes + calls == []
