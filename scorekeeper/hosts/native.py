"""The app in a window of its own: a native build, or `flet run`."""

from pathlib import Path

import flet as ft

from scorekeeper.hosts.pages import attach, attach_refusal
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.table.club import Club
from scorekeeper.ui import theme
from scorekeeper.ui.host import Host


def run_native(folder: Path) -> None:
    clubs: list[Club] = []

    def show(page: ft.Page) -> None:
        try:
            # Android keeps the process while it replaces the page, so the database is opened only once.
            clubs[:] = clubs or [Club(Database.in_folder(folder))]
        except Refusal as refusal:
            attach_refusal(page, refusal)
        else:
            attach(page, clubs[0], clubs[0].live.owner_key, Host())

    ft.run(show, assets_dir=str(theme.assets_folder()))
