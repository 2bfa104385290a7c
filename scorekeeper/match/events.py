"""What can happen to a match. These are stored for good: add fields with defaults, and never rename one."""

from datetime import datetime
from typing import Any

from scorekeeper.games.models import Frozen
from scorekeeper.match.standings import Ending


class Started(Frozen):
    """The match begins, or an import replaces it. Nothing before this can be undone."""

    game: str
    rules: dict[str, Any]
    at: datetime
    entries: tuple[dict[str, Any], ...] = ()
    ending: Ending | None = None
    played_at: datetime | None = None
    note: str = ""
    follows: str | None = None
    """The match that this one carries on. From now on, changes to that one are logged here."""


class EntryAdded(Frozen):
    index: int
    entry: dict[str, Any]
    at: datetime
    entered: dict[str, Any] | None = None
    """The draft that was saved, which an undo hands back."""


class EntryChanged(Frozen):
    index: int
    entry: dict[str, Any]
    back: int = 0
    """How many line-ups ago the entry was made."""


class EntryDeleted(Frozen):
    index: int
    back: int = 0


class RulesChanged(Frozen):
    rules: dict[str, Any]
    throughout: bool = False
    """Whether it reaches the earlier line-ups' rounds too."""
    repairs: tuple[EntryChanged, ...] = ()
    """Rounds given what the new rules need of them."""


class DealerSet(Frozen):
    first_dealer: int


class Redated(Frozen):
    began: datetime


class Noted(Frozen):
    note: str


class Ended(Frozen):
    ending: Ending
    at: datetime


class Reopened(Frozen):
    pass


class Deleted(Frozen):
    pass


class TakenBack(Frozen):
    """The new line-up that carried this match on is withdrawn, and leaves nothing to undo or redo."""


class Undone(Frozen):
    pass


class Redone(Frozen):
    pass


Change = (
    EntryAdded | EntryChanged | EntryDeleted | RulesChanged | DealerSet | Redated | Noted | Ended | Reopened | Deleted
)
Event = Started | Change | TakenBack | Undone | Redone

KINDS: dict[str, type[Event]] = {
    "started": Started,
    "entry-added": EntryAdded,
    "entry-changed": EntryChanged,
    "entry-deleted": EntryDeleted,
    "rules-changed": RulesChanged,
    "dealer-set": DealerSet,
    "redated": Redated,
    "noted": Noted,
    "taken-back": TakenBack,
    "ended": Ended,
    "reopened": Reopened,
    "deleted": Deleted,
    "undone": Undone,
    "redone": Redone,
}
KIND_OF = {event_type: kind for kind, event_type in KINDS.items()}
