"""`scorekeeper serve`, where the time is whatever the file `clock` beside the data folder says."""

import sys
from datetime import datetime
from pathlib import Path

COMMAND = [sys.executable, "-m", "tests.support.clocked", "serve"]

if __name__ == "__main__":
    from scorekeeper.hosts import cli
    from scorekeeper.services import container as services

    clock = Path(sys.argv[sys.argv.index("--data-dir") + 1]).parent / "clock"

    class Told(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromisoformat(clock.read_text())

    services.datetime = Told
    raise SystemExit(cli.main())
