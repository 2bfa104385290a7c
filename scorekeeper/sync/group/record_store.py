"""A group's records on one phone: what it holds, taking in more, and what another phone lacks."""

import secrets
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from time import monotonic

from scorekeeper.games.models import Frozen, parse
from scorekeeper.games.named import read_named
from scorekeeper.games.names import clean_name, known_name
from scorekeeper.match.earlier import beside
from scorekeeper.match.match import Match
from scorekeeper.refusal import Malformed, Stale
from scorekeeper.services.live import LiveState
from scorekeeper.services.offload import rest
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.store import records as stored
from scorekeeper.store.players import all_players, player_rows
from scorekeeper.sync.group import digest
from scorekeeper.sync.group.bodies import Played, body_of, mentioned, read_body
from scorekeeper.sync.group.digest import MATCH, NAME, PLAYER, Digest
from scorekeeper.sync.group.merge_transaction import (
    MergeTransaction,
    People,
    Read,
    as_shown,
    player_records,
    record_at,
    who_is,
)
from scorekeeper.sync.group.named_rules import key_of, unrecorded_rules
from scorekeeper.sync.group.people import Id, PlayerBody, people_of
from scorekeeper.sync.group.records import Record, foremost, hash_of, merged
from scorekeeper.sync.group.resolve import resolve

SLICE = 10
"""Records to a transaction, so that a tap never waits long for one."""
BREATH = 0.02
"""Seconds of work after which the screen has its turn."""
FEW = 4
TOLD_EVERY = 1.0
"""Seconds between redrawings, while a history arrives."""


class _Name(Frozen):
    name: str


class _Key(Frozen):
    id: Id


