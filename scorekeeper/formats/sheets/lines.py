"""A sheet as a list of lines, each a round or a total, however it was laid out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self

from scorekeeper.formats.reading import MOST_REMARKS, MOST_SHEET_MATCHES, Options, check_matches
from scorekeeper.formats.sheets.dates import as_date, days_in
from scorekeeper.formats.sheets.grid import WIDEST, Row, figure_in, is_blank, number_in
from scorekeeper.formats.sheets.headings import counter_in, game_in, kind_of, player_in
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.games.names import name_key
from scorekeeper.match.entries import check_length
from scorekeeper.refusal import Caution, Illegal, Malformed

MOST_NAMES = 20
MOST_LABELS = 1000
"""In a run, with no scores between them."""
TRIAL_LINES = 300


@dataclass(slots=True)
class Line:
    row: Row
    columns: Mapping[str, int]
    """By player."""
    rows: Mapping[str, Row] | None = None
    """By player, where each has their own."""
    number: int | None = None
    game: str = ""
    date: str = ""
    opens: bool = False
    """The sheet marks it as the start of a match."""
    is_total: bool = False
    is_apart: bool = False
    scores: dict[str, int | None] = field(default_factory=dict)
    """For the cells that are filled, with None for what is no whole number."""

    def __post_init__(self) -> None:
        self.scores = {name: number_in(cell) for name in self.columns if not is_blank(cell := self.text(name))}

    def text(self, name: str) -> str:
        row = self.row if self.rows is None else self.rows.get(name)
        return row[self.columns[name]] if row else ""

    def where(self, name: str) -> dict[str, Any]:
        row = self.row if self.rows is None else self.rows.get(name)
        return {"player": name} | ({"cell": row.cell(self.columns[name])} if row else {"line": self.row.number})


def skipped(row: Row, code: str = "row-skipped") -> Caution:
    return Caution(code, facts={"line": row.number, "value": " ".join(row.filled)})


@dataclass(frozen=True)
class Lines:
    """A layout's lines. The first few show how to read it, and the rest are made only once that is known."""

    layout: Layout
    first: list[Line]
    rest: Iterator[Line]
    notes: list[Caution]

    @classmethod
    def of(cls, layout: Layout, options: Options) -> Self:
        lines = _opened((_long if layout.form == "long" else _wide)(layout, options, notes := list[Caution]()))
        first = list(islice(lines, TRIAL_LINES))
        if 2 < len(first) < TRIAL_LINES and options.totals != "final" and first[0].number is None:
            sums = {name: sum(line.scores.get(name) or 0 for line in first[1:]) for name in first[0].scores}
            first[0].is_total |= sums == first[0].scores and any(sums.values())  # Totals on top.
        return cls(layout, first, lines, notes)


def _opened(lines: Iterator[Line]) -> Iterator[Line]:
    last = None
    for line in lines:
        if last and not line.is_total:
            is_again = line.number is not None and last.number is not None and line.number <= min(1, last.number)
            line.opens |= is_again or last.game not in ("", line.game) or line.columns.keys() != last.columns.keys()
        last = last if line.is_total else line
        yield line


def _is_total(cell: str) -> bool:
    return kind_of(cell) == "total" or (kind_of(cell) == "points" and counter_in(cell) is None)


def _marked(layout: Layout, notes: list[Caution]) -> Iterator[Line]:
    """Each row of scores, with what the rows above it and the columns beside it say of it."""
    rounds, games, dates = layout.column("round"), layout.column("match"), layout.column("date")
    names, scores = layout.column("names"), {*layout.columns("player"), *layout.columns("points")}
    last = max(scores, default=0) + 1 if names is None else WIDEST
    columns = _named(layout.header, layout.columns("player"))
    mark, label, above, is_below_total = Line(layout.header, {}), None, layout.header.number, False
    labels = 0
    for row in layout.rows:
        is_apart, above = mark.is_apart or row.number > above + 1, row.number
        beside = [cell for at, cell in enumerate(row.cells) if at not in scores and at <= last and not is_blank(cell)]
        words = [row[at] for at in scores if not is_blank(row[at]) and figure_in(row[at]) is None]
        figures = sum(figure_in(row[at]) is not None for at in scores)
        day = next((cell for cell in (as_date(row[dates]), *words, *beside[: not figures]) if days_in(cell)), "")
        labels = 0 if figures else labels + bool(words)
        for count, limit in ((labels, MOST_LABELS), (len(notes), MOST_REMARKS)):
            if count > limit:
                raise Malformed("too-many-remarks", limit=limit).at(line=row.number)
        kinds, tag = (
            {*map(kind_of, row.filled)} - {""},
            row[rounds] or row[0] * (0 not in (*scores, names, games, dates)),
        )
        is_total, is_names = any(map(_is_total, beside)), len(words) > 1 and all(map(player_in, words))
        if row.filled and all(_is_total(cell) for cell in row.filled):
            mark.is_total = mark.row is not layout.header and len(row.filled) == 1
        elif row.cells == layout.header.cells or (is_names and not figures and (is_apart or columns.keys() & words)):
            columns = _named(row, [at for at in layout.columns("player") if row[at]])
            mark.opens, label = True, row
        elif figures > bool(kinds & {"match"} and words) or (player_in(row[names]) and not words):
            is_summary = kind_of(tag) == "other" or (is_below_total and tag and counter_in(tag) is None and not day)
            is_heading = row.is_turned and kind_of(tag) in ("round", "match") and counter_in(tag) is None
            if is_heading or (is_summary and not is_total and names is None):
                notes.append(skipped(row))
                continue
            number, game = None if days_in(tag) else counter_in(row[rounds]), row[games]
            game = game if number_in(game) is None else str(number_in(game))
            if label and label.cells == layout.header.cells and number and number > 1:
                mark.opens = False  # The names again, on a new page.
            is_below_total = is_total = is_total or mark.is_total
            day = day or ("" if ":" in row[dates] else row[dates])  # A time alone says nothing of the day.
            game, day = (mark.game, mark.date) if is_total else (game or mark.game, day or mark.date)
            yield Line(row, columns, None, number, game, day, mark.opens, is_total, is_apart)
            mark, label = Line(row, {}, game=game, date=day), None
        elif len(words) > 2 and not kinds:
            raise Malformed("cell-not-a-number", value=words[0]).at(cell=row.cell(row.cells.index(words[0])))
        elif day or "match" in kinds or game_in(" ".join(row.filled)):
            mark.opens, mark.date = True, day or mark.date
            mark.game = row.filled[0] if game_in(row.filled[0]) else row[games] or mark.game
        elif (is_apart or counter_in(row.cells[0])) and words and not kinds and row is not layout.rows[-1]:
            mark.opens = True
            notes.append(skipped(row, "row-opens-game"))
        elif any(figure_in(cell) is None and not kind_of(cell) for cell in (*beside, *words)):
            notes.append(skipped(row))
        else:
            mark.is_apart = True


