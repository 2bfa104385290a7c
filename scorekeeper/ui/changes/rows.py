"""One change in a list, and its Undo."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from scorekeeper.i18n.changes import NameOf, points_moved, what_was_done, which_match
from scorekeeper.i18n.figures import clock, day, dotted, spoken
from scorekeeper.i18n.locale import _, n_
from scorekeeper.match.match import Match
from scorekeeper.services.changes import BuiltOn, ListedChange
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.widgets.basics import button, card, column, named, row, text

Undo = Callable[[bool], Awaitable[object]]
"""Takes whether the person has been told what else it would undo."""
DOUBLE_TAP = 0.35
"""Seconds. An undoing joins the top of the list, so a second tap would land on another row."""
LATER_LISTED = 4
UNDO_WIDTH = 104


def change_row(listed: ListedChange, name_of: NameOf, undo: Action | None, *, is_undone: bool) -> ft.Control:
    change = listed.change
    what = what_was_done(listed, name_of)
    is_about_one_match = listed.totals is not None and listed.totals.matches == 1
    details = [
        points_moved(change.points, name_of),
        which_match(listed.subject) if isinstance(listed.subject, Match) and is_about_one_match else "",
        dotted(name_of(change.by), _when(listed), change.file),
    ]
    outcome = _outcome(listed, is_undone=is_undone)
    lines = [
        text(what, 15, theme.MUTED if is_undone else theme.INK, bold=not is_undone),
        *(text(detail, 13, theme.MUTED) for detail in details if detail),
        text(outcome, 13, theme.ACCENT) if outcome else None,
    ]
    said = named(spoken(what, *details, outcome), column(lines, 1), expand=True)
    label = _("{action}: {detail}", action=_("Undo"), detail=spoken(what, *details[:2]))
    way_back = button(_("Undo"), undo, label=label, width=UNDO_WIDTH, room=UNDO_WIDTH, height=theme.TOUCH)
    return card(row([said, way_back if undo and not is_undone else None]), padding=ft.Padding(14, 10, 8, 10))


def _when(listed: ListedChange) -> str:
    """The list of all changes has a heading for each day, and a match's own list has none."""
    at = listed.change.at
    if at is None:
        return ""
    return clock(at) if listed.totals else dotted(day(at), clock(at))


def _outcome(listed: ListedChange, *, is_undone: bool) -> str:
    if is_undone:
        return _("This has been undone")
    results = listed.totals.results if listed.totals else int(listed.change.alters_result)
    return n_("It changed a result", "It changed {count:,} results", results) if results else ""


def use_undoing(device: Device, name_of: NameOf) -> Callable[[Undo], None]:
    """Return the way to carry out an undoing. It asks first if something has been built on the change since."""
    last_done = ft.use_ref(0.0)

    async def attempt(undo: Undo, confirmed: bool) -> None:
        loop = asyncio.get_running_loop()
        if not confirmed and loop.time() < (last_done.current or 0) + DOUBLE_TAP:
            return
        try:
            await undo(confirmed)
        except BuiltOn as built_on:
            anyway = partial(device.do, partial(attempt, undo, True))
            ask(device, _("More has been done since"), _what_else(built_on, name_of), _("Undo it anyway"), anyway)
        else:
            last_done.current = loop.time()

    return lambda undo: device.do(partial(attempt, undo, False))


def _what_else(built_on: BuiltOn, name_of: NameOf) -> str:
    lines = [_("Undoing this also takes back:")]
    if built_on.rounds:
        lines.append(n_("{count} round that was saved since", "{count} rounds that were saved since", built_on.rounds))
    for listed in built_on.later[:LATER_LISTED]:
        lines.append(dotted(what_was_done(listed, name_of), name_of(listed.change.by), _when(listed)))
    if (more := len(built_on.later) - LATER_LISTED) > 0:
        lines.append(n_("and {count} more", "and {count} more", more))
    return "\n".join(lines)
