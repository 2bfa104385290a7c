"""Reading our own CSV again, also after a spreadsheet has sorted, filtered or saved it."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from scorekeeper.formats.match_file import ReadMatch, read_record, reading_of
from scorekeeper.formats.own_csv import COLUMNS, FIRST_COLUMNS, KEY_COLUMNS
from scorekeeper.formats.places import by_place
from scorekeeper.formats.reading import MOST_REMARKS, Reading, Steps, check_matches, read_rules
from scorekeeper.formats.sheets.dates import as_date, at_noon, days_in
from scorekeeper.formats.sheets.grid import Row, no_number, number_in
from scorekeeper.formats.sheets.lines import skipped
from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame
from scorekeeper.games.names import name_key
from scorekeeper.match.entries import check_length
from scorekeeper.match.match import Match
from scorekeeper.match.players import MOST_IN_A_MATCH
from scorekeeper.refusal import Caution, Malformed, Refusal, located

_KINDS = ("tiebreak", "adjustment", "final", "lineup")


def _columns(header: Row) -> dict[str, int]:
    return {cell.casefold().replace(" ", "_"): column for column, cell in enumerate(header.cells)}


def is_own(header: Row) -> bool:
    """Whether a row is the heading of our own CSV."""
    return {*FIRST_COLUMNS, *KEY_COLUMNS} <= _columns(header).keys()


class _Pile(NamedTuple):
    """What one row says of one player's part in one entry. Equal piles are one object, which saves much memory."""

    entry: int
    seat: int
    place: int
    points: int
    kind: str
    note: str
    cards: tuple[int | str, ...]


@lru_cache(maxsize=65_536)
def _pile(entry: int, seat: int, place: int, points: int, kind: str, note: str, cards: tuple[str, ...]) -> _Pile:
    return _Pile(entry, seat, place, points, kind.lower(), note.removeprefix("'"), tuple(map(_value, cards)))


def _value(cell: str) -> int | str:
    number = number_in(cell)
    return cell.lower() if number is None else number


@dataclass
class _MatchRows:
    """One match's rows, cut down to what is needed as they go by."""

    game: AnyGame
    record: dict[str, Any]
    """The match as a match file has it, so far without its players and rounds."""
    names: dict[int, str] = field(default_factory=dict)
    """By place."""
    player_ids: dict[int, str] = field(default_factory=dict)
    piles: list[_Pile] = field(default_factory=list)
    row_numbers: "array[int]" = field(default_factory=lambda: array("I"))
    """One for each pile."""
    deals: dict[int, tuple[int, str]] = field(default_factory=dict)
    """By entry, the dealer's seat and when the round was saved."""
    targets: dict[int, int] = field(default_factory=dict)
    """By entry, the target that a round was played under before the table played on."""

    def entries(self) -> list[list[tuple[_Pile, int]]]:
        """Each entry's piles in seat order, with their rows' numbers."""
        entries: dict[int, list[tuple[_Pile, int]]] = {}
        for numbered in sorted(zip(self.piles, self.row_numbers, strict=True), key=lambda each: each[0][:2]):
            entries.setdefault(numbered[0].entry, []).append(numbered)
        return list(entries.values())


