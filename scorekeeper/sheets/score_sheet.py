"""From the rows of a score sheet to matches of points-only rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from scorekeeper.games import DEFAULT_GAME, game_named
from scorekeeper.games.game import Points
from scorekeeper.games.models import parse
from scorekeeper.match.entries import FinalTotals, PointsRound, check_entry, check_length
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, line_up, naming
from scorekeeper.refusal import Caution, Illegal, Malformed, located
from scorekeeper.sheets.columns import Columns, Found, Rounds, added_up, skipped
from scorekeeper.sheets.dates import at_noon, days_in, settle
from scorekeeper.sheets.fit import Possible, Ruling, better_twin, is_possible, rulings
from scorekeeper.sheets.header import Sheet
from scorekeeper.sheets.identity import with_ids
from scorekeeper.sheets.long import read_long
from scorekeeper.sheets.reading import Form, Options, Reading, Totals, check_matches
from scorekeeper.sheets.wide import read_wide

TRIAL_ROUNDS = 1000


def read_sheet(sheet: Sheet, options: Options, fingerprint: str) -> Reading:
    if options.day and options.day > date.today() + timedelta(days=1):  # It is tomorrow somewhere.
        raise Illegal("date-ahead")
    found = _find_matches(sheet, options)
    games = [options.game or columns.game or DEFAULT_GAME.id for columns in found.matches]
    candidates = {game: rulings(game_named(game), options.rules) for game in games}
    # The first match's game stands for the sheet's, where a long sheet names several.
    alike = [columns for columns, game in zip(found.matches, games, strict=True) if game == games[0]]
    numbers = [index + 1 if len(games) > 1 else None for index in range(len(games))]
    matches = []
    for columns, game, number in zip(found.matches, games, numbers, strict=True):
        with located(match=number):
            matches.append(_empty_match(columns, candidates[game]))
    totals = options.totals or _per_round_or_running(alike, candidates[games[0]])
    notes, days = {}, list(settle([columns.date for columns in found.matches], options.day))
    for index, (columns, (day, doubts)) in enumerate(zip(found.matches, days, strict=True)):
        rounds = columns.read_as(totals)
        with located(match=numbers[index]):
            match = _with_rounds(matches[index], rounds.points, totals)
        if options.ended and not match.standings.over:
            match = replace(match, ending="stopped")
        notes[index] = [*columns.notes, *rounds.notes, *doubts, *_doubts(match, columns, rounds)]
        # Matches of one day keep the sheet's order.
        started = at_noon(day, options.zone) + timedelta(seconds=index % 3600) if day else None
        matches[index] = replace(match, started_at=started)
    notes[0][:0] = found.notes
    if options.day and options.day not in (day for day, _ in days):
        notes[0].append(Caution("date-unused", facts={"value": options.day}))
    form: Form = "long" if sheet.is_long else "wide"
    reading = Reading(form, matches, notes, totals=totals, day=options.day, left_out=found.left_out)
    played = [points for columns in alike for points in columns.read_as(totals).points if totals != "final"]
    if twin := better_twin(candidates[games[0]], played[:TRIAL_ROUNDS]):
        notes[0].append(Caution("fits-other-game", facts={"game": twin[0].title, "id": twin[0].id}))
        explained = frozenset(points for points in played if is_possible(twin, points))
        reading = replace(reading, better_game=twin[0], explained=explained)
    dates = [None if c.is_dated_by_title else m.started_at for c, m in zip(found.matches, matches, strict=True)]
    return with_ids(reading, fingerprint, dates)


def _find_matches(sheet: Sheet, options: Options) -> Found:
    if sheet.is_long:
        found = read_long(sheet, options)
    else:
        candidates = rulings(game_named(options.game or DEFAULT_GAME.id), options.rules)
        found = read_wide(sheet, options, Possible(candidates, options.totals == "final"))
    if not found.matches:
        raise Malformed("no-scores")
    check_matches(len(found.matches))
    found.notes[:0] = [skipped(row) for row in sheet.title if row.is_scored and not options.players]
    dates = [cell for row in sheet.title for cell in row.cells if days_in(cell)]
    for columns in found.matches:
        if dates and not columns.date and not (options.day and len(days_in(dates[-1])) == 1):
            columns.date, columns.is_dated_by_title = dates[-1], True
    used = {days_in(columns.date) for columns in found.matches}
    unused = dict.fromkeys(cell for cell in dates if days_in(cell) not in used and not options.day)
    found.notes += [Caution("date-unused", facts={"value": days_in(cell)[0]}) for cell in unused]
    return found


def _empty_match(columns: Columns, candidates: Sequence[Ruling]) -> Match:
    game, rules = candidates[0]
    rounds = min(columns.per_round.points, columns.running.points, key=len)
    check_length(len(rounds))
    # In a single round, only the other scores can tell an empty cell from someone who did not play.
    if columns.first_blank and len(rounds) == 1 and not Possible(candidates)(rounds[0]):
        raise columns.first_blank
    if len(columns.names) not in game.players:
        seats = {"fewest": game.players[0], "most": game.players[-1], "given": len(columns.names)}
        raise Illegal("sheet-players", game=game.title, names=[name[:40] for name in columns.names[:12]], **seats)
    match = Match("", game, line_up(game, [Player(name) for name in columns.names]), rules)
    match.check()
    return match


def _per_round_or_running(sheets: Sequence[Columns], candidates: Sequence[Ruling]) -> Totals:
    if all(columns.running.points == columns.per_round.points for columns in sheets):
        return "per-round"

    def doubt(totals: Totals) -> tuple[int, int, int]:
        """Impossible rounds under the game that fits best, then under the one given; then the sheet's own totals."""
        read = [columns.read_as(totals) for columns in sheets]
        trial = list(islice((points for rounds in read for points in rounds.points), TRIAL_ROUNDS))
        best, given = Possible(candidates).count(trial)
        return len(trial) - best, len(trial) - given, -sum(rounds.confirmed for rounds in read)

    per_round, running = doubt("per-round"), doubt("running")
    if per_round == running:
        raise Malformed("totals-unclear")
    return "per-round" if per_round < running else "running"


