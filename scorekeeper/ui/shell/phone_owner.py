"""Whose own phone a device is."""

from scorekeeper.match.match import Match
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.remembered import Remembered


class PhoneOwner(Remembered):
    stored_as = "Holder"

    player_id: str


def own_seat(device: Device, match: Match) -> int | None:
    phone_owner = device.memory.recall(PhoneOwner)
    return next(
        (seat for seat, player in enumerate(match.players) if phone_owner and player.id == phone_owner.player_id), None
    )
