"""Matches in and out: an import that is all or nothing, and exports."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import Literal

from scorekeeper.formats.backup import write_backup
from scorekeeper.formats.identity import names_mark
from scorekeeper.formats.json_text import check_bulk
from scorekeeper.formats.own_csv import write_csv
from scorekeeper.formats.reading import LARGEST_EXPORT, LARGEST_FILE, MOST_MATCHES, Reading, Steps, check_size
from scorekeeper.formats.sheets.grid import MOST_LINES
from scorekeeper.games.named import NamedRules
from scorekeeper.importing.plan import ImportPlan, OnConflict, Report, second_copy
from scorekeeper.importing.player_matching import PlayerMatcher
from scorekeeper.importing.recognition import recognised
from scorekeeper.match.draft import Draft, is_blank
from scorekeeper.match.entries import figures
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal, Malformed
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import Offload, in_slices
from scorekeeper.services.protocol import Role
from scorekeeper.store.drafts import drop_drafts, write_draft, written_drafts
from scorekeeper.store.imports import earlier_imports
from scorekeeper.store.listing import last_undated, match_ids
from scorekeeper.store.logs import StoredLog, former_ids, stored_logs
from scorekeeper.store.named_rules import all_named, write_named
from scorekeeper.store.players import add_players, appearances, merge_players, merged_ids, recent_players, remove_player

Format = Literal["json", "csv"]
Progress = Callable[[float], None]


def _drafts(matches: Iterable[Match], written: Mapping[str, tuple[bool, str]]) -> dict[str, Draft]:
    """Those with anything in them."""
    found = ((match, written[match.id]) for match in matches if match.id in written)
    drafts = ((match, Draft(match.game.draft_type.model_validate_json(body), tie)) for match, (tie, body) in found)
    return {match.id: draft for match, draft in drafts if draft.tiebreak or not is_blank(draft, match)}


def _news_of(theirs: Iterable[NamedRules], ours: Iterable[NamedRules], on_conflict: OnConflict) -> list[NamedRules]:
    """As with matches, a file deletes nothing that is here, and replaces only when asked to."""
    kept = {each.key for each in ours if not each.deleted}
    return [each for each in theirs if each.key not in kept or (on_conflict == "replace" and not each.deleted)]


def _under_present_ids(reading: Reading, present: Mapping[str, str]) -> Reading:
    """A CSV of release 1 lacks a first line-up that played nothing, so its match has the second one's id."""
    matches, taken = [], {match.id for match in reading.matches}
    for match in reading.matches:
        if match.id in present and present[match.id] not in taken:
            match = replace(match, id=present[match.id])
            taken.add(match.id)
        matches.append(match)
    return replace(reading, matches=matches)


