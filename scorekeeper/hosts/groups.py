"""Putting one of a phone's groups, or its own scores, on a page. Groups' code is loaded only once there is one."""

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
    turn_to: Callable[[Services], Relay | None],
) -> None:
    """`turn_to` is told of each club that comes on screen, and gives its way to a tablet."""

    def loaded() -> "Groups":
        from scorekeeper.ui.group.notices import follow_groups

        follow_groups(lambda: page.data, groups := load())
        return groups

    def end() -> LocalClient:
        if member := membership.member:
            from scorekeeper.sync.group.match_client import GroupClient

            return GroupClient(member.services, member.services.live.owner_key, member)
        return LocalClient(own, own.live.owner_key)

    async def show(group: str | None, route: str) -> None:
        await membership.open().show(group)
        device: Device = page.data
        device.host = replace(device.host, relay=turn_to((shown := end()).services))
        device.turn_to(shown, route)
        app.draw_afresh(device)

    async def open_the_rest() -> None:
        if failure:
            raise failure
        await asyncio.sleep(OTHERS_AFTER)
        await membership.open().open_all()

    membership, failure = Membership(site, relay, loaded, show), None
    if read_setting(own.live.db, "groups").get("joined") and (group := membership.open().shown):
        try:
            await membership.open().open(group)
        except Refusal as refusal:  # The phone's own scores are shown, and it says why.
            failure = refusal
    attach_end(page, shown := end(), replace(host, relay=turn_to(shown.services), membership=membership))
    if membership.groups:
        page.data.session.spawn(open_the_rest())
