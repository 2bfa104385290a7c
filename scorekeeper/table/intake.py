"""What storing a file's matches comes to: the rows to write, and a report of them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from scorekeeper.match import events
from scorekeeper.match.log import start_of
from scorekeeper.match.match import Match
from scorekeeper.match.parts import apart
from scorekeeper.match.players import Player, line_up
from scorekeeper.refusal import located
from scorekeeper.sheets.identity import written_lines
from scorekeeper.sheets.match_file import contents
from scorekeeper.sheets.reading import Reading, derived_id
from scorekeeper.store.imports import import_command
from scorekeeper.store.logs import Rows
from scorekeeper.table.recognition import SAME_DAY, marks_of
from scorekeeper.table.roster import Arrival, Roster

OnConflict = Literal["skip", "replace", "both"]


@dataclass(frozen=True)
class Conflict:
    """A match that is here already, with other contents."""

    number: int
    """In the file, from 1."""
    ours: Match
    theirs: Match


@dataclass
class Report:
    added: int = 0
    unchanged: int = 0
    undated: int = 0
    """Of those added, how many took the day of the import."""
    restored: list[int] = field(default_factory=list)
    """The numbers of those added that had been deleted here."""
    grown: list[int] = field(default_factory=list)
    """The numbers of matches that were here, and only gained rounds."""
    conflicts: list[Conflict] = field(default_factory=list)
    replaced: list[Match] = field(default_factory=list)
    """Matches as they were before, for an undo."""
    arrivals: list[Arrival] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    """Names that now belong to two players, who may be one person."""
    renamed: dict[str, str] = field(default_factory=dict)
    """What players are called here, by what the file calls them."""


def each_part(match: Match, change: Callable[[Match], Match]) -> Match:
    return change(replace(match, earlier=each_part(match.earlier, change)) if match.earlier else match)


def second_copy(match: Match) -> Match:
    """A clashing match under other ids, to be kept as well: always the same ones, so that it is kept once."""
    mark = json.dumps(contents(match)), *(player.id or player.name for player in match.players)
    return each_part(match, lambda part: replace(part, id=derived_id(part.id, *mark)))


def _seats(ours: Match, theirs: Match) -> Iterator[tuple[Player, Player]]:
    for our, their in zip(ours.parts, theirs.parts, strict=False):
        yield from zip(our.players, their.players, strict=False)


@dataclass
class Intake:
    reading: Reading
    roster: Roster
    on_conflict: OnConflict
    here: dict[str, Match]
    """By the id of any of its parts, each match that is here, deleted or not."""
    revisions: dict[str, int]
    rows: Rows = field(default_factory=Rows)
    report: Report = field(default_factory=Report)
    overwritten: list[str] = field(default_factory=list)

    def meet_players(self, matches: list[Match]) -> None:
        """The matches that both sides hold show who is who, so they come before the file's list of players."""
        listed = {player.id for player in self.reading.players}
        for match in matches:
            ours = self._kept(match)
            if ours and (self._is_same(ours, match) or self._has_grown(ours, match)):
                for our, their in _seats(ours, match):
                    if our.id == their.id or our.id not in listed:
                        self.roster.saw(their, our)
        for player in self.reading.players:
            self.roster.find(player)

    def take(self, number: int, match: Match, now: datetime) -> None:
        """A match whose line-up changed is taken, compared and replaced whole."""
        ours, report = self._kept(match), self.report
        marks = [marks_of(self.reading, part) for part in match.parts]
        if ours and self._is_same(ours, match):
            report.unchanged += len(match.parts)
            return
        if ours and self._has_grown(ours, match):
            report.grown.append(number)
            report.replaced.append(ours)
            if self._is_redated(ours, match):
                ours = replace(ours, started_at=match.started_at, played_at=match.started_at)
            self._store(replace(ours, entries=match.entries, ending=match.ending), marks, now)
            return
        if ours:
            report.conflicts.append(Conflict(number, ours, match))
            if self.on_conflict == "replace":
                report.replaced.append(ours)
                match = replace(match, started_at=match.started_at or ours.started_at, note=self._note(ours, match))
            elif self.on_conflict == "skip" or self._kept(match := second_copy(match)):
                return
        else:
            report.added += len(match.parts)
            report.undated += sum(not part.started_at for part in match.parts)
            report.restored += [number] * (match.id in self.here)

        def seated(part: Match) -> Match:
            players = line_up(part.game, [self.roster.find(player) for player in part.players])
            started = part.started_at or now
            return replace(part, players=players, started_at=started, played_at=part.played_at or started)

        with located(match=number):
            match = each_part(match, seated)
        ids = {part.id for part in match.parts}
        for old in {self.here[part].id: self.here[part] for part in ids & self.here.keys()}.values():
            if not self._is_same(old, match):
                self._set_aside(old, now)
            for left_over in (part for part in apart(old) if part.id not in ids):
                self._delete(left_over, now)
            self.overwritten += [part.id for part in old.parts]
        self._store(match, marks, now)

    def _kept(self, match: Match) -> Match | None:
        found = (self.here[part.id] for part in match.parts if part.id in self.here)
        return next((ours for ours in found if not ours.deleted), None)

    def _note(self, ours: Match, theirs: Match) -> str:
        """A sheet has no notes, so it cannot disagree about one."""
        return ours.note if self.reading.is_sheet else theirs.note

    def _is_same(self, ours: Match, theirs: Match) -> bool:
        theirs = replace(theirs, note=ours.note) if self._note(ours, theirs) != theirs.note else theirs
        if self._is_redated(ours, theirs):
            return False
        return [*map(contents, ours.parts)] == [*map(contents, theirs.parts)] and all(
            self.roster.is_same(their, our) for our, their in _seats(ours, theirs)
        )

    def _is_redated(self, ours: Match, theirs: Match) -> bool:
        """With no id, the file's own date only helps to find the match. One given as an option is meant."""
        if not (ours.began and theirs.began) or abs(ours.began - theirs.began) < SAME_DAY:
            return False
        return theirs.id not in self.reading.origins or theirs.began.date() == self.reading.day

    def _has_grown(self, ours: Match, theirs: Match) -> bool:
        """Whether a file with no ids has only gained rounds. Taking those loses nothing."""
        return (
            theirs.id in self.reading.origins
            and not (ours.earlier or theirs.earlier)
            and (ours.game, ours.rules) == (theirs.game, theirs.rules)
            and ours.ending in (None, theirs.ending)
            and theirs.note in ("", ours.note)
            and 0 < len(ours.entries) < len(theirs.entries)
            and written_lines(ours) == written_lines(theirs)[: len(ours.entries)]
        )

    def _store(self, match: Match, marks: list[list[str]], now: datetime) -> None:
        for part, its_marks in zip(match.parts, marks, strict=True):
            revision = self._next(part.id)
            self.rows.append(part.id, revision, import_command(revision, its_marks), start_of(part, now))
        self.rows.summarise(match)

    def _set_aside(self, match: Match, now: datetime) -> None:
        """Keep what is about to be overwritten among the deleted matches."""
        revision = self.revisions[match.id]
        self._delete(each_part(match, lambda part: replace(part, id=derived_id(part.id, "replaced", revision))), now)

    def _delete(self, match: Match, now: datetime) -> None:
        logged: list[tuple[str, events.Event]] = [(part.id, start_of(part, now)) for part in match.parts]
        for match_id, event in [*logged, (match.id, events.Deleted())]:
            revision = self._next(match_id)
            self.rows.append(match_id, revision, f"set aside {revision}", event)
        self.rows.summarise(replace(match, deleted=True))

    def _next(self, match_id: str) -> int:
        self.revisions[match_id] = self.revisions.get(match_id, 0) + 1
        return self.revisions[match_id]
