"""Names that people type, for a player, a game or a set of rules."""

import re
import unicodedata
from functools import lru_cache

from scorekeeper.refusal import Malformed

LONGEST_NAME = 40
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_FILLERS = "\u115f\u1160\u2800"
"""Blanks that Unicode counts as letters or symbols. U+3164 and U+FFA0 normalise to the second."""


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, Unicode form or invisible marks."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def is_one_line(text: str) -> bool:
    return not any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in text)


def in_order(text: str) -> str:
    """Text without the invisible marks that would turn what follows it around."""
    return _REORDERING.sub("", text)


def clean_name(typed: str) -> str:
    name = known_name(typed)
    if all(c in _FILLERS or unicodedata.category(c)[0] in "MZ" for c in name_key(name)):
        raise Malformed("name-empty")
    return name


def known_name(written: str) -> str:
    """The name of someone who is a player already. It may be one that shows nothing: release 1.0 took those."""
    name = in_order(written).strip()
    if len(name) > LONGEST_NAME and len(unicodedata.normalize("NFC", name[:1000])) > LONGEST_NAME:
        raise Malformed("name-too-long", value=name, limit=LONGEST_NAME)
    if not name_key(name):
        raise Malformed("name-empty")
    if not is_one_line(name):
        raise Malformed("name-unprintable", value=name)
    return name
