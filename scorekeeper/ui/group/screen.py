"""A group's page: inviting, the tablet, who has the scores, a backup, and what can be done about the group itself."""

from functools import partial

import flet as ft

from scorekeeper.i18n.figures import series, spoken
from scorekeeper.i18n.locale import _, n_
from scorekeeper.sync.group.copies import DeviceCopy
from scorekeeper.sync.group.copy_matches import keep_as_own, to_bring
from scorekeeper.sync.group.member import Member
from scorekeeper.ui import theme
from scorekeeper.ui.files.backups import download
from scorekeeper.ui.group.safety import (
    device_name,
    holding_words,
    leaving_words,
    safety_words,
    standing_words,
    tab_words,
)
from scorekeeper.ui.group.status import has_own_scores, link_notice, member_of, membership_of
from scorekeeper.ui.group.trouble import is_cut_off, relay_words
from scorekeeper.ui.hand_over import hand_over_button
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask, ask_line, menu
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    apart,
    button,
    card,
    column,
    heading,
    icon_button,
    named,
    problem,
    row,
    tappable,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, dialog, framed, header, scrolling
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.menu import Entry


@component
def GroupPage(device: Device) -> ft.Control:
    member, membership = member_of(device), membership_of(device)
    groups = membership.open()
    go = device.navigator.go
    copies = member.copies()
    private = ft.use_memo(lambda: len(to_bring(groups.own, member.services)), [])
    half = partial(button, height=48, room=min(device.display.size.width - 2 * GUTTER, READABLE) / 2, expand=1)
    ways_in = [
        half(_("Invite a friend"), partial(go, "/invite"), "main"),
        half(_("Show on a tablet"), partial(go, "/tablet")),
    ]
    rows = [_own_row(device, copies.matches), *(_peer_row(device, each, copies.matches) for each in copies.devices)]
    bring = n_("Bring in {count} match", "Bring in {count} matches", private)
    body = [
        link_notice(device),
        None if is_cut_off(device) else row(ways_in, 6),
        problem(relay_words(member, is_scoring=True)),
        _not_moved(device),
        heading(_("Who has the scores")),
        card(*rows, spacing=10, padding=ft.Padding(12, 10, 4, 10)),
        button(bring, partial(go, "/bring")) if private else None,
    ]
    backup = button(_("Take a backup"), lambda: device.session.spawn(download(device, "json")), height=48)
    open_menu = icon_button(ft.Icons.MORE_VERT, _("Menu"), partial(device.navigator.show, partial(_menu, device)))
    top = header(membership.name or "", safety_words(member)[0], partial(go, "/"), open_menu)
    return framed(top, scrolling(body), backup)


def _row(disc: ft.Control, name: str, details: list[str], *ends: ft.Control | None) -> ft.Control:
    lines = [text(name, 16, bold=True), *(text(words, 13, theme.MUTED) for words in details if words)]
    return row([disc, named(spoken(name, *details), column(lines, 0), expand=True), *ends], 10)


def _disc(member: Member, player_id: str | None, *, is_scoreboard: bool) -> ft.Control:
    player = member.services.people.find(member.services.live.owner_key, player_id) if player_id else None
    if player and not is_scoreboard:
        return avatar(player.name, player.colour)
    icon = ft.Icon(ft.Icons.TABLET_MAC if is_scoreboard else ft.Icons.SMARTPHONE, size=22, color=theme.MUTED)
    return ft.Container(icon, width=32, height=32, alignment=CENTRE)


def _tick() -> ft.Control:
    return ft.Icon(ft.Icons.CHECK, size=18, color=theme.GREEN)


def _own_row(device: Device, matches: int) -> ft.Control:
    member = member_of(device)
    peers = member.peers
    is_lasting = membership_of(device).open().is_lasting()
    details = [n_("{count} match", "{count} matches", matches), "" if is_lasting else tab_words()]
    disc = _disc(member, peers.player, is_scoreboard=peers.is_scoreboard)
    tick = _tick() if is_lasting and matches and not member.missing_matches else None
    name = _("This scoreboard") if peers.is_scoreboard else _("This phone")
    return _row(disc, name, details, tick, ft.Container(width=2, height=theme.TOUCH))


