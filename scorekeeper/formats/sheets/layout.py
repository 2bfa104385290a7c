"""Which way a sheet runs, and what each of its columns is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from statistics import median_low

from scorekeeper.formats.reading import Form, Options, Role
from scorekeeper.formats.sheets.dates import as_date, days_in
from scorekeeper.formats.sheets.grid import WIDEST, Row, figure_in, figures_of, is_blank, number_in
from scorekeeper.formats.sheets.headings import ALSO_NAMES, counter_in, game_in, kind_of, player_in
from scorekeeper.games.names import name_key

HEADER_WITHIN = 50
SAMPLE = 500
KEY_ROLES: tuple[Role, ...] = ("date", "match", "table", "round")
"""Those of the columns that say which match or round a row belongs to."""


@dataclass(frozen=True)
class Layout:
    """A sheet's heading, the rows above and below it, and the role of each column with anything in it."""

    form: Form
    title: Sequence[Row]
    header: Row
    rows: Sequence[Row]
    roles: dict[int, Role]

    def columns(self, role: Role) -> list[int]:
        return [column for column, each in self.roles.items() if each == role]

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns(role)), None)

    def key(self, column: int) -> str:
        """What a column is known by in every tab: its heading, or its number where that says too little."""
        heading = self.header[column]
        return heading if heading and self.header.cells.count(heading) == 1 else f"#{column}"


def layouts(rows: Sequence[Row], options: Options) -> list[Layout]:
    """The layouts that the cells allow, the plainest first, with the roles that the options give."""
    return [_as_told(layout, options) for layout in _layouts(rows, options)]


def _layouts(rows: Sequence[Row], options: Options) -> Iterator[Layout]:
    long = None if options.names == "across" else _headed_long(rows, options)
    if long:
        yield long
        return
    wide = _wide("wide", (), rows, options)
    long = _parts_beside_names(wide) if wide and options.names != "across" else None
    if wide and not options.names and (_has_games_on_top(wide) or _has_dates_on_top(wide)):
        wide = None
    if wide and options.names != "down":
        yield wide
    if long:
        yield long
        return
    is_across = wide and options.names != "down" and {"date", "match"} & {*wide.roles.values()}
    if not is_across and options.names != "across" and rows and rows[-1].number <= WIDEST:
        down = _down(rows, options)
        if down:
            yield down


def _has_games_on_top(wide: Layout) -> bool:
    """Whether the headings beside "Game" name games, so that the players are down the side."""
    corner, *headings = wide.header.filled
    names = [cell for cell in headings if player_in(cell)]
    sides = _values(wide.rows, min(wide.roles))
    are_sides_people = len(set(sides)) == len(sides) and _is_text(sides) and not any(map(game_in, sides))
    are_headings_games = any(map(game_in, headings)) or len({*names}) < len(names)
    return kind_of(corner) == "match" and are_sides_people and are_headings_games


def _has_dates_on_top(wide: Layout) -> bool:
    """Whether the dates run along the heading and not down the side, so that its few words label footers."""
    dates = [cell for cell in wide.header.cells if days_in(cell)]
    sides = _values(wide.rows, min(wide.roles))
    return len(dates) > len(wide.columns("player")) and _is_text(sides) and not any(map(days_in, sides))


def _as_told(layout: Layout, options: Options) -> Layout:
    skipped = {name_key(name) for name in options.skip}
    roles = dict(layout.roles)
    for column, role in layout.roles.items():
        heading = layout.header[column]
        is_skipped = heading and name_key(player_in(heading) or heading) in skipped
        roles[column] = options.roles.get(layout.key(column), "unused" if is_skipped else role)
    return replace(layout, roles=roles)


def _values(rows: Sequence[Row], column: int) -> list[str]:
    """The first few hundred filled cells of a column, but for "Total"."""
    filled = (row.cells[column] for row in rows if column < len(row.cells) and row.cells[column])
    return [cell for cell in islice(filled, SAMPLE) if not is_blank(cell) and kind_of(cell) != "total"]


def _mostly(tests: Sequence[object]) -> bool:
    return 2 * len([test for test in tests if test]) > len(tests)


def _is_text(values: Sequence[str]) -> bool:
    return all(figure_in(value) is None for value in values)


def _counts_on(values: Sequence[str]) -> bool:
    """Whether the values number rounds or games: each is next to the one before, or begins again."""
    numbers = [counter_in(value) for value in values]
    steps = [a is not None and b is not None and (-1 <= b - a <= 2 or b == 1) for a, b in pairwise(numbers)]
    return _mostly(steps) if steps else numbers in ([0], [1])


def _down(rows: Sequence[Row], options: Options) -> Layout | None:
    """Names down the side: the sheet is turned, and then read as one with names across the top."""
    usual = median_low(len(row.cells) for row in rows)
    top = next(at for at, row in enumerate(rows) if len(row.cells) >= usual)
    while top and _are_adjacent(rows[top - 1], rows[top]) and _is_in_table(rows[top - 1]):
        top -= 1
    by_number = {row.number: row for row in rows[top:]}
    table = [by_number.get(number + 1, Row(0, ())) for number in range(rows[-1].number)]
    width = max(len(row.cells) for row in rows)
    turned = [Row(at + 1, tuple(row[at] for row in table), True, rows[0].tab) for at in range(width)]
    return _wide("down", rows[:top], [row for row in turned if any(row.cells)], options)


