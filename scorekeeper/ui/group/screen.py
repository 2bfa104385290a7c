"""A group's page: its link, how safe its scores are, and what can be done about the group itself."""

from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _, n_
from scorekeeper.sync.group.copy_matches import to_bring
from scorekeeper.sync.group.link import ROUTE
from scorekeeper.ui import theme
from scorekeeper.ui.group.status import (
    copy_link,
    group_notices,
    member_of,
    membership_of,
    privacy,
    relay_trouble,
    safety,
)
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask, ask_line
from scorekeeper.ui.widgets.basics import CENTRE, apart, button, card, selectable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.ui.widgets.menu import Entry, menu_list
from scorekeeper.ui.widgets.qr import QrCode


@component
def GroupPage(device: Device) -> ft.Control:
    member, membership, icons = member_of(device), membership_of(device), ft.Icons
    groups, group = membership.open(), membership.shown or ""
    link = groups.link_of(group)
    address = f"{membership.site}#{ROUTE}{link.code}"
    ft.use_effect(member.expect_joiner, [link.secret])
    private = ft.use_memo(lambda: len(to_bring(groups.own, member.services)), [])
    me = member.services.people.find(device.key, member.peers.player) if member.peers.player else None

    warning = _(
        "The old link stops working, and every other member must scan the new one. Whoever you leave out keeps the"
        " scores that they have, and gets no more."
    )
    replace = partial(device.do, partial(groups.replace_link, group))
    rename = partial(
        ask_line, device, _("Rename the group"), _("Group name"), "group", link.name, member.record_store.rename
    )
    who = _("This phone is {name}’s", name=me.name) if me else _("Say which player you are")
    bring = n_("Bring in {count} match", "Bring in {count} matches", private)
    items: list[Entry] = [
        (icons.PERSON_OUTLINE, who, partial(device.navigator.go, "/who")),
        *[(icons.MOVE_TO_INBOX_OUTLINED, bring, partial(device.navigator.go, "/bring"))] * bool(private),
        (icons.EDIT_OUTLINED, _("Rename the group"), rename),
        (
            icons.KEY_OUTLINED,
            _("Replace the link"),
            partial(ask, device, _("Replace this link?"), warning, _("Replace it"), replace),
        ),
        (icons.LOGOUT, _("Leave the group"), partial(_ask_leave, device, group)),
    ]
    shown = card(
        ft.Container(QrCode(address, _("QR code of the group’s link"), 212), alignment=CENTRE),
        selectable(address, _("The group’s link: {link}", link=address), 12, theme.MUTED),
        button(_("Copy the link"), partial(copy_link, device, address), "main", height=48),
        relay_trouble(member),
        padding=12,
    )
    notes = [_("Anyone with the link can see and change all the group’s scores."), privacy(membership)]
    if member.relay:
        notes.append(_("A phone that missed a night catches up when it is open within 12 hours of another member’s."))
    body = [
        *group_notices(device),
        None if groups.joined[group].is_replaced else shown,
        menu_list(items),
        *(apart(text(words, 13, theme.MUTED, margin=ft.Margin.symmetric(horizontal=4))) for words in notes),
    ]
    return framed(header(link.name, safety(member)[0], partial(device.navigator.go, "/")), scrolling(body), widest=460)


def _ask_leave(device: Device, group: str) -> None:
    member, membership = member_of(device), membership_of(device)

    async def leave() -> None:
        await membership.show(None, "/")
        await membership.open().leave(group)
        device.drawing.refresh()

    if alone := len(member.alone_here(strictly=True)):
        warning = n_(
            "{count} match is on no other member’s phone, as far as this one knows. If you leave, it is lost for good.",
            "{count} matches are on no other member’s phone, as far as this one knows. If you leave, they are lost for"
            " good.",
            alone,
        )
    elif member.has_unshared:
        warning = _(
            "No other member is known to have this phone’s latest changes. If you leave, they are lost for good."
        )
    else:
        warning = _("The group’s scores are removed from this phone. The others keep them, and you can join again.")
    title = _("Leave {name}?", name=membership.name)
    ask(
        device,
        title,
        warning,
        _("Leave and lose them") if member.has_unshared else _("Leave"),
        partial(device.do, leave),
    )
