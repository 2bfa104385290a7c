"""Scores in and out: importing a file, and downloading a backup."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.formats.reading import Role
from scorekeeper.i18n.imports import remarks
from scorekeeper.i18n.locale import _, n_
from scorekeeper.importing.plan import OnConflict, Report
from scorekeeper.services.transfer import Format
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import questions_here
from scorekeeper.ui.display import Action
from scorekeeper.ui.files.backups import download
from scorekeeper.ui.files.importing import Importing
from scorekeeper.ui.files.preview import preview, statements
from scorekeeper.ui.files.sheet_choices import Actions, role_dialog
from scorekeeper.ui.files.who import who_is_who
from scorekeeper.ui.group.status import export_words, restored_notices
from scorekeeper.ui.home.install import other_stores
from scorekeeper.ui.host import Install
from scorekeeper.ui.league.period import browse
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button, card, column, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import framed, header, scrolling


@component
def Files(device: Device) -> ft.Control:
    importing = ft.use_memo(lambda: Importing(device), [])
    ft.use_effect(lambda: None, [], cleanup=importing.stop)
    if incoming := importing.incoming:
        act = Actions(
            importing.choose,
            importing.answer,
            partial(_ask_role, device, importing),
            importing.choose_game,
            importing.change_rules,
            importing.type_date,
            importing.choose_on_conflict,
            importing.store,
            importing.cancel,
        )
        who = (
            who_is_who(device, incoming.trial.arrivals, incoming.who, importing.choose_who)
            if incoming.trial and not incoming.is_storing
            else None
        )
        return ft.Container(preview(incoming, act, who), key="preview")
    # A file from iCloud can arrive well after the page has its focus back, which Flet would take for a cancel.
    pick = ft.PickFiles(importing.picker, with_data=device.host.upload is None, cancel_upload_on_window_blur=False)
    done = _done(*importing.stored, importing.put_back, partial(browse, device)) if importing.stored else None
    done = done and column([done, *restored_notices(device), questions_here(device)])

    def export(form: Format) -> None:
        device.session.spawn(download(device, form))

    return files(done, pick, export, export_words(device), device.host.install, device.navigator.go)


def _ask_role(device: Device, importing: Importing, column: int) -> None:
    def chosen(role: Role) -> None:
        device.navigator.close()
        importing.choose_role(column, role)

    if seen := importing.incoming and importing.incoming.seen:
        device.navigator.show(lambda: role_dialog(seen, column, chosen, device.navigator.close))


def files(
    done: ft.Control | None,
    pick: ft.PickFiles,
    export: Callable[[Format], object],
    kept_where: str,
    install: Install | None,
    go: Callable[[str], object],
) -> ft.Control:
    takes = _("A backup, a BG Stats export, or a score sheet as CSV, xlsx, xls or ods. You see how it was read first.")
    body = [
        column([done]),
        card(
            text(_("Import"), 18, bold=True),
            text(takes, 14, theme.MUTED),
            button(_("Choose a file"), None, "main", action=pick),
        ),
        card(
            text(_("Export"), 18, bold=True),
            text(_("A backup holds everything, and is how matches move to another phone or machine."), 14, theme.MUTED),
            text(kept_where, 14, theme.ACCENT) if install else None,
            button(_("Download a backup"), partial(export, "json")),
            button(_("Download as CSV"), partial(export, "csv")),
        ),
        other_stores(install),
    ]
    return framed(header(_("Import and export"), "", partial(go, "/")), scrolling(body))


def _done(report: Report, on_conflict: OnConflict, put_back: Action, see_history: Action) -> ft.Control:
    count = len(report.conflicts)
    said = []
    if report.added:
        said.append(n_("Imported {count:,} match.", "Imported {count:,} matches.", report.added))
    if count and on_conflict == "skip":
        said.append(n_("Skipped {count:,} match that differed.", "Skipped {count:,} matches that differed.", count))
    elif count and on_conflict == "replace":
        said.append(n_("Replaced {count:,} match.", "Replaced {count:,} matches.", count))
    elif count:
        said.append(n_("Kept both versions of {count:,} match.", "Kept both versions of {count:,} matches.", count))
    if report.merged:
        said.append(_("The group’s changes have been merged."))
    if not said:
        said.append(_("Added the new rounds.") if report.grown else _("Imported what was new."))
    title = text(" ".join(said), 16, theme.ACCENT, bold=True)
    can_undo = not report.merged and bool(report.added or report.grown or (count and on_conflict != "skip"))
    return card(
        ft.Semantics(content=title, live_region=True, container=True),
        statements([*remarks(report)]),
        button(_("See the history"), see_history),
        button(_("Undo this import"), put_back, "quiet") if can_undo else None,
    )