def _named(header: Row, columns: list[int]) -> dict[str, int]:
    names = [player_in(header[at]) or header[at] for at in columns]
    for name, at in zip(names, columns, strict=True):
        if not name:
            raise Malformed("column-unnamed").at(cell=header.cell(at))
        if names.count(name) > 1:
            raise Illegal("player-twice", name=name, other=name).at(cell=header.cell(at))
    return dict(zip(names, columns, strict=True))


def _wide(layout: Layout, _: Options, notes: list[Caution]) -> Iterator[Line]:
    rounds, games = layout.column("round"), layout.column("match")
    numbers = [n for row in layout.rows[:9] if (n := counter_in(row[rounds])) is not None][:3]
    keys = [(row[games], counter_in(row[rounds])) for row in layout.rows]
    # Counted before the slow work: those that begin with round 1, and those that have a label of their own.
    check_matches(max(sum(number == 1 for _, number in keys), len(dict(keys))), MOST_SHEET_MATCHES)
    if len(numbers) > 1 and numbers == list(range(numbers[0], 0, -1))[:3]:  # The newest is on top.
        rows = sorted(layout.rows, key=lambda row: counter_in(row[rounds]) is not None, reverse=True)
        count = sum(counter_in(row[rounds]) is not None for row in rows)
        layout = replace(layout, rows=[*rows[:count][::-1], *rows[count:]])
    elif all(game and number for game, number in keys) and len(set(keys)) == len(keys):  # Tables take turns.
        order = {game: at for at, game in enumerate(dict(keys))}
        layout = replace(layout, rows=sorted(layout.rows, key=lambda row: order[row[games]]))
    return _marked(layout, notes)


def _long(layout: Layout, options: Options, notes: list[Caution]) -> Iterator[Line]:
    names, points, wanted = layout.column("names"), layout.column("points"), {*map(name_key, options.players)}
    if names is None or points is None:
        raise Malformed("no-scores")
    seats = next((at for at, cell in enumerate(layout.header.cells) if kind_of(cell) == "seat"), None)
    matches: dict[tuple[Any, ...], dict[int | None, dict[str, Row]]] = {}
    marks, spelt, turns, part, number = dict[object, Line](), dict[str, str](), Counter[object](), 0, None
    for mark in _marked(layout, notes):
        row, before = mark.row, number
        if not row[names] and not mark.is_total:
            raise Malformed("name-empty").at(cell=row.cell(names))
        name = spelt.setdefault(name_key(row[names]), row[names])
        if not name or _is_total(name) or (wanted and name_key(name) not in wanted):
            continue
        number, part = number if mark.number is None else mark.number, part + mark.opens
        day = (*days_in(mark.date).values(),) or mark.date
        # The rounds begin again.
        part += number == 1 != before and name in matches.get((part, day, mark.game), {}).get(1, ())
        rounds, key = matches.setdefault((part, day, mark.game), {}), (part, day, mark.game)
        marks.setdefault(key, mark)
        turns[key, name] += 1
        check_matches(len(matches), MOST_SHEET_MATCHES)
        check_length(len(rounds) - 1 if options.totals != "final" else 0)
        piles = rounds.setdefault(None if mark.is_total else turns[key, name] if number is None else number, {})
        if name in piles and not mark.is_total:
            raise Malformed("scored-twice").at(round=number, cell=row.cell(points), player=name)
        piles[name] = row
        if len(piles) > MOST_NAMES:
            raise Malformed("too-many-names", limit=MOST_NAMES).at(cell=row.cell(names))
    is_numbered, parts = all(game.isdecimal() for *_, game in matches), set[int]()
    days = {day: at for at, day in enumerate(dict.fromkeys(day for _, day, _ in matches))}
    for key in sorted(matches, key=lambda key: (key[0], days[key[1]], int(key[2]) if is_numbered else 0)):
        rows = sorted((row for piles in matches[key].values() for row in piles.items()), key=lambda at: at[1][seats])
        columns, mark = {name: points for name, _ in rows}, marks[key]
        for number, piles in sorted(matches[key].items(), key=lambda each: (each[0] is None, each[0])):
            row, opens = next(iter(piles.values())), key[0] not in parts
            parts.add(key[0])
            yield Line(row, columns, piles, number, mark.game, mark.date, opens and len(parts) > 1, number is None)
