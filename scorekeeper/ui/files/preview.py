"""How a file was read, and what importing it would do, before anything is stored."""

from collections import Counter
from collections.abc import Sequence

import flet as ft

from scorekeeper.formats.reading import Reading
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
    seen = incoming.seen
    width = display().size.width - 2 * GUTTER
    top = header(_("Import"), in_order(incoming.name), act.cancel)
    foot = _foot(incoming, act)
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
    """The part that stays in view: the question to answer or what the file comes to, and the main button."""
    bar = ft.ProgressBar(incoming.progress, color=theme.ACCENT, bgcolor=theme.WELL) if incoming.busy else None
    top = ft.Container(bar or ft.Divider(height=4, color=theme.FADED), height=4)
    return column([top, column(_verdict(incoming, act), 6), _main_button(incoming, act)], 6)


def _verdict(incoming: Incoming, act: Actions) -> list[ft.Control | None]:
    question = incoming.question
    if question:
        asking = text(in_order(say(question, in_app=True)), 14, bold=True)
        return [
            ft.Semantics(content=asking, live_region=True, container=True),
            answers(question, incoming.options, act),
        ]
    if incoming.refusal:
        return [problem(in_order(say(incoming.refusal, in_app=True)))]
    return [_summary(incoming.reading, incoming.trial)] if incoming.reading and incoming.trial else []


def _main_button(incoming: Incoming, act: Actions) -> ft.Control | None:
    if incoming.busy:
        # Cancel keeps clear of the middle, where Import has just been tapped.
        busy = button(incoming.busy, None, "main", height=48, expand=2)
        return row([busy, button(_("Cancel"), act.cancel, expand=1)])
    if incoming.refusal and incoming.question:
        return None
    if incoming.refusal or not incoming.trial:
        return button(_("Import"), None, "main", height=48)
    words, on_tap = _main_action(incoming.trial, incoming.on_conflict, act)
    return button(words, None if incoming.is_date_unreadable else on_tap, "main", height=48)


def _cautions(reading: Reading) -> list[tuple[int, Caution]]:
    """All of a file's cautions, each with its match's number."""
    return [(at + 1, caution) for at, cautions in enumerate(reading.all_cautions) for caution in cautions]


def _summary(reading: Reading, trial: Report) -> ft.Control:
    """A line for the result, and a red one for whatever deserves a second look."""
    doubts = []
    cautions = _cautions(reading)
    if cautions:
        doubts.append(_warnings(len(cautions)))
    if trial.conflicts:
        count = len(trial.conflicts)
        doubts.append(n_("{count:,} match differs from yours", "{count:,} matches differ from yours", count))
    if trial.namesakes:
        doubts.append(n_("{count:,} namesake to check", "{count:,} namesakes to check", len(trial.namesakes)))
    if len(reading.matches) == 1:
        (match,) = reading.matches
        outcome = headline(match) if match.standings.over else ""
        result = dotted(scores(shortened(match.names), map(plain, match.standings.totals)), outcome)
    else:
        result = dotted(n_("{count:,} match", "{count:,} matches", len(reading.matches)), _winners(reading))
    red = text(dotted(*doubts), 13, theme.RED, bold=True, text_align=CENTRED) if doubts else None
    return ft.Semantics(
        content=column([text(result, 13, text_align=CENTRED), red], 0), live_region=True, container=True
    )


def _main_action(trial: Report, on_conflict: OnConflict, act: Actions) -> tuple[str, Action | None]:
    """The words on the main button, and what a tap on it does."""
    conflicts = len(trial.conflicts)
    added = trial.added + (conflicts if on_conflict == "both" else 0)
    if added:
        if conflicts and on_conflict == "replace":
            return _("Import {added:,}, and replace {replaced:,}", added=added, replaced=conflicts), act.store
        return n_("Import {count:,} match", "Import {count:,} matches", added), act.store
    if conflicts and on_conflict == "replace":
        return n_("Replace {count:,} match", "Replace {count:,} matches", conflicts), act.store
    if trial.merged:
        return _("Merge its changes"), act.store
    if trial.grown:
        return _("Add the new rounds"), act.store
    if trial.other_news:
        return _("Import what is new"), act.store
    return (_("Leave mine as it is"), act.cancel) if conflicts else (_("Nothing new to import"), None)


def _warnings(count: int) -> str:
    return n_("{count:,} warning", "{count:,} warnings", count)


def _outcome(incoming: Incoming, act: Actions) -> list[ft.Control | None]:
    reading = incoming.reading
    trial = incoming.trial
    if not (reading and trial):
        return []
    notes = [*remarks(trial)]
    cautions = _cautions(reading)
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
    count = len(trial.conflicts)
    lines = []
    for conflict in trial.conflicts[:SHOWN]:
        title = _("Match {number}: {names}", number=conflict.number, names=listed(conflict.theirs.names))
        lines.append(apart(text(title, 14, bold=True)))
        lines += [apart(text(in_order(words), 13)) for words in differences(conflict.ours, conflict.theirs)]
    offers: dict[OnConflict, str] = {"skip": _("Keep mine"), "replace": _("Replace mine"), "both": _("Keep both")}
    title = n_("{count:,} match is already here, but differs", "{count:,} matches are already here, but differ", count)
    return card(
        text(title, 15, theme.RED, bold=True),
        column([*lines, _more(count - SHOWN)], 4),
        choices(offers, on_conflict, act.choose_on_conflict),
        text(_("You can undo the import afterwards, under Changes."), 12, theme.MUTED),
    )