def _with_rounds(match: Match, rounds: Sequence[Points], totals: Totals) -> Match:
    check_length(len(rounds))
    marked = []
    for number, points in enumerate(rounds, 1):
        with located(round=number), naming(match.names):
            marked.append(parse(FinalTotals if totals == "final" else PointsRound, {"points": points}))
            check_entry(match.game, marked[-1], match.rules, len(points))
    # A round after a tied finish is a tie-break. Marking them all finds where the marks begin and end.
    plain = replace(match, entries=tuple(marked)).standings
    if plain.tied and plain.counted < len(marked):
        extra = [entry.model_copy(update={"tiebreak": True}) for entry in marked[plain.counted :]]
        last = replace(match, entries=(*marked[: plain.counted], *extra)).standings.counted
        marked[plain.counted : last] = extra[: last - plain.counted]
    return replace(match, entries=tuple(marked))


def _doubts(match: Match, columns: Columns, rounds: Rounds) -> Iterator[Caution]:
    if columns.first_blank and len(rounds.points) == 1:
        yield Caution("did-not-play", facts={"name": columns.first_blank.where["player"]})
    sums = added_up(rounds.points)
    for name, said, found in zip(match.names, rounds.said or sums, sums, strict=True):
        if said != found:
            yield Caution("total-differs", facts={"name": name, "said": said, "found": found})
    target = match.game.target(match.rules)
    if target and len(rounds.points) > 1 and all(max(points) >= target for points in rounds.points):
        yield Caution("rows-are-finals")
    if uncounted := len(match.entries) - match.standings.counted:
        code = "not-counted" if target else "not-in-series"
        yield Caution(code, match.standings.counted + 1, {"uncounted": uncounted, "rounds": len(match.entries)})
