"""Whose own phone a device is."""

from scorekeeper.match.match import Match
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.remembered import Remembered


class Holder(Remembered):
    stored_as = "Holder"

    player_id: str


def own_seat(device: Device, match: Match) -> int | None:
    holder = device.memory.recall(Holder)
    return next((seat for seat, player in enumerate(match.players) if holder and player.id == holder.player_id), None)
