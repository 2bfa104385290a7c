"""What a device can ask of a table. Each is a plain value, which would cross any wire as JSON."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Self

from scorekeeper.games.game import Points

Written = dict[str, Any]


@dataclass(frozen=True)
class Tap:
    """One of the game's own taps on the round being entered."""

    name: str
    facts: Written

    @classmethod
    def of(cls, tap: object) -> Self:
        return cls(type(tap).__name__, dict(vars(tap)))


@dataclass(frozen=True)
class Pile:
    """In a group, a player sends the scorer what their seat captured, as this draft has it."""

    entered: Written
    seat: int


@dataclass(frozen=True)
class ClearDraft:
    """Empty the round being entered. It counts as a tap, so `UndoTap` brings the round back."""


@dataclass(frozen=True)
class UndoTap:
    """Take back this device's last tap."""


@dataclass(frozen=True)
class TakeOver:
    """Score a group's match on this phone from now on."""


@dataclass(frozen=True)
class CallTiebreak:
    """Choose one more round over a shared win, or take that back."""

    wanted: bool


@dataclass(frozen=True)
class NameWinner:
    """Settle a tie for first place, or with None share the win again."""

    seat: int | None


@dataclass(frozen=True)
class SaveRound:
    entered: Written
    """The draft as the sender saw it."""


@dataclass(frozen=True)
class SavePoints:
    points: Points


@dataclass(frozen=True)
class Adjust:
    points: Points
    note: str


@dataclass(frozen=True)
class ChangeEntry:
    index: int
    entry: Written


@dataclass(frozen=True)
class DeleteEntry:
    index: int


@dataclass(frozen=True)
class Reinstate:
    version: int
    """Its index among the match's earlier versions."""
    instead_of: int | None = None


@dataclass(frozen=True)
class ChangeRules:
    rules: Written
    repairs: dict[int, Written | None] = field(default_factory=dict)
    """By index, what the new rules need of a round; or None, to keep its points."""


@dataclass(frozen=True)
class SeatedPlayer:
    name: str
    total: int
    player_id: str = ""
    """With another name than that player's, it renames them."""


@dataclass(frozen=True)
class ChangeLineUp:
    players: tuple[SeatedPlayer, ...]
    dealer: int | None = None


@dataclass(frozen=True)
class GiveSeat:
    """Put right who sat in a seat, for the whole match."""

    place: int
    name: str
    player_id: str = ""


@dataclass(frozen=True)
class SetDealer:
    seat: int


@dataclass(frozen=True)
class Redate:
    began: datetime


@dataclass(frozen=True)
class Note:
    note: str


@dataclass(frozen=True)
class End:
    ending: Literal["stopped", "abandoned"] | None
    """None plays on."""


@dataclass(frozen=True)
class PlayOn:
    end: int
    """The new target, or the new length, whichever the match has."""


@dataclass(frozen=True)
class DeleteMatch:
    deleted: bool = True


@dataclass(frozen=True)
class Undo:
    """Take back the last thing that was saved."""


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class UndoChange:
    """Take back one of the match's listed changes, however long ago it was made."""

    change_id: str


@dataclass(frozen=True)
class Rematch:
    """The new match has the request's id."""


@dataclass(frozen=True)
class Resume:
    """Give the match a table, if it has none."""


@dataclass(frozen=True)
class ShowOdds:
    shown: bool


@dataclass(frozen=True)
class ReplaceLink:
    is_scorers: bool


Correction = ChangeEntry | DeleteEntry | Reinstate | ChangeRules
Change = (
    SaveRound
    | SavePoints
    | Adjust
    | Correction
    | ChangeLineUp
    | GiveSeat
    | SetDealer
    | Redate
    | Note
    | End
    | PlayOn
    | DeleteMatch
    | CallTiebreak
    | NameWinner
)
DraftCommand = Tap | ClearDraft | UndoTap
Command = DraftCommand | TakeOver | Pile | Change | Undo | Redo | UndoChange | Rematch | Resume | ShowOdds | ReplaceLink
