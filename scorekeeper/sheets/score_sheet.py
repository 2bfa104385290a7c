"""From the rows of a score sheet to matches of points-only rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from scorekeeper.games import DEFAULT_GAME, game_named
from scorekeeper.games.game import Points
from scorekeeper.games.models import parse
from scorekeeper.match.entries import PointsRound, check_length
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, naming
from scorekeeper.refusal import Caution, Malformed, placed
from scorekeeper.sheets.columns import Columns
from scorekeeper.sheets.grid import Row, is_blank, number_in
from scorekeeper.sheets.headings import heading
from scorekeeper.sheets.long import is_long, read_long
from scorekeeper.sheets.reading import Options, Reading, Totals, derived_id
from scorekeeper.sheets.wide import read_wide

HEADER_WITHIN = 50
READINGS: tuple[Totals, ...] = ("per-round", "running")


def find_header(rows: Iterator[Row]) -> tuple[Row, Iterator[Row]]:
    """The row of headings, past any title, and the rows under it."""
    top = list(islice(rows, HEADER_WITHIN))
    for index, row in enumerate(top):
        if is_long(row):
            return row, chain(top[index + 1 :], rows)
        if index and _numeric(row):
            above = [(len(_numeric(row) & _names(other)), at) for at, other in enumerate(top[:index])]
            under, at = max(above)
            if under >= 2 and len(_names(top[at])) > len(_numeric(top[at])):
                return top[at], chain(top[at + 1 :], rows)
    raise Malformed("no-scores")


def _numeric(row: Row) -> set[int]:
    return {column for column, cell in enumerate(row.cells) if number_in(cell) is not None}


def _names(row: Row) -> set[int]:
    """The columns where a row could be naming something. "Total" over each score is a label instead."""
    texts = {column for column, cell in enumerate(row.cells) if cell and number_in(cell) is None}
    if all(heading(row[column]).means("total", "points") or is_blank(row[column]) for column in texts):
        return set()
    return texts


def read_sheet(header: Row, rest: Iterator[Row], options: Options, fingerprint: str) -> Reading:
    game = game_named(options.game) if options.game else DEFAULT_GAME
    left_out: list[str] = []
    if long := is_long(header):
        sheets = read_long(header, rest)
    else:
        rules = parse(game.rules_type, options.rules)

        def possible(points: Points) -> bool:
            return len(points) in game.players and game.could_score(points, rules)

        sheets, left_out = read_wide(header, rest, possible)
    if not sheets:
        raise Malformed("no-scores")
    numbers = [index + 1 if len(sheets) > 1 else None for index in range(len(sheets))]
    empty = []
    for index, sheet in enumerate(sheets):
        with placed(match=numbers[index]):
            empty.append(_empty_match(sheet, options, derived_id(fingerprint, index)))
    totals = options.totals or _per_round_or_running(sheets, empty)
    matches, notes = [], {}
    for index, sheet in enumerate(sheets):
        with placed(match=numbers[index]):
            matches.append(_with_rounds(empty[index], sheet.rounds(totals)))
        notes[index] = [*sheet.notes, *_doubts(matches[index], sheet, totals)]
    return Reading("long" if long else "wide", matches, notes, totals=totals, left_out=left_out)


def _empty_match(sheet: Columns, options: Options, match_id: str) -> Match:
    game = game_named(options.game or sheet.game or DEFAULT_GAME.id)
    check_length(len(sheet.rows))
    players = line_up(game, [Player(name) for name in sheet.names])
    match = Match(match_id, game, players, parse(game.rules_type, options.rules), started_at=sheet.date)
    match.check()
    return match


def _per_round_or_running(sheets: Sequence[Columns], matches: Sequence[Match]) -> Totals:
    if all(sheet.rounds("running") == sheet.rows for sheet in sheets):
        return "per-round"

    def support(totals: Totals) -> tuple[int, int]:
        """How many rounds are possible under a reading, and how many of the sheet's own totals agree with it."""
        possible = sum(
            match.game.could_score(points, match.rules)
            for sheet, match in zip(sheets, matches, strict=True)
            for points in sheet.rounds(totals)
        )
        return possible, sum(sheet.known == totals or sheet.total_row == sheet.totals(totals) for sheet in sheets)

    per_round, running = map(support, READINGS)
    if per_round == running:
        raise Malformed("totals-unclear")
    return "per-round" if per_round > running else "running"


def _with_rounds(match: Match, rounds: Sequence[Points]) -> Match:
    marked = []
    for number, points in enumerate(rounds, 1):
        with placed(round=number), naming(match.names):
            marked.append(parse(PointsRound, {"points": points}))
    # A round after a tied finish is a tie-break. Marking them all finds where the marks begin and end.
    plain = replace(match, entries=tuple(marked)).standings
    if plain.tied and plain.counted < len(marked):
        extra = [entry.model_copy(update={"tiebreak": True}) for entry in marked[plain.counted :]]
        last = replace(match, entries=(*marked[: plain.counted], *extra)).standings.counted
        marked[plain.counted : last] = extra[: last - plain.counted]
    return replace(match, entries=tuple(marked))


def _doubts(match: Match, sheet: Columns, totals: Totals) -> Iterator[Caution]:
    sums = sheet.totals(totals)
    for name, said, found in zip(match.names, sheet.total_row or sums, sums, strict=True):
        if said != found:
            yield Caution("total-differs", facts={"name": name, "said": said, "found": found})
    if uncounted := len(match.entries) - match.standings.counted:
        code = "not-counted" if match.game.target(match.rules) else "not-in-series"
        yield Caution(code, match.standings.counted + 1, {"uncounted": uncounted, "rounds": len(match.entries)})
