"""From the rows of a score sheet to matches of points-only rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

from scorekeeper.games import DEFAULT_GAME, game_named
from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.match.entries import PointsRound, check_length
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, naming
from scorekeeper.refusal import Caution, Malformed, located
from scorekeeper.sheets.columns import Columns, Tally, added_up
from scorekeeper.sheets.header import Table
from scorekeeper.sheets.long import read_long
from scorekeeper.sheets.reading import Options, Reading, Totals, derived_id
from scorekeeper.sheets.wide import read_wide

READINGS: tuple[Totals, ...] = ("per-round", "running")


def read_sheet(table: Table, options: Options, fingerprint: str) -> Reading:
    if table.is_long:
        sheets, left_out = read_long(table.header, table.rows)
    else:
        game = game_named(options.game) if options.game else DEFAULT_GAME
        rules = parse(game.rules_type, options.rules)
        sheets, left_out = read_wide(table.header, table.rows, lambda points: _possible(game, rules, points))
    if not sheets:
        raise Malformed("no-scores")
    numbers = [index + 1 if len(sheets) > 1 else None for index in range(len(sheets))]
    empty = []
    for index, sheet in enumerate(sheets):
        with located(match=numbers[index]):
            empty.append(_empty_match(sheet, options, derived_id(fingerprint, index)))
    totals = options.totals or _per_round_or_running(sheets, empty)
    matches, notes = [], {}
    for index, sheet in enumerate(sheets):
        tally = sheet.read_as(totals)
        with located(match=numbers[index]):
            matches.append(_with_rounds(empty[index], tally.rounds))
        notes[index] = [*sheet.notes, *tally.notes, *_doubts(matches[index], sheet, tally)]
    return Reading("long" if table.is_long else "wide", matches, notes, totals=totals, left_out=left_out)


@lru_cache(maxsize=16_384)
def _possible(game: AnyGame, rules: Rules, points: Points) -> bool:
    return len(points) in game.players and game.could_score(points, rules)


def _empty_match(sheet: Columns, options: Options, match_id: str) -> Match:
    game = game_named(options.game or sheet.game or DEFAULT_GAME.id)
    rules = parse(game.rules_type, options.rules)
    rounds = min(sheet.per_round.rounds, sheet.running.rounds, key=len)
    check_length(len(rounds))
    # In a single round, only the other scores can tell an empty cell from someone who did not play.
    if sheet.first_blank and len(rounds) == 1 and not _possible(game, rules, rounds[0]):
        raise sheet.first_blank
    match = Match(match_id, game, line_up(game, [Player(name) for name in sheet.names]), rules, started_at=sheet.date)
    match.check()
    return match


def _per_round_or_running(sheets: Sequence[Columns], matches: Sequence[Match]) -> Totals:
    if all(sheet.running.rounds == sheet.per_round.rounds for sheet in sheets):
        return "per-round"

    def impossible(totals: Totals) -> Iterator[Points]:
        for sheet, match in zip(sheets, matches, strict=True):
            yield from (p for p in sheet.read_as(totals).rounds if not _possible(match.game, match.rules, p))

    # Fewer impossible rounds speak for a reading, so counting stops when either runs out. Then its totals speak.
    for one, other in zip_longest(*map(impossible, READINGS)):
        if one is None or other is None:
            return "per-round" if one is None else "running"
    per_round, running = (sum(sheet.read_as(totals).confirmed for sheet in sheets) for totals in READINGS)
    if per_round == running:
        raise Malformed("totals-unclear")
    return "per-round" if per_round > running else "running"


def _with_rounds(match: Match, rounds: Sequence[Points]) -> Match:
    check_length(len(rounds))
    marked = []
    for number, points in enumerate(rounds, 1):
        with located(round=number), naming(match.names):
            marked.append(parse(PointsRound, {"points": points}))
    # A round after a tied finish is a tie-break. Marking them all finds where the marks begin and end.
    plain = replace(match, entries=tuple(marked)).standings
    if plain.tied and plain.counted < len(marked):
        extra = [entry.model_copy(update={"tiebreak": True}) for entry in marked[plain.counted :]]
        last = replace(match, entries=(*marked[: plain.counted], *extra)).standings.counted
        marked[plain.counted : last] = extra[: last - plain.counted]
    return replace(match, entries=tuple(marked))


def _doubts(match: Match, sheet: Columns, tally: Tally) -> Iterator[Caution]:
    if sheet.first_blank and len(tally.rounds) == 1:
        yield Caution("did-not-play", facts={"name": sheet.first_blank.where["player"]})
    sums = added_up(tally.rounds)
    for name, said, found in zip(match.names, tally.said or sums, sums, strict=True):
        if said != found:
            yield Caution("total-differs", facts={"name": name, "said": said, "found": found})
    if uncounted := len(match.entries) - match.standings.counted:
        code = "not-counted" if match.game.target(match.rules) else "not-in-series"
        yield Caution(code, match.standings.counted + 1, {"uncounted": uncounted, "rounds": len(match.entries)})
