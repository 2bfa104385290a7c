"""Where things are kept on this machine."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

APP = "goat-scorekeeper"


def data_folder() -> Path:
    return platformdirs.user_data_path(APP, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(APP, appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that it is either complete or as it was."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        path.write_bytes(data)
        return
    path = path.resolve()
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gives, kept between runs under a name that says what it was made from."""
    path = cache_folder() / name
    with suppress(OSError):
        return path.read_bytes()
    data = make()
    with suppress(OSError):  # Without a cache it is only slower.
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    return data
