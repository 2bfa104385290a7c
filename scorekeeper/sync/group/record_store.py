"""A group's records on one phone: what it holds, taking in more, and what another phone lacks."""

import secrets
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from time import monotonic
from typing import NamedTuple

from scorekeeper.games.models import Frozen, parse
from scorekeeper.games.named import read_named
from scorekeeper.games.names import clean_name, known_name
from scorekeeper.match.changes import new_change
from scorekeeper.match.earlier import beside
from scorekeeper.match.match import Match
from scorekeeper.match.people import Id, PlayerRecord
from scorekeeper.match.recording import recorded, whole_state
from scorekeeper.refusal import Malformed, Stale
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.store import records as stored
from scorekeeper.store.named_rules import changes_to
from scorekeeper.store.players import PlayerDirectory, player_documents, player_with_id
from scorekeeper.store.settings import own_player
from scorekeeper.sync.group import digest
from scorekeeper.sync.group.bodies import WRITTEN_BY, mentioned, read_body, with_known_players
from scorekeeper.sync.group.digest import MATCH, NAME, PLAYER, Digest
from scorekeeper.sync.group.merge_transaction import OTHER_VERSIONS, MergeTransaction, Parsed, record_at
from scorekeeper.sync.group.named_rules import key_of, unrecorded_rules
from scorekeeper.sync.group.records import Record, Version, foremost, hash_of, merged
from scorekeeper.sync.group.resolve import resolve

SLICE = 10
"""Records to a transaction, so that a tap never waits long for one."""
LONGEST_STINT = 0.02
"""Seconds of work after which the screen has its turn."""
FEW = 4
TOLD_EVERY = 1.0
"""Seconds between redrawings, while a history arrives."""


class _Name(Frozen):
    name: str


class _Key(Frozen):
    id: Id


class MatchVersion(NamedTuple):
    """One of the versions of a match that a member must choose between."""

    match: Match
    written_by: str
    """The id of the player whose phone wrote it, where that is known."""


