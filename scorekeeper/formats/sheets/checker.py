"""The one checker: the matches that a reading makes of a sheet's lines, and how well they hold up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from scorekeeper.formats.reading import Options, Totals
from scorekeeper.formats.sheets.headings import counter_in, game_in, kind_of
from scorekeeper.formats.sheets.lines import Line
from scorekeeper.games import DEFAULT_GAME, GAMES, game_named
from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.match.entries import check_length

Ruling = tuple[AnyGame, Rules]
Scores = Mapping[str, int]


def proves(game: AnyGame) -> bool:
    """Whether so few rows of numbers are possible rounds that they show how to read a sheet."""
    return game.cards_type is DEFAULT_GAME.cards_type


@lru_cache(maxsize=65_536)
def is_possible(ruling: Ruling, points: Points) -> bool:
    (game, rules), held = ruling, ruling[0].pile_range(ruling[1])  # Far quicker, and it stops most wrong readings.
    return len(points) in game.players and all(score in held for score in points) and game.could_score(points, rules)


@dataclass
class Rulings:
    """The games and rules that a match could have been played by, the plainest first."""

    options: Options
    by_name: bool
    """Whether the column of games holds their names, and not mere labels."""
    names_one: bool
    """Whether it names a game that we know. Then "7 Wonders" is a name too, where "Week 7" would be a label."""
    known: dict[str, list[Ruling]] = field(default_factory=dict)

    def of(self, label: str) -> list[Ruling]:
        is_label = counter_in(label) is not None and (not self.names_one or kind_of(label) or label.isdigit())
        name = game_in(label) or (label if self.by_name and not is_label else "")
        if name not in self.known:
            self.known[name] = self._named(name, label)
        return self.known[name]

    def _named(self, name: str, label: str) -> list[Ruling]:
        given: dict[str, Any] = dict(self.options.rules)
        if name and not game_in(label):
            wins = {key.casefold(): value for key, value in self.options.wins.items()}.get(name.casefold())
            name, given = "other", given | {"name": name} | ({"wins": wins} if wins else {})
        told = name or self.options.game
        games = [game_named(told)] if told else [*filter(proves, GAMES.values())]
        if name:  # In a sheet of several games, each takes the rules that it knows.
            strange = {key for game in GAMES.values() for key in game.rules_type.model_fields}
            strange -= games[0].rules_type.model_fields.keys()
            given = {key: value for key, value in given.items() if key not in strange}
        games = [game for game in games if given.keys() <= game.rules_type.model_fields.keys()] or games
        moons: list[dict[str, str]] = [{"moon": moon} for moon in ("add", "subtract", "choice", "off")]
        variants = [{}, *moons] if proves(games[0]) else [{}]
        found = ((game, parse(game.rules_type, moon | given)) for moon in variants for game in games)
        return list(dict.fromkeys((game.under(rules), rules) for game, rules in found))


@dataclass(frozen=True)
class Way:
    """One reading of a sheet's lines."""

    rulings: Rulings
    left_out: frozenset[str] = frozenset()
    totals: Totals = "per-round"
    has_subtotals: bool = False
    goes_on: bool = False
    """Whether a match goes on past its target."""


@dataclass
class SheetMatch:
    """A match, as one reading has it."""

    rulings: list[Ruling]
    lines: list[Line] = field(default_factory=list)
    rounds: list[Scores] = field(default_factory=list)
    """Without the blanks."""
    sums: Counter[str] = field(default_factory=Counter)
    said: Scores | None = None
    """The totals that the sheet itself gives."""
    tiebreaks: set[int] = field(default_factory=set)
    end: int = 0
    """After how many rounds the rules end it, if they do."""
    is_unmarked: bool = False
    """Only the end of the match before it shows that it begins."""
    tied: tuple[int, ...] = ()

    def add(self, line: Line, points: Scores) -> None:
        self.lines.append(line)
        check_length(len(self.lines))
        self.rounds.append(points)
        self.sums.update(points)
        if not self.end:
            game, rules = self.rulings[0]
            self.tiebreaks |= {len(self.rounds)} if self.tied else set()
            totals, self.tied = game.settle(rules, (*self.sums.values(),), len(self.rounds), self.tied)
            self.sums = Counter(dict(zip(self.sums, totals, strict=True)))  # A total can drop, under `exactly`.
            self.end = len(self.rounds) * (len(self.tied) == 1)

    @cached_property
    def names(self) -> list[str]:
        return [name for name in self.lines[0].columns if name in self.sums]

    def points(self, scores: Scores) -> Points:
        return tuple(scores.get(name, 0) for name in self.names)

    def misfits(self, ruling: Ruling) -> int:
        return sum(
            None in map(line.scores.get, scores)
            or not (is_possible(ruling, self.points(scores)) or is_possible(ruling, (*scores.values(),)))
            for line, scores in zip(self.lines, self.rounds, strict=True)
        )

    @cached_property
    def best(self) -> tuple[int, Ruling]:
        """The fewest impossible rounds, and the plainest ruling that leaves so few."""
        if not self.misfits(self.rulings[0]):
            return 0, self.rulings[0]
        return min(((self.misfits(ruling), ruling) for ruling in self.rulings), key=lambda each: each[0])

    @property
    def differing(self) -> list[str]:
        return [name for name in self.names if self.said and self.said.get(name, self.sums[name]) != self.sums[name]]


