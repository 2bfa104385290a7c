"""Evenings, which are runs of rounds. They are found afresh from when rounds were saved, a few hours at a step."""

from collections.abc import Sequence
from math import inf

from scorekeeper.store.database import Database
from scorekeeper.store.listing import Period, up_to

EVENING_GAP = 6 * 3600


def times_to_store(times: Sequence[float]) -> list[float]:
    """As few of these rising times as leave no gap that they did not have."""
    kept: list[float] = []
    for time in dict.fromkeys(times):
        if len(kept) > 1 and time - kept[-2] < EVENING_GAP:
            kept.pop()
        kept.append(time)
    return kept


def beat_in(db: Database, period: Period, table: int | None = None, *, last: bool = False) -> float | None:
    """When the first round of a period was saved, or the last."""
    here = "?3 IS NULL OR ?3 = (SELECT number FROM sittings WHERE sittings.match = round_times.match)"
    sql = f"SELECT at FROM round_times WHERE at >= ?1 AND at < ?2 AND ({here}) ORDER BY at {'DESC' * last} LIMIT 1"
    found: float | None = db.value(sql, *period, table)
    return found


def evening_around(db: Database, beat: float, table: int | None = None, now: float = inf) -> Period:
    """The evening of the round that was saved then, as far as it had got by `now`."""
    first = last = beat
    while (earlier := beat_in(db, Period(up_to(first - EVENING_GAP).until, first), table)) is not None:
        first = earlier
    while True:
        ahead = Period(up_to(last).until, min(last + EVENING_GAP, up_to(now).until))
        if (later := beat_in(db, ahead, table, last=True)) is None:
            return up_to(last, first)
        last = later


def evening_near(db: Database, moment: float, table: int | None = None) -> Period:
    """For any match. One with no round yet is listed with an evening that it is close to, and joins none to another."""
    beat = beat_in(db, up_to(moment, up_to(moment - EVENING_GAP).until), table, last=True)
    beat = beat_in(db, Period(moment, moment + EVENING_GAP), table) if beat is None else beat
    return up_to(moment, moment) if beat is None else evening_around(db, beat, table)


def after_evening(db: Database, midnight: float) -> float:
    """Where a month or a year begins. An evening that runs past its midnight stays whole, in the one before."""
    beat = beat_in(db, Period(midnight - EVENING_GAP, midnight), last=True)
    return midnight if beat is None else max(midnight, evening_around(db, beat).until)
