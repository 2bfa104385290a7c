"""Cutting a sheet's lines into matches under one interpretation, and measuring how badly they fit."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from scorekeeper.formats.reading import Options, Totals
from scorekeeper.formats.sheets.headings import counter_in, game_in, kind_of
from scorekeeper.formats.sheets.lines import Line
from scorekeeper.games import DEFAULT_GAME, GAMES, game_named
from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.games.names import name_key
from scorekeeper.match.entries import MOST_ROUNDS, check_length

Scores = Mapping[str, int]


def proves(game: AnyGame) -> bool:
    """Whether so few rows of numbers are possible rounds of a game that they show how to read a sheet."""
    return game.cards_type is DEFAULT_GAME.cards_type


@lru_cache(maxsize=65_536)
def _could_score(game: AnyGame, rules: Rules, points: Points) -> bool:
    """The search is slow, and the seats make no difference to it, so one answer serves every order of the points."""
    return game.could_score(points, rules)


@dataclass(frozen=True, eq=False)
class Variant:
    """A game and its rules."""

    game: AnyGame
    rules: Rules
    _possible: dict[Points, bool] = field(default_factory=dict)

    @cached_property
    def pile_range(self) -> range:
        return self.game.pile_range(self.rules)

    @cached_property
    def finishes(self) -> range:
        """The totals that can end a match: from the target, to one round's worth past it."""
        target = self.game.target(self.rules)
        if not target or not proves(self.game):
            return range(0)
        return range(target, target + self.pile_range[-1] + 1)

    def is_possible(self, points: Points) -> bool:
        """Whether some round scores these points."""
        if points not in self._possible:
            if len(points) not in self.game.players or not all(score in self.pile_range for score in points):
                return False  # Far quicker, and it stops most wrong readings.
            self._possible[points] = not proves(self.game) or _could_score(self.game, self.rules, tuple(sorted(points)))
        return self._possible[points]


@dataclass
class VariantsByLabel:
    """The variants that a match could have been played by, the plainest first, from its cell in the column of games."""

    options: Options
    has_names: bool
    """Whether that column holds the names of games, and not mere labels."""
    names_a_known_game: bool
    has_plain_names: bool
    """Whether some of its cells have no number. Then "Phase 10" is a name too, and not the label of a tenth match."""
    by_name: dict[str, list[Variant]] = field(default_factory=dict)

    def of(self, label: str) -> list[Variant]:
        may_be_name = self.has_plain_names or re.match(r"\d+ \w{3}", label)  # Such as "7 Wonders".
        is_label = counter_in(label) is not None and (not may_be_name or kind_of(label) or label.isdigit())
        name = game_in(label) or ""
        if not name and self.has_names and not is_label:
            name = label
        if name not in self.by_name:
            self.by_name[name] = self._variants(name, is_other=bool(name) and not game_in(label))
        return self.by_name[name]

    def _variants(self, name: str, is_other: bool) -> list[Variant]:
        given: dict[str, Any] = dict(self.options.rules)
        if is_other:
            stored = _wins_at(name, self.options.known_wins)
            wins = _wins_at(name, self.options.wins) or given.get("wins") or stored
            given |= {"name": name, "wins": wins} if wins else {"name": name}
        told = "other" if is_other else name or self.options.game
        games = [game_named(told)] if told else [*filter(proves, GAMES.values())]
        if name:  # In a sheet of several games, each takes the rules that it knows.
            foreign = {key for game in GAMES.values() for key in game.rules_type.model_fields}
            foreign -= games[0].rules_type.model_fields.keys()
            given = {key: value for key, value in given.items() if key not in foreign}
        games = [game for game in games if given.keys() <= game.rules_type.model_fields.keys()] or games
        moons = [{"moon": moon} for moon in ("add", "subtract", "choice", "off") if proves(games[0])]
        found = dict.fromkeys((game, parse(game.rules_type, moon | given)) for moon in [{}, *moons] for game in games)
        return [Variant(game.under(rules), rules) for game, rules in found]


