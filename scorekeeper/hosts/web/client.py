"""Flet's web client, trimmed and patched to need nothing from outside, and the page that starts it."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from html import escape
from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

import flet_web

from scorekeeper.hosts.web.fonts import app_font, characters_of, cjk_font, fallback_fonts, icon_font
from scorekeeper.hosts.web.words import translated, words_of
from scorekeeper.i18n.languages import FALLBACK, LANGUAGES, cjk_letters
from scorekeeper.refusal import Refusal
from scorekeeper.ui import theme

FLET = "1.0.5"
HERE = Path(__file__).parent
Files = dict[str, bytes | Path]
POLICY = (
    "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval';"
    " style-src 'self' 'unsafe-inline'; form-action 'self'"
)
_ICONS = "assets/fonts/MaterialIcons-Regular.otf"
_NO_SLEEP = "assets/packages/wakelock_plus/assets/no_sleep.js"
_SCRIPTS = [
    HERE / name
    for name in ("loading.js", "boot.js", "lost_context.js", "fonts.js", "history.js", "dialog.js", "hand_over.js")
]
_DART_WASM = ("main.dart.wasm", "main.dart.module.js")
BUILDS = {
    "js": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
    "wasm": (*_DART_WASM, "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "wasm-heavy": (*_DART_WASM, "canvaskit/skwasm_heavy.js", "canvaskit/skwasm_heavy.wasm"),
}
"""The files of each of Flutter's builds, of which a browser runs one. Chromium needs the heavy one on plain http."""
_AS_SHIPPED = (
    "flutter.js",
    *(name for names in BUILDS.values() for name in names if name.startswith("canvaskit/")),
    "assets/AssetManifest.bin.json",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
)
# Flutter's default family is Roboto; under that name, Inter needs no theme and Roboto is never fetched.
_FONT_MANIFEST = [
    {"family": "MaterialIcons", "fonts": [{"asset": "fonts/MaterialIcons-Regular.otf"}]},
    {"family": "Roboto", "fonts": [{"asset": "fonts/inter.ttf"}]},
    {"family": theme.CJK_FONT, "fonts": [{"asset": "fonts/cjk.otf"}]},
]
_RIVE = r"https://cdn\.jsdelivr\.net/npm/@rive-app/[\w@.-]*/"
"""The client fetches the Rive runtime from here at every start, though we have no use for it."""
_NAME = r"[\w$]+"
"""Minified names change with every build of Flet, so a patch knows its place by the shape of the code."""
_LOST_CONTEXT = (
    rf"\n(g{_NAME})\(\)\{{\$===\$&&{_NAME}\.{_NAME}\(\)\s*return \$\}}[\s\S]{{0,1000}}?"
    rf"(?P<here>{_NAME}\.\1\(\)\.{_NAME}\(0\))"
)
"""On losing its WebGL context, the JavaScript build reads a field that is never set, a line before it would have made
a new one. The field's getter, which can only throw, comes shortly before."""


class Needs(TypedDict):
    """The oldest browsers that can run a page, and a script that fails on one that hides its age."""

    Safari: float
    Chrome: int
    Firefox: int
    probe: str


def flet_file(name: str) -> Path:
    path = Path(flet_web.get_package_web_dir()) / name
    if not path.is_file():
        raise Refusal("flet-changed", detail=f"{name} is missing", version=FLET)
    return path


def _source(name: str) -> str:
    """Read one of Flet's files with a character for each byte, so that WebAssembly can be searched like text."""
    return flet_file(name).read_bytes().decode("latin-1")


def _find_once(pattern: str, name: str, source: str) -> re.Match[str]:
    found = list(re.finditer(pattern, source))
    if len(found) != 1:
        raise Refusal("flet-changed", detail=f"{name} has {len(found)} places to patch, not 1", version=FLET)
    return found[0]


