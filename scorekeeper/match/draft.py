"""The half-entered round, and the taps that made it, so that each device can take back its own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from scorekeeper.games.game import AnyGame, Points, put
from scorekeeper.games.models import parse
from scorekeeper.match.match import Match

TAPS_KEPT = 100


class Edit(NamedTuple):
    """One value of a game's draft, before and after a tap. `at` is its index or key, where the field has those."""

    field: str
    at: int | str | None
    old: Any
    new: Any


class DraftTap(NamedTuple):
    """A tap that was taken."""

    device: str
    edits: tuple[Edit, ...]
    request: str = ""


def edits_between(before: Any, after: Any) -> tuple[Edit, ...]:
    """What differs between two drafts of one round."""
    old = before.model_dump(mode="json")
    new = after.model_dump(mode="json")
    edits: list[Edit] = []
    for field, value in new.items():
        pairs: Iterable[tuple[int | str | None, tuple[Any, Any]]] = [(None, (old[field], value))]
        if isinstance(value, list):
            pairs = enumerate(zip(old[field], value, strict=True))
        elif isinstance(value, dict):
            pairs = [(key, (old[field].get(key), value.get(key))) for key in old[field] | value]
        edits += [Edit(field, at, was, now) for at, (was, now) in pairs if was != now]
    return tuple(edits)


@dataclass(frozen=True)
class Draft:
    entered: Any
    """The game's own draft."""
    taps: tuple[DraftTap, ...] = ()

    def tapped(self, game: AnyGame, tap: object, device: str, request: str = "") -> "Draft":
        entered = game.tap(self.entered, tap)
        return self if entered == self.entered else self.given(entered, device, request)

    def given(self, entered: Any, device: str, request: str) -> "Draft":
        """With this entered instead, unless that request has been taken already."""
        if request and any(made.request == request for made in self.taps):
            return self
        made = DraftTap(device, edits_between(self.entered, entered), request)
        return replace(self, entered=entered, taps=(*self.taps, made)[-TAPS_KEPT:])

    def last_tap(self, device: str) -> int | None:
        return next((index for index in reversed(range(len(self.taps))) if self.taps[index].device == device), None)

    def stands(self, index: int) -> bool:
        """Whether nobody has changed a tap's values since."""
        values = {edit[:2] for edit in self.taps[index].edits}
        return not any(edit[:2] in values for later in self.taps[index + 1 :] for edit in later.edits)

    def without(self, index: int) -> "Draft":
        """A tap that no longer stands only becomes nobody's, so that the one before it can be reached."""
        if not self.stands(index):
            return replace(self, taps=put(self.taps, index, self.taps[index]._replace(device="nobody")))
        values = self.entered.model_dump(mode="json")
        for field, at, old, _ in self.taps[index].edits:
            box, key = (values, field) if at is None else (values[field], at)
            box[key] = old
        taps = (*self.taps[:index], *self.taps[index + 1 :])
        return replace(self, entered=self.entered.model_validate(values), taps=taps)

    def author(self, edit: Edit) -> str | None:
        """The device that last changed the value which this edit changes."""
        return next((tap.device for tap in reversed(self.taps) if any(e[:2] == edit[:2] for e in tap.edits)), None)


def empty_draft(match: Match) -> Draft:
    return Draft(match.game.new_draft(match.seats))


def is_blank(draft: Draft, match: Match) -> bool:
    return bool(draft.entered == empty_draft(match).entered)


def read_draft(match: Match, written: object) -> Draft:
    """One that comes from outside."""
    entered = parse(match.game.draft_type, written)
    match.game.check_draft(entered, match.seats)
    return Draft(entered)


class Play:
    """A match with the round that is being entered."""

    match: Match
    draft: Draft

    @property
    def entering(self) -> bool:
        """Whether a round is expected."""
        return not self.match.deleted and (self.match.tiebreak or not self.match.standings.over)

    @property
    def totals(self) -> Points:
        """The totals that the next round adds to. In a tie-break, that is with any penalty given for it."""
        standings = self.match.standings
        pending = standings.scores[standings.counted :][: standings.pending] if self.match.tiebreak else ()
        return tuple(map(sum, zip(standings.totals, *pending, strict=True)))
