"""Where each player's score goes on a screen that lies flat, so that it faces them."""

from collections.abc import Collection
from dataclasses import dataclass
from math import atan2

from scorekeeper.ui.display import Size

GAP = 8
CORNER = 50
"""What each upright side leaves free at its ends, for buttons."""


@dataclass(frozen=True)
class Place:
    side: int
    """Clockwise from the bottom, which is also how many quarter turns make it face that way."""
    left: float
    top: float
    box: Size

    @property
    def facing(self) -> Size:
        """Its size as its player sees it."""
        return Size(self.box.height, self.box.width) if self.side % 2 else self.box

    def bearing(self, size: Size) -> float:
        """Its angle from the middle of the screen, clockwise from the right."""
        return atan2(self.top + (self.box.height - size.height) / 2, self.left + (self.box.width - size.width) / 2)


def depth(size: Size) -> float:
    """How far in from its edge a score reaches."""
    return min(size.width, size.height) * (0.24 if min(size.width, size.height) > 500 else 0.22)


def places(seats: int, rotation: int, size: Size, stretched: Collection[int] = ()) -> list[Place]:
    """Each seat's place, clockwise. Each `rotation` moves everyone on by one chair, empty ones included.

    On a side that has one of the `stretched` seats, the places fill it.
    """
    long, short = _chairs_per_side(seats, size)
    per_side = (long, short) * 2 if size.width > size.height else (short, long) * 2
    chairs = [side for side, count in enumerate(per_side) for _ in range(count)]
    taken = [(chair + rotation) % len(chairs) for chair in {2: (0, 2), 3: (0, 1, 3)}.get(seats, range(seats))]
    stretched_sides = {chairs[taken[seat]] for seat in stretched}
    found = []
    for chair in taken:
        along = sorted(other for other in taken if chairs[other] == chairs[chair])
        found.append(_place(chairs[chair], along.index(chair), len(along), size, chairs[chair] in stretched_sides))
    return found


def _chairs_per_side(seats: int, size: Size) -> tuple[int, int]:
    """How many chairs a long side has, and a short one."""
    if seats <= 4:
        return 1, 1
    if seats <= 6:
        return 2, 1
    is_narrow = max(size.width, size.height) > 1.45 * min(size.width, size.height)
    return (3, 1) if is_narrow else (2, 2)


def _place(side: int, at: int, of: int, size: Size, is_stretched: bool) -> Place:
    deep = depth(size)
    whole = size.height if side % 2 else size.width
    room = whole - 2 * (CORNER if side % 2 else deep + GAP)
    length = (room + GAP) / of - GAP
    if not is_stretched:
        length = min(length, deep * 2.6)
    step = at if side in (2, 3) else of - 1 - at  # Clockwise is leftwards along the bottom, and up the left.
    start = (whole - of * (length + GAP) + GAP) / 2 + step * (length + GAP)
    if side % 2:
        return Place(side, 0 if side == 1 else size.width - deep, start, Size(deep, length))
    return Place(side, start, 0 if side == 2 else size.height - deep, Size(length, deep))