def _without_rive(name: str) -> str:
    """Point a build at our stand-in for Rive, by an address of the same length, which WebAssembly needs."""
    source = _source(name)
    address = _find_once(_RIVE, name, source)[0]
    padding = len(address) - len("rive/")
    folder = "./" * (padding // 2) + "rive/"
    return source.replace(address, folder.rjust(len(address)))  # A browser ignores a leading space.


def surviving_a_lost_context(source: str) -> str:
    """Patch the JavaScript build. lost_context.js does the same for the WebAssembly one."""
    start, end = _find_once(_LOST_CONTEXT, "main.dart.js", source).span("here")
    return f"{source[:start]}globalThis.goat.repaint(){source[end:]}"


def client_files() -> Files:
    """Return everything that a first screen may need, by its path in the client's folder."""
    javascript = surviving_a_lost_context(_without_rive("main.dart.js"))
    no_sleep = _find_once(r"var Wakelock = \{", _NO_SLEEP, _source(_NO_SLEEP)).string
    return {
        **{name: flet_file(name) for name in _AS_SHIPPED},
        "main.dart.js": javascript.encode("latin-1"),
        "main.dart.wasm": _without_rive("main.dart.wasm").encode("latin-1"),
        # Many hosts do not know .mjs, and a browser runs no module that comes as plain bytes.
        "main.dart.module.js": flet_file("main.dart.mjs"),
        _NO_SLEEP: no_sleep.encode("latin-1") + (HERE / "awake.js").read_bytes(),
        "assets/FontManifest.json": json.dumps(_FONT_MANIFEST).encode(),
        _ICONS: icon_font(flet_file(_ICONS)),
        "assets/fonts/inter.ttf": app_font(),
        "assets/fonts/cjk.otf": cjk_font(FALLBACK),
        **{path: cjk_font(language) for language in LANGUAGES if (path := _own_font(language))},
    }


def _own_font(language: str) -> str | None:
    return f"languages/{language}/cjk.otf" if cjk_letters(language) != cjk_letters(FALLBACK) else None


def device_language(scripts: Sequence[Path], language: str) -> dict[str, object]:
    """Return what a page that runs `scripts` needs in `goat`, to speak a language."""
    return {"language": language, "words": words_of([*_SCRIPTS, *scripts], language), "ownFont": _own_font(language)}


def font_files() -> Files:
    """Return the fonts that are fetched only when a name needs one."""
    return {_font_path(path): path for path in fallback_fonts().values()}


def font_characters() -> dict[str, str]:
    """Return, for each of `font_files`, a pattern of the characters that need it."""
    return {_font_path(path): characters_of(path) for path in fallback_fonts().values()}


def _font_path(path: Path) -> str:
    return f"fonts/{re.sub(r'[^A-Za-z]', '', path.stem)}-{path.stat().st_size}{path.suffix}"


def read(content: bytes | Path) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def fingerprint(files: Mapping[str, bytes | Path]) -> str:
    digest = hashlib.sha256(version("flet-web").encode())
    for name, content in sorted(files.items()):
        digest.update(name.encode() + read(content))
    return digest.hexdigest()[:16]


def root_files() -> Files:
    """Return the files whose address never changes: our manifest and icons, and the stand-in for Rive."""
    icons = {name: theme.assets_folder() / name for name in ("icon-192.png", "icon-512.png")}
    manifest = {
        "name": "Goat Scorekeeper",
        "short_name": "Goat",
        "description": "Keeps score for Goat and Goat ’n’ Goat.",
        "scope": "./",
        "display": "standalone",
        "background_color": theme.DARK["surface"],
        "theme_color": theme.DARK["surface"],
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    return {
        **icons,
        "manifest.json": json.dumps(manifest | {"start_url": "./"}).encode(),
        "manifest-here.json": json.dumps(manifest).encode(),  # See manifest.js.
        "rive/wasm/rive_native.js": b"window.RiveNative = () => new Promise(() => {});",
    }


def page(body: str, language: str, *, base: str = "./", relay: str | None = None) -> bytes:
    """Write our page around `body`, in the app's colours. It can reach no other host but `relay`."""

    def colours(scheme: Mapping[str, str]) -> str:
        return "".join(f"--{slot.replace('_', '-')}:{value};" for slot, value in scheme.items())

    parts = {
        "language": language,
        "base": escape(base),
        "policy": f"{POLICY}; connect-src 'self' blob: data: {relay}/" if relay else POLICY,
        "light": colours(theme.LIGHT),
        "dark": colours(theme.DARK),
        "body": body.replace("{{goat}}", theme.svg("goat")),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], (HERE / "page.html").read_text("utf-8")).encode()


def page_scripts(own: Sequence[Path], first: Sequence[Path] = ()) -> str:
    """Write the scripts into the page itself, so that no failed download can leave it with nothing to say."""
    return "".join(f"<script>{path.read_text('utf-8')}</script>" for path in (*first, *_SCRIPTS, *own))


def app_page(
    client_folder: str,
    scripts: Sequence[Path],
    needs: Needs,
    language: str,
    *,
    base: str = "./",
    relay: str | None = None,
    first: Sequence[Path] = (),
    more: str = "",
) -> bytes:
    """Write the page that shows our loading screen, then runs `scripts`. Those in `first` run before it speaks."""
    bootstrap = _source("flutter_bootstrap.js").replace("main.dart.mjs", "main.dart.module.js")
    build = json.loads(_find_once(r"_flutter\.buildConfig = (\{.*\});", "flutter_bootstrap.js", bootstrap)[1])
    fonts = {family: _font_path(path) for family, path in fallback_fonts().items()}
    config = {"client": client_folder, "buildConfig": build, "fonts": fonts, "needs": needs, "relay": relay}
    goat = json.dumps({**config, "languages": list(LANGUAGES), **device_language(scripts, language)})
    cover = translated(HERE / "loading.html", language)
    body = f"{cover}{more}<script>var goat = {goat};</script>{page_scripts(scripts, first)}"
    return page(body, language, base=base, relay=relay)