class _RowReader:
    """Gathers rows by match, under one heading."""

    def __init__(self, header: Row) -> None:
        self.matches: dict[str, _MatchRows] = {}
        self.remarks: list[Caution] = []
        self._header = header
        given = _columns(header)
        self._at = {name: given.get(name, -1) for name in COLUMNS}  # A missing column reads as the padding.
        self._padding = ("",) * len(header.cells)
        usual = ("match", "game", "player", "entry", "seat", "points", "place", "kind", "note", "player_id")
        self._usual_cells = itemgetter(*(self._at[name] for name in usual))

    def cell(self, row_number: int, column: str) -> str:
        return Row(row_number, ()).cell(self._at[column])

    def add(self, row: Row) -> None:
        at = self._at
        cells = row.cells + self._padding
        match_id, game, player, entry, seat, points, place, kind, note, player_id = self._usual_cells(cells)
        if not (game or player) or row.cells == self._header.cells:  # A remark or a sum, added in a spreadsheet.
            self._add_remark(row)
            return
        match = self.matches.get(match_id) or self._begin(row)
        name = player.removeprefix("'")
        numbers = (number_in(entry), number_in(seat), number_in(place or seat), number_in(points))
        if None in numbers:
            for column in ("entry", "seat", "points", "place"):
                self._number(row, column)
        pile = _pile(*numbers, kind, note, tuple([cells[at[column]] for column in match.game.columns]))
        other = match.names.setdefault(pile.place, name)
        if other != name and name_key(other) != name_key(name):
            raise Malformed("seat-renamed", other=other).at(cell=row.cell(at["player"]), player=name)
        if len(match.names) > MOST_IN_A_MATCH:
            raise Malformed("too-many-players", limit=MOST_IN_A_MATCH).at(cell=row.cell(at["player"]))
        if player_id:
            match.player_ids.setdefault(pile.place, player_id)
        if cells[at["rules"]] and pile.seat == 0:
            self._read_facts(match, row)
        if cells[at["dealer"]] and number_in(cells[at["dealer"]]) == 1:
            match.deals[pile.entry] = (pile.seat, cells[at["at"]])
        if cells[at["target"]]:
            match.targets[pile.entry] = self._number(row, "target")
        match.piles.append(pile)
        match.row_numbers.append(row.number)
        if len(match.piles) % 1000 == 0:  # There are three kinds of entry, and each has its own limit.
            check_length(len({pile.entry for pile in match.piles}) // 3)

    def _add_remark(self, row: Row) -> None:
        if row.filled and row.cells != self._header.cells and not row[0].startswith("#"):
            self.remarks.append(skipped(row))
        if len(self.remarks) > MOST_REMARKS:
            raise Malformed("too-many-remarks", limit=MOST_REMARKS)

    def _begin(self, row: Row) -> _MatchRows:
        at = self._at
        cells = row.cells + self._padding
        with located(cell=row.cell(at["game"])):
            game = game_named(cells[at["game"]].lower())
        record = {"id": cells[at["match"]], "game": game.id, "started_at": _time(cells[at["date"]])}
        if cells[at["date"]] and not record["started_at"]:
            self.remarks.append(Caution("time-unread", facts={"value": cells[at["date"]], "line": row.number}))
        match = self.matches[cells[at["match"]]] = _MatchRows(game, record)
        check_matches(len(self.matches))
        return match

    def _read_facts(self, match: _MatchRows, row: Row) -> None:
        """Read the cells that only a match's first entry has."""
        at = self._at
        cells = row.cells + self._padding
        with located(cell=row.cell(at["rules"])):
            match.record["rules"] = _rules(cells[at["rules"]])
        match.record["status"] = cells[at["status"]].lower() or None
        match.record["note"] = cells[at["match_note"]].removeprefix("'")
        if cells[at["next_dealer"]]:
            match.record["dealer"] = self._number(row, "next_dealer")
        if cells[at["winner"]]:
            match.record["winner"] = self._number(row, "winner")

    def _number(self, row: Row, column: str) -> int:
        cell = row[self._at[column]]
        number = number_in(cell)
        if number is None:
            player = row[self._at["player"]].removeprefix("'")
            raise no_number(cell).at(cell=row.cell(self._at[column]), player=player or None)
        return number


_rules = lru_cache(maxsize=256)(read_rules)


def read_own(rows: Iterator[Row], fingerprint: str, length: int) -> Steps[Reading]:
    """Read rows that have our heading among the first few. `length` is roughly how many there are."""
    reader = _RowReader(next(filter(is_own, rows)))
    for count, row in enumerate(rows):
        reader.add(row)
        if count % 500 == 0:
            yield 0.4 * count / max(count, length, 1)
    records: list[ReadMatch] = []
    ids = set()
    total = len(reader.matches)
    for number, key in enumerate(list(reader.matches), 1):
        found = reader.matches.pop(key)  # Each match's rows are let go as soon as it is read.
        entries = found.entries()
        written = _record(found, entries, reader)
        try:
            record = read_record(written)
        except Refusal as refusal:
            refusal.where["match"] = number
            raise
        if record.match.id in ids:
            raise Malformed("id-twice", value=key).at(match=number)
        ids.add(record.match.id)
        _check_points(record.match, found, entries, reader)
        records.append(record)
        yield 0.4 + 0.6 * len(records) / total
    reading = yield from reading_of("export", records, fingerprint)
    return reading.with_notes(reader.remarks)


def _time(cell: str) -> str | None:
    """A cell as an ISO time. Our own times pass as they are, but a spreadsheet may have cut one down to a date."""
    if "T" in cell and cell[-6:-5] in ("+", "-"):
        return cell
    days = {*days_in(as_date(cell)).values()}
    return at_noon(min(days)).isoformat() if len(days) == 1 else None


def _record(found: _MatchRows, entries: Sequence[Sequence[tuple[_Pile, int]]], reader: _RowReader) -> dict[str, Any]:
    """The match as a match file has it."""
    places = sorted(found.names)
    has_changes = any(pile.kind == "lineup" for pile in found.piles)
    seating = [pile.place for pile, _ in entries[0]] if has_changes else places
    rounds: list[dict[str, Any]] = []
    for numbered in entries:
        piles = [pile for pile, _ in numbered]
        first, line = numbered[0]
        present = [pile.place for pile in piles]
        seats = [pile.seat for pile in piles]
        if len(set(seats)) < len(seats):
            pile, line = next(each for at, each in enumerate(numbered) if each[0].seat in seats[:at])
            raise Malformed("scored-twice").at(cell=reader.cell(line, "points"), player=found.names[pile.place])
        if first.kind and first.kind not in _KINDS:
            raise Malformed("not-a-choice", key="kind", value=first.kind, expected=_KINDS).at(line=line)
        if first.kind == "lineup":
            seating = present
        elif present != seating:
            missing = min(set(present) ^ set(seating) or present)
            raise Malformed("score-missing").at(line=line, player=found.names[missing])
        if first.kind == "lineup" or (has_changes and not rounds):
            rounds.append({"lineup": [places.index(place) for place in seating]})
        if first.kind != "lineup":
            entry = _entry(found, piles, line)
            if has_changes:
                entry = by_place(found.game, entry, [*map(places.index, seating)], len(places))
            rounds.append(entry)
    return found.record | {
        "players": [found.names[place] for place in places],
        "player_ids": [found.player_ids.get(place, "") for place in places],
        "rounds": rounds,
        "played_at": next((entry["at"] for entry in reversed(rounds) if entry.get("at")), None),
    }


def _entry(found: _MatchRows, piles: Sequence[_Pile], line: int) -> dict[str, Any]:
    """A round or an adjustment, by seat."""
    first = piles[0]
    points = [pile.points for pile in piles]
    entry: dict[str, Any] = {"points": points}
    if first.kind == "adjustment":
        entry = {"adjust": points, "note": first.note}
    elif first.kind == "final":
        entry["final"] = True
    elif any(cell != "" for pile in piles for cell in pile.cards):
        try:
            entry = dict(_cards(found.game, tuple([pile.cards for pile in piles])))
        except Refusal as refusal:
            raise refusal.at(line=line) from None
    if first.kind == "tiebreak":
        entry["tiebreak"] = True
    if first.entry in found.targets:
        entry["target"] = found.targets[first.entry]
    if first.entry in found.deals:
        seat, saved = found.deals[first.entry]
        entry["dealer"] = [pile.seat for pile in piles].index(seat)
        entry["at"] = _time(saved) if saved else None
    return entry


@lru_cache(maxsize=16_384)
def _cards(game: AnyGame, piles: tuple[tuple[int | str, ...], ...]) -> Mapping[str, Any]:
    """A round's cards as a match file has them. In a long history the same deals come again and again."""
    return game.from_cells([dict(zip(game.columns, pile, strict=True)) for pile in piles])


def _check_points(
    match: Match, found: _MatchRows, entries: Sequence[Sequence[tuple[_Pile, int]]], reader: _RowReader
) -> None:
    """Refuse points that were edited so that they no longer follow from the cards beside them."""
    for scores, numbered in zip(reversed(match.standings.scores), reversed(entries), strict=False):
        for score, (pile, line) in zip(scores, numbered, strict=True):
            if score != pile.points:
                refusal = Malformed("points-differ", said=pile.points, found=score)
                raise refusal.at(cell=reader.cell(line, "points"), player=found.names[pile.place])
