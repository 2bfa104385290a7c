"""Scoring a match: taps on the shared draft, and changes that go in the log."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import cast

from scorekeeper.match import events
from scorekeeper.match.draft import edits_between, empty_draft, handed_back, is_blank, read_draft
from scorekeeper.match.log import Log
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal, Stale, WouldDropDraft
from scorekeeper.services import commands as ask
from scorekeeper.services.decide import check_result_stands, decide
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState, Snapshot
from scorekeeper.services.people import enrol, rename_sitters
from scorekeeper.services.protocol import ChangeNotice, Request, Role
from scorekeeper.store.drafts import write_draft
from scorekeeper.store.logs import Rows, was_obeyed


class Scoring:
    def __init__(self, live: LiveState, keys: Keys, now: Callable[[], datetime]) -> None:
        self._live = live
        self._keys = keys
        self._now = now

    def view(self, key: str, match_id: str) -> Snapshot:
        grant = self._keys.require(key, Role.WATCHER, match_id=match_id)
        snapshot = self._live.snapshot(match_id)
        if snapshot.match.deleted and grant.role < Role.OWNER:
            raise Illegal("match-deleted")
        return snapshot

    async def send(self, key: str, request: Request) -> Snapshot:
        """When this returns, the change is on disk."""
        db, command, is_renaming = self._live.db, request.command, False
        async with db.change(flush=not isinstance(command, ask.Tap)):
            self._keys.require(key, Role.OWNER if isinstance(command, ask.DeleteMatch) else Role.SCORER)
            before = self.view(key, request.match_id)
            match_id, rows = before.match.id, Rows()
            if was_obeyed(db, match_id, request.id) or _was_just_saved(before.log, request):
                return before
            if before.match.deleted and not isinstance(command, ask.Undo | ask.DeleteMatch):
                raise Illegal("match-deleted")
            own_tap = _tap_to_undo(before, request)
            if own_tap is not None or isinstance(command, ask.Tap | ask.Pile | ask.CallTiebreak):
                after, news = _redrafted(before, request, own_tap)
            else:
                if request.revision != before.log.revision:
                    raise Stale("stale")
                is_renaming = isinstance(command, ask.ChangeLineUp) and rename_sitters(
                    db, before.match, command.sitters
                )
                after, news = self._changed(before, request, rows)
            if not news.draft_only:
                rows.summarise(after.match, tiebreak=after.draft.tiebreak)
                rows.write(db)
            write_draft(db, match_id, after.draft)
        self._live.keep(after)
        self._live.tell(news)
        if is_renaming:
            self._live.reload()
        if own_tap is not None and not before.draft.stands(own_tap):
            raise Illegal("tap-changed")
        return after

    def _changed(self, before: Snapshot, request: Request, rows: Rows) -> tuple[Snapshot, ChangeNotice]:
        command, old, news = request.command, before.log, ChangeNotice(before.match.id, device=request.device)
        event: events.Event
        if isinstance(command, ask.Undo):
            log, event = old.undone(), events.Undone()
            is_tapped = command.taps_first and before.draft.taps
            if _is_begun(before) and (is_tapped or log.turn != old.turn):
                raise Illegal("undo-in-round")
            news = replace(news, undone=old.past[-1].summary)
        elif isinstance(command, ask.Redo):
            log, event = old.redone(), events.Redone()
            news = replace(news, redone=old.future[-1].summary)
            if log.turn != old.turn and _is_begun(before) and not request.confirmed:
                raise WouldDropDraft("would-drop-draft")
        else:
            match = decide(before, cast("ask.Change", command), self._now(), partial(enrol, self._live.db))
            if match == old.match:
                return before, news
            match.check()
            is_reseated = match.seatings[-1] != old.match.seatings[-1]
            if not request.confirmed:
                if isinstance(command, ask.Correction):
                    check_result_stands(old.match, match)
                if is_reseated and not is_blank(before.draft, old.match):
                    raise WouldDropDraft("would-drop-draft")
            entered = before.draft.entered.model_dump(mode="json")
            ended = entered if is_reseated or isinstance(command, ask.SaveRound) else None
            event = events.change_between(old.match, match, {} if isinstance(command, ask.SavePoints) else ended)
            log = old.changed(match, event.entered)
        log.match.check_players()
        draft = before.draft
        if log.turn != old.turn:
            draft = empty_draft(log.match) if isinstance(event, events.Changed) else handed_back(log)
        if not log.match.standings.tied or isinstance(command, ask.End):
            draft = replace(draft, tiebreak=False)
        rows.append(log.match.id, log.revision, request.id, event)
        return Snapshot(log, draft), replace(news, ends_turn=log.turn != old.turn)


def _tap_to_undo(before: Snapshot, request: Request) -> int | None:
    wants_tap = isinstance(request.command, ask.Undo) and request.command.taps_first and before.entering
    return before.draft.last_tap(request.device) if wants_tap else None


def _redrafted(before: Snapshot, request: Request, own_tap: int | None) -> tuple[Snapshot, ChangeNotice]:
    """The last tap wins, so the only check of age is the round."""
    match, command, device = before.match, request.command, request.device
    if request.turn != before.log.turn:
        raise Stale("already-saved")
    if isinstance(command, ask.CallTiebreak):
        if not match.standings.tied:
            raise Illegal("no-tie")
        return Snapshot(before.log, replace(before.draft, tiebreak=command.wanted)), ChangeNotice(
            match.id, device=device
        )
    if not before.entering:
        raise Illegal("match-over")
    if own_tap is not None:
        return Snapshot(before.log, before.draft.without(own_tap)), ChangeNotice(match.id, True, device)
    with naming(match.names):
        if isinstance(command, ask.Pile):
            entered = read_draft(match, command.entered).entered
            if command.seat is not None:
                entered = match.game.with_pile(before.draft.entered, entered, command.seat)
            draft = before.draft.given(entered, device, request.id)
        else:
            assert isinstance(command, ask.Tap)
            tap = {kind.__name__: kind for kind in match.game.taps}[command.name](**command.facts)
            draft = before.draft.tapped(match.game, tap, device, request.id)
    authors = ((edit, before.draft.author(edit)) for edit in edits_between(before.draft.entered, draft.entered))
    overwritten = tuple((edit, author) for edit, author in authors if author not in (None, device))
    pile_of = command.seat if isinstance(command, ask.Pile) else None
    return Snapshot(before.log, draft), ChangeNotice(match.id, True, device, overwritten, pile_of)


def _was_just_saved(log: Log, request: Request) -> bool:
    """Whether another device has saved this very round, which is all that the sender wanted."""
    if not (isinstance(request.command, ask.SaveRound) and log.past and log.revision == request.revision + 1):
        return False
    return not log.future and log.past[-1].entered == request.command.entered and log.past[-1].summary.kind == "saved"


def _is_begun(snapshot: Snapshot) -> bool:
    """Whether a round is being entered. One that Undo handed back is not, until someone changes it."""
    entered = snapshot.draft.entered
    is_untouched = is_blank(snapshot.draft, snapshot.match) or entered == handed_back(snapshot.log).entered
    return snapshot.entering and not is_untouched