def _wins_at(name: str, wins: Mapping[str, str]) -> str | None:
    return {name_key(game): direction for game, direction in wins.items()}.get(name_key(name))


@dataclass(frozen=True)
class Interpretation:
    """One way to read a sheet's lines."""

    variants: VariantsByLabel
    left_out: frozenset[str] = frozenset()
    """The headings that are no players."""
    totals: Totals = "per-round"
    has_subtotals: bool = False
    goes_on: bool = False
    """Whether a match goes on past its target."""


@dataclass
class SheetMatch:
    """A match, as one interpretation has it."""

    variants: list[Variant]
    lines: list[Line] = field(default_factory=list)
    rounds: list[Scores] = field(default_factory=list)
    """Each line's points, without the blanks."""
    sums: dict[str, int] = field(default_factory=dict)
    stated_totals: Scores | None = None
    """The totals that the sheet itself gives."""
    tiebreaks: tuple[int, ...] = ()
    """The numbers of the rounds that are tie-breaks."""
    end: int = 0
    """After how many rounds the rules end it, if they do."""
    is_unmarked: bool = False
    """Only the end of the match before it shows that it begins."""
    tied: tuple[int, ...] = ()

    @property
    def game(self) -> AnyGame:
        """The likeliest."""
        return self.variants[0].game

    def add(self, line: Line, points: Scores) -> None:
        self.lines.append(line)
        self.rounds.append(points)
        played = len(self.rounds)
        if played > MOST_ROUNDS:
            check_length(played)
        sums = self.sums
        for name, score in points.items():
            sums[name] = sums.get(name, 0) + score
        if self.end:
            return
        if self.tied:
            self.tiebreaks += (played,)
        variant = self.variants[0]
        reached = tuple(sums.values())
        totals, self.tied = variant.game.settle(variant.rules, reached, played, self.tied)
        if totals != reached:  # A total can drop, under `exactly`.
            self.sums = dict(zip(sums, totals, strict=True))
        if len(self.tied) == 1:
            self.end = played

    @cached_property
    def names(self) -> list[str]:
        return [name for name in self.lines[0].columns if name in self.sums]

    def points(self, scores: Scores) -> Points:
        """A round by seat, with 0 for a blank."""
        return tuple([scores.get(name, 0) for name in self.names])

    def fits(self, index: int, variant: Variant) -> bool:
        """Whether a round is possible, with its blanks as zeros or as absences."""
        scores = self.rounds[index]
        has_blanks = len(scores) < len(self.sums)
        if not (
            variant.is_possible(tuple(scores.values())) or (has_blanks and variant.is_possible(self.points(scores)))
        ):
            return False
        cells = self.lines[index].scores
        return None not in cells.values() or all(cells[name] is not None for name in scores)

    def misfits(self, variant: Variant) -> int:
        return len([index for index in range(len(self.rounds)) if not self.fits(index, variant)])

    @cached_property
    def best_fit(self) -> tuple[int, Variant]:
        """The fewest impossible rounds, and the plainest variant that leaves so few."""
        if not self.misfits(self.variants[0]):
            return 0, self.variants[0]
        return min(((self.misfits(variant), variant) for variant in self.variants), key=lambda fit: fit[0])

    @property
    def differing(self) -> list[str]:
        """The players whose total on the sheet is not the sum of their rounds."""
        stated = self.stated_totals or {}
        return [name for name, total in self.sums.items() if stated.get(name, total) != total]


def matches_in(lines: Sequence[Line], how: Interpretation) -> Iterator[SheetMatch]:
    """Cut lines into matches."""
    return _results_in(lines, how) if how.totals == "final" else _rounds_in(lines, how)


