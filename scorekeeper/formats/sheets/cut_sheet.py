"""A sheet that has been cut into matches, which is what every question is asked about."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.formats.sheets.checker import Interpretation, SheetMatch
from scorekeeper.formats.sheets.lines import Line
from scorekeeper.formats.sheets.sheet import Sheet


@dataclass(frozen=True)
class CutSheet:
    """A whole sheet, cut into matches under the interpretation that fits it best."""

    sheet: Sheet
    how: Interpretation
    matches: Sequence[SheetMatch]

    @property
    def is_final(self) -> bool:
        return self.how.totals == "final"

    @property
    def lines(self) -> list[Line]:
        """Those that count."""
        return [line for match in self.matches for line in match.lines]


def everyone_in(matches: Sequence[SheetMatch]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for match in matches for name in match.names))


def row_names(lines: Sequence[Line]) -> tuple[str, ...]:
    """The lines' rows, as `--skip` and `--keep` name them."""
    return tuple(row.name for line in lines for row in line.all_rows)
