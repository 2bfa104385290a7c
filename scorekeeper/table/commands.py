"""What a device can ask of a match, and the event that each request becomes."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from scorekeeper.games.game import Points, Rules, check_seat
from scorekeeper.games.models import parse
from scorekeeper.match import events
from scorekeeper.match.entries import Adjustment, CardRound, CarriedOver, Entry, PointsRound, check_note, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.parts import under
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal, NotFound, Stale, Unconfirmed
from scorekeeper.table.live import Snapshot


@dataclass(frozen=True)
class SaveRound:
    entered: Any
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
    back: int = 0
    """How many line-ups ago the entry was made."""


@dataclass(frozen=True)
class DeleteEntry:
    index: int
    back: int = 0


@dataclass(frozen=True)
class ChangeRules:
    rules: Rules
    """For the whole match, whatever its line-ups."""
    repairs: tuple[ChangeEntry, ...] = ()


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
Command = (
    SaveRound | SavePoints | Adjust | Correction | SetDealer | Redate | Note | End | Reopen | DeleteMatch | Undo | Redo
)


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
    if isinstance(command, SaveRound | SavePoints | Adjust | End) and not snapshot.entering:
        raise Illegal("match-over")

    def added(entry: Entry, entered: dict[str, Any] | None = None) -> events.EntryAdded:
        index = standings.counted + standings.pending  # Ahead of any rounds that a correction left uncounted.
        return events.EntryAdded(index=index, entry=write_entry(game, entry), at=now, entered=entered)

    match command:
        case SaveRound(entered):
            if entered != snapshot.draft.entered:
                raise Stale("draft-changed")
            with naming(match.names):
                cards = game.finish(entered, match.rules)
            return added(CardRound(cards=cards, tiebreak=tiebreak), entered.model_dump(mode="json"))
        case SavePoints(points):
            with naming(match.names):
                return added(parse(PointsRound, {"points": points, "tiebreak": tiebreak}))
        case Adjust(points, note):
            if match.ending:  # It could not be told from one given before the stop, and would break the tie.
                raise Illegal("adjust-after-stop")
            return added(adjustment(match, points, note))
        case ChangeEntry():
            return _entry_changed(match, command)
        case DeleteEntry(index, back):
            _entry(match, index, back)
            return events.EntryDeleted(index=index, back=back)
        case ChangeRules(rules, repairs):
            repaired = tuple(_entry_changed(match, repair) for repair in repairs)
            rest = with_rules(match, rules).rules
            return events.RulesChanged(rules=rest.model_dump(), throughout=True, repairs=repaired)
        case SetDealer(seat):
            check_seat("dealer", seat, match.seats)
            return events.DealerSet(first_dealer=(seat - standings.played) % match.seats)
        case Redate(began):
            if began > now + timedelta(minutes=1):
                raise Illegal("date-ahead")
            return events.Redated(began=began)
        case Note(note):
            check_note(note.strip())
            return events.Noted(note=note.strip())
        case End(ending):
            if ending == "stopped" and not replace(match, ending=ending).standings.winners:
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


def adjustment(match: Match, points: Points, note: str) -> Adjustment:
    if not any(points):
        raise Illegal("adjustment-empty")
    check_note(note.strip())
    with naming(match.names):
        return parse(Adjustment, {"adjust": points, "note": note.strip()})


def with_rules(match: Match, whole: Rules) -> Match:
    """The match as these rules would leave it, before any repair. Who deals is not a house rule."""
    rules = match.game.rules_after(whole, match.played_before)
    return under(match, rules.model_copy(update={"first_dealer": match.rules.first_dealer}))


def check_result_stands(before: Match, after: Match) -> None:
    """Ask before a correction that names other winners, reopens a match, or ends it at another round."""
    old, new = before.standings, after.standings
    uncounted = len(after.entries) - new.counted
    if (old.status, old.winners) == (new.status, new.winners) and uncounted <= len(before.entries) - old.counted:
        return
    winners = tuple(after.names[seat] for seat in new.winners)
    if not winners:
        raise Unconfirmed("would-void") if new.over else Unconfirmed("would-reopen")
    if not uncounted:
        raise Unconfirmed("would-end", winners=winners)
    if after.game.round_is_a_game:
        raise Unconfirmed("would-cut-series", winners=winners, played=after.played)
    raise Unconfirmed("would-cut-short", winners=winners, played=after.played)


def _entry_changed(match: Match, command: ChangeEntry) -> events.EntryChanged:
    """A correction changes an entry's figures, and nothing of what kind of entry it is."""
    old, entry = _entry(match, command.index, command.back), command.entry
    if isinstance(old, Adjustment) != isinstance(entry, Adjustment):
        raise Illegal("entry-kind")
    if isinstance(old, CarriedOver) and isinstance(entry, Adjustment):
        entry = CarriedOver(adjust=entry.adjust)
    elif isinstance(old, PointsRound) and isinstance(entry, PointsRound):
        entry = old.model_copy(update={"points": entry.points})
    elif not isinstance(old, Adjustment):
        entry = entry.model_copy(update={"tiebreak": old.tiebreak})
    return events.EntryChanged(index=command.index, entry=write_entry(match.game, entry), back=command.back)


def _entry(match: Match, index: int, back: int) -> Entry:
    if not (0 <= back < len(match.parts) and 0 <= index < len(match.part(back).entries)):
        raise NotFound("no-such-entry")
    return match.part(back).entries[index]
