"""The rows of a layout as lines of scores, each with its round, game and date."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from scorekeeper.formats.reading import MOST_REMARKS, Options
from scorekeeper.formats.sheets.dates import as_date, days_in
from scorekeeper.formats.sheets.grid import Row, figure_in, is_blank, number_in
from scorekeeper.formats.sheets.headings import (
    counter_in,
    game_in,
    is_summary_label,
    is_total_label,
    kind_of,
    player_in,
)
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.refusal import Caution, Illegal, Malformed

MOST_LABELS = 1000
"""In a run, with no scores between them."""
_MATCH_LABELS = {"match", "period", "table"}


@dataclass(slots=True)
class Line:
    """One round, total or final result, however the sheet was laid out."""

    row: Row
    columns: Mapping[str, int]
    """Each player's column."""
    scores: dict[str, int | None]
    """By player, for the cells that are filled, with None for what is no whole number."""
    number: int | None = None
    game: str = ""
    table: str = ""
    date: str = ""
    """As it is written, on this row or on one above it."""
    opens: bool = False
    """The sheet marks it as the start of a match."""
    is_total: bool = False
    is_apart: bool = False
    """A blank row, or one with no scores, is above it."""
    rows: Mapping[str, Row] | None = None
    """Each player's row, in a long sheet."""

    @property
    def all_rows(self) -> list[Row]:
        return [self.row] if self.rows is None else list(self.rows.values())

    def text(self, name: str) -> str:
        """A player's cell."""
        row = self.row if self.rows is None else self.rows.get(name)
        return row[self.columns[name]] if row else ""

    def where(self, name: str) -> dict[str, Any]:
        """Where a player's cell is, for a refusal."""
        row = self.row if self.rows is None else self.rows.get(name)
        return {"player": name} | ({"cell": row.cell(self.columns[name])} if row else {"line": self.row.place})


def skipped(row: Row, code: str = "row-skipped") -> Caution:
    """The caution about a row that was not read as scores."""
    return Caution(code, facts={"line": row.place, "value": " ".join(row.filled)})


