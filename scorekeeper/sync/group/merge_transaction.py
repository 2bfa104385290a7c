"""One transaction on a group's database, which keeps its records and its matches and players saying the same.

What has been done on this phone is recorded before anything from elsewhere is merged. `finish` then writes the players
and matches afresh from whichever records have changed.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from scorekeeper.formats.document import write_document
from scorekeeper.match.changes import Change, missing_from
from scorekeeper.match.duplicates import last_copy_restored
from scorekeeper.match.match import Match
from scorekeeper.match.recording import with_facts
from scorekeeper.refusal import Refusal
from scorekeeper.store import records as stored
from scorekeeper.store.database import Database
from scorekeeper.store.documents import DamagedMatch, stored_matches
from scorekeeper.store.drafts import drop_drafts
from scorekeeper.store.named_rules import write_named
from scorekeeper.store.players import PlayerDirectory, people, player_documents, player_record
from scorekeeper.store.settings import own_player
from scorekeeper.store.writer import Writer, write_player
from scorekeeper.sync.group import digest
from scorekeeper.sync.group.bodies import body_of, document_in, read_body, with_known_players
from scorekeeper.sync.group.digest import MATCH, PLAYER, RULES
from scorekeeper.sync.group.named_rules import recorded, unrecorded_rules
from scorekeeper.sync.group.people import player_in, proved_the_same
from scorekeeper.sync.group.records import Body, Record, Version, hash_of, merged, written
from scorekeeper.sync.group.resolve import Resolution, resolve

OTHER_VERSIONS = "versions"
"""In the change that keeps one version of a match, the key for those that did not count until then."""
Parsed = Mapping[tuple[str, str], Match]
"""Versions that have been read already, by record key and version name."""


def record_at(db: Database, key: str) -> Record:
    return tuple(Version(*version) for version in stored.read_record(db, key))


class MergeTransaction:
    def __init__(self, db: Database, phone: str, writer: str, parsed: Parsed, recorded_players: dict[str, str]) -> None:
        self.recorded_players = recorded_players
        """The players' stored documents, as far as they are known to match their records."""
        self.buckets: set[str] = set()
        """Those whose hashes have changed."""
        self.rewritten: dict[str, Change | None] = {}
        """Matches that have changed, each with the latest listed change that came with it."""
        self.touched: set[str] = set()
        """Matches that another phone has begun or ceased to score, or whose conflicts have changed."""
        self.has_news_of_all = False
        """Whether anything has changed that any match's screen may show, such as a name."""
        self._db = db
        self._phone = phone
        self._writer = writer
        self._parsed = dict(parsed)
        self._arrived_players: set[str] = set()
        self._to_resolve: dict[str, Record] = {}
        self._people_before = people(db)

    @cached_property
    def _directory(self) -> PlayerDirectory:
        return PlayerDirectory(self._db)

    def record_players(self) -> None:
        documents = player_documents(self._db)
        for player_id, document in documents.items():
            if document != self.recorded_players.get(player_id):
                here, record = player_record(self._db, player_id), record_at(self._db, PLAYER + player_id)
                if not record or here != player_in(record):
                    self.write(PLAYER + player_id, here.written())
                    self._arrived_players.add(player_id)
        self.recorded_players = documents

    def record_rules(self) -> None:
        for key, body in unrecorded_rules(self._db).items():
            self.write(key, body)

    def record_match(self, match_id: str) -> None:
        """Write a version for what has been done to a match on this phone, if that is anything."""
        stored.set_recorded(self._db, [match_id])
        here = self.here(match_id)
        if here is None:
            return
        record = record_at(self._db, MATCH + match_id)
        document = write_document(here)
        if len(record) > 1:
            _, shown, conflicts, scorer = self.resolution(match_id, record)
            is_news = document != write_document(shown)
        else:  # The usual case, in which no version need be read.
            conflicts = ()
            scorer = record[0].scorer if record else ""
            is_news = not record or document != document_in(record[0].body)
        if is_news:
            self._write_version(here, record, conflicts, scorer)
            self._reopen_conflicts(here, record)

    def here(self, match_id: str) -> Match | None:
        with suppress(DamagedMatch):
            return next((each.read() for each in stored_matches(self._db, [match_id], self._directory)), None)
        return None

    def resolution(self, match_id: str, record: Record) -> Resolution:
        return resolve(record, lambda version: self.read(match_id, version))

    def read(self, match_id: str, version: Version) -> Match:
        key = MATCH + match_id, version.name
        if key not in self._parsed:
            self._parsed[key] = read_body(match_id, version.body)
        return with_known_players(self._parsed[key], self._directory.seated)

    def write_match(self, match: Match, *, takes_over: bool = False, settles: bool = False) -> None:
        """Write a version of this phone's. Unless it `settles` them, any conflicts stay."""
        record = record_at(self._db, MATCH + match.id)
        _, _, conflicts, scorer = self.resolution(match.id, record)
        self._write_version(match, record, conflicts, "" if takes_over else scorer, settles=settles)

    def _write_version(
        self, match: Match, record: Record, conflicts: Record, scorer: str, *, settles: bool = False
    ) -> None:
        """If `scorer` is empty, this phone becomes the scorer."""
        lead = max((version.lead for version in record), default=0)
        if record and (conflicts or (match.is_open and not scorer)):
            lead += 1  # So that this version counts, and not one that diverges from it.
        seen = [version for version in record if settles or version not in conflicts]
        scorer = (scorer or self._phone) if match.is_open else ""
        after = written(record, seen, self._writer, body_of(match, own_player(self._db)), lead, scorer)
        self._parsed |= {(MATCH + match.id, version.name): match for version in after if version not in record}
        self._store(MATCH + match.id, after, is_shared=False)

    def _reopen_conflicts(self, here: Match, before: Record) -> None:
        """Undoing the choice of a version brings back the others, and so the question."""
        if not before:
            return
        known = {change["id"] for version in before for change in version.body.get("changes", ())}
        undone = {change_id for change in here.changes if change.id not in known for change_id in change.undoes}
        lead = max(version.lead for version in before) - 1
        for change in here.changes:
            if change.id not in undone or change.kind != "kept-version":
                continue
            for written_by, facts in change.after.get(OTHER_VERSIONS, ()):
                with suppress(Refusal, LookupError):
                    other = with_facts(here, facts, self._directory.seated)
                    record = record_at(self._db, MATCH + here.id)
                    after = written(record, before, self._writer, body_of(other, written_by), max(0, lead))
                    self._store(MATCH + here.id, after, is_shared=False)

    def write(self, key: str, body: Body) -> None:
        """Write a version of anything but a match."""
        record = record_at(self._db, key)
        lead = max((version.lead + 1 for version in record), default=0)
        self._store(key, written(record, record, self._writer, body, lead), is_shared=False)

    def merge(self, key: str, theirs: Record, *, is_shared: bool) -> None:
        """Take in another phone's record. Players must come before the matches that they sit in."""
        if key.startswith(MATCH) and stored.is_unrecorded(self._db, key.removeprefix(MATCH)):
            self.record_match(key.removeprefix(MATCH))
        ours = record_at(self._db, key)
        after = merged(ours, theirs)
        is_shared = is_shared and hash_of(key, after) == hash_of(key, theirs)
        if after == ours:
            if is_shared:
                stored.set_shared(self._db, "key", [key])
            return
        self._store(key, after, is_shared=is_shared)
        if key.startswith(PLAYER):
            self._arrived_players.add(key.removeprefix(PLAYER))
        elif key.startswith(RULES) and (named := recorded(self._db, key)):
            write_named(self._db, [named])

    def resolve_again(self, keys: Iterable[str]) -> None:
        """For records of several versions, when who is who has changed, or the way that they are compared."""
        for key in keys:
            record = record_at(self._db, key)
            if len(record) > 1 and not stored.is_unrecorded(self._db, key.removeprefix(MATCH)):
                self._to_resolve[key.removeprefix(MATCH)] = record

    def refile(self, bucket: str) -> None:
        """Move the records that no longer belong in a bucket."""
        for key, _hash in stored.hashes_in(self._db, bucket):
            record = record_at(self._db, key)
            row = stored.record_row(self._db, key)
            if row and digest.bucket_of(key, record) != bucket:
                self._store(key, record, is_shared=row.is_shared)

    def _store(self, key: str, record: Record, *, is_shared: bool) -> None:
        old = stored.record_row(self._db, key)
        row = stored.RecordRow(key, digest.bucket_of(key, record), hash_of(key, record), is_shared)
        if old:
            row = row._replace(scorer=old.scorer, conflicts=old.conflicts)
        self.buckets |= {row.bucket, (old or row).bucket}
        stored.write_record(self._db, row, record)
        if key.startswith(MATCH):
            self._to_resolve[key.removeprefix(MATCH)] = record
        elif not key.startswith(PLAYER):
            self.has_news_of_all = True

    def finish(self) -> None:
        """Bring the players and the matches up to the records."""
        if self._arrived_players:
            self._write_players()
        self._join_proved_players()
        if self._to_resolve:
            self._write_matches()
        before, after = self._people_before, people(self._db)
        self.has_news_of_all |= before != after
        parted = [player for player in before if before[player].merged_into not in (None, after[player].merged_into)]
        # Versions that differed only in their players may now be the same, or the other way about.
        if parted or any(map(self._was_parted, self._arrived_players)):
            self.resolve_again(stored.keys_from(self._db, MATCH))
        elif self._arrived_players or before != after:
            self.resolve_again(stored.with_conflicts(self._db))
        if self._to_resolve:
            self._forget_directory()
            self._write_matches()

    def _was_parted(self, player_id: str) -> bool:
        changes = player_record(self._db, player_id).changes
        return bool(changes and changes[-1].before.get("same_as"))

    def _forget_directory(self) -> None:
        vars(self).pop("_directory", None)

    def _write_players(self) -> None:
        writer = Writer()
        documents = player_documents(self._db)
        for player_id in sorted(self._arrived_players):
            record = player_in(record_at(self._db, PLAYER + player_id))
            if player_id not in documents or record != player_record(self._db, player_id):
                writer.players[player_id] = record
        if writer.players:
            writer.write(self._db)
            self.has_news_of_all = True
            self.recorded_players = player_documents(self._db)
            self._forget_directory()

    def _join_proved_players(self) -> None:
        for match_id, record in self._to_resolve.items():
            if len(record) > 1:
                matches = {version.name: self.read(match_id, version) for version in record}
                for pair in list(proved_the_same(record, matches)):
                    self._join(*pair)

    def _join(self, one: str, other: str) -> None:
        """Every phone that sees the proof makes the same change, once, so undoing it holds."""
        records = {player_id: player_record(self._db, player_id) for player_id in (one, other)}
        kept, gone = sorted(records, key=lambda player_id: (records[player_id].added, player_id))
        at = next((change.at for change in records[gone].changes), None)
        change = Change(id=f"same seat {gone} {kept}", kind="merged", at=at)
        if not records[gone].same_as and missing_from(records[gone].changes, [change]):
            write_player(self._db, gone, records[gone].changed(change, same_as=kept))
            self.record_players()
            self._forget_directory()

    def _write_matches(self) -> None:
        writer = Writer()
        rewritten = []
        deleted = []
        to_resolve, self._to_resolve = self._to_resolve, {}
        held = {each.id: each for each in stored_matches(self._db, to_resolve, self._directory)}
        for match_id, record in to_resolve.items():
            _, match, conflicts, scorer = self.resolution(match_id, record)
            old_scorer, old_conflicts = stored.set_resolution(self._db, MATCH + match_id, scorer, len(conflicts))
            # Beginning or ending a match here is no news to this phone's screens.
            is_handed_over = scorer != old_scorer and not {scorer, old_scorer} <= {"", self._phone}
            if is_handed_over or len(conflicts) != old_conflicts:
                self.touched.add(match_id)
            if match_id in held and json.loads(held[match_id].body) == write_document(match):
                continue
            old = self.here(match_id) if match_id in held else None
            if not old or (old.game.id, old.seatings[-1], old.played) != (
                match.game.id,
                match.seatings[-1],
                match.played,
            ):
                drop_drafts(self._db, [match_id])
            news = missing_from(old.changes, match.changes) if old else ()
            self.rewritten[match_id] = news[-1] if news else None
            rewritten.append(match_id)
            writer.add(match)
            if match.deleted:
                deleted.append(match)
        if rewritten:
            writer.write(self._db)
            stored.set_recorded(self._db, rewritten)
        self._restore_last_copies(deleted)

    def _restore_last_copies(self, deleted: Iterable[Match]) -> None:
        """Members who answer "Same match" apart may each delete the one that another kept."""
        restored = {copy.id: copy for match in deleted if (copy := last_copy_restored(match, self.here))}
        for match in restored.values():
            self.write_match(match)
        if restored:
            self._write_matches()
