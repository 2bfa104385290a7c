"""A real `scorekeeper serve`, on loopback."""

import hashlib
import socket
import subprocess
import sys
import tempfile
from urllib.parse import urlsplit

from scorekeeper.store.database import Database
from scorekeeper.store.tables import read_tables

SERVE = [sys.executable, "-m", "scorekeeper", "serve"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def released_cookie(server, slot):
    """The name under which earlier releases kept the `"owner"` or the `"table"` key."""
    database = (server.folder / "scores.sqlite3").resolve()
    return f"goat-{slot}-{hashlib.sha256(str(database).encode()).hexdigest()[:8]}"


class Server:
    def __init__(self, folder, *flags, command=SERVE, port=0, **popen):
        self.folder, self.port = folder, port
        self._command, self._popen = [*command, *flags], popen
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.start()

    def start(self):
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.folder), "--no-browser"]
        self.process = subprocess.Popen(
            [*self._command, *place], stdout=subprocess.PIPE, stderr=self._log, text=True, **self._popen
        )
        line = self.process.stdout.readline()
        assert line.startswith("Open: "), line + self.errors
        self.link = line.removeprefix("Open: ").strip()
        self.port = self.port or urlsplit(self.link).port
        self.key = urlsplit(self.link).fragment
        self.address = f"http://127.0.0.1:{self.port}/"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    @property
    def errors(self):
        self._log.seek(0)
        return self._log.read()

    def table(self, number=1):
        db = Database.in_folder(self.folder)
        try:
            return read_tables(db)[number]
        finally:
            db.close()

    def link_for(self, key, host="127.0.0.1", port=None):
        return f"http://{host}:{port or self.port}/join#{key}"
