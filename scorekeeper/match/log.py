"""The fold from a match's events to the match, with what can be undone and redone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from scorekeeper.games.game import Rules
from scorekeeper.match import events
from scorekeeper.match.earlier import differing, succeeded
from scorekeeper.match.entries import Round
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal

Kind = Literal[
    "saved", "added", "corrected", "struck", "line-up", "rules", "seat", "date", "note", "ended", "reopened", "deleted",
    "restored", "dealer",
]  # fmt: skip


@dataclass(frozen=True)
class ChangeSummary:
    """What a change was, to be put into words."""

    kind: Kind
    number: dict[str, int] = field(default_factory=dict)
    """Of the entry that it concerns."""


@dataclass(frozen=True)
class Step:
    before: Match
    after: Match
    entered: events.Written | None = None
    """If it ended the round being entered, the draft."""

    @property
    def is_tiebreak(self) -> bool:
        come = differing(self.before.entries, self.after.entries)[1]
        return any(isinstance(entry := self.after.entries[index], Round) and entry.tiebreak for index in come)

    @property
    def summary(self) -> ChangeSummary:
        old, new = self.before, self.after
        gone, come = differing(old.entries, new.entries)
        house = [match.rules.model_dump(exclude={"first_dealer"}) for match in (old, new)]
        kinds: dict[Kind, bool] = {
            "deleted" if new.deleted else "restored": old.deleted != new.deleted,
            "ended" if new.ending else "reopened": old.ending != new.ending,
            "line-up": old.seatings[-1] != new.seatings[-1],
            "rules": house[0] != house[1],
            "seat": not come and old.everyone != new.everyone,
            "date": old.started_at != new.started_at,
            "note": old.note != new.note,
            "dealer": not (gone or come),
        }
        if kind := next((kind for kind, holds in kinds.items() if holds), None):
            return ChangeSummary(kind)
        lost = {old.entries[index].line: index for index in gone}
        gained = {new.entries[index].line: index for index in come}
        for line in gained.keys() - lost.keys() - {0}:
            return ChangeSummary("added" if self.entered is None else "saved", new.numbers[gained[line]])
        for line in lost.keys() - gained.keys():
            return ChangeSummary("struck", old.numbers[lost[line]])
        changed = next((index for index in come if old.entries[index] != new.entries[index]), come.start)
        return ChangeSummary("corrected", new.numbers[changed])


@dataclass(frozen=True, eq=False)
class Log:
    match: Match
    revision: int = 1
    """The number of the latest event."""
    turn: int = 1
    """Names the round being entered: the revision at which one was last ended or handed back."""
    past: tuple[Step, ...] = field(default=(), repr=False)
    future: tuple[Step, ...] = field(default=(), repr=False)

    def changed(self, after: Match, entered: events.Written | None = None) -> "Log":
        # The copies drop cached standings, which would otherwise pile up for every step.
        step = Step(replace(self.match), replace(after), entered)
        return self._after(step, after, (*self.past, step), ())

    @property
    def agreed_rules(self) -> Rules:
        """Those to begin another match by: playing on is for the one match."""
        rules = self.match.rules
        for step in reversed(self.past):
            old, new = step.before, step.after
            changed = {key: value for key, value in old.rules if value != getattr(new.rules, key)}
            if changed.keys() - {"first_dealer"}:
                if not old.standings.over or new.standings.over or changed.keys() - {"target", old.game.length_key}:
                    break
                rules = rules.model_copy(update=changed)
        return rules

    def undone(self) -> "Log":
        if not self.past:
            raise Illegal("nothing-to-undo")
        return self._after(step := self.past[-1], step.before, self.past[:-1], (*self.future, step))

    def redone(self) -> "Log":
        if not self.future:
            raise Illegal("nothing-to-redo")
        return self._after(step := self.future[-1], step.after, (*self.past, step), self.future[:-1])

    def _after(self, step: Step, match: Match, past: tuple[Step, ...], future: tuple[Step, ...]) -> "Log":
        revision = self.revision + 1
        return Log(
            succeeded(self.match, match), revision, self.turn if step.entered is None else revision, past, future
        )


def fold(match_id: str, history: Sequence[events.Event], who: events.Who) -> Log:
    """Nothing before the latest start matters."""
    revision, start = [(n, event) for n, event in enumerate(history, 1) if isinstance(event, events.Started)][-1]
    log = Log(events.started(match_id, start, who), revision, revision)
    for event in history[revision:]:
        if isinstance(event, events.Changed):
            log = log.changed(events.changed(log.match, event, who), event.entered)
        else:
            log = log.undone() if isinstance(event, events.Undone) else log.redone()
    return log
