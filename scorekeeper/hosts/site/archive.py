"""The browser's Python files: the standard library, the app, and the packages that it needs."""

import ast
import gzip
import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import scorekeeper
from scorekeeper.hosts.folders import cached
from scorekeeper.hosts.web.client import font_characters
from scorekeeper.i18n.languages import compiled
from scorekeeper.ui import theme

_UNUSED_ENDS = ("/", ".pyi", "/RECORD")
_UNUSED_STARTS = ("pydantic/v1/", "pydantic/mypy.py", "flet/testing/", "flutter/")
_DEV_TOOLS = ("_pyrepl", "bdb", "cProfile", "doctest", "pdb", "pickletools", "profile", "pstats", "pydoc", "trace")
_NETWORK = ("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver", "wsgiref", "xmlrpc")
_WEB = ("http/cookiejar", "http/cookies", "http/server", "xml/dom", "xml/etree")
_FILE_FORMATS = ("configparser", "plistlib", "tomllib", "wave")
_OTHERS = ("_pydatetime", "_pyio", "argparse", "ctypes", "difflib", "modulefinder", "multiprocessing", "optparse")
_UNUSED_MODULES = (*_DEV_TOOLS, *_NETWORK, *_WEB, *_FILE_FORMATS, *_OTHERS, "unittest")
_NOT_FOR_A_BROWSER = ("hosts/server/", "hosts/web/", "hosts/cli.py", "hosts/printout.py")
_STRIPPED = ("flet", "pydantic", "pydantic_core")
"""These lose their docstrings, which would add 0.4 MB to a phone's download."""
_READERS = ("charset_normalizer", "python_calamine", "python_dateutil")
"""These are loaded only once a file is opened."""
_WATCH = b"from scorekeeper.hosts.site.watcher import run\nrun()\n"
_LIBRARY = "/library"
_HOME = "/home/pyodide"


def app_pack(entry: str, library: Path, packages: Mapping[str, Path]) -> bytes:
    own = {
        "main.py": entry.encode(),
        "watch.py": _WATCH,
        "fonts.json": json.dumps(font_characters()).encode(),
        **dict(_app()),
    }
    files = {
        **{f"{_LIBRARY}/{name}": content for name, content in _standard_library(library)},
        f"{_LIBRARY}/sitecustomize.py": Path(__file__).with_name("bytecode_cache.py").read_bytes(),
        **dict(_packages({name: wheel for name, wheel in packages.items() if name not in _READERS})),
        **{f"{_HOME}/{name}": content for name, content in sorted(own.items())},
    }
    return _pack(files)


def readers_pack(packages: Mapping[str, Path]) -> bytes:
    return _pack(dict(_packages({name: packages[name] for name in _READERS})))


def language_pack(language: str) -> bytes:
    return _pack({f"{_HOME}/scorekeeper/i18n/locales/{language}.mo": compiled(language)})


def _pack(files: Mapping[str, bytes]) -> bytes:
    """Pack files for archive.js. With no dates, the same app gives the same bytes, so phones see no false update."""
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 6, mtime=0)


def _standard_library(whole: Path) -> Iterator[tuple[str, bytes]]:
    """Yield Pyodide's library, without the modules that nothing here imports."""
    unused = tuple(module + ending for module in _UNUSED_MODULES for ending in (".py", "/"))
    with zipfile.ZipFile(whole) as archive:
        for name in archive.namelist():
            if not name.endswith("/") and not name.startswith(unused):
                yield name, archive.read(name)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return out.getvalue()


def _app() -> Iterator[tuple[str, bytes]]:
    root = Path(scorekeeper.__file__).parent
    for path in root.rglob("*.py"):
        name = path.relative_to(root).as_posix()
        if not name.startswith(_NOT_FOR_A_BROWSER):
            yield f"scorekeeper/{name}", path.read_bytes()
    for path in theme.assets_folder().glob("*.svg"):
        yield f"scorekeeper/assets/{path.name}", path.read_bytes()


def _packages(packages: Mapping[str, Path]) -> Iterator[tuple[str, bytes]]:
    for name, wheel in sorted(packages.items()):
        data = (
            cached(f"{wheel.stem}-terse-2.zip", partial(_stripped, wheel)) if name in _STRIPPED else wheel.read_bytes()
        )
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                if not member.endswith(_UNUSED_ENDS) and not member.startswith(_UNUSED_STARTS):
                    yield f"{_LIBRARY}/{member}", archive.read(member)


def _stripped(wheel: Path) -> bytes:
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if not name.startswith(_UNUSED_STARTS)}
    return _zipped({name: _without_docstrings(code) if name.endswith(".py") else code for name, code in files.items()})


def _without_docstrings(code: bytes) -> bytes:
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            node.value.value = "."  # With none at all, a dataclass takes the time to write its own.
    return ast.unparse(tree).encode()
