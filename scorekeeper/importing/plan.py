"""What storing a file's matches comes to: the rows to write, and a report of them."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, Literal

from scorekeeper.formats.identity import contents, names_mark, written_lines
from scorekeeper.formats.reading import Reading, derived_id
from scorekeeper.games.named import NamedRules
from scorekeeper.games.names import name_key
from scorekeeper.importing.player_matching import PlayerMatcher, UnknownPlayer
from scorekeeper.importing.recognition import states_no_rules
from scorekeeper.match.changes import Change, missing_from
from scorekeeper.match.compare import combined
from scorekeeper.match.draft import Draft
from scorekeeper.match.edits import with_dealers, with_lines, without_stale_tie
from scorekeeper.match.entries import LineUp
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names
from scorekeeper.match.recording import brought_in, recorded
from scorekeeper.match.source import Source
from scorekeeper.refusal import Refusal
from scorekeeper.store.drafts import StoredDrafts
from scorekeeper.store.writer import Writer

SAME_DAY = timedelta(hours=20)
"""A sheet's day is kept as noon, in whichever time zone read it."""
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
    change_id: str = ""
    """For undoing the import."""
    added: int = 0
    unchanged: int = 0
    undated: int = 0
    """Of those added, how many have no date."""
    restored: list[int] = field(default_factory=list)
    """The numbers of those added that had been deleted here."""
    grown: list[int] = field(default_factory=list)
    """The numbers of matches that were here, and only gained rounds."""
    conflicts: list[Conflict] = field(default_factory=list)
    other_news: int = 0
    """How many other things arrive: players, named rules, half-entered rounds, deleted matches and histories."""
    merged: int = 0
    """Of a group's own backup, how many records were news. Those cannot be taken back as one."""
    arrivals: list[UnknownPlayer] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    """Names that now belong to two players, who may be one person."""
    renamed: dict[str, str] = field(default_factory=dict)
    """What players are called here, by what the file calls them."""


def second_copy(match: Match) -> Match:
    """A clashing match under another id, to be kept as well: always the same one, so that it is kept once."""
    mark = json.dumps(contents(match)), *(player.id or player.name for player in match.everyone)
    return replace(match, id=derived_id(match.id, *mark), distinct_from=(match.id,), changes=())