def _are_adjacent(above: Row, below: Row) -> bool:
    return above.number + below.remarks_above + 1 == below.number


def _is_in_table(row: Row) -> bool:
    """Whether a short row just above the others is one of them that ends in blanks, and not a title."""
    return len(row.filled) > 2 or (len(row.filled) == 2 and kind_of(row[0]) in ("date", "match", "player"))


def _wide(form: Form, title: Sequence[Row], rows: Sequence[Row], options: Options) -> Layout | None:
    """Names across the top: they are in whichever row has most of them over the first row of numbers."""
    wanted = {*map(name_key, options.players)}
    named: list[set[int]] = []
    for row in rows[:HEADER_WITHIN]:
        figures = figures_of(row)
        most, top = max(((len(figures & names), at) for at, names in enumerate(named)), default=(0, 0))
        if most >= 2 or (most and len(named[top]) > 2 and len(row.filled) == 1):
            body = rows[top + 1 :]
            return Layout(form, [*title, *rows[:top]], rows[top], body, _wide_roles(rows[top], body, wanted))
        if wanted:
            names = {column for column, cell in enumerate(row.cells) if name_key(player_in(cell) or cell) in wanted}
        else:
            # Among numbers, an x marks an absence, and is nobody's name.
            names = {at for at, cell in enumerate(row.cells) if player_in(cell) and not (figures and is_blank(cell))}
        named.append(set() if len(figures) > max(1, len(names)) else names)
    return None


def _wide_roles(header: Row, body: Sequence[Row], wanted: set[str]) -> dict[int, Role]:
    scored = [row for row in body if not _is_text(row.cells)]
    roles: dict[int, Role] = {}
    is_aside = False
    for column in range(max(len(row.cells) for row in (header, *scored))):
        values = _values(scored, column)
        role = _wide_role(header, column, values, scored[:SAMPLE], wanted, is_first=not roles)
        # Whatever stands beyond a gap is another table.
        is_after_gap = "player" in roles.values() and column - 1 not in roles
        is_aside = role != "player" and (is_aside or is_after_gap)
        if role == "player" or values:
            roles[column] = "unused" if is_aside else role
    players = [column for column, role in roles.items() if role == "player"] or [0]
    nameless = [
        column
        for column in roles
        if not header[column] and column > players[0] and _mostly([column in figures_of(row) for row in scored[:9]])
    ]
    if len(nameless) == 1 and nameless[0] < players[-1] and not wanted:
        roles[nameless[0]] = "player"
    return _one_of_each_key(roles, header, scored)


def _wide_role(
    header: Row, column: int, values: Sequence[str], scored: Sequence[Row], wanted: set[str], is_first: bool
) -> Role:
    heading = header[column]
    kind = kind_of(heading)
    name = player_in(heading)
    keys = [name_key(player_in(cell) or cell) for cell in header.cells]
    is_text = _is_text(values)
    is_corner = is_first and kind in ("", "player", "period") and not name
    if heading and keys[column] in wanted:
        return "player" if keys.index(keys[column]) == column else "unused"
    dates = [days_in(as_date(value) if kind == "date" or is_corner else value) for value in values[:9]]
    if _mostly(dates) or (dates and dates[0] and is_text) or (kind == "date" and (is_text or not name)):
        return "date"
    if kind == "match" or (is_text and _mostly([game_in(value) or kind_of(value) == "match" for value in values])):
        is_each_new = len({*map(counter_in, values)}) == len(values) and _counts_on(values)
        is_on_each_row = all(row[column] or "total" in map(kind_of, row.cells) for row in scored)
        has_rounds = "round" in map(kind_of, header.cells)
        return "round" if is_each_new and is_on_each_row and not has_rounds else "match"
    if kind == "date" and "period" in map(kind_of, header.cells[max(0, column - 1) : column + 2]):
        return "unused"  # The Day beside a Month is no player.
    if kind == "table":
        return "table"
    if kind in ("round", "number") and (is_text or _counts_on(values) or not name):
        return "round"
    if is_corner and kind != "period":
        is_shared = not is_text and _mostly([a == b for a, b in pairwise(values)])  # Rounds do not share a number.
        return "match" if is_shared else "round"
    if not name or wanted or (values and is_text):
        return "unused"
    # A second column for one player is their running total, and a heading that everyone has is no name.
    is_second = keys.index(keys[column]) < column and heading.casefold() != name.casefold()
    return "unused" if is_second or keys.count(keys[column]) > 2 else "player"


def _one_of_each_key(roles: dict[int, Role], header: Row, scored: Sequence[Row]) -> dict[int, Role]:
    """Keep one column for each key. Of two for the game, one names it and the other is as a table's number.

    There may be several of those, since each can tell matches apart.
    """
    games = [column for column, role in roles.items() if role == "match"]
    if len(games) > 1:
        naming = [at for at in games if _mostly([player_in(v) or game_in(v) for v in _values(scored, at)])]
        for column in games:
            roles[column] = "match" if column == (naming or games)[0] else "table"
    for key in ("date", "match", "round"):
        columns = [column for column, role in roles.items() if role == key]
        headed = [column for column in columns if kind_of(header[column]) == key]
        for column in set(columns) - {*(headed or columns)[:1]}:
            roles[column] = "unused"
    return roles


