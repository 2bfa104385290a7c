"""The sentences about who has a group's scores. Each claims only what another device has said, and says when."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from scorekeeper.i18n.figures import day
from scorekeeper.i18n.locale import _, local, n_

if TYPE_CHECKING:
    from scorekeeper.sync.group.copies import Copies, DeviceCopy
    from scorekeeper.sync.group.member import Member
    from scorekeeper.sync.group.peers import Peer


def _earlier_day(member: "Member", timestamp: float) -> str | None:
    """Return the day of a time, or None if that is today."""
    then = datetime.fromtimestamp(timestamp, UTC)
    return None if local(then).date() == local(member.services.now()).date() else day(then)


def behind_words(copies: "Copies") -> str:
    total = copies.matches + copies.missing
    return n_("{have:,} of {count:,} match so far", "{have:,} of {count:,} matches so far", total, have=copies.matches)


def safety_words(member: "Member") -> tuple[str, bool]:
    """Say where the scores are known to be, and return whether another device can be relied on for all of them."""
    if not member.relay:
        return _("Shared by backup files"), False
    copies = member.copies()
    if copies.missing:
        return behind_words(copies), False
    if not member.record_store.digest:
        return _("Waiting for a member’s phone"), False
    if not copies.devices:
        return _("No other device has been heard yet"), False
    if not copies.matches:
        return _("No results yet"), False
    if copies.counted:
        count = 1 + len(copies.counted)
        since = _earlier_day(member, min(device.peer.confirmed_at for device in copies.counted))
        if since:
            return n_(
                "Seen on {count} device since {day}", "Seen on {count} devices since {day}", count, day=since
            ), True
        return n_("Seen on {count} device today", "Seen on {count} devices today", count), True
    if copies.unconfirmed:
        count = copies.unconfirmed
        return n_("{count:,} match may be only here", "{count:,} matches may be only here", count), False
    return _("No other copy can be relied on"), False


def device_name(member: "Member", peer: "Peer") -> str:
    if peer.is_scoreboard:
        return _("The scoreboard")
    people = member.services.people
    player = people.find(member.services.live.owner_key, peer.player) if peer.player else None
    return _("{name}’s phone", name=player.name) if player else _("Another phone")


def holding_words(member: "Member", device: "DeviceCopy", matches: int) -> str:
    """Say how many of this device's `matches` another had, and when it said so."""
    when = _earlier_day(member, device.peer.confirmed_at or device.peer.heard_at)
    have = matches - len(device.lacks)
    if not matches or device.peer.holds is None:
        return _("Last heard on {day}", day=when) if when else _("In touch today")
    if device.lacks and when:
        return _("Confirmed {have:,} of {count:,} on {day}", have=have, count=matches, day=when)
    if device.lacks:
        return _("Confirmed {have:,} of {count:,} today", have=have, count=matches)
    return (
        _("Had all {count:,} on {day}", count=matches, day=when)
        if when
        else _("Had all {count:,} today", count=matches)
    )


def standing_words(device: "DeviceCopy") -> str:
    """Say why a device's copy is not counted, if the reason is not that it lacks matches."""
    return {
        "other link": _("Not yet heard on the new link"),
        "silent": _("Not counted: out of touch for too long"),
        "superseded": _("Not counted, since its owner has another device"),
        "old release": _("Has not updated the app yet"),
        "tab": tab_words(),
    }.get(device.standing, "")


def tab_words() -> str:
    return _("Not installed, so its browser may clear the scores")


def leaving_words(member: "Member") -> tuple[str, bool]:
    """Say what is known of other copies, and return whether there is a whole one."""
    whole = member.copies().whole_copy
    if whole is None:
        return _("This may be the only copy of some of the group’s scores."), False
    name = device_name(member, whole.peer)
    when = _earlier_day(member, whole.peer.confirmed_at)
    if when:
        return _("{device} had every finished match on {day}.", device=name, day=when), True
    return _("{device} had every finished match today.", device=name), True
