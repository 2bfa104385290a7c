"""When each match of a sheet was played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from scorekeeper.formats.reading import Options, SheetQuestion
from scorekeeper.formats.sheets.cut_sheet import CutSheet
from scorekeeper.formats.sheets.dates import ORDERS, Order, as_date, at_noon, days_in
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.refusal import Caution, Illegal


@dataclass(frozen=True)
class MatchDates:
    """Each list has a value for every match."""

    written: list[str]
    """The cell that dates it."""
    is_from_title: list[bool]
    days: list[date | None]
    question: SheetQuestion | None
    """Which order the dates are in, where they do not show it."""


def now_of(options: Options) -> datetime:
    return (options.now or datetime.now()).astimezone(options.zone).replace(microsecond=0)


def dates_of(cuts: Sequence[CutSheet], options: Options) -> MatchDates:
    """Date every match. A date that is still to come is asked about."""
    written = []
    is_from_title = []
    for cut in cuts:
        title = _date_in_title(cut.sheet.layout)
        is_overridden = options.day and len({*days_in(title).values()}) == 1
        for match in cut.matches:
            written.append(match.lines[0].date or ("" if is_overridden else title))
            is_from_title.append(bool(title) and not match.lines[0].date)
    today = now_of(options).date()
    days, question = _days(written, options, today)
    for index, (cell, day) in enumerate(zip(written, days, strict=True)):
        meanings = [day] if day else days_in(cell).values()
        if days_in(cell) and min(meanings) > today and day != (options.day or date.min):
            if not options.future_undated:
                raise SheetQuestion("date-in-future", [{"future_undated": True}], value=cell).at(cell=_find(cell, cuts))
            days[index] = None
    return MatchDates(written, is_from_title, days, question)


def _date_in_title(layout: Layout) -> str:
    return next((cell for row in reversed(layout.title) for cell in row.cells if days_in(cell)), "")


def _find(written: str, cuts: Sequence[CutSheet]) -> str | None:
    """The name of the first cell that holds a date."""
    for cut in cuts:
        for row in (*cut.sheet.layout.rows, *cut.sheet.layout.title):
            for column, cell in enumerate(row.cells):
                if written in (cell, as_date(cell)):
                    return row.cell(column)
    return None


def _orders(cells: Sequence[str], options: Options, today: date) -> list[Order]:
    """The orders that read all the dates. One that puts none in the future, or that gives `--date`, is preferred."""
    if options.date_order:
        return [options.date_order]
    read = [days_in(cell) for cell in cells]
    orders = [order for order in ORDERS if all(order in days for days in read)] or [*ORDERS]
    orders = [order for order in orders if all(days.get(order, today) <= today for days in read)] or orders
    return [order for order in orders if any(days.get(order, date.min) == options.day for days in read)] or orders


def _days(written: Sequence[str], options: Options, today: date) -> tuple[list[date | None], SheetQuestion | None]:
    cells = [cell for cell in dict.fromkeys(written) if days_in(cell)]
    orders = _orders(cells, options, today)
    meanings: dict[str, dict[date, Order]] = {}
    for cell in cells:
        days = days_in(cell)
        readable = [order for order in orders if order in days] or list(days)
        meanings[cell] = {days[order]: order for order in reversed(readable)}
    clear = {cell: next(iter(meant)) for cell, meant in meanings.items() if len(meant) == 1}
    settled = [clear.get(cell, options.day) for cell in written]
    unclear = next((cell for cell in cells if cell not in clear), None)
    if not unclear or (options.day and len(cells) == 1):
        return settled, None
    if options.date_order:
        raise Illegal("date-out-of-order", value=unclear)
    answers = [{"date_order": order} for order in ORDERS if order in meanings[unclear].values()]
    return settled, SheetQuestion("date-two-ways", answers, value=unclear)


def start_times(days: Sequence[date | None], options: Options) -> Iterator[datetime | None]:
    """Noon of each day, a second apart to keep the sheet's order. Today's matches are never later than now."""
    now = now_of(options)
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    for index, day in enumerate(days):
        if day is None:
            yield None
            continue
        start = at_noon(day, options.zone) + timedelta(seconds=index % 3600)
        if day == now.date():
            start = min(start, max(midnight, now - timedelta(seconds=len(days) - index)))
        yield start


def unused_dates(cuts: Sequence[CutSheet], dates: MatchDates, options: Options) -> list[Caution]:
    """Cautions about a date, in a title or in the options, that dates no match."""
    if dates.question:
        return []
    titles = [cell for cut in cuts for row in cut.sheet.layout.title for cell in row.cells]
    offered = (
        [options.day] if options.day else [days_in(cell).get("dmy") for cell in titles if cell not in dates.written]
    )
    unused = {day for day in offered if day and day not in dates.days}
    return [Caution("date-unused", facts={"value": day}) for day in sorted(unused)]
