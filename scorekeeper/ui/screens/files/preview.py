"""How a file was read, and what importing it would do, before anything is stored."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.match.players import in_order
from scorekeeper.refusal import Caution
from scorekeeper.sheets.reading import Reading
from scorekeeper.table.intake import OnConflict, Report
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.screens.files.attempt import Attempt
from scorekeeper.ui.screens.files.choosing import Actions, choosing
from scorekeeper.ui.screens.files.importing import Incoming
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    STRETCH,
    apart,
    button,
    card,
    choices,
    column,
    heading,
    line,
    named,
    problem,
    row,
    text,
)
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, framed, header, scrolling
from scorekeeper.words.figures import day, dotted, listed, plain, shortened
from scorekeeper.words.imports import differences, remarks
from scorekeeper.words.locale import _, n_
from scorekeeper.words.matches import headline, how_it_went, scores
from scorekeeper.words.sentences import say, title_of

SHOWN = 5
WARNINGS_SHOWN = 20
SIDE_BY_SIDE = 760
WIDEST = 1100


def preview(incoming: Incoming, act: Actions, who_is_who: ft.Control | None) -> ft.Control:
    found, width = incoming.found, display().size.width - 2 * GUTTER
    top, foot = header(_("Import"), in_order(incoming.name), act.cancel), _foot(incoming, act)
    if found is None:
        return framed(top, scrolling([]), foot)
    outcome = [*_outcome(incoming, found, act), who_is_who]
    if found.picture and width >= SIDE_BY_SIDE:
        left = choosing(incoming, found, act, min(width, WIDEST) / 2 - GUTTER)
        body = row([scrolling(left, 6), scrolling(outcome)], 2 * GUTTER, expand=True, vertical_alignment=STRETCH)
        return framed(top, body, foot, WIDEST)
    offers = column(choosing(incoming, found, act, min(width, READABLE)), 6)
    return framed(top, scrolling([offers, column(outcome)]), foot)


def _foot(incoming: Incoming, act: Actions) -> ft.Control:
    """It stays in view, so it says what each choice comes to."""
    found, trial = incoming.found, incoming.trial
    words, on_tap = _deed(trial, incoming.on_conflict, act) if trial else (_("Import"), None)
    said: list[ft.Control | None] = []
    if found and found.refusal:
        said, on_tap = [problem(in_order(say(found.refusal, in_app=True)))], None
    elif found and found.reading and trial:
        said = [_gist(found.reading, found, trial)]
    if incoming.busy:
        words, on_tap = incoming.busy, None
    bar = ft.ProgressBar(incoming.progress, color=theme.ACCENT, bgcolor=theme.WELL) if incoming.busy else None
    main = button(words, None if incoming.is_date_unreadable else on_tap, "main", height=48)
    return column([ft.Container(bar or ft.Divider(height=4, color=theme.FADED), height=4), column(said), main], 6)


def _gist(reading: Reading, found: Attempt, trial: Report) -> ft.Control:
    first = reading.matches[0] if len(reading.matches) == 1 else None
    doubts = dotted(
        _warnings(len(found.cautions)) if found.cautions else "",
        n_("{count:,} match differs from yours", "{count:,} matches differ from yours", len(trial.conflicts))
        if trial.conflicts
        else "",
        n_("{count:,} namesake to check", "{count:,} namesakes to check", len(trial.namesakes))
        if trial.namesakes
        else "",
    )
    gist = (
        scores(shortened(first.names), map(plain, first.standings.totals))
        if first
        else n_("{count:,} match", "{count:,} matches", len(reading.matches))
    )
    lines = [text(gist, 13, text_align=CENTRED), text(doubts, 13, theme.RED, bold=True, text_align=CENTRED)]
    return ft.Semantics(content=column(lines[: 1 + bool(doubts)], 0), live_region=True, container=True)


def _deed(trial: Report, on_conflict: OnConflict, act: Actions) -> tuple[str, Action | None]:
    conflicts = len(trial.conflicts)
    if added := trial.added + (conflicts if on_conflict == "both" else 0):
        if conflicts and on_conflict == "replace":
            return _("Import {added:,}, and replace {replaced:,}", added=added, replaced=conflicts), act.store
        return n_("Import {count:,} match", "Import {count:,} matches", added), act.store
    if conflicts and on_conflict == "replace":
        return n_("Replace {count:,} match", "Replace {count:,} matches", conflicts), act.store
    if trial.grown:
        return _("Add the new rounds"), act.store
    return (_("Leave mine as it is"), act.cancel) if conflicts else (_("Nothing new to import"), None)


def _warnings(count: int) -> str:
    return n_("{count:,} warning", "{count:,} warnings", count)


def _outcome(incoming: Incoming, found: Attempt, act: Actions) -> list[ft.Control | None]:
    reading, trial = found.reading, incoming.trial
    if not (reading and trial):
        return []
    notes = [*remarks(trial)]
    if reading.left_out:
        notes.append(_("Left out, with no scores: {names}.", names=listed(reading.left_out[:WARNINGS_SHOWN])))
    if trial.unchanged:
        notes.append(n_("{count:,} match is already here.", "{count:,} matches are already here.", trial.unchanged))
    is_many = len(reading.matches) > 1
    warnings = [_warning(number if is_many else None, caution) for number, caution in found.cautions[:WARNINGS_SHOWN]]
    title = text(_warnings(len(found.cautions)), 15, theme.RED, bold=True)
    return [
        heading(_read_as(reading)),
        column([_conflicts(trial, incoming.on_conflict, act) if trial.conflicts else None]),
        column([card(title, *warnings, _more(len(found.cautions) - WARNINGS_SHOWN)) if warnings else None]),
        column([*map(_match, reading.matches[:SHOWN]), _more(len(reading.matches) - SHOWN)]),
        statements(notes),
    ]


def statements(said: Sequence[str]) -> ft.Control:
    lines = [apart(text(in_order(words), 14, margin=ft.Margin.only(left=4))) for words in said[:WARNINGS_SHOWN]]
    return column([*lines, _more(len(said) - WARNINGS_SHOWN)], 4)


def _read_as(reading: Reading) -> str:
    return {
        "match-file": _("Read as a match file"),
        "backup": _("Read as a backup"),
        "export": _("Read as this app’s own CSV"),
        "wide": _("Read as a sheet with names across the top"),
        "long": _("Read as a sheet with a row for each player and round"),
    }[reading.form]


def _warning(match: int | None, caution: Caution) -> ft.Control:
    words = in_order(say(caution, in_app=True))
    return apart(text(_("Match {number}. {warning}", number=match, warning=words) if match else words, 14))


def _more(count: int) -> ft.Control | None:
    return text(n_("And {count:,} more.", "And {count:,} more.", count), 13, theme.MUTED) if count > 0 else None


def _match(match: Match) -> ft.Control:
    def cells(values: Sequence[str], size: float, colour: str) -> ft.Control:
        return row([line(value, size, colour, bold=True, expand=1, text_align=CENTRED) for value in values], 2)

    totals = match.standings.everyones
    table = column(
        [cells(shortened(match.everyones_names), 13, theme.MUTED), cells([*map(plain, totals)], 20, theme.INK)], 2
    )
    facts = dotted(
        title_of(match.game), how_it_went(match), headline(match), day(match.started_at) if match.started_at else ""
    )
    said = named(_("Totals: {scores}", scores=scores(match.everyones_names, totals)), table)
    return card(said, apart(text(facts, 13, theme.MUTED, text_align=CENTRED)), spacing=4, padding=10)


def _conflicts(trial: Report, on_conflict: OnConflict, act: Actions) -> ft.Control:
    count, lines = len(trial.conflicts), []
    for conflict in trial.conflicts[:SHOWN]:
        title = _("Match {number}: {names}", number=conflict.number, names=listed(conflict.theirs.names))
        lines.append(apart(text(title, 14, bold=True)))
        lines += [apart(text(in_order(words), 13)) for words in differences(conflict.ours, conflict.theirs)]
    offers: dict[OnConflict, str] = {"skip": _("Keep mine"), "replace": _("Replace mine"), "both": _("Keep both")}
    title = n_("{count:,} match is here with other contents", "{count:,} matches are here with other contents", count)
    return card(
        text(title, 15, theme.RED, bold=True),
        column([*lines, _more(count - SHOWN)], 4),
        choices(offers, on_conflict, act.choose_on_conflict),
        text(_("A replaced match is kept among the deleted ones, under History."), 12, theme.MUTED),
    )
