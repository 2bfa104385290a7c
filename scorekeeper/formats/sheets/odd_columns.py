"""Finding the columns that are unlike their fellows, where any score is possible and the cards prove nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from statistics import median

from scorekeeper.formats.sheets.checker import Scores
from scorekeeper.formats.sheets.layout import KEY_ROLES, Layout
from scorekeeper.formats.sheets.lines import Line

CHANCE_AT_THE_EDGE = 0.003
CHANCE_AMONG_PLAYERS = 0.0001
"""A column is doubted where a player's scores would look as it does by no more than this chance."""


def _rows(lines: Sequence[Line]) -> list[Scores]:
    whole = [line for line in lines if not line.is_total and None not in line.scores.values()]
    return [{name: score or 0 for name, score in line.scores.items()} for line in whole]


def proved_no_players(names: Sequence[str], lines: Sequence[Line]) -> frozenset[str]:
    """The columns at either edge that count up, stay the same, add up the rest, or alone keep the rows from one sum."""
    rows = _rows(lines)
    left = list(names)
    while len(rows) > 2 and left and len({name for row in rows for name in row}) > 2:
        name = next((name for name in (left[0], left[-1]) if _is_no_player(name, rows, name == left[0])), None)
        if name is None:
            break
        left.remove(name)
        rows = [{other: score for other, score in row.items() if other != name} for row in rows]
    return frozenset(names) - frozenset(left)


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
    unbalances = len(set(rest)) == 1 and len(set(sums)) > 2 and all(len(row) > 3 for row in rows)
    return is_counter or is_constant or is_sum or unbalances


def doubtful_columns(layout: Layout, names: Sequence[str], lines: Sequence[Line], is_running: bool) -> Iterator[str]:
    """The headings among `names` whose place in the sheet, or whose numbers, are unlike those of the other players."""
    rows = _rows(lines)
    everyone = {name for row in rows for name in row}
    if len(everyone) < 3:
        return
    columns = {name: line.columns[name] for line in lines for name in line.scores}
    keys = [at for at, role in layout.roles.items() if role in KEY_ROLES]
    for name in names:
        fellows = [at for other, at in columns.items() if other != name]
        # A date, a game or a round stands between it and most of the players.
        parted = [at for at in fellows if any(min(at, columns[name]) < key < max(at, columns[name]) for key in keys)]
        is_at_the_edge = not min(fellows) < columns[name] < max(fellows)
        limit = CHANCE_AT_THE_EDGE if is_at_the_edge else CHANCE_AMONG_PLAYERS
        is_apart = len(parted) > max(1, len(fellows) / 2)
        is_derived = (is_at_the_edge or len(rows) > 1) and _is_derived(name, rows)
        if is_apart or is_derived or _Column.of(name, rows, is_running).chance < limit:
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
    is_running: bool

    @classmethod
    def of(cls, name: str, rows: Sequence[Scores], is_running: bool) -> "_Column":
        shared = [row for row in rows if row.get(name)]
        fellows = [score for row in shared for other, score in row.items() if other != name and score]
        steps = [b[other] - a[other] for a, b in pairwise(shared) for other in a if other != name and b.get(other)]
        return cls([row[name] for row in shared], fellows, steps, len([row for row in rows if name in row]), is_running)

    @property
    def chance(self) -> float:
        """Roughly how often a player's scores would have the least likely of this column's traits."""
        if not self.values or len(self.fellows) < 2:
            return 1
        return min(
            self._far_off(), self._lowest(), self._narrow(), self._counting(), self._rounded(), self._repetitive()
        )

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
        is_far = least > 8 * median(map(abs, self.fellows)) and (least > 1900 or len(self.values) > 3)
        is_always_beyond = self._is_outside and len(self.values) > 7
        return 0 if (is_far and least > 1900) or ((is_far or is_always_beyond) and not self.is_running) else 1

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

    def _counting(self) -> float:
        """A week's number, which goes up or down by little, and now and then begins again."""
        steps = [b - a for a, b in pairwise(self.values)]
        small = max(len([step for step in steps if 0 <= sign * step <= 2]) for sign in (1, -1))
        fellows_small = [step for step in self.fellows_steps if abs(step) <= 2]
        usual = max(3 / self._spread, len(fellows_small) / (len(self.fellows_steps) + 1))
        if steps and set(steps) == {1} and not self.is_running:
            return (usual / 3) ** len(steps)
        if usual > 0.4 or small < 0.65 * len(steps):
            return 1
        return comb(len(steps), small) * usual**small

    def _rounded(self) -> float:
        """Minutes, or a stake."""
        chances = [1.0]
        for step in (5, 10, 15):
            usual = max(1 / step, len([score for score in self.fellows if score % step == 0]) / len(self.fellows))
            if usual < 0.5 and all(value % step == 0 for value in self.values):
                chances.append(3 * usual ** len(self.values))
        return min(chances)

    def _repetitive(self) -> float:
        """Anything that takes only a few values."""
        count = len(self.values)
        is_constant = count > 2 and len(set(self.values)) == 1 and len(set(self.fellows)) > count
        return 0 if is_constant or (count > 7 and 3 * len(set(self.values)) <= len(set(self.fellows[:count]))) else 1
