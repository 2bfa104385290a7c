"""Telling a wide sheet's rounds from its labelled totals and its remarks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.columns import counter_in, score_in, skipped
from scorekeeper.sheets.dates import days_in
from scorekeeper.sheets.grid import Row, is_blank, is_figure
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.wide_columns import ColumnPlan

RowKind = Literal["round", "total", "total-below", "names", "label", "words", "remark", "nothing"]
Sorted = tuple[Row, RowKind]


def sort_rows(rows: Sequence[Sorted], plan: ColumnPlan) -> tuple[list[Row], Row | None, list[Caution]]:
    """The rows that may be rounds, in order; the row of final totals; and a caution for each row passed over."""
    last = max((at for at, (_, kind) in enumerate(rows) if kind == "round"), default=-1)
    rounds: list[Row] = []
    total, notes, above = None, [], "nothing"
    for at, (row, kind) in enumerate(rows):
        if kind == "round" and rounds and counter_in(row[plan.round]) is None:
            if above == "total-below" and at < last:
                kind = "remark"  # A subtotal, unless the label was stray: the reader is told.
            elif above == "total-below" or (above == "names" and at == last):
                kind = "total"
            elif total and total.number > rounds[-1].number and _is_afterword(row, plan):
                kind = "remark"
        if kind == "round":
            # A total over the rounds is the final one; a total among them is not.
            total = None if rounds and total and total.number > rounds[0].number else total
            rounds.append(row)
        elif kind == "total":
            total = row
        elif kind == "words" and rounds and at < last:
            for column, name in plan.players.items():
                if not is_blank(row[column]):
                    score_in(row, column, name, len(rounds) + 1)
        elif kind in ("label", "words", "remark"):
            notes.append(skipped(row))
        above = kind
    return _in_order(rounds, plan.round), total, notes


def kind_of(row: Row, plan: ColumnPlan) -> RowKind:
    scores = [row[column] for column in plan.players if not is_blank(row[column])]
    figures = sum(map(is_figure, scores))
    if not figures and all(name_key(row[at]) == name_key(plan.header[at]) for at in plan.players):
        return "names"
    if figures < 2 and is_label(row):
        return "label"
    is_total = heading(row[plan.round]).kind == "total" or heading(row[plan.date]).means("total")
    if counter_in(row[plan.round]) is not None and not is_total:
        return "round" if scores else "nothing"
    labels = [(column, cell) for column, cell in enumerate(row.cells) if not (is_blank(cell) or is_figure(cell))]
    if any(_says_total(cell, column in plan.remarks) for column, cell in labels):
        return "total" if figures else "total-below"
    leading = (heading(cell) for column, cell in labels if column <= min(plan.players, default=0))
    if not scores or any(title.means("summary") and not title.is_name for title in leading):
        return "remark" if labels else "nothing"
    is_spoilt = _is_full(row, plan) and any(c.isdigit() or c == "#" for cell in scores for c in cell)
    if figures or (is_spoilt and len(scores) > 1):
        return "round"
    return "words" if len(scores) > 1 else "remark"


def is_label(row: Row) -> bool:
    """Whether it announces a game, by that word or by a date."""
    cells = row.filled
    return 0 < len(cells) <= 2 and (heading(cells[0]).is_game or any(map(days_in, cells)))


def _is_full(row: Row, plan: ColumnPlan) -> bool:
    return all(row[column] for column in plan.players)


def _says_total(cell: str, is_remark: bool) -> bool:
    """A row labelled "final hand" is a round, and so is one with "total disaster" among its notes."""
    title = heading(cell)
    if title.is_name or (is_remark and title.rest):
        return False
    return title.kind == "total" or title.means("points")


def _is_afterword(row: Row, plan: ColumnPlan) -> bool:
    """Whether a row under the totals is labelled as something other than a round, like "To go"."""
    labels = (row[column] for column in (plan.round, *plan.matches, *plan.checks))
    return any(cell[:1].isalpha() and heading(cell).kind != "round" for cell in labels)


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
