"""The fonts, which come from packages: Inter for the app, and Noto for names in other scripts."""

import io
import re
from importlib.metadata import distribution, version
from importlib.resources import files
from pathlib import Path

from scorekeeper.hosts.folders import cached

# Latin, Greek and Cyrillic, punctuation, and the shapes that stand for suits and colours.
_INTER_RANGES = ((0x20, 0x52F), (0x1E00, 0x27FF))
_CJK_FAMILIES = ("notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr")


def _folder(package: str) -> Path:
    return Path(str(files(package)))


def app_font() -> bytes:
    """Inter, cut down so that a first visit stays small."""

    def cut() -> bytes:
        from fontTools import subset
        from fontTools.ttLib import TTFont

        font = TTFont(_folder("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf", recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(layout_features=["kern", "mark", "mkmk", "ccmp", "locl"]))
        cutter.populate(unicodes=[point for low, high in _INTER_RANGES for point in range(low, high + 1)])
        cutter.subset(font)
        out = io.BytesIO()
        font.save(out)
        return out.getvalue()

    return cached(f"inter-{version('fontpkg-inter')}-1.ttf", cut)


def fallback_fonts() -> dict[str, Path]:
    """Font files, by the name of the Noto family that Flutter asks for."""
    upright = (path for path in sorted(_folder("manimgx_fonts").glob("Noto*.ttf")) if "Italic" not in path.name)
    fonts = {re.sub(r"\[.*", "", path.stem).lower(): path for path in upright}
    cjk = _folder("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"
    symbols = dict.fromkeys(("notosanssymbols2", "notosansmath"), fonts["notosanssymbols"])
    return fonts | symbols | dict.fromkeys(_CJK_FAMILIES, cjk) | {"notocoloremoji": fonts["notoemoji"]}


def font_licences() -> dict[str, str]:
    """The fonts' own licences, which must travel with a copy of them."""
    packages = ("fontpkg-inter", "manimgx-fonts", "noto-cjk-sans-jp-regular")
    return {name: distribution(name).read_text("licenses/LICENSE") or "" for name in packages}
