"""Who changed what and when. A match, a player and a set of named rules each keep a list of their own changes."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field

from scorekeeper.games.models import Frozen, Mark

Facts = dict[str, Any]
Text = Annotated[str, Field(strict=True, max_length=200)]
Number = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]
Kind = Literal[
    # What happened to a match.
    "saved", "added", "corrected", "struck", "line-up", "rules", "played-on", "seat", "date", "note", "ended",
    "reopened", "deleted", "restored", "dealer", "tiebreak", "winner",
    # What happened to a player. A merge that an earlier release made cannot be undone.
    "renamed", "merged", "guest", "removed", "merged-for-good",
    # The answers to questions. "Same person" is a merge.
    "two-people", "same-match", "both-played", "kept-version",
    # What can happen to anything. "backup" is an import that adds a record from a backup.
    "import", "backup", "undo",
]  # fmt: skip


class Change(Frozen):
    """One record's part of a change. An import is one change, so all its parts have the same `id`."""

    id: Text
    kind: Kind
    at: AwareDatetime | None = None
    by: Text = ""
    """The id of the player whose phone made it, where that is known."""
    before: Facts = Field(default_factory=dict)
    after: Facts = Field(default_factory=dict)
    """These two hold only the facts that it changed."""
    undoes: tuple[Text, ...] = ()
    """The ids of the changes that it took back."""
    together: Number = 0
    """How many changes it took back in all, if that was several."""
    file: Text = ""
    """The name of the file that was imported."""
    number: dict[Literal["round", "adjustment", "lineup"], Number] = Field(default_factory=dict)
    """Which entry it concerns."""
    points: tuple[tuple[Text, Number, Number], ...] = ()
    """For each player whose points in that entry changed: their id, and the points before and after."""
    alters_result: Mark = False

    def written(self) -> Facts:
        return self.model_dump(mode="json", exclude_defaults=True)


def new_id() -> str:
    return uuid.uuid4().hex[:12]


def new_change(kind: Kind, now: datetime, by: str = "", change_id: str = "") -> Change:
    """A change that has yet to be given its facts."""
    return Change(id=change_id or new_id(), kind=kind, at=now if now.tzinfo else now.astimezone(), by=by)


def in_force(changes: Sequence[Change]) -> list[Change]:
    """Those that have not been undone, or whose undoing has been."""
    undone: set[str] = set()
    kept = []
    for change in reversed(changes):
        if change.id not in undone:
            kept.append(change)
            undone.update(change.undoes)
    return kept[::-1]


def missing_from(ours: Iterable[Change], theirs: Iterable[Change]) -> tuple[Change, ...]:
    """Their changes that we lack."""
    known = {change.id for change in ours}
    return tuple(change for change in theirs if change.id not in known)
