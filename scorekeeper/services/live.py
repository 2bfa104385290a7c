"""What is being played now, held in memory, and who is listening for changes to it."""

import secrets
from collections import OrderedDict
from dataclasses import dataclass

from scorekeeper.match.draft import Draft, Play
from scorekeeper.match.match import Match
from scorekeeper.refusal import NotFound
from scorekeeper.services.protocol import ChangeNotice, Listener
from scorekeeper.store.database import Database
from scorekeeper.store.documents import present_id, stored_matches
from scorekeeper.store.drafts import read_draft
from scorekeeper.store.tables import Table, read_owner_key, read_tables
from scorekeeper.store.undo_stack import has_steps

MATCHES_KEPT = 100


def new_key() -> str:
    return secrets.token_urlsafe(18)  # 144 bits


@dataclass(frozen=True, eq=False)
class Snapshot(Play):
    """A match and its half-entered round, as last committed."""

    match: Match
    draft: Draft
    revision: int
    round_id: int
    """Names the round being entered: the revision at which the last one was ended or handed back."""
    can_undo: bool
    can_redo: bool


class LiveState:
    def __init__(self, db: Database) -> None:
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
            match_id = present_id(self.db, match_id)
        if match_id not in self._snapshots:
            self.keep(self._load(match_id))
        self._snapshots.move_to_end(match_id)
        return self._snapshots[match_id]

    def _load(self, match_id: str) -> Snapshot:
        for stored in stored_matches(self.db, [match_id]):
            match = stored.read()
            can_undo, can_redo = (has_steps(self.db, match_id, stack) for stack in ("undo", "redo"))
            return Snapshot(match, read_draft(self.db, match), stored.revision, stored.round_id, can_undo, can_redo)
        raise NotFound("no-such-match")

    def keep(self, snapshot: Snapshot) -> None:
        self._snapshots[snapshot.match.id] = snapshot
        if len(self._snapshots) > MATCHES_KEPT:
            self._snapshots.popitem(last=False)

    def forget(self, match_id: str) -> None:
        self._snapshots.pop(match_id, None)

    def forget_all(self) -> None:
        self._snapshots.clear()

    def table_of(self, match_id: str) -> Table | None:
        return next((table for table in self.tables.values() if table.match_id == match_id), None)

    def tell(self, news: ChangeNotice) -> None:
        if not news.draft_only:
            self.version += 1
        for listener in [*self.caches, *self.listeners]:
            listener(news)

    def reload(self) -> None:
        """Forget everything held, after a change that can reach any match."""
        self.forget_all()
        self.owner_key = read_owner_key(self.db) or self.owner_key
        self.tables = read_tables(self.db)
        self.tell(ChangeNotice())

    def catch_up(self) -> None:
        if self.db.changed_elsewhere():
            self.reload()
