"""Showing a table on a tablet, and saying on the phone whether the latest round went out."""

from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.i18n.figures import spoken
from scorekeeper.i18n.locale import _
from scorekeeper.services.protocol import TableInfo
from scorekeeper.sync.relay.status import Status
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.group.status import member_in
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.requests import report
from scorekeeper.ui.widgets.basics import CENTRE, problem, row, tappable, text
from scorekeeper.ui.widgets.components import component

if TYPE_CHECKING:
    from scorekeeper.sync.watch.publisher import BoardPublisher


def status_words(status: Status) -> str:
    return {
        Status.OFF: _("Nothing is being sent."),
        Status.SENDING: _("Sending the latest scores…"),
        Status.SENT: _("Scores sent"),
        Status.UNREACHABLE: _("Not on the tablet: the relay cannot be reached."),
        Status.REFUSED: _("Not on the tablet: the relay refused it."),
        Status.BUSY: _("Not on the tablet: the relay asks for a pause."),
        Status.SPENT: _("Not on the tablet: the relay’s daily quota is spent."),
    }[status]


def status_icon(status: Status, size: float) -> ft.Icon:
    if status == Status.SENT:
        return ft.Icon(ft.Icons.CLOUD_DONE, size=size, color=theme.ACCENT)
    if status == Status.SENDING:
        return ft.Icon(ft.Icons.CLOUD_UPLOAD_OUTLINED, size=size, color=theme.MUTED)
    return ft.Icon(ft.Icons.CLOUD_OFF, size=size, color=theme.RED if status.is_trouble else theme.MUTED)


def share_table(device: Device, table: TableInfo | None) -> None:
    """Show the code for a tablet. Outside a group, a first watch link is sent to at once.

    One that exists is not: it may have leaked, and be about to be replaced.
    """

    async def show() -> None:
        if device.host.relay and table:
            sharing = None if member_in(device) else device.host.relay.open()
            if sharing and not sharing.key:
                await sharing.start(table.number)
            device.navigator.to("tablet")

    device.do(show)


def sharing_line(device: Device) -> ft.Control | None:
    sharing = device.host.relay.sharing if device.host.relay else None
    return _SharingLine(device, sharing) if sharing and sharing.table else None


@component
def _SharingLine(device: Device, sharing: "BoardPublisher") -> ft.Control:
    status = use_status(device, sharing)
    if status == Status.OFF:
        return ft.Container(visible=False)
    words = status_words(status) if status.is_trouble else _("Sharing with a tablet is on")
    onward = ft.Icon(ft.Icons.CHEVRON_RIGHT, size=24, color=theme.MUTED)
    face = row([status_icon(status, 20), text(words, 14, expand=True), onward])
    page = f"/table/{sharing.table}/{'guest' if member_in(device) else 'tablet'}"
    return tappable(words, face, lambda: device.navigator.go(page), bgcolor=theme.CARD, padding=12, border_radius=16)


def trouble_line(device: Device) -> ft.Control | None:
    sharing = device.host.relay.sharing if device.host.relay else None
    return problem(status_words(sharing.status)) if sharing and sharing.status.is_trouble else None


def use_status(device: Device, sharing: "BoardPublisher", on_trouble: Action | None = None) -> Status:
    """Only the component that asks is drawn again. `on_trouble` is called when trouble begins, changes or ends."""
    last = ft.use_ref(sharing.status)

    def state() -> object:
        return sharing.status, sharing.table, sharing.key, sharing.is_slowed, sharing.has_unsent_ending

    _seen, see = ft.use_state(state())

    def changed() -> None:
        see(state())
        before, last.current = last.current, sharing.status
        if on_trouble and before and before != sharing.status and (sharing.status.is_trouble or before.is_trouble):
            on_trouble()

    watcher = ft.use_memo(lambda: lambda: device.session.within(changed), [])

    def watch() -> None:
        sharing.watchers.add(watcher)
        see(state())

    ft.use_effect(watch, [], cleanup=lambda: sharing.watchers.discard(watcher))
    return sharing.status


@component
def MarkedMenu(device: Device, sharing: "BoardPublisher", match_id: str, on_tap: Action) -> ft.Control:
    """The menu's button, with a mark for whether the latest round went out. The tablet follows where it is."""

    def follow() -> None:
        if table := device.client.view(match_id).table:
            sharing.follow(table.number)

    def say_why() -> None:
        report(device, match_id, status_words(sharing.status))

    ft.use_effect(follow, [match_id])
    status = use_status(device, sharing, say_why)
    is_on = status != Status.OFF
    dots = ft.Container(ft.Icon(ft.Icons.MORE_VERT, size=22, color=theme.INK), alignment=CENTRE)
    face = ft.Stack([dots, *([ft.Container(status_icon(status, 16), right=0, top=2)] if is_on else [])])
    label = spoken(_("Menu"), status_words(status) if is_on else "")
    return tappable(label, face, on_tap, width=theme.TOUCH, height=theme.TOUCH, border_radius=22)