def _peer_row(device: Device, copy: DeviceCopy, matches: int) -> ft.Control:
    member, membership = member_of(device), membership_of(device)
    name = device_name(member, copy.peer)
    is_split_off = copy.phone in membership.open().split_off(membership.shown or "")
    details = [holding_words(member, copy, matches), _("Uses another link") if is_split_off else standing_words(copy)]

    async def forget() -> None:
        await member.forget(copy.phone)
        device.notices.tell(_("It is off the list until it is heard again. To keep someone out, replace the link."))

    forget_button = tappable(
        _("{action}: {detail}", action=_("Forget"), detail=name),
        text(_("Forget"), 14, theme.MUTED),
        partial(device.do, forget),
        height=theme.TOUCH,
        alignment=CENTRE,
        padding=ft.Padding.symmetric(horizontal=8),
    )
    disc = _disc(member, copy.peer.player, is_scoreboard=copy.peer.is_scoreboard)
    return _row(disc, name, details, _tick() if copy.counts and matches else None, forget_button)


def _not_moved(device: Device) -> ft.Control | None:
    member, membership = member_of(device), membership_of(device)
    peers = membership.open().not_moved(membership.shown or "")
    if not peers or is_cut_off(device):
        return None
    names = series([device_name(member, peer) for peer in peers.values()])
    words = _(
        "Not yet on the new link: {devices}. Send it to those who stay. Tap Forget for the others.", devices=names
    )
    send = hand_over_button(device, _("Send the new link"), "share", membership.address())
    return card(apart(text(words, 14)), send, border=ft.Border.all(1, theme.ACCENT))


def _menu(device: Device) -> ft.Control:
    member, membership = member_of(device), membership_of(device)
    name = membership.name or ""
    me = member.services.people.find(device.key, member.peers.player) if member.peers.player else None
    who = _("This phone is {name}’s", name=me.name) if me else _("Say which player you are")
    rename = partial(
        ask_line, device, _("Rename the group"), _("Group name"), "group", name, member.record_store.rename
    )
    items: list[Entry] = [
        (ft.Icons.PERSON_OUTLINE, who, partial(device.navigator.go, "/who")),
        (ft.Icons.EDIT_OUTLINED, _("Rename the group"), rename),
    ]
    if not is_cut_off(device):  # Another new link would split the group.
        items.append((ft.Icons.KEY_OUTLINED, _("Replace the link"), partial(_ask_to_replace, device)))
    items.append((ft.Icons.LOGOUT, _("Leave the group"), partial(_ask_to_leave, device)))
    return menu(device, name, items)


def _ask_to_replace(device: Device) -> None:
    membership = membership_of(device)
    warning = _(
        "Everyone who stays must open the new link, the scoreboard too. Anyone with the old link keeps the scores that"
        " they have. They can still see the last 12 hours, and whatever is sent by a phone that still uses it."
    )
    replace = partial(membership.open().replace_link, membership.shown or "")
    ask(device, _("Replace this link?"), warning, _("Replace it"), partial(device.do, replace))


def _ask_to_leave(device: Device) -> None:
    member, membership = member_of(device), membership_of(device)
    groups, group = membership.open(), membership.shown or ""

    async def leave(keeps_scores: bool) -> None:
        if group not in groups.joined:  # It is a second tap.
            return
        groups.being_left.add(group)
        try:
            if keeps_scores:
                await keep_as_own(member.services, groups.own)
            others = [other for other in groups.joined if other != group]
            await membership.show(others[0] if others and not has_own_scores(groups) else None, "/")
            await groups.leave(group)
        finally:
            groups.being_left.discard(group)
        device.drawing.refresh()

    def question() -> ft.Control:
        words, has_copy = leaving_words(member)
        return dialog(
            _("Leave {name}?", name=membership.name),
            None,
            text(words) if has_copy else problem(words),
            text(_("You choose only what happens on this phone. The other members keep what they have.")),
            button(_("Leave, and keep the scores"), partial(device.do, partial(leave, True)), "main"),
            button(_("Leave, and remove the scores"), partial(device.do, partial(leave, False)), "danger"),
            button(_("Cancel"), device.navigator.close),
        )

    device.navigator.show(question, is_question=True)
