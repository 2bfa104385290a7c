"""The device's time zone, inside the browser's Python worker. Pyodide itself knows only today's offset."""

from datetime import UTC, datetime, timedelta, tzinfo

import js

DAY = timedelta(days=1)


def _offset_at(utc: datetime) -> timedelta:
    return -timedelta(minutes=js.Date.new(utc.replace(tzinfo=UTC).timestamp() * 1000).getTimezoneOffset())


class BrowserZone(tzinfo):
    def fromutc(self, utc: datetime, /) -> datetime:
        offset = _offset_at(utc)
        wall = utc + offset
        return wall.replace(fold=int(self.utcoffset(wall) != offset))

    def utcoffset(self, wall: datetime | None, /) -> timedelta | None:
        if wall is None:
            return None
        # When the clocks change, an hour comes twice or never. `fold` says which side of the change is meant.
        meant, other = (_offset_at(wall + side) for side in ((DAY, -DAY) if wall.fold else (-DAY, DAY)))
        return other if _offset_at(wall - meant) != meant and _offset_at(wall - other) == other else meant

    def dst(self, wall: datetime | None, /) -> None:
        return None

    def tzname(self, wall: datetime | None, /) -> None:
        return None
