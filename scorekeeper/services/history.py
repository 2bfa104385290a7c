"""What has been played, and when: matches, evenings, months and years, and each player's record. It only reads."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, tzinfo
from math import inf, nextafter

from scorekeeper.games.game import AnyGame
from scorekeeper.league.statistics import TONIGHT_LASTS, Career, Evening, record_of
from scorekeeper.league.table import MatchOrder, Season
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import Offload
from scorekeeper.services.protocol import Role
from scorekeeper.store import seasons
from scorekeeper.store.evenings import after_evening, beat_in, evening_around, evening_near
from scorekeeper.store.listing import (
    ALL_TIME,
    DATED,
    Filter,
    Period,
    Summary,
    games_played,
    player_results_of,
    summaries,
    up_to,
)
from scorekeeper.store.players import players_with_ids

UNDATED = Period(until=DATED)
Zone = tzinfo | None


@dataclass(frozen=True)
class _Latest:
    """The latest evening, for as long as nothing is written and no round's time comes."""

    stamp: int
    lasts: Period
    evening: Evening | None


class History:
    def __init__(self, live: LiveState, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._db = live.db
        self._keys = keys
        self._offload = offload
        self._now = now
        self._latest: dict[int | None, _Latest] = {}

    def matches(self, key: str, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
        self._keys.require(key, Role.OWNER)
        return summaries(self._db, wanted, limit, offset)

    def games(self, key: str) -> list[AnyGame]:
        """One for each league."""
        self._keys.require(key, Role.OWNER)
        return games_played(self._db)

    def by_evening(
        self, key: str, wanted: Filter, limit: int, offset: int = 0
    ) -> list[tuple[Evening | None, list[Summary]]]:
        """Matches, the last first, under their evenings. An evening's tally is of the game asked for, and everyone."""
        evenings: list[tuple[Evening | None, list[Summary]]] = []
        period = Period(inf)
        for match in self.matches(key, wanted, limit, offset):
            if match.played < period.since:
                near = evening_near(self._db, match.played) if match.played_at else UNDATED
                if near != period:
                    evenings.append((self._added_up(near, wanted.game or "") if match.played_at else None, []))
                period = near
            evenings[-1][1].append(match)
        return evenings

    def evenings_since(self, key: str, since: float, most: int) -> int:
        """How many evenings have begun since then, counting no further than `most`."""
        self._keys.require(key, Role.OWNER)
        until = self._now().timestamp() + 1
        for count in range(most):
            beat = beat_in(self._db, Period(since, until), last=True)
            if beat is None or (until := evening_around(self._db, beat).since) <= since:
                return count
        return most

    def tonight(self, key: str) -> Evening | None:
        """The evening in progress. A table's link sees only what was played at that table."""
        table, now = self._keys.require(key, Role.WATCHER).table, self._now().timestamp()
        latest, stamp = self._latest.get(table), seasons.stamp(self._db)
        if not (latest and latest.stamp == stamp and latest.lasts.since <= now < latest.lasts.until):
            beat = beat_in(self._db, up_to(now, now - TONIGHT_LASTS), table, last=True)
            evening = None if beat is None else self._added_up(evening_around(self._db, beat, table, now), "", table)
            next_beat = beat_in(self._db, Period(up_to(now).until), table)
            latest = self._latest[table] = _Latest(stamp, Period(now, next_beat or inf), evening)
        return latest.evening if latest.evening and latest.evening.is_tonight(now) else None

    def evening(self, key: str, moment: float, league: str = "") -> Evening:
        self._keys.require(key, Role.OWNER)
        return self._added_up(evening_near(self._db, moment), league)

    def evening_of(self, key: str, match_id: str) -> tuple[datetime, list[str]] | None:
        """When a match's evening began, and which matches of that evening this key reaches."""
        table, order = (
            self._keys.require(key, Role.SCORER, match_id=match_id).table,
            seasons.order_of(self._db, match_id),
        )
        if order is None or order.played < DATED:
            return None
        period = evening_near(self._db, order.played, table)
        others = [match.id for match in summaries(self._db, Filter(period=period), -1)] if table is None else []
        return datetime.fromtimestamp(period.since, UTC), list(dict.fromkeys([*others[::-1], match_id]))

    def _added_up(self, period: Period, league: str, table: int | None = None) -> Evening:
        season = Season()
        for results in seasons.results(self._db, MatchOrder(period.since), MatchOrder(period.until), league, table):
            season.add(results)
        tallies = season.tallies(players_with_ids(self._db, season.players))
        return Evening(period.since, nextafter(period.until, -inf), season.results, tallies)

    def results_of(self, key: str, evening: Evening, league: str, limit: int) -> list[Summary]:
        """The last of its matches that have a result, oldest first."""
        wanted = Filter(league or None, table=self._keys.require(key, Role.WATCHER).table, period=period_of(evening))
        return [match for match in summaries(self._db, wanted, 4 * limit) if match.winners][:limit][::-1]

    def period(self, first: date, after: date, zone: Zone) -> Period:
        """The evenings that began on these days, by the reader's clock."""
        midnights = (datetime.combine(day, time(), zone).timestamp() for day in (first, after))
        return Period(*(after_evening(self._db, midnight) for midnight in midnights))

    def year(self, year: int, zone: Zone) -> Period:
        return self.period(date(year, 1, 1), date(year + 1, 1, 1), zone)

    def month(self, month: date | None, zone: Zone) -> Period:
        """With None, the undated matches, which come before the first month."""
        if month is None:
            return UNDATED
        return self.period(month, date(month.year + month.month // 12, month.month % 12 + 1, 1), zone)

    def day_of(self, moment: float, zone: Zone) -> date:
        """The day on which its evening began."""
        return datetime.fromtimestamp(evening_near(self._db, moment).since, zone).date()

    def months(self, key: str, wanted: Filter, zone: Zone, *, rising: bool = False) -> Iterator[date | None]:
        """Those with such a match, the last first. Each is looked for only when it is asked for."""
        self._keys.require(key, Role.OWNER)
        while found := summaries(self._db, wanted, 1, rising=rising):
            at = found[0].played
            # A match with no round is in no evening, and so in the month of its own time.
            days = (self.day_of(at, zone), datetime.fromtimestamp(at, zone).date()) if found[0].played_at else ()
            months = [day.replace(day=1) for day in days]
            month = next((m for m in months if self.month(m, zone).since <= at < self.month(m, zone).until), None)
            yield month
            since, until = self.month(month, zone)
            rest = Period(max(until, up_to(at).until)) if rising else Period(until=min(since, at))
            wanted = replace(wanted, period=rest)

    def nearest_result(self, key: str, period: Period, league: str, *, last: bool) -> float | None:
        """When the first dated result of a period was reached, or the last."""
        self._keys.require(key, Role.OWNER)
        return seasons.result_time(self._db, max(period.since, DATED), period.until, league, last=last)

    async def record(self, key: str, player_id: str, game: AnyGame | None, period: Period = ALL_TIME) -> Career:
        self._keys.require(key, Role.OWNER)
        player_results = player_results_of(self._db, player_id, game.league if game else "", period)
        return await self._offload(lambda: record_of(game, player_results))


def period_of(evening: Evening | None) -> Period:
    """With no evening, the period is empty."""
    return up_to(evening.last_played, evening.first_played) if evening else Period(inf)