class RecordStore:
    def __init__(self, live: LiveState, phone: str) -> None:
        self.phone = phone
        self._live = live
        self._db = live.db
        self._recorded_players: dict[str, str] | None = None
        """The players' stored documents when they were last recorded. None until this launch first does that."""
        self._writer = _new_writer()
        self._told = 0.0
        self._is_untold = False

    @cached_property
    def digest(self) -> Digest:
        return {bucket: stored.sum_of(self._db, bucket) for bucket in stored.buckets(self._db)}

    @property
    def name(self) -> str | None:
        return foremost(record).body["name"] if (record := record_at(self._db, NAME)) else None

    def who(self, player_id: str) -> str:
        """The id of the player whom this one has been merged into, or else the same id."""
        player = player_with_id(self._db, player_id)
        return player.id if player else player_id

    def scorer_of(self, match_id: str) -> str:
        """The phone that scores a match in play."""
        row = stored.record_row(self._db, MATCH + match_id)
        return row.scorer if row else ""

    def has_conflicts(self, match_id: str) -> bool:
        row = stored.record_row(self._db, MATCH + match_id)
        return bool(row and row.conflicts)

    def in_conflict(self) -> list[str]:
        """The matches that have two versions."""
        return [key.removeprefix(MATCH) for key in stored.with_conflicts(self._db)]

    def versions(self, match_id: str) -> dict[str, MatchVersion]:
        """By name, with the one that counts first."""
        record = record_at(self._db, MATCH + match_id)
        if not record:
            return {}
        directory = PlayerDirectory(self._db)

        def read(version: Version) -> Match:
            return with_known_players(read_body(match_id, version.body), directory.seated)

        counted, match, conflicts, _ = resolve(record, read)
        matches = [(counted, match), *((version, read(version)) for version in conflicts)]
        return {version.name: MatchVersion(match, version.body.get(WRITTEN_BY, "")) for version, match in matches}

    def records(self, keys: Iterable[str]) -> Iterable[tuple[str, Record]]:
        return ((key, record_at(self._db, key)) for key in keys)

    def with_players(self, records: Mapping[str, Record]) -> dict[str, Record]:
        """So that a message stands alone."""
        bodies = (version.body for key, record in records.items() if key.startswith(MATCH) for version in record)
        named = {player for body in bodies for player in mentioned(body)}
        return dict(self.records(sorted(PLAYER + player for player in named))) | dict(records)

    def lacked_by(self, theirs: Digest) -> list[tuple[str, int]]:
        """The keys and hashes of all that a phone with this digest may lack, what is wanted soonest first."""
        return [
            each
            for bucket in reversed(digest.differing(self.digest, theirs))
            for each in digest.lacked(
                stored.hashes_in(self._db, bucket), self.digest.get(bucket, 0), theirs.get(bucket, 0)
            )
        ]

    async def record(self) -> None:
        """Write records of all that has been done on this phone."""
        while self._has_unrecorded():
            async with self._transaction() as transaction:
                for match_id in stored.unrecorded(self._db, SLICE):
                    transaction.record_match(match_id)
            if stored.unrecorded(self._db, 1):
                await rest()
        self._tell_the_rest()

    def _has_unrecorded(self) -> bool:
        has_new_players = player_documents(self._db) != self._recorded_players
        return bool(stored.unrecorded(self._db, 1) or has_new_players or unrecorded_rules(self._db))

    def news_in(self, records: Mapping[str, Record]) -> dict[str, bool]:
        """The keys of those that would change anything, and whether each is new altogether."""
        held = dict(self.records(records))
        return {key: not held[key] for key, record in records.items() if merged(held[key], record) != held[key]}

    async def checked(self, records: Mapping[str, Record]) -> Parsed:
        """Refuses them all for any that is bad."""
        read: dict[tuple[str, str], Match] = {}
        rested = monotonic()
        for key, record in records.items():
            if not self._holds(key, record):
                read |= _checked(key, record, records)
            if monotonic() > rested + LONGEST_STINT:
                await rest()
                rested = monotonic()
        return read

    def _holds(self, key: str, record: Record, *, is_shared: bool = False) -> bool:
        row = stored.record_row(self._db, key)
        return bool(row and row.hash == hash_of(key, record) and (row.is_shared or not is_shared))

    async def merge(self, records: Mapping[str, Record], *, is_shared: bool) -> None:
        """`is_shared` says that they come from another phone."""
        read = await self.checked(records)
        wanted = [key for key, record in records.items() if not self._holds(key, record, is_shared=is_shared)]
        matches = [key for key in wanted if key.startswith(MATCH)]
        first = [key for key in wanted if not key.startswith(MATCH)] + matches[:SLICE]
        later = [matches[start : start + SLICE] for start in range(SLICE, len(matches), SLICE)]
        for keys in [first, *later] if wanted else []:
            if keys is not first:
                await rest()
            async with self._transaction(read) as transaction:
                for key in keys:
                    transaction.merge(key, records[key], is_shared=is_shared)
        self._tell_the_rest()

    async def confirm(self, theirs: Digest) -> bool:
        """Another phone has this digest. Returns whether that was news of anything's safety."""

        def alike() -> set[str]:
            return {bucket for bucket in stored.unshared_buckets(self._db) if theirs.get(bucket) == self.digest[bucket]}

        if is_news := bool(alike()):
            async with self._db.change():
                stored.set_shared(self._db, "bucket", alike())
        return is_news

    async def doubt(self, others: Sequence[Digest]) -> None:
        """A phone has left, and may have been the only other one to hold something. These are the rest's digests."""
        async with self._db.change():
            held = {bucket for theirs in others for bucket, total in theirs.items() if self.digest.get(bucket) == total}
            stored.set_unshared(self._db, self.digest.keys() - held)

    async def rename(self, name: str) -> None:
        async with self._transaction() as transaction:
            transaction.write(NAME, {"name": clean_name(name)})
        self._tell_the_rest()

    async def take_over(self, match_id: str) -> None:
        """Make this phone the match's scorer."""
        await self.record()
        async with self._transaction() as transaction:
            match = transaction.here(match_id)
            if match and self.scorer_of(match_id) not in ("", self.phone):
                transaction.write_match(match, takes_over=True)

    async def keep(self, match_id: str, chosen: str, seen: Iterable[str], now: datetime) -> None:
        """Settle on one of the versions that were seen. The others' rounds go among its earlier versions."""
        await self.record()
        async with self._transaction() as transaction:
            versions = self.versions(match_id)
            if versions.keys() != set(seen) or stored.is_unrecorded(self._db, match_id):
                raise Stale("already-answered")
            counted, *others = versions.values()
            match = versions[chosen].match
            match = recorded(counted.match, match, new_change("kept-version", now, own_player(self._db)), is_whole=True)
            *history, change = match.changes
            states = [[version.written_by, whole_state(version.match)] for version in others]
            change = change.model_copy(update={"after": change.after | {OTHER_VERSIONS: states}})
            match = beside(replace(match, changes=tuple(history)), [version.match for version in versions.values()])
            transaction.write_match(replace(match, changes=(*history, change)), settles=True)

    @asynccontextmanager
    async def _transaction(self, parsed: Parsed | None = None) -> AsyncIterator[MergeTransaction]:
        try:
            async with self._db.change():
                hashes = self.digest
                transaction = MergeTransaction(
                    self._db, self.phone, self._writer, parsed or {}, self._recorded_players or {}
                )
                transaction.record_players()
                transaction.record_rules()
                if self._recorded_players is None:  # An earlier release may have judged these otherwise.
                    transaction.resolve_again(stored.with_conflicts(self._db))
                    transaction.refile(digest.PLAYING)
                yield transaction
                transaction.finish()
                hashes = hashes | {bucket: stored.sum_of(self._db, bucket) for bucket in transaction.buckets}
        except BaseException:
            self._writer = _new_writer()  # A version may have been sent before its transaction failed.
            raise
        self._recorded_players = transaction.recorded_players
        self.digest = {bucket: total for bucket, total in hashes.items() if total}
        self._tell(transaction)

    def _tell(self, transaction: MergeTransaction) -> None:
        """Tell the screens what has changed. While a long history arrives, that is only now and then."""
        changed = {*transaction.rewritten, *transaction.touched}
        if transaction.has_news_of_all or len(changed) > FEW:
            self._live.forget_all()
            self._is_untold = True
            if monotonic() > self._told + TOLD_EVERY:
                self._tell_the_rest()
            return
        for match_id in transaction.rewritten:
            self._live.forget(match_id)
        for match_id in changed:
            is_rewritten = match_id in transaction.rewritten
            self._live.tell(ChangeNotice(match_id, ends_round=is_rewritten, change=transaction.rewritten.get(match_id)))

    def _tell_the_rest(self) -> None:
        if self._is_untold:
            self._told = monotonic()
            self._is_untold = False
            self._live.reload()


def _new_writer() -> str:
    """One for each launch, so that a copy of a phone's storage can never count the same changes twice."""
    return secrets.token_urlsafe(6)


def _checked(key: str, record: Record, others: Mapping[str, Record]) -> Parsed:
    if key.startswith(MATCH):
        match_id = parse(_Key, {"id": key.removeprefix(MATCH)}).id
        read = {(key, version.name): read_body(match_id, version.body) for version in record}
        if any(PLAYER + player not in others for version in record for player in mentioned(version.body)):
            raise Malformed("missing-key", key="players")
        return read
    for version in record:
        if key.startswith(PLAYER):
            parse(_Key, {"id": key.removeprefix(PLAYER)})
            player = parse(PlayerRecord, version.body)
            player.check_changes()
            name = player.name
        elif key == NAME:
            name = parse(_Name, version.body).name
        elif key != key_of(named := read_named(version.body)):
            raise Malformed("unknown-key", key=key, known=(key_of(named),))
        else:
            changes_to(named)
            name = named.name
        if known_name(name) != name:
            raise Malformed("name-unprintable", value=name)
    return {}
