"""What kind of change lies between two states of a match, for putting into words."""

from dataclasses import dataclass, field

from scorekeeper.match.changes import Kind
from scorekeeper.match.entries import figures
from scorekeeper.match.match import Match


@dataclass(frozen=True)
class ChangeSummary:
    kind: Kind
    number: dict[str, int] = field(default_factory=dict)
    """Of the entry that it concerns."""
    line: int = 0
    """Likewise."""


def summarise(old: Match, new: Match) -> ChangeSummary:
    """The most important difference, where there are several."""
    if kind := _fact_changed(old, new):
        return ChangeSummary(kind)
    if summary := _entry_changed(old, new):
        return summary
    if old.everyone != new.everyone:
        return ChangeSummary("seat")
    if old.winner != new.winner:
        return ChangeSummary("winner")
    if old.tiebreak != new.tiebreak:
        return ChangeSummary("tiebreak")
    return ChangeSummary("dealer")


def _fact_changed(old: Match, new: Match) -> Kind | None:
    if old.deleted != new.deleted:
        return "deleted" if new.deleted else "restored"
    if old.rules.model_dump(exclude={"first_dealer"}) != new.rules.model_dump(exclude={"first_dealer"}):
        return "played-on" if new.agreed and old.agreed_rules == new.agreed_rules else "rules"
    if old.ending != new.ending:
        return "ended" if new.ending else "reopened"
    if old.seatings[-1] != new.seatings[-1]:
        return "line-up"
    if old.started_at != new.started_at:
        return "date"
    if old.note != new.note:
        return "note"
    return None


def _entry_changed(old: Match, new: Match) -> ChangeSummary | None:
    was = {entry.line: index for index, entry in enumerate(old.entries) if entry.line}
    now = {entry.line: index for index, entry in enumerate(new.entries) if entry.line}
    for line, index in now.items():
        if line not in was:
            return ChangeSummary("added", new.numbers[index], line)
    for line, index in was.items():
        if line not in now:
            return ChangeSummary("struck", old.numbers[index], line)
    for line, index in now.items():
        if figures(old.game, old.entries[was[line]]) != figures(new.game, new.entries[index]):
            return ChangeSummary("corrected", new.numbers[index], line)
    return None
