"""Scores in and out: importing a file, and downloading a backup."""

from functools import partial

import flet as ft

from scorekeeper.table.transfer import Format, Report
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import component, service, use_kept
from scorekeeper.ui.screens.import_preview import preview
from scorekeeper.ui.screens.importing import Importing
from scorekeeper.ui.widgets.basics import button, card, text
from scorekeeper.ui.widgets.frames import ask, framed, header, scrolling
from scorekeeper.words.sentences import count, listed

ONLY_HERE = "Your scores are kept in this browser and nowhere else, so take a backup now and then."


@component
def Data(device: Device) -> ft.Control:
    importing = use_kept(lambda: Importing(device))
    if importing.name:
        return preview(importing)

    async def download(form: Format) -> None:
        written = await device.club.transfer.export(device.key, form)
        name = f"goat-scores-{device.club.now():%Y-%m-%d}.{form}"
        # Without a byte-order mark, Excel garbles every accent in a CSV that is double-clicked.
        data = written.encode("utf-8-sig" if form == "csv" else "utf-8")
        await service(device, ft.FilePicker).save_file(file_name=name, src_bytes=data)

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
            button("Download a backup", lambda: device.spawn(download("json"))),
            button("Download as CSV", lambda: device.spawn(download("csv"))),
        ),
        _owner_link(device) if device.host.address else None,
    ]
    return framed(device, header("Import and export", "", partial(device.go, "/")), scrolling(body))


def _stored(importing: Importing, report: Report) -> ft.Control:
    words = f"Imported {count(report.added, 'match')}."
    if report.conflicts:
        done = {"skip": "Skipped", "replace": "Replaced", "both": "Kept both versions of"}[importing.on_conflict]
        words += f" {done} {count(len(report.conflicts), 'match')} that differed."
    twice = f"Now here twice: {listed(report.namesakes[:12])}. Where that is one person, merge them under Players."
    return card(
        ft.Semantics(content=text(words, 16, theme.ACCENT, bold=True), live_region=True, container=True),
        text(twice, 14, theme.MUTED) if report.namesakes else None,
        button("See the history", partial(importing.device.go, "/history")),
    )


def _owner_link(device: Device) -> ft.Control:
    async def replace() -> None:
        device.key = await device.club.keys.replace_owner_key(device.key)
        # Opening the new link is how this browser comes to remember it.
        link = ft.Url(f"{device.host.own_address}join#{device.key}", ft.UrlTarget.SELF)
        await service(device, ft.UrlLauncher).launch_url(link)

    warning = "Every other device with the owner’s link is cut off. The new link is printed when the app next starts."
    confirm = partial(ask, device, "Replace the owner’s link?", warning, "Replace it", partial(device.do, replace))
    return card(
        text("The owner’s link", 18, bold=True),
        text(
            "It opens everything here. Replace it if it has reached someone that it should not have.", 14, theme.MUTED
        ),
        button("Replace the owner’s link", confirm, "danger"),
    )
