"""Saying things in the language, and the time zone, of whoever is reading.

Give these functions a whole message as a literal, so that Babel finds it, and its facts by name.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from gettext import NullTranslations


@dataclass(frozen=True)
class Locale:
    translator: NullTranslations = field(default_factory=NullTranslations)
    zone: tzinfo | None = None
    """None for this machine's own."""


ENGLISH = Locale()
_readers: list[Callable[[], Locale | None]] = []


def read_for(find: Callable[[], Locale | None]) -> None:
    """Say how to find the locale of the device being served. Where there is none, as in a terminal, it is English."""
    _readers[:] = [find]


def current() -> Locale:
    return (_readers[0]() if _readers else None) or ENGLISH


def local(time: datetime) -> datetime:
    return time.astimezone(current().zone)


def _(message: str, /, **facts: object) -> str:
    return current().translator.gettext(message).format_map(facts)


def n_(one: str, many: str, count: int, /, **facts: object) -> str:
    return current().translator.ngettext(one, many, count).format(count=count, **facts)


def p_(context: str, message: str, /, **facts: object) -> str:
    return current().translator.pgettext(context, message).format_map(facts)


def np_(context: str, one: str, many: str, count: int, /, **facts: object) -> str:
    return current().translator.npgettext(context, one, many, count).format(count=count, **facts)
