"""The answer "Same match" deletes one of two. A crossed answer, or undoing an import, must not take the other."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.match.changes import Change, in_force
from scorekeeper.match.match import Match
from scorekeeper.match.recording import is_arrival, recorded

KEPT = "kept"
"""In the answer's change, the key for the id of the match that stays."""


def deleted_for(match: Match, kept_id: str, answer: Change) -> Match:
    """The match, deleted as a duplicate of the one that stays."""
    match = recorded(match, replace(match, deleted=True), answer)
    *history, answer = match.changes
    answer = answer.model_copy(update={"after": answer.after | {KEPT: kept_id}})
    return replace(match, changes=(*history, answer))


def kept_instead(match: Match) -> str | None:
    """The id of the match that this one was deleted for, if it was."""
    answer = _deleting_answer(match)
    return answer.after[KEPT] if answer else None


def last_copy_restored(match: Match, find: Callable[[str], Match | None]) -> Match | None:
    """If this match is in a circle, each deleted for the next, the one that comes back: the last answer is undone.

    Every phone that sees the circle makes the very same change.
    """
    circle: dict[str, tuple[Change, Match]] = {}
    following: Match | None = match
    while following and following.id not in circle and (answer := _deleting_answer(following)):
        circle[following.id] = answer, following
        following = find(answer.after[KEPT])
    if not circle or following is None or following.id != match.id:
        return None
    last, gone = max(circle.values(), key=lambda pair: (pair[0].at.timestamp() if pair[0].at else 0, pair[1].id))
    undo = Change(id=f"crossed {last.id[:100]}", kind="undo", at=last.at, undoes=(last.id,))
    if any(change.id == undo.id for change in gone.changes):  # A member has since undone this.
        return None
    return recorded(gone, replace(gone, deleted=False), undo)


def _deleting_answer(match: Match) -> Change | None:
    """The answer that the match is deleted by, if it is."""
    if not match.deleted:
        return None
    standing = in_force(match.changes)
    if any(map(is_arrival, match.changes)) and not any(map(is_arrival, standing)):  # Its own import was undone.
        return None
    deletions = [change for change in standing if change.kind != "undo" and change.after.get("deleted")]
    if deletions and isinstance(deletions[-1].after.get(KEPT), str):
        return deletions[-1]
    return None