class RowScanner:
    """Goes down a layout's rows, and carries what labels, dates and headings say to the scores below them."""

    def __init__(self, layout: Layout, options: Options, notes: list[Caution]) -> None:
        self._layout = layout
        self._notes = notes
        self._skip = {name.casefold() for name in options.skip}
        self._keep = {name.casefold() for name in options.keep}
        self._round_column = layout.column("round")
        self._game_column = layout.column("match")
        self._tables = dict.fromkeys(layout.columns("table"), "")
        """The latest label in each column that tells tables or matches apart."""
        self._date_column = layout.column("date")
        self._name_column = layout.column("names")
        self._score_columns = [*layout.columns("player"), *layout.columns("points")]
        last = max(layout.roles) if layout.form == "long" else max(self._score_columns, default=0) + 1
        self._other_columns = [at for at in range(last + 1) if at not in self._score_columns]
        self._width = last + 1
        is_margin = layout.form != "long" and layout.roles.get(0, "unused") == "unused"
        self._margin = 0 if is_margin else None
        self._players = _player_columns(layout.header, layout.columns("player"))
        self._game = self._date = ""
        self._opens = self._is_total = self._is_apart = self._is_below_total = False
        self._names_row: Row | None = None
        """A row of names since the last scores."""
        self._labels_in_a_run = 0
        self._has_scores = False

    def lines(self, rows: Sequence[Row]) -> Iterator[Line]:
        """A line for each row of scores. In a long sheet it holds no scores yet."""
        above = self._layout.header.number
        for row in rows:
            is_apart = self._is_apart or row.number > above + row.remarks_above + 1
            above = row.number
            line = self._scan(row, is_apart)
            if line:
                yield line
            elif len(self._notes) > MOST_REMARKS:
                raise Malformed("too-many-remarks", limit=MOST_REMARKS).at(line=row.place)

    def _scan(self, row: Row, is_apart: bool) -> Line | None:
        cells = row.cells + ("",) * (self._width - len(row.cells))
        beside = [cells[at] for at in self._other_columns if not is_blank(cells[at])]
        filled = [cells[at] for at in self._score_columns if not is_blank(cells[at])]
        words = [cell for cell in filled if figure_in(cell) is None]
        figures = len(filled) - len(words)
        if self._skip and is_named(row, [*beside, *words], self._skip) and row.name.casefold() not in self._keep:
            if self._day_in(row, []):  # The rows below may share its date and its game.
                self._date = self._day_in(row, [])
                self._game = _label(row[self._game_column]) or self._game
            return None
        self._count_label(row, figures, words)
        if figures and not words:
            return self._line(row, beside, words, is_apart)
        kinds = {*map(kind_of, row.filled)} - {""}
        are_names = len(words) > 1 and not figures and all(map(player_in, words))
        figures_in_a_label = 1 if kinds & _MATCH_LABELS else 0  # As in "Game", "2".
        if row.filled and all(map(is_total_label, row.filled)):
            self._is_total = self._has_scores and len(row.filled) == 1
        elif row.cells == self._layout.header.cells or (are_names and (is_apart or self._players.keys() & words)):
            self._players = _player_columns(row, [at for at in self._layout.columns("player") if row[at]])
            self._opens = True
            self._names_row = row
        elif figures > figures_in_a_label or (player_in(row[self._name_column]) and not words):
            return self._line(row, beside, words, is_apart)
        else:
            self._read_label(row, beside, words, kinds, is_apart)
        return None

    def _count_label(self, row: Row, figures: int, words: Sequence[str]) -> None:
        if figures:
            self._labels_in_a_run = 0
        elif words:
            self._labels_in_a_run += 1
            if self._labels_in_a_run > MOST_LABELS:
                raise Malformed("too-many-remarks", limit=MOST_LABELS).at(line=row.place)

    def _day_in(self, row: Row, others: Sequence[str]) -> str:
        """The row's own date, from the column of dates or else from other cells."""
        for cell in (as_date(row[self._date_column]), *others):
            if days_in(cell):
                return cell
        return ""

    def _read_label(self, row: Row, beside: list[str], words: list[str], kinds: set[str], is_apart: bool) -> None:
        """Take in a row with no scores, which may begin a match."""
        day = self._day_in(row, [*words, *beside[:1]])
        is_last = row is self._layout.rows[-1]
        if words and not day and any(map(is_summary_label, beside)):
            self._notes.append(skipped(row))
            return
        if len(words) > 2 and not kinds:
            raise Malformed("cell-not-a-number", value=words[0]).at(cell=row.cell(row.cells.index(words[0])))
        if day or kinds & _MATCH_LABELS or game_in(" ".join(row.filled)):
            self._opens = True
            self._date = day or self._date
            game = row.filled[0] if game_in(row.filled[0]) else row[self._game_column]
            self._game = game or self._game
        elif (is_apart or counter_in(row.cells[0])) and words and not kinds and not is_last:
            self._opens = True
            self._notes.append(skipped(row, "row-opens-game"))
        elif any(figure_in(cell) is None and not kind_of(cell) for cell in (*beside, *words)):
            self._notes.append(skipped(row))
        else:
            self._is_apart = True

    def _line(self, row: Row, beside: list[str], words: list[str], is_apart: bool) -> Line | None:
        written = row[self._date_column]
        day = self._date if written == self._date and days_in(written) else self._day_in(row, words)
        counter = row[self._round_column]
        is_total = any(map(is_total_label, beside + words[:1]))
        is_summary = not is_total and self._is_summary(row, counter or row[self._margin], day, words)
        if is_summary and not is_named(row, [*beside, *words], self._keep):
            self._notes.append(skipped(row))
            return None
        number = counter_in(counter)
        if number and number > 1 and self._names_row and self._names_row.cells == self._layout.header.cells:
            self._opens = False  # The names again, on a new page.
        is_total = is_total or self._is_total
        if not is_total:
            unread_date = "" if ":" in written else written  # A time alone gives no day.
            self._date = day or unread_date or self._date
            self._game = _label(row[self._game_column]) or self._game
            self._tables = {at: _label(row[at]) or above for at, above in self._tables.items()}
        cells = row.cells + ("",) * (self._width - len(row.cells))
        scores = {name: number_in(cells[at]) for name, at in self._players.items() if not is_blank(cells[at])}
        table = " ".join(filter(None, self._tables.values()))
        line = Line(row, self._players, scores, number, self._game, table, self._date, self._opens, is_total, is_apart)
        self._is_below_total = is_total
        self._opens = self._is_total = self._is_apart = False
        self._names_row = None
        self._has_scores = True
        return line

    def _is_summary(self, row: Row, tag: str, day: str, words: Sequence[str]) -> bool:
        """Whether the row's label, or its place under the totals, shows that it holds statistics."""
        if row.is_turned and kind_of(tag) in ("round", "match") and counter_in(tag) is None:
            return True
        if day or (tag.isdecimal() and self._round_column is not None):
            return False
        labels = (tag, row[self._date_column], row[self._game_column], *(row[at] for at in self._tables), *words[:1])
        is_after_totals = self._is_below_total and self._name_column is None and tag and counter_in(tag) is None
        return bool(is_after_totals) or any(map(is_summary_label, labels))


def is_named(row: Row, labels: Sequence[str], names: set[str]) -> bool:
    """Whether one of the names is the row's own, or that of a label on it."""
    words = (label for label in labels if figure_in(label) is None)
    return row.name.casefold() in names or any(word.casefold() in names for word in words)


@lru_cache(maxsize=256)
def _label(cell: str) -> str:
    """A game's or a table's label, with one spelling for each number."""
    number = number_in(cell)
    return cell if number is None or cell == str(number) else str(number)


def _player_columns(header: Row, columns: list[int]) -> dict[str, int]:
    names = [player_in(header[at]) or header[at] for at in columns]
    for name, at in zip(names, columns, strict=True):
        if not name:
            raise Malformed("column-unnamed").at(cell=header.cell(at))
        if names.count(name) > 1:
            raise Illegal("player-twice", name=name, other=name).at(cell=header.cell(at))
    return dict(zip(names, columns, strict=True))
