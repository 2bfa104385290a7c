"""Choosing the language of this device."""

from functools import partial

import flet as ft

from scorekeeper.i18n.languages import LANGUAGES
from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import MenuItem
from scorekeeper.ui.widgets.basics import choices, text
from scorekeeper.ui.widgets.frames import dialog


def language_item(device: Device) -> MenuItem:
    return ft.Icons.TRANSLATE, _("Language"), Call(_ask, device)


def _ask(device: Device) -> None:
    device.navigator.show(partial(_languages, device))


def _languages(device: Device) -> ft.Control:
    device_language = device.host.device_language

    def choose(code: str | None) -> None:
        device_language.chosen = code
        device.navigator.close()
        device.session.spawn(device_language.change(code))

    offers: dict[str | None, str] = {None: _("Automatic")}
    offers |= {code: language.name for code, language in LANGUAGES.items()}
    about = _("This changes only this device. Automatic uses the language that the device is set to.")
    if device_language.chosen not in (None, device.display.locale.language):
        about = _("That language needs a connection to download. The app stays in English until you open it online.")
    return dialog(
        _("Language"),
        device.navigator.close,
        choices(offers, device_language.chosen, choose),
        text(about, 13, theme.MUTED),
    )
