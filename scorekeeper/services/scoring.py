"""Scoring a match: check who asks and what they saw, change the record, commit, and then tell everyone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from scorekeeper.match.changes import Change, Kind, new_change
from scorekeeper.match.draft import Draft, empty_draft, is_blank
from scorekeeper.match.earlier import succeeded
from scorekeeper.match.edits import without_stale_tie
from scorekeeper.match.entries import figures, round_of
from scorekeeper.match.match import Match
from scorekeeper.match.recording import recorded
from scorekeeper.match.summary import ChangeSummary, summarise
from scorekeeper.refusal import Illegal, Refusal, Stale, WouldDropDraft
from scorekeeper.services import commands as ask
from scorekeeper.services.decide import check_result_stands, decide
from scorekeeper.services.drafting import is_overwritten, redrafted
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState, Snapshot
from scorekeeper.services.people import enrol, new_names, rename
from scorekeeper.services.protocol import ChangeNotice, Request, Role
from scorekeeper.store import requests, undo_stack
from scorekeeper.store.drafts import write_draft
from scorekeeper.store.settings import own_player
from scorekeeper.store.undo_stack import Stack, Step
from scorekeeper.store.writer import write_match

ORDINARY_PLAY: tuple[Kind, ...] = ("saved", "line-up", "dealer", "tiebreak")
"""Changes does not list these."""


@dataclass(frozen=True)
class _Outcome:
    """What a request comes to, before it is written."""

    match: Match
    draft: Draft
    notice: ChangeNotice
    has_renamed: bool = False


class Scoring:
    def __init__(self, live: LiveState, keys: Keys, now: Callable[[], datetime]) -> None:
        self._live = live
        self._db = live.db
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
        command = request.command
        async with self._db.change(flush=not isinstance(command, ask.Tap)):
            self._keys.require(key, Role.OWNER if isinstance(command, ask.DeleteMatch) else Role.SCORER)
            before = self.view(key, request.match_id)
            if self._is_done_already(before, request):
                return before
            if before.match.deleted and not isinstance(command, ask.Undo | ask.DeleteMatch):
                raise Illegal("match-deleted")
            if isinstance(command, ask.DraftCommand):
                draft, notice = redrafted(before, request)
                after, is_everything_stale = replace(before, draft=draft), False
            else:
                outcome = self._outcome(before, request)
                after, is_everything_stale = self._write(before, request, outcome)
                notice = outcome.notice
            write_draft(self._db, after.match.id, after.draft)
        self._live.keep(after)
        self._live.tell(notice)
        if is_everything_stale:
            self._live.reload()
        if is_overwritten(before, request):
            raise Illegal("tap-changed")
        return after

    def _is_done_already(self, now: Snapshot, request: Request) -> bool:
        """Whether this request was obeyed before, or another device has just done the very same thing."""
        if isinstance(request.command, ask.DraftCommand):
            return False
        if requests.was_obeyed(self._db, now.match.id, request.id):
            return True
        is_one_behind = request.revision == now.revision - 1
        return is_one_behind and requests.was_asked_of(self._db, now.match.id, request.revision, request.command)

    def _outcome(self, before: Snapshot, request: Request) -> _Outcome:
        if request.revision != before.revision:
            raise Stale("stale")
        command = request.command
        if isinstance(command, ask.Undo | ask.Redo):
            return self._stepped(before, request, "undo" if isinstance(command, ask.Undo) else "redo")
        assert isinstance(command, ask.Change)
        return self._changed(before, request, command)

    def _write(self, before: Snapshot, request: Request, outcome: _Outcome) -> tuple[Snapshot, bool]:
        """Returns the match as it now is, and whether any player has changed too."""
        if outcome.match is before.match:
            return before, False
        db, match = self._db, outcome.match
        revision = before.revision + 1
        round_id = revision if outcome.notice.ends_round else before.round_id
        has_changed_players = write_match(db, match, round_id)
        requests.note_request(db, match.id, request.id, request.revision, request.command)
        can_undo, can_redo = (undo_stack.has_steps(db, match.id, stack) for stack in ("undo", "redo"))
        after = Snapshot(match, outcome.draft, revision, round_id, can_undo, can_redo)
        return after, has_changed_players or outcome.has_renamed

    def _changed(self, before: Snapshot, request: Request, command: ask.Change) -> _Outcome:
        db, old = self._db, before.match
        notice = ChangeNotice(old.id, device=request.device)
        names = new_names(old, command.players) if isinstance(command, ask.ChangeLineUp) else {}
        old_names = self._rename(request, names)
        new = without_stale_tie(decide(before, command, self._now(), partial(enrol, db, self._now())))
        if new == old and not names:
            return _Outcome(old, before.draft, notice)
        new.check()
        is_reseated = new.seatings[-1] != old.seatings[-1]
        if not request.confirmed:
            if isinstance(command, ask.Correction):
                check_result_stands(old, new)
            if is_reseated and not is_blank(before.draft, old):
                raise WouldDropDraft("would-drop-draft")
        is_save = isinstance(command, ask.SaveRound | ask.SavePoints)
        ends_round = is_save or is_reseated or _puts_back_the_draft(before, command)
        entered = None
        if ends_round:
            entered = {} if isinstance(command, ask.SavePoints) else before.draft.entered.model_dump(mode="json")
        change = None if is_save else self._listed_change(request, old, new, summarise(old, new))
        undo_stack.push(db, old.id, "undo", Step(entered, old_names, change.id if change else ""))
        undo_stack.clear(db, old.id, "redo")
        if change:
            new = recorded(old, new, change)
        elif not is_save:
            new = succeeded(old, new)
        notice = replace(notice, ends_round=ends_round, change=change and new.changes[-1])
        return _Outcome(new, empty_draft(new) if ends_round else before.draft, notice, bool(names))

    def _stepped(self, before: Snapshot, request: Request, stack: Stack) -> _Outcome:
        """Undo or Redo: the match goes back to the document on top of that stack."""
        db, old = self._db, before.match
        is_undo = stack == "undo"
        is_begun = self._is_begun(before)
        top = undo_stack.pop(db, old.id, stack)
        if top is None:
            raise Illegal("nothing-to-undo" if is_undo else "nothing-to-redo")
        new, step = top
        ends_round = step.entered is not None
        if ends_round and is_begun and is_undo:
            raise Illegal("undo-in-round")
        if ends_round and is_begun and not request.confirmed:
            raise WouldDropDraft("would-drop-draft")
        new = replace(new, changes=old.changes)
        new.check_players()
        old_names = self._rename(request, step.names)
        change = self._listed_change(request, old, new, summarise(old, new))
        if step.change:
            change = self._new_change(request, "undo").model_copy(update={"undoes": (step.change,)})
        undo_stack.push(
            db, old.id, "redo" if is_undo else "undo", Step(step.entered, old_names, change.id if change else "")
        )
        summary = _as_it_was_done(summarise(new, old) if is_undo else summarise(old, new), step)
        new = recorded(old, new, change) if change else succeeded(old, new)
        notice = ChangeNotice(
            old.id,
            device=request.device,
            ends_round=ends_round,
            undone=summary if is_undo else None,
            redone=None if is_undo else summary,
        )
        return _Outcome(new, self._handed_back(new) if ends_round else before.draft, notice, bool(step.names))

    def _new_change(self, request: Request, kind: Kind) -> Change:
        return new_change(kind, self._now(), request.by or own_player(self._db), request.change_id)

    def _listed_change(self, request: Request, old: Match, new: Match, summary: ChangeSummary) -> Change | None:
        """None for ordinary play. That includes saying that a game is over, where its rules do not."""
        if summary.kind in ORDINARY_PLAY or (new.ending == "stopped" and not old.ending and not old.has_end):
            return None
        return self._new_change(request, summary.kind)

    def _rename(self, request: Request, names: dict[str, str]) -> dict[str, str]:
        """Returns the names that they had."""
        change = self._new_change(request, "renamed") if names else None
        return {player_id: rename(self._db, player_id, name, change) for player_id, name in names.items() if change}

    def _handed_back(self, match: Match) -> Draft:
        """The round that was undone last, as it was entered; or an empty draft."""
        entered = undo_stack.round_to_redo(self._db, match.id)
        return Draft(match.game.draft_type.model_validate(entered)) if entered else empty_draft(match)

    def _is_begun(self, now: Snapshot) -> bool:
        """Whether a round is being entered. One that Undo handed back is not, until someone changes it."""
        if not now.entering or is_blank(now.draft, now.match):
            return False
        return bool(now.draft.entered != self._handed_back(now.match).entered)


def _as_it_was_done(summary: ChangeSummary, step: Step) -> ChangeSummary:
    if summary.kind == "added" and step.entered is not None:
        return replace(summary, kind="saved")
    if summary.kind == "dealer" and step.names:
        return ChangeSummary("renamed")
    return summary


def _puts_back_the_draft(before: Snapshot, command: ask.Change) -> bool:
    """Whether the round that is being put back on the sheet is the very one that is waiting to be saved."""
    if not isinstance(command, ask.Reinstate):
        return False
    game, rules = before.match.game, before.match.rules
    with suppress(Refusal):
        waiting = round_of(game, game.finish(before.draft.entered, rules))
        put_back = figures(game, before.match.earlier[command.version].entry, rules)
        return figures(game, waiting, rules) == {key: put_back[key] for key in put_back if key != "tiebreak"}
    return False
