"""From a score sheet's layouts to its matches, with what is left to say about them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from itertools import accumulate, pairwise
from math import inf

from scorekeeper.formats.identity import with_ids
from scorekeeper.formats.reading import MOST_SHEET_MATCHES, Options, Reading, SheetQuestion, Steps, check_matches
from scorekeeper.formats.sheets.candidates import Candidate, best_candidates
from scorekeeper.formats.sheets.checker import SheetMatch, Variant, matches_in, misfits_of, proves
from scorekeeper.formats.sheets.cut_sheet import CutSheet
from scorekeeper.formats.sheets.dates import days_in
from scorekeeper.formats.sheets.grid import figures_of, letter
from scorekeeper.formats.sheets.headings import kind_of
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.formats.sheets.lines import skipped
from scorekeeper.formats.sheets.match_dates import dates_of, now_of, start_times, unused_dates
from scorekeeper.formats.sheets.questions import assumed_game, check_reading, check_who_wins, no_such_score
from scorekeeper.formats.sheets.sheet import Sheet, sheet_of
from scorekeeper.games.game import Points, Rules
from scorekeeper.games.models import parse
from scorekeeper.match.entries import Entry, FinalTotals, LineUp, PointsRound
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names, naming
from scorekeeper.refusal import Caution, Illegal, Refusal, located


def cut_sheet(layouts: Sequence[Layout], options: Options, show: Callable[[Candidate], None]) -> Steps[CutSheet]:
    """Choose how to read one sheet, and cut it into matches. `show` is told the choice before anything is asked."""
    sheets: list[Sheet] = []
    for layout in layouts:
        try:
            sheets.append((yield from sheet_of(layout, options)))
        except Refusal:
            if layout is layouts[0]:
                raise
    best = best_candidates(sheets, options)
    chosen = best[0]
    show(chosen)
    _prefer_usual_variant(chosen)
    matches = []
    for match in matches_in(chosen.sheet.lines, chosen.how):
        matches.append(match)
        check_matches(len(matches), MOST_SHEET_MATCHES)
        misfits_of(match, chosen.how)  # It is remembered, and the slow work belongs between the steps.
        yield 1
    cut = CutSheet(chosen.sheet, chosen.how, matches)
    check_reading(cut, best, [sheet.layout.form for sheet in sheets], options)
    return cut


def reading_of_sheets(cuts: Sequence[CutSheet], options: Options, fingerprint: str) -> Steps[Reading]:
    """The matches of one sheet, or of several tabs, in the file's order."""
    if options.day and options.day > now_of(options).date() + timedelta(days=1):  # It is tomorrow somewhere.
        raise Illegal("date-ahead")
    found = [(cut, played) for cut in cuts for played in cut.matches]
    check_matches(len(found), MOST_SHEET_MATCHES)
    check_who_wins(cuts, options)
    dates = dates_of(cuts, options)
    matches = []
    cautions: dict[int, list[Caution]] = {}
    for index, started in enumerate(start_times(dates.days, options)):
        cut, played = found[index]
        with located(match=index + 1 if len(found) > 1 else None):
            match = _match(played, cut, options)
        matches.append(replace(match, started_at=started))
        cautions[index] = [*_cautions(played, match, dates.written[index])]
        yield index / len(found)
    about_the_file = [caution for cut in cuts for caution in (*_unused(cut, options), *cut.sheet.notes)]
    once_each = {repr(caution): caution for caution in about_the_file}
    cautions[0] = [*once_each.values(), *cautions[0], *unused_dates(cuts, dates, options)]
    reading = Reading(
        cuts[0].sheet.layout.form,
        matches,
        cautions,
        totals=cuts[0].how.totals,
        day=options.day,
        left_out=_without_scores(cuts),
        question=dates.question,
        assumed=assumed_game(cuts, options),
    )
    pairs = zip(matches, dates.is_from_title, strict=True)
    dated = [None if is_from_title else match.started_at for match, is_from_title in pairs]
    return (yield from with_ids(reading, fingerprint, dated))


def _without_scores(cuts: Sequence[CutSheet]) -> list[str]:
    """The players who are named in the sheets and are in no match."""
    named = dict.fromkeys(name for cut in cuts for match in cut.matches for name in match.lines[0].columns)
    scored = {name for cut in cuts for match in cut.matches for name in match.names}
    return [name for name in named if name not in scored and not any(name in cut.how.left_out for cut in cuts)]


def _prefer_usual_variant(candidate: Candidate) -> None:
    """Put first the variant that fits the whole sheet best, so that a match with no moon is played as the rest are."""
    if candidate.how.totals == "final":
        return
    for variants in candidate.how.variants.by_name.values():
        matches = [match for match in candidate.matches if match.variants is variants]
        tried = {*variants[:2], *(match.best_fit[1] for match in matches)}
        misfits = {variant: sum(match.misfits(variant) for match in matches) for variant in tried}
        # With cards set aside, Goat can score whatever Hearts does, but not round after round.
        is_long = sum(len(match.rounds) for match in matches) > 2
        twins = [each for each in variants[1:2] if is_long and each.game is not variants[0].game and not misfits[each]]
        variants.sort(key=lambda variant: (misfits.get(variant, inf), variant not in twins))


@lru_cache(maxsize=16_384)
def _entry(points: Points, is_final: bool, is_tiebreak: bool) -> PointsRound:
    """Entries are frozen, so equal rounds can share one."""
    return parse(FinalTotals if is_final else PointsRound, {"points": points, "tiebreak": is_tiebreak})


@lru_cache(maxsize=1024)
def _players(names: tuple[str, ...]) -> tuple[Player, ...]:
    return check_names([Player(name) for name in names])


