"""The half-entered round, and the taps that made it, so that each device can take back its own."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from scorekeeper.games.game import AnyGame
from scorekeeper.match import events
from scorekeeper.match.entries import CardRound, read_entry
from scorekeeper.match.log import Log
from scorekeeper.match.match import Match

TAPS_KEPT = 100


class Edit(NamedTuple):
    """One value of a game's draft, before and after a tap. `at` is its index where the field is a list."""

    field: str
    at: int | None
    old: Any
    new: Any


class Tap(NamedTuple):
    device: str
    edits: tuple[Edit, ...]


def edits_between(before: Any, after: Any) -> tuple[Edit, ...]:
    """What differs between two drafts of one round."""
    old, new, edits = before.model_dump(mode="json"), after.model_dump(mode="json"), list[Edit]()
    for field, value in new.items():
        pairs = (
            enumerate(zip(old[field], value, strict=True)) if isinstance(value, list) else [(None, (old[field], value))]
        )
        edits += [Edit(field, at, was, now) for at, (was, now) in pairs if was != now]
    return tuple(edits)


@dataclass(frozen=True)
class Draft:
    entered: Any
    """The game's own draft."""
    tiebreak: bool = False
    """The table has chosen one more round over a shared win."""
    taps: tuple[Tap, ...] = ()

    def tapped(self, game: AnyGame, tap: object, device: str) -> "Draft":
        entered = game.tap(self.entered, tap)
        edits = edits_between(self.entered, entered)
        return replace(self, entered=entered, taps=(*self.taps, Tap(device, edits))[-TAPS_KEPT:]) if edits else self

    def last_tap(self, device: str) -> int | None:
        """The index of a device's latest tap whose values nobody has changed since."""
        changed: set[tuple[str, int | None]] = set()
        for index in reversed(range(len(self.taps))):
            tap = self.taps[index]
            values = {edit[:2] for edit in tap.edits}
            if tap.device == device and not values & changed:
                return index
            changed |= values
        return None

    def without(self, index: int) -> "Draft":
        values = self.entered.model_dump(mode="json")
        for field, at, old, _ in self.taps[index].edits:
            holder, key = (values, field) if at is None else (values[field], at)
            holder[key] = old
        taps = (*self.taps[:index], *self.taps[index + 1 :])
        return replace(self, entered=self.entered.model_validate(values), taps=taps)

    def author(self, edit: Edit) -> str | None:
        """The device that last changed the value which this edit changes."""
        return next((tap.device for tap in reversed(self.taps) if any(e[:2] == edit[:2] for e in tap.edits)), None)


def empty_draft(match: Match) -> Draft:
    return Draft(match.game.new_draft(match.seats))


def is_blank(draft: Draft, match: Match) -> bool:
    return bool(draft.entered == empty_draft(match).entered)


def handed_back(log: Log) -> Draft:
    """The round that was undone last, as it was entered; or an empty draft."""
    match = log.match
    change = next((step.change for step in reversed(log.future) if step.adds_round), None)
    if not isinstance(change, events.EntryAdded):
        return empty_draft(match)
    entry = read_entry(match.game, change.entry)
    entered = match.game.new_draft(match.seats, entry.cards if isinstance(entry, CardRound) else None)
    return Draft(entered.model_validate(change.entered) if change.entered else entered, "tiebreak" in change.entry)
