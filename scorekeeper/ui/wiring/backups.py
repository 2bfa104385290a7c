"""Downloading the scores, and knowing when that was last done."""

from typing import Literal

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.ui.device import Device
from scorekeeper.words.locale import local

EVENINGS_UNSAVED = 3


class LastBackup(Frozen):
    at: float


async def download(device: Device, form: Literal["json", "csv"]) -> None:
    now = device.club.now()
    written = await device.club.transfer.export(device.key, form)
    # Without a byte-order mark, Excel garbles every accent in a CSV that is double-clicked.
    data = written.encode("utf-8-sig" if form == "csv" else "utf-8")
    await device.session.service(ft.FilePicker).save_file(
        file_name=f"goat-scores-{local(now):%Y-%m-%d}.{form}", src_bytes=data
    )
    if form == "json":
        device.memory.keep(LastBackup(at=now.timestamp()))


def is_backup_due(device: Device) -> bool:
    """Only where the scores live in one browser."""
    if not device.host.install:
        return False
    last = device.memory.recall(LastBackup)
    return device.club.history.evenings_since(device.key, last.at if last else 0, EVENINGS_UNSAVED) == EVENINGS_UNSAVED