def _match(played: SheetMatch, cut: CutSheet, options: Options) -> Match:
    names = played.names
    variant = played.variants[0] if cut.is_final else played.best_fit[1]
    checks_piles = not (cut.is_final or options.as_typed) and played.best_fit[0] > 0
    plays_on = 0 < played.end < len(played.rounds) and _counts_past_the_end(played, cut, options)
    everyone = tuple(range(len(names)))
    entries: list[Entry] = []
    seatings: list[tuple[int, ...]] = []
    for number, scores in enumerate(played.rounds, 1):
        seating = everyone
        if len(scores) < len(names) and not options.blanks:
            _check_blank(played, variant, number)
        elif options.blanks == "absent":
            seating = tuple(place for place in everyone if names[place] in scores)
        if seatings and seating != seatings[-1]:
            entries.append(LineUp(lineup=seating))
        seatings.append(seating)
        points = tuple([scores.get(names[place], 0) for place in seating])
        if checks_piles:
            _check_piles(played, cut, variant, number)
        try:
            entries.append(_entry(points, cut.is_final, number in played.tiebreaks and not plays_on))
        except Refusal:
            with located(round=number), naming([names[place] for place in seating]):
                raise
    rules = _lengthened(played, variant) if plays_on else variant.rules
    opening = seatings[0] if len(set(seatings)) > 1 else ()
    match = Match("", variant.game, _players(tuple(names)), rules, tuple(entries), opening=opening)
    match.check()
    is_stopped = (options.ended or plays_on or not match.has_end) and not match.standings.over
    return replace(match, ending="stopped") if is_stopped else match


def _check_piles(played: SheetMatch, cut: CutSheet, variant: Variant, number: int) -> None:
    """Ask about a score that no pile could hold."""
    line = played.lines[number - 1]
    for name, score in played.rounds[number - 1].items():
        if score not in variant.pile_range:
            raise no_such_score(cut, line, name, score).at(round=number, **line.where(name))


def _check_blank(played: SheetMatch, variant: Variant, number: int) -> None:
    """Ask about a blank, unless a zero there makes a possible round and the player scores again."""
    scores = played.rounds[number - 1]
    is_possible = proves(variant.game) and variant.is_possible(played.points(scores))
    for name in played.names:
        if name not in scores and not (is_possible and any(name in later for later in played.rounds[number:])):
            question = SheetQuestion("cell-empty", [{"blanks": "zero"}, {"blanks": "absent"}])
            raise question.at(round=number, **played.lines[number - 1].where(name))


def _counts_past_the_end(played: SheetMatch, cut: CutSheet, options: Options) -> bool:
    """Whether the rounds after the end count. The sheet proves it by adding them up, and otherwise it is asked."""
    if options.past_end or options.rules.keys() & {"target", "rounds", "games"}:
        return options.past_end == "count"
    if cut.how.totals == "running" or (played.stated_totals and not played.differing):
        return True
    question = SheetQuestion("past-end", [{"past_end": way} for way in ("count", "new-match", "ignore")])
    raise question.at(round=played.end + 1, line=played.lines[played.end].row.place)


def _lengthened(played: SheetMatch, variant: Variant) -> Rules:
    """The rules, with an end that no round but the last reaches."""
    game = variant.game
    if game.target(variant.rules):
        rounds = played.rounds[:-1]
        highest = max(total for name in played.names for total in accumulate(each.get(name, 0) for each in rounds))
        end = {"target": highest // 25 * 25 + 25}
    else:
        end = {game.length_key: len(played.rounds)}
    return parse(game.rules_type, variant.rules.model_dump(exclude_unset=True) | end)  # type: ignore[no-any-return]


def _cautions(played: SheetMatch, match: Match, written_date: str) -> Iterator[Caution]:
    if written_date and not days_in(written_date):
        yield Caution("date-unread", facts={"value": written_date})
    if played.is_unmarked and not played.end:
        yield Caution("after-the-end", facts={"line": played.lines[0].row.place})
    for position, (before, line) in enumerate(pairwise(played.lines), 2):
        if before.number is not None and line.number is not None and line.number != before.number + 1:
            yield Caution("numbering", position, {"number": line.number, "before": before.number})
        if before.date not in ("", line.date) and days_in(before.date) != days_in(line.date):
            yield Caution("date-within", facts={"line": line.row.place, "value": line.date})
    for name in played.differing:
        said = (played.stated_totals or {})[name]
        yield Caution("total-differs", facts={"name": name, "said": said, "found": played.sums[name]})
    if 0 < played.end < len(played.rounds):
        uncounted = len(match.entries) - match.standings.counted
        if uncounted:
            yield Caution("not-counted", match.standings.played + 1, {"uncounted": uncounted})


def _unused(cut: CutSheet, options: Options) -> Iterator[Caution]:
    """Cautions about the columns and title rows that were left out, unless that was asked for."""
    layout = cut.sheet.layout
    yield from (Caution("column-not-scores", facts={"value": name}) for name in sorted(cut.how.left_out))
    if options.players:
        return
    yield from (skipped(row) for row in layout.title if len(figures_of(row)) > 1)
    for column in layout.columns("unused"):
        heading = layout.header[column]
        values = [row[column] for row in layout.rows[:50] if row[column]]
        if layout.key(column) in options.roles or heading in options.skip:
            continue
        if kind_of(heading) == "period":
            yield Caution("column-not-scores", facts={"value": heading})
        elif heading and kind_of(heading) not in ("total", "seat", "number", "player"):
            yield Caution("column-skipped", facts={"value": heading})
        elif not heading and len({*values}) > 1 and not any(map(kind_of, values)):
            name = column + 1 if layout.header.is_turned else letter(column)
            yield Caution("column-unheaded", facts={"letter": name})