def _headed_long(rows: Sequence[Row], options: Options) -> Layout | None:
    """A row for each player and round, under headings that say which column has the names and which the scores."""
    for top, header in enumerate(rows[:HEADER_WITHIN]):
        kinds = [*map(kind_of, header.cells)]
        if "player" not in kinds or not {"points", "total"} & {*kinds}:
            continue
        body = rows[top + 1 :]
        sample = [row for row in body[:SAMPLE] if figures_of(row)]
        people = [at for at, kind in enumerate(kinds) if kind == "player"]
        names = [at for at in people if _mostly([player_in(value) for value in _values(sample, at)])]
        if not names:
            continue
        # Names over numbers, or rounds across the top, make it a sheet of another kind.
        others = {at for at, cell in enumerate(header.cells) if player_in(cell) and cell.casefold() not in ALSO_NAMES}
        parts = sorted(others & figures_of(sample[0]))
        is_across = any(character.isdigit() for cell in header.cells for character in cell)
        is_doubtful = is_across or len(parts) > 2 or options.names == "down"
        if is_doubtful and not _lists_people(header, sample, names[0]):
            continue
        scores = [at for kind in ("points", "total") for at, each in enumerate(kinds) if each == kind]
        total = _sum_among(sample, sorted({*parts, *scores}))
        points = total if total in scores else scores[0]
        return Layout("long", rows[:top], header, body, _long_roles(header, sample, names[0], [points]))
    return None


def _lists_people(header: Row, sample: Sequence[Row], column: int) -> bool:
    """Whether a column of names has a row for each player of each match, and is not the side of a single table."""
    names = _values(sample, column)
    if {*map(name_key, names)} & {*map(name_key, header.cells)}:
        return False  # It says who dealt, or who won.
    is_keyed = any(kind_of(cell) in ("date", "match") for cell in header.cells)
    is_side = column == 0 or any(character.isdigit() for cell in header.cells for character in cell)
    return is_keyed or not is_side or len(set(names)) < len(names) - 1


def _parts_beside_names(wide: Layout) -> Layout | None:
    """The long layout in which the columns that look like players are the parts of each row's score."""
    header = wide.header
    sample = [row for row in wide.rows[:SAMPLE] if figures_of(row)]
    parts = wide.columns("player")
    numeric = [at for at in wide.roles if at in parts or kind_of(header[at]) in ("points", "total")]
    texts = [at for at in wide.roles if at not in numeric and _mostly([player_in(row[at]) for row in sample])]
    keys = [at for at, role in wide.roles.items() if at not in texts and at not in numeric and role != "unused"]
    keys += wide.columns("match")
    groups = [list(group) for _, group in groupby(sample, lambda row: [row[at] for at in keys])]
    for column in texts:
        names = _values(sample, column)
        is_headed = kind_of(header[column]) == "player" and _lists_people(header, sample, column)
        is_unknown = not kind_of(header[column]) and not {*names} & {*header.cells}
        count = len(set(names))
        goes_round = count > 1 and {*names[:count]} == {*names[count : 2 * count]} == {*names}
        takes_turns = keys and _mostly([1 < len(group) == len({row[column] for row in group}) for group in groups])
        if parts and (is_headed or (is_unknown and (takes_turns or goes_round))):
            total = _sum_among(sample, numeric)
            points = parts if total is None else [total]
            return replace(wide, form="long", roles=_long_roles(header, sample, column, points))
    return None


def _sum_among(sample: Sequence[Row], columns: Sequence[int]) -> int | None:
    """The column that adds up the others in every row, if one does."""
    table = [{at: number_in(row[at]) or 0 for at in columns} for row in sample]
    for column in reversed(columns) if len(columns) > 2 else ():
        if all(2 * row[column] == sum(row.values()) for row in table):
            return column
    return None


def _long_roles(header: Row, sample: Sequence[Row], names: int, points: Sequence[int]) -> dict[int, Role]:
    roles: dict[int, Role] = {at: "unused" for row in sample for at, cell in enumerate(row.cells) if cell}
    kinds = [*map(kind_of, header.cells)]
    for column, kind in enumerate(kinds):
        values = _values(sample, column)
        # Any other number that the rows of one round share, such as an index, does for the round's.
        is_shared = _mostly([a == b for a, b in pairwise(values)]) or values[::2] == values[1::2]
        is_counting_period = kind == "period" and "date" not in kinds and _counts_on(values)
        if (kind == "number" or is_counting_period) and values and is_shared and "round" not in kinds:
            roles[column] = "round"
        for key in KEY_ROLES:
            if kind == key:
                roles[column] = key
    roles[names] = "names"
    for column in points:
        roles[column] = "points"
    return _one_of_each_key(dict(sorted(roles.items())), header, sample)
