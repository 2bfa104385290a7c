"""A table's links, as QR codes."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.services.commands import ReplaceLink
from scorekeeper.services.protocol import Invitation, Role, View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.host import Host
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.widgets.basics import CENTRE, button, card, row, selectable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.qr import QrCode


@component
def Invite(device: Device, view: View) -> ft.Control:
    if not (view.invitation and device.host.address):
        return framed(
            header(_("Invite"), "", device.navigator.to),
            scrolling([empty_state(_("Not found"), _("There is no such page."))]),
        )

    def replace(role: Role) -> None:
        warning = _("Every device that joined by it is cut off at once, until it scans the new one.")
        agree = partial(requests.submit, device, view, ReplaceLink(role == Role.SCORER))
        ask(device, _("Replace this link?"), warning, _("Replace it"), agree)

    return invite(view.invitation, device.host, replace if view.role == Role.OWNER else None, device.navigator.to)


def invite(invitation: Invitation, host: Host, replace: Callable[[Role], object] | None, back: Action) -> ft.Control:
    """The owner can replace a link, and anyone else can give theirs up."""
    is_wide, cards = display().size.width >= 700, []
    if invitation.scorer_key:
        link = host.link(invitation.scorer_key)
        cards.append(
            card(
                text(_("To score"), 18, bold=True),
                text(_("Enter scores at this table, and start its next match."), 14, theme.MUTED),
                ft.Container(QrCode(link, _("QR code of the scorer link"), 200), alignment=CENTRE),
                selectable(link, _("Scorer link: {link}", link=link), 12, theme.MUTED),
                text(_("To enter only your own pile, open Menu on that phone, then “Whose phone is this?”"), 14),
                button(_("Replace the scorer link"), partial(replace, Role.SCORER)) if replace else None,
                expand=is_wide or None,
            )
        )
    link = host.link(invitation.watch_key)
    cards.append(
        card(
            text(_("To watch"), 18, bold=True),
            text(_("The scoreboard and the sheet, read only."), 14, theme.MUTED),
            ft.Container(QrCode(link, _("QR code of the watch link"), 200), alignment=CENTRE),
            selectable(link, _("Watch link: {link}", link=link), 12, theme.MUTED),
            text(
                _("No camera? Open {address} and type the code {code}", address=host.address, code=invitation.code),
                15,
                bold=True,
            ),
            button(_("Replace the watch link"), partial(replace, Role.WATCHER)) if replace else None,
            expand=is_wide or None,
        )
    )
    private = _("The app was started for this machine only, so no other device can use these links.")
    body = [
        text(private, 14, theme.ACCENT, bold=True, margin=4) if host.is_private else None,
        *([row(cards, vertical_alignment=ft.CrossAxisAlignment.START)] if is_wide else cards),
        None
        if replace
        else button(
            _("Leave this table"), None, action=ft.OpenUrl(f"{host.own_address}leave", target=ft.UrlTarget.SELF)
        ),
    ]
    return framed(header(_("Join this table"), _("Scan on the same Wi-Fi"), back), scrolling(body), widest=820)
