"""The phone's page for showing its table on a tablet."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.services.protocol import View
from scorekeeper.sync.relay.status import Status
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.watch.sharing import status_icon, status_words, use_status
from scorekeeper.ui.widgets.basics import CENTRE, apart, button, card, row, selectable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.qr import QrCode


@dataclass(frozen=True)
class Switches:
    start: Action
    stop: Action
    replace: Action
    back: Action


@component
def ShowOnTablet(device: Device, view: View) -> ft.Control:
    relay, table = device.host.relay, view.table
    if not (relay and table):
        return framed(
            header(_("Show on a tablet"), "", device.navigator.to),
            scrolling([empty_state(_("Not found"), _("There is no such page."))]),
        )
    sharing = relay.open()  # Loading it sends nothing.
    status = use_status(device, sharing)
    warning = _("Every tablet that follows this phone is cut off, until it scans the new one.")
    replace = partial(device.do, partial(sharing.replace, table.number))
    switches = Switches(
        partial(device.do, partial(sharing.start, table.number)),
        partial(device.do, sharing.stop),
        partial(ask, device, _("Replace this link?"), warning, _("Replace it"), replace),
        device.navigator.to,
    )
    link = relay.link(sharing.key) if sharing.key else None
    remarks = [
        _("Scoring carries on, and the phone keeps trying.")
        if status.is_trouble and not sharing.has_unsent_ending
        else "",
        _("Tablets have not been told of the change yet. The phone keeps trying.") if sharing.has_unsent_ending else "",
        _("Mountains go out late, to keep the relay’s daily quota for scores.")
        if sharing.table and sharing.is_slowed
        else "",
    ]
    return show_on_tablet(link, status, remarks, urlsplit(relay.address).netloc, switches)


def show_on_tablet(link: str | None, status: Status, remarks: list[str], relay: str, switches: Switches) -> ft.Control:
    is_on = status != Status.OFF
    said = text(status_words(status), 14, theme.RED if status.is_trouble else theme.INK, bold=True)
    state = row([status_icon(status, 20), ft.Semantics(content=said, live_region=True, container=True, expand=True)])
    privacy = _(
        "The match’s names, scores and notes, and tonight’s wins, go encrypted through {relay}. It sees your internet "
        "address and when you send, but no name or score. Anyone with the link can watch.",
        relay=relay,
    )
    ending = _("Sharing ends after six hours with no play. Next time, the link is the same.")
    body = [
        card(
            ft.Container(QrCode(link, _("QR code of the watch link"), 196), alignment=CENTRE) if link else None,
            selectable(link, _("Watch link: {link}", link=link), 12, theme.MUTED) if link else None,
            state,
            *(apart(text(words, 13, theme.MUTED)) for words in remarks if words),
            button(_("Try again now"), switches.start) if status.is_trouble else None,
            None if is_on else button(_("Start sharing"), switches.start, "main"),
            spacing=6,
            padding=12,
        ),
        *(apart(text(words, 13, theme.MUTED, margin=ft.Margin.symmetric(horizontal=4))) for words in (privacy, ending)),
    ]
    # These keep to the foot, so that a change of status never moves one under the finger.
    foot = [
        button(_("Stop sharing"), switches.stop if is_on else None, height=46, room=168, expand=1),
        button(_("Replace the link"), switches.replace, height=46, room=168, expand=1),
    ]
    detail = _("Scan it once, with the tablet’s camera") if link else ""
    return framed(
        header(_("Show on a tablet"), detail, switches.back), scrolling(body), row(foot) if link else None, 460
    )
