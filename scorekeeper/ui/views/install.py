"""What the static site says of itself."""

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.host import Install
from scorekeeper.ui.widgets.basics import button, card, row, text
from scorekeeper.words.locale import _


def update_offer(install: Install | None) -> ft.Control | None:
    """For the screens between matches only: updating restarts the app."""
    if not (install and install.update_waiting):
        return None
    return card(
        text(_("A new version is ready. Your scores stay as they are.")), button(_("Update now"), install.update)
    )


def install_advice(install: Install | None) -> ft.Control | None:
    """Only on iOS, where a site that is not on the home screen loses its data after a week unused."""
    if not install or install.is_installed or not install.is_ios:
        return None
    advice = _(
        "Safari may clear these scores after a week unused. To keep them, tap Share, then Add to Home Screen. The icon"
        " starts empty, so take a backup here and import it there."
    )
    return card(text(advice, 13, theme.MUTED))


def offline_state(install: Install | None) -> ft.Control | None:
    if not install:
        return None
    icon = ft.Icons.OFFLINE_PIN if install.ready_offline else ft.Icons.CLOUD_OUTLINED
    words = _("Ready offline") if install.ready_offline else _("Not yet saved for use offline")
    said = ft.Semantics(content=text(words, 13, theme.MUTED), container=True, live_region=True)
    return row([ft.Icon(icon, size=16, color=theme.MUTED), said], 6, wrap=True, alignment=ft.MainAxisAlignment.CENTER)
