"""What is asked where a sheet cannot prove its reading. Each question has its likeliest answer first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.formats.reading import Form, Options, SheetQuestion, Totals
from scorekeeper.formats.sheets.candidates import LINES_TRIED, Candidate, doubtable_names
from scorekeeper.formats.sheets.checker import (
    SheetMatch,
    Variant,
    is_mostly_impossible,
    matches_in,
    misfits_of,
    proves,
)
from scorekeeper.formats.sheets.cut_sheet import CutSheet, everyone_in, row_names
from scorekeeper.formats.sheets.dates import days_in
from scorekeeper.formats.sheets.grid import no_number
from scorekeeper.formats.sheets.headings import kind_of
from scorekeeper.formats.sheets.lines import Line, is_named
from scorekeeper.formats.sheets.odd_columns import doubtful_columns
from scorekeeper.formats.sheets.odd_rows import OddRow, possible_subtotals, summing_up, unmarked_rows
from scorekeeper.formats.sheets.sheet import idle_in, runs_of
from scorekeeper.formats.sheets.zeros import check_short_tables, check_zeros
from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.names import name_key
from scorekeeper.refusal import located

Answer = dict[str, Any]


def check_reading(cut: CutSheet, best: Sequence[Candidate], forms: Sequence[Form], options: Options) -> None:
    """Ask the first thing that is in doubt. The earlier questions can make the later ones needless."""
    may_have_parts = len(forms) > 1 and "long" in forms
    if not best[0].is_provable and (may_have_parts or any(each.sheet is not cut.sheet for each in best)):
        raise _which_way()
    if cut.is_final:  # The zeros in a footer, or in a column that is no player's, are no absences.
        _check_rows(cut, options)
        _check_columns(cut, best[0], options)
    check_zeros(cut, options)
    if not cut.is_final and is_mostly_impossible(cut.matches, cut.how) and not options.as_typed:
        if len(cut.lines) == 1:
            _check_cells(cut.matches)
        if any(proves(match.game) for match in cut.matches):
            raise _no_fit(cut, options)
    _check_alone(cut, best, options)
    if not cut.is_final:
        _check_rows(cut, options)
        _check_columns(cut, best[0], options)
    _check_cells(cut.matches)
    check_short_tables(cut, options)
    _check_seats(cut, options)


def _which_way() -> SheetQuestion:
    return SheetQuestion("names-unclear", [{"names": "across"}, {"names": "down"}])


def _check_alone(cut: CutSheet, best: Sequence[Candidate], options: Options) -> None:
    """Ask where another interpretation fits as well, and gives other scores."""
    first = best[0]
    for candidate in best:
        if candidate.sheet is not first.sheet:
            raise _which_way()
        if candidate.how.left_out != first.how.left_out or _has_a_gap(candidate):
            line_ups = {each.how.left_out: everyone_in(each.matches) for each in best}
            answers: list[Answer] = [{"players": names} for names in line_ups.values()]
            raise SheetQuestion("players-unclear", answers if options.game else [*answers, {"game": "other"}])
        if replace(candidate.how, totals=first.how.totals) == first.how and candidate.result != first.result:
            raise _which_totals(cut)
    # A line of totals tells rounds from running totals, but not from results.
    has_length = options.rules.keys() & {"target", "rounds", "games"}
    if not options.totals and not has_length and _may_be_results(cut):
        raise _which_totals(cut)


def _has_a_gap(candidate: Candidate) -> bool:
    """Whether a column between two players' was left out on the word of only a few rounds."""
    lines = candidate.sheet.lines
    if not candidate.is_provable or len(lines) > 6:
        return False
    columns = lines[0].columns
    players = [columns[name] for name in everyone_in(candidate.matches) if name in columns] or [0]
    return any(min(players) < columns.get(name, -1) < max(players) for name in candidate.how.left_out)


def _counter_kind(cut: CutSheet) -> str:
    """The kind of heading over the column that numbers the lines."""
    layout = cut.sheet.layout
    return kind_of(layout.header[layout.column("round")])