def walk(lines: Iterable[Line], way: Way) -> Iterator[SheetMatch]:
    match, whole, is_closed, on_top = SheetMatch([]), Counter[str](), False, dict[str, int]()
    is_continued = False  # Nothing but a total, or the target, parts this match from the last.
    for line in lines:
        scores = {name: score or 0 for name, score in line.scores.items() if name not in way.left_out}
        is_grand = whole != match.sums and Counter(scores) == whole and (is_closed or not is_continued)
        if is_grand and (line.is_total or (line.number is None and len(scores) > 2)):  # Of the whole sheet.
            continue
        if line.is_total or _is_total(line, scores, match, way):
            if not match.rounds or (line.opens and is_closed):
                on_top = scores
            else:
                match.said, is_closed = scores, not way.has_subtotals
            continue
        rulings = way.rulings.of(line.game)
        is_zero_a_round = way.totals == "per-round" and line.number != 0 and not proves(rulings[0][0])
        if not any(scores.values()) and not (scores and is_zero_a_round) and None not in map(line.scores.get, scores):
            is_closed |= line.opens
            continue
        is_marked = line.opens or is_closed or way.totals == "final"
        is_marked |= bool(match.lines) and line.date != match.lines[-1].date and scores.keys() != match.sums.keys()
        # Running totals with no target to reach never show where they would begin again.
        is_over = match.end and not way.goes_on and (way.totals != "running" or rulings[0][0].target(rulings[0][1]))
        if not match.rounds or is_marked or is_over:
            if match.rounds:
                yield match
            is_unmarked = bool(match.rounds) and not is_marked and line.date == match.lines[-1].date
            is_continued = is_unmarked or (is_closed and not line.opens)
            match, on_top, is_closed = SheetMatch(rulings, said=on_top, is_unmarked=is_unmarked), {}, False
        elif way.has_subtotals and not match.differing:
            match.said = None
        points = {name: scores[name] - match.sums[name] for name in scores} if way.totals == "running" else scores
        match.add(line, points)
        whole.update(points)
    if match.rounds:
        yield match


def _is_total(line: Line, scores: Scores, match: SheetMatch, way: Way) -> bool:
    """Whether a row with no label holds the totals so far: exactly, or with a slip where it can be no round."""
    rounds, sums = match.rounds, match.sums
    same = sum(scores.get(name) == total for name, total in sums.items())
    if not rounds or way.totals == "final" or line.number is not None:
        return False
    if same == len(sums) and any(sums.values()):
        is_apart = line.is_apart or match.lines[-1].number is not None
        return len(rounds) > 1 or is_apart or way.has_subtotals or way.totals == "running"
    total = sum(scores.values())
    is_nearer = abs(total - sums.total()) < abs(total - sum(rounds[-1].values()))
    return way.totals == "per-round" and 2 * same >= len(sums) and is_nearer and proves(match.rulings[0][0])


class Doubts(NamedTuple):
    """What speaks against a reading, the weightiest first."""

    is_mostly_impossible: bool
    misfits: int
    totals_differing: int
    wild_scores: int
    """Those that no pile could hold."""
    unevenness: int
    """Among the sums of the rounds."""
    is_odd_way: bool
    """The sheet is read against the way that its corner points."""
    rows_passed_over: int


def doubts(matches: Sequence[SheetMatch], way: Way, is_odd_way: bool) -> Doubts:
    rounds, misfits = sum(len(match.rounds) for match in matches), sum(misfits_of(match, way) for match in matches)
    proving = [match for match in matches if proves(match.rulings[0][0]) and way.totals != "final"]
    piles = [(match.best[1][0].pile_range(match.best[1][1]), match.rounds) for match in proving if misfits]
    wild = sum(score not in held for held, rows in piles for scores in rows for score in scores.values())
    sums = [sum(scores.values()) for _, rows in piles for scores in rows] or [0]
    differing, is_unfit = sum(bool(match.differing) for match in matches), 2 * misfits > rounds or not rounds
    return Doubts(is_unfit, misfits, differing, wild, max(sums) - min(sums), is_odd_way, -rounds * bool(proving))


def misfits_of(match: SheetMatch, way: Way) -> int:
    """Any numbers can be final totals."""
    if way.totals != "final":
        return match.best[0]
    return len(match.names) not in match.rulings[0][0].players or None in map(match.lines[0].scores.get, match.names)
