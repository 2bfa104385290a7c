"""Records and their merge. Pure: it knows no relay, no database and no clock.

A record is every version of one thing that no other version descends from. Merging is a union, so it gives the same
result in any order, however often it is repeated.
"""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

Body = dict[str, Any]
Vector = Mapping[str, int]
HASH_BYTES = 5


class Version(NamedTuple):
    vector: Vector
    """How many of each writer's changes it descends from."""
    body: Body
    lead: int = 0
    """Of versions that diverge, the highest counts. Taking over raises it."""
    scorer: str = ""
    """The phone that may add rounds, while a match is in play."""

    def descends_from(self, other: "Version") -> bool:
        return all(self.vector.get(writer, 0) >= count for writer, count in other.vector.items())

    @property
    def name(self) -> str:
        """The same on every phone, so it settles whatever nothing else does."""
        return _name_of(*self.vector.items())


@lru_cache(maxsize=256)
def _name_of(*counts: tuple[str, int]) -> str:
    """A history's versions have few names between them, and each is asked for many times."""
    return json.dumps(dict(counts), sort_keys=True)


Record = tuple[Version, ...]


def merged(*records: Iterable[Version]) -> Record:
    versions = {version.name: version for record in reversed(records) for version in record}
    return tuple(
        version
        for _, version in sorted(versions.items())
        if not any(other is not version and other.descends_from(version) for other in versions.values())
    )


def written(
    record: Record, seen: Iterable[Version], writer: str, body: Body, lead: int = 0, scorer: str = ""
) -> Record:
    """With a new version in place of those that its writer had seen. The others stay."""
    vector: dict[str, int] = {}
    for version in seen:
        vector |= {who: max(count, vector.get(who, 0)) for who, count in version.vector.items()}
    # Counting on would claim descent from a version of this writer's that is to stay.
    while any(version.vector.get(writer, 0) > vector.get(writer, 0) for version in record):
        writer += "'"
    return merged(record, [Version(vector | {writer: vector.get(writer, 0) + 1}, body, lead, scorer)])


def foremost(record: Iterable[Version]) -> Version:
    return max(record, key=lambda version: (version.lead, version.name))


def hash_of(key: str, record: Record) -> int:
    """Equal on two phones when they hold the same versions."""
    named = " ".join([key, *(version.name for version in record)])
    return int.from_bytes(sha256(named.encode()).digest()[:HASH_BYTES])
