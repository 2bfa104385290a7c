"""What storing a file's matches comes to: the rows to write, and a report of them."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from scorekeeper.formats.identity import contents, written_lines
from scorekeeper.formats.reading import Reading, derived_id
from scorekeeper.games.named import NamedRules
from scorekeeper.importing.player_matching import PlayerMatcher, UnknownPlayer
from scorekeeper.importing.recognition import SAME_DAY, source_of
from scorekeeper.match.draft import Draft
from scorekeeper.match.edits import with_dealers, with_lines
from scorekeeper.match.entries import LineUp
from scorekeeper.match.events import Source, start_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names
from scorekeeper.refusal import located
from scorekeeper.store.logs import Rows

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
    """Of those added, how many have no date."""
    restored: list[int] = field(default_factory=list)
    """The numbers of those added that had been deleted here."""
    grown: list[int] = field(default_factory=list)
    """The numbers of matches that were here, and only gained rounds."""
    conflicts: list[Conflict] = field(default_factory=list)
    replaced: list[Match] = field(default_factory=list)
    """Matches as they were before, for an undo."""
    new: list[str] = field(default_factory=list)
    """The ids of those that were not here, likewise."""
    named_before: list[NamedRules] = field(default_factory=list)
    """The named rules that it wrote, as they were before: deleted, if they were not here."""
    merged: int = 0
    """Of a group's own backup, how many records were news. Those cannot be taken back."""
    newcomers: list[Player] = field(default_factory=list)
    arrivals: list[UnknownPlayer] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    """Names that now belong to two players, who may be one person."""
    renamed: dict[str, str] = field(default_factory=dict)
    """What players are called here, by what the file calls them."""


def second_copy(match: Match) -> Match:
    """A clashing match under another id, to be kept as well: always the same one, so that it is kept once."""
    mark = json.dumps(contents(match)), *(player.id or player.name for player in match.everyone)
    return replace(match, id=derived_id(match.id, *mark))