def _scores_of(line: Line, how: Interpretation) -> Scores:
    """A line's scores, with 0 for what is no number. That is refused once the interpretation is chosen."""
    if not how.left_out and None not in line.scores.values():
        return line.scores  # type: ignore[return-value]
    return {name: score or 0 for name, score in line.scores.items() if name not in how.left_out}


def _is_all_zeros(line: Line, scores: Scores) -> bool:
    return not any(scores.values()) and None not in map(line.scores.get, scores)


def _results_in(lines: Sequence[Line], how: Interpretation) -> Iterator[SheetMatch]:
    """Each line is a match, but for those that add up the lines above them."""
    whole = Counter[str]()
    section = Counter[str]()  # The sums since the last line of totals.
    results = results_in_section = 0
    for line in lines:
        scores = _scores_of(line, how)
        is_sum = results > 1 and Counter(scores) == whole
        is_subtotal = results_in_section > 1 and Counter(scores) == section
        if line.is_total or ((is_sum or is_subtotal) and line.number is None and len(scores) > 2):
            section.clear()
            results_in_section = 0
        elif not _is_all_zeros(line, scores):
            results += 1
            results_in_section += 1
            whole.update(scores)
            section.update(scores)
            yield SheetMatch(how.variants.of(line.game), [line], [scores], dict(scores))


def _rounds_in(lines: Sequence[Line], how: Interpretation) -> Iterator[SheetMatch]:
    match = SheetMatch([])
    earlier = Counter[str]()  # The sums of the matches before this one.
    totals_on_top: Scores = {}
    is_closed = False
    is_continued = False  # Nothing but a total, or the target, parts this match from the last.
    for index, line in enumerate(lines):
        scores = _scores_of(line, how)
        may_be_totals = line.is_total or (line.number is None and len(scores) > 2)
        if may_be_totals and (is_closed or not is_continued) and _is_grand_total(scores, earlier, match):
            continue
        is_last = index + 1 == len(lines) or lines[index + 1].opens or lines[index + 1].is_apart
        if line.is_total or (line.number is None and _is_unlabelled_total(line, scores, match, how, is_last)):
            if not match.rounds or (line.opens and is_closed):
                totals_on_top = scores
            else:
                match.stated_totals = scores
                is_closed = not how.has_subtotals
            continue
        is_same_game = match.lines and match.lines[-1].game == line.game
        variants = match.variants if is_same_game else how.variants.of(line.game)
        is_marked = line.opens or is_closed or _has_other_players(line, scores, match)
        is_first = is_marked or not match.rounds
        if _is_all_zeros(line, scores) and not (scores and _is_passed_hand(line, variants[0], how, is_first)):
            is_closed = is_closed or line.opens
            continue
        if is_first or _is_over(match, how):
            if match.rounds:
                earlier.update(match.sums)
                yield match
            is_unmarked = not is_first and line.date == match.lines[-1].date
            is_continued = is_unmarked or (is_closed and not line.opens)
            match = SheetMatch(variants, stated_totals=totals_on_top, is_unmarked=is_unmarked)
            totals_on_top = {}
            is_closed = False
        elif how.has_subtotals and not match.differing:
            match.stated_totals = None
        if how.totals == "running":
            scores = {name: total - match.sums.get(name, 0) for name, total in scores.items()}
        match.add(line, scores)
    if match.rounds:
        yield match


def _is_grand_total(scores: Scores, earlier: Counter[str], match: SheetMatch) -> bool:
    """Whether scores add up the whole sheet so far, and not just one match."""
    if not all(score == earlier[name] + match.sums.get(name, 0) for name, score in scores.items()):
        return False
    return any(earlier.values()) and all(name in scores for name, total in earlier.items() if total)


def _has_other_players(line: Line, scores: Scores, match: SheetMatch) -> bool:
    """Whether a line has another line-up on a new date, or is of another table altogether."""
    if not match.lines or not scores or scores.keys() == match.sums.keys():
        return False
    is_another_table = len(scores) > 1 and len(match.sums) > 2 and scores.keys().isdisjoint(match.sums)
    return line.date != match.lines[-1].date or is_another_table


