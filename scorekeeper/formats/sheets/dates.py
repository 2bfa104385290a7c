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

    joining = [*parserinfo.JUMP, "de", "del", "er", "um", "à", "年", "月", "日"]
    return type(
        "Languages", (parserinfo,), {"MONTHS": [*map(tuple, map(str.split, _MONTHS.split("|")))], "JUMP": joining}
    )()


@lru_cache(maxsize=4096)
def days_in(cell: str) -> Mapping[Order, date]:
    """What a cell means in each order that can read it. Nothing, unless it has a day, a month and a year."""
    from dateutil.parser import parse

    found = _WITHIN_WORDS.search(" ".join(unicodedata.normalize("NFKC", cell[:200]).split()))
    if not found or len(text := found[0]) < 6 or (text.isdigit() and len(text) != 8):
        return {}
    numbers, days = _THREE_NUMBERS.match(text), {}
    for order in ORDERS if numbers and numbers[2] != "." else ORDERS[:1]:
        how = {"dayfirst": numbers and order == "dmy", "yearfirst": numbers and order == "ymd", "ignoretz": True}
        try:  # What the text lacks is taken from the default, so two defaults show whether it lacks anything.
            (day,) = {parse(text, _languages(), default=datetime(n, n, n), **how).date() for n in (1, 3)}
        except (ValueError, ArithmeticError):
            continue
        parts = {"d": day.day, "m": day.month, "y": day.year % 100}
        is_in_order = not numbers or [parts[key] for key in order[:2]] == [int(numbers[1]), int(numbers[3])]
        if is_in_order and 1971 <= day.year <= 2999:
            days[order] = day
    return days if numbers and numbers[2] != "." else dict.fromkeys(ORDERS, days["dmy"]) if days else {}


def as_date(cell: str) -> str:
    """In a column of dates, a spreadsheet's count of days is one too."""
    serial = re.fullmatch(r"([3-6]\d{4})(?:[.,]\d*)?", cell)
    return str(date(1899, 12, 30) + timedelta(int(serial[1]))) if serial else cell


def typed_day(words: str) -> date | None:
    """A date given as an option: year, month and day."""
    return days_in(words).get("ymd") if re.fullmatch(r"\d{4}([-/.])\d\d?\1\d\d?", words.strip()) else None


def at_noon(day: date, zone: tzinfo | None = None) -> datetime:
    noon = datetime.combine(day, time(12), zone)
    return noon if zone else noon.astimezone()
