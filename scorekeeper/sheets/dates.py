"""The dates in a sheet's cells."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, tzinfo
from functools import lru_cache

from scorekeeper.refusal import Caution

# Only what has a day, a month and a year: dateutil would take the rest from today.
_WHOLE = re.compile(
    r"(?<!\d)(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|^(?:19|20)\d{6}$|\d{4}[-/ ][a-z]{3,9}[-/ ]\d\d?"
    r"|\d\d?(?:st|nd|rd|th|\.)?[-/ ](?:of )?[a-z]{3,9}[-/ .,]+(?:\d{4}|\d\d(?!:))"
    r"|\b[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?!\d)",
    re.IGNORECASE,
)


def days_in(cell: str) -> tuple[date, ...]:
    """None, one, or the two that 01/02/2024 can mean, with the day first and then the month first."""
    found = _WHOLE.search(" ".join(cell[:200].split())) if len(cell) > 5 else None
    return _days(found[0], found[1] == ".") if found else ()


@lru_cache(maxsize=4096)
def _days(text: str, is_dotted: bool) -> tuple[date, ...]:
    from dateutil.parser import parse

    orders = [False] if text[:4].isdigit() else [True] if is_dotted else [True, False]
    try:
        days = [parse(text, dayfirst=first, default=datetime(1, 1, 1), ignoretz=True) for first in orders]
    except (ValueError, OverflowError):
        return ()
    is_whole = days[0] == parse(text, dayfirst=orders[0], default=datetime(4, 3, 2), ignoretz=True)
    return tuple(dict.fromkeys(day.date() for day in days if is_whole and 1971 <= day.year <= 2999))


@lru_cache(maxsize=256)
def day_key(cell: str) -> object:
    """What two cells about one day share. A time alone says nothing of the day."""
    return days_in(cell) or ("" if ":" in cell else cell.casefold())


def typed_day(words: str) -> date | None:
    """A date given as an option: year, month and day."""
    is_whole = re.fullmatch(r"\d{4}([-/.])\d\d?\1\d\d?", words.strip())
    return next(iter(days_in(words)), None) if is_whole else None


def at_noon(day: date, zone: tzinfo | None = None) -> datetime:
    noon = datetime.combine(day, time(12), zone)
    return noon if zone else noon.astimezone()


def settle(cells: Sequence[str], given: date | None) -> Iterator[tuple[date | None, list[Caution]]]:
    """Each match's day, from its cell. A date that reads one way shows how to read those that read two."""
    order = {shown for cell in cells if (shown := _order(cell, given)) is not None}
    for cell in cells:
        days = days_in(cell)
        if not days:
            yield given, [Caution("date-unread", facts={"value": cell})] if cell and not given else []
        elif len(days) == 1 or len(order) == 1:
            yield days[min(order) if len(days) > 1 else 0], []
        elif given:
            yield given, []
        else:
            yield days[0], [Caution("date-two-ways", facts={"value": cell, "taken": days[0], "other": days[1]})]


def _order(cell: str, given: date | None) -> int | None:
    """0 if the cell shows that days come first, and 1 if months do."""
    days, found = days_in(cell), re.search(r"(?<!\d)(\d\d?)[-/](\d\d?)[-/]\d", cell)
    if len(days) > 1:
        return days.index(given) if given in days else None
    return int(int(found[2]) > 12) if days and found and found[1] != found[2] and days[0].day > 12 else None
