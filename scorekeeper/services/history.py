"""What has been played, and when: matches, evenings, months and years, and each player's record. It only reads."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, tzinfo
from math import inf, nextafter

from scorekeeper.games.game import AnyGame
from scorekeeper.league.statistics import TONIGHT_LASTS, Career, Evening, Tally, career_of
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
class _CachedEvening:
    """The latest evening, which holds for as long as nothing is written and no round's time comes."""

    version: int
    valid_during: Period
    evening: Evening | None


class History:
    def __init__(self, live: LiveState, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._db = live.db
        self._keys = keys
        self._offload = offload
        self._now = now
        self._latest_by_table: dict[int | None, _CachedEvening] = {}
        self._cached_season: dict[tuple[int, Period], Season] = {}
        """The one that `tallies` was last asked for, by the version of the results and its period."""

    def matches(self, key: str, wanted: Filter, limit: int, offset: int = 0) -> list[Summary]:
        self._keys.require(key, Role.OWNER)
        return summaries(self._db, wanted, limit, offset)

    def games(self, key: str) -> list[AnyGame]:
        """Return a game for each league that has a match."""
        self._keys.require(key, Role.OWNER)
        return games_played(self._db)

    def by_evening(
        self, key: str, wanted: Filter, limit: int, offset: int = 0
    ) -> list[tuple[Evening | None, list[Summary]]]:
        """Group matches, the last first, by evening. An evening's tally is of the game asked for, and of everyone."""
        evenings: list[tuple[Evening | None, list[Summary]]] = []
        period = Period(inf)
        for match in self.matches(key, wanted, limit, offset):
            if match.played < period.since:
                near = evening_near(self._db, match.played) if match.played_at else UNDATED
                if near != period:
                    evening = self._evening(near, wanted.game or "") if match.played_at else None
                    evenings.append((evening, []))
                period = near
            evenings[-1][1].append(match)
        return evenings

    def evenings_since(self, key: str, since: float, most: int) -> int:
        """Count the evenings that have begun since a time, no further than `most`."""
        self._keys.require(key, Role.OWNER)
        until = self._now().timestamp() + 1
        for count in range(most):
            round_time = beat_in(self._db, Period(since, until), last=True)
            if round_time is None:
                return count
            until = evening_around(self._db, round_time).since
            if until <= since:
                return count
        return most

    def tonight(self, key: str) -> Evening | None:
        """Return the evening in progress. A table's link sees only what was played at that table."""
        table = self._keys.require(key, Role.WATCHER).table
        now = self._now().timestamp()
        evening = self._latest_evening(table, now)
        return evening if evening and evening.is_tonight(now) else None

    def _latest_evening(self, table: int | None, now: float) -> Evening | None:
        version = seasons.data_version(self._db)
        cached = self._latest_by_table.get(table)
        if cached and cached.version == version and _is_within(now, cached.valid_during):
            return cached.evening
        evening = None
        last_round = beat_in(self._db, up_to(now, now - TONIGHT_LASTS), table, last=True)
        if last_round is not None:
            evening = self._evening(evening_around(self._db, last_round, table, now), "", table)
        next_round = beat_in(self._db, Period(up_to(now).until), table)
        self._latest_by_table[table] = _CachedEvening(version, Period(now, next_round or inf), evening)
        return evening

    def evening(self, key: str, moment: float, league: str = "") -> Evening:
        self._keys.require(key, Role.OWNER)
        return self._evening(evening_near(self._db, moment), league)

    def evening_of(self, key: str, match_id: str) -> tuple[datetime, list[str]] | None:
        """Return when a match's evening began, and which matches of that evening this key reaches."""
        table = self._keys.require(key, Role.WATCHER, match_id=match_id).table
        order = seasons.order_of(self._db, match_id)
        if order is None or order.played < DATED:
            return None
        period = evening_near(self._db, order.played, table)
        match_ids = []
        if table is None:
            match_ids = [match.id for match in summaries(self._db, Filter(period=period), -1, rising=True)]
        if match_id not in match_ids:
            match_ids.append(match_id)
        return datetime.fromtimestamp(period.since, UTC), match_ids

    def evening_began(self, match: Summary) -> datetime | None:
        """Return the start of a match's evening, which gives it its date, or None if it is undated."""
        if match.played_at is None:
            return None
        return datetime.fromtimestamp(evening_near(self._db, match.played).since, UTC)

    def tallies(self, key: str, period: Period) -> tuple[Tally, ...]:
        """Return a period's tallies over all games, at once. Asking again costs little until a result changes."""
        self._keys.require(key, Role.OWNER)
        wanted = (seasons.results_version(self._db), period)
        if wanted not in self._cached_season:
            self._cached_season = {wanted: self._season(period, "")}
        season = self._cached_season[wanted]
        return season.tallies(players_with_ids(self._db, season.players))

    def goats_taken(self, key: str, period: Period) -> dict[str, int]:
        self._keys.require(key, Role.OWNER)
        return seasons.goats_taken(self._db, period)

    def _season(self, period: Period, league: str, table: int | None = None) -> Season:
        season = Season()
        start = MatchOrder(period.since)
        for batch in seasons.result_batches(self._db, start, MatchOrder(period.until), league, table):
            season.add(batch)
        return season

    def _evening(self, period: Period, league: str, table: int | None = None) -> Evening:
        season = self._season(period, league, table)
        tallies = season.tallies(players_with_ids(self._db, season.players))
        return Evening(period.since, nextafter(period.until, -inf), season.results, tallies)

    def results_of(self, key: str, evening: Evening, league: str, limit: int) -> list[Summary]:
        """Return the last of an evening's matches that have a result, oldest first."""
        table = self._keys.require(key, Role.WATCHER).table
        wanted = Filter(league or None, table=table, period=period_of(evening))
        decided = [match for match in summaries(self._db, wanted, 4 * limit) if match.winners]
        return decided[:limit][::-1]

    def period(self, first: date, after: date, zone: Zone) -> Period:
        """Return the period of the evenings that began on these days, by the reader's clock."""
        midnights = (datetime.combine(day, time(), zone).timestamp() for day in (first, after))
        return Period(*(after_evening(self._db, midnight) for midnight in midnights))

    def year(self, year: int, zone: Zone) -> Period:
        return self.period(date(year, 1, 1), date(year + 1, 1, 1), zone)

    def month(self, month: date | None, zone: Zone) -> Period:
        """Return a month's period. None stands for the undated matches, which come before the first month."""
        if month is None:
            return UNDATED
        next_month = date(month.year + month.month // 12, month.month % 12 + 1, 1)
        return self.period(month, next_month, zone)

    def day_of(self, moment: float, zone: Zone) -> date:
        """Return the day on which a moment's evening began."""
        return datetime.fromtimestamp(evening_near(self._db, moment).since, zone).date()

    def months(self, key: str, wanted: Filter, zone: Zone, *, rising: bool = False) -> Iterator[date | None]:
        """Yield the months with such a match, the last first. Each is looked for only when it is asked for."""
        self._keys.require(key, Role.OWNER)
        while found := summaries(self._db, wanted, 1, rising=rising):
            match = found[0]
            month = self._month_of(match, zone)
            yield month
            since, until = self.month(month, zone)
            if rising:
                remaining = Period(since=max(until, up_to(match.played).until))
            else:
                remaining = Period(until=min(since, match.played))
            wanted = replace(wanted, period=remaining)

    def _month_of(self, match: Summary, zone: Zone) -> date | None:
        if match.played_at is None:
            return None
        # A match with no round is in no evening, and so in the month of its own time.
        for day in (self.day_of(match.played, zone), match.played_at.astimezone(zone).date()):
            month = day.replace(day=1)
            if _is_within(match.played, self.month(month, zone)):
                return month
        return None

    def nearest_result(self, key: str, period: Period, league: str, *, last: bool) -> float | None:
        """Return when the first dated result of a period was reached, or the last."""
        self._keys.require(key, Role.OWNER)
        return seasons.result_time(self._db, max(period.since, DATED), period.until, league, last=last)

    async def record(self, key: str, player_id: str, game: AnyGame | None, period: Period = ALL_TIME) -> Career:
        self._keys.require(key, Role.OWNER)
        results = player_results_of(self._db, player_id, game.league if game else "", period)
        return await self._offload(lambda: career_of(game, results))


def _is_within(moment: float, period: Period) -> bool:
    return period.since <= moment < period.until


def period_of(evening: Evening | None) -> Period:
    """Return an evening's period. With no evening, it is empty."""
    return up_to(evening.last_played, evening.first_played) if evening else Period(inf)
