"""From the chosen reading of a score sheet to matches of points-only rounds, with what is left to ask or to say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import accumulate, chain, pairwise
from math import inf

from scorekeeper.formats.identity import with_ids
from scorekeeper.formats.reading import MOST_SHEET_MATCHES, Options, Reading, SheetQuestion, Steps, check_matches
from scorekeeper.formats.sheets.checker import Ruling, SheetMatch, Way, is_possible, misfits_of, proves, walk
from scorekeeper.formats.sheets.dates import ORDERS, at_noon, days_in
from scorekeeper.formats.sheets.grid import letter, no_number
from scorekeeper.formats.sheets.headings import kind_of
from scorekeeper.formats.sheets.layout import Layout, figures_of
from scorekeeper.formats.sheets.lines import skipped
from scorekeeper.formats.sheets.readings import Trial, check_alone, no_fit
from scorekeeper.games import DEFAULT_GAME
from scorekeeper.games.game import Rules
from scorekeeper.games.models import parse
from scorekeeper.match.entries import Entry, FinalTotals, LineUp, PointsRound
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names, naming
from scorekeeper.refusal import Caution, Illegal, located


def read_sheet(best: Sequence[Trial], options: Options, fingerprint: str) -> Steps[Reading]:
    if options.day and options.day > date.today() + timedelta(days=1):  # It is tomorrow somewhere.
        raise Illegal("date-ahead")
    lines, way, played, misfits, rounds = best[0].lines, best[0].way, list[SheetMatch](), 0, 0
    layout = lines.layout
    _prefer(best[0])
    for match in walk(chain(lines.first, lines.rest), way):
        played.append(match)
        check_matches(len(played), MOST_SHEET_MATCHES)
        with located(match=len(played) if len(played) > 1 else None):
            _check_cells(match)
        misfits, rounds = misfits + misfits_of(match, way), rounds + len(match.rounds)
        yield 0.6 * match.lines[-1].row.number / layout.rows[-1].number
    for match in played:
        is_seated = len(match.names) in match.best[1][0].players or options.blanks == "absent"
        if (2 * misfits > rounds and not options.as_typed) or not (is_seated or misfits_of(match, way) == 0):
            raise no_fit(options, match).at(line=None if 2 * misfits > rounds else match.lines[0].row.number)
    check_alone(best)
    title = next((cell for row in layout.title[::-1] for cell in row.cells if days_in(cell)), "")
    cells = [
        match.lines[0].date or title * (not options.day or len({*days_in(title).values()}) > 1) for match in played
    ]
    days, question = _days(cells, options)
    matches, cautions = [], {}
    for index, (match, day) in enumerate(zip(played, days, strict=True)):
        with located(match=index + 1 if len(played) > 1 else None):
            made = _match(match, way, options)
        # Matches of one day keep the sheet's order.
        started = at_noon(day, options.zone) + timedelta(seconds=index % 3600) if day else None
        matches.append(replace(made, started_at=started))
        cautions[index] = [*_cautions(match, made, cells[index])]
        yield 0.6 + 0.4 * index / len(played)
    cautions[0][:0] = [*_unused(layout, way, options), *lines.notes]
    titled = (days_in(cell).get("dmy") for row in layout.title for cell in row.cells if cell not in cells)
    unused = {day for day in ([options.day] if options.day else titled) if day and day not in days and not question}
    cautions[0] += [Caution("date-unused", facts={"value": day}) for day in sorted(unused)]
    scored = {name for match in played for name in match.names} | way.left_out
    left_out = [
        name
        for name in dict.fromkeys(name for match in played for name in match.lines[0].columns)
        if name not in scored
    ]
    reading = Reading(layout.form, matches, cautions, totals=way.totals, day=options.day, left_out=left_out)
    dates = [
        made.started_at if match.lines[0].date or not title else None
        for match, made in zip(played, matches, strict=True)
    ]
    return with_ids(replace(reading, question=question), fingerprint, dates)


def _prefer(trial: Trial) -> None:
    """Put first the ruling that fits the whole sheet best, so that a match with no moon is played as the rest are."""
    for rulings in trial.way.rulings.known.values() if trial.way.totals != "final" else ():
        matches, first = [match for match in trial.matches if match.rulings is rulings], rulings[0]
        tried = {*rulings[:2], *(match.best[1] for match in matches)}
        misfits = {each: sum(match.misfits(each) for match in matches) if each in tried else inf for each in rulings}
        # With cards set aside, Goat can score whatever Hearts does, but not round after round.
        is_long = sum(len(match.rounds) for match in matches) > 2
        twins = [ruling for ruling in rulings[:2] if is_long and ruling[0] is not first[0] and not misfits[ruling]]
        rulings.sort(key=lambda ruling: (misfits[ruling], ruling not in twins))


def _check_cells(match: SheetMatch) -> None:
    for number, (line, scores) in enumerate(zip(match.lines, match.rounds, strict=True), 1):
        for name in scores:
            if line.scores[name] is None:
                raise no_number(line.text(name)).at(round=number, **line.where(name))


def _match(played: SheetMatch, way: Way, options: Options) -> Match:
    is_final, names = way.totals == "final", played.names
    game, rules = ruling = played.rulings[0] if is_final else played.best[1]
    if {"name", "wins"} & rules.model_fields_set == {"name"} and "name" not in options.rules:
        name = played.lines[0].game
        answers: list[dict[str, object]] = [{"wins": {name: wins}} for wins in ("highest", "lowest")]
        # It may be a mere label, in a sheet that names no game that we know.
        raise SheetQuestion("who-wins", answers + [{"game": DEFAULT_GAME.id}] * (not way.rulings.names_one), name=name)
    is_counted = 0 < played.end < len(played.rounds) and _counts_on(played, way, options)
    entries, seatings = list[Entry](), [(*range(len(names)),)]
    for number, (line, scores) in enumerate(zip(played.lines, played.rounds, strict=True), 1):
        if len(scores) < len(names) and not options.blanks:
            _check_blank(played, ruling, number)
        seating = tuple(at for at, name in enumerate(names) if name in scores or options.blanks != "absent")
        entries += [LineUp(lineup=seating)] if entries and seating != seatings[-1] else []
        seatings.append(seating)
        points = tuple(scores.get(names[at], 0) for at in seating)
        for name in () if is_final or options.as_typed or is_possible(ruling, points) else scores:
            if scores[name] not in game.pile_range(rules):
                question = SheetQuestion("no-such-score", [{"as_typed": True}], value=scores[name])
                raise question.at(round=number, **line.where(name))
        with located(round=number), naming([names[at] for at in seating]):
            tiebreak = number in played.tiebreaks and not is_counted
            entries.append(parse(FinalTotals if is_final else PointsRound, {"points": points, "tiebreak": tiebreak}))
    rules = _lengthened(played, ruling) if is_counted else rules
    opening = seatings[1] if len({*seatings[1:]}) > 1 else ()
    match = Match("", game, check_names([Player(name) for name in names]), rules, tuple(entries), opening=opening)
    match.check()
    is_stopped = (options.ended or is_counted or not match.has_end) and not match.standings.over
    return replace(match, ending="stopped") if is_stopped else match


def _check_blank(played: SheetMatch, ruling: Ruling, number: int) -> None:
    """A blank is a zero where that makes a possible round, and the player scores again."""
    line, scores = played.lines[number - 1], played.rounds[number - 1]
    for name in (name for name in played.names if name not in scores):
        has_left = all(name not in later for later in played.rounds[number:])
        if has_left or not (proves(ruling[0]) and is_possible(ruling, played.points(scores))):
            question = SheetQuestion("cell-empty", [{"blanks": "zero"}, {"blanks": "absent"}])
            raise question.at(round=number, **line.where(name))


def _counts_on(played: SheetMatch, way: Way, options: Options) -> bool:
    """Whether the rounds after the end count. The sheet proves it by adding them up."""
    if options.past_end or options.rules.keys() & {"target", "rounds", "games"}:
        return options.past_end == "count"
    if way.totals == "running" or (played.said and not played.differing):
        return True
    question = SheetQuestion("past-end", [{"past_end": way} for way in ("count", "new-match", "ignore")])
    raise question.at(round=played.end + 1, line=played.lines[played.end].row.number)


def _lengthened(played: SheetMatch, ruling: Ruling) -> Rules:
    """The rules, with an end that no round but the last reaches."""
    (game, rules), rounds = ruling, played.rounds[:-1]
    highest = max(total for name in played.names for total in accumulate(each.get(name, 0) for each in rounds))
    length = "games" if "games" in game.rules_type.model_fields else "rounds"
    end = {"target": highest // 25 * 25 + 25} if game.target(rules) else {length: len(played.rounds)}
    return parse(game.rules_type, rules.model_dump(exclude_unset=True) | end)  # type: ignore[no-any-return]


def _days(cells: Sequence[str], options: Options) -> tuple[list[date | None], SheetQuestion | None]:
    """Each match's day. One order must read all the dates, and none of them may be still to come."""
    read, today = {cell: days for cell in cells if (days := days_in(cell))}, date.today() + timedelta(days=1)
    orders = [order for order in ORDERS if all(order in days for days in read.values())] or [*ORDERS]
    orders = [order for order in orders if all(days.get(order, today) <= today for days in read.values())] or orders
    given = [order for order in orders if any(days.get(order, today) == options.day for days in read.values())]
    orders = [options.date_order] if options.date_order else given or orders
    meanings = {cell: {days[order]: order for order in orders[::-1] if order in days} for cell, days in read.items()}
    meanings = {cell: meant or {day: order for order, day in read[cell].items()} for cell, meant in meanings.items()}
    unclear = next((cell for cell, meant in meanings.items() if len(meant) > 1), None)
    settled = [next(iter(meant)) if len(meant := meanings.get(cell, {})) == 1 else options.day for cell in cells]
    if not unclear or (options.day and len(meanings) == 1):
        return settled, None
    if options.date_order:
        raise Illegal("date-out-of-order", value=unclear)
    answers = [{"date_order": order} for order in ORDERS if order in meanings[unclear].values()]
    return settled, SheetQuestion("date-two-ways", answers, value=unclear)


