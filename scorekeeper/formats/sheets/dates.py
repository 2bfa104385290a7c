"""The dates in a sheet's cells, in the app's five languages."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from typing import Any, Literal, get_args

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = get_args(Order)
_MONTHS = (
    "jan january januar jänner ene enero janv janvier|feb february februar febrero févr février fevrier"
    "|mar march mär mrz märz maerz marzo mars|apr april abr abril avr avril|may mai mayo|jun june juni junio juin"
    "|jul july juli julio juil juillet|aug august ago agosto août aout|sep sept september septiembre septembre"
    "|oct october okt oktober octubre octobre|nov november noviembre novembre"
    "|dec december dez dezember dic diciembre déc décembre decembre"
)
_WITHIN_WORDS = re.compile(rf"(?:\d|\b(?:{_MONTHS.replace(' ', '|')})\b).*\d", re.IGNORECASE)
_THREE_NUMBERS = re.compile(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d")


@cache
def _languages() -> Any:
    from dateutil.parser import parserinfo

    class Languages(parserinfo):  # type: ignore[misc]
        MONTHS = [tuple(names.split()) for names in _MONTHS.split("|")]  # noqa: RUF012
        JUMP = [*parserinfo.JUMP, "de", "del", "er", "um", "à", "年", "月", "日"]  # noqa: RUF012

    return Languages()


@lru_cache(maxsize=8192)
def days_in(cell: str) -> Mapping[Order, date]:
    """What a cell means in each order that can read it. Nothing, unless it has a day, a month and a year."""
    found = _WITHIN_WORDS.search(" ".join(unicodedata.normalize("NFKC", cell[:200]).split()))
    text = found[0] if found else ""
    if len(text) < 6 or (text.isdigit() and len(text) != 8):
        return {}
    numbers = _THREE_NUMBERS.match(text)
    if not numbers:
        day = _parsed(text, None)
        return dict.fromkeys(ORDERS, day) if day else {}
    is_day_first = numbers[2] == "."
    days = {}
    for order in ORDERS[:1] if is_day_first else ORDERS:
        day = _parsed(text, order)
        # The parser falls back on another order where this one does not fit.
        if day and _first_two(day, order) == [int(numbers[1]), int(numbers[3])]:
            days[order] = day
    return dict.fromkeys(ORDERS, days["dmy"]) if is_day_first and days else days


def _parsed(text: str, order: Order | None) -> date | None:
    from dateutil.parser import parse

    how: dict[str, Any] = {"dayfirst": order == "dmy", "yearfirst": order == "ymd", "ignoretz": True}
    try:  # What the text lacks is taken from the default, so two defaults show whether it lacks anything.
        (day,) = {parse(text, _languages(), default=datetime(n, n, n), **how).date() for n in (1, 3)}
    except (ValueError, ArithmeticError):
        return None
    return day if 1971 <= day.year <= 2999 else None


def _first_two(day: date, order: Order) -> list[int]:
    parts = {"d": day.day, "m": day.month, "y": day.year % 100}
    return [parts[key] for key in order[:2]]


@lru_cache(maxsize=4096)
def as_date(cell: str) -> str:
    """A cell from a column of dates, with a spreadsheet's count of days written out as a date."""
    serial = re.fullmatch(r"([3-6]\d{4})(?:[.,]\d*)?", cell)
    return str(date(1899, 12, 30) + timedelta(int(serial[1]))) if serial else cell


def typed_day(words: str) -> date | None:
    """A date given as an option: year, month and day."""
    return days_in(words).get("ymd") if re.fullmatch(r"\d{4}([-/.])\d\d?\1\d\d?", words.strip()) else None


def at_noon(day: date, zone: tzinfo | None = None) -> datetime:
    noon = datetime.combine(day, time(12), zone)
    return noon if zone else noon.astimezone()
