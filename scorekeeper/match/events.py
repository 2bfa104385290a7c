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


class EntryAdded(Frozen):
    index: int
    entry: dict[str, Any]
    at: datetime


class EntryChanged(Frozen):
    index: int
    entry: dict[str, Any]


class EntryDeleted(Frozen):
    index: int


class RulesChanged(Frozen):
    rules: dict[str, Any]


class DealerSet(Frozen):
    first_dealer: int


class Ended(Frozen):
    ending: Ending
    at: datetime


class Reopened(Frozen):
    pass


class Deleted(Frozen):
    pass


class Undone(Frozen):
    pass


class Redone(Frozen):
    pass


Change = EntryAdded | EntryChanged | EntryDeleted | RulesChanged | DealerSet | Ended | Reopened | Deleted
Event = Started | Change | Undone | Redone

KINDS: dict[str, type[Event]] = {
    "started": Started,
    "entry-added": EntryAdded,
    "entry-changed": EntryChanged,
    "entry-deleted": EntryDeleted,
    "rules-changed": RulesChanged,
    "dealer-set": DealerSet,
    "ended": Ended,
    "reopened": Reopened,
    "deleted": Deleted,
    "undone": Undone,
    "redone": Redone,
}
KIND_OF = {event_type: kind for kind, event_type in KINDS.items()}
