"""The real ntfy, on loopback. Run as a module, it installs one if there is none."""

import asyncio
import json
import os
import shutil
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, Request, build_opener

from scorekeeper.hosts.folders import cache_folder
from tests.support.server import free_port

VERSION = "2.21.0"
PREFIX = cache_folder() / f"ntfy-{VERSION}"
_open = build_opener(ProxyHandler({})).open


def find():
    found = [os.environ.get("NTFY"), "ntfy", str(PREFIX / "bin" / "ntfy")]
    return next(filter(None, (shutil.which(name) for name in found if name)), None)


async def install():
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [f"ntfy =={VERSION}"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, PREFIX, show_progress=False)


class Ntfy:
    """It has its real limit on requests. It keeps its messages in memory, so each start is empty."""

    def __init__(self, folder):
        self._config = folder / "ntfy.yml"
        self._config.write_text("{}")
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self, *options):
        program = find()
        assert program, "No ntfy was found. Run: python -m tests.support.ntfy"
        self.kill()
        listen = ["--listen-http", f"127.0.0.1:{self.port}"]
        command = [program, "serve", "--config", self._config, "--log-level", "error", *listen, *options]
        plain = {name: value for name, value in os.environ.items() if not name.startswith("NTFY_")}
        self.process = subprocess.Popen(command, env=plain)
        for _ in range(400):
            with suppress(OSError):
                self._ask("v1/health")
                return self
            assert self.process.poll() is None, "ntfy did not start"
            time.sleep(0.05)
        raise AssertionError("ntfy did not answer")

    def with_attachments(self):
        """The options for it."""
        return (
            "--attachment-cache-dir",
            self._config.parent / f"files {time.monotonic_ns()}",
            "--base-url",
            self.address,
        )

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _ask(self, path, body=None, **headers):
        with _open(Request(f"{self.address}/{path}", body, headers), timeout=20) as answer:
            return answer.read().decode()

    def publish(self, topic, message, **headers):
        self._ask(topic, message.encode(), **headers)

    def events(self, topic):
        return [json.loads(line) for line in self._ask(f"{topic}/json?poll=1&since=all").splitlines()]

    def messages(self, topic):
        return [event["message"] for event in self.events(topic)]


if __name__ == "__main__" and not find():
    asyncio.run(install())
