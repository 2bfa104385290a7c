"""Taking a backup, knowing what the last one holds, and asking for the next."""

from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.i18n.figures import day, dotted, listed
from scorekeeper.i18n.locale import _, local, n_
from scorekeeper.store.listing import Filter
from scorekeeper.ui import theme
from scorekeeper.ui.group.status import has_copy_elsewhere, member_in, membership_of
from scorekeeper.ui.hand_over import File, hand_over
from scorekeeper.ui.home.install import reminder
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.shell.notices import Offer
from scorekeeper.ui.widgets.remembered import Remembered

EVENINGS_UNSAVED = 3
MATCHES_COMPARED = 20


class LastBackup(Remembered):
    stored_as = "LastBackup"

    at: float = 0
    results: tuple[str, ...] = ()


async def download(device: Device, form: Literal["json", "csv"]) -> None:
    now = device.services.now()
    install = device.host.install
    # More than are compared, since deleting a match brings an older one among them.
    backup = LastBackup(at=now.timestamp(), results=_results(device, 2 * MATCHES_COMPARED))
    written = await device.services.transfer.export(device.key, form)
    # Without a byte-order mark, Excel garbles every accent in a CSV that is double-clicked.
    content = written.encode("utf-8-sig" if form == "csv" else "utf-8")
    has_left = await hand_over(device, "download", File(f"goat-scores-{local(now):%Y-%m-%d}.{form}", content))
    if has_left and install and form == "json":
        device.memory.keep(backup, _scope(device))
    if left_out := device.services.transfer.left_out:
        names = [dotted(listed(match.names), day(match.played_at) if match.played_at else "") for match in left_out[:3]]
        device.notices.warn(
            n_(
                "The file has everything but {count} damaged match: {matches}",
                "The file has everything but {count} damaged matches, such as: {matches}",
                len(left_out),
                matches="; ".join(names),
            )
        )


def _scope(device: Device) -> str:
    install, membership = device.host.install, device.host.membership
    return (membership and membership.shown) or (install.store if install else "")


def _results(device: Device, most: int) -> tuple[str, ...]:
    latest = device.services.history.matches(device.key, Filter(), most)
    return tuple(f"{match.id} {[seat.total for seat in match.player_results]}" for match in latest if match.winners)


def _offer(device: Device) -> Offer:
    return _("Back up"), lambda: device.session.spawn(download(device, "json"))


def offer_when_not_saved(device: Device) -> None:
    device.notices.remedies |= dict.fromkeys(("browser-full", "browser-storage"), partial(_offer, device))


def storage_warning(device: Device) -> ft.Control | None:
    install = device.host.install
    if not (install and install.write_failure):
        return None
    if install.is_full:
        words = _("Nothing can be saved: this browser’s storage is full. Free some space on the device.")
    else:
        words = _("Nothing can be saved: this browser does not allow it ({detail}).", detail=install.write_failure)
    return reminder(words, *_offer(device), theme.RED)


def backup_reminder(device: Device) -> ft.Control | None:
    """For Home and a result, where the scores live in one browser. It comes sooner if that browser may clear them."""
    install = device.host.install
    if not install or install.write_failure or has_copy_elsewhere(device):
        return None
    last = device.memory.recall(LastBackup, _scope(device)) or LastBackup()
    if install.is_promised:
        is_due = device.services.history.evenings_since(device.key, last.at, EVENINGS_UNSAVED) == EVENINGS_UNSAVED
        words = _("You have not backed up your last few evenings. This browser may have the only copy.")
    else:
        is_due = not set(_results(device, MATCHES_COMPARED)) <= set(last.results)
        words = _("Some results are not backed up, and this browser may clear them.")
    return reminder(words, *_offer(device)) if is_due else None


def install_reminder(device: Device) -> ft.Control | None:
    """For a Home with scores, which have to be carried across."""
    if not (device.host.install and device.host.install.needs_installing):
        return None
    words = _("Safari may clear these scores unless the app is installed.")
    if member_in(device):  # An icon that is added on the link's page opens with the link.
        return reminder(words, _("Install"), partial(device.navigator.go, membership_of(device).route()))
    steps = _(
        "Safari may clear these scores after a week unused. To keep them, tap Share, then Add to Home Screen. The icon"
        " starts empty, so take a backup here and import it there."
    )
    explain = partial(ask, device, _("Install the app"), steps, *_offer(device))
    return reminder(words, _("Install"), explain)
