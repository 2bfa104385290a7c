"""A real `scorekeeper serve`, on loopback."""

import hashlib
import multiprocessing
import os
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
        self._log = tempfile.NamedTemporaryFile("w+")  # noqa: SIM115
        self.start()

    def start(self):
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.folder), "--no-browser"]
        self.process = self._launch(place)
        line = self.process.stdout.readline()
        assert line.startswith("Open: "), line + self.errors
        self.link = line.removeprefix("Open: ").strip()
        self.port = self.port or urlsplit(self.link).port
        self.key = urlsplit(self.link).fragment
        self.address = f"http://127.0.0.1:{self.port}/"

    def _launch(self, place):
        command = [*self._command, *place]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._log, text=True, **self._popen)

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


class ForkedServer(Server):
    """The same command in a process of its own, forked from one that has imported it. That saves a second a start."""

    def _launch(self, place):
        return _Fork([*self._command[SERVE.index("serve") :], *place], self._log.name)


class _Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, words, errors):
        from tests.support import warm

        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([warm.__name__])
        ours, theirs = context.Pipe(duplex=False)
        with ours, theirs:
            self._process = context.Process(target=warm.run, args=(words, theirs, errors), daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()))
        self.pid, self.kill = self._process.pid, self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode
