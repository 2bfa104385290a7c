"""What is being played now, held in memory, and who is listening for changes to it."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.games.game import Points
from scorekeeper.match.draft import Draft, Edit
from scorekeeper.match.log import Log
from scorekeeper.match.match import Match
from scorekeeper.refusal import NotFound
from scorekeeper.store.database import Database
from scorekeeper.store.drafts import read_draft
from scorekeeper.store.logs import last_parts, stored_logs, summarise_migrated
from scorekeeper.store.tables import Table, read_owner_key, read_tables

MATCHES_KEPT = 100


def new_key() -> str:
    return secrets.token_urlsafe(18)  # 144 bits


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A match and its half-entered round, as last committed."""

    log: Log
    draft: Draft

    @property
    def match(self) -> Match:
        return self.log.match

    @property
    def entering(self) -> bool:
        """Whether a round is expected."""
        return not self.match.deleted and (self.draft.tiebreak or not self.match.standings.over)

    @property
    def totals(self) -> Points:
        """The totals that the next round adds to. In a tie-break, that is with any penalty given for it."""
        standings = self.match.standings
        pending = standings.scores[standings.counted :][: standings.pending * self.draft.tiebreak]
        return tuple(map(sum, zip(standings.totals, *pending, strict=True)))


@dataclass(frozen=True)
class News:
    match_id: str | None = None
    """None when anything may have changed."""
    draft_only: bool = False
    device: str | None = None
    """Whose tap it was."""
    overwritten: tuple[tuple[Edit, str | None], ...] = ()
    """What that tap changed of other devices' entering, each with the device."""
    is_undo: bool = False


Listener = Callable[[News], None]


class Live:
    def __init__(self, db: Database) -> None:
        summarise_migrated(db)
        self.db = db
        self.version = 0
        """Rises with every saved change, so that a screen can tell when to add up again."""
        self.owner_key = read_owner_key(db) or new_key()
        self.tables = read_tables(db)
        self.listeners: set[Listener] = set()
        self.caches: list[Listener] = []
        """These hear first, so that no listener reads what is stale."""
        self._snapshots: OrderedDict[str, Snapshot] = OrderedDict()

    def snapshot(self, match_id: str) -> Snapshot:
        if match_id not in self._snapshots:
            match_id = last_parts(self.db, [match_id]).get(match_id, match_id)
        if match_id not in self._snapshots:
            stored = stored_logs(self.db, [match_id])
            if not stored:
                raise NotFound("no-such-match")
            log = stored[0].fold()
            self.keep(Snapshot(log, read_draft(self.db, log.match)))
        self._snapshots.move_to_end(match_id)
        return self._snapshots[match_id]

    def keep(self, snapshot: Snapshot) -> None:
        self._snapshots[snapshot.match.id] = snapshot
        if len(self._snapshots) > MATCHES_KEPT:
            self._snapshots.popitem(last=False)

    def forget(self, *match_ids: str) -> None:
        for match_id in match_ids:
            self._snapshots.pop(match_id, None)

    def table_of(self, match_id: str) -> Table | None:
        return next((table for table in self.tables.values() if table.match_id == match_id), None)

    def tell(self, news: News) -> None:
        self.version += not news.draft_only
        for listener in [*self.caches, *self.listeners]:
            listener(news)

    def reload(self) -> None:
        """Forget everything held, after a change that can reach any match."""
        self._snapshots.clear()
        self.owner_key = read_owner_key(self.db) or self.owner_key
        self.tables = read_tables(self.db)
        self.tell(News())

    def catch_up(self) -> None:
        if self.db.changed_elsewhere():
            self.reload()
