"""Numbers, dates, names and lists, as they go into a message."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache, reduce
from itertools import takewhile
from math import copysign, floor

from scorekeeper.i18n.languages import LANGUAGES
from scorekeeper.i18n.locale import Facts, _, current, local, p_


def plain(number: float) -> str:
    """With a real minus sign, and the reader's decimal point."""
    figure = str(number).replace("-", "−")
    return figure.replace(".", LANGUAGES[current().language].point) if "." in figure else figure


def grouped(number: int) -> str:
    return Facts().format_field(number, ",").replace("-", "−")


def _half_up(number: float) -> int:
    """As people round. The first rounding takes away what binary fractions add."""
    return int(copysign(floor(round(abs(number), 9) + 0.5), number))


def tenths(number: float) -> str:
    return plain(_half_up(number * 10) / 10)


def percent(share: float) -> str:
    return _("{number}%", number=_half_up(share * 100))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def series(items: Iterable[object]) -> str:
    first, *rest = [str(item) for item in items] or [""]
    return reduce(lambda earlier, later: _("{earlier}, {later}", earlier=earlier, later=later), rest, first)


def listed(items: Sequence[object]) -> str:
    return _("{others} and {last}", others=series(items[:-1]), last=items[-1]) if len(items) > 1 else series(items)


def either(items: Sequence[object]) -> str:
    return _("{others} or {last}", others=series(items[:-1]), last=items[-1]) if len(items) > 1 else series(items)


def dotted(*statements: str) -> str:
    """Whole statements side by side on one line. An empty one is left out."""
    return " · ".join(filter(None, statements))


def spoken(*statements: str) -> str:
    """Whole statements one after another, for a screen reader."""
    return ". ".join(filter(None, statements))


def day(time: datetime) -> str:
    months = (
        *(p_("month", "Jan"), p_("month", "Feb"), p_("month", "Mar"), p_("month", "Apr")),
        *(p_("month", "May"), p_("month", "Jun"), p_("month", "Jul"), p_("month", "Aug")),
        *(p_("month", "Sep"), p_("month", "Oct"), p_("month", "Nov"), p_("month", "Dec")),
    )
    date = local(time)
    return _("{day} {month} {year}", day=date.day, month=months[date.month - 1], year=date.year)


def clock(time: datetime) -> str:
    return f"{local(time):%H:%M}"


def _shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


@lru_cache(maxsize=512)
def shortened(names: tuple[str, ...], room: int = 12) -> tuple[str, ...]:
    """Names of at most `room` characters. Two that begin alike keep the part where they differ."""

    def cut(name: str) -> str:
        if len(name) <= room:
            return name
        shared = max((_shared(name, other) for other in names if other != name), default=0)
        if shared < room - 1:
            return f"{name[: room - 1].rstrip()}…"
        head = max(1, (room - 1) // 2)
        tail = max(1, room - 1 - head)
        word = name.rfind(" ", 0, shared + 1) + 1
        start = min(max(word, shared - tail + 1), len(name) - 1)
        return f"{name[:head].rstrip()}…{name[start : start + tail]}"

    return tuple(map(cut, names))
