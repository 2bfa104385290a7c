"""What a device can ask of a match, and the event that each request becomes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from scorekeeper.games.game import Points, Rules, check_seat
from scorekeeper.games.models import parse
from scorekeeper.match import events
from scorekeeper.match.entries import Adjustment, CardRound, Entry, PointsRound, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal
from scorekeeper.table.live import Snapshot


@dataclass(frozen=True)
class SaveRound:
    taps: Any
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
    entry: Entry


@dataclass(frozen=True)
class DeleteEntry:
    index: int


@dataclass(frozen=True)
class ChangeRules:
    rules: Rules


@dataclass(frozen=True)
class SetDealer:
    seat: int


@dataclass(frozen=True)
class End:
    ending: Literal["stopped", "abandoned"]


@dataclass(frozen=True)
class Reopen:
    pass


@dataclass(frozen=True)
class DeleteMatch:
    pass


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


Correction = ChangeEntry | DeleteEntry | ChangeRules
Command = SaveRound | SavePoints | Adjust | Correction | SetDealer | End | Reopen | DeleteMatch | Undo | Redo


@dataclass(frozen=True)
class Order:
    """A command in its envelope. A repeated `id` does nothing, and an old `revision` is refused."""

    id: str
    match_id: str
    revision: int
    command: Command
    confirmed: bool = False
    """The sender has been told that this alters the result, and still wants it."""


def decide(snapshot: Snapshot, command: Command, now: datetime) -> events.Event:
    match, tiebreak = snapshot.match, snapshot.draft.tiebreak
    game, standings = match.game, match.standings
    if match.deleted and not isinstance(command, Undo):
        raise Illegal("match-deleted")
    if isinstance(command, SaveRound | SavePoints | End) and not snapshot.entering:
        raise Illegal("match-over")

    def added(entry: Entry) -> events.EntryAdded:
        # Ahead of any rounds that a correction left uncounted.
        return events.EntryAdded(index=standings.counted, entry=write_entry(game, entry), at=now)

    match command:
        case SaveRound(taps):
            if taps != snapshot.draft.taps:
                raise Illegal("draft-changed")
            with naming(match.names):
                return added(CardRound(cards=game.finish(taps, match.rules), tiebreak=tiebreak))
        case SavePoints(points):
            with naming(match.names):
                return added(parse(PointsRound, {"points": points, "tiebreak": tiebreak}))
        case Adjust(points, note):
            if not snapshot.entering:
                raise Illegal("match-over")
            with naming(match.names):
                return added(parse(Adjustment, {"adjust": points, "note": note.strip()}))
        case ChangeEntry(index, entry):
            old = _entry(match, index)
            if isinstance(old, Adjustment) != isinstance(entry, Adjustment):
                raise Illegal("entry-kind")
            if not isinstance(old, Adjustment):
                entry = entry.model_copy(update={"tiebreak": old.tiebreak})
            return events.EntryChanged(index=index, entry=write_entry(game, entry))
        case DeleteEntry(index):
            _entry(match, index)
            return events.EntryDeleted(index=index)
        case ChangeRules(rules):
            return events.RulesChanged(rules=rules.model_dump())
        case SetDealer(seat):
            check_seat("dealer", seat, match.seats)
            return events.DealerSet(first_dealer=(seat - standings.played) % match.seats)
        case End(ending):
            if ending == "stopped" and not standings.played:
                raise Illegal("nothing-played")
            return events.Ended(ending=ending, at=now)
        case Reopen():
            if match.ending not in ("stopped", "abandoned"):
                raise Illegal("not-ended")
            return events.Reopened()
        case DeleteMatch():
            return events.Deleted()
        case Undo():
            return events.Undone()
        case Redo():
            return events.Redone()


def check_result_stands(before: Match, after: Match) -> None:
    """Ask before a correction that names other winners, reopens a match, or ends it at another round."""
    old, new = before.standings, after.standings
    uncounted = len(after.entries) - new.counted
    if (old.status, old.winners) != (new.status, new.winners) or uncounted > len(before.entries) - old.counted:
        winners = tuple(after.names[seat] for seat in new.winners)
        code = "would-reopen" if not new.over else "would-cut-short" if uncounted else "would-end"
        raise Illegal(code, winners=winners or ("nobody",), played=new.played, uncounted=uncounted, ask=True)


def _entry(match: Match, index: int) -> Entry:
    if not 0 <= index < len(match.entries):
        raise Illegal("no-such-entry")
    return match.entries[index]
