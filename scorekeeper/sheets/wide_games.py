"""Where one match of a wide sheet ends, and the next begins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.match.entries import MOST_ROUNDS
from scorekeeper.match.players import name_key
from scorekeeper.refusal import Caution, Illegal
from scorekeeper.sheets.columns import counter_in, game_key
from scorekeeper.sheets.dates import day_key, days_in
from scorekeeper.sheets.grid import Row, is_blank, is_figure
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.reading import check_matches
from scorekeeper.sheets.wide_columns import ColumnPlan
from scorekeeper.sheets.wide_rows import Sorted, is_label, kind_of

MOST_ROWS = 3 * MOST_ROUNDS
"""In one match: room for a total and a label under every round."""


@dataclass
class Block:
    """One match's rows."""

    date: str = ""
    rows: list[Sorted] = field(default_factory=list)
    notes: list[Caution] = field(default_factory=list)
    last: Row | None = None
    """Its latest round."""
    numbers: set[int | None] = field(default_factory=set)


def sections(header: Row, body: Sequence[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """The rows under each row of names, where other people sit down. A label over the names goes with them."""
    rows: list[Row] = []
    has_scores = False
    for row, below in zip(body, [*body[1:], None], strict=False):
        if any(map(is_figure, row.cells)):
            has_scores = True
        elif has_scores and below and below.is_scored and _is_new_header(row, header, rows[-1]):
            over = [rows.pop()] if is_label(rows[-1]) else []
            yield header, rows
            header, rows, has_scores = row, over, False
            continue
        rows.append(row)
    yield header, rows


def _is_new_header(row: Row, header: Row, above: Row) -> bool:
    ours, theirs = ([name_key(cell) for cell in line.filled] for line in (header, row))
    strangers = [cell for cell in row.filled if name_key(cell) not in ours]
    if (
        ours == theirs
        or len(theirs) < min(3, len(ours))
        or any(heading(c).kind and not heading(c).is_name for c in strangers)
    ):
        return False
    stands_apart = (is_label(above) or row.number > above.number + 1) and all(cell[0].isalpha() for cell in strangers)
    return len(theirs) - len(strangers) > 1 or stands_apart


def blocks(body: Sequence[Row], plan: ColumnPlan, *, row_each: bool) -> list[Block]:
    block, date = Block(), ""
    found, by_game = [block], dict[tuple[str, ...], Block]()
    between: list[Sorted] = []
    game = playing = ("",) * len(plan.matches)
    for at, row in enumerate(body):
        kind, game = kind_of(row, plan), _game_of(row, plan, game) if game else game
        if len(block.rows) + len(between) > MOST_ROWS:
            raise Illegal("too-many-rounds", limit=MOST_ROUNDS).at(line=row.number)
        if kind != "round":
            between.append((row, kind))
            continue
        labels = [label for label, kind in between if kind == "label"]
        dates = [cell for label in labels for cell in label.cells if days_in(cell)]
        before, date = date, next((cell for cell in (row[plan.date], *dates) if not is_blank(cell)), date)
        is_new_day, number = date != before and day_key(date) != day_key(before), counter_in(row[plan.round])
        opener, is_new = None, row_each or game != playing
        if block.last and not is_new:
            is_alone = not (between and at + 1 < len(body) and kind_of(body[at + 1], plan) == "round")
            opener = _opener(between, block.last, row, plan, is_alone) if between else None
            starts_again = number == 1 and number in block.numbers
            is_new = bool(opener) or (
                is_new_day and (starts_again or _line_up(row, plan) != _line_up(block.last, plan))
            )
        is_used = is_new or not block.last
        block.rows += [line for line in between if not (is_used and line[0] in (*labels, opener))]
        if block.last and is_new:
            # Rows sorted by round come back to a game, each with a number that it has not had.
            known = by_game.get(game) if game != playing and number is not None and not row_each else None
            if known and number not in known.numbers:
                block = known
            else:
                found.append(block := Block())
                check_matches(len(found))
            if opener and not (days_in(opener.filled[-1]) or _is_plain(opener)):
                block.notes.append(Caution("row-opens-game", facts={"line": opener.number, "value": opener.filled[0]}))
        elif is_new_day and days_in(block.date) and days_in(date):
            block.notes.append(Caution("date-within", facts={"line": row.number, "value": date}))
        block.date, block.last = block.date or date, row
        block.rows.append((row, "round"))
        block.numbers.add(number)
        by_game[game], playing, between = block, game, []
    block.rows += between
    return found


def _game_of(row: Row, plan: ColumnPlan, before: tuple[str, ...]) -> tuple[str, ...]:
    """Merged cells, and people, name a game only on its first row."""
    labels = (game_key(row[column]) for column in plan.matches)
    return tuple(
        label if label and heading(label).kind not in ("total", "points", "summary") else earlier
        for label, earlier in zip(labels, before, strict=True)
    )


def _is_plain(label: Row) -> bool:
    """Whether it says "Game 2" or the like, and nothing else."""
    title = heading(label.filled[0])
    return title.is_game and not title.rest


def _line_up(row: Row, plan: ColumnPlan) -> list[int]:
    return [column for column in plan.players if not is_blank(row[column])]


def _opener(between: Sequence[Sorted], last: Row, row: Row, plan: ColumnPlan, is_alone: bool) -> Row | None:
    """The row between two rounds that begins a new match, if one does."""
    number, before = counter_in(row[plan.round]), counter_in(last[plan.round])
    goes_on = before is not None and number is not None and number > before
    stands_apart = row.number - last.number > len(between) + 1 or any(kind == "total" for _, kind in between)
    for line, kind in between:
        if kind == "label" and (not goes_on or _is_plain(line)):
            return line
    # One last row with no number, under the names or a remark, is there for the totals.
    if goes_on or (is_alone and number is None) or (between and between[-1][1] == "total-below"):
        return None
    for line, kind in reversed(between):
        is_heading = kind == "remark" and len(line.filled) == 1 and heading(line.filled[0]).kind in (None, "date")
        if kind == "names" or (is_heading and (stands_apart or number == 1 or counter_in(line.filled[0]))):
            return line
    return None
