"""The Python packages that run in the browser, downloaded once and kept."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from scorekeeper.hosts.folders import cache_folder
from scorekeeper.hosts.web.client import FLET
from scorekeeper.refusal import Refusal

PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PINS = {
    "flet": FLET,
    "pydantic": "2.14.4",
    "pydantic_core": "2.50.5",
    "msgpack": "1.2.4",
    "repath": "0.9.0",
    "six": "1.17.0",
    "annotated_types": "0.8.0",
    "typing_extensions": "4.16.0",
    "typing_inspection": "0.4.5",
    "charset_normalizer": "3.5.3",
    "python_calamine": "0.11.0",
    "python_dateutil": "4.0.0",
    "segno": "1.6.6",
}


def wheels(tell: Callable[[str], object]) -> dict[str, Path]:
    folder = cache_folder() / PLATFORM

    def kept() -> dict[str, Path]:
        return {name: path for name, pin in PINS.items() for path in folder.glob(f"{name}-{pin}-*.whl")}

    if missing := [f"{name}=={pin}" for name, pin in PINS.items() if name not in kept()]:
        tell(f"Downloading {len(missing)} packages for the browser")
        folder.mkdir(parents=True, exist_ok=True)
        # Moved in once whole, so that an interrupted download is never taken for a wheel.
        with tempfile.TemporaryDirectory(dir=folder) as partial:
            _download(missing, partial)
            for wheel in Path(partial).iterdir():
                wheel.replace(folder / wheel.name)
    else:
        tell("Using the packages downloaded before")
    return kept()


def _download(pins: list[str], folder: str) -> None:
    target = ["--python-version", PYTHON, "--implementation", "cp", "--abi", f"cp{PYTHON.replace('.', '')}"]
    command = [sys.executable, "-m", "pip", "download", *target, "--platform", PLATFORM, "--only-binary=:all:"]
    done = subprocess.run([*command, "--no-deps", "--quiet", "--dest", folder, *pins], capture_output=True, text=True)
    if done.returncode:
        raise Refusal("download-failed", detail=(done.stderr.strip().splitlines() or ["pip failed."])[-1])
