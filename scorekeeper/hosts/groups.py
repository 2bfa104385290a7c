"""Putting one of a device's groups, or its own scores, on a page. Groups' code is loaded only once there is one."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.hosts.pages import attach_end
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.local_client import LocalClient
from scorekeeper.store.settings import read_setting
from scorekeeper.ui import app
from scorekeeper.ui.group.status import has_own_scores, member_in, membership_of
from scorekeeper.ui.host import Host, Membership, Relay
from scorekeeper.ui.shell.device import Device

if TYPE_CHECKING:
    from scorekeeper.sync.group.groups import Groups

OTHERS_AFTER = 4
"""Seconds after the start at which the groups that are not on screen begin to catch up."""


async def attach_phone(
    page: ft.Page,
    own: Services,
    host: Host,
    site: str,
    relay: str | None,
    load: Callable[[], "Groups"],
    switch_to: Callable[[Services], Relay | None],
) -> None:
    """`switch_to` is told of each set of scores that comes on screen, and gives its watch link."""

    def loaded() -> "Groups":
        from scorekeeper.ui.group.notices import GroupNotices

        groups = load()
        GroupNotices(lambda: page.data, groups)
        return groups

    def client() -> LocalClient:
        member = membership.member
        if member is None:
            return LocalClient(own, own.live.owner_key)
        from scorekeeper.sync.group.match_client import GroupClient

        return GroupClient(member.services, member.services.live.owner_key, member)

    def strip_height() -> float:
        if membership.member is None:
            return 0
        from scorekeeper.ui.group import trouble

        return trouble.strip_height(page.data)

    async def show(group: str | None, route: str) -> None:
        await membership.open().show(group)
        device: Device = page.data
        shown = client()
        device.host = replace(device.host, relay=switch_to(shown.services))
        device.turn_to(shown, route)
        app.draw_afresh(device)

    async def open_the_rest() -> None:
        if failure:
            raise failure
        await asyncio.sleep(OTHERS_AFTER)
        await membership.open().open_all()

    membership = Membership(site, relay, loaded, show)
    failure = None
    settings = read_setting(own.live.db, "groups")
    if any(settings.get(key) for key in ("joined", "restored", "leaving")):
        try:
            await _open_first(membership.open())
        except Refusal as refusal:  # The device's own scores are shown, and it says why.
            failure = refusal
    first = client()
    attach_end(page, first, replace(host, relay=switch_to(first.services), membership=membership))
    page.data.display.top_strip = strip_height
    if membership.groups:
        page.data.session.spawn(open_the_rest())


async def _open_first(groups: "Groups") -> None:
    """Open the group that was last on screen. Own scores that are empty are passed over."""
    if groups.shown:
        await groups.open(groups.shown)
    elif groups.joined and not has_own_scores(groups):
        await groups.show(next(iter(groups.joined)))


def scoreboard_route(device: Device) -> str | None:
    """Return where to open, on the device that is a group's scoreboard."""
    member = member_in(device)
    return membership_of(device).route(as_scoreboard=True) if member and member.peers.is_scoreboard else None
