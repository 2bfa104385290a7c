"""Keeping compiled Python between starts. A browser's Python would otherwise compile every module every time.

The build cannot do it, since it may run on another version of Python. Import this before anything heavy.
"""

import asyncio
import marshal
import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

import flet_js
from pyodide.code import run_js
from pyodide.ffi import to_js

IDLE = 3
"""Seconds without an import before what has been compiled is stored."""

_kept: dict[str, bytes] = {}
_timers: list[asyncio.TimerHandle] = []


def keep_bytecode() -> None:
    if stored := flet_js.args.bytecode:
        _kept.update(marshal.loads(stored.to_bytes()))
    from_file, from_zip = SourceFileLoader.get_code, vars(zipimport)["_compile_source"]

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        return _compiled(loader.path, lambda: from_file(loader, name))

    setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010
    vars(zipimport)["_compile_source"] = lambda path, source: _compiled(path, lambda: from_zip(path, source))


def _compiled(path: str, compile_it: Callable[[], CodeType | None]) -> Any:
    if path in _kept:
        return marshal.loads(_kept[path])
    code = compile_it()
    _kept[path] = marshal.dumps(code)
    while _timers:
        _timers.pop().cancel()
    _timers.append(asyncio.get_running_loop().call_later(IDLE, _store))
    return code


def _store() -> None:
    """Under this version's own address, so that no other version reads it. A failure only makes a start slower."""
    put = run_js(
        "({ bytecodeCache, bytecodeAt }, bytes) => void caches.open(bytecodeCache)"
        ".then((cache) => cache.put(bytecodeAt, new Response(bytes))).catch(() => {})"
    )
    put(flet_js.args, to_js(marshal.dumps(_kept)))
