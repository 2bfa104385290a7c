"""Changing the day on which a match was played, or its whole evening."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _, current, local, n_
from scorekeeper.league.statistics import round_times
from scorekeeper.match.changes import new_id
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal, Malformed
from scorekeeper.services.commands import Redate
from scorekeeper.services.protocol import View
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import typed_line
from scorekeeper.ui.widgets.basics import button, row
from scorekeeper.ui.widgets.fields import field
from scorekeeper.ui.widgets.frames import dialog


def ask_date(device: Device, view: View) -> None:
    """Ask for a match's new date. It shows its evening's, which is the day before if it began after midnight."""
    began, evening = device.client.evening_of(view.match) or (device.client.now(), [view.match.id])
    was = local(began).date()
    about = f"date {view.match.id}"

    async def move(match_ids: Sequence[str]) -> None:
        day = typed_day(typed_line(device, about, was.isoformat()).value)
        now = device.client.now()
        views = [device.client.view(match_id) for match_id in match_ids]
        spans = [_moved_span(each.match, now, day - was) for each in views]
        overshoot = max(timedelta(), max(end for _start, end in spans) - now)
        if overshoot and day != local(now).date():
            raise Illegal("date-ahead")
        change_id = new_id()
        for each, (start, _end) in zip(views, spans, strict=True):  # What was played today was over by now.
            await requests.send(device, each, Redate(start - overshoot), change_id=change_id)
        device.navigator.close()

    def draw() -> ft.Control:
        alone = partial(device.do, partial(move, [view.match.id]))
        typed = field(typed_line(device, about, was.isoformat(), alone), _("Date, as year-month-day"), focus=True)
        whole = n_("Move its whole evening, {count} match", "Move its whole evening, {count} matches", len(evening))
        others = button(whole, partial(device.do, partial(move, evening))) if len(evening) > 1 else None
        return dialog(
            _("When was it played?"), device.navigator.close, row([typed]), button(_("Save"), alone, "main"), others
        )

    device.navigator.show(draw, is_question=True, about=about)


def typed_day(typed: str) -> date:
    try:
        day = date(*map(int, typed.replace("/", "-").replace(".", "-").split("-")))
    except (TypeError, ValueError, OverflowError):
        day = date.min
    if not 1900 < day.year < 3000:
        raise Malformed("date-unreadable")
    return day


def _moved_span(match: Match, now: datetime, by: timedelta) -> tuple[datetime, datetime]:
    """Return when a moved match would begin and end. It keeps its time of day, in summer as in winter."""
    times = round_times(match)
    start = (match.started_at or next(iter(times), now)).astimezone(UTC)
    moved = (local(start).replace(tzinfo=current().zone) + by).astimezone(UTC)
    return moved, moved + (max([start, *times]) - start)
