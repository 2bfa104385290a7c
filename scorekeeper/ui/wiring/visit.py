"""The match that a device is looking at."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.games.models import Frozen
from scorekeeper.match.match import Match
from scorekeeper.table.keys import Role
from scorekeeper.table.live import Snapshot
from scorekeeper.table.seating import TableInfo
from scorekeeper.ui.device import Device


class Holder(Frozen):
    """Whose own phone this is."""

    player_id: str


@dataclass(frozen=True)
class Visit:
    snapshot: Snapshot
    table: TableInfo | None
    role: Role
    own: int | None
    """The holder's seat, if the phone is the own of someone in this match."""

    @property
    def match(self) -> Match:
        return self.snapshot.match

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORER


def visit_to(device: Device, match_id: str) -> Visit:
    club, key = device.club, device.key
    snapshot, holder = club.scoring.view(key, match_id), device.memory.recall(Holder)
    own = next((seat for seat, p in enumerate(snapshot.match.players) if holder and p.id == holder.player_id), None)
    return Visit(
        snapshot, club.seating.table_of(key, snapshot.match.id), club.keys.require(key, Role.WATCHER).role, own
    )


def use_visit(device: Device, match_id: str) -> Visit:
    """For a component that shows the round being entered: it is drawn again at every tap."""
    ft.use_state(device.drawing.taps)
    return visit_to(device, match_id)


def lines_of(match: Match) -> list[tuple[int, int]]:
    """Every line of the sheet, under every line-up: how many line-ups ago it was, and its index there."""
    parts = match.parts
    return [(len(parts) - at, index) for at, part in enumerate(parts, 1) for index in range(len(part.entries))]
