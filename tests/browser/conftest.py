import pytest

from tests.support.seed import seed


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