def _may_be_results(cut: CutSheet) -> bool:
    """Whether the rounds of a game in which any score is possible have dates, numbers or absences, as matches do."""
    unproved = [match for match in cut.matches if not proves(match.game)]
    if not unproved or len(cut.lines) < 2 or _counter_kind(cut) == "round":
        return False
    if len(unproved) > 1 and all(match.stated_totals for match in unproved):
        return False
    layout = cut.sheet.layout
    has_games = len({match.game.league for match in cut.matches}) > 1
    has_other_keys = layout.columns("date") or _counter_kind(cut) in ("match", "number") or has_games
    has_other_players = any(len(scores) < len(match.names) for match in unproved for scores in match.rounds)
    return bool(has_other_keys) or has_other_players


def _which_totals(cut: CutSheet) -> SheetQuestion:
    rows = [line.scores for line in cut.lines[:LINES_TRIED]]
    sizes = sum(abs(score or 0) for row in rows for score in row.values())
    pairs = zip([{}, *rows], rows, strict=False)
    steps = sum(abs((score or 0) - (above.get(name) or 0)) for above, row in pairs for name, score in row.items())
    kinds: list[Totals] = ["running", "per-round"] if 2 * steps < sizes else ["per-round", "running"]
    kinds = ["final", *kinds] if _may_be_results(cut) else [*kinds, "final"]
    return SheetQuestion("totals-unclear", [{"totals": kind} for kind in kinds])


def _check_rows(cut: CutSheet, options: Options) -> None:
    """Ask about a row that is unlike its fellows, unless it is a possible round of a game with few of them."""
    if not cut.is_final and all(proves(match.game) and not match.best_fit[0] for match in cut.matches):
        return
    layout = cut.sheet.layout
    odd = list(unmarked_rows(layout, cut.lines, cut.how.left_out))
    if cut.is_final:
        odd += summing_up(cut.matches, layout)
    elif cut.how.totals == "per-round":
        odd += possible_subtotals(cut.matches)
    kept = {name.casefold() for name in options.keep}
    odd = [row for row in odd if not is_named(row.line.row, row.line.row.cells, kept)]
    if odd and not cut.is_final:
        proved = {id(line) for match in cut.matches for line in _proved_lines(match)}
        odd = [row for row in odd if id(row.line) not in proved]
    if odd:
        raise _row_question(odd)


def _proved_lines(match: SheetMatch) -> list[Line]:
    if not proves(match.game):
        return []
    return [line for index, line in enumerate(match.lines) if match.fits(index, match.best_fit[1])]


def _row_question(odd: Sequence[OddRow]) -> SheetQuestion:
    """One question covers the rows that share a label, or all those among the results that lack a date."""
    first = odd[0]
    is_also_a_heading = first.label.casefold() in map(str.casefold, first.line.columns)
    if first.label and not first.label.isdecimal() and not is_also_a_heading:
        asked = [row for row in odd if row.label == first.label]
        names: tuple[str, ...] = (first.label,)
    else:
        asked = [first] if first.is_footer else [row for row in odd if not row.is_footer]
        names = row_names([row.line for row in asked])
    answers = [{"skip": names}, {"keep": names}]
    row = first.line.row
    facts = {"count": len(asked), "value": " ".join(row.filled)}
    question = SheetQuestion("odd-row", answers if first.is_footer else answers[::-1], **facts)
    return question.at(cell=row.cell(row.cells.index(row.filled[0])))


def _check_columns(cut: CutSheet, chosen: Candidate, options: Options) -> None:
    """Ask about a column that is unlike its fellows, unless the rounds fit as well with it as without."""
    still = _standing_still(cut)
    if chosen.is_provable and not chosen.penalty.misfits and not still:
        return
    left_out = cut.how.left_out
    lines = [
        replace(line, scores={name: score for name, score in line.scores.items() if name not in left_out})
        for line in cut.lines[:LINES_TRIED]
    ]
    names = doubtable_names(cut.sheet, lines, options)
    results = cut.matches[:LINES_TRIED] if cut.is_final else ()
    finishes = max((match.variants[0].finishes for match in results), key=len, default=range(0))
    for name in doubtful_columns(cut.sheet.layout, names, lines, cut.how.totals == "running", finishes):
        without = replace(cut.how, left_out=left_out | {name})
        misfits = sum(misfits_of(match, without) for match in matches_in(cut.sheet.lines[:LINES_TRIED], without))
        if chosen.is_provable and misfits >= chosen.penalty.misfits and name not in still:
            continue
        column = next(line.columns[name] for line in lines if name in line.columns)
        question = SheetQuestion("odd-column", [{"skip": (name,)}, {"keep": (name,)}], value=name)
        raise question.at(cell=cut.sheet.layout.header.cell(column))


