"""A whole sheet as lines in playing order, from a wide layout or a long one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.formats.reading import MOST_SHEET_MATCHES, Options, Steps, check_matches
from scorekeeper.formats.sheets.dates import days_in
from scorekeeper.formats.sheets.grid import Row, is_blank, no_number, number_in
from scorekeeper.formats.sheets.headings import counter_in, is_total_label, kind_of
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.formats.sheets.lines import Line, RowScanner
from scorekeeper.games.names import name_key
from scorekeeper.match.entries import check_length
from scorekeeper.refusal import Caution, Malformed

MOST_NAMES = 200
"""In one round of a long sheet, which may list a whole club."""
Piles = dict[str, Row]
"""The rows of one round of a long sheet, by player."""


@dataclass(frozen=True)
class Sheet:
    """A layout, its lines, and cautions about the rows that are none."""

    layout: Layout
    lines: list[Line]
    notes: list[Caution]


def sheet_of(layout: Layout, options: Options) -> Steps[Sheet]:
    notes: list[Caution] = []
    is_long = layout.form == "long"
    rows = layout.rows if is_long else _in_playing_order(layout)
    lines: list[Line] = []
    for line in RowScanner(layout, options, notes).lines(rows):
        lines.append(line)
        if len(lines) % 100 == 0:
            yield len(lines) / len(rows)
    if is_long:
        lines = list(_rounds_of_long(layout, lines, options))
    elif options.totals != "final":
        lines = _table_by_table(lines)
    _mark_openings(lines)
    if options.totals != "final":
        _mark_totals_on_top(lines)
    if options.zeros == "absent":
        _drop_the_absent(lines, options)
    return Sheet(layout, lines, notes)


def _drop_the_absent(lines: Sequence[Line], options: Options) -> None:
    """Take out each player who has only zeros in a match, unless the options keep their first cell."""
    kept = {name.casefold() for name in options.keep}
    for run in runs_of(lines, options):
        for name in idle_in(run):
            if kept and run[0].where(name)["cell"].casefold() in kept:
                continue
            for line in run:
                line.scores.pop(name, None)


def runs_of(lines: Iterable[Line], options: Options) -> Iterator[list[Line]]:
    """The lines of scores, cut wherever the sheet itself shows that the players may have changed."""
    run: list[Line] = []
    for line in lines:
        if run and (options.totals == "final" or line.opens or line.is_total or line.date != run[-1].date):
            yield run
            run = []
        if not line.is_total:
            run.append(line)
    if run:
        yield run


def idle_in(run: Sequence[Line]) -> list[str]:
    """The players who have nothing but zeros in some lines, where others have scores."""
    idle = [name for name, score in run[0].scores.items() if score == 0]
    idle = [name for name in idle if all(line.scores.get(name, 0) == 0 for line in run)]
    return idle if idle and any(any(line.scores.values()) for line in run) else []


def _mark_openings(lines: Sequence[Line]) -> None:
    """A match begins where the rounds are numbered afresh, or the game, the table or the row of names changes."""
    for last, line in pairwise(line for line in lines if not line.is_total):
        is_again = line.number is not None and last.number is not None and line.number <= min(1, last.number)
        has_other_names = line.columns is not last.columns and line.columns.keys() != last.columns.keys()
        if is_again or has_other_names or last.game not in ("", line.game) or last.table not in ("", line.table):
            line.opens = True


def _mark_totals_on_top(lines: Sequence[Line]) -> None:
    if 2 < len(lines) < 300 and lines[0].number is None:
        sums = {name: sum(line.scores.get(name) or 0 for line in lines[1:]) for name in lines[0].scores}
        if sums == lines[0].scores and any(sums.values()):
            lines[0].is_total = True


def _in_playing_order(layout: Layout) -> Sequence[Row]:
    """The rows, put straight where the newest is on top or where numbered games take turns."""
    rows = layout.rows
    round_column = layout.column("round")
    game_column = layout.column("match")
    numbers = [counter_in(row[round_column]) for row in rows]
    games = [row[game_column] for row in rows]
    # Counted before the slow work: the matches that begin with round 1, and those that have a label of their own.
    check_matches(max(numbers.count(1), len(set(games))), MOST_SHEET_MATCHES)
    first = [number for number in numbers[:9] if number is not None][:3]
    if len(first) > 1 and first == list(range(first[0], 0, -1))[:3]:
        numbered = [row for row, number in zip(rows, numbers, strict=True) if number is not None]
        others = [row for row, number in zip(rows, numbers, strict=True) if number is None]
        is_dated_by_the_row_above = any(not row[layout.column("date")] for row in numbered)
        if layout.column("date") is None or not is_dated_by_the_row_above:
            return [*reversed(numbered), *others]
    elif all(games) and all(numbers) and len(set(numbers)) < len(set(zip(games, numbers, strict=True))) == len(rows):
        order = {game: at for at, game in enumerate(dict.fromkeys(games))}
        return sorted(rows, key=lambda row: order[row[game_column]])
    return rows


def _table_by_table(lines: Sequence[Line]) -> list[Line]:
    """Put each table's lines together, where the tables of one date take turns with the same round's number."""

    def table_of(line: Line) -> object:
        return line.table or frozenset(line.scores)

    ordered: list[Line] = []
    for _, of_a_date in groupby(lines, lambda line: line.date):
        evening = list(of_a_date)
        twins = ((a, b) for a, b in pairwise(evening) if a.number == b.number and (a.number or 0) > 1)
        if any(a.table != b.table or a.scores.keys().isdisjoint(b.scores) for a, b in twins):
            order = {table: at for at, table in enumerate(dict.fromkeys(map(table_of, evening)))}
            evening.sort(key=lambda line: order[table_of(line)])
        ordered += evening
    return ordered


class _MatchKey(NamedTuple):
    """What the rows of one match share, in a long sheet."""

    part: int
    """How often the sheet has marked a new match so far."""
    day: object
    game: str
    table: str


@dataclass
class _LongMatch:
    first: Line
    rounds: dict[int | None, Piles] = field(default_factory=dict)
    """By number, with None for the totals."""
    turns: Counter[str] = field(default_factory=Counter)
    """How many rows each player has had, which numbers the rounds of a sheet that does not."""
    is_numbered: bool = False


def _rounds_of_long(layout: Layout, rows: Sequence[Line], options: Options) -> Iterator[Line]:
    """Gather a long sheet's rows, which may come in any order, into a line for each round."""
    points = layout.columns("points")
    seat_column = next((at for at, cell in enumerate(layout.header.cells) if kind_of(cell) == "seat"), None)
    matches = _long_matches(layout, rows, options)
    days = {day: at for at, day in enumerate(dict.fromkeys(key.day for key in matches))}
    are_numbered = all(key.game.isdecimal() for key in matches)
    part = min((key.part for key in matches), default=0)
    for key in sorted(matches, key=lambda key: (key.part, days[key.day], int(key.game) if are_numbered else 0)):
        match = matches[key]
        rounds = sorted(match.rounds.items(), key=lambda each: (each[0] is None, each[0]))
        if options.totals == "final" and not match.is_numbered and len({*match.turns.values()}) > 1:
            rounds = list(enumerate(_results_in_turn(match, points[0]), 1))
        named_rows = [named for _, piles in rounds for named in piles.items()]
        columns = {name: points[0] for name, _ in sorted(named_rows, key=lambda named: named[1][seat_column])}
        for number, piles in rounds:
            scored = {name: row for name, row in piles.items() if not all(is_blank(row[at]) for at in points)}
            yield replace(
                match.first,
                row=next(iter(piles.values())),
                rows=piles,
                columns=columns,
                scores={name: _score(scored[name], points) for name in columns if name in scored},
                number=number,
                opens=key.part != part,
                is_total=number is None,
                is_apart=False,
            )
            part = key.part


