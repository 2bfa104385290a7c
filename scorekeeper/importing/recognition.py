"""Finding the stored match that a file's match is, where the file gives it no id.

People keep a spreadsheet going, and mend it. A file that shares most of its matches with an earlier import is a new
edition of it, and the two are compared in order, as a diff does. Players are compared by name, never by column.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from scorekeeper.formats.reading import Reading, Steps, derived_id
from scorekeeper.importing.rows import FileRow, Row, StoredRow, in_seat_order, likeness
from scorekeeper.match.match import Match
from scorekeeper.match.source import Source

LONGEST_GAP = 200
"""Rows. Where two editions differ for longer than this, their rows are not compared one with another."""
Keys = Callable[[Row], Iterable[Hashable]]
Test = Callable[[FileRow, StoredRow], bool]


class _Pairing:
    """Pairs each row of a file with at most one stored match, by one test after another."""

    def __init__(self, rows: Sequence[FileRow], stored: Sequence[StoredRow]) -> None:
        self.rows = rows
        self.stored = stored
        self.pairs: dict[int, StoredRow] = {}
        """By the row's index."""
        self._taken: set[str] = set()

    def unpaired_rows(self) -> list[FileRow]:
        return [row for row in self.rows if row.index not in self.pairs]

    def is_free(self, stored: StoredRow) -> bool:
        return stored.match.id not in self._taken

    def join(self, row: FileRow, stored: StoredRow) -> None:
        self.pairs[row.index] = stored
        self._taken.add(stored.match.id)

    def pair(self, among: Iterable[StoredRow], keys: Keys, test: Test) -> Steps[None]:
        """Only those that share a key are tested, so that years of rows are not each compared with every other."""
        rows = self.unpaired_rows()
        by_key = defaultdict(list)
        for stored in filter(self.is_free, among) if rows else ():
            for variant in stored.variants:
                for key in keys(variant):
                    by_key[key].append(variant)
            yield 0
        for row in rows if by_key else ():
            sharing = (stored for key in keys(row) for stored in by_key[key])
            if found := next((stored for stored in sharing if self.is_free(stored) and test(row, stored)), None):
                self.join(row, found)
            yield 0

    def editions(self, more: Iterable[StoredRow] = ()) -> list[str]:
        """The earlier imports that the file shares most of its matches with, the one with most first."""
        sizes = Counter(stored.batch for stored in self.stored)
        shared = Counter(stored.batch for stored in (*self.pairs.values(), *more))
        return [batch for batch, count in shared.most_common() if 2 * count >= min(len(self.rows), sizes[batch])]


def recognised(reading: Reading, imported: Sequence[Match]) -> Steps[Reading]:
    """The reading, with its source on each match that has no id in its file, and with the id of any that is here."""
    with_own_id = {match.id for match in reading.matches} - reading.origins.keys()
    rows = [FileRow.of(reading, index) for index, match in enumerate(reading.matches) if match.id in reading.origins]
    pairing = _Pairing(rows, [StoredRow.of(match) for match in imported if match.id not in with_own_id])
    yield from _pair_the_same(pairing)
    if reading.is_sheet and pairing.stored:
        yield from _pair_the_changed(pairing)
    batch = next(filter(None, pairing.editions()), rows[0].slot)
    in_use = {match.id for match in imported}
    matches = list(reading.matches)
    origins = {}
    drafts = dict(reading.drafts)
    holders = _holders(pairing)
    for row, position in zip(rows, _positions(pairing, batch), strict=True):
        match = row.match
        origin = reading.origins[match.id]
        if stored := pairing.pairs.get(row.index):
            match = replace(in_seat_order(row, stored), id=stored.match.id)
        else:
            origin = replace(origin, part_of=holders.get(row.index, ""))
            while match.id in in_use:
                match = replace(match, id=derived_id(match.id, "another"))
        source = Source(
            batch=stored.batch if stored else batch,
            row=stored.position if stored else position,
            day=row.day,
            slot=row.slot,
            is_sheet=states_no_rules(reading),
            players=match.everyones_names,
        )
        matches[row.index] = replace(match, source=source)
        origins[match.id] = origin
        if row.match.id in drafts:
            drafts[match.id] = drafts.pop(row.match.id)
        yield 0
    return replace(reading, matches=matches, origins=origins, drafts=drafts)


def states_no_rules(reading: Reading) -> bool:
    return reading.is_sheet or reading.form == "bg-stats"


