"""Finding a sheet's row of headings, past any title, and which way the sheet is laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from scorekeeper.match.players import name_key
from scorekeeper.refusal import Malformed
from scorekeeper.sheets.columns import counts_up
from scorekeeper.sheets.grid import Row, is_blank, is_figure, is_rule
from scorekeeper.sheets.headings import heading, player_in

HEADER_WITHIN = 50
_SCORE = r"(?:[\W_]*(?:scores?|points|pts)[\W_]*)?"
_ROUND = re.compile(rf"{_SCORE}(?:r|rd|rnd|round|hand|deal|game)[\W_]*\d+{_SCORE}", re.IGNORECASE)


class NoScores(Malformed):
    """Rows in which no sheet can be found."""


@dataclass(frozen=True)
class Sheet:
    title: Sequence[Row]
    header: Row
    rows: Iterator[Row]
    is_long: bool = False


def find_sheet(rows: Iterator[Row], players: Sequence[str] = ()) -> Sheet:
    top = list(islice(rows, HEADER_WITHIN))
    at, is_long = _row_naming(top, players) if players else _header(top)
    return Sheet(top[:at], top[at], chain(top[at + 1 :], rows), is_long)


def columns_named(header: Row, players: Sequence[str]) -> dict[int, str]:
    """The first column that each of these names heads, from left to right."""
    found = {}
    for key in map(name_key, players):
        for names in (header.cells, [*map(player_in, header.cells)]):
            if key in (keys := [*map(name_key, names)]):
                found[keys.index(key)] = player_in(header[keys.index(key)])
                break
    return dict(sorted(found.items()))


def _row_naming(top: Sequence[Row], players: Sequence[str]) -> tuple[int, bool]:
    for at, row in enumerate(top):
        # A title can list the players too, but has no scores right under them.
        columns = columns_named(row, players).keys()
        is_next = any(columns & _figures(below) for below in top[at + 1 : at + 4])
        if len(columns) == len({*map(name_key, players)}) and is_next:
            return at, False
    at, is_long = _header(top)
    if not is_long:
        missing = [name for name in players if not columns_named(top[at], [name])]
        if missing:
            raise Malformed("no-such-column", value=missing[0], known=top[at].filled[:20])
    return at, is_long


def _header(top: Sequence[Row]) -> tuple[int, bool]:
    names = [_names(row) for row in top]
    found, start = None, 0
    for index, row in enumerate(top):
        if _lists_rounds(row):
            raise NoScores("players-down-the-side").at(line=row.number)
        if _is_long(row, top[index + 1 :]):
            return index, True
        figures = _figures(row)
        under, at = max(((len(figures & names[at]), at) for at in range(start, index)), default=(0, 0))
        if under >= 2 and len(names[at]) > len(_figures(top[at])):
            found = at
            # Details such as the venue and the target can look like a table of one row, above the real one.
            if len(names[index]) < len(figures) or any(map(_figures, top[index + 1 : index + 2])):
                break
            start = index + 1
    if found is None:
        for row, below in pairwise(top):
            if row.cells[1:3] == ("1", "2") and not is_figure(row[0]) and below[0][:1].isalpha():
                raise NoScores("players-down-the-side").at(line=row.number)
        raise NoScores("no-scores")
    return found, False


def _figures(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row.cells) if is_figure(cell)}


def _names(row: Row) -> set[int]:
    """The columns where a row could be naming something. "Total" over each score is a label instead."""
    texts = {column for column, cell in enumerate(row.cells) if cell and not (is_figure(cell) or is_rule(cell))}
    if all(heading(row[column]).means("total", "points") or is_blank(row[column]) for column in texts):
        return set()
    return texts


def _lists_rounds(row: Row) -> bool:
    """Whether the rounds run across the top: "Round 1, Round 2", or "Player, 1, 2"."""
    titles = [cell for cell in row.cells if _ROUND.fullmatch(cell)]
    if (
        len(titles) > 1
        and len({title[0] for title in titles}) == 1
        and counts_up([re.sub(r"\D", "", t) for t in titles])
    ):
        return True
    return heading(row[0]).means("player") and row.cells[1:3] == ("1", "2")


def _is_long(header: Row, below: Sequence[Row]) -> bool:
    """Whether it has one column of names, and another of scores."""
    titles = [heading(cell) for cell in header.cells]
    names = [at for at, title in enumerate(titles) if title.means("player") and not re.search(r"\d", header[at])]
    if not names or not any(title.kind in ("points", "total") for title in titles):
        return False
    # "Name, Ann, Ben, Total" over the round numbers is a wide sheet.
    is_corner = names == [0] and not any(title.kind for title in titles[1:3]) and len(titles) > 3
    return not (is_corner and counts_up([row[0] for row in below]))
