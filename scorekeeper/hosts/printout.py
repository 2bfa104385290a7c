"""What `scorekeeper score` and `scorekeeper import` print."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.formats.reading import Reading
from scorekeeper.i18n.figures import day, dotted, listed
from scorekeeper.i18n.imports import differences, games_in, read_as, remarks
from scorekeeper.i18n.locale import n_
from scorekeeper.i18n.matches import arrivals, direction, drops, goal, headline, why
from scorekeeper.i18n.sentences import say
from scorekeeper.i18n.sheets import totals_in_words
from scorekeeper.importing.plan import OnConflict, Report
from scorekeeper.match.entries import Adjustment, FinalTotals, LineUp, Round
from scorekeeper.match.match import Match
from scorekeeper.match.players import inert
from scorekeeper.refusal import Caution


def scores_as_json(reading: Reading) -> str:
    results = (_result(match, reading.cautions(index)) for index, match in enumerate(reading.matches))
    return "[" + ",\n ".join(map(json.dumps, results)) + "]"


def _result(match: Match, cautions: Sequence[Caution]) -> dict[str, object]:
    standings = match.standings
    scored = [index for index, entry in enumerate(match.entries) if not isinstance(entry, LineUp)]
    return {
        "game": match.game.id,
        "players": match.everyones_names,
        "scores": [match.by_place(index, standings.scores[index]) for index in scored],
        "counted": len([index for index in scored if index < standings.counted]),
        "totals": standings.everyones,
        "status": standings.status,
        "finished": standings.over,
        "winners": [match.names[seat] for seat in sorted(standings.winners, key=match.seatings[-1].__getitem__)],
        "next_dealer": None if standings.over else match.names[standings.dealer],
        "warnings": [{"code": caution.code, "round": caution.round, "message": say(caution)} for caution in cautions],
    }


def scores_as_text(reading: Reading) -> str:
    sheets = (as_lines(_sheet(match, reading.cautions(index))) for index, match in enumerate(reading.matches))
    said = list(_how_read(reading))
    if reading.question:
        said.append(say(reading.question))
    return "\n".join(["\n\n".join(sheets) or "The file holds no matches.", *map(inert, said)])


def as_lines(lines: Iterable[str]) -> str:
    """Join lines, with escapes for whatever in them could steer the terminal."""
    return "\n".join(map(inert, lines))


def _how_read(reading: Reading) -> Iterator[str]:
    if reading.totals:
        yield f"{dotted(read_as(reading), totals_in_words()[reading.totals], *games_in(reading))}."
    if reading.left_out:
        yield f"Left out, with no scores: {listed(reading.left_out)}."
    if reading.assumed and reading.assumed.code == "game-assumed":
        yield say(reading.assumed)


def _sheet(match: Match, cautions: Sequence[Caution]) -> Iterator[str]:
    standings = match.standings
    lines = [(["Round", *match.everyones_names], "")]
    for index, entry in enumerate(match.entries):
        if isinstance(entry, LineUp):
            lines.append(([""] * len(lines[0][0]), arrivals(match, index)))
            continue
        points = ("" if score is None else str(score) for score in match.by_place(index, standings.scores[index]))
        dropped = drops(match, index, [player.name for player in match.at_table(index)])
        said = filter(None, [_remark(entry), *dropped, "" if index < standings.counted else "not counted"])
        label = "final" if isinstance(entry, FinalTotals) else str(match.numbers[index].get("round", "adj."))
        lines.append(([label, *points], ", ".join(said)))
    lines.append((["Total", *map(str, standings.everyones)], ""))
    widths = [max(map(_width, column)) for column in zip(*(cells for cells, _ in lines), strict=True)]
    played_on = f" Played on {day(match.started_at)}." if match.started_at else ""
    yield f"{goal(match)}. {direction(match.game)}.{played_on}"
    for cells, remark in lines:
        padded = (" " * (width - _width(cell)) + cell for cell, width in zip(cells, widths, strict=True))
        yield "  ".join([*padded, remark]).rstrip()
    yield (f"{headline(match)}." if standings.over else f"In play. Next to deal: {match.names[standings.dealer]}.")
    if match.winner is not None:
        yield f"{why(match)}."
    for caution in cautions:
        yield f"Warning: {say(caution)}"


def _remark(entry: Round | Adjustment) -> str:
    if isinstance(entry, Adjustment):
        return entry.note
    return "tie-break" if entry.tiebreak else ""


def _width(text: str) -> int:
    """How many columns text takes on a terminal, where CJK and emoji take two."""
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


def import_report(reading: Reading, report: Report, on_conflict: OnConflict) -> Iterator[str]:
    yield n_(
        "Imported {count:,} match; {here:,} already here.",
        "Imported {count:,} matches; {here:,} already here.",
        report.added,
        here=report.unchanged,
    )
    done = {
        "skip": "skipped. Use --on-conflict replace or both to take it",
        "replace": "replaced. The import can be undone in the app, under Changes",
        "both": "kept as a second match",
    }[on_conflict]
    for conflict in report.conflicts:
        match = conflict.theirs
        yield f"Match {conflict.number} ({listed(match.names)}; id {match.id}) conflicts with the one here: {done}."
        yield from (f"  {line}" for line in differences(conflict.ours, match))
    yield from remarks(report)
    if report.undated and reading.is_sheet:
        yield "A sheet's date is given with --date. A match's date can also be changed in the app."
    yield from _how_read(reading)
    for name in report.namesakes:
        yield f"There are now two players called {name}. The app asks whether they are one person, under Changes."
    for index in range(len(reading.matches)):
        for caution in reading.cautions(index):
            yield f"Warning, match {index + 1}: {say(caution)}"
