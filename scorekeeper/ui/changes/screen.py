"""The Changes page: the questions first, and then everything that anyone has changed, the newest first."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby

import flet as ft

from scorekeeper.formats.sheets.dates import at_noon
from scorekeeper.i18n.changes import NameOf
from scorekeeper.i18n.figures import day
from scorekeeper.i18n.locale import _, current, n_
from scorekeeper.services.changes import ListedChange
from scorekeeper.store.changes import day_of
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import questions_here
from scorekeeper.ui.changes.rows import Undo, change_row, use_undoing
from scorekeeper.ui.changes.versions import version_questions
from scorekeeper.ui.league.columns import WIDEST_PAGE, has_two_columns, side_by_side
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button, heading, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import READABLE, empty_state, framed, header, pager, scrolling

PAGE = 10


@component
def Changes(device: Device) -> ft.Control:
    page, turn_to = ft.use_state(0)
    found = device.services.changes.latest(device.key, PAGE + 1, page * PAGE)
    name_of = device.services.changes.names(device.key)
    carry_out = use_undoing(device, name_of)
    questions = [] if page else [each for each in (questions_here(device), *version_questions(device)) if each]
    changes = [
        *_by_evening(device, found[:PAGE], name_of, carry_out),
        pager(page, len(found) > PAGE, turn_to, (_("Newer"), _("Older"))),
    ]
    if not found:
        hint = _("Corrections, deletions, merges and imports appear here, and any of them can be undone.")
        changes = [text(hint, 13, theme.MUTED) if questions else empty_state(_("Nothing has been changed"), hint)]
    is_wide = bool(questions and found) and has_two_columns()
    body = [side_by_side(questions, changes)] if is_wide else [*questions, *changes]
    top = header(_("Changes"), _("Who changed what, and when"), device.navigator.back)
    return framed(top, scrolling(body, 6, key=f"page {page}"), widest=WIDEST_PAGE if is_wide else READABLE)


def _by_evening(
    device: Device, changes: Sequence[ListedChange], name_of: NameOf, carry_out: Callable[[Undo], None]
) -> Iterator[ft.Control]:
    def undo(ids: Sequence[str]) -> None:
        carry_out(lambda confirmed: device.services.changes.undo(device.key, ids, confirmed=confirmed))

    for evening, group in groupby(changes, lambda listed: day_of(listed.change.at)):
        of_evening = list(group)
        yield heading(_evening_name(device, evening))
        for author in dict.fromkeys(listed.change.by for listed in of_evening):
            theirs = device.services.changes.of_evening(device.key, evening, author)
            if (count := list(theirs.values()).count(True)) > 1:
                yield button(_undo_all(name_of(author), count), partial(undo, list(theirs)), "quiet")
        for listed in of_evening:
            is_undone = listed.totals is not None and not listed.totals.in_force
            yield change_row(listed, name_of, partial(undo, [listed.change.id]), is_undone=is_undone)


def _evening_name(device: Device, evening: str) -> str:
    if not evening:
        return _("Before the app kept this list")
    if evening == day_of(device.services.now()):
        return _("Tonight")
    return day(at_noon(date.fromisoformat(evening), current().zone))


def _undo_all(name: str, count: int) -> str:
    if name:
        return n_("Undo {name}’s {count:,} change", "Undo all {count:,} of {name}’s changes", count, name=name)
    return n_("Undo {count:,} change", "Undo all {count:,} changes", count)
