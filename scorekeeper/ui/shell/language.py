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
    device.where.show(partial(_languages, device))


def _languages(device: Device) -> ft.Control:
    speech = device.host.speech

    def choose(code: str | None) -> None:
        speech.chosen = code
        device.where.close()
        device.session.spawn(speech.change(code))

    offers: dict[str | None, str] = {None: _("Automatic")}
    offers |= {code: language.name for code, language in LANGUAGES.items()}
    about = _("For this device only. Automatic follows its own settings.")
    if speech.chosen not in (None, device.display.locale.language):
        about = _("That language needs a connection, once. Until the app starts with one, it is in English.")
    return dialog(
        _("Language"), device.where.close, choices(offers, speech.chosen, choose), text(about, 13, theme.MUTED)
    )
