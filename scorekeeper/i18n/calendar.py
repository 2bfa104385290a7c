"""Months and weekdays, in full."""

from datetime import date, datetime

from scorekeeper.i18n.locale import _, local, p_


def month_name(month: int) -> str:
    return (
        *(p_("whole month", "January"), p_("whole month", "February"), p_("whole month", "March")),
        *(p_("whole month", "April"), p_("whole month", "May"), p_("whole month", "June")),
        *(p_("whole month", "July"), p_("whole month", "August"), p_("whole month", "September")),
        *(p_("whole month", "October"), p_("whole month", "November"), p_("whole month", "December")),
    )[month - 1]


def month_of(month: date | None) -> str:
    return _("{month} {year}", month=month_name(month.month), year=month.year) if month else _("Undated")


def weekday(time: datetime) -> str:
    """With its day of the month."""
    names = (_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday"), _("Friday"), _("Saturday"), _("Sunday"))
    return _("{weekday} {day}", weekday=names[local(time).weekday()], day=local(time).day)