class RecordStore:
    def __init__(self, live: LiveState, phone: str) -> None:
        self.phone = phone
        self._live, self._db = live, live.db
        self._writer = _new_writer()
        self._told, self._is_untold = 0.0, False

    @cached_property
    def digest(self) -> Digest:
        return {bucket: stored.sum_of(self._db, bucket) for bucket in stored.buckets(self._db)}

    @cached_property
    def _people(self) -> People:
        return people_of(player_records(self._db), stored.every_table(self._db))

    @property
    def name(self) -> str | None:
        return foremost(record).body["name"] if (record := record_at(self._db, NAME)) else None

    def who(self, player: str) -> str:
        return (person.into if (person := self._people.get(player)) else None) or player

    def scorer_of(self, match_id: str) -> str:
        """The phone that scores a match in play."""
        filed = stored.filed_as(self._db, MATCH + match_id)
        return filed.scorer if filed else ""

    def has_rivals(self, match_id: str) -> bool:
        filed = stored.filed_as(self._db, MATCH + match_id)
        return bool(filed and filed.rivals)

    def disputed(self) -> list[str]:
        """The matches that have two versions."""
        return [key.removeprefix(MATCH) for key in stored.with_rivals(self._db)]

    def versions(self, match_id: str) -> dict[str, Match]:
        """By name, with the one that counts first."""
        if not (record := record_at(self._db, MATCH + match_id)):
            return {}
        who, players = who_is(self._people), all_players(self._db)
        counted, rivals, _ = resolve(record, who)
        return {v.name: as_shown(read_body(match_id, v.body), players, who).match for v in (counted, *rivals)}

    def records(self, keys: Iterable[str]) -> Iterable[tuple[str, Record]]:
        return ((key, record_at(self._db, key)) for key in keys)

    def with_players(self, records: Mapping[str, Record]) -> dict[str, Record]:
        """So that a message stands alone."""
        bodies = (version.body for key, record in records.items() if key.startswith(MATCH) for version in record)
        named = {player for body in bodies for player in mentioned(body)}
        return dict(self.records(sorted(PLAYER + player for player in named))) | dict(records)

    def lacked_by(self, theirs: Digest) -> list[tuple[str, int]]:
        """The keys and marks of all that a phone with this digest may lack, what is wanted soonest first."""
        return [
            each
            for bucket in reversed(digest.differing(self.digest, theirs))
            for each in digest.lacked(
                stored.hashes_in(self._db, bucket), self.digest.get(bucket, 0), theirs.get(bucket, 0)
            )
        ]

    async def record(self) -> None:
        """Write records of all that has been done on this phone."""
        while stored.unrecorded(self._db, 1) or player_rows(self._db) != self._people or unrecorded_rules(self._db):
            async with self._transaction() as transaction:
                for match_id in stored.unrecorded(self._db, SLICE):
                    transaction.record_match(match_id)
            if stored.unrecorded(self._db, 1):
                await rest()
        self._tell_the_rest()

    def news_in(self, records: Mapping[str, Record]) -> dict[str, bool]:
        """The keys of those that would change anything, and whether each is new altogether."""
        held = dict(self.records(records))
        return {key: not held[key] for key, record in records.items() if merged(held[key], record) != held[key]}

    async def checked(self, records: Mapping[str, Record]) -> Read:
        """Refuses them all for any that is bad."""
        read, rested = dict[tuple[str, str], Played](), monotonic()
        for key, record in records.items():
            if not self._holds(key, record):
                read |= _checked(key, record, records)
            if monotonic() > rested + BREATH:
                await rest()
                rested = monotonic()
        return read

    def _holds(self, key: str, record: Record, *, is_shared: bool = False) -> bool:
        filed = stored.filed_as(self._db, key)
        return bool(filed and filed.mark == hash_of(key, record) and filed.is_shared >= is_shared)

    async def merge(self, records: Mapping[str, Record], *, is_shared: bool) -> None:
        """`is_shared` says that they come from another phone."""
        read = await self.checked(records)
        wanted = [key for key, record in records.items() if not self._holds(key, record, is_shared=is_shared)]
        matches = [key for key in wanted if key.startswith(MATCH)]
        slices = [matches[start : start + SLICE] for start in range(0, len(matches) or bool(wanted), SLICE)]
        for number, keys in enumerate(slices):
            async with self._transaction(read) as transaction:
                for key in keys if number else [*(key for key in wanted if not key.startswith(MATCH)), *keys]:
                    transaction.merge(key, records[key], is_shared=is_shared)
            if keys is not slices[-1]:
                await rest()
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
        await self.record()
        async with self._transaction() as transaction:
            counted, _, scorer = resolve(record_at(self._db, MATCH + match_id), who_is(self._people))
            if scorer not in ("", self.phone):
                transaction.write_match(match_id, counted.body)

    async def keep(self, match_id: str, chosen: str, seen: Iterable[str]) -> None:
        """Settle on one version. The others' rounds go among its earlier versions."""
        await self.record()
        async with self._transaction() as transaction:
            if (versions := self.versions(match_id)).keys() != set(seen) or stored.is_unrecorded(self._db, match_id):
                raise Stale("stale")
            body = next(v.body for v in record_at(self._db, MATCH + match_id) if v.name == chosen)
            match = beside(versions.pop(chosen), versions.values())
            played = read_body(match_id, body)._replace(match=match)
            transaction.write_match(match_id, body_of(played), settles=True)

    @asynccontextmanager
    async def _transaction(self, read: Read | None = None) -> AsyncIterator[MergeTransaction]:
        try:
            async with self._db.change():
                transaction, sums = (
                    MergeTransaction(self._db, self._people, self.phone, self._writer, read or {}),
                    self.digest,
                )
                transaction.record_players()
                transaction.record_rules()
                yield transaction
                transaction.show()
                sums = sums | {bucket: stored.sum_of(self._db, bucket) for bucket in transaction.buckets}
        except BaseException:
            self._writer = _new_writer()  # A version may have been sent before its transaction failed.
            raise
        self._people, self.digest = transaction.people, {bucket: total for bucket, total in sums.items() if total}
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
            self._live.tell(ChangeNotice(match_id, ends_turn=match_id in transaction.rewritten))

    def _tell_the_rest(self) -> None:
        if self._is_untold:
            self._told, self._is_untold = monotonic(), False
            self._live.reload()


def _new_writer() -> str:
    """One for each launch, so that a copy of a phone's storage can never count the same changes twice."""
    return secrets.token_urlsafe(6)


def _checked(key: str, record: Record, others: Mapping[str, Record]) -> Read:
    if key.startswith(MATCH):
        match_id = parse(_Key, {"id": key.removeprefix(MATCH)}).id
        read = {(key, version.name): read_body(match_id, version.body) for version in record}
        if any(PLAYER + player not in others for version in record for player in mentioned(version.body)):
            raise Malformed("missing-key", key="players")
        return read
    for version in record:
        if key.startswith(PLAYER):
            parse(_Key, {"id": key.removeprefix(PLAYER)})
            name = parse(PlayerBody, version.body).name
        elif key == NAME:
            name = parse(_Name, version.body).name
        elif key != key_of(named := read_named(version.body)):
            raise Malformed("unknown-key", key=key, known=(key_of(named),))
        else:
            name = named.name
        if known_name(name) != name:
            raise Malformed("name-unprintable", value=name)
    return {}
