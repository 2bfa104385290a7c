"""Scoring a match: taps on the shared draft, and commands that go in the log."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from scorekeeper.match import events
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal
from scorekeeper.store.drafts import empty_draft, write_draft
from scorekeeper.store.logs import Rows, was_obeyed
from scorekeeper.table.commands import (
    Correction,
    DeleteMatch,
    Order,
    SavePoints,
    SaveRound,
    check_result_stands,
    decide,
)
from scorekeeper.table.keys import Keys, Role
from scorekeeper.table.live import Live, News, Snapshot


class Scoring:
    def __init__(self, live: Live, keys: Keys, now: Callable[[], datetime]) -> None:
        self._live = live
        self._keys = keys
        self._now = now

    def view(self, key: str, match_id: str) -> Snapshot:
        grant = self._keys.require(key, Role.WATCHER, match_id=match_id)
        snapshot = self._live.snapshot(match_id)
        if snapshot.match.deleted and grant.role < Role.OWNER:
            raise Illegal("match-deleted")
        return snapshot

    async def send(self, key: str, order: Order) -> Snapshot:
        """Obey an order. When this returns, the change is on disk."""
        db, command = self._live.db, order.command
        async with db.change():
            self._keys.require(key, Role.OWNER if isinstance(command, DeleteMatch) else Role.SCORER)
            before = self.view(key, order.match_id)
            if was_obeyed(db, order.match_id, order.id):
                return before
            saving = isinstance(command, SaveRound | SavePoints)
            if order.revision != before.log.revision:
                raise Illegal("already-saved" if saving and before.log.turn > order.revision else "stale")
            event = decide(before, command, self._now())
            log = before.log.after(event)
            if not isinstance(event, events.Undone | events.Redone):
                log.match.check()
            if isinstance(command, Correction) and not order.confirmed:
                check_result_stands(before.match, log.match)
            draft = empty_draft(log.match) if saving else before.draft
            if not log.match.standings.tied or isinstance(event, events.Ended):
                draft = replace(draft, tiebreak=False)
            rows = Rows()
            rows.append(order.match_id, log.revision, order.id, event)
            rows.summarise(log.match, tiebreak=draft.tiebreak)
            rows.write(db)
            write_draft(db, order.match_id, draft)
        return self._publish(Snapshot(log, draft))

    async def tap(self, key: str, match_id: str, turn: int, tap: object) -> Snapshot:
        """Change the shared draft. The last tap wins, so the only check of age is the round."""
        async with self._live.db.change(flush=False):
            before = self._draft_of(key, match_id, turn)
            if not before.entering:
                raise Illegal("match-over")
            with naming(before.match.names):
                draft = replace(before.draft, taps=before.match.game.tap(before.draft.taps, tap))
            write_draft(self._live.db, match_id, draft)
        return self._publish(Snapshot(before.log, draft), draft_only=True)

    async def call_tiebreak(self, key: str, match_id: str, turn: int, wanted: bool) -> Snapshot:
        """Choose one more round over a shared win, or take that back."""
        async with self._live.db.change():
            before = self._draft_of(key, match_id, turn)
            if not before.match.standings.tied:
                raise Illegal("no-tie")
            draft = replace(before.draft, tiebreak=wanted)
            write_draft(self._live.db, match_id, draft)
            rows = Rows()
            rows.summarise(before.match, tiebreak=wanted)
            rows.write(self._live.db)
        return self._publish(Snapshot(before.log, draft))

    def _draft_of(self, key: str, match_id: str, turn: int) -> Snapshot:
        self._keys.require(key, Role.SCORER)
        snapshot = self.view(key, match_id)
        if turn != snapshot.log.turn:
            raise Illegal("already-saved")
        return snapshot

    def _publish(self, snapshot: Snapshot, *, draft_only: bool = False) -> Snapshot:
        self._live.keep(snapshot)
        self._live.tell(News(snapshot.match.id, draft_only))
        return snapshot
