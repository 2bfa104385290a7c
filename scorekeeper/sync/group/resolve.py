"""Which version of a match counts, and which conflict with it until someone chooses. Pure."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.match.compare import combined, is_earlier_state
from scorekeeper.match.match import Match
from scorekeeper.sync.group.records import Body, Record, Version


class Resolution(NamedTuple):
    counted: Version
    match: Match
    """The counted version, with the history of those that are only earlier states."""
    conflicts: tuple[Version, ...]
    """Each has something that the counted one lacks."""
    scorer: str
    """The phone that may add rounds. Empty once the match is over."""


def is_open(body: Body) -> bool:
    """Whether a round is expected."""
    return not body.get("deleted") and (body["status"] == "playing" or bool(body.get("tiebreak")))


def ranked(record: Record) -> list[Version]:
    """That of whoever took over last comes first, then one that is not deleted, then the one with more rounds."""

    def rank(version: Version) -> tuple[int, bool, int, str]:
        return version.lead, not version.body.get("deleted"), len(version.body["rounds"]), version.name

    return sorted(record, key=rank, reverse=True)


def resolve(record: Record, read: Callable[[Version], Match]) -> Resolution:
    versions = ranked(record)
    matches = {version.name: read(version) for version in versions}

    def became(old: Version, new: Version) -> bool:
        return is_earlier_state(matches[old.name], matches[new.name])

    kept: list[Version] = []
    for version in versions:
        if not any(became(version, other) for other in kept):
            # It takes the place of the best of its own earlier states.
            earlier = [at for at, other in enumerate(kept) if became(other, version)]
            kept = [other for at, other in enumerate(kept) if at not in earlier]
            kept.insert(min(earlier, default=len(kept)), version)
    if any(version.body["status"] == "finished" and not version.body.get("deleted") for version in kept):
        kept.sort(key=_was_cut_short)  # A match that was played to its end is never displaced by one of those.
    counted, *conflicts = kept
    earlier_states = [matches[version.name] for version in versions if version not in kept and became(version, counted)]
    match = combined(matches[counted.name], earlier_states) if earlier_states else matches[counted.name]
    scorer = next((version.scorer for version in versions if version.scorer), "")
    return Resolution(counted, match, tuple(conflicts), scorer if match.is_open else "")


def _was_cut_short(version: Version) -> bool:
    return version.body["status"] in ("stopped", "abandoned")
