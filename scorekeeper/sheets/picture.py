"""A corner of a sheet as it was typed, to show beside how it was read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from scorekeeper.match.players import name_key
from scorekeeper.refusal import Refusal
from scorekeeper.sheets.files import Source
from scorekeeper.sheets.grid import Row, column_letter
from scorekeeper.sheets.header import columns_named, find_sheet
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.own_csv import is_own
from scorekeeper.sheets.reading import Options, Reading

ROWS_SHOWN = 7
COLUMNS_SHOWN = 30
ROWS_SEARCHED = 2000


@dataclass(frozen=True)
class ChosenCells:
    """Cells of one row, by position: another encoding changes what they say."""

    line: int
    columns: frozenset[int]

    def names(self, source: Source) -> tuple[str, ...]:
        rows = source.rows() if source.rows else ()
        return next((tuple(row[at] for at in sorted(self.columns)) for row in rows if row.number == self.line), ())


@dataclass(frozen=True)
class Picture:
    rows: Sequence[Row]
    letters: Sequence[str]
    has_more: bool
    header: Row | None
    """The row of a wide sheet in which the players can be chosen."""
    players: Sequence[int]
    """Their columns."""
    fault: str
    """The cell that was refused, if one was."""

    def with_toggled(self, header: Row, column: int) -> ChosenCells:
        """The players, once this column has joined or left them."""
        return ChosenCells(header.number, frozenset(self.players) ^ {column})


def picture_of(source: Source, options: Options, outcome: Reading | Refusal) -> Picture | None:
    """None for anything but a score sheet."""
    rows: list[Row] = []
    header, start = None, 0
    with suppress(Refusal):  # Whatever comes before a fault is still worth showing.
        rows.extend(islice(source.rows() if source.rows else (), ROWS_SEARCHED))
    with suppress(Refusal):
        sheet = find_sheet(iter(rows), options.players)
        if is_own(sheet.header):
            return None
        header, start = None if sheet.is_long else sheet.header, max(0, len(sheet.title) - 1)
    if not rows:
        return None
    fault = outcome.where.get("cell", "") if isinstance(outcome, Refusal) else ""
    shown = rows[start : start + ROWS_SHOWN]
    shown += [row for row in rows[start + ROWS_SHOWN :] if str(row.number) == re.sub(r"\D", "", fault)]
    letters = [column_letter(at) for at in range(min(COLUMNS_SHOWN, max(len(row.cells) for row in shown)))]
    players = [*columns_named(header, options.players or _names(header, outcome))] if header else []
    return Picture(shown, letters, rows[-1] is not shown[-1], header, players, fault)


def _names(header: Row, outcome: Reading | Refusal) -> list[str]:
    if isinstance(outcome, Refusal):
        return [cell for cell in header.filled if heading(cell).kind is None or heading(cell).is_name]
    names = (name for match in outcome.matches for name in match.names)
    return list({name_key(name): name for name in {*names, *outcome.left_out}}.values())[:COLUMNS_SHOWN]