def _standing_still(cut: CutSheet) -> list[str]:
    """The running totals that never move from their first value. Any constant fits the rounds so."""
    lines = cut.matches[0].lines
    if cut.how.totals != "running" or len(lines) < 6:
        return []
    first = lines[0].scores
    return [name for name in first if first[name] and all(line.scores.get(name) == first[name] for line in lines)]


def _check_cells(matches: Sequence[SheetMatch]) -> None:
    """Refuse the first score that is no whole number."""
    for index, match in enumerate(matches):
        for number, line in enumerate(match.lines, 1):
            if None not in line.scores.values():
                continue
            for name in match.rounds[number - 1]:
                if line.scores[name] is None:
                    with located(match=index + 1 if index else None, round=number, **line.where(name)):
                        raise no_number(line.text(name))


def _check_seats(cut: CutSheet, options: Options) -> None:
    """Ask about matches with too few or too many players for their game."""
    if options.blanks == "absent" and not cut.is_final:
        return
    unseated = [
        match for match in cut.matches if len(match.names) not in match.game.players and misfits_of(match, cut.how)
    ]
    if unseated and not options.names and _may_be_down(cut):
        raise _which_way()
    if unseated:
        raise _wrong_seats(cut, unseated, options)


def _other_games(cut: CutSheet, match: SheetMatch, options: Options) -> list[Answer]:
    """The games that could seat some line of a match, unless the sheet names its game."""
    if match.variants is not cut.how.variants.by_name.get(""):
        return []
    is_tried = not options.game and not cut.is_final
    games = [game for game in GAMES.values() if game.id != match.game.id and not (is_tried and proves(game))]
    return [{"game": game.id} for game in games if any(len(scores) in game.players for scores in match.rounds)]


def _wrong_seats(cut: CutSheet, unseated: Sequence[SheetMatch], options: Options) -> SheetQuestion:
    match = unseated[0]
    game = match.game
    answers = _other_games(cut, match, options)
    if not cut.is_final and any(len(scores) < len(match.names) for scores in match.rounds):
        answers = [{"totals": "final"}, *answers, {"blanks": "absent"}]
    elif not cut.is_final and len(cut.lines) > 1 and _counter_kind(cut) != "round":
        answers = [{"totals": "final"}, *answers]
    if options.zeros != "absent" and any(0 in scores.values() for scores in match.rounds):
        answers.append({"zeros": "absent"})
    if len(unseated) < len(cut.matches):
        answers.append({"skip": row_names([line for each in unseated for line in each.lines])})
    too_many = len(match.names) - game.players[-1]
    if too_many == 1 or (too_many > 1 and not answers):
        answers += [{"skip": (name,)} for name in (match.names[0], match.names[-1])]
    facts = {"fewest": game.players[0], "most": game.players[-1], "names": [name[:40] for name in match.names[:12]]}
    question = SheetQuestion("sheet-players", answers, game=game.title, given=len(match.names), **facts)
    return question.at(line=match.lines[0].row.place if len(unseated) < len(cut.matches) else None)


def _no_fit(cut: CutSheet, options: Options) -> SheetQuestion:
    """Ask what else the numbers could be, where most rounds are impossible."""
    match = next(match for match in cut.matches if proves(match.game) and misfits_of(match, cut.how))
    if all(len(scores) not in match.game.players for each in cut.matches for scores in each.rounds):
        return _wrong_seats(cut, cut.matches, options)
    games = _other_games(cut, match, options)
    final: Answer = {"totals": "final"}
    answers = [*games, final] if _counter_kind(cut) == "round" else [final, *games]
    if options.totals:
        answers += [{"totals": kind} for kind in ("per-round", "running") if kind != options.totals]
    if options.zeros != "absent" and any(idle_in(run) for run in runs_of(match.lines, options)):
        answers.append({"zeros": "absent"})
    points = tuple(match.lines[0].scores[name] for name in match.rounds[0])
    return SheetQuestion("no-fit", [*answers, {"as_typed": True}], points=points, game=match.game.title)


