"""Starting matches, and sitting them at tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.games.named import NamedRules
from scorekeeper.match.edits import with_dealers
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up
from scorekeeper.match.source import Source
from scorekeeper.match.standings import dealer_after
from scorekeeper.refusal import TableMovedOn
from scorekeeper.services.keys import Keys, new_table
from scorekeeper.services.live import LiveState
from scorekeeper.services.people import enrol
from scorekeeper.services.protocol import ChangeNotice, Role, TableInfo
from scorekeeper.store.documents import revisions
from scorekeeper.store.imports import last_at_a_table
from scorekeeper.store.listing import Filter, games_played, summaries, up_to
from scorekeeper.store.players import last_played
from scorekeeper.store.tables import Table, write_table
from scorekeeper.store.writer import write_match

NAMED_GAMES = 4
"""So many are offered. Any other is known again when its name is typed."""


@dataclass(frozen=True)
class Start:
    id: str
    """The new match's id. A repeat does nothing."""
    game: AnyGame
    players: tuple[Player, ...]
    rules: Rules
    table: int | None = None
    """None for a new table."""
    after: str | None = None
    """The match that the sender saw at that table."""
    revision: int = 0
    """The revision of `after` that the sender saw."""


class Seating:
    def __init__(self, live: LiveState, keys: Keys, now: Callable[[], datetime]) -> None:
        self._live = live
        self._keys = keys
        self._now = now

    def table(self, key: str, number: int) -> TableInfo:
        return _info(self._keys.table(key, Role.WATCHER, number))

    def table_of(self, key: str, match_id: str) -> TableInfo | None:
        self._keys.require(key, Role.WATCHER, match_id=match_id)
        table = self._live.table_of(match_id)
        return _info(table) if table else None

    def tables(self, key: str) -> list[tuple[TableInfo, bool]]:
        """Every table, the last used first, and whether it is free."""
        self._keys.require(key, Role.OWNER)
        tables = sorted(self._live.tables.values(), key=lambda table: -table.used)
        return [(_info(table), not self._live.snapshot(table.match_id).entering) for table in tables]

    def last_match(self, key: str, game: AnyGame | None = None) -> Match | None:
        """The match played last, of one game or of any. A scorer's link reaches no further than its own table."""
        wanted = Filter(game.league if game else None, table=self._keys.require(key, Role.SCORER).table)
        wanted = replace(wanted, period=up_to(self._now().timestamp()))
        last = next((self._live.snapshot(last.id).match for last in summaries(self._live.db, wanted, 1)), None)
        if last and wanted.table is None and last.source and last.source.is_sheet:
            played = last_at_a_table(self._live.db, wanted.game)  # An import changes no defaults.
            return self._live.snapshot(played).match if played else None
        return last

    def last_rules(self, key: str, game: AnyGame) -> Rules | None:
        match = self.last_match(key, game)
        return match.agreed_rules if match else None

    def named_games(self, key: str) -> list[NamedRules]:
        """The latest games that the table has given a name, each with the rules that it was last played by."""
        games = [game for game in games_played(self._live.db) if game.league != game.id][:NAMED_GAMES]
        return [NamedRules(game, game.title, rules) for game in games if (rules := self.last_rules(key, game))]

    async def log(self, key: str, match: Match) -> None:
        """Keep a match that was scored elsewhere. A repeat does nothing."""
        db = self._live.db
        async with db.change():
            self._keys.require(key, Role.OWNER)
            if revisions(db, [match.id]):
                return
            players = self._enrolled(match.game, match.everyone)
            match = replace(match, everyone=players, source=Source(batch=match.id))
            match.check()
            write_match(db, with_dealers(match))
        self._live.reload()

    def _enrolled(self, game: AnyGame, players: Sequence[Player]) -> tuple[Player, ...]:
        return line_up(game, enrol(self._live.db, self._now(), line_up(game, players)))

    async def start(self, key: str, start: Start) -> int:
        """Start a match, and return the number of its table."""
        db, now = self._live.db, self._now()
        async with db.change():
            self._keys.require(key, Role.OWNER if start.table is None else Role.SCORER, table=start.table)
            if revisions(db, [start.id]):
                if seated := self._live.table_of(start.id):
                    return seated.number
                raise TableMovedOn("table-moved-on")
            table = self._table_for(key, start.table, start.id)
            if start.table is not None:
                there = self._live.snapshot(self._live.tables[start.table].match_id)
                is_reopened = there.entering and there.revision != start.revision
                if there.match.id != start.after or is_reopened:
                    raise TableMovedOn("table-moved-on")
            players = self._enrolled(start.game, start.players)
            match = Match(start.id, start.game, players, start.rules, started_at=now, played_at=now)
            match = replace(match, known_until=last_played(db, players[0].id))
            match.check()
            write_match(db, match)
            write_table(db, table)
        return self._publish(table)

    async def rematch(self, key: str, match_id: str, new_id: str) -> int:
        """The same players and rules, with the first deal moved on a seat, where those players last sat."""
        self._keys.require(key, Role.SCORER, match_id=match_id)
        match = self._live.snapshot(match_id).match
        dealer = dealer_after(match.seatings[0], match.rules.first_dealer, match.seatings[-1])
        rules = match.agreed_rules.model_copy(update={"first_dealer": (dealer + 1) % match.seats})
        start = Start(new_id, match.game, match.players, rules)
        own = self._live.table_of(match.id)
        is_over = not self._live.snapshot(match_id).entering
        if table := _info(own) if own and is_over else self._their_table(key, match.players):
            start = replace(start, table=table.number, after=table.match_id)
        return await self.start(key, start)

    async def resume(self, key: str, match_id: str) -> int:
        """The table where a match is played, after giving it one if need be."""
        self._keys.require(key, Role.OWNER)
        async with self._live.db.change():
            match = self._live.snapshot(match_id).match
            if seated := self._live.table_of(match.id):
                return seated.number
            theirs = self._their_table(key, match.players)
            table = self._table_for(key, theirs.number if theirs else None, match.id)
            write_table(self._live.db, table)
        return self._publish(table)

    async def follow(self, key: str, match_id: str) -> None:
        """A match begun on another phone takes its players' table, if they have one here."""
        if not self._live.table_of(match_id) and self._their_table(key, self._live.snapshot(match_id).match.players):
            await self.resume(key, match_id)

    async def show_odds(self, key: str, number: int, shown: bool) -> None:
        async with self._live.db.change():
            table = replace(self._keys.table(key, Role.SCORER, number), show_odds=shown)
            write_table(self._live.db, table)
        self._publish(table)

    def _their_table(self, key: str, players: Sequence[Player]) -> TableInfo | None:
        """A free table where most of those sitting are among these players. Another group's is left alone."""
        for table, is_free in self.tables(key):
            sitting = self._live.snapshot(table.match_id).match.players
            if is_free and 2 * sum(player in players for player in sitting) > len(sitting):
                return table
        return None

    def _table_for(self, key: str, number: int | None, match_id: str) -> Table:
        if number is None:
            table = new_table(max(self._live.tables, default=0) + 1, match_id)
        else:
            table = self._keys.table(key, Role.SCORER, number)
        return replace(table, match_id=match_id, used=self._now().timestamp())

    def _publish(self, table: Table) -> int:
        left = self._live.tables.get(table.number)
        self._live.tables[table.number] = table
        for match_id in {table.match_id, left.match_id if left else table.match_id}:
            self._live.tell(ChangeNotice(match_id))
        return table.number


def _info(table: Table) -> TableInfo:
    return TableInfo(table.number, table.match_id, table.show_odds)
