"""Scores in and out: importing a file, and downloading a backup."""

from functools import partial

import flet as ft

from scorekeeper.table.transfer import Report
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.screens.files.import_preview import count, preview
from scorekeeper.ui.screens.files.importing import Importing
from scorekeeper.ui.widgets.basics import button, card, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.ui.wiring.backups import download
from scorekeeper.words.figures import listed

ONLY_HERE = "Your scores are kept in this browser and nowhere else, so take a backup now and then."


@component
def Files(device: Device) -> ft.Control:
    importing = ft.use_memo(lambda: Importing(device), [])
    if importing.name:
        return preview(importing)

    pick = ft.PickFiles(importing.picker, with_data=device.host.upload is None)
    body = [
        _stored(importing, importing.stored) if importing.stored else None,
        card(
            text("Import", 18, bold=True),
            text(
                "A backup, a match file, or a score sheet as CSV, TSV or xlsx. You see how it was read first.",
                14,
                theme.MUTED,
            ),
            button("Choose a file", None, "main", action=pick),
        ),
        card(
            text("Export", 18, bold=True),
            text("A backup holds everything, and is how matches move to another phone or machine.", 14, theme.MUTED),
            text(ONLY_HERE, 14, theme.ACCENT) if device.host.install else None,
            button("Download a backup", lambda: device.session.spawn(download(device, "json"))),
            button("Download as CSV", lambda: device.session.spawn(download(device, "csv"))),
        ),
    ]
    return framed(header("Import and export", "", partial(device.where.go, "/")), scrolling(body))


def _stored(importing: Importing, report: Report) -> ft.Control:
    words = f"Imported {count(report.added, 'match')}."
    if report.conflicts:
        done = {"skip": "Skipped", "replace": "Replaced", "both": "Kept both versions of"}[importing.on_conflict]
        words += f" {done} {count(len(report.conflicts), 'match')} that differed."
    twice = f"Now here twice: {listed(report.namesakes[:12])}. Where that is one person, merge them under Players."
    return card(
        ft.Semantics(content=text(words, 16, theme.ACCENT, bold=True), live_region=True, container=True),
        text(twice, 14, theme.MUTED) if report.namesakes else None,
        button("See the history", partial(importing.device.where.go, "/history")),
    )
