"""Telling a device what its groups have heard, beyond the changes to their scores."""

from collections.abc import Callable

from scorekeeper.i18n.locale import _
from scorekeeper.sync.group.groups import Groups
from scorekeeper.sync.group.member import Member
from scorekeeper.sync.group.piles import Own
from scorekeeper.ui.group.status import piles_words
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.requests import report


def follow_groups(attached: Callable[[], Device | None], groups: Groups) -> None:
    said = "open"

    def changed() -> None:
        nonlocal said
        if not (device := attached()):
            return
        piles, match_id = groups.relay.piles if groups.relay and groups.shown else "open", device.navigator.match_id
        if piles not in (said, "open") and match_id:
            device.session.within(lambda: report(device, match_id, piles_words(piles)))
        if piles != said or not match_id:  # The scorer's round is not drawn again for news that it does not show.
            device.drawing.refresh()
        said = piles if match_id or piles == "open" else said

    def missed(member: Member, own: Own) -> None:
        if (device := attached()) and device.services is member.services:
            device.session.within(
                lambda: device.notices.warn(_("The score sheet does not have your pile as you sent it."))
            )

    groups.on_change, groups.on_missed = changed, missed
