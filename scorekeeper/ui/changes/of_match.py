"""The Changes page for one match: any two versions of it, its changes, and the earlier versions of its rounds."""

from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import goal
from scorekeeper.match.changes import in_force
from scorekeeper.match.earlier import earlier_versions
from scorekeeper.services.changes import ListedChange
from scorekeeper.services.commands import Reinstate, UndoChange
from scorekeeper.services.protocol import View
from scorekeeper.ui.changes.earlier import earlier_version
from scorekeeper.ui.changes.rows import change_row, use_undoing
from scorekeeper.ui.changes.versions import version_choices
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import heading
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, pager, scrolling

PAGE = 10


@component
def MatchChanges(device: Device, view: View) -> ft.Control:
    match = view.match
    page, turn_to = ft.use_state(0)
    names = {key: player.name for player in (*view.offers, *match.everyone) for key in (player.id, player.recorded_id)}

    def name_of(player_id: str) -> str:
        return names.get(player_id, "")

    carry_out = use_undoing(device, name_of)
    to_sheet = partial(device.navigator.to, "sheet")

    def undo(change_id: str) -> None:
        carry_out(lambda confirmed: requests.send(device, view, UndoChange(change_id), confirmed=confirmed))

    def put_back(command: Reinstate) -> None:
        requests.submit(device, view, command, to_sheet)

    shown = slice(page * PAGE, (page + 1) * PAGE)
    changes = [change for change in reversed(match.changes) if change.before or change.undoes]
    standing = {change.id for change in in_force(match.changes)}
    may_undo = view.may_score or view.remote_scorer is not None
    rows = [
        change_row(
            ListedChange(change, match, match.changes),
            name_of,
            partial(undo, change.id) if may_undo else None,
            is_undone=change.id not in standing,
        )
        for change in changes[shown]
    ]
    versions = earlier_versions(match)
    earlier = [earlier_version(match, at, put_back if view.may_score else None) for at in versions[shown]]
    body = [
        *(version_choices(device, match.id) if view.has_conflicts else []),
        *rows,
        heading(_("No longer on the sheet")) if earlier else None,
        *earlier,
        pager(page, max(len(changes), len(versions)) > shown.stop, turn_to, (_("Newer"), _("Older"))),
    ]
    if not any(body):
        body = [empty_state(_("Nothing has been changed"), "")]
    return framed(header(_("Changes"), goal(match), to_sheet), scrolling(body, 6, key=f"page {page}"))
