"""What the static site says of itself."""

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.widgets.basics import button, card, row, text


def update_offer(device: Device) -> ft.Control | None:
    """For the screens between matches only: updating restarts the app."""
    install = device.host.install
    if not (install and install.update_waiting):
        return None
    return card(text("A new version is ready. Your scores stay as they are."), button("Update now", install.update))


def offline_state(device: Device) -> ft.Control | None:
    install = device.host.install
    if not install:
        return None
    icon, words = (
        (ft.Icons.OFFLINE_PIN, "Ready offline")
        if install.ready_offline
        else (ft.Icons.CLOUD_OUTLINED, "Not yet saved for use offline")
    )
    said = ft.Semantics(content=text(words, 13, theme.MUTED), container=True, live_region=True)
    return row([ft.Icon(icon, size=16, color=theme.MUTED), said], 6, wrap=True, alignment=ft.MainAxisAlignment.CENTER)
