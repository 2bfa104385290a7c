"""Which way a sheet runs, and what each of its columns is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median_low

from scorekeeper.formats.reading import Form, Options, Role
from scorekeeper.formats.sheets.dates import as_date, days_in
from scorekeeper.formats.sheets.grid import WIDEST, Row, figure_in, is_blank
from scorekeeper.formats.sheets.headings import ALSO_NAMES, counter_in, game_in, kind_of, player_in
from scorekeeper.games.names import name_key

HEADER_WITHIN = 50
SAMPLE = 500


@dataclass(frozen=True)
class Layout:
    form: Form
    title: Sequence[Row]
    header: Row
    rows: Sequence[Row]
    roles: dict[int, Role]
    """For each column with anything in it."""

    def columns(self, role: Role) -> list[int]:
        return [column for column, each in self.roles.items() if each == role]

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns(role)), None)


def layouts(rows: Sequence[Row], options: Options) -> Iterator[Layout]:
    """Those that the grid allows, the plainest first."""
    if not options.names and (long := _long(rows, options)):
        yield long
        return
    if options.names != "down" and (wide := _wide("wide", (), rows, options)):
        yield wide
        if {"date", "match"} & {*wide.roles.values()}:
            return
    if options.names != "across" and rows and rows[-1].number <= WIDEST:
        usual = median_low(len(row.cells) for row in rows)
        top = next(at for at, row in enumerate(rows) if len(row.cells) >= usual)
        table, empty = {row.number: row for row in rows[top:]}, Row(0, ())
        turned = [
            Row(at + 1, tuple(table.get(number + 1, empty)[at] for number in range(rows[-1].number)), is_turned=True)
            for at in range(max(len(row.cells) for row in rows))
        ]
        if down := _wide("down", rows[:top], [row for row in turned if any(row.cells)], options):
            yield down


def figures_of(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row.cells) if figure_in(cell) is not None}


def _is_scored(row: Row) -> bool:
    return any(figure_in(cell) is not None for cell in row.cells)


def _values(rows: Sequence[Row], column: int) -> list[str]:
    """The first few hundred."""
    filled = (row[column] for row in rows if not is_blank(row[column]))
    return [cell for cell in islice(filled, SAMPLE) if kind_of(cell) != "total"]


def _mostly(tests: Sequence[object]) -> bool:
    return 2 * sum(map(bool, tests)) > len(tests)


def counts_on(values: Sequence[str]) -> bool:
    """Whether they number rounds or games: each is next to the one before, or begins again."""
    numbers = [counter_in(value) for value in values]
    steps = [a is not None and b is not None and (-1 <= b - a <= 2 or b == 1) for a, b in pairwise(numbers)]
    return _mostly(steps) if steps else numbers in ([0], [1])


def _wide(form: Form, title: Sequence[Row], rows: Sequence[Row], options: Options) -> Layout | None:
    """The names are in whichever row has most of them over the first row of numbers."""
    wanted, named = {*map(name_key, options.players)}, list[set[int]]()
    for row in rows[:HEADER_WITHIN]:
        figures = figures_of(row)
        most, top = max(((len(figures & names), at) for at, names in enumerate(named)), default=(0, 0))
        if most >= 2 or (most and len(named[top]) > 2 and len(row.filled) == 1):
            header, body = rows[top], rows[top + 1 :]
            roles = _wide_roles(header, [row for row in body if _is_scored(row)], wanted)
            return Layout(form, [*title, *rows[:top]], header, body, roles | dict(options.roles))
        keys = {column: name_key(player_in(cell) or cell) for column, cell in enumerate(row.cells)}
        names = {column for column, key in keys.items() if (key in wanted if wanted else player_in(row[column]))}
        named.append(set() if len(figures) > max(1, len(names)) else names)
    return None


def _wide_roles(header: Row, scored: Sequence[Row], wanted: set[str]) -> dict[int, Role]:
    roles, names = dict[int, Role](), [name_key(player_in(cell) or cell) for cell in header.cells]
    is_aside = False
    for column in range(max(len(row.cells) for row in (header, *scored))):
        title, values = header[column], _values(scored, column)
        kind, may_be_name = kind_of(title), player_in(title)
        is_text = all(figure_in(value) is None for value in values)
        is_corner = not roles and kind in ("", "player") and not may_be_name
        role: Role = "unused"
        if title and names[column] in wanted:
            role = "player" if names.index(names[column]) == column else "unused"
        elif _mostly([days_in(as_date(v) if kind == "date" or is_corner else v) for v in values[:9]]) or (
            kind == "date" and (is_text or not may_be_name)
        ):
            role = "date"
        elif kind == "match" or (is_text and _mostly([game_in(v) or kind_of(v) == "match" for v in values])):
            is_each_new = (
                len({*map(counter_in, values)}) == len(values)
                and all(row[column] or "total" in map(kind_of, row.cells) for row in scored[:SAMPLE])
                and counts_on(values)
            )
            role = "round" if is_each_new and "round" not in map(kind_of, header.cells) else "match"
        elif (kind in ("round", "number") and (is_text or counts_on(values) or not may_be_name)) or is_corner:
            role = "round"
        elif may_be_name and not wanted and not (values and is_text):
            # A second column for one player is their running total, and a heading that everyone has is no name.
            is_beside = names.index(names[column]) < column and title.casefold() != may_be_name.casefold()
            role = "unused" if is_beside or names.count(names[column]) > 2 else "player"
        # Whatever stands beyond a gap is another table.
        is_aside = role != "player" and (is_aside or ("player" in roles.values() and column - 1 not in roles))
        if values or role == "player":
            roles[column] = "unused" if role != "player" and (role in roles.values() or is_aside) else role
    players = [column for column, role in roles.items() if role == "player"] or [0]
    nameless = [
        at
        for at in roles
        if not header[at] and at > players[0] and _mostly([at in figures_of(row) for row in scored[:9]])
    ]
    if len(nameless) == 1 and nameless[0] < players[-1] and not wanted:
        roles[nameless[0]] = "player"
    return roles


def _long(rows: Sequence[Row], options: Options) -> Layout | None:
    """A row for each player and round: one column of names, and one of scores."""
    for top, header in enumerate(rows[:HEADER_WITHIN]):
        body, kinds = rows[top + 1 :], [*map(kind_of, header.cells)]
        if "player" not in kinds or not {"points", "total"} & {*kinds}:
            continue
        sample = [row for row in body[:SAMPLE] if figures_of(row)]
        people = [at for at, kind in enumerate(kinds) if kind == "player"]
        names = [at for at in people if _mostly([player_in(value) for value in _values(sample, at)])]
        scores = [at for kind in ("points", "total") for at, each in enumerate(kinds) if each == kind]
        # Names over numbers, or rounds across the top, make it a sheet of another kind.
        others = {at for at, cell in enumerate(header.cells) if player_in(cell) and cell.casefold() not in ALSO_NAMES}
        is_across = any(character.isdigit() for cell in header.cells for character in cell)
        if not names or is_across or len(others & figures_of(sample[0])) > 2:
            continue
        roles: dict[int, Role] = {at: "unused" for row in sample for at, cell in enumerate(row.cells) if cell}
        for role in ("round", "match", "date"):
            roles |= {kinds.index(role): role} if role in kinds else {}
        roles |= {names[0]: "names", scores[0]: "points"}
        return Layout("long", rows[:top], header, body, dict(sorted(roles.items())) | dict(options.roles))
    return None
