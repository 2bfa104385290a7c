"""The few interpretations that a sheet allows, and which of them fit best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from scorekeeper.formats.reading import Options, Totals
from scorekeeper.formats.sheets.checker import (
    Interpretation,
    Penalty,
    SheetMatch,
    VariantsByLabel,
    matches_in,
    penalty_of,
    proves,
)
from scorekeeper.formats.sheets.headings import counter_in, game_in, kind_of
from scorekeeper.formats.sheets.lines import Line
from scorekeeper.formats.sheets.odd_columns import proved_no_players
from scorekeeper.formats.sheets.odd_rows import unmarked_rows
from scorekeeper.formats.sheets.sheet import Sheet
from scorekeeper.refusal import Malformed

LINES_TRIED = 300
LINES_TRIED_WITHOUT_A_COLUMN = 40
MOST_COLUMNS_TRIED = {1: 26, 2: 8}
"""By how many are left out at once."""


@dataclass(frozen=True)
class Candidate:
    """An interpretation, tried on a sheet's first lines."""

    sheet: Sheet
    how: Interpretation
    matches: Sequence[SheetMatch]
    penalty: Penalty
    is_provable: bool
    """Whether every line is a round of a game in which few scores are possible."""

    @property
    def result(self) -> object:
        return [(match.names, match.rounds) for match in self.matches]


def best_candidates(sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    """Those that fit equally well, the plainest first. Columns are left out only if nothing fits with them."""
    plainest: list[Candidate] = []
    for has_names, dropped in [(False, 0), (True, 0), (False, 1), (False, 2)]:
        tried = [each for sheet in sheets for each in _candidates(sheet, options, has_names, dropped)]
        least = min((candidate.penalty for candidate in tried), default=None)
        best = [candidate for candidate in tried if candidate.penalty == least]
        if best and _is_convincing(best, dropped):
            return best
        if not plainest:  # Where nothing fits, only the sheet's own totals can speak for an interpretation.
            plainest = sorted(tried, key=lambda each: (not each.matches, each.penalty.totals_differing))[:1]
    if not (plainest and plainest[0].matches):
        raise Malformed("no-scores")
    return plainest


def _is_convincing(best: Sequence[Candidate], dropped: int) -> bool:
    """Whether the best candidates fit well enough. Any numbers fit now and then, once columns are left out."""
    penalty = best[0].penalty
    rounds = sum(len(match.rounds) for match in best[0].matches)
    if dropped and (4 * penalty.misfits > rounds or len({each.how.left_out for each in best}) > 3):
        return False
    return not penalty.is_mostly_impossible


def _candidates(sheet: Sheet, options: Options, has_names: bool, dropped: int) -> Iterator[Candidate]:
    """Every interpretation that leaves out so many columns."""
    lines = sheet.lines[:LINES_TRIED]
    labels = {line.game for line in sheet.lines if line.game and not line.game.isdigit()}
    names_a_known_game = any(map(game_in, labels))
    if not names_a_known_game and options.game not in (None, "other"):
        has_names = False
    elif names_a_known_game or options.totals == "final" or options.game == "other":
        has_names = True
    variants = VariantsByLabel(options, has_names, names_a_known_game, None in map(counter_in, labels))
    games = [variants.of(label)[0].game for label in dict.fromkeys(line.game for line in lines)]
    is_provable = options.totals != "final" and all(map(proves, games))
    names = doubtable_names(sheet, lines, options)
    if dropped and (not is_provable or options.roles or len(lines) < 2):
        return
    if dropped and len(names) > MOST_COLUMNS_TRIED[dropped]:
        names = [*names[:2], *names[-2:]]  # Whatever is no player stands at the edge of a roster.
    no_players = frozenset[str]()
    if not is_provable:
        odd = {id(row.line) for row in unmarked_rows(sheet.layout, lines, ())}
        no_players = proved_no_players(names, [line for line in lines if id(line) not in odd])
    kinds: Sequence[Totals] = [options.totals] if options.totals else ["per-round", "running"]
    is_against_corner = _is_against_corner(sheet, is_provable)
    for left_out in combinations(names, dropped):
        for totals, has_subtotals, goes_on in product(kinds, (False, True), _goings_on(lines, variants, options)):
            how = Interpretation(variants, no_players.union(left_out), totals, has_subtotals, goes_on)
            matches = list(matches_in(lines[:LINES_TRIED_WITHOUT_A_COLUMN] if dropped else lines, how))
            penalty = penalty_of(matches, how, is_against_corner)
            yield Candidate(sheet, how, matches, penalty, is_provable)
            is_perfect = not (penalty.is_mostly_impossible or penalty.misfits or penalty.totals_differing)
            if totals == "final" or (is_provable and len(lines) > 9 and is_perfect):
                break  # So many rounds fit one way only.


def doubtable_names(sheet: Sheet, lines: Sequence[Line], options: Options) -> list[str]:
    """The headings over scores, from left to right, unless the options or the layout say who the players are."""
    if options.players or sheet.layout.form == "long":
        return []
    told = {name.casefold() for name in options.keep}
    told |= {name.casefold() for name, role in options.roles.items() if role == "player"}
    columns = {name: line.columns[name] for line in lines for name in line.scores}
    header = sheet.layout.header
    names = sorted(columns, key=columns.__getitem__)
    return [name for name in names if told.isdisjoint([name.casefold(), header[columns[name]].casefold()])]


def _goings_on(lines: Sequence[Line], variants: VariantsByLabel, options: Options) -> list[bool]:
    """The values to try for `goes_on`. Where the sheet marks its matches, the target does not cut them."""
    if options.past_end:
        return [options.past_end != "new-match"]
    is_marked = any(line.game or (line.opens and line.number is not None) for line in lines)
    return [True] if is_marked and not variants.names_a_known_game else [False, True]


def _is_against_corner(sheet: Sheet, is_provable: bool) -> bool:
    """Whether the layout defies its corner: "Player" is over the names, and "Round" or "Date" is not."""
    layout = sheet.layout
    corner = kind_of(layout.header[min(layout.roles, default=0)])
    if layout.form == "long" or not (corner or is_provable):
        return False
    return (layout.form == "down") != (corner == "player")