def _is_passed_hand(line: Line, variant: Variant, how: Interpretation, is_first: bool) -> bool:
    """Whether a line of zeros is a round. It may also be where running totals start from."""
    if proves(variant.game) or line.number == 0:
        return False
    return how.totals == "per-round" or not is_first or line.number is not None


def _is_over(match: SheetMatch, how: Interpretation) -> bool:
    if not match.end or how.goes_on:
        return False
    # Running totals with no target to reach never show where they would begin again.
    return how.totals != "running" or bool(match.game.target(match.variants[0].rules))


def _is_unlabelled_total(line: Line, scores: Scores, match: SheetMatch, how: Interpretation, is_last: bool) -> bool:
    """Whether a line holds the totals so far: exactly, or with a slip where it can be no round."""
    if not match.rounds:
        return False
    sums = match.sums
    agreeing = len([name for name, total in sums.items() if scores.get(name) == total])
    if agreeing == len(sums) and any(sums.values()):
        if line.is_apart or match.lines[-1].number is not None:
            return True
        if how.totals == "running":  # They stand still for a hand that nobody scores in.
            return is_last or proves(match.game)
        goes_on = not is_last and (line.table or line.game.isdecimal())
        if goes_on and not proves(match.game):
            return False  # It may be a round, so it is asked about.
        scored = [points for points in match.rounds if any(points.values())]
        return len(scored) > 1 or how.has_subtotals
    if how.totals != "per-round" or 2 * agreeing < len(sums) or not proves(match.game):
        return False
    total = sum(scores.values())
    return abs(total - sum(sums.values())) < abs(total - sum(match.rounds[-1].values()))


class Penalty(NamedTuple):
    """What speaks against an interpretation, the weightiest first. The least is the best."""

    is_mostly_impossible: bool
    misfits: int
    totals_differing: int
    wild_scores: int
    """Those that no pile could hold."""
    unevenness: int
    """Among the sums of the rounds."""
    is_against_corner: bool
    """The sheet is read against the way that the heading in its corner points."""
    rows_passed_over: int


def penalty_of(matches: Sequence[SheetMatch], how: Interpretation, is_against_corner: bool) -> Penalty:
    misfits = sum(misfits_of(match, how) for match in matches)
    proving = [match for match in matches if proves(match.game) and how.totals != "final"]
    wild_scores = 0
    sums = []
    for match in proving if misfits else ():
        held = match.best_fit[1].pile_range
        wild_scores += len([score for scores in match.rounds for score in scores.values() if score not in held])
        sums += [sum(scores.values()) for scores in match.rounds]
    return Penalty(
        is_mostly_impossible=is_mostly_impossible(matches, how),
        misfits=misfits,
        totals_differing=len([match for match in matches if match.differing]),
        wild_scores=wild_scores,
        unevenness=max(sums, default=0) - min(sums, default=0),
        is_against_corner=is_against_corner,
        rows_passed_over=-sum(len(match.rounds) for match in matches) if proving else 0,
    )


def is_mostly_impossible(matches: Sequence[SheetMatch], how: Interpretation) -> bool:
    """Whether too many rounds are impossible to be slips. A game with any score possible vouches for no others."""
    judged = [match for match in matches if proves(match.game) and how.totals != "final"] or matches
    rounds = sum(len(match.rounds) for match in judged)
    misfits = sum(misfits_of(match, how) for match in judged)
    return not rounds or 2 * misfits > rounds or (misfits > 2 and 3 * misfits > rounds)


def misfits_of(match: SheetMatch, how: Interpretation) -> int:
    """How many of a match's rounds are impossible. Any whole numbers can be final totals."""
    if how.totals != "final":
        return match.best_fit[0]
    is_result = len(match.names) in match.game.players and None not in map(match.lines[0].scores.get, match.names)
    return 0 if is_result else 1
