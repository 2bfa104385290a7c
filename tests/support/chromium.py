"""Finding a Chromium. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
APPS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# table.test is a plain-http origin, as on a home network. No other name resolves.
FLAGS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A journey's pages close before optimised code would repay its compiling. Benchmarks run without this.
SHORT_LIVED = "--js-flags=--no-turbofan --no-maglev --wasm-tiering-budget=2000000000"


def find(playwright):
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), *APPS, playwright.chromium.executable_path]
    return next((path for path in found if path and Path(path).exists()), None)


def launch_options(playwright, *flags):
    path = find(playwright)
    assert path, "No Chromium was found. Run: python -m tests.support.chromium"
    return {"executable_path": path, "args": [*FLAGS, *flags]}


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        if subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium"]).returncode == 0:
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            install()
