"""Scoring a match: taps on the shared draft, and commands that go in the log."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from scorekeeper.match import events
from scorekeeper.match.draft import Draft, edits_between, empty_draft, handed_back, is_blank
from scorekeeper.match.log import Log
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal, Stale
from scorekeeper.store.drafts import write_draft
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
        """Any part of a match whose line-up changed shows the whole of it."""
        grant = self._keys.require(key, Role.WATCHER, match_id=match_id)
        snapshot = self._live.snapshot(match_id)
        if snapshot.match.deleted and grant.role < Role.OWNER:
            raise Illegal("match-deleted")
        return snapshot

    async def send(self, key: str, order: Order) -> Snapshot:
        """Obey an order. When this returns, the change is on disk."""
        db, command = self._live.db, order.command
        async with db.change():
            before = self._current(key, Role.OWNER if isinstance(command, DeleteMatch) else Role.SCORER, order.match_id)
            if was_obeyed(db, order.match_id, order.id):
                return before
            if order.revision != before.log.revision:
                if isinstance(command, SaveRound) and _was_just_saved(before.log, order.revision, command):
                    return before
                raise Stale("stale")
            event = decide(before, command, self._now())
            log = before.log.after(event)
            if not isinstance(event, events.Undone | events.Redone):
                log.match.check()
            if isinstance(command, Correction) and not order.confirmed:
                check_result_stands(before.match, log.match)
            draft = before.draft
            if isinstance(command, SaveRound | SavePoints):
                draft = empty_draft(log.match)
            elif log.turn != before.log.turn and _is_untouched(before):
                draft = handed_back(log)
            if not log.match.standings.tied or isinstance(event, events.Ended):
                draft = replace(draft, tiebreak=False)
            rows = Rows()
            rows.append(order.match_id, log.revision, order.id, event)
            rows.summarise(log.match, tiebreak=draft.tiebreak)
            rows.write(db)
            write_draft(db, order.match_id, draft)
        return self._publish(Snapshot(log, draft), News(order.match_id, is_undo=isinstance(event, events.Undone)))

    async def tap(self, key: str, match_id: str, turn: int, tap: object, device: str = "") -> Snapshot:
        """Change the shared draft. The last tap wins, so the only check of age is the round."""

        def tapped(before: Snapshot) -> Draft:
            with naming(before.match.names):
                return before.draft.tapped(before.match.game, tap, device)

        return await self._redraft(key, match_id, turn, device, tapped)

    async def take_back_tap(self, key: str, match_id: str, turn: int, device: str) -> Snapshot:
        def taken_back(before: Snapshot) -> Draft:
            if (index := before.draft.last_tap(device)) is None:
                raise Stale("stale")
            return before.draft.without(index)

        return await self._redraft(key, match_id, turn, None, taken_back)

    async def _redraft(
        self, key: str, match_id: str, turn: int, device: str | None, change: Callable[[Snapshot], Draft]
    ) -> Snapshot:
        async with self._live.db.change(flush=False):
            before = self._draft_of(key, match_id, turn)
            if not before.entering:
                raise Illegal("match-over")
            draft = change(before)
            write_draft(self._live.db, match_id, draft)
        edits = edits_between(before.draft.entered, draft.entered) if device else ()
        overwritten = tuple(
            (edit, author) for edit in edits if (author := before.draft.author(edit)) not in (None, device)
        )
        return self._publish(Snapshot(before.log, draft), News(match_id, True, device, overwritten))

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
        return self._publish(Snapshot(before.log, draft), News(match_id))

    def _current(self, key: str, role: Role, match_id: str) -> Snapshot:
        self._keys.require(key, role)
        snapshot = self.view(key, match_id)
        if snapshot.match.id != match_id:  # The line-up has changed since.
            raise Stale("stale")
        return snapshot

    def _draft_of(self, key: str, match_id: str, turn: int) -> Snapshot:
        snapshot = self._current(key, Role.SCORER, match_id)
        if turn != snapshot.log.turn:
            raise Stale("already-saved")
        return snapshot

    def _publish(self, snapshot: Snapshot, news: News) -> Snapshot:
        self._live.keep(snapshot)
        self._live.tell(news)
        return snapshot


def _was_just_saved(log: Log, seen: int, command: SaveRound) -> bool:
    """Whether another device has saved this very round, which is all that the sender wanted."""
    change = log.past[-1].change if log.past and log.revision == seen + 1 else None
    return isinstance(change, events.EntryAdded) and change.entered == command.entered.model_dump(mode="json")


def _is_untouched(snapshot: Snapshot) -> bool:
    return is_blank(snapshot.draft, snapshot.match) or snapshot.draft.entered == handed_back(snapshot.log).entered
