"""Finding the rows that are unlike their fellows, such as a footer among results."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Literal, NamedTuple

from scorekeeper.formats.sheets.checker import SheetMatch
from scorekeeper.formats.sheets.dates import as_date, days_in
from scorekeeper.formats.sheets.grid import figure_in, is_blank
from scorekeeper.formats.sheets.headings import counter_in, game_in, is_summary_label, kind_of
from scorekeeper.formats.sheets.layout import KEY_ROLES, SAMPLE, Layout
from scorekeeper.formats.sheets.lines import Line

Shape = Literal["blank", "date", "number", "text"]
FOOTERS_TRIED = 4


class OddRow(NamedTuple):
    line: Line
    label: str = ""
    """The words that it has where the others have a date or a number."""
    is_footer: bool = True
    """Otherwise it stands among the results, and is likelier to be one."""


@lru_cache(maxsize=8192)
def _shape(cell: str) -> Shape:
    if is_blank(cell):
        return "blank"
    if figure_in(cell) is not None:
        return "date" if days_in(as_date(cell)) else "number"
    if days_in(cell) or re.search(r"\d+\D+\d+\D+\d", cell):
        return "date"
    is_counter = counter_in(cell) is not None and (kind_of(cell) or len(cell) < 6)
    return "number" if is_counter else "text"


def _key_columns(layout: Layout, lines: Sequence[Line], left_out: Collection[str]) -> dict[int, Shape]:
    """The columns beside the scores that usually hold a date or a number, each with which of the two."""
    first_score = min([*layout.columns("player"), *layout.columns("names")], default=0)
    columns = [at for at, role in layout.roles.items() if role in KEY_ROLES or (role == "unused" and at < first_score)]
    columns += [at for name, at in lines[0].columns.items() if name in left_out and not lines[0].rows]
    keys: dict[int, Shape] = {}
    for column in columns:
        shapes = [_shape(line.row[column]) for line in lines[:SAMPLE] if not is_blank(line.row[column])]
        # Footers can outnumber a few results, but they come last.
        usual = Counter(shapes[: len(shapes) // 2 + 1]).most_common(1)
        if usual and usual[0][0] != "text":
            keys[column] = usual[0][0]
    return keys


def unmarked_rows(layout: Layout, lines: Sequence[Line], left_out: Collection[str]) -> Iterator[OddRow]:
    """The rows with words, or with nothing, where their fellows have a date, a number or a game."""
    lines = [line for line in lines if not line.is_total]
    if len(lines) < 2:
        return
    keys = _key_columns(layout, lines, left_out)
    game_column = layout.column("match")
    games = Counter(line.row[game_column].casefold() for line in lines)
    marked = []
    for line in lines:
        cells = [(line.row[column], usual) for column, usual in keys.items()]
        game = line.row[game_column]
        is_dated = any(_shape(cell) == usual == "date" for cell, usual in cells)
        labels = [cell for cell, usual in cells if _shape(cell) not in (usual, "blank", "date") and not is_dated]
        if labels or is_summary_label(game):
            yield OddRow(line, (labels or [game])[0])
            continue
        has_key = any(_shape(cell) == usual for cell, usual in cells)
        has_game = bool(game) and (games[game.casefold()] > 1 or game_in(game) is not None)
        marked.append((line, has_key or has_game))
    foot = max((at + 1 for at, (_, is_marked) in enumerate(marked) if is_marked), default=0)
    gaps = [line for line, is_marked in marked[:foot] if not is_marked]
    # Many sheets give a date only on an evening's first row, and then a row without one is like its fellows.
    is_usually_marked = foot > 1 and 5 * len(gaps) <= foot and len(marked) - foot <= max(foot, 3)
    if keys and is_usually_marked:
        yield from (OddRow(line, is_footer=False) for line in gaps)
    for line, _ in marked[foot:]:
        if is_usually_marked and (keys or not line.row[game_column]):
            yield OddRow(line, line.row[game_column])


def summing_up(results: Sequence[SheetMatch], layout: Layout) -> Iterator[OddRow]:
    """The last results that have no date or number of their own, and whose scores look like statistics of the rest."""
    for index in range(max(2, len(results) - FOOTERS_TRIED), len(results)):
        line = results[index].lines[0]
        is_keyed = line.number is not None or any(_shape(line.row[at]) == "date" for at in layout.columns("date"))
        names_a_game = game_in(line.row[layout.column("match")])
        has_fractions = any(line.scores[name] is None and figure_in(line.text(name)) for name in results[index].sums)
        if not is_keyed and not names_a_game and (has_fractions or _is_statistic(results[index].sums, results[:index])):
            yield OddRow(line)


def possible_subtotals(matches: Sequence[SheetMatch]) -> Iterator[OddRow]:
    """The rounds with no number of their own that equal the sum of the several above them."""
    for match in matches:
        sums = Counter[str]()
        scored = 0
        for line, scores in zip(match.lines, match.rounds, strict=True):
            if not any(scores.values()):
                continue
            if scored > 1 and line.number is None and Counter(scores) == sums:
                yield OddRow(line)
            sums.update(scores)
            scored += 1


def _is_statistic(scores: dict[str, int], above: Sequence[SheetMatch]) -> bool:
    """Whether scores are far smaller or larger than any above, or are each column's sum, count, mean or extreme."""
    sizes = [max(map(abs, match.sums.values())) for match in above]
    size = max(map(abs, scores.values()))
    is_count = size <= len(above) and min(scores.values()) >= 0
    if (is_count and 2 * size < min(sizes)) or (len(above) > 4 and size > 3 * max(sizes)):
        return True
    columns = {name: [match.sums[name] for match in above if name in match.sums] for name in scores}
    for statistic in (sum, len, min, max, fmean) if len(above) > 2 else (sum,):
        if all(abs(statistic(values or [0]) - scores[name]) < 1 for name, values in columns.items()):
            return True
    for best in (min, max):
        wins = Counter(name for m in above for name, total in m.sums.items() if total == best(m.sums.values()))
        if wins == Counter(scores):
            return True
    # With several games, the wins are shared out in a way that only their sum shows.
    return is_count and len(above) <= sum(scores.values()) <= 1.1 * len(above) and size < min(sizes)
