"""Finding the stored match that a file's match is, where the file gives it no id."""

import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from scorekeeper.formats.identity import lines_of, names_mark, written_lines
from scorekeeper.formats.reading import Reading
from scorekeeper.games import game_named
from scorekeeper.games.models import parse
from scorekeeper.match.events import Source, Started
from scorekeeper.match.match import Match
from scorekeeper.store.imports import Imported

SAME_DAY = timedelta(hours=20)
"""A sheet's day is kept as noon, in whichever time zone read it."""


@dataclass(frozen=True)
class _Version:
    """A stored match, as one import left it."""

    imported: Imported
    start: Started
    lines: tuple[str, ...]
    is_latest: bool

    @property
    def line_ups(self) -> set[str]:
        return {self.source.names, names_mark(self.imported.names)}

    @property
    def source(self) -> Source:
        return self.start.source or Source()


def source_of(reading: Reading, match: Match) -> Source:
    """What an import records, to know the match again after a rename, or when its file is read another way."""
    origin = reading.origins.get(match.id)
    is_sheet = reading.is_sheet or reading.form == "bg-stats"
    if not origin:
        return Source(is_sheet=is_sheet)
    return Source(slot=origin.slot, names=names_mark(match.everyones_names), is_sheet=is_sheet)


def _landmarks(lines: Sequence[str]) -> list[str]:
    """What a correction leaves at least one of: its rounds at either end, or a lone row with one number blanked."""
    if len(lines) != 1:
        return [*lines[:2], *lines[-2:]]
    numbers = list(re.finditer(r"-?\d+", lines[0]))
    return [f"{lines[0][: found.start()]}?{lines[0][found.end() :]}" for found in numbers if len(numbers) > 2]


def recognised(reading: Reading, imports: Sequence[Imported]) -> Reading:
    """The reading, with the stored match's id on each match that is here already."""
    versions, stored = [], set()
    for imported in imports:
        start = Started.model_validate_json(imported.start)
        versions.append(_Version(imported, start, tuple(lines_of(start.entries)), imported.match_id not in stored))
        stored.add(imported.match_id)
    waiting = {match.id: match for match in reading.matches if match.id in reading.origins}
    lines = {key: tuple(written_lines(match)) if versions else () for key, match in waiting.items()}
    ids: dict[str, str] = {}
    taken = {match.id for match in reading.matches} - waiting.keys()

    def pair(
        among: Iterable[_Version],
        theirs: Callable[[_Version], Iterable[Hashable]],
        ours: Callable[[Match], Iterable[Hashable]],
        fits: Callable[[Match, _Version], bool],
    ) -> None:
        shelves = defaultdict(list)
        for version in among:
            for key in theirs(version):
                shelves[key].append(version)
        for match in list(waiting.values()) if shelves else ():
            free = (v for key in ours(match) for v in shelves[key] if v.imported.match_id not in taken)
            if found := next((version for version in free if fits(match, version)), None):
                ids[waiting.pop(match.id).id] = found.imported.match_id
                taken.add(found.imported.match_id)

    def is_alike(match: Match, version: _Version) -> bool:
        start, dated = version.start, reading.origins[match.id].dated
        began = datetime.fromisoformat(start.facts["started_at"]) if "started_at" in start.facts else None
        if reading.is_sheet:
            # A time with microseconds is that of an import by release 1.1: the match had no date then.
            return not dated or not began or bool(began.microsecond) or abs(began - dated) < SAME_DAY
        rules = parse(game_named(start.game).rules_type, start.facts["rules"])
        return (start.game, rules) == (match.game.id, match.rules) and dated in (None, began)

    def is_longer_or_shorter(match: Match, version: _Version) -> bool:
        return all(a == b for a, b in zip(lines[match.id], version.lines, strict=False)) and is_alike(match, version)

    def is_corrected(match: Match, version: _Version) -> bool:
        """Most rounds are the same; or there is one, and it shares its key."""
        ours, theirs = lines[match.id], version.lines
        shared = (Counter(ours) & Counter(theirs)).total()
        is_near = len(ours) == len(theirs) == 1 or (shared > 1 and 2 * shared >= max(len(ours), len(theirs)))
        return (is_near or (shared == 1 and len(ours) == len(theirs) == 2)) and is_alike(match, version)

    # Equal matches pair off first, so that none is taken for a longer or a corrected version of another.
    for is_deleted in (False, True):
        among = [version for version in versions if version.imported.is_deleted == is_deleted]
        pair(
            (version for version in among if version.is_latest),
            lambda version: [(mark, version.lines) for mark in version.line_ups],
            lambda match: [(names_mark(match.everyones_names), lines[match.id])],
            is_alike,
        )
        pair(
            among,
            lambda version: [version.imported.match_id, version.source.slot],
            lambda match: [match.id, reading.origins[match.id].slot],
            lambda *_: True,
        )
        pair(
            () if is_deleted else among,
            lambda version: [(mark, version.lines[:1]) for mark in version.line_ups],
            lambda match: [(names_mark(match.everyones_names), lines[match.id][:1])],
            is_longer_or_shorter,
        )
    pair(
        (version for version in versions if version.is_latest and not version.imported.is_deleted and reading.is_sheet),
        lambda version: [(mark, key) for mark in version.line_ups for key in _landmarks(version.lines)],
        lambda match: [(names_mark(match.everyones_names), key) for key in _landmarks(lines[match.id])],
        is_corrected,
    )
    slots, origins = {origin.slot for origin in reading.origins.values()}, dict(reading.origins)
    earlier = [version for version in versions if version.source.slot in slots and not version.imported.is_deleted]
    holders = {line: version.imported.match_id for version in earlier for line in version.lines} if waiting else {}
    for key in waiting if earlier else ():
        origins[key] = replace(
            origins[key], part_of=holders.get("".join(lines[key][:1]), earlier[-1].imported.match_id)
        )
    ids |= {key: str(uuid.uuid4()) for key in waiting if key in stored}
    return replace(
        reading,
        matches=[replace(match, id=ids[match.id]) if match.id in ids else match for match in reading.matches],
        drafts={ids.get(key, key): draft for key, draft in reading.drafts.items()},
        origins={ids.get(key, key): origin for key, origin in origins.items()},
    )
