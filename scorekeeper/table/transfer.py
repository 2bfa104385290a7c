"""Matches in and out: an import that is all or nothing, and exports."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from scorekeeper.match.entries import write_entry
from scorekeeper.match.parts import apart, joined
from scorekeeper.refusal import Illegal, Malformed
from scorekeeper.sheets.grid import MOST_LINES
from scorekeeper.sheets.match_file import check_bulk, write_backup
from scorekeeper.sheets.own_csv import write_csv
from scorekeeper.sheets.reading import LARGEST_EXPORT, LARGEST_FILE, MOST_MATCHES, Reading, check_size
from scorekeeper.store.drafts import drop_drafts
from scorekeeper.store.imports import earlier_imports
from scorekeeper.store.listing import match_ids
from scorekeeper.store.logs import StoredLog, last_parts, stored_logs
from scorekeeper.store.players import add_players, merge_players, merged_ids, recent_players
from scorekeeper.table.intake import Intake, OnConflict, Report, second_copy
from scorekeeper.table.keys import Keys, Role
from scorekeeper.table.live import Live
from scorekeeper.table.offload import Offload
from scorekeeper.table.recognition import recognised
from scorekeeper.table.roster import Roster

Format = Literal["json", "csv"]
Progress = Callable[[float], None]


def _revisions(log: StoredLog | None) -> dict[str, int]:
    return {log.id: len(log.events), **_revisions(log.earlier)} if log else {}


class Transfer:
    def __init__(self, live: Live, keys: Keys, offload: Offload, now: Callable[[], datetime]) -> None:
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
    ) -> Report:
        """Store a file's matches in one transaction. A trial only reports what would happen.

        `who` gives a player's id, or `SOMEONE_NEW`, for the keys of any of a trial's arrivals.
        """
        self._keys.require(key, Role.OWNER)
        db, now = self._live.db, self._now()
        reading = await self._recognised(reading) if reading.origins else reading
        roster, matches = Roster(recent_players(db), merged_ids(db), who or {}), joined(reading.matches)
        copies = await self._offload(lambda: [*map(second_copy, matches)]) if on_conflict == "both" else []
        last = last_parts(db, [part.id for match in (*matches, *copies) for part in match.parts])
        stored = stored_logs(db, list(last.values()))
        numbers = {match.id: number for number, match in enumerate(reading.matches, 1)}

        def prepare() -> Intake:
            here = {log.id: log.fold().match for log in stored}
            revisions = {part: revision for log in stored for part, revision in _revisions(log).items()}
            intake = Intake(
                reading, roster, on_conflict, {part: here[whole] for part, whole in last.items()}, revisions
            )
            intake.meet_players(matches)
            for done, match in enumerate(matches, 1):
                # Undated matches keep the file's order.
                intake.take(numbers[match.id], match, now + timedelta(microseconds=done))
                progress(done / len(matches))
            return intake

        intake = await self._offload(prepare)
        if not trial:
            # A match that changed meanwhile has used its next revision, so this fails whole.
            async with db.change():
                self._keys.require(key, Role.OWNER)
                add_players(db, [*roster.newcomers, *roster.aliases])
                for alias, player in roster.aliases.items():
                    merge_players(db, alias.id, player.id)
                intake.rows.write(db)
                drop_drafts(db, intake.overwritten)
            self._live.reload()
        return replace(intake.report, arrivals=roster.arrivals, namesakes=roster.namesakes, renamed=roster.renamed)

    async def _recognised(self, reading: Reading) -> Reading:
        ids = [*reading.origins, *(origin.slot for origin in reading.origins.values())]
        unknown = (match for match in reading.matches if match.id in reading.origins)
        openings = (write_entry(match.game, match.entries[0]) if match.entries else None for match in unknown)
        imports = earlier_imports(self._live.db, ids, openings)
        return await self._offload(lambda: recognised(reading, imports)) if imports else reading

    async def put_back(self, key: str, report: Report) -> None:
        """Undo what an import replaced or lengthened. The imported versions go among the deleted matches in turn."""
        await self.take_in(key, Reading("backup", [part for old in report.replaced for part in apart(old)]), "replace")

    async def export(self, key: str, form: Format) -> str:
        """It refuses to write what could not be read again."""
        self._keys.require(key, Role.OWNER)
        db = self._live.db
        players, stored = recent_players(db), stored_logs(db, match_ids(db))
        matches = (part for log in stored for part in apart(log.fold().match))

        def as_csv() -> str:
            text = write_csv(matches)
            is_many = text.count("\n") > MOST_LINES or sum(map(len, map(_revisions, stored))) > MOST_MATCHES
            if is_many or len(text.encode("utf-8-sig")) > LARGEST_EXPORT:
                raise Illegal("export-too-large", rows=MOST_LINES, limit=LARGEST_EXPORT // 2**20)
            return text

        def as_backup() -> str:
            text = write_backup(players, matches)
            try:
                check_size(len(text.encode()))
                check_bulk(text)
            except Malformed:
                raise Illegal("backup-too-large", limit=LARGEST_FILE // 2**20, path=db.path) from None
            return text

        return await self._offload(as_backup if form == "json" else as_csv)