@dataclass
class ImportPlan:
    reading: Reading
    matcher: PlayerMatcher
    on_conflict: OnConflict
    here: dict[str, Match]
    """Each match that is here, deleted or not."""
    revisions: dict[str, int]
    half_entered: dict[str, Draft]
    """What is being entered here."""
    last_undated: int
    """The `order` after which the file's undated matches come."""
    is_trial: bool = False
    """Only the report is wanted, and the rows are most of the work."""
    rows: Rows = field(default_factory=Rows)
    report: Report = field(default_factory=Report)
    drafts: dict[str, Draft | None] = field(default_factory=dict)
    """To write, or with None to drop."""

    def meet_players(self) -> None:
        """The matches that both sides hold show who is who, so they come before the file's list of players."""
        listed = {player.id for player in self.reading.players}
        for match in self.reading.matches:
            ours = self._kept(match)
            if ours and (self._is_same(ours, match) or self._has_grown(ours, match)):
                for our, their in zip(ours.everyone, match.everyone, strict=False):
                    if our.id == their.id or our.id not in listed:
                        self.matcher.saw(their, our)
        for player in self.reading.players:
            self.matcher.find(player)

    def take(self, number: int, match: Match) -> None:
        ours, report, source = self._kept(match), self.report, source_of(self.reading, match)
        draft = self.reading.drafts.get(match.id)
        if ours and self._is_same(ours, match):
            report.unchanged += 1
            if draft and match.id not in self.half_entered:
                self.drafts[match.id] = draft
                self.rows.summarise(ours, tiebreak=draft.tiebreak)
            return
        if ours and self._has_grown(ours, match):
            report.grown.append(number)
            report.replaced.append(ours)
            with located(match=number):
                grown = self._grown(ours, match)
            kept = self.half_entered.get(ours.id) if grown.players == ours.players else None
            self._store(grown, source, draft or (kept and replace(kept, tiebreak=False)))
            return
        if ours:
            report.conflicts.append(Conflict(number, ours, match))
            if self.on_conflict == "replace":
                report.replaced.append(ours)
                match = replace(match, started_at=match.started_at or ours.started_at, note=self._note(ours, match))
                match = replace(match, order=ours.order)
            elif self.on_conflict == "skip" or self._kept(match := second_copy(match)):
                return
        elif (origin := self.reading.origins.get(match.id)) and (whole := self.here.get(origin.part_of)):
            report.conflicts.append(Conflict(number, whole, match))
            if self.on_conflict == "skip":
                return
        else:
            report.added += 1
            report.undated += match.is_undated
            report.restored += [number] * (match.id in self.here)
        report.new += [match.id] * (not self._kept(match))
        with located(match=number):
            match = self._seated(match, self.matcher.find)
        if (old := self.here.get(match.id)) and old.everyone == match.everyone and self._is_same(old, match):
            match, draft = replace(old, deleted=False), draft or self.half_entered.get(old.id)
        elif old:  # What is overwritten is kept among the deleted matches.
            aside = replace(old, id=derived_id(old.id, "replaced", self.revisions[old.id]), deleted=True)
            self._store(aside, None, self.half_entered.get(old.id))
        self._store(match, source, draft)

    def withdraw(self, match_id: str) -> None:
        if (ours := self.here.get(match_id)) and not ours.deleted:
            self._store(replace(ours, deleted=True), None, self.half_entered.get(match_id))

    def take_deleted(self, match: Match) -> None:
        """A file deletes nothing that is here."""
        if match.id not in self.here:
            self._store(self._seated(match, self.matcher.recall), Source(), self.reading.drafts.get(match.id))

    def _seated(self, match: Match, find: Callable[[Player], Player]) -> Match:
        everyone, self.last_undated = tuple(map(find, match.everyone)), max(self.last_undated + 1, match.order)
        order = (match.order or self.last_undated) if match.is_undated else 0
        earlier = tuple(replace(each, players=tuple(map(self.matcher.recall, each.players))) for each in match.earlier)
        match = replace(
            match, everyone=everyone, earlier=earlier, played_at=match.played_at or match.started_at, order=order
        )
        for seating in () if match.deleted else set(match.seatings):
            check_names([everyone[place] for place in seating])
        match.check_players()
        return match

    def _grown(self, ours: Match, theirs: Match) -> Match:
        if self._is_redated(ours, theirs):
            ours = replace(ours, started_at=theirs.started_at, played_at=theirs.started_at)
        more = (e if isinstance(e, LineUp) else e.model_copy(update={"line": 0}) for e in theirs.entries)
        grown = replace(
            ours,
            everyone=(*ours.everyone, *map(self.matcher.find, theirs.everyone[len(ours.everyone) :])),
            entries=(*ours.entries, *[*more][len(ours.entries) :]),
            played_at=theirs.played_at or ours.played_at,
            **{key: getattr(theirs, key) for key in ("ending", "opening", "dealer")},
        )
        grown.check_players()
        return with_lines(grown)

    def _kept(self, match: Match) -> Match | None:
        ours = self.here.get(match.id)
        return ours if ours and not ours.deleted else None

    def _note(self, ours: Match, theirs: Match) -> str:
        """A sheet has no notes, so it cannot disagree about one."""
        return ours.note if self.reading.is_sheet else theirs.note

    def _are_same_people(self, ours: Match, theirs: Match) -> bool:
        return all(map(self.matcher.is_same, theirs.everyone, ours.everyone))

    def _is_same(self, ours: Match, theirs: Match) -> bool:
        is_alike = contents(ours) == contents(theirs) | {"note": self._note(ours, theirs)}
        return is_alike and not self._is_redated(ours, theirs) and self._are_same_people(ours, theirs)

    def _is_redated(self, ours: Match, theirs: Match) -> bool:
        """With no id, the file's own date only helps to find the match. One given as an option is meant."""
        if not theirs.started_at or (ours.started_at and abs(ours.started_at - theirs.started_at) < SAME_DAY):
            return False
        return theirs.id not in self.reading.origins or theirs.started_at.date() == self.reading.day

    def _has_grown(self, ours: Match, theirs: Match) -> bool:
        """Whether the file's has only gained rounds. Taking those loses nothing."""
        # With no id, only a shared round shows that it is the same match, and the date may be put right too.
        is_other = not ours.entries if theirs.id in self.reading.origins else self._is_redated(ours, theirs)
        if is_other or len(ours.entries) >= len(theirs.entries):
            return False
        mine, others = contents(ours), contents(theirs)
        return (
            all(mine[key] == others[key] for key in ("game", "rules", "seats"))
            and ours.ending in (None, theirs.ending)
            and theirs.note in ("", ours.note)
            and self._are_same_people(ours, theirs)
            and written_lines(ours) == written_lines(theirs)[: len(ours.entries)]
        )

    def _store(self, match: Match, source: Source | None, draft: Draft | None) -> None:
        if self.is_trial:
            return
        revision = self.revisions[match.id] = self.revisions.get(match.id, 0) + 1
        self.rows.append(match.id, revision, str(revision), start_of(with_dealers(match), source))
        self.rows.summarise(match, tiebreak=bool(draft and draft.tiebreak))
        if draft or revision > 1:
            self.drafts[match.id] = draft
