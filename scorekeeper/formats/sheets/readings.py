"""The few readings that a sheet allows, and the choice among them: the plainest that fits best, or a question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from scorekeeper.formats.reading import Options, SheetQuestion, Totals
from scorekeeper.formats.sheets.checker import Doubts, Rulings, SheetMatch, Way, doubts, proves, walk
from scorekeeper.formats.sheets.headings import game_in, kind_of
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.formats.sheets.lines import Line, Lines
from scorekeeper.games import GAMES
from scorekeeper.refusal import Malformed, Refusal


@dataclass(frozen=True)
class Trial:
    lines: Lines
    way: Way
    matches: Sequence[SheetMatch]
    doubts: Doubts

    @property
    def result(self) -> object:
        return [(match.names, match.rounds) for match in self.matches]


def best_trials(layouts: Sequence[Layout], options: Options) -> list[Trial]:
    """Those that fit equally well, the plainest first. Columns are left out only if nothing fits with them."""
    sheets, refusals = [], []
    for layout in layouts:
        try:
            sheets.append(Lines.of(layout, options))
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and (not sheets or sheets[0].layout is not layouts[0]):
        raise refusals[0]
    plainest: list[Trial] = []
    for by_name, dropped in [(False, 0), (False, 1), (False, 2), (True, 0)]:
        trials = [each for sheet in sheets for each in _trials(sheet, options, by_name, dropped)]
        least = min((trial.doubts for trial in trials), default=None)
        best = [trial for trial in trials if trial.doubts == least]
        if best and not best[0].doubts.is_mostly_impossible and len({trial.way.left_out for trial in best}) < 4:
            return best
        # Where nothing fits, only the sheet's own totals can speak for a reading.
        plainest = plainest or sorted(trials, key=lambda trial: (not trial.matches, trial.doubts.totals_differing))[:1]
    if not (plainest and plainest[0].matches):
        raise Malformed("no-scores")
    return plainest


def _trials(sheet: Lines, options: Options, by_name: bool, dropped: int) -> Iterator[Trial]:
    layout, lines = sheet.layout, sheet.first
    names_one = any(game_in(line.game) for line in lines)
    by_name |= names_one or options.totals == "final" or options.game == "other"
    rulings = Rulings(options, by_name and (names_one or options.game in (None, "other")), names_one)
    is_proof = options.totals != "final" and all(proves(rulings.of(line.game)[0][0]) for line in lines)
    is_told = options.players or options.roles or layout.form == "long"
    names = [] if is_told else list(dict.fromkeys(name for line in lines for name in line.scores))
    odd = frozenset() if is_proof else _odd_columns(names, lines)
    if dropped and (len(lines) < 2 or len(names) > 24 // dropped**2 + 2):
        return
    kinds: Sequence[Totals] = [options.totals] if options.totals else ["per-round", "running"]
    is_labelled = not names_one and any(line.game or (line.opens and line.number is not None) for line in lines)
    goings = {None: [True] if is_labelled else [False, True], "new-match": [False]}.get(options.past_end, [True])
    corner = kind_of(layout.header[min(layout.roles, default=0)])
    # "Player" in the corner is over the names, and "Round" or "Date" is over what the names are not.
    is_odd_way = (layout.form == "down") != (corner == "player") if corner or is_proof else False
    for left_out in combinations(names, dropped):
        for totals, has_subtotals, goes_on in product(kinds, (False, True), goings):
            way = Way(rulings, odd.union(left_out), totals, has_subtotals, goes_on)
            matches = list(walk(lines[: 40 if dropped else None], way))
            yield (trial := Trial(sheet, way, matches, doubts(matches, way, is_odd_way)))
            if is_proof and len(lines) > 9 and not any(trial.doubts[:3]):
                break  # So many rounds fit one way only.


def _odd_columns(names: Sequence[str], lines: Sequence[Line]) -> frozenset[str]:
    """Where any score is possible: those that count, stand still, add up the rest, or alone unbalance them."""
    rows = [line.scores for line in lines if not line.is_total]
    sums = [sum(filter(None, row.values())) for row in rows]

    def is_odd(name: str) -> bool:
        values = [row.get(name) or 0 for row in rows]
        rest = [total - value for total, value in zip(sums, values, strict=True)]
        is_counter = name == names[0] and values == list(range(1, len(rows) + 1))
        is_sum = name == names[-1] and values == rest
        return is_counter or is_sum or (any(values) and len({*values}) == 1) or len({*rest}) == 1 < len({*sums})

    return frozenset(filter(is_odd, names)) if len(rows) > 2 and len(names) > 2 else frozenset()


def check_alone(best: Sequence[Trial]) -> None:
    """Ask, where another reading fits as well and gives other scores."""
    first = best[0]
    for trial in best:
        if trial.lines is not first.lines:
            raise SheetQuestion("names-unclear", [{"names": "across"}, {"names": "down"}])
        if trial.way.left_out != first.way.left_out:
            choices = {t.way.left_out: (*dict.fromkeys(name for m in t.matches for name in m.names),) for t in best}
            raise SheetQuestion("players-unclear", [{"players": names} for names in choices.values()])
        if replace(trial.way, totals=first.way.totals) == first.way and trial.result != first.result:
            raise SheetQuestion("totals-unclear", [{"totals": kind} for kind in ("per-round", "running", "final")])


def no_fit(options: Options, first: SheetMatch) -> SheetQuestion:
    """What else the numbers could be, where most rounds are impossible."""
    (game, _), seats = first.rulings[0], len(first.names)
    others = [each for each in GAMES.values() if each is not game and (options.game or not proves(each))]
    answers: list[dict[str, Any]] = [{"game": each.id} for each in others if seats in each.players]
    if seats not in game.players:
        facts = {"fewest": game.players[0], "most": game.players[-1], "names": [n[:40] for n in first.names[:12]]}
        return SheetQuestion("sheet-players", answers, game=game.title, given=seats, **facts)
    answers = [*[{"totals": "final"}] * (options.totals != "final"), *answers, {"as_typed": True}]
    return SheetQuestion("no-fit", answers, points=first.points(first.rounds[-1]), game=game.title)
