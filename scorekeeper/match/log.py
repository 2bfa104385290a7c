"""The fold from a match's events to the match, with what can be undone and redone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from scorekeeper.games import game_named
from scorekeeper.games.game import put
from scorekeeper.games.models import parse
from scorekeeper.match import events
from scorekeeper.match.entries import Entry, read_entry, score_entry, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.parts import edited, under
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal


@dataclass(frozen=True)
class Step:
    """A change, and the match as it was before."""

    before: Match
    change: events.Change

    @property
    def adds_round(self) -> bool:
        return isinstance(self.change, events.EntryAdded) and "adjust" not in self.change.entry

    @property
    def line(self) -> tuple[Match, int] | None:
        """The entry that the change concerns, if it concerns one: its part of the match, and its index there."""
        if isinstance(self.change, events.EntryAdded):
            return changed(self.before, self.change), self.change.index
        if isinstance(self.change, events.EntryChanged | events.EntryDeleted):
            return self.before.part(self.change.back), self.change.index
        return None


@dataclass(frozen=True, eq=False)
class Log:
    match: Match
    revision: int
    """The number of the latest event."""
    turn: int
    """Names the round being entered: the revision at which a round was last saved, undone or redone."""
    # Each step holds a whole match, and Flet formats what it sends for its debug log even when that is off.
    past: tuple[Step, ...] = field(default=(), repr=False)
    future: tuple[Step, ...] = field(default=(), repr=False)

    def after(self, event: events.Event) -> "Log":
        revision, past, future = self.revision + 1, self.past, self.future
        if isinstance(event, events.Started):
            return begin(self.match.id, self.match.players, event, self.match.earlier, revision)
        if isinstance(event, events.TakenBack):
            past = past[:-1] if past and isinstance(past[-1].change, events.Ended) else past
            return Log(replace(self.match, ending=None), revision, self.turn, past)
        if isinstance(event, events.Undone):
            if not past:
                raise Illegal("nothing-to-undo")
            step = past[-1]
            match, past, future = replace(step.before), past[:-1], (*future, step)
        elif isinstance(event, events.Redone):
            if not future:
                raise Illegal("nothing-to-redo")
            step = future[-1]
            match, past, future = changed(step.before, step.change), (*past, step), future[:-1]
        else:
            # The copy drops cached standings, which would otherwise pile up for every step.
            step = Step(replace(self.match), event)
            match, past, future = changed(self.match, event), (*past, step), ()
        return Log(match, revision, revision if step.adds_round else self.turn, past, future)


def begin(
    match_id: str, players: tuple[Player, ...], start: events.Started, earlier: Match | None = None, revision: int = 1
) -> Log:
    game = game_named(start.game)
    rules = parse(game.rules_type, start.rules)
    entries = tuple(read_entry(game, entry, logged=True) for entry in start.entries)
    times = start.at, start.played_at or start.at
    match = Match(match_id, game, players, rules, entries, start.ending, *times, note=start.note, earlier=earlier)
    return Log(match, revision, revision)


def start_of(match: Match, now: datetime) -> events.Started:
    """The one event that brings a whole part of a match into being."""
    return events.Started(
        game=match.game.id,
        rules=match.rules.model_dump(),
        at=match.started_at or now,
        entries=tuple(write_entry(match.game, entry) for entry in match.entries),
        ending=match.ending,
        played_at=match.played_at,
        note=match.note,
        follows=match.earlier.id if match.earlier else None,
    )


def fold(
    match_id: str, players: tuple[Player, ...], history: Sequence[events.Event], earlier: Match | None = None
) -> Log:
    """`earlier` is the match that the latest start follows. Nothing before that start matters."""
    revision, start = [(n, event) for n, event in enumerate(history, 1) if isinstance(event, events.Started)][-1]
    log = begin(match_id, players, start, earlier, revision)
    for event in history[revision:]:
        log = log.after(event)
    return log


def changed(match: Match, change: events.Change) -> Match:
    match change:
        case events.EntryAdded(index=index, entry=entry, at=at):
            return replace(_spliced(match, index, index, read_entry(match.game, entry, logged=True)), played_at=at)
        case events.EntryChanged(index=index, entry=entry, back=back):
            return edited(match, back, lambda part: _corrected(part, index, read_entry(part.game, entry, logged=True)))
        case events.EntryDeleted(index=index, back=back):
            return edited(match, back, lambda part: _struck(part, index))
        case events.RulesChanged(rules=written, throughout=throughout, repairs=repairs):
            rules = parse(match.game.rules_type, written)
            match = under(match, rules) if throughout else replace(match, rules=rules)
            for repair in repairs:
                match = changed(match, repair)
            return match
        case events.DealerSet(first_dealer=seat):
            return replace(match, rules=match.rules.model_copy(update={"first_dealer": seat}))
        case events.Redated(began=began):
            return _moved(match, began - (match.began or began))
        case events.Noted(note=note):
            return replace(match, note=note)
        case events.Ended(ending=ending, at=at):
            return replace(match, ending=ending, played_at=at)
        case events.Reopened():
            return replace(match, ending=None)
        case events.Deleted():
            return replace(match, deleted=True)


def _spliced(match: Match, start: int, end: int, *new: Entry) -> Match:
    entries, originals = match.entries, match.originals or (None,) * len(match.entries)
    originals = (*originals[:start], *(None for _ in new), *originals[end:])
    return replace(match, entries=(*entries[:start], *new, *entries[end:]), originals=originals)


def _corrected(match: Match, index: int, entry: Entry) -> Match:
    first, match = match.original(index) or match.entries[index], _spliced(match, index, index + 1, entry)
    return replace(match, originals=put(match.originals, index, first))


def _struck(match: Match, index: int) -> Match:
    number = match.numbers[index].get("round")
    struck = [(number, score_entry(match.game, match.entries[index], match.rules))] if number else []
    return replace(_spliced(match, index, index + 1), struck=(*match.struck, *struck))


def _moved(match: Match, by: timedelta) -> Match:
    started, played = (time and time + by for time in (match.started_at, match.played_at))
    return replace(match, started_at=started, played_at=played, earlier=match.earlier and _moved(match.earlier, by))
