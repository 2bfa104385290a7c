"""How a file was read, and what importing it would do, before anything is stored."""

from collections import Counter
from collections.abc import Sequence

import flet as ft

from scorekeeper.formats.reading import Reading, SheetQuestion
from scorekeeper.games.names import in_order
from scorekeeper.i18n.figures import day, dotted, listed, plain, shortened
from scorekeeper.i18n.imports import differences, read_as, remarks
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import headline, how_it_went, scores
from scorekeeper.i18n.sentences import say, title_of
from scorekeeper.importing.plan import OnConflict, Report
from scorekeeper.match.match import Match
from scorekeeper.refusal import Caution
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.files.importing import Incoming
from scorekeeper.ui.files.sheet_choices import Actions, answers, choosing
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

SHOWN = 5
WARNINGS_SHOWN = 20
SIDE_BY_SIDE = 760
WIDEST = 1100


def preview(incoming: Incoming, act: Actions, who_is_who: ft.Control | None) -> ft.Control:
    seen, width = incoming.seen, display().size.width - 2 * GUTTER
    top, foot = header(_("Import"), in_order(incoming.name), act.cancel), _foot(incoming, act)
    if seen is None or incoming.is_storing:  # Drawing it all with each step of progress would slow the work.
        return framed(top, scrolling([]), foot)
    outcome = [*_outcome(incoming, act), who_is_who]
    if seen.rows and width >= SIDE_BY_SIDE:
        left = choosing(incoming, seen, act, min(width, WIDEST) / 2 - GUTTER)
        body = row([scrolling(left, 6), scrolling(outcome)], 2 * GUTTER, expand=True, vertical_alignment=STRETCH)
        return framed(top, body, foot, WIDEST)
    offers = column(choosing(incoming, seen, act, min(width, READABLE)), 6)
    return framed(top, scrolling([offers, column(outcome)]), foot)


def _foot(incoming: Incoming, act: Actions) -> ft.Control:
    """It stays in view, so it says what each choice comes to."""
    reading, refusal, trial = incoming.reading, incoming.refusal, incoming.trial
    words, on_tap = _deed(trial, incoming.on_conflict, act) if trial and not refusal else (_("Import"), None)
    said: list[ft.Control | None] = []
    if (
        question := refusal
        if isinstance(refusal, SheetQuestion) and refusal.answers
        else not refusal and incoming.proposed
    ):
        asking = text(in_order(say(question, in_app=True)), 14, bold=True)
        said = [
            ft.Semantics(content=asking, live_region=True, container=True),
            answers(question, incoming.options, act),
        ]
    elif refusal:
        said = [problem(in_order(say(refusal, in_app=True)))]
    elif reading and trial:
        said = [_gist(reading, trial)]
    main = button(words, None if incoming.is_date_unreadable else on_tap, "main", height=48)
    bar = ft.ProgressBar(incoming.progress, color=theme.ACCENT, bgcolor=theme.WELL) if incoming.busy else None
    if incoming.busy:
        # Cancel keeps clear of the middle, where Import has just been tapped.
        main = row(
            [button(incoming.busy, None, "main", height=48, expand=2), button(_("Cancel"), act.cancel, expand=1)]
        )
    top = ft.Container(bar or ft.Divider(height=4, color=theme.FADED), height=4)
    return column([top, column(said, 6), None if question and refusal and not incoming.busy else main], 6)


def _cautions(reading: Reading) -> list[tuple[int, Caution]]:
    """Each with its match's number."""
    return [(at + 1, caution) for at, cautions in enumerate(reading.all_cautions) for caution in cautions]


def _gist(reading: Reading, trial: Report) -> ft.Control:
    cautions = _cautions(reading)
    first = reading.matches[0] if len(reading.matches) == 1 else None
    doubts = dotted(
        _warnings(len(cautions)) if cautions else "",
        n_("{count:,} match differs from yours", "{count:,} matches differ from yours", len(trial.conflicts))
        if trial.conflicts
        else "",
        n_("{count:,} namesake to check", "{count:,} namesakes to check", len(trial.namesakes))
        if trial.namesakes
        else "",
    )
    gist = (
        dotted(
            scores(shortened(first.names), map(plain, first.standings.totals)), headline(first) * first.standings.over
        )
        if first
        else dotted(n_("{count:,} match", "{count:,} matches", len(reading.matches)), _winners(reading))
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
    if trial.merged:
        return _("Merge its changes"), act.store
    if trial.grown:
        return _("Add the new rounds"), act.store
    return (_("Leave mine as it is"), act.cancel) if conflicts else (_("Nothing new to import"), None)


def _warnings(count: int) -> str:
    return n_("{count:,} warning", "{count:,} warnings", count)


def _outcome(incoming: Incoming, act: Actions) -> list[ft.Control | None]:
    reading, trial = incoming.reading, incoming.trial
    if not (reading and trial):
        return []
    notes, cautions = [*remarks(trial)], _cautions(reading)
    if reading.left_out:
        notes.append(_("Left out, with no scores: {names}.", names=listed(reading.left_out[:WARNINGS_SHOWN])))
    if trial.unchanged:
        notes.append(n_("{count:,} match is already here.", "{count:,} matches are already here.", trial.unchanged))
    is_many = len(reading.matches) > 1
    warnings = [_warning(number if is_many else None, caution) for number, caution in cautions[:WARNINGS_SHOWN]]
    title = text(_warnings(len(cautions)), 15, theme.RED, bold=True)
    return [
        heading(read_as(reading)),
        column([_conflicts(trial, incoming.on_conflict, act) if trial.conflicts else None]),
        column([card(title, *warnings, _more(len(cautions) - WARNINGS_SHOWN)) if warnings else None]),
        column([*map(_match, reading.matches[:SHOWN]), _more(len(reading.matches) - SHOWN)]),
        statements(notes),
    ]


def statements(said: Sequence[str]) -> ft.Control:
    lines = [apart(text(in_order(words), 14, margin=ft.Margin.only(left=4))) for words in said[:WARNINGS_SHOWN]]
    return column([*lines, _more(len(said) - WARNINGS_SHOWN)], 4)


def _winners(reading: Reading) -> str:
    wins = Counter(match.names[seat] for match in reading.matches for seat in match.standings.winners).most_common(6)
    return in_order(_("Matches won: {scores}", scores=scores(*zip(*wins, strict=True)))) if wins else ""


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
