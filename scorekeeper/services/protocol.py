"""The one seam between a match's screens and whatever keeps its score: a request goes in, and a view comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Literal, Protocol

from scorekeeper.league.rating import ResultEffects
from scorekeeper.league.statistics import Evening
from scorekeeper.match.changes import Change
from scorekeeper.match.draft import Draft, Edit, Play
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.match.summary import ChangeSummary
from scorekeeper.refusal import Illegal
from scorekeeper.services.commands import Command

PileState = Literal["none", "unsent", "sent", "received", "stands", "overruled"]
"""What has become of a player's own pile. `sent`: the relay has it, but the scorer has not said so.
`stands`: received, in place of what someone else had entered. `overruled`: someone has changed it since."""


class Role(IntEnum):
    WATCHER = 1
    SCORER = 2
    OWNER = 3


@dataclass(frozen=True)
class Grant:
    role: Role
    table: int | None = None

    def require(self, role: Role) -> None:
        if self.role < role:
            raise Illegal("watch-only" if self.role == Role.WATCHER else "owner-only")


@dataclass(frozen=True)
class Invitation:
    """A table's ways in. A watcher is not shown the scorer's key."""

    watch_key: str
    code: str
    scorer_key: str | None


@dataclass(frozen=True)
class TableInfo:
    number: int
    match_id: str
    show_odds: bool


@dataclass(frozen=True)
class RemoteScorer:
    """Of a group's match that another phone is scoring."""

    scorer: str
    """Whose phone that is, if they have said."""
    seat: int | None
    """Where this phone's owner sits, if they are at the table."""
    has_said: bool
    """Whether they have said which player they are, or that they are none."""
    piles: Literal["open", "ending", "ended"]
    """Whether the relay will take players' own piles."""
    pile: PileState


@dataclass(frozen=True)
class Request:
    """A repeated `id` does nothing. A tap is refused once its round is over, and a change if its `revision` is old."""

    id: str
    match_id: str
    revision: int
    round_id: int
    command: Command
    device: str = ""
    confirmed: bool = False
    """The sender has been told what this alters, and still wants it."""
    by: str = ""
    """The id of the player whose phone it is, where the device knows."""
    change_id: str = ""
    """Requests with the same one make one change, as when a whole evening is moved."""


@dataclass(frozen=True, eq=False)
class View(Play):
    """A match, as one device may see it."""

    match: Match
    draft: Draft
    role: Role
    revision: int = 0
    round_id: int = 0
    can_undo: bool = False
    can_redo: bool = False
    table: TableInfo | None = None
    invitation: Invitation | None = None
    tonight: Evening | None = None
    offers: tuple[Player, ...] = ()
    """Names for an empty seat."""
    remote_scorer: RemoteScorer | None = None
    has_conflicts: bool = False
    """Two of a group's phones have different versions of it."""

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORER


@dataclass(frozen=True)
class ChangeNotice:
    """That a view has changed, and how."""

    match_id: str | None = None
    """None when anything may have."""
    draft_only: bool = False
    device: str | None = None
    """Whose request it was."""
    overwritten: tuple[tuple[Edit, str | None], ...] = ()
    """What that tap changed of other devices' entering, each with the device."""
    pile_of: int | None = None
    """The seat whose whole pile has come."""
    ends_round: bool = False
    undone: ChangeSummary | None = None
    redone: ChangeSummary | None = None
    change: Change | None = None
    """What was done to the match, if it is something that Changes lists."""


Listener = Callable[[ChangeNotice], None]


class MatchClient(Protocol):
    """A device's end of the seam. Anything but `listen` and `now` may be refused."""

    def grant(self) -> Grant: ...

    def view(self, which: int | str) -> View:
        """Of a table by its number, or of a match by its id."""

    async def send(self, request: Request) -> View:
        """When this returns, the change is kept."""

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Returns the way to stop."""

    def now(self) -> datetime: ...

    async def chances(self, match: Match) -> tuple[float, ...] | None: ...

    async def result_effects(self, match: Match) -> ResultEffects | None:
        """What its result did to the league. Asked while it is in play, this gets that ready."""

    def evening_of(self, match: Match) -> tuple[datetime, list[str]] | None:
        """When its evening began, and those of its matches that this device may change."""