class Transfer:
    def __init__(self, live: LiveState, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._live = live
        self._keys = keys
        self._offload = offload
        self._now = now

    async def take_in(
        self,
        key: str,
        reading: Reading,
        on_conflict: OnConflict = "skip",
        progress: Progress = lambda _: None,
        *,
        who: Mapping[str, str] | None = None,
        trial: bool = False,
        undoing: Report | None = None,
    ) -> Report:
        """Store a file's matches in one transaction. A trial only reports what would happen.

        `who` gives a player's id, or `SOMEONE_NEW`, for the keys of any of a trial's arrivals.
        """
        self._keys.require(key, Role.OWNER)
        if reading.question and not trial:
            raise reading.question
        db = self._live.db
        reading = await self._recognised(reading) if reading.origins else reading
        reading = _under_present_ids(reading, former_ids(db))
        matcher, matches = PlayerMatcher(recent_players(db), merged_ids(db), who or {}), reading.matches
        copies = await self._offload(lambda: [*map(second_copy, matches)]) if on_conflict == "both" else []
        undone = undoing or Report()
        stored = stored_logs(db, [*(match.id for match in (*matches, *copies, *reading.deleted)), *undone.new])
        written, undated = written_drafts(db), last_undated(db)

        def prepare() -> Steps[ImportPlan]:
            here, revisions = {}, {log.id: len(log.events) for log in stored}
            for log in stored:
                here[log.id] = log.fold().match
                yield 0
            drafts = _drafts(here.values(), written)
            plan = ImportPlan(reading, matcher, on_conflict, here, revisions, drafts, undated, trial)
            plan.meet_players()
            for number, match in enumerate(matches, 1):
                plan.take(number, match)
                yield number / len(matches)
            for match in reading.deleted:
                plan.take_deleted(match)
            for match_id in undone.new:
                plan.withdraw(match_id)
                yield 0
            return plan

        plan = await in_slices(self._offload, prepare(), progress)
        if not trial:
            # A match that changed meanwhile has used its next revision, so this fails whole.
            async with db.change():
                self._keys.require(key, Role.OWNER)
                add_players(db, [*matcher.newcomers, *matcher.aliases])
                add_players(db, matcher.departed.values(), removed=True)
                for alias, player in matcher.aliases.items():
                    merge_players(db, alias.id, player.id)
                plan.rows.write(db)
                for player in undone.newcomers:
                    if not appearances(db, player.id):
                        remove_player(db, player.id)
                ours = {each.key: each for each in all_named(db)}
                named = _news_of(reading.named_rules, ours.values(), on_conflict)
                plan.report.named_before = [ours.get(each.key, replace(each, deleted=True)) for each in named]
                write_named(db, [*named, *undone.named_before])
                drop_drafts(db, list(plan.drafts))
                for match_id, draft in plan.drafts.items():
                    if draft:
                        write_draft(db, match_id, draft)
            self._live.reload()
        plan.report.newcomers = list(matcher.newcomers)
        return replace(plan.report, arrivals=matcher.arrivals, namesakes=matcher.namesakes, renamed=matcher.renamed)

    async def _recognised(self, reading: Reading) -> Reading:
        ids = [*reading.origins, *(origin.slot for origin in reading.origins.values())]
        unknown = (match for match in reading.matches if match.id in reading.origins)
        firsts = (figures(match.game, match.entries[0]) if match.entries else {} for match in unknown)
        openings = [next((value for value in first.values() if isinstance(value, list)), None) for first in firsts]
        marks = {names_mark(names) for names in {match.everyones_names for match in reading.matches}}
        imports = earlier_imports(self._live.db, ids, openings, list(marks))
        return await self._offload(lambda: recognised(reading, imports)) if imports else reading

    async def put_back(self, key: str, report: Report) -> None:
        """Undo an import as a whole. What it brought goes among the deleted matches."""
        await self.take_in(key, Reading("backup", report.replaced), "replace", undoing=report)

    async def _of_a_group(self) -> tuple[list[Match], list[dict[str, str]]]:
        """What a group's backup has as well: more deleted matches, and its records."""
        return [], []

    async def export(self, key: str, form: Format) -> str:
        """It refuses to write what could not be read again."""
        self._keys.require(key, Role.OWNER)
        db, (rivals, group) = self._live.db, await self._of_a_group() if form == "json" else ([], [])
        players, stored = recent_players(db), stored_logs(db, match_ids(db))
        gone, written, named = stored_logs(db, match_ids(db, deleted=True)), written_drafts(db), all_named(db)[::-1]

        def as_csv() -> str:
            text = write_csv(log.fold().match for log in stored)
            is_many = text.count("\n") > MOST_LINES or len(stored) > MOST_MATCHES
            if is_many or len(text.encode("utf-8-sig")) > LARGEST_EXPORT:
                raise Illegal("export-too-large", rows=MOST_LINES, limit=LARGEST_EXPORT // 2**20)
            return text

        def folded(logs: Iterable[StoredLog], drafts: dict[str, Draft]) -> Iterator[Match]:
            """One at a time, each with its draft noted: years of matches at once would fill a phone's memory."""
            for log in logs:
                drafts |= _drafts([match := log.fold().match], written)
                yield match

        def as_backup() -> str:
            drafts: dict[str, Draft] = {}
            deleted = chain(folded(gone, drafts), rivals)
            text = write_backup(players, folded(stored, drafts), deleted, drafts, named, group)
            try:
                check_size(len(text.encode()))
                check_bulk(text)
            except Malformed:
                raise Illegal("backup-too-large", limit=LARGEST_FILE // 2**20, path=db.path) from None
            return text

        return await self._offload(as_backup if form == "json" else as_csv)
