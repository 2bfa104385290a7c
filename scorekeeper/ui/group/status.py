"""What other screens show of a group: its name on Home, the way to another group, and what a member can act on."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.i18n.figures import spoken
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import NotFound, Refusal
from scorekeeper.store.listing import Filter
from scorekeeper.ui import theme
from scorekeeper.ui.group.safety import behind_words, safety_words
from scorekeeper.ui.home.install import reminder
from scorekeeper.ui.host import Membership
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import menu
from scorekeeper.ui.widgets.basics import apart, button, card, column, row, squeezed, tappable, text
from scorekeeper.ui.widgets.menu import Entry

if TYPE_CHECKING:
    from scorekeeper.sync.group.groups import Groups
    from scorekeeper.sync.group.member import Member

GROUP_PAGE = "/members"


def membership_of(device: Device) -> Membership:
    if not device.host.membership:
        raise NotFound("no-such-page")
    return device.host.membership


def member_in(device: Device) -> "Member | None":
    """Return this device's part in the group that is on screen, if one is."""
    return device.host.membership.member if device.host.membership else None


def member_of(device: Device) -> "Member":
    member = member_in(device)
    if member is None:
        raise NotFound("no-such-page")
    return member


def has_copy_elsewhere(device: Device) -> bool:
    """Return whether another device can be relied on for all the finished matches that are on screen."""
    member = member_in(device)
    return bool(member and member.peers.others and member.copies().counted)


def behind_line(device: Device) -> ft.Control | None:
    """Say that figures made from this device's matches are not yet the whole group's."""
    member = member_in(device)
    if not (member and member.missing_matches):
        return None
    return apart(text(behind_words(member.copies()), 14, theme.ACCENT, bold=True, margin=4))


def scorer_words(name: str) -> str:
    return _("{name} is scoring", name=name) if name else _("Another phone is scoring")


def group_title(device: Device, room: float) -> ft.Control | None:
    """Draw the head of Home, once the device is in a group."""
    membership = device.host.membership
    if not (membership and membership.groups and membership.groups.joined):
        return None
    name = membership.name or _("My own scores")
    said, is_safe = safety_words(membership.member) if membership.member else (_("Only on this phone"), False)
    if is_safe:
        mark = row([ft.Icon(ft.Icons.CHECK, size=14, color=theme.GREEN), squeezed(said, 13, room - 24, theme.MUTED)], 4)
    else:
        icon = ft.Icon(ft.Icons.SMARTPHONE, size=14, color=theme.ACCENT)
        mark = row([icon, squeezed(said, 13, room - 24, theme.ACCENT)], 4)
    title = squeezed(name, 20, room - 30, bold=True, lines=1, expand_loose=True, expand=True)
    lines = [row([title, ft.Icon(ft.Icons.ARROW_DROP_DOWN, color=theme.INK)], 0), mark]
    face = column(lines, 0, alignment=ft.MainAxisAlignment.CENTER)
    switch = partial(device.navigator.show, lambda: menu(device, _("Groups"), [*_switches(device), *_ways_in(device)]))
    return tappable(spoken(name, said, _("Switch group")), face, switch, expand=1, padding=ft.Padding.only(left=4))


def has_own_scores(groups: "Groups") -> bool:
    history, key = groups.own.history, groups.own.live.owner_key
    return bool(history.matches(key, Filter(), 1) or history.matches(key, Filter(deleted=True), 1))


def _switches(device: Device) -> list[Entry]:
    membership = membership_of(device)
    groups = membership.open()

    def switch(group: str | None, name: str, icon: ft.IconData) -> Entry:
        show = partial(device.do, partial(membership.show, group, "/"))
        return ft.Icons.CHECK if group == membership.shown else icon, name, show

    switches = [switch(group, groups.name_of(group), ft.Icons.GROUPS_OUTLINED) for group in groups.joined]
    if membership.shown is None or has_own_scores(groups):
        switches.append(switch(None, _("My own scores"), ft.Icons.SMARTPHONE))
    return switches


def _ways_in(device: Device) -> list[Entry]:
    return [
        (ft.Icons.GROUP_ADD_OUTLINED, _("Start a group"), partial(device.navigator.go, "/start")),
        (ft.Icons.LINK, _("Join a group"), partial(device.navigator.go, "/join")),
    ]


def group_items(device: Device) -> list[Entry]:
    """Return the entries for Home's menu."""
    return [_("Groups"), *_ways_in(device)] if device.host.membership else []


def cut_off_words() -> str:
    return _("The group’s link has been replaced, so nothing is sent or received.")


def link_notice(device: Device) -> ft.Control | None:
    """Say that this device is cut off, or that the group has two links."""
    membership = membership_of(device)
    groups, group = membership.open(), membership.shown or ""
    paste = partial(device.navigator.go, "/join")
    if groups.joined[group].is_replaced:
        return card(apart(text(cut_off_words(), 14, theme.RED)), button(_("Open the new link"), paste))
    if groups.split_off(group):
        words = _(
            "Someone else has replaced the link too, so the group is split in two. Open their link, or send them yours."
        )
        return card(apart(text(words, 14, theme.RED)), button(_("Open their link"), paste))
    return None


def group_notices(device: Device) -> list[ft.Control | None]:
    """Return whatever a member can act on, for Home."""
    member = member_in(device)
    if member is None:
        return restored_notices(device)
    go = device.navigator.go
    notices = [link_notice(device)]
    if member.peers.needs_update and device.host.install:
        notices.append(reminder(say(Refusal("group-newer")), _("Update"), device.host.install.update, theme.ACCENT))
    if member.peers.is_scoreboard:
        show = partial(go, membership_of(device).route(as_scoreboard=True))
        notices.append(reminder(_("This is the group’s scoreboard."), _("Show it"), show))
    return notices


def restored_notices(device: Device) -> list[ft.Control | None]:
    """Say whose scores these are, where a group's backup has been imported outside the group."""
    membership = device.host.membership
    if not (membership and membership.groups) or membership.shown:
        return []
    groups = membership.groups

    async def start_again(group: str) -> None:
        await groups.start_again(group)
        await membership.show(group, "/invite")

    def notice(group: str, name: str) -> ft.Control:
        words = _(
            "These scores are from a backup of {name}. This phone is not in the group yet. Ask a member for its link.",
            name=name,
        )
        return card(
            apart(text(words, 14)),
            button(_("Join with the link"), partial(device.navigator.go, "/join"), "main"),
            button(
                _("Start the group again"),
                partial(device.do, partial(start_again, group)),
                detail=_("If nobody has the link any more"),
            ),
        )

    return [notice(group, name) for group, name in groups.restored().items()]


async def note_group_backup(device: Device, parcels: Sequence[Mapping[str, str]]) -> None:
    """Call this once a file has been imported, with what it holds of a group."""
    membership = device.host.membership
    if parcels and membership and not membership.shown:
        await membership.open().keep_backup(parcels)


def export_words(device: Device) -> str:
    """Say what a backup is for, on the static site."""
    if member_in(device):
        return _(
            "This is the group’s backup. It does not hold the link: to move to another phone, open the link there."
        )
    return _("Your scores are kept in this browser and nowhere else, so take a backup now and then.")


def who_reminder(device: Device) -> ft.Control | None:
    member = member_in(device)
    if not member or member.peers.has_said or not member.services.people.to_offer(device.key):
        return None
    return reminder(_("Which player are you?"), _("Choose"), partial(device.navigator.go, "/who"))
