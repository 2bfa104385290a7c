"""Telling a wide sheet's rounds from its labelled totals and its remarks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.columns import counter_in, score_in
from scorekeeper.sheets.grid import Row, is_blank, is_figure
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.wide_columns import Layout

Kind = Literal["round", "total", "total-below", "names", "words", "remark", "nothing"]


def sort_rows(rows: Sequence[Row], layout: Layout) -> tuple[list[Row], Row | None, list[Caution]]:
    """The rows that may be rounds, in order; the row of final totals; and a caution for each row passed over."""
    kinds = [_kind(row, layout) for row in rows]
    last = max((at for at, kind in enumerate(kinds) if kind == "round"), default=-1)
    rounds: list[Row] = []
    total, notes, above = None, [], "nothing"
    for at, (row, kind) in enumerate(zip(rows, kinds, strict=True)):
        is_between = bool(rounds) and at < last
        if kind == "round" and counter_in(row[layout.round]) is None:
            if rounds and (above == "total-below" or (above == "names" and at == last)):
                kind = "total"
            elif rounds and above == "names":
                raise Malformed("names-again", line=rows[at - 1].number)
            elif total and rounds and total.number > rounds[-1].number and _is_afterword(row, layout):
                notes.append(Caution("row-skipped", facts={"line": row.number}))
                continue
        if kind == "round":
            # A total over the rounds is the final one; a total among them is not.
            total = None if rounds and total and total.number > rounds[0].number else total
            rounds.append(row)
        elif kind == "total":
            total = row
        elif kind == "words" and is_between:
            _refuse_words(row, layout, len(rounds) + 1)
        elif (kind == "remark" and is_between) or (kind == "words" and rounds and not total and _is_full(row, layout)):
            notes.append(Caution("row-skipped", facts={"line": row.number}))
        above = kind
    return _in_order(rounds, layout.round), total, notes


def _kind(row: Row, layout: Layout) -> Kind:
    scores = [row[column] for column in layout.players if not is_blank(row[column])]
    has_figures = any(map(is_figure, scores))
    if not has_figures and all(name_key(row[at]) == name_key(layout.header[at]) for at in layout.players):
        return "names"
    if counter_in(row[layout.round]) is not None and heading(row[layout.round]).kind != "total":
        return "round" if scores else "nothing"
    labels = [(column, cell) for column, cell in enumerate(row.cells) if not (is_blank(cell) or is_figure(cell))]
    if any(_says_total(cell, column in layout.remarks) for column, cell in labels):
        return "total" if has_figures else "total-below"
    leading = (heading(cell) for column, cell in labels if column <= min(layout.players))
    if not scores or any(title.means("summary") and not title.is_name for title in leading):
        return "nothing"
    is_spoilt = _is_full(row, layout) and any(c.isdigit() or c == "#" for cell in scores for c in cell)
    if has_figures or (is_spoilt and len(scores) > 1):
        return "round"
    return "words" if len(scores) > 1 else "remark"


def _is_full(row: Row, layout: Layout) -> bool:
    return all(row[column] for column in layout.players)


def _says_total(cell: str, is_remark: bool) -> bool:
    """A row labelled "final hand" is a round, and so is one with "total disaster" among its notes."""
    title = heading(cell)
    if title.is_name or (is_remark and title.rest):
        return False
    return title.kind == "total" or title.means("points")


def _is_afterword(row: Row, layout: Layout) -> bool:
    """Whether a row under the totals is labelled as something other than a round, like "To go"."""
    labels = (row[column] for column in (layout.round, *layout.matches, *layout.unheaded))
    return any(cell[:1].isalpha() and heading(cell).kind != "round" for cell in labels)


def _refuse_words(row: Row, layout: Layout, number: int) -> None:
    """Words across the scores are a new line-up, or a round that cannot be read."""
    names = {name_key(name) for name in layout.players.values()}
    if sum(name_key(cell) in names for cell in row.cells) > 1:
        raise Malformed("names-again", line=row.number)
    for column, name in layout.players.items():
        if not is_blank(row[column]):
            score_in(row, column, name, number)


def _in_order(rounds: list[Row], counter: int | None) -> list[Row]:
    """Sorted by their numbers, if each has its own. Only the last, which may be totals, can do without."""
    numbers = [counter_in(row[counter]) for row in rounds]
    numbered = [(number, row) for number, row in zip(numbers, rounds, strict=True) if number is not None]
    if None not in numbers[:-1] and len(set(numbers)) == len(numbers):
        return [row for _, row in sorted(numbered, key=lambda pair: pair[0])] + rounds[len(numbered) :]
    for (before, _), (number, row) in pairwise(numbered):
        if number == 1 and before > 1:
            raise Malformed("rounds-restart").at(cell=row.cell(counter or 0))
    return rounds
