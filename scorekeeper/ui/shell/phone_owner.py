"""Whose own phone a device is."""

from scorekeeper.match.match import Match
from scorekeeper.ui.shell.memory import Memory
from scorekeeper.ui.widgets.remembered import Remembered


class PhoneOwner(Remembered):
    stored_as = "Holder"

    player_id: str


def own_seat(memory: Memory, match: Match) -> int | None:
    """Where this phone's player sits. None if it is everyone's phone, or they are not at the table."""
    owner = memory.recall(PhoneOwner)
    ids = [player.id for player in match.players]
    return ids.index(owner.player_id) if owner and owner.player_id in ids else None


def is_owner_away(memory: Memory, match: Match) -> bool:
    """Whether this is the own phone of someone who is not at the table."""
    return memory.recall(PhoneOwner) is not None and own_seat(memory, match) is None
