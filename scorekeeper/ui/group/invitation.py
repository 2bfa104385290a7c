"""A group's two codes: one for a friend's phone, and one for the tablet. Opening either posts the history."""

from functools import partial
from urllib.parse import urlsplit

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.group.status import GROUP_PAGE, link_notice, member_of, membership_of
from scorekeeper.ui.group.trouble import is_cut_off, relay_words
from scorekeeper.ui.hand_over import hand_over_button
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import CENTRE, apart, button, card, problem, row, selectable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import dialog, framed, header, scrolling
from scorekeeper.ui.widgets.qr import QrCode

WIDEST = 460


def prose(words: str) -> ft.Control:
    return apart(text(words, 14, theme.MUTED, margin=ft.Margin.symmetric(horizontal=4)))


def relay_explainer(device: Device) -> ft.Control:
    """Draw the button behind which the relay is explained."""
    relay = membership_of(device).relay
    if not relay:
        return prose(_("This site has no relay. Members keep up by importing each other’s backups of the group."))
    title = _("How do the scores travel?")
    privacy = _(
        "Scores pass between phones encrypted, through {relay}. It sees internet addresses, times and sizes, but no"
        " name or score.",
        relay=urlsplit(relay).netloc,
    )
    catching_up = _("Missed a night? To catch up, open the app within 12 hours of another member.")
    explain = partial(
        device.navigator.show, lambda: dialog(title, device.navigator.close, text(privacy), text(catching_up))
    )
    return button(title, explain, "quiet")


def _code_page(device: Device, title: str, back: Action, address: str, *below: ft.Control | None) -> ft.Control:
    member = member_of(device)
    ft.use_effect(member.expect_joiner, [address])
    half = partial(hand_over_button, device, height=48, room=160, expand=1)
    code = card(
        ft.Container(QrCode(address, _("QR code of {link}", link=address), 212), alignment=CENTRE),
        selectable(address, _("The group’s link: {link}", link=address), 12, theme.MUTED),
        row([half(_("Share the link"), "share", address, "main"), half(_("Copy the link"), "copy", address)], 6),
        problem(relay_words(member, is_scoring=True)),
        padding=12,
    )
    body = [link_notice(device)] if is_cut_off(device) else [code, *below]
    return framed(header(title, membership_of(device).name or "", back), scrolling(body), widest=WIDEST)


@component
def Invitation(device: Device) -> ft.Control:
    about = prose(_("Anyone with the link can see and change all the group’s scores."))
    back = partial(device.navigator.go, GROUP_PAGE)
    done = button(_("Done"), partial(device.navigator.go, "/"))
    address = membership_of(device).address()
    return _code_page(device, _("Invite a friend"), back, address, about, done, relay_explainer(device))


@component
def TabletCode(device: Device, view: View | None = None) -> ft.Control:
    """It is opened from the group's page, or with a `view` from that match's menu."""
    member_of(device)
    about = _(
        "Scan this once, and the tablet shows every match that the group plays. It also keeps a copy of all the scores."
        " Whoever holds it is a member, and can change them."
    )
    seating = device.services.seating
    match = view.match if view else seating.last_match(device.key)

    async def show_watch_link() -> None:
        if match:  # A watch link follows a table.
            device.navigator.go(f"/table/{await seating.resume(device.key, match.id)}/guest")

    guest = None
    if match and device.host.relay:
        guest = button(_("A link for a guest, who can only watch"), partial(device.do, show_watch_link))
    back = device.navigator.to if view else partial(device.navigator.go, GROUP_PAGE)
    address = membership_of(device).address(as_scoreboard=True)
    done = button(_("Done"), device.navigator.to if view else partial(device.navigator.go, "/"))
    return _code_page(device, _("Show on a tablet"), back, address, prose(about), done, guest)
