"""What an import would do, or has done, for the terminal and the screen alike."""

from collections.abc import Iterator
from itertools import zip_longest

from scorekeeper.formats.identity import contents
from scorekeeper.formats.reading import Reading
from scorekeeper.i18n.figures import day, listed, series
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import entry_name, goal, headline, scores
from scorekeeper.i18n.sentences import title_of
from scorekeeper.importing.plan import Report
from scorekeeper.match.entries import figures
from scorekeeper.match.match import Match

MOST_LISTED = 8


def read_as(reading: Reading) -> str:
    return {
        "match-file": _("Read as a match file"),
        "backup": _("Read as a backup"),
        "export": _("Read as this app’s own CSV"),
        "bg-stats": _("Read as an export from BG Stats"),
        "wide": _("Read as a sheet with names across the top"),
        "down": _("Read as a sheet with names down the side"),
        "long": _("Read as a sheet with a row for each player and round"),
    }[reading.form]


def games_in(reading: Reading) -> list[str]:
    return [*dict.fromkeys(title_of(match.game) for match in reading.matches)][:MOST_LISTED]


def differences(ours: Match, theirs: Match) -> list[str]:
    """How the match that is here differs from the file's."""
    found = [*_other_differences(ours, theirs), *_line_differences(ours, theirs)]
    more = len(found) - MOST_LISTED
    if more <= 0:
        return found
    return [*found[:MOST_LISTED], n_("And {count:,} more difference.", "And {count:,} more differences.", more)]


def _other_differences(ours: Match, theirs: Match) -> Iterator[str]:
    def totals(match: Match) -> str:
        return scores(match.names, match.standings.totals)

    if totals(ours) != totals(theirs):
        yield _("Totals here: {ours}. In the file: {theirs}.", ours=totals(ours), theirs=totals(theirs))
    for said in (headline, goal):
        if said(ours) != said(theirs):
            yield _("Here: {ours}. In the file: {theirs}.", ours=said(ours), theirs=said(theirs))
    keys = ("rules", "dealer") if ours.played == theirs.played else ("rules",)
    if goal(ours) == goal(theirs) and any(contents(ours)[key] != contents(theirs)[key] for key in keys):
        yield _("The house rules or the dealer differ.")
    if ours.started_at and theirs.started_at and ours.started_at.date() != theirs.started_at.date():
        yield _("Date here: {ours}. In the file: {theirs}.", ours=day(ours.started_at), theirs=day(theirs.started_at))
    if ours.note != theirs.note:
        yield _("Note here: “{ours}”. In the file: “{theirs}”.", ours=ours.note, theirs=theirs.note)


def _line_differences(ours: Match, theirs: Match) -> Iterator[str]:
    mine, others = ([(match, at) for at in range(len(match.entries))] for match in (ours, theirs))
    for our, their in zip_longest(mine, others):
        if not their:
            yield _("{line} is only here: {points}.", line=entry_name(*our), points=_points(*our))
        elif not our:
            yield _("{line} is only in the file: {points}.", line=entry_name(*their), points=_points(*their))
        elif _points(*our) != _points(*their):
            here = _points(*our)
            there = _points(*their)
            yield _("{line} here: {ours}. In the file: {theirs}.", line=entry_name(*our), ours=here, theirs=there)
        elif _written(*our) != _written(*their):
            yield _("{line} has the same points, but other cards or marks.", line=entry_name(*our))


def _points(match: Match, index: int) -> str:
    return series(match.standings.scores[index])


def _written(match: Match, index: int) -> object:
    return figures(match.game, match.entries[index], match.rules)


def remarks(report: Report) -> Iterator[str]:
    """Sentences for what an import would otherwise do unseen. Each is true before the import and after it."""
    if report.grown:
        yield n_(
            "Match {numbers} was here with fewer rounds, and gains the rest.",
            "Matches {numbers} were here with fewer rounds, and gain the rest.",
            len(report.grown),
            numbers=_some(report.grown),
        )
    if report.restored:
        yield n_(
            "Match {numbers} was deleted here, and comes back.",
            "Matches {numbers} were deleted here, and come back.",
            len(report.restored),
            numbers=_some(report.restored),
        )
    for theirs, ours in report.renamed.items():
        yield _("The file’s {theirs} is called {ours} here.", theirs=theirs, ours=ours)
    if report.undated:
        yield n_(
            "{count:,} match has no date, so it is in no evening or year.",
            "{count:,} matches have no date, so they are in no evening or year.",
            report.undated,
        )


def _some(numbers: list[int]) -> str:
    more = len(numbers) - MOST_LISTED
    if more <= 0:
        return listed(numbers)
    return listed([*numbers[:MOST_LISTED], n_("{count:,} other", "{count:,} others", more)])
