"""Matches in and out: the one import, which is all or nothing, and the exports."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import Literal

from scorekeeper.formats.backup import match_in_backup, write_backup
from scorekeeper.formats.document import Written
from scorekeeper.formats.json_text import check_bulk
from scorekeeper.formats.own_csv import write_csv
from scorekeeper.formats.reading import LARGEST_EXPORT, LARGEST_FILE, MOST_MATCHES, Reading, Steps, check_size
from scorekeeper.formats.sheets.grid import MOST_LINES
from scorekeeper.games.names import name_key
from scorekeeper.importing.plan import ImportPlan, OnConflict, Report, second_copy
from scorekeeper.importing.player_matching import PlayerMatcher
from scorekeeper.importing.recognition import recognised
from scorekeeper.match.changes import new_change
from scorekeeper.match.match import Match
from scorekeeper.refusal import Illegal, Malformed, Refusal
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import Offload, in_slices
from scorekeeper.services.protocol import Role
from scorekeeper.store import imports
from scorekeeper.store.changes import day_of
from scorekeeper.store.database import Database
from scorekeeper.store.documents import DamagedMatch, StoredMatch, former_ids, revisions, stored_matches
from scorekeeper.store.drafts import StoredDrafts, drop_drafts, write_draft
from scorekeeper.store.listing import Summary, last_undated, match_ids, summary_of
from scorekeeper.store.named_rules import all_named, write_named
from scorekeeper.store.players import PlayerDirectory, people, player_documents, player_records
from scorekeeper.store.settings import own_player

Format = Literal["json", "csv"]
Progress = Callable[[float], None]
LONGEST_FILE_NAME = 100


class Transfer:
    def __init__(self, live: LiveState, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
        self._live = live
        self._keys = keys
        self._offload = offload
        self._now = now
        self.left_out: list[Summary] = []
        """The damaged matches that the last export had to leave out. Whoever exports must say so."""

    async def take_in(
        self,
        key: str,
        reading: Reading,
        on_conflict: OnConflict = "skip",
        progress: Progress = lambda _: None,
        *,
        who: Mapping[str, str] | None = None,
        trial: bool = False,
        file_name: str = "",
    ) -> Report:
        """Store a file's matches in one transaction, as one change. A trial only reports what would happen.

        `who` gives a player's id, or `SOMEONE_NEW`, for the keys of any of a trial's arrivals.
        """
        self._keys.require(key, Role.OWNER)
        if reading.question and not trial:
            raise reading.question
        db = self._live.db
        change = new_change("import", self._now(), own_player(db))
        change = change.model_copy(update={"file": file_name[:LONGEST_FILE_NAME].encode(errors="replace").decode()})
        reading = _under_present_ids(reading, former_ids(db))
        players_before = player_documents(db)
        matcher = PlayerMatcher(db, reading.player_records, who or {}, change)
        stored = stored_matches(db, _ids_to_compare(db, reading), matcher.directory)
        here: dict[str, Match] = {}
        await in_slices(self._offload, _read_into(here, stored), lambda _: None)
        if reading.origins:
            reading = await in_slices(self._offload, recognised(reading, list(here.values())), lambda _: None)
        if on_conflict == "both":
            copies = [second_copy(match).id for match in reading.matches if match.id in here]
            stored += stored_matches(db, copies, matcher.directory)
            await in_slices(self._offload, _read_into(here, stored), lambda _: None)
        plan = ImportPlan(reading, change, matcher, on_conflict, here, StoredDrafts(db), last_undated(db), trial)
        await in_slices(self._offload, _carry_out(plan), progress)
        named = plan.named_rules(all_named(db))
        if not trial:
            async with db.change():
                self._keys.require(key, Role.OWNER)
                expected = {each.id: each.revision for each in stored}
                ids = [*expected, *(match.id for match in (*reading.matches, *reading.deleted))]
                if revisions(db, ids) != expected or not players_before.items() <= player_documents(db).items():
                    raise Refusal("database-busy", path=db.path)
                plan.writer.players = matcher.records
                plan.writer.write(db)
                write_named(db, named)
                drop_drafts(db, plan.drafts)
                for match_id, draft in plan.drafts.items():
                    if draft:
                        write_draft(db, match_id, draft)
            self._live.reload()
        return replace(
            plan.report,
            change_id=change.id,
            other_news=plan.report.other_news + len(matcher.records),
            arrivals=matcher.unknown,
            namesakes=matcher.namesakes,
            renamed=matcher.renamed,
        )

    async def _of_a_group(self) -> tuple[list[Match], list[dict[str, str]]]:
        """What a group's backup has as well: more deleted matches, and its records."""
        return [], []

    async def export(self, key: str, form: Format) -> str:
        """It refuses to write what could not be read again. One damaged match does not stop it: see `left_out`."""
        self._keys.require(key, Role.OWNER)
        db = self._live.db
        damaged: list[str] = []
        text = await (self._backup(damaged) if form == "json" else self._csv(damaged))
        self.left_out = [summary_of(db, match_id) for match_id in damaged]
        return text

    async def _csv(self, damaged: list[str]) -> str:
        db = self._live.db
        stored = stored_matches(db, match_ids(db), PlayerDirectory(db, as_typed=True))
        told_apart = PlayerDirectory(db)

        def with_distinct_names(match: Match) -> Match:
            if len(set(map(name_key, match.everyones_names))) == len(match.everyone):
                return match
            return replace(match, everyone=told_apart.seated([player.recorded_id for player in match.everyone]))

        def write() -> str:
            text = write_csv(map(with_distinct_names, _readable(stored, damaged)))
            is_many = text.count("\n") > MOST_LINES or len(stored) > MOST_MATCHES
            if is_many or len(text.encode("utf-8-sig")) > LARGEST_EXPORT:
                raise Illegal("export-too-large", rows=MOST_LINES, limit=LARGEST_EXPORT // 2**20)
            return text

        return await self._offload(write)

    async def _backup(self, damaged: list[str]) -> str:
        db = self._live.db
        other_versions, group = await self._of_a_group()
        directory = PlayerDirectory(db, as_typed=True)
        drafts = StoredDrafts(db)
        kept = _readable(stored_matches(db, match_ids(db), directory), damaged)
        deleted = _readable(stored_matches(db, match_ids(db, deleted=True), directory), damaged)
        players, former = _player_lists(db)
        lists: dict[str, Iterable[Written]] = {
            "players": players,
            "matches": (match_in_backup(match, drafts.of(match)) for match in kept),
            "deleted": (match_in_backup(match, drafts.of(match)) for match in chain(deleted, other_versions)),
            "named_rules": [named.written() for named in reversed(all_named(db))],
        }
        lists |= {key: items for key, items in (("former_players", former), ("group", group)) if items}

        def write() -> str:
            text = write_backup(lists)
            try:
                check_size(len(text.encode()))
                check_bulk(text)
            except Malformed:
                raise Illegal("backup-too-large", limit=LARGEST_FILE // 2**20, path=db.path) from None
            return text

        return await self._offload(write)


def _player_lists(db: Database) -> tuple[list[Written], list[Written]]:
    """The players that the app lists, and those who were merged or removed."""
    players: list[Written] = []
    former: list[Written] = []
    persons = people(db)
    for player_id, record in player_records(db).items():
        is_former = persons[player_id].merged_into or persons[player_id].is_removed
        (former if is_former else players).append({"id": player_id, **record.written()})
    return players, former


def _readable(stored: Iterable[StoredMatch], damaged: list[str]) -> Iterator[Match]:
    """One at a time: years of matches at once would fill a phone's memory."""
    for each in stored:
        try:
            yield each.read()
        except DamagedMatch:
            damaged.append(each.id)


def _under_present_ids(reading: Reading, present: Mapping[str, str]) -> Reading:
    """A CSV of release 1 lacks a first line-up that played nothing, so its match has the second one's id."""
    taken = {match.id for match in reading.matches}
    matches = []
    for match in reading.matches:
        if match.id in present and present[match.id] not in taken:
            match = replace(match, id=present[match.id])
            taken.add(match.id)
        matches.append(match)
    return replace(reading, matches=matches)


def _ids_to_compare(db: Database, reading: Reading) -> list[str]:
    """The matches here that the file's might be."""
    ids = [match.id for match in (*reading.matches, *reading.deleted)]
    if not reading.origins:
        return ids
    dates = [origin.dated for origin in reading.origins.values()]
    slots = [origin.slot for origin in reading.origins.values()]
    # With no date, or with every date put right, only the scores can show which import it is an edition of.
    earlier = imports.imported_with(db, [*ids, *slots]) + imports.imported_on(db, map(day_of, dates))
    return [*ids, *(earlier if earlier and all(dates) else [*earlier, *imports.imported_on(db, None)])]


def _read_into(here: dict[str, Match], stored: Iterable[StoredMatch]) -> Steps[None]:
    """A damaged match is left out, so that the file's takes its place."""
    for each in stored:
        if each.id not in here:
            with suppress(DamagedMatch):
                here[each.id] = each.read()
            yield 0


def _carry_out(plan: ImportPlan) -> Steps[None]:
    plan.meet_players()
    for number, match in enumerate(plan.reading.matches, 1):
        plan.take(number, match)
        yield number / len(plan.reading.matches)
    for match in plan.reading.deleted:
        plan.take_deleted(match)
        yield 1
