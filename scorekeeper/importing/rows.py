"""A match as a row of a file: its date, its players' names and their scores, for comparing one edition with another."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.formats.identity import written_lines
from scorekeeper.formats.reading import Reading
from scorekeeper.games.names import name_key
from scorekeeper.match.entries import Adjustment, PointsRound
from scorekeeper.match.match import Match
from scorekeeper.match.source import Source

Points = frozenset[tuple[str, int]]
"""One line of a sheet: each name with its points."""


@dataclass(frozen=True)
class Row:
    match: Match
    names: tuple[str, ...]
    """By place, as keys."""
    day: str
    """Empty if the file gave none."""
    slot: str

    @cached_property
    def rounds(self) -> tuple[Points, ...]:
        seatings = self.match.seatings[1:]
        return tuple(
            frozenset(zip((self.names[place] for place in seating), points, strict=True))
            for seating, points in zip(seatings, self.match.standings.scores, strict=True)
        )

    @cached_property
    def scores(self) -> Hashable:
        """Equal for two rows in which each name has the same scores."""
        return frozenset(self.names), self.rounds

    @cached_property
    def bare_scores(self) -> Hashable:
        """Equal for two rows with the same scores, whoever they are under."""
        return tuple(tuple(sorted(points)) for points in self.match.standings.scores)

    @cached_property
    def landmarks(self) -> list[Points]:
        """What a correction leaves at least one of: the rounds at either end, or a lone row without one score."""
        if len(self.rounds) != 1:
            return [*self.rounds[:2], *self.rounds[-2:]]
        (points,) = self.rounds
        return [points - {score} for score in points] if len(points) > 2 else []


@dataclass(frozen=True)
class StoredRow(Row):
    batch: str
    position: float

    @classmethod
    def of(cls, match: Match) -> "StoredRow":
        source = match.source or Source()
        names = (*source.players, *match.everyones_names[len(source.players) :])[: len(match.everyone)]
        day = source.day
        # Earlier releases kept no day. A time with microseconds is when release 1.1 imported an undated match.
        if not source.players and match.started_at and not match.started_at.microsecond:
            day = match.started_at.date().isoformat()
        return cls(match, tuple(map(name_key, names)), day, source.slot, source.batch, source.row)

    @cached_property
    def variants(self) -> list["StoredRow"]:
        """With the names that its file had, and with those that its players have now."""
        names_now = tuple(map(name_key, self.match.everyones_names))
        return [self] if names_now == self.names else [self, replace(self, names=names_now)]


@dataclass(frozen=True)
class FileRow(Row):
    index: int
    is_sheet: bool

    @classmethod
    def of(cls, reading: Reading, index: int) -> "FileRow":
        match = reading.matches[index]
        origin = reading.origins[match.id]
        day = origin.dated.date().isoformat() if origin.dated else ""
        return cls(match, tuple(map(name_key, match.everyones_names)), day, origin.slot, index, reading.is_sheet)

    def could_be(self, stored: StoredRow) -> bool:
        """Whether nothing but their scores could tell them apart. A sheet's game and rules are only options."""
        if self.is_sheet:
            return not (self.day and stored.day) or self.day == stored.day
        ours, theirs = stored.match, self.match
        is_same_time = not self.day or theirs.started_at == ours.started_at
        has_same_cards = all(a == b for a, b in zip(written_lines(ours), written_lines(theirs), strict=False))
        return is_same_time and (ours.game.id, ours.rules) == (theirs.game.id, theirs.rules) and has_same_cards

    def is_longer_or_shorter(self, stored: StoredRow) -> bool:
        return all(a == b for a, b in zip(self.rounds, stored.rounds, strict=False)) and self.could_be(stored)

    def has_other_names(self, stored: StoredRow) -> bool:
        """For a row with the same bare scores: whether a name was put right, or two players' scores swapped."""
        return 2 * len({*self.names} & {*stored.names}) >= len(self.names) and self.could_be(stored)

    def is_corrected(self, stored: StoredRow) -> bool:
        return {*self.names} == {*stored.names} and self.has_most_scores(stored) and self.could_be(stored)

    def has_most_scores(self, stored: StoredRow) -> bool:
        ours, theirs = stored.rounds, self.rounds
        if len(ours) == len(theirs) == 1:
            return 2 * len(ours[0] & theirs[0]) > len(theirs[0])
        shared = (Counter(ours) & Counter(theirs)).total()
        return 2 * shared >= max(len(ours), len(theirs)) and (shared > 1 or len(ours) == len(theirs))


def likeness(row: FileRow, stored: StoredRow) -> int:
    """In how many of date, names and scores two rows agree."""
    agrees = [
        bool(row.day) and row.day == stored.day,
        {*row.names} == {*stored.names},
        row.bare_scores == stored.bare_scores or row.has_most_scores(stored),
    ]
    return agrees.count(True)


def in_seat_order(row: FileRow, stored: StoredRow) -> Match:
    """The row's match with its columns in the stored match's order. A new name takes the seat that is left."""
    match = row.match
    is_plain = not match.opening and all(isinstance(entry, PointsRound | Adjustment) for entry in match.entries)
    if not row.is_sheet or not is_plain or row.names == stored.names or len(row.names) != len(stored.names):
        return match
    others = (column for column, name in enumerate(row.names) if name not in stored.names)
    columns = [row.names.index(name) if name in row.names else next(others, 0) for name in stored.names]
    if len(set(columns)) < len(columns):
        return match
    entries = []
    for entry, points in zip(match.entries, match.standings.scores, strict=True):
        key = "adjust" if isinstance(entry, Adjustment) else "points"
        entries.append(entry.model_copy(update={key: tuple(points[column] for column in columns)}))
    winner = None if match.winner is None else columns.index(match.winner)
    everyone = tuple(match.everyone[column] for column in columns)
    return replace(match, everyone=everyone, entries=tuple(entries), winner=winner)
