"""From a file's bytes to its text."""

import codecs
import re
from itertools import pairwise

from scorekeeper.refusal import Malformed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LEGACY = ("cp1252", "mac_roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256")
LEGACY_ASIAN = ("cp932", "gb18030", "cp949", "big5")
SAMPLE = 64 * 1024
# The accented letters that occur together in one word, by language.
_WESTERN = ("áàâãçéêíóôõú", "áéíñóúü", "àâæçéèêëîïôœùûü", "äöüßé", "åäöé", "æøåé", "áðéíóúýþæö")
_ALPHABETS = {
    "cp1252": _WESTERN,
    "mac_roman": _WESTERN,
    "cp1250": ("áčďéěíňóřšťúůýž", "áäčďéíľĺňóôŕšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    "cp1254": ("çğıöşüâ\u0307",),
}
_EVERYDAY_JAPANESE = re.compile(rb"(?:[\x20-\x7f]|[\x81-\x98][\x40-\xfc])+")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str, bool]:
    """The text, its encoding, and whether that was a guess."""
    known = encoding or _unicode_form(data)
    chosen = known or _guess(data)
    try:
        text = data.decode(chosen).lstrip("\ufeff")
    except LookupError:
        raise Malformed("encoding-unknown", value=chosen) from None
    except ValueError:
        raise Malformed("encoding-wrong", value=chosen) from None
    if "\0" in text:
        raise Malformed("not-a-text-file")
    return text.rstrip("\x1a"), chosen, known is None and chosen != "cp1252"


def _unicode_form(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:SAMPLE:2], data[1:SAMPLE:2]
    if max(even.count(0), odd.count(0)) > len(even) / 3:
        return "utf-16-le" if odd.count(0) > even.count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _guess(data: bytes) -> str:
    if b"\0" in data:
        raise Malformed("not-a-text-file")
    start = max(0, next(re.finditer(rb"[\x80-\xff]", data)).start() - 100)
    words = re.findall(rb"[^\x00-\x3f]*[\x80-\xff][^\x00-\x3f]*", data[start : start + SAMPLE // 16])
    sample = b" ".join(dict.fromkeys(words))
    # A sheet has only a name or two to go on, too little for statistics: try the likeliest first.
    latin = {encoding: _latin_words(sample.decode(encoding, "replace")) for encoding in _ALPHABETS}
    for encoding, found in latin.items():
        if found is not None and all(_is_spelt_in(word, _ALPHABETS[encoding]) for word in found):
            return encoding
    if likely := next((encoding for encoding, found in latin.items() if found is not None), None):
        return likely
    if _EVERYDAY_JAPANESE.fullmatch(sample):
        return "cp932"
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=[*LEGACY, *LEGACY_ASIAN]).best()
    if best is None:
        raise Malformed("encoding-unclear")
    return best.encoding


def _is_spelt_in(word: str, alphabets: tuple[str, ...]) -> bool:
    accents = {c for c in word.lower().rstrip("ìò") if not c.isascii()}  # Italian has these only at the end.
    return any(accents.issubset(alphabet) for alphabet in alphabets)


def _latin_words(text: str) -> list[str] | None:
    """The words, if the accents fall as they do in Latin script: a few, among plain letters."""
    plain = re.sub(r"(?<=\w)’(?=[A-Z]|s\b|t\b)|(?<=s)’(?!\S)|(?<!\S)[–—·€°º\xa0]+(?!\S)|\B“|”\B|…\B|\xa0", " ", text)
    plain = re.sub(r"\b[Nn][°º]", " ", plain)
    capital_within = any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(plain))
    crowded = re.search(r"[^\x00-\x7f]{4}|(?<!\S)[^\x00-\x7f]{2,}(?!\S)", plain)
    is_latin = all(c.isalpha() for c in plain if not c.isascii()) and not capital_within and not crowded
    return re.findall(r"\w+", plain) if is_latin else None
