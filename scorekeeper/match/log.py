"""The fold from a match's events to the match, with what can be undone and redone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from scorekeeper.games import game_named
from scorekeeper.games.models import parse
from scorekeeper.match import events
from scorekeeper.match.entries import read_entry, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Illegal


@dataclass(frozen=True)
class Step:
    """A change, and the match as it was before."""

    before: Match
    change: events.Change

    @property
    def place(self) -> dict[str, int]:
        """The number of the entry that the change concerns, if it concerns one."""
        if isinstance(self.change, events.EntryAdded):
            return changed(self.before, self.change).places[self.change.index]
        if isinstance(self.change, events.EntryChanged | events.EntryDeleted):
            return self.before.places[self.change.index]
        return {}


@dataclass(frozen=True, eq=False)
class Log:
    match: Match
    revision: int
    """The number of the latest event."""
    turn: int
    """Names the round being entered: the revision at which the last round was saved."""
    # Each step holds a whole match, and Flet formats what it sends for its debug log even when that is off.
    past: tuple[Step, ...] = field(default=(), repr=False)
    future: tuple[Step, ...] = field(default=(), repr=False)

    def after(self, event: events.Event) -> "Log":
        revision = self.revision + 1
        if isinstance(event, events.Started):
            return begin(self.match.id, self.match.players, event, revision)
        if isinstance(event, events.Undone):
            if not self.past:
                raise Illegal("nothing-to-undo")
            step = self.past[-1]
            return Log(replace(step.before), revision, self.turn, self.past[:-1], (*self.future, step))
        if isinstance(event, events.Redone):
            if not self.future:
                raise Illegal("nothing-to-redo")
            step = self.future[-1]
            return Log(changed(step.before, step.change), revision, self.turn, (*self.past, step), self.future[:-1])
        is_round = isinstance(event, events.EntryAdded) and "adjust" not in event.entry
        # The copy drops cached standings, which would otherwise pile up for every step.
        past = (*self.past, Step(replace(self.match), event))
        return Log(changed(self.match, event), revision, revision if is_round else self.turn, past)


def begin(match_id: str, players: tuple[Player, ...], start: events.Started, revision: int = 1) -> Log:
    game = game_named(start.game)
    rules = parse(game.rules_type, start.rules)
    entries = tuple(read_entry(game, entry) for entry in start.entries)
    match = Match(match_id, game, players, rules, entries, start.ending, start.at, start.played_at or start.at)
    return Log(match, revision, revision)


def start_of(match: Match, now: datetime) -> events.Started:
    """The one event that brings a whole match into being."""
    return events.Started(
        game=match.game.id,
        rules=match.rules.model_dump(),
        at=match.started_at or now,
        entries=tuple(write_entry(match.game, entry) for entry in match.entries),
        ending=match.ending,
        played_at=match.played_at,
    )


def fold(match_id: str, players: tuple[Player, ...], history: Iterable[events.Event]) -> Log:
    start, *rest = history
    if not isinstance(start, events.Started):
        raise ValueError("a log opens with its start")
    log = begin(match_id, players, start)
    for event in rest:
        log = log.after(event)
    return log


def changed(match: Match, change: events.Change) -> Match:
    entries = match.entries
    match change:
        case events.EntryAdded(index=index, entry=entry, at=at):
            added = (*entries[:index], read_entry(match.game, entry), *entries[index:])
            return replace(match, entries=added, played_at=at)
        case events.EntryChanged(index=index, entry=entry):
            return replace(match, entries=(*entries[:index], read_entry(match.game, entry), *entries[index + 1 :]))
        case events.EntryDeleted(index=index):
            return replace(match, entries=(*entries[:index], *entries[index + 1 :]))
        case events.RulesChanged(rules=rules):
            return replace(match, rules=parse(match.game.rules_type, rules))
        case events.DealerSet(first_dealer=seat):
            return replace(match, rules=match.rules.model_copy(update={"first_dealer": seat}))
        case events.Ended(ending=ending, at=at):
            return replace(match, ending=ending, played_at=at)
        case events.Reopened():
            return replace(match, ending=None)
        case events.Deleted():
            return replace(match, deleted=True)
