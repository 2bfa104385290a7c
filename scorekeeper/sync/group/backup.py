"""A group's backup. It also holds the group's records, so that importing it there is the same merge as any other."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.formats.reading import Reading, derived_id
from scorekeeper.importing.plan import OnConflict, Report
from scorekeeper.match.match import Match
from scorekeeper.refusal import Malformed
from scorekeeper.services.container import Services
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import Role
from scorekeeper.services.transfer import Progress, Transfer
from scorekeeper.store.drafts import write_draft
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.digest import MATCH
from scorekeeper.sync.group.record_store import RecordStore
from scorekeeper.sync.group.records import Record

PARCEL = 250


class GroupTransfer(Transfer):
    def __init__(self, services: Services, group: str, record_store: RecordStore) -> None:
        super().__init__(services.live, services.keys, services.offload, services.now)
        self._group, self._record_store = group, record_store

    async def _of_a_group(self) -> tuple[list[Match], list[dict[str, str]]]:
        """Outside the group, a version that does not count is one more deleted match."""
        record_store, parcels = self._record_store, []
        await record_store.record()
        keys = [key for key, _ in record_store.lacked_by({})]
        while parcel := wire.parcel_of(record_store.records(keys), PARCEL):
            (piece,) = wire.pieces(
                wire.packed(phone=record_store.phone, records=record_store.with_players(parcel)), wire.LARGEST
            )
            parcels.append({"id": self._group, "records": b64encode(piece).decode()})
            keys = keys[len(parcel) :]
            await rest()
        conflicts = (
            each for match_id in record_store.in_conflict() for each in [*record_store.versions(match_id).items()][1:]
        )
        return [replace(match, id=derived_id(match.id, name), deleted=True) for name, (match, _) in conflicts], parcels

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
        parcels = [parcel["records"] for parcel in reading.group if parcel["id"] == self._group]
        if not parcels:
            return await super().take_in(key, reading, on_conflict, progress, who=who, trial=trial, file_name=file_name)
        self._keys.require(key, Role.OWNER)
        record_store, news = self._record_store, dict[str, bool]()
        await record_store.record()
        for number, parcel in enumerate(parcels, 1):  # A damaged file changes nothing, so all of it is checked first.
            await record_store.checked(records := records_in(parcel))
            news |= record_store.news_in(records)
            progress(number / len(parcels) / (1 if trial else 2))
        for number, parcel in enumerate(() if trial else parcels, 1):
            await record_store.merge(records_in(parcel), is_shared=False)
            progress((1 + number / len(parcels)) / 2)
        if not trial:
            async with self._live.db.change():
                for match in (match for match in reading.matches if match.id in reading.drafts):
                    if news.get(MATCH + match.id) and self._live.snapshot(match.id).match.seats == match.seats:
                        write_draft(self._live.db, match.id, reading.drafts[match.id])
            self._live.reload()
        found = [news.get(MATCH + match.id) for match in reading.matches]
        return Report(added=found.count(True), unchanged=found.count(None), merged=len(news))


def records_in(written: str) -> dict[str, Record]:
    try:
        body = wire.Pieces().add(b64decode(written, validate=True))
        return wire.unpacked(body or b"").held()
    except (ValueError, Malformed):
        raise Malformed("group-backup-damaged") from None
