"""The questions about a 0, which a club's roster writes both for a score and for a player who was away."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from scorekeeper.formats.reading import Options, SheetQuestion
from scorekeeper.formats.sheets.checker import SheetMatch, proves
from scorekeeper.formats.sheets.cut_sheet import CutSheet, everyone_in, row_names
from scorekeeper.formats.sheets.grid import number_in
from scorekeeper.formats.sheets.lines import Line
from scorekeeper.formats.sheets.sheet import idle_in, runs_of
from scorekeeper.games import GAMES

MOST_SEATS = max(game.players[-1] for game in GAMES.values())
RARE = 0.1
"""The share of results that can differ in size from the rest, in a club whose tables are all of one size."""


def check_zeros(cut: CutSheet, options: Options) -> None:
    """Ask where zeros are unlike the scores around them, as they are in a club's roster."""
    if options.zeros:
        return
    left_out = cut.how.left_out
    runs = list(runs_of(cut.lines, options))
    idle = [(run, name) for run in runs for name in idle_in(run) if name not in left_out]
    if not idle:
        return
    seats = max(len(run[0].scores.keys() - left_out) for run, _ in idle)
    if seats > MOST_SEATS:
        is_doubtful = True
    elif cut.is_final:
        is_doubtful = len(runs) > 1 and _has_too_many_zeros(cut.matches)
    elif all(proves(match.game) and len(match.names) in match.game.players for match in cut.matches):
        # At Hearts one player can go a few rounds without a point, but hardly many rounds, nor several players.
        fewest = cut.matches[0].game.players[0]
        idle = [(run, name) for run, name in idle if len(run) > 2 and len(run[0].scores) - len(idle_in(run)) >= fewest]
        is_doubtful = any(len(run) > 5 or len(idle_in(run)) > 1 for run, _ in idle)
    else:
        is_doubtful = any(len(run) > 2 for run, _ in idle)
    if is_doubtful:
        answers = [{"zeros": "absent"}, {"zeros": "score"}]
        run, name = idle[0]
        raise SheetQuestion("zeros-unclear", answers).at(**run[0].where(name))


def _has_too_many_zeros(results: Sequence[SheetMatch]) -> bool:
    """Whether final totals are 0 more often, or more regularly, than they are any other small number."""
    scores = [score for match in results for score in match.sums.values()]
    everyone = len(everyone_in(results))
    has_blanks = any(len(match.names) < everyone for match in results)
    is_crowded = any(len(match.names) > match.game.players[-1] for match in results)
    near = [score for score in scores if 0 < abs(score) <= 10]
    expected = len(near) / (20 if min(scores) < 0 else 10)
    zeros = scores.count(0)
    allowed = expected + 2 * sqrt(expected)
    if near:
        allowed = max(allowed, 1)
    if has_blanks:  # A sheet that leaves the absent blank is less likely to write 0 for them too.
        allowed = max(allowed, 2)
    is_in_every_result = len(results) > 3 and all(0 in match.sums.values() for match in results)
    return is_crowded or is_in_every_result or zeros > allowed


def check_short_tables(cut: CutSheet, options: Options) -> None:
    """Where 0 means away, ask about a result that is one player short. That player may really have scored 0."""
    if options.zeros != "absent" or not cut.is_final:
        return
    kept = {name.casefold() for name in options.keep}
    short = [match for match in _short_tables(cut.matches) if match.lines[0].row.name.casefold() not in kept]
    # With only one 0 in the row, the answer about zeros was about that very cell.
    short = [match for match in short if len(_zeros_in(match.lines[0], cut)) > 1]
    if not short:
        return
    line = short[0].lines[0]
    zeros = _zeros_in(line, cut)
    answers = [{"keep": row_names([line])}]
    if len(short) > 1:
        answers.append({"keep": row_names([match.lines[0] for match in short])})
    for cell, name in zeros.items():
        is_named_as_winner = line.rows is None and name in line.row.cells
        answers.insert(0 if is_named_as_winner else len(answers), {"keep": (cell,)})
    raise SheetQuestion("short-table", answers, names=short[0].names, zeros=zeros).at(line=line.row.place)


def _short_tables(results: Sequence[SheetMatch]) -> list[SheetMatch]:
    """The few results with one player fewer than the rest, at the games whose scores come near 0."""
    usual, count = Counter(len(match.names) for match in results).most_common(1)[0]
    if count < 2 or len(results) - count > max(1, RARE * len(results)):
        return []
    scores: dict[str, list[int]] = {}
    for match in results:
        scores.setdefault(match.game.league, []).extend(match.sums.values())
    near_zero = {game for game, each in scores.items() if 3 * min(each) <= max(each)}
    return [match for match in results if len(match.names) == usual - 1 and match.game.league in near_zero]


def _zeros_in(line: Line, cut: CutSheet) -> dict[str, str]:
    """The players whose 0 was read as an absence, by their cells."""
    away = [name for name in line.columns if name not in line.scores and name not in cut.how.left_out]
    return {line.where(name)["cell"]: name for name in away if number_in(line.text(name)) == 0}
