"""The app in a window of its own: a native build, or `flet run`."""

from contextlib import suppress
from pathlib import Path

import flet as ft

from scorekeeper.hosts.pages import attach, attach_refusal, change_language
from scorekeeper.i18n.languages import LANGUAGES, best
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.store.database import Database
from scorekeeper.ui import theme
from scorekeeper.ui.host import DeviceLanguage, Host

CHOSEN = "scorekeeper.language"


def run_native(folder: Path) -> None:
    opened: list[Services] = []

    async def show(page: ft.Page) -> None:
        device_language = await language_of(page)
        try:
            # Android keeps the process while it replaces the page, so the database is opened only once.
            if not opened:
                opened.append(Services(Database.in_folder(folder)))
        except Refusal as refusal:
            attach_refusal(page, refusal, device_language.language)
        else:
            attach(page, opened[0], opened[0].live.owner_key, Host(device_language=device_language))

    ft.run(show, assets_dir=str(theme.assets_folder()))


async def language_of(page: ft.Page) -> DeviceLanguage:
    """Return the language chosen here, or else the system's. The system has the fonts, so it changes in place."""
    preferences = ft.SharedPreferences()
    own = best([])
    chosen = None
    with suppress(RuntimeError, TimeoutError):
        stored = str(await preferences.get(CHOSEN))
        chosen = stored if stored in LANGUAGES else None
    with suppress(RuntimeError, TimeoutError, TypeError, ValueError):  # A system may say less than Flet expects.
        info = await page.get_device_info()
        own = best(locale.language_code for locale in (info.locales if info else ()))

    async def change(code: str | None) -> None:
        change_language(page, code or own)
        await preferences.set(CHOSEN, code or "")

    return DeviceLanguage(chosen or own, chosen, change)
