"""The languages that the app speaks, and choosing among them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

FOLDER = Path(__file__).parent / "locales"
FALLBACK = "en"
_FIRST_CJK = "\u2e80"


@dataclass(frozen=True)
class Language:
    name: str
    """In the language itself."""
    thousands: str = ","
    point: str = "."
    grouped_from: int = 1000


LANGUAGES = {
    "en": Language("English"),
    "de": Language("Deutsch", ".", ","),
    "es": Language("Español", ".", ",", grouped_from=10_000),
    "fr": Language("Français", "\u202f", ","),
    "ja": Language("日本語"),
}


def best(tags: Iterable[str]) -> str:
    """The first of a device's languages, such as `de-AT`, that the app speaks."""
    codes = (tag.strip().lower().replace("_", "-").partition("-")[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), FALLBACK)


def compiled(code: str) -> bytes:
    """A language's catalogue. English has none, and a browser holds only its own."""
    path = FOLDER / f"{code}.mo"
    return path.read_bytes() if path.is_file() else b""


@cache
def translator(code: str) -> NullTranslations:
    catalogue = compiled(code)
    return GNUTranslations(BytesIO(catalogue)) if catalogue else NullTranslations()


def cjk_letters(code: str) -> frozenset[str]:
    """The Chinese, Japanese and Korean characters that the app itself shows in a language, its list of them too."""
    shown = compiled(code).decode(errors="ignore") + "".join(language.name for language in LANGUAGES.values())
    return frozenset(letter for letter in shown if letter >= _FIRST_CJK)
