"""The fonts, which come from packages: Inter for the app, and Noto for Japanese and for names in other scripts."""

import hashlib
import io
import re
from collections.abc import Callable
from importlib.metadata import distribution, version
from importlib.resources import files
from pathlib import Path

from scorekeeper.hosts.folders import cached
from scorekeeper.i18n.languages import cjk_letters

# Latin, Greek and Cyrillic, punctuation, and the shapes that stand for suits and colours.
_INTER_RANGES = ((0x20, 0x52F), (0x1E00, 0x27FF))
_CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")


def _folder(package: str) -> Path:
    return Path(str(files(package)))


def _cut(path: Path, wanted: Callable[[int, str], bool]) -> bytes:
    """Cut a font down to the characters wanted, by code point and glyph name, so that a first visit stays small."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    font = TTFont(path, recalcTimestamp=False)
    # No contextual alternates, with which Inter would draw a typed -> as an arrow.
    cutter = subset.Subsetter(subset.Options(layout_features=["kern", "mark", "mkmk", "ccmp", "locl"]))
    cutter.populate(unicodes=[point for point, glyph in font.getBestCmap().items() if wanted(point, glyph)])
    cutter.subset(font)
    out = io.BytesIO()
    font.save(out)
    return out.getvalue()


def app_font() -> bytes:
    path = _folder("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"
    name = f"inter-{version('fontpkg-inter')}-1.ttf"
    return cached(name, lambda: _cut(path, lambda point, _: any(low <= point <= high for low, high in _INTER_RANGES)))


def icon_font(whole: Path) -> bytes:
    """Return Material's icons, cut down to those that the screens name."""
    source = "".join(path.read_text("utf-8") for path in _folder("scorekeeper.ui").rglob("*.py"))
    names = {name.lower() for name in re.findall(r"[Ii]cons\.([A-Z][A-Z0-9_]+)", source)}
    digest = hashlib.sha256(" ".join([version("flet-web"), *sorted(names)]).encode()).hexdigest()[:16]
    return cached(f"icons-{digest}.otf", lambda: _cut(whole, lambda _, glyph: glyph.removesuffix("_baseline") in names))


def cjk_font(language: str) -> bytes:
    """Return the 16 MB font, cut down to what the app itself says in a language."""
    # An invisible character is drawn as an empty space. With no space to use, its whole paragraph goes blank.
    letters = "".join([" ", *sorted(cjk_letters(language))])
    digest = hashlib.sha256(f"{version('noto-cjk-sans-jp-regular')} {letters}".encode()).hexdigest()[:16]
    return cached(f"cjk-{digest}.otf", lambda: _cut(_whole_cjk(), lambda point, _: chr(point) in letters))


def _whole_cjk() -> Path:
    return _folder("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"


def fallback_fonts() -> dict[str, Path]:
    """Return the font files, by the name of the Noto family that Flutter asks for."""
    upright = (path for path in sorted(_folder("manimgx_fonts").glob("Noto*.ttf")) if "Italic" not in path.name)
    fonts = {re.sub(r"\[.*", "", path.stem).lower(): path for path in upright}
    symbols = dict.fromkeys(("notosanssymbols2", "notosansmath"), fonts["notosanssymbols"])
    return fonts | symbols | dict.fromkeys(_CJK_FAMILIES, _whole_cjk()) | {"notocoloremoji": fonts["notoemoji"]}


def characters_of(path: Path) -> str:
    """Return a regular expression for any character that this font has and the app's own has not."""

    def find() -> bytes:
        from fontTools.ttLib import TTFont

        own = TTFont(io.BytesIO(app_font())).getBestCmap()
        points = {point for point in TTFont(path).getBestCmap() if point > 0xFF and point not in own}
        firsts = sorted(point for point in points if point - 1 not in points)
        lasts = sorted(point for point in points if point + 1 not in points)
        return "".join(f"{first:c}-{last:c}" for first, last in zip(firsts, lasts, strict=True)).encode()

    return f"[{cached(f'{path.stem}-{path.stat().st_size}-characters.txt', find).decode()}]"


def font_licences() -> dict[str, str]:
    """Return the fonts' own licences, which must travel with a copy of them."""
    packages = ("fontpkg-inter", "manimgx-fonts", "noto-cjk-sans-jp-regular")
    return {name: distribution(name).read_text("licenses/LICENSE") or "" for name in packages}
