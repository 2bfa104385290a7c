"""Saying things in the language, and the time zone, of whoever is reading.

Give these functions a whole message as a literal, so that Babel finds it, and its facts by name.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from gettext import NullTranslations
from string import Formatter
from typing import Any, Self

from scorekeeper.i18n.languages import FALLBACK, LANGUAGES, translator


@dataclass(frozen=True)
class Locale:
    translator: NullTranslations = field(default_factory=NullTranslations)
    zone: tzinfo | None = None
    """None for this machine's own."""
    language: str = FALLBACK

    @classmethod
    def of(cls, language: str, zone: tzinfo | None = None) -> Self:
        return cls(translator(language), zone, language)


ENGLISH = Locale()
_readers: list[Callable[[], Locale | None]] = []
_spoken: ContextVar[Locale] = ContextVar("spoken", default=ENGLISH)


def read_for(find: Callable[[], Locale | None]) -> None:
    """Say how to find the locale of the device being served. Where there is none, as in a terminal, it is English."""
    _readers[:] = [find]


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For words that belong to no device's screen, such as a web page."""
    before = _spoken.set(Locale.of(language))
    try:
        yield
    finally:
        _spoken.reset(before)


def current() -> Locale:
    return (_readers[0]() if _readers else None) or _spoken.get()


def local(time: datetime) -> datetime:
    return time.astimezone(current().zone)


class Facts(Formatter):
    """As `str.format`, but `{count:,}` groups digits in the reader's way."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec != ",":
            return format(value, format_spec)
        language = LANGUAGES[current().language]
        return f"{value:,}".replace(",", language.thousands if abs(value) >= language.grouped_from else "")


def _filled(message: str, facts: Mapping[str, object]) -> str:
    # A Formatter is far slower, and few messages need one.
    return Facts().vformat(message, (), facts) if ":,}" in message else message.format_map(facts)


def _(message: str, /, **facts: object) -> str:
    return _filled(current().translator.gettext(message), facts)


def n_(one: str, many: str, count: int, /, **facts: object) -> str:
    return _filled(current().translator.ngettext(one, many, count), facts | {"count": count})


def p_(context: str, message: str, /, **facts: object) -> str:
    return _filled(current().translator.pgettext(context, message), facts)


def np_(context: str, one: str, many: str, count: int, /, **facts: object) -> str:
    return _filled(current().translator.npgettext(context, one, many, count), facts | {"count": count})
