"""`scorekeeper build-site`."""

import hashlib
import json
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from scorekeeper.hosts.site.archive import app_pack, language_pack, readers_pack
from scorekeeper.hosts.site.wheels import PLATFORM, PYTHON, wheels
from scorekeeper.hosts.web import client
from scorekeeper.hosts.web.client import Files
from scorekeeper.hosts.web.fonts import font_licences
from scorekeeper.i18n.languages import FALLBACK, LANGUAGES
from scorekeeper.refusal import Refusal

HERE = Path(__file__).parent
ENTRY = "import gc\ngc.disable()\nfrom scorekeeper.hosts.site.worker import run\ngc.freeze()\ngc.enable()\nrun()\n"
"""Importing makes many objects and no garbage. Not looking for any saves about 350 ms of a start."""
FILE_LIST = ".goat-site"
"""Lists what a build wrote, so that the next one removes that and nothing else."""
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_PAGE = [HERE / name for name in ("block_store.js", "start_python.js", "offline.js", "manifest.js", "site.js")]
_WATCH_PAGE = [HERE / name for name in ("start_python.js", "watch.js")]
_RELAY_MODULES = ("ntfy.js", "seal.js", "group.js")
# A page on https may not call plain http, except on its own machine.
_RELAY = re.compile(
    r"(https://[a-z0-9][a-z0-9.-]*|http://(127\.0\.0\.1|localhost))(:\d{1,5})?(/[\w.~-]+)*", re.A | re.I
)
_NEEDS = client.Needs(
    Safari=16.4, Chrome=112, Firefox=114, probe="WebAssembly.Tag.name; DecompressionStream.name; class A { static {} }"
)


def build_site(
    folder: Path, base: str | None, tell: Callable[[str], object], entry: str = ENTRY, relay: str = "none"
) -> None:
    """Write the static site into `folder`. `entry` is the program that the browser's Python runs."""
    base = _base(base)
    relay_address = _relay(relay)
    try:
        earlier = _earlier_build(folder)
        tell("Preparing Flet's web client")
        files = _client() | _languages() | {name: HERE / name for name in _RELAY_MODULES if relay_address}
        packages = wheels(tell)
        tell("Packing the app")
        files["app.pack"] = app_pack(entry, client.flet_file("pyodide/python_stdlib.zip"), packages)
        files["readers.pack"] = readers_pack(packages)
        site = _site(files, base, relay_address)
        tell(f"Writing {len(site)} files")
        _write(folder, site, earlier)
    except OSError as error:
        raise Refusal("file-unwritable", path=error.filename or folder, detail=error.strerror) from None
    place = "" if base == "./" else f", at {base}"
    tell(f"The site is in {folder}. Put it on any HTTPS host{place}.")


def _base(typed: str | None) -> str:
    if typed is None:
        return "./"
    if not re.fullmatch(r"[\w./~%-]*", typed) or "//" in typed or ".." in typed:
        raise Refusal("bad-base", value=typed)
    return f"/{typed.strip('/')}/".replace("//", "/")


def _relay(typed: str) -> str | None:
    if typed == "none":
        return None
    address = typed.rstrip("/")
    if not _RELAY.fullmatch(address):
        raise Refusal("bad-relay", value=typed)
    return address


def _earlier_build(folder: Path) -> list[str]:
    if (folder / FILE_LIST).is_file():
        return (folder / FILE_LIST).read_text("utf-8").splitlines()
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise Refusal("folder-in-use", path=folder)
    return []


def _client() -> Files:
    runtime = json.loads(client.flet_file("pyodide/pyodide-lock.json").read_bytes())["info"]
    if not runtime["python"].startswith(f"{PYTHON}.") or runtime["abi_version"] not in PLATFORM:
        raise Refusal("flet-changed", detail=f"its Pyodide has Python {runtime['python']}", version=client.FLET)
    # Many hosts do not know .mjs, and a browser runs no module that comes as plain bytes.
    pyodide: Files = {
        f"pyodide/{name.replace('.mjs', '.js')}": client.flet_file(f"pyodide/{name}") for name in _RUNTIME
    }
    return client.client_files() | pyodide | {name: HERE / name for name in ("python.js", "archive.js")}


def _languages() -> Files:
    """Return each language's files, of which a device fetches only its own. English is in the source."""
    files: Files = {}
    for language in LANGUAGES.keys() - {FALLBACK}:
        device_language = json.dumps(client.device_language([*_PAGE, *_WATCH_PAGE], language))
        files[f"languages/{language}/page.js"] = f"Object.assign(goat, {device_language});".encode()
        files[f"languages/{language}/messages.pack"] = language_pack(language)
    return dict(sorted(files.items()))


def _site(files: Files, base: str, relay: str | None) -> Files:
    """Lay out the site. Each version has a folder of its own, so a page can never load a file of another version."""
    folder = f"client/{client.fingerprint(files)}/"
    site: Files = {folder + name: content for name, content in files.items()} | client.root_files()
    page = partial(
        client.app_page, needs=_NEEDS, language=FALLBACK, base=base, relay=relay, first=[HERE / "language.js"]
    )
    site["index.html"] = page(folder, _PAGE)
    hashes = {name: hashlib.sha256(client.read(content)).hexdigest() for name, content in site.items()}
    worker = (HERE / "sw.js").read_text("utf-8")
    constants = {"VERSION": client.fingerprint(site), "CLIENT": folder, "FILES": hashes, "BUILDS": client.BUILDS}
    listing = "".join(f"const {name} = {json.dumps(value, indent=1)};\n" for name, value in constants.items())
    if relay:  # It is not in the offline copy, so that an old page never meets a newer phone's message.
        site["watch.html"] = page(folder, _WATCH_PAGE)
    licences: Files = {f"licences/{name}.txt": text.encode() for name, text in font_licences().items()}
    licences["licences/flet-client.txt"] = client.flet_file("assets/NOTICES")
    return site | client.font_files() | licences | {"sw.js": (listing + worker).encode(), ".nojekyll": b""}


def _write(folder: Path, site: Files, earlier: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FILE_LIST).write_text("\n".join({*earlier, *site}), "utf-8")
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(client.read(content))
    for name in set(earlier) - set(site):
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    for version in (folder / "client").iterdir():
        if not any(path.is_file() for path in (version, *version.rglob("*"))):
            shutil.rmtree(version)
    (folder / FILE_LIST).write_text("\n".join(sorted(site)), "utf-8")
