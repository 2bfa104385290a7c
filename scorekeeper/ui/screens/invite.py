"""A table's links, as QR codes."""

from functools import partial

import flet as ft

from scorekeeper.refusal import Illegal
from scorekeeper.table.keys import Role
from scorekeeper.ui import theme
from scorekeeper.ui.hooks import component
from scorekeeper.ui.place import Place
from scorekeeper.ui.widgets.basics import CENTRE, button, card, row, selectable, text
from scorekeeper.ui.widgets.frames import ask, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.qr import QrCode
from scorekeeper.words.sentences import say

PRIVATE = "The app was started for this machine only, so no other device can use these links."


@component
def Invite(place: Place) -> ft.Control:
    device, table, host = place.device, place.table, place.device.host
    if not (table and host.address):
        missing = empty_state("Not found", say(Illegal("no-such-page")))
        return framed(device, header("Invite", "", place.back), scrolling([missing]))
    invitation = device.club.keys.invitation(device.key, table.number)

    def link_card(title: str, detail: str, key: str, role: Role, *more: ft.Control) -> ft.Control:
        name = "scorer link" if role == Role.SCORER else "watch link"
        replace = partial(device.do, lambda: device.club.keys.replace_table_key(device.key, table.number, role))
        warning = f"Every device that joined by the {name} is cut off at once, until it scans the new one."
        confirm = partial(ask, device, f"Replace the {name}?", warning, "Replace it", replace)
        return card(
            text(title, 18, bold=True),
            text(detail, 14, theme.MUTED),
            ft.Container(QrCode(host.link(key), f"QR code of the {name}", 200), alignment=CENTRE),
            selectable(host.link(key), f"{name.capitalize()}: ", 12, theme.MUTED),
            *more,
            button(f"Replace the {name}", confirm) if place.role == Role.OWNER else None,
            expand=is_wide or None,
        )

    is_wide = device.size.width >= 700
    code = text(f"No camera? Open {host.address} and type the code {invitation.code}", 15, bold=True)
    cards = [
        link_card("To watch", "The scoreboard and the sheet, read only.", invitation.watch_key, Role.WATCHER, code)
    ]
    if invitation.scorer_key:
        cards.insert(
            0,
            link_card(
                "To score", "Enter rounds at this table, and start its next match.", invitation.scorer_key, Role.SCORER
            ),
        )
    body = [
        text(PRIVATE, 14, theme.ACCENT, bold=True, margin=4) if host.is_private else None,
        *([row(cards, vertical_alignment=ft.CrossAxisAlignment.START)] if is_wide else cards),
    ]
    top = header(f"Join table {table.number}", "Scan on the same Wi-Fi", place.back)
    return framed(device, top, scrolling(body), widest=820)