@dataclass
class ImportPlan:
    reading: Reading
    change: Change
    """Every record that the import writes gets a part of this."""
    matcher: PlayerMatcher
    on_conflict: OnConflict
    here: Mapping[str, Match]
    """Each match that is here, deleted or not."""
    half_entered: StoredDrafts
    last_undated: int
    """The `order` after which the file's undated matches come."""
    is_trial: bool = False
    """Only the report is wanted, and the rows are most of the work."""
    writer: Writer = field(default_factory=Writer)
    report: Report = field(default_factory=Report)
    drafts: dict[str, Draft | None] = field(default_factory=dict)
    """To write, or with None to drop."""

    def meet_players(self) -> None:
        """The matches that both sides hold show who is who, so they come before the file's list of players."""
        for theirs in self.reading.matches:
            if ours := self.here.get(theirs.id):
                for place, (our, their) in enumerate(zip(ours.everyone, theirs.everyone, strict=False)):
                    if self._is_same_player(ours, theirs, place):
                        self.matcher.saw(their, our)
        self.matcher.meet_listed()

    def take(self, number: int, theirs: Match) -> None:
        try:
            self._take(number, theirs)
        except Refusal as refusal:
            refusal.at(match=number)
            raise

    def _take(self, number: int, theirs: Match) -> None:
        ours = self.here.get(theirs.id)
        origin = self.reading.origins.get(theirs.id)
        if ours and not ours.deleted:
            self._take_again(number, ours, theirs)
        elif origin and origin.part_of:
            self.report.conflicts.append(Conflict(number, self.here[origin.part_of], theirs))
            if self.on_conflict != "skip":
                self._add(theirs)
        else:
            self.report.added += 1
            if theirs.is_undated:
                self.report.undated += 1
            if ours:
                self.report.restored.append(number)
                self._restore(ours, theirs)
            else:
                self._add(theirs)

    def _take_again(self, number: int, ours: Match, theirs: Match) -> None:
        if self._is_same(ours, theirs):
            self.report.unchanged += 1
            self._take_news(ours, theirs)
        elif self._has_grown(ours, theirs):
            self.report.grown.append(number)
            grown = self._grown(ours, theirs)
            kept = self.half_entered.of(ours) if grown.players == ours.players else None
            self._store(recorded(ours, grown, self.change, is_whole=True), self.reading.drafts.get(ours.id) or kept)
        else:
            self.report.conflicts.append(Conflict(number, ours, theirs))
            if self.on_conflict == "replace":
                self._replace(ours, theirs)
            elif self.on_conflict == "both":
                self._add_copy(theirs)

    def _add(self, theirs: Match, draft: Draft | None = None) -> None:
        match = self._seated(theirs, self.matcher.find)
        is_backup = self.reading.form == "backup"
        if not (match.source or is_backup):
            match = replace(match, source=Source(batch=self.change.id, is_sheet=states_no_rules(self.reading)))
        if not self.is_trial:
            change = self.change.model_copy(update={"kind": "backup"}) if is_backup else self.change
            self._store(brought_in(match, change), draft or self.reading.drafts.get(theirs.id))

    def _add_copy(self, theirs: Match) -> None:
        copy = second_copy(theirs)
        if copy.id not in self.here:
            self._add(copy, self.reading.drafts.get(theirs.id))
        elif self.here[copy.id].deleted:
            self._restore(self.here[copy.id], copy)

    def _restore(self, ours: Match, theirs: Match) -> None:
        if self._is_same(ours, theirs):
            for player in theirs.everyone:
                self.matcher.find(player)
            draft = self.reading.drafts.get(ours.id) or self.half_entered.of(ours)
            self._store(brought_in(replace(ours, deleted=False), self.change), draft)
        else:
            self._replace(ours, theirs)

    def _replace(self, ours: Match, theirs: Match) -> None:
        new = self._seated(theirs, self.matcher.find)
        new = replace(
            new,
            started_at=new.started_at or ours.started_at,
            note=self._note(ours, theirs),
            order=ours.order,
            source=new.source or ours.source,
            distinct_from=ours.distinct_from,
            changes=ours.changes,
        )
        self._store(recorded(ours, new, self.change, is_whole=True), self.reading.drafts.get(theirs.id))
        if not ours.deleted:  # What is overwritten is also kept among the deleted matches.
            aside = replace(ours, id=derived_id(ours.id, "replaced", self.change.id), deleted=True, source=None)
            stays_deleted = self.change.model_copy(update={"after": {"deleted": True}})
            self._store(replace(aside, changes=(stays_deleted,)), self.half_entered.of(ours))

    def _take_news(self, ours: Match, theirs: Match) -> None:
        """The sheets are the same, but the file may know of more taps, a call for one more round, or more history."""
        for player in theirs.everyone:
            self.matcher.find(player)
        draft, ours_draft = self.reading.drafts.get(ours.id), self.half_entered.of(ours)
        if draft and (ours_draft is None or _has_more_taps(draft, ours_draft)):
            self.drafts[ours.id] = draft
            self.report.other_news += 1
        has_history = any(change.kind != "backup" for change in missing_from(ours.changes, theirs.changes))
        if has_history or (theirs.tiebreak and not ours.tiebreak):
            news = combined(ours, [self._seated(theirs, self.matcher.find)])
            self._store(replace(news, tiebreak=theirs.tiebreak), self.drafts.get(ours.id, ours_draft))
            self.report.other_news += 1

    def take_deleted(self, theirs: Match) -> None:
        """A file deletes nothing that is here."""
        if theirs.id not in self.here:
            self._store(self._seated(theirs, self.matcher.recall), self.reading.drafts.get(theirs.id))
            self.report.other_news += 1

    def named_rules(self, here: Iterable[NamedRules]) -> list[NamedRules]:
        """Those to write. As with matches, a file deletes nothing that is here, and replaces only when asked to."""
        ours = {named.key: named for named in here}
        news = []
        for theirs in self.reading.named_rules:
            old = ours.get(theirs.key)
            is_wanted = old is None or (not theirs.deleted and (old.deleted or self.on_conflict == "replace"))
            if is_wanted and old != theirs:
                was = old or replace(theirs, deleted=True)
                before = {"rules": was.written()["rules"], "deleted": was.deleted}
                change = self.change.model_copy(update={"kind": "import" if old else "backup", "before": before})
                news.append(replace(theirs, changes=(*was.changes, change.written())))
        self.report.other_news += len(news)
        return news

    def _seated(self, match: Match, find: Callable[[Player], Player]) -> Match:
        """With the players here in place of the file's."""
        self.last_undated = max(self.last_undated + 1, match.order)
        recall = self.matcher.recall
        match = replace(
            with_dealers(with_lines(match)),
            everyone=tuple(map(find, match.everyone)),
            earlier=tuple(replace(version, players=tuple(map(recall, version.players))) for version in match.earlier),
            played_at=match.played_at or match.started_at,
            order=(match.order or self.last_undated) if match.is_undated else 0,
        )
        if len(set(match.everyone)) < len(match.everyone) and not match.deleted:
            check_names(match.everyone)  # Refuses the two who were taken for one player.
        return match

    def _grown(self, ours: Match, theirs: Match) -> Match:
        if self._is_redated(ours, theirs):
            ours = replace(ours, started_at=theirs.started_at, played_at=theirs.started_at)
        entries = list(ours.entries)
        is_backup = self.reading.form == "backup"
        for entry in theirs.entries[len(entries) :]:
            keeps_line = isinstance(entry, LineUp) or (is_backup and entry.line > ours.last_line)
            entries.append(entry if keeps_line else entry.model_copy(update={"line": 0}))
        grown = replace(
            ours,
            everyone=(*ours.everyone, *map(self.matcher.find, theirs.everyone[len(ours.everyone) :])),
            entries=tuple(entries),
            played_at=theirs.played_at or ours.played_at,
            source=theirs.source or ours.source,
            **{key: getattr(theirs, key) for key in ("ending", "opening", "dealer", "tiebreak", "winner")},
        )
        grown.check_players()
        return without_stale_tie(with_dealers(with_lines(grown)))

    def _note(self, ours: Match, theirs: Match) -> str:
        """A sheet has no notes, so it cannot disagree about one."""
        return ours.note if self.reading.is_sheet else theirs.note

    def _is_same_player(self, ours: Match, theirs: Match, place: int) -> bool:
        their = theirs.everyone[place]
        if self.matcher.is_same(their, ours.everyone[place]):
            return True
        if their.id:
            return False
        # A bare name may have been changed here since the file came in.
        source = ours.source or Source()
        if source.players:
            return name_key(their.name) in map(name_key, source.players[place : place + 1])
        return source.names in ("", names_mark(theirs.everyones_names))

    def _are_same_people(self, ours: Match, theirs: Match) -> bool:
        places = range(min(len(ours.everyone), len(theirs.everyone)))
        return all(self._is_same_player(ours, theirs, place) for place in places)

    def _is_same(self, ours: Match, theirs: Match) -> bool:
        theirs_said = contents(theirs) | {"note": self._note(ours, theirs)}
        if self.reading.is_sheet:  # Nor can it disagree about who won a tie.
            theirs_said["winner"] = ours.winner if theirs.winner is None else theirs.winner
        is_alike = contents(ours) == theirs_said
        return is_alike and not self._is_redated(ours, theirs) and self._are_same_people(ours, theirs)

    def _is_redated(self, ours: Match, theirs: Match) -> bool:
        """Whether the file gives another date. One that it gave before may have been put right here since."""
        began, here = theirs.started_at, ours.started_at
        if not began or (here and here.date() == began.date()):
            return False
        is_far = not here or abs(here - began) >= SAME_DAY
        if theirs.id not in self.reading.origins or began.date() == self.reading.day:
            return is_far
        day = theirs.source.day if theirs.source else ""
        if ours.source and ours.source.players:
            return bool(day) and day != ours.source.day
        # Earlier releases kept no day. A time with microseconds is when release 1.1 imported an undated match.
        return is_far and bool(day and here and not here.microsecond)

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

    def _store(self, match: Match, draft: Draft | None) -> None:
        if not self.is_trial:
            self.writer.add(match)
            if draft or match.id in self.here:
                self.drafts[match.id] = draft


def _has_more_taps(theirs: Draft, ours: Draft) -> bool:
    mine, others = ours.entered.model_dump(mode="json"), theirs.entered.model_dump(mode="json")
    return mine != others and _is_within(mine, others)


def _is_within(ours: Any, theirs: Any) -> bool:
    """Whether everything that is entered in one draft is entered in the other."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return all(_is_within(value, theirs.get(key)) for key, value in ours.items())
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) <= len(theirs) and all(map(_is_within, ours, theirs))
    return ours is None or ours is False or bool(ours == theirs)
