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
        is_second_time = self.utcoffset(wall) != offset
        return wall.replace(fold=1 if is_second_time else 0)

    def utcoffset(self, wall: datetime | None, /) -> timedelta | None:
        if wall is None:
            return None
        # When the clocks change, an hour comes twice or never. `fold` says which side of the change is meant.
        towards_meant = DAY if wall.fold else -DAY
        meant = _offset_at(wall + towards_meant)
        other = _offset_at(wall - towards_meant)
        if _offset_at(wall - meant) != meant and _offset_at(wall - other) == other:
            return other
        return meant

    def dst(self, wall: datetime | None, /) -> None:
        return None

    def tzname(self, wall: datetime | None, /) -> None:
        return None
