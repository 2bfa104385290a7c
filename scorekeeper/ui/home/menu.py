"""Home's menu."""

from functools import partial
from typing import cast

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.services.local_client import LocalClient
from scorekeeper.ui.group.status import group_items
from scorekeeper.ui.league.period import open_players
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask, menu
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.widgets.menu import Entry


def home_menu(device: Device) -> ft.Control:
    go = device.navigator.go
    items: list[Entry] = [
        (ft.Icons.IMPORT_EXPORT, _("Import, export"), partial(go, "/data")),
        (ft.Icons.GROUP_OUTLINED, _("Players"), partial(open_players, device)),
        (ft.Icons.HISTORY, _("Changes"), partial(go, "/changes")),
        (ft.Icons.HELP_OUTLINE, _("How to play"), partial(go, "/help")),
        language_item(device),
    ]
    if device.host.address:
        items.append((ft.Icons.KEY_OUTLINED, _("Replace the owner’s link"), partial(_ask_to_replace_link, device)))
    return menu(device, _("Menu"), [*items, *group_items(device)])


def _ask_to_replace_link(device: Device) -> None:
    async def replace() -> None:
        key = await device.services.keys.replace_owner_key(device.key)
        cast("LocalClient", device.client).key = key
        # Opening the new link is how this browser comes to remember it.
        link = ft.Url(f"{device.host.own_address}join#{key}", ft.UrlTarget.SELF)
        await device.session.service(ft.UrlLauncher).launch_url(link)

    warning = _(
        "The old link will stop working on every other device. The server prints the new one when it next starts."
    )
    ask(device, _("Replace the owner’s link?"), warning, _("Replace it"), partial(device.do, replace))
