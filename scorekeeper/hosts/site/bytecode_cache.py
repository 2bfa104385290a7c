"""The browser's `sitecustomize`: it leaves what Python compiles in __pycache__, for archive.js to keep.

The build cannot compile anything, since it may run on another version of Python.
"""

import marshal
import os
import sys
from importlib.util import source_hash
from typing import Any


def _exec_compiled_once(source: str, *namespaces: Any) -> None:
    path = f"{os.path.dirname(__file__)}/__pycache__/dataclass-{source_hash(source.encode()).hex()}.pyc"
    if not os.path.exists(path):
        with open(path, "wb") as new:
            marshal.dump(compile(source, "<string>", "exec"), new)
    with open(path, "rb") as kept:
        exec(marshal.loads(kept.read()), *namespaces)


if __name__ == "sitecustomize":
    sys.dont_write_bytecode = False

    import dataclasses

    # Every Flet control is a dataclass, whose methods would be compiled from text at each start: about 500 ms.
    vars(dataclasses)["exec"] = _exec_compiled_once