def _pair_the_same(pairing: _Pairing) -> Steps[None]:
    """Equal matches pair off first, so that none is taken for a longer or a corrected version of another."""
    for is_deleted in (False, True):
        among = [stored for stored in pairing.stored if stored.match.deleted == is_deleted]
        yield from pairing.pair(among, lambda row: [(row.day, row.scores)], FileRow.could_be)
        yield from pairing.pair(among, lambda row: [row.scores], FileRow.could_be)
        # Its id comes from what it first held, and its slot from its file's bytes. Release 1.0 used the slot as the id.
        yield from pairing.pair(among, lambda row: filter(None, [row.match.id, row.slot]), lambda *_: True)
        if not is_deleted:
            yield from pairing.pair(
                among, lambda row: [(frozenset(row.names), *row.rounds[:1])], FileRow.is_longer_or_shorter
            )


def _pair_the_changed(pairing: _Pairing) -> Steps[None]:
    sheets = [stored for stored in pairing.stored if stored.match.source]
    yield from pairing.pair(sheets, lambda row: [row.bare_scores], FileRow.has_other_names)
    yield from pairing.pair(sheets, lambda row: row.landmarks, FileRow.is_corrected)
    # One row with the same scores on another day is another match. Several show that the dates were put right.
    scores = {row.scores for row in pairing.unpaired_rows()}
    redated = [stored for stored in filter(pairing.is_free, sheets) if stored.scores in scores]
    for batch in pairing.editions(redated if len(redated) > 1 else ()):
        edition = sorted((stored for stored in sheets if stored.batch == batch), key=lambda stored: stored.position)
        yield from pairing.pair(edition, lambda row: [row.scores], lambda *_: True)
        for rows, earlier in _gaps(pairing, edition):
            _pair_in_gap(pairing, rows, earlier)
            yield 0


def _gaps(pairing: _Pairing, edition: Sequence[StoredRow]) -> list[tuple[list[FileRow], list[StoredRow]]]:
    """The stretches where two editions differ: what each has after the same shared row."""
    gaps: dict[str, tuple[list[FileRow], list[StoredRow]]] = defaultdict(lambda: ([], []))
    ids = {stored.match.id for stored in edition}
    after = ""
    for row in pairing.rows:
        if row.index not in pairing.pairs:
            gaps[after][0].append(row)
        elif pairing.pairs[row.index].match.id in ids:
            after = pairing.pairs[row.index].match.id
    after = ""
    for stored in edition:
        if pairing.is_free(stored):
            gaps[after][1].append(stored)
        else:
            after = stored.match.id
    return list(gaps.values())


def _pair_in_gap(pairing: _Pairing, rows: Sequence[FileRow], earlier: Sequence[StoredRow]) -> None:
    """A row replaces one that it is like in two of date, names and scores; or in one, if it stands in its place."""
    for stored in earlier[:LONGEST_GAP]:
        free = [row for row in rows[:LONGEST_GAP] if row.index not in pairing.pairs]
        best = max(free, key=lambda row: likeness(row, stored), default=None)
        if best and likeness(best, stored) >= 2:
            pairing.join(best, stored)
    rows = [row for row in rows if row.index not in pairing.pairs]
    earlier = list(filter(pairing.is_free, earlier))
    if len(rows) == len(earlier):
        for row, stored in zip(rows, earlier, strict=True):
            if likeness(row, stored) >= 1:
                pairing.join(row, stored)


def _positions(pairing: _Pairing, batch: str) -> list[float]:
    """For each row, a position in this batch's order: its own, or one between its neighbours'."""
    known = {index: stored.position for index, stored in pairing.pairs.items() if stored.batch == batch}
    positions: list[float] = []
    waiting = 0
    for row in pairing.rows:
        waiting += 1
        if row.index in known:
            above = positions[-1] if positions else known[row.index] - waiting
            step = (known[row.index] - above) / waiting
            positions += [above + step * count for count in range(1, waiting + 1)]
            waiting = 0
    last = max((stored.position for stored in pairing.stored if stored.batch == batch), default=0)
    return [*positions, *(last + count for count in range(1, waiting + 1))]


def _holders(pairing: _Pairing) -> dict[int, str]:
    """For each new row, the stored match that holds its rounds, if this very file was once cut into fewer matches."""
    slots = {row.slot for row in pairing.rows}
    earlier = [stored for stored in pairing.stored if stored.slot in slots and not stored.match.deleted]
    rows = pairing.unpaired_rows()
    if not (earlier and rows):
        return {}
    holder = {points: stored.match.id for stored in earlier for points in stored.rounds}
    return {row.index: holder.get(next(iter(row.rounds), frozenset()), earlier[-1].match.id) for row in rows}