def no_such_score(cut: CutSheet, line: Line, name: str, score: int) -> SheetQuestion:
    """The question about a score that no pile could hold."""
    answers: list[Answer] = [{"as_typed": True}, {"skip": row_names([line])}]
    if line is cut.matches[0].lines[0] and line.rows is None:  # The whole column may be something else.
        answers.append({"skip": (name,)})
    if _counter_kind(cut) != "round":
        answers.append({"totals": "final"})
    return SheetQuestion("no-such-score", answers, value=score, names=[name])


def check_who_wins(cuts: Sequence[CutSheet], options: Options) -> None:
    """Ask at once about all the games that the sheets name and that nothing gives a direction for."""
    names: dict[str, str] = {}
    for cut in cuts:
        for match in cut.matches:
            given = match.variants[0].rules.model_fields_set
            if "name" in given and "wins" not in given and "name" not in options.rules:
                names.setdefault(name_key(match.game.title), match.game.title)
    if not names:
        return
    answers: list[Answer] = [{"wins": {name: wins}} for name in names.values() for wins in ("highest", "lowest")]
    if not any(cut.how.variants.names_a_known_game for cut in cuts) and not options.wins:
        answers.append({"game": DEFAULT_GAME.id})  # The names may be mere labels.
        if not options.names and _may_be_down(cuts[0]):
            answers.append({"names": "down"})
    # A footer can have its label in the column of games.
    last = [cut.matches[-1].lines[0] for cut in cuts if len(cut.matches) > 1]
    undated = [line.game for line in last if not any(map(days_in, line.row.cells)) and line.number is None]
    answers += [{"skip": (game,)} for game in dict.fromkeys(undated) if name_key(game) in names]
    raise SheetQuestion("who-wins", answers, names=list(names.values()))


def _may_be_down(cut: CutSheet) -> bool:
    """Whether the column of games could be the players' names, with the games across the top."""
    layout = cut.sheet.layout
    labels = [line.game for line in cut.lines]
    is_alone = layout.form == "wide" and not layout.columns("date") and layout.column("match") == min(layout.roles)
    return is_alone and 1 < len(set(labels)) == len(labels)


def assumed_game(cuts: Sequence[CutSheet], options: Options) -> SheetQuestion | None:
    """The question that the default has answered, where neither the options nor the sheet say who wins."""
    unnamed = [match for cut in cuts for match in cut.matches if match.variants is cut.how.variants.by_name.get("")]
    if unnamed and options.game == "other" and "wins" not in options.rules:
        return SheetQuestion("wins-assumed", [{"rules": {"wins": wins}} for wins in ("highest", "lowest")])
    if not unnamed or options.game:
        return None
    variant = unnamed[0].variants[0]
    looks_like = _results_look_like if options.totals == "final" else _rounds_look_like
    if looks_like(variant, unnamed):
        return None
    return SheetQuestion("game-assumed", [{"game": game} for game in GAMES], game=variant.game.title)


def _results_look_like(variant: Variant, matches: Sequence[SheetMatch]) -> bool:
    """Whether most results have a total that could have ended the match."""
    return 2 * len([match for match in matches if max(match.sums.values()) in variant.finishes]) > len(matches)


def _rounds_look_like(variant: Variant, matches: Sequence[SheetMatch]) -> bool:
    """Whether the rounds are more than possible. With cards set aside any small scores are, but not time after time."""
    rounds = [scores for match in matches for scores in match.rounds]
    if len(rounds) < 3 or not proves(variant.game):
        return True
    largest = max(abs(score) for scores in rounds for score in scores.values())
    return 2 * largest >= variant.pile_range[-1]