def _long_matches(layout: Layout, rows: Sequence[Line], options: Options) -> dict[_MatchKey, _LongMatch]:
    names = layout.column("names")
    points = layout.column("points")
    if names is None or points is None:
        raise Malformed("no-scores")
    wanted = {*map(name_key, options.players)}
    matches: dict[_MatchKey, _LongMatch] = {}
    spellings: dict[str, str] = {}
    part = 0
    number = None
    starts = [0, *(at for at, line in enumerate(rows) if at and line.is_apart), len(rows)]
    are_results_apart = options.totals == "final" and all(b - a > 1 for a, b in pairwise(starts))
    is_in_order = _is_in_round_order(rows)
    for line in rows:
        row = line.row
        if not row[names] and not line.is_total:
            raise Malformed("name-empty").at(cell=row.cell(names))
        name = spellings.setdefault(name_key(row[names]), row[names])
        if not name or is_total_label(name) or (wanted and name_key(name) not in wanted):
            continue
        above = number
        number = number if line.number is None else line.number
        key = _MatchKey(part, (*days_in(line.date).values(),) or line.date, line.game, line.table)
        is_back_at_1 = line.number == 1 and above != 1 and key in matches
        begins_again = is_back_at_1 and (is_in_order or name in matches[key].rounds.get(1, ()))
        is_next_result = are_results_apart and line.is_apart and not (line.game + line.table)[-1:].isdecimal()
        if line.opens or begins_again or is_next_result:
            part += 1
            key = key._replace(part=part)
        if key not in matches:
            matches[key] = _LongMatch(line, is_numbered=number is not None)
            check_matches(len(matches), MOST_SHEET_MATCHES)
        match = matches[key]
        if options.totals != "final":
            check_length(len(match.rounds) - 1)
        if line.is_total:
            piles = match.rounds.setdefault(None, {})
        else:
            match.turns[name] += 1
            piles = match.rounds.setdefault(match.turns[name] if number is None else number, {})
            if name in piles:
                raise Malformed("scored-twice").at(round=number, cell=row.cell(points), player=name)
        piles[name] = row
        if len(piles) > MOST_NAMES:
            raise Malformed("too-many-names", limit=MOST_NAMES).at(cell=row.cell(names))
    return matches


