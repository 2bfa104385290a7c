"""Finding what two phones hold differently, from a sum for each month's records. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import xor

from scorekeeper.sync.group.records import Record, hash_of
from scorekeeper.sync.group.resolve import is_open, ranked

Digest = dict[str, int]
"""By bucket, its records' hashes, joined by exclusive or."""
PLAYING = "playing"
REST = "rest"
# How each kind of record's key begins.
MATCH = "match "
PLAYER = "player "
RULES = "rules "
NAME = "name"


def bucket_of(key: str, record: Record) -> str:
    """Return REST, PLAYING, the match's month as YYYY-MM, or one of 16 buckets for undated matches.

    Sorted, the undated come first and what is wanted soonest last.
    """
    if not key.startswith(MATCH):
        return REST
    body = ranked(record)[0].body
    # A take-over that added nothing ranks first, but the version that was played to its end is the one that counts.
    has_ended = any(not is_open(version.body) and not version.body.get("deleted") for version in record)
    if is_open(body) and not has_ended:
        return PLAYING
    started_at: str | None = body["started_at"]
    return started_at[:7] if started_at else f"0-{hash_of(key, ()) % 16}"


def finished_hash(digest: Mapping[str, int]) -> int:
    """One figure for all but the matches in play, which change with every round."""
    total = 0
    for bucket, hashes in digest.items():
        if bucket != PLAYING:
            total ^= hashes
    return total


def differing(ours: Mapping[str, int], theirs: Mapping[str, int]) -> list[str]:
    return sorted(bucket for bucket in ours.keys() | theirs.keys() if ours.get(bucket) != theirs.get(bucket))


def explains_difference(records: Iterable[tuple[str, int]], ours: Mapping[str, int], theirs: Mapping[str, int]) -> bool:
    """Whether these keys and hashes are the whole of the difference."""
    return not reduce(xor, (*ours.values(), *theirs.values(), *(record_hash for _, record_hash in records)), 0)


def lacked(newest_first: Sequence[tuple[str, int]], ours: int, theirs: int) -> Sequence[tuple[str, int]]:
    """Of one bucket's keys and hashes: the newest, if those explain the difference, and otherwise all."""
    for count, (_, record_hash) in enumerate(newest_first, 1):
        ours ^= record_hash
        if ours == theirs:
            return newest_first[:count]
    return newest_first
