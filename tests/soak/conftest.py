import os

import pytest


@pytest.fixture
def size():
    """Picks the full size under `make soak`, and the small one in CI."""
    return lambda small, full: full if os.environ.get("SOAK") == "full" else small