def _is_in_round_order(rows: Sequence[Line]) -> bool:
    """Whether a long sheet goes round by round, so that a return to round 1 is another match whoever plays in it."""
    numbers = [line.number for line in rows if line.number is not None]
    runs = [(number, len(list(run))) for number, run in groupby(numbers)]
    goes_on = all(number in (1, before + 1) for (before, _), (number, _) in pairwise(runs))
    return goes_on and len(numbers) > 8 and all(length > 1 for _, length in runs)


def _results_in_turn(match: _LongMatch, points: int) -> list[Piles]:
    """Cut an evening's rows into results wherever a name comes again, if that leaves no doubt."""
    rounds = (piles for number, piles in match.rounds.items() if number is not None)
    rows = sorted((named for piles in rounds for named in piles.items()), key=lambda named: named[1].number)

    def cut(named_rows: Iterable[tuple[str, Row]]) -> list[Piles]:
        results: list[Piles] = [{}]
        for name, row in named_rows:
            if name in results[-1]:
                results.append({})
            results[-1][name] = row
        return results

    from_the_top = cut(rows)
    if from_the_top != cut(reversed(rows))[::-1]:
        name, row = next(iter(from_the_top[1].items()))
        raise Malformed("scored-twice").at(cell=row.cell(points), player=name)
    return from_the_top


def _score(row: Row, columns: Sequence[int]) -> int | None:
    """A row's score, which may be in several parts."""
    if len(columns) == 1:
        return number_in(row[columns[0]])
    for column in columns:
        if number_in(row[column]) is None and not is_blank(row[column]):
            raise no_number(row[column]).at(cell=row.cell(column))
    return sum(number_in(row[column]) or 0 for column in columns)
