"""Finding the columns that are unlike their fellows, where any score is possible and the cards prove nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb, factorial, prod, sqrt
from statistics import median

from scorekeeper.formats.sheets.checker import Scores
from scorekeeper.formats.sheets.dates import ORDERS, days_in
from scorekeeper.formats.sheets.layout import KEY_ROLES, Layout
from scorekeeper.formats.sheets.lines import Line

CHANCE_AT_THE_EDGE = 0.003
CHANCE_AMONG_PLAYERS = 0.0001
"""A column is doubted where a player's scores would look as it does by no more than this chance."""
WEEKS_IN_A_YEAR = 52


def _whole(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not line.is_total and None not in line.scores.values()]


def _rows(lines: Sequence[Line]) -> list[Scores]:
    return [{name: score or 0 for name, score in line.scores.items()} for line in _whole(lines)]


def _weeks_between(lines: Sequence[Line]) -> list[list[int]]:
    """The weeks from each line's date to the next one's, for each order that reads all the dates."""
    days = [days_in(line.date) for line in _whole(lines)]
    orders = [order for order in ORDERS if all(order in day for day in days)]
    weeks = [[(day[order].toordinal() - 1) // 7 for day in days] for order in orders]
    return [[b - a for a, b in pairwise(each)] for each in weeks if len(set(each)) > 1]


def proved_no_players(names: Sequence[str], lines: Sequence[Line]) -> frozenset[str]:
    """The columns at either edge that count up, stay the same, add up the rest, or alone keep the rows from one sum."""
    rows = _rows(lines)
    left = list(names)
    while len(rows) > 2 and left and len({name for row in rows for name in row}) > 2:
        name = next((name for name in (left[0], left[-1]) if _is_no_player(name, rows, name == left[0])), None)
        if name is None:
            break
        left.remove(name)
        rows = _without(name, rows)
    return frozenset(names) - frozenset(left)


def _without(name: str, rows: Sequence[Scores]) -> list[Scores]:
    return [{other: score for other, score in row.items() if other != name} for row in rows]


def _is_no_player(name: str, rows: Sequence[Scores], is_first: bool) -> bool:
    if not all(name in row for row in rows):
        return False
    values = [row[name] for row in rows]
    sums = [sum(row.values()) for row in rows]
    rest = [total - value for total, value in zip(sums, values, strict=True)]
    others = [score for row in rows for other, score in row.items() if other != name] or [0]
    is_counter = is_first and values == list(range(1, len(rows) + 1))
    is_constant = len(set(values)) == 1 and values[0] != 0 and not min(others) <= values[0] <= max(others)
    is_sum = values == rest and any(values)
    # Very small scores often add up to one sum by chance, but seldom to 0.
    is_no_chance = rest[0] == 0 or (max(others) - min(others) + 1) ** (1 - len(rows)) < CHANCE_AT_THE_EDGE
    unbalances = is_no_chance and len(set(rest)) == 1 and len(set(sums)) > 2 and all(len(row) > 3 for row in rows)
    return is_counter or is_constant or is_sum or unbalances


def doubtful_columns(
    layout: Layout, names: Sequence[str], lines: Sequence[Line], is_running: bool, finishes: range
) -> Iterator[str]:
    """The headings among `names` whose place in the sheet, or whose numbers, are unlike those of the other players.

    `finishes` are the totals that end a match, where each line is a result.
    """
    rows = _rows(lines)
    everyone = {name for row in rows for name in row}
    if len(everyone) < 3:
        return
    columns = {name: line.columns[name] for line in lines for name in line.scores}
    keys = [at for at, role in layout.roles.items() if role in KEY_ROLES]
    calendars = _weeks_between(lines)
    # Of two derived columns, each hides that the other is one.
    edges = dict.fromkeys([*names[:2], *names[-2:]]) if len(rows) > 3 and len(everyone) > 4 else {}
    tables = [rows, *(_without(edge, rows) for edge in edges)]
    for name in names:
        fellows = [at for other, at in columns.items() if other != name]
        # A date, a game or a round stands between it and most of the players.
        parted = [at for at in fellows if any(min(at, columns[name]) < key < max(at, columns[name]) for key in keys)]
        is_at_the_edge = not min(fellows) < columns[name] < max(fellows)
        limit = CHANCE_AT_THE_EDGE if is_at_the_edge else CHANCE_AMONG_PLAYERS
        is_apart = len(parted) > max(1, len(fellows) / 2)
        is_derived = (is_at_the_edge or len(rows) > 1) and any(_is_derived(name, table) for table in tables)
        if is_apart or is_derived or _Column.of(name, rows, is_running, finishes).chance(calendars) < limit:
            yield name


def _is_derived(name: str, rows: Sequence[Scores]) -> bool:
    """Whether a column is the sum, the highest or the lowest of the other scores in every row."""
    pairs = [(row[name], [score for other, score in row.items() if other != name]) for row in rows if name in row]
    if len(pairs) < len(rows) or not all(len(others) > 1 for _, others in pairs):
        return False
    if 2 * len([value for value, _ in pairs if value]) <= len(pairs):
        return False  # A roster's zeros are the lowest in every row.
    # Partners share a score, so there the highest and the lowest always come twice.
    are_apart = len(pairs) > 1 and any(len(set(others)) >= min(3, len(others)) for _, others in pairs)
    tests = (sum, max, min) if are_apart else (sum,)
    return any(all(value == test(others) for value, others in pairs) for test in tests)


@dataclass(frozen=True)
class _Column:
    """A column's numbers, and the other numbers in the same rows. Zeros are in neither, since they may be absences."""

    values: list[int]
    fellows: list[int]
    fellows_steps: list[int]
    """From each of the other players' numbers to their next."""
    filled: int
    """How many of its cells are filled, zeros included."""
    rows: int
    is_running: bool
    ends_matches: bool
    """Whether it alone reaches the target in most of its rows. Such totals are close together by the rules."""
    is_never_away: bool
    """Whether it is in every row of a roster whose other names are in fewer than half."""

    @classmethod
    def of(cls, name: str, rows: Sequence[Scores], is_running: bool, finishes: range) -> "_Column":
        shared = [row for row in rows if row.get(name)]
        fellows = [score for row in shared for other, score in row.items() if other != name and score]
        steps = [b[other] - a[other] for a, b in pairwise(shared) for other in a if other != name and b.get(other)]
        values = [row[name] for row in shared]
        ended = [row for row in shared if [other for other in row if row[other] in finishes] == [name]]
        others = {other for row in rows for other in row} - {name}
        return cls(
            values,
            fellows,
            steps,
            filled=len([row for row in rows if name in row]),
            rows=len(rows),
            is_running=is_running,
            ends_matches=2 * len(ended) > len(shared) and len(set(values)) > 1,
            is_never_away=len(shared) == len(rows) and 2 * len(fellows) < len(others) * len(rows),
        )

    def chance(self, calendars: Sequence[list[int]]) -> float:
        """Roughly how often a player's scores would have the least likely of this column's traits."""
        if not self.values or len(self.fellows) < 2:
            return 1
        chances = [self._far_off(), self._lowest(), self._in_step(calendars), self._rounded(), self._repetitive()]
        if not self.ends_matches:
            chances += [self._narrow(), self._counting(), self._rising()]
        return min(chances)

    @property
    def _spread(self) -> float:
        """The width of the fellows' usual range, which another odd column among them does not stretch."""
        middle = median(self.fellows)
        return 1 + 4 * median(abs(score - middle) for score in self.fellows)

    @property
    def _is_outside(self) -> bool:
        return max(self.values) < min(self.fellows) or min(self.values) > max(self.fellows)

    def _far_off(self) -> float:
        """A year, or a serial number."""
        least = min(map(abs, self.values))
        is_far = least > 8 * median(map(abs, self.fellows))
        if is_far and least > 1900:
            return 0
        if self.is_running:
            return 1
        is_always_beyond = self._is_outside and len(self.values) > 7
        return 0 if is_always_beyond or (is_far and len(self.values) > 3) else 1

    def _lowest(self) -> float:
        """A count or a margin, which is under every score, and so would win every match of Goat."""
        count = len(self.values)
        least = min(self.fellows)
        if self.is_running or min(self.values) < 0 or max(self.values) >= least:
            return 1
        if max(self.values) <= 2 and least > 20 and self.filled > 1:
            return 0
        by_place = 1 / comb(count + len(self.fellows), count)
        return by_place * (0.1 if 2 * max(self.values) <= least else 0.6)

    def _narrow(self) -> float:
        """A table's number, or a count of players."""
        count = len(self.values)
        share = (max(self.values) - min(self.values) + 1) / self._spread
        if share > (0.05 if self.is_running else 0.25):
            return 1
        chance = count * share ** (count - 1)
        under = [score for score in self.fellows if score <= max(self.values)]
        is_small = 4 * max(self.values) < median(self.fellows) and 6 * len(under) < len(self.fellows)
        return 0.04 * chance if is_small or self._is_outside else chance

    @property
    def _steps(self) -> list[int]:
        return [b - a for a, b in pairwise(self.values)]

    @property
    def _share_of_small_steps(self) -> float:
        """How often a player's number is within 2 of their last."""
        small = [step for step in self.fellows_steps if abs(step) <= 2]
        return max(3 / self._spread, len(small) / (len(self.fellows_steps) + 1))

    def _in_step(self, calendars: Sequence[list[int]]) -> float:
        """A row's number, or a week's that keeps step with the dates."""
        steps = self._steps
        is_consecutive = set(steps) == {1} and not self.is_running
        weeks = [step + WEEKS_IN_A_YEAR if step < 0 else step for step in steps]
        if not is_consecutive and weeks not in calendars:
            return 1
        chance = (self._share_of_small_steps / 3) ** len(steps)
        return 0.1 * chance if self.values[0] == 1 and len(steps) > 1 else chance

    def _counting(self) -> float:
        """A week's number, which goes up or down by little, and now and then begins again."""
        steps = self._steps
        small = max(len([step for step in steps if 0 <= sign * step <= 2]) for sign in (1, -1))
        usual = self._share_of_small_steps
        if usual > 0.4 or small < 0.65 * len(steps):
            return 1
        return comb(len(steps), small) * usual**small

    def _rising(self) -> float:
        """A week's number among scores as small as itself, which shows only by never going down."""
        if self.is_running or self.values != sorted(self.values):
            return 1
        orders_that_rise = prod(map(factorial, Counter(self.values).values()))
        chance = orders_that_rise / factorial(len(self.values))
        if min(self.values) >= max(self.fellows):  # A player hardly ever improves each time and also wins each time.
            by_place = 1 / comb(len(self.values) + len(self.fellows), len(self.values))
            chance *= sqrt(by_place)  # Less than all of it, since some players are better than others.
        return 0.1 * chance if self.is_never_away else chance

    def _share_of_multiples(self, step: int) -> float:
        return len([score for score in self.fellows if score % step == 0]) / len(self.fellows)

    def _rounded(self) -> float:
        """Minutes, or a stake."""
        # Some games score in fives. In the others, round numbers among the fellows may be another odd column's.
        is_scored_in_fives = self._share_of_multiples(5) > 0.4
        chances = [1.0]
        for step in (5, 10, 15, 30):
            usual = max(1 / step, self._share_of_multiples(step)) if is_scored_in_fives else 1 / step
            if usual < 0.5 and all(value % step == 0 for value in self.values):
                chances.append(3 * usual ** len(self.values))
        return min(chances)

    def _repetitive(self) -> float:
        """Anything that takes only a few values."""
        count = len(self.values)
        kinds = len(set(self.values))
        if count > 7 and 3 * kinds <= len(set(self.fellows[:count])):
            return 0
        if count < 3 or kinds > 1 or 2 * self.filled <= self.rows:
            return 1
        if len(set(self.fellows)) > count:
            return 0
        usual = (self.fellows.count(self.values[0]) + 1) / (len(self.fellows) + 1)
        return usual**count
