"""Taps on the round that is being entered, which every device at a table shares."""

from scorekeeper.match.draft import Draft, edits_between, empty_draft
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal, Stale
from scorekeeper.services import commands as ask
from scorekeeper.services.live import Snapshot
from scorekeeper.services.protocol import ChangeNotice, Request


def redrafted(before: Snapshot, request: Request) -> tuple[Draft, ChangeNotice]:
    """The draft after a request. The last tap wins, so the only check of age is the round."""
    match = before.match
    command = request.command
    device = request.device
    if request.round_id != before.round_id:
        raise Stale("already-saved")
    if not before.entering:
        raise Illegal("match-over")
    if isinstance(command, ask.UndoTap):
        own_tap = before.draft.last_tap(device)
        if own_tap is None:
            raise Illegal("nothing-to-undo")
        return before.draft.without(own_tap), ChangeNotice(match.id, draft_only=True, device=device)
    with naming(match.names):
        draft = _entered(before, request)
    edits = edits_between(before.draft.entered, draft.entered)
    authors = ((edit, before.draft.author(edit)) for edit in edits)
    overwritten = tuple((edit, author) for edit, author in authors if author not in (None, device))
    return draft, ChangeNotice(match.id, draft_only=True, device=device, overwritten=overwritten)


def _entered(before: Snapshot, request: Request) -> Draft:
    game = before.match.game
    command = request.command
    draft = before.draft
    if isinstance(command, ask.Tap):
        tap = {kind.__name__: kind for kind in game.taps}[command.name](**command.facts)
        return draft.tapped(game, tap, request.device, request.id)
    return draft.given(empty_draft(before.match).entered, request.device, request.id)


def is_overwritten(before: Snapshot, request: Request) -> bool:
    """Whether the request takes back a tap that another device has changed since."""
    own_tap = before.draft.last_tap(request.device) if isinstance(request.command, ask.UndoTap) else None
    return own_tap is not None and not before.draft.stands(own_tap)
