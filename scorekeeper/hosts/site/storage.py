"""The browser's databases. Each is a named store in IndexedDB, which block_store.js reads and writes for the worker."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

import js
from pyodide.ffi import to_js

from scorekeeper.refusal import Refusal
from scorekeeper.store.blocks import BlockDatabase
from scorekeeper.store.database import Database
from scorekeeper.ui.host import Install

_opened: dict[str, Database] = {}
_lock = asyncio.Lock()


async def open_database(store: str, install: Install) -> Database:
    """Open a store's database, once. That needs no write, and one that is damaged or newer is refused untouched."""
    async with _lock:
        if store not in _opened:
            _opened[store] = await _open(store, install)
        return _opened[store]


async def drop_database(store: str) -> None:
    """Delete a store for good, whether or not it could be opened."""
    async with _lock:
        if failure := await js.goat.ask("drop", store):
            raise Refusal("browser-storage", detail=failure)
        if db := _opened.pop(store, None):
            db.close()
        _scratch(store).unlink(missing_ok=True)


def _scratch(store: str) -> Path:
    """Return the path of a store's working copy, in the worker's own file system, which is memory."""
    return Path("/tmp", store.replace("/", " "))


async def _open(store: str, install: Install) -> Database:
    async def keep(question: str, blocks: dict[int, bytearray], count: int) -> None:
        failure = await js.goat.ask(question, store, count, to_js([*blocks]), to_js(b"".join(blocks.values())))
        if failure == "other-tab":
            raise Refusal("other-tab")
        install.write_failure = failure
        if install.is_full:
            raise Refusal("browser-full")
        if failure:
            raise Refusal("browser-storage", detail=failure)

    stored = await js.goat.ask("open", store)
    install.write_failure = stored.failure or install.write_failure
    with _scratch(store).open("wb") as file:
        stored.image.to_file(file)
    db = BlockDatabase(_scratch(store), partial(keep, "save"), "(IndexedDB)", is_intact=stored.isIntact)
    if db.is_migrated:
        with suppress(Refusal):
            await db.keep_migration(partial(keep, "trySave"))
    return db
