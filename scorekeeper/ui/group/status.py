"""What screens share about a group: its name on Home, how safe its scores are, and switching to another."""

from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import flet as ft

from scorekeeper.i18n.figures import dotted, series, spoken
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.sentences import say, title_of
from scorekeeper.league.statistics import TONIGHT_LASTS
from scorekeeper.refusal import NotFound, Refusal
from scorekeeper.sync.relay.pace import Status
from scorekeeper.ui import theme
from scorekeeper.ui.home.install import reminder
from scorekeeper.ui.host import Membership
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import menu
from scorekeeper.ui.widgets.basics import column, problem, row, squeezed, tappable
from scorekeeper.ui.widgets.menu import Entry

if TYPE_CHECKING:
    from scorekeeper.sync.group.member import Member

DISPUTES_SHOWN = 3


def membership_of(device: Device) -> Membership:
    if not device.host.membership:
        raise NotFound("no-such-page")
    return device.host.membership


def member_in(device: Device) -> "Member | None":
    """This phone in the group that is on screen, if one is."""
    return device.host.membership.member if device.host.membership else None


def member_of(device: Device) -> "Member":
    if not (member := member_in(device)):
        raise NotFound("no-such-page")
    return member


def safety(member: "Member") -> tuple[str, bool]:
    """Where the scores are known to be, and whether that is more than one place."""
    if not member.relay:
        return _("Shared by backup files"), False
    if alone := member.alone_here():
        if member.services.now().timestamp() - min(alone) < TONIGHT_LASTS:
            said = n_(
                "Tonight’s match is only on this phone", "Tonight’s {count} matches are only on this phone", len(alone)
            )
        else:
            said = n_("{count} match is only on this phone", "{count} matches are only on this phone", len(alone))
        return said, False
    if not member.record_store.digest:
        return _("Waiting for a member’s phone"), False
    if not member.peers.others:
        return _("Only on this phone so far"), False
    phones = max(2, member.peers.holding(member.record_store.digest))
    return n_("On {count} phone", "On {count} phones", phones), True


def privacy(membership: Membership) -> str:
    if not membership.relay:
        return _("This site has no relay. Members keep up by importing each other’s backups of the group.")
    return _(
        "Scores pass between phones encrypted, through {relay}. It sees internet addresses, times and sizes, but no"
        " name or score.",
        relay=urlsplit(membership.relay).netloc,
    )


def relay_trouble(member: "Member") -> ft.Control | None:
    status = member.relay.status if member.relay else Status.OFF
    if status == Status.SPENT:
        return problem(_("The relay takes no more today. Scores are kept here, and go out tomorrow."))
    return (
        problem(_("The relay cannot be reached. Scores are kept here, and go out when it can."))
        if status.is_trouble
        else None
    )


def scorer_words(name: str) -> str:
    return _("{name} is scoring", name=name) if name else _("Another phone is scoring")


def piles_words(piles: str) -> str:
    if piles == "ended":
        return say(Refusal("piles-ended"))
    return _("Own piles will stop soon, to keep the relay’s last messages today for scores.")


def copy_link(device: Device, link: str) -> None:
    async def copy() -> None:
        try:
            await device.session.service(ft.Clipboard).set(link)
        except RuntimeError:
            device.notices.warn(_("This browser may have refused to copy it. If so, press and hold the text."))
        else:
            device.notices.tell(_("Copied."))

    device.do(copy)


def group_title(device: Device, room: float) -> ft.Control | None:
    """For Home, once the phone is in a group."""
    membership = device.host.membership
    if not (membership and membership.groups and membership.groups.joined):
        return None
    name = membership.name or _("My own scores")
    said, is_safe = safety(membership.member) if membership.member else (_("Only on this phone"), False)
    mark = ft.Icon(
        ft.Icons.CHECK if is_safe else ft.Icons.SMARTPHONE, size=14, color=theme.GREEN if is_safe else theme.ACCENT
    )
    lines = [
        row(
            [
                squeezed(name, 20, room - 30, bold=True, lines=1, expand_loose=True, expand=True),
                ft.Icon(ft.Icons.ARROW_DROP_DOWN, color=theme.INK),
            ],
            0,
        ),
        row([mark, squeezed(said, 13, room - 24, theme.MUTED if is_safe else theme.ACCENT)], 4),
    ]
    switch = partial(
        device.navigator.show, lambda: menu(device, _("Groups"), [*_switches(device), *group_items(device)[1:]])
    )
    face = column(lines, 0, alignment=ft.MainAxisAlignment.CENTER)
    return tappable(spoken(name, said, _("Switch group")), face, switch, expand=1, padding=ft.Padding.only(left=4))


def _switches(device: Device) -> list[Entry]:
    membership = membership_of(device)
    groups = membership.open()
    names = {group: groups.name_of(group) for group in groups.joined} | {None: _("My own scores")}
    return [
        (
            ft.Icons.CHECK if group == membership.shown else ft.Icons.GROUPS_OUTLINED if group else ft.Icons.SMARTPHONE,
            name,
            partial(device.do, partial(membership.show, group, "/")),
        )
        for group, name in names.items()
    ]


def group_items(device: Device) -> list[Entry]:
    """For Home's menu."""
    if not (membership := device.host.membership):
        return []
    go = partial(partial, device.navigator.go)
    return [
        _("Groups"),
        *[(ft.Icons.QR_CODE_2, _("This group and its link"), go("/invite"))] * bool(membership.member),
        (ft.Icons.GROUP_ADD_OUTLINED, _("Start a group"), go("/start")),
        (ft.Icons.LINK, _("Join a group"), go("/join")),
    ]


def group_notices(device: Device) -> list[ft.Control]:
    """Whatever a member can act on."""
    membership, go = device.host.membership, partial(partial, device.navigator.go)
    if not (membership and (member := membership.member)):
        return []
    notices = []
    if membership.open().joined[membership.shown or ""].is_replaced:
        words = _("The group’s link has been replaced. Nothing is sent or received until you open the new one.")
        notices.append(reminder(words, _("Paste it"), go("/join"), theme.RED))
    if member.needs_update and device.host.install:
        notices.append(reminder(say(Refusal("group-newer")), _("Update"), device.host.install.update, theme.ACCENT))
    for match_id in member.record_store.disputed()[:DISPUTES_SHOWN]:
        match = member.services.live.snapshot(match_id).match
        words = dotted(_("Two versions"), title_of(match.game), series(match.names))
        notices.append(reminder(words, _("Choose"), go(f"/rivals/{match_id}"), theme.ACCENT))
    return notices


def who_reminder(device: Device) -> ft.Control | None:
    member = member_in(device)
    if not member or member.peers.has_said or not member.services.people.to_offer(device.key):
        return None
    return reminder(_("Which player are you?"), _("Choose"), partial(device.navigator.go, "/who"))
