"""Starting matches, and sitting them at tables."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.match import events
from scorekeeper.match.entries import Adjustment
from scorekeeper.match.log import begin, start_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, naming
from scorekeeper.refusal import Illegal
from scorekeeper.store.logs import Rows, was_obeyed
from scorekeeper.store.players import add_players, player_with_id, players_named, recent_players
from scorekeeper.store.tables import Table, write_table
from scorekeeper.table.keys import Keys, Role, new_table
from scorekeeper.table.live import Live, News, Snapshot

RECENT_PLAYERS = 100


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
    carry: Points | None = None
    """Totals to open with, which carries the match `after` on as this one."""
    revision: int = 0
    """The revision of `after` that the totals came from."""


@dataclass(frozen=True)
class TableInfo:
    number: int
    match_id: str
    show_odds: bool


def rematch(match: Match, new_id: str, table: int | None) -> Start:
    """The same players and rules, with the first deal moved on a seat."""
    rules = match.rules.model_copy(update={"first_dealer": (match.rules.first_dealer + 1) % match.seats})
    return Start(new_id, match.game, match.players, rules, table, match.id if table else None)


class Seating:
    def __init__(self, live: Live, keys: Keys, now: Callable[[], datetime]) -> None:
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

    def known_players(self, key: str) -> list[Player]:
        """Names to offer at set-up. A scorer's link reaches no further than its own table."""
        grant = self._keys.require(key, Role.SCORER)
        if grant.table is None:
            return recent_players(self._live.db, RECENT_PLAYERS)
        match = self._live.snapshot(self._live.tables[grant.table].match_id).match
        return [] if match.deleted else list(match.players)

    async def start(self, key: str, start: Start) -> int:
        """Start a match, and return the number of its table."""
        db, now = self._live.db, self._now()
        async with db.change():
            self._keys.require(key, Role.OWNER if start.table is None else Role.SCORER, table=start.table)
            if was_obeyed(db, start.id, start.id):
                if seated := self._live.table_of(start.id):
                    return seated.number
                raise Illegal("table-moved-on")
            table = self._table_for(key, start.table, start.id)
            if start.table is not None and self._live.tables[start.table].match_id != start.after:
                raise Illegal("table-moved-on")
            players = line_up(start.game, self._enrol(line_up(start.game, start.players)))
            match = Match(start.id, start.game, players, start.rules)
            rows = Rows()
            carried = None
            if start.carry is not None:
                carried = self._carry_on(start, rows)
                with naming(match.names):
                    opening = parse(Adjustment, {"adjust": start.carry, "note": "Carried over"})
                match = replace(match, entries=(opening,))
            match.check()
            started = start_of(match, now)
            rows.append(start.id, 1, start.id, started)
            rows.summarise(begin(start.id, players, started).match)
            rows.write(db)
            write_table(db, table)
        if carried:
            self._live.keep(carried)
        return self._publish(table)

    async def take_back(self, key: str, number: int, old_id: str) -> None:
        """Undo a new line-up, while nothing has happened under it: the old match returns, and the new one goes."""
        db = self._live.db
        async with db.change():
            new = self._live.snapshot(self._keys.table(key, Role.SCORER, number).match_id)
            old = self._live.snapshot(old_id)
            if not was_obeyed(db, old_id, new.match.id) or new.log.revision > 1:
                raise Illegal("stale")
            rows, changed = Rows(), []
            for snapshot, event in ((old, events.Reopened()), (new, events.Deleted())):
                log = snapshot.log.after(event)
                rows.append(log.match.id, log.revision, f"take back {new.match.id}", event)
                rows.summarise(log.match)
                changed.append(Snapshot(log, snapshot.draft))
            rows.write(db)
            table = self._table_for(key, number, old_id)
            write_table(db, table)
        for snapshot in changed:
            self._live.keep(snapshot)
        self._publish(table)

    async def resume(self, key: str, match_id: str) -> int:
        """The table where a match is played, after giving it one if need be."""
        self._keys.require(key, Role.OWNER)
        async with self._live.db.change():
            if seated := self._live.table_of(self._live.snapshot(match_id).match.id):
                return seated.number
            free = next((info.number for info, is_free in self.tables(key) if is_free), None)
            table = self._table_for(key, free, match_id)
            write_table(self._live.db, table)
        return self._publish(table)

    async def show_odds(self, key: str, number: int, shown: bool) -> None:
        async with self._live.db.change():
            table = replace(self._keys.table(key, Role.SCORER, number), show_odds=shown)
            write_table(self._live.db, table)
        self._publish(table)

    def _table_for(self, key: str, number: int | None, match_id: str) -> Table:
        if number is None:
            table = new_table(max(self._live.tables, default=0) + 1, match_id)
        else:
            table = self._keys.table(key, Role.SCORER, number)
        return replace(table, match_id=match_id, used=self._now().timestamp())

    def _enrol(self, players: Sequence[Player]) -> list[Player]:
        """Match each player to someone known, by id or else by name, and add the rest."""
        db, enrolled = self._live.db, []
        for player in players:
            known = player_with_id(db, player.id) or next(iter(players_named(db, player.name)), None)
            if known is None:
                known = Player(player.name, str(uuid.uuid4()))
                add_players(db, [known])
            enrolled.append(known)
        return enrolled

    def _carry_on(self, start: Start, rows: Rows) -> Snapshot:
        old = self._live.snapshot(start.after if start.table and start.after else "")
        if old.log.revision != start.revision:
            raise Illegal("stale")
        if old.match.standings.over or old.match.deleted:
            raise Illegal("match-over")
        ended = events.Ended(ending="carried-on", at=self._now())
        log = old.log.after(ended)
        rows.append(old.match.id, log.revision, start.id, ended)
        rows.summarise(log.match)
        return Snapshot(log, old.draft)

    def _publish(self, table: Table) -> int:
        left = self._live.tables.get(table.number)
        self._live.tables[table.number] = table
        for match_id in {table.match_id, left.match_id if left else table.match_id}:
            self._live.tell(News(match_id))
        return table.number


def _info(table: Table) -> TableInfo:
    return TableInfo(table.number, table.match_id, table.show_odds)