def _cautions(played: SheetMatch, match: Match, dated: str) -> Iterator[Caution]:
    if dated and not days_in(dated) and not match.started_at:
        yield Caution("date-unread", facts={"value": dated})
    if played.is_unmarked and not played.end:
        yield Caution("after-the-end", facts={"line": played.lines[0].row.number})
    for position, (before, line) in enumerate(pairwise(played.lines), 2):
        if before.number is not None and line.number is not None and line.number != before.number + 1:
            yield Caution("numbering", position, {"number": line.number, "before": before.number})
        if before.date and days_in(before.date) != days_in(line.date):
            yield Caution("date-within", facts={"line": line.row.number, "value": line.date})
    for name in played.differing:
        yield Caution(
            "total-differs", facts={"name": name, "said": (played.said or {})[name], "found": played.sums[name]}
        )
    if uncounted := len(match.entries) - match.standings.counted:
        yield Caution("not-counted", match.standings.played + 1, {"uncounted": uncounted})


def _unused(layout: Layout, way: Way, options: Options) -> Iterator[Caution]:
    yield from (Caution("column-not-scores", facts={"value": name}) for name in sorted(way.left_out))
    if options.players or options.roles:
        return
    yield from (skipped(row) for row in layout.title if len(figures_of(row)) > 1)
    for column in layout.columns("unused"):
        title, values = layout.header[column], [row[column] for row in layout.rows[:50] if row[column]]
        if title and kind_of(title) not in ("total", "seat", "number", "player"):
            yield Caution("column-skipped", facts={"value": title})
        elif not title and len({*values}) > 1 and not any(map(kind_of, values)):
            yield Caution(
                "column-unheaded", facts={"letter": column + 1 if layout.header.is_turned else letter(column)}
            )
