"""A match in a few lines, as a list shows it."""

from collections.abc import Sequence
from datetime import datetime

import flet as ft

from scorekeeper.i18n.figures import clock, day, dotted, plain, shortened, spoken
from scorekeeper.i18n.league import left_early
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import outcome, scores
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.variants import variant_title
from scorekeeper.match.players import colours_of
from scorekeeper.store.listing import Summary
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import card, column, emblem, ground, named, row, span, tappable, text
from scorekeeper.ui.widgets.marks import avatar

NAME_LETTERS = 16


def game_title(summary: Summary) -> str:
    return variant_title(summary.game, summary.rules)


def totals_said(summary: Summary) -> str:
    """List everyone's total, the winner's first, and mark those who left."""
    names = [summary.names[seat] for seat in summary.order]
    results = [summary.player_results[seat] for seat in summary.order]
    return scores(names, (left_early(result.total) if result.has_left else result.total for result in results))


def summary_said(summary: Summary, began: datetime | None = None, remark: str = "") -> str:
    """Describe a match for a screen reader. With `began`, the start of its evening, it has a date and no time."""
    detail = dotted(_goal(summary), _length(summary), _when(summary, began))
    return spoken(totals_said(summary), _state(summary), detail, summary.note, remark)


def story_of(summary: Summary) -> str:
    tallies = [result.tallies for result in summary.player_results]
    return panel_for(summary.game).story(tallies, shortened(summary.names, NAME_LETTERS))


def summary_face(summary: Summary, began: datetime | None = None, remark: str = "") -> ft.Control:
    goal = text(_goal(summary), 13, theme.MUTED, text_align=ft.TextAlign.RIGHT, expand=4)
    lines = [
        row([text(_state(summary), 16, expand=5), goal], 6),
        _totals(summary, 13, theme.MUTED),
        text(dotted(_length(summary), day(began)), 12, theme.MUTED) if began else None,
        *(text(words, 12, theme.ACCENT) for words in (summary.note, remark) if words),
    ]
    return row([_badge(summary), column(lines, 0, expand=True)], 10)


def match_row(summary: Summary, on_tap: Action) -> ft.Control:
    """Draw a match inside its evening's card."""
    label = _("{action}: {detail}", action=_open(summary), detail=summary_said(summary))
    return tappable(label, summary_face(summary), on_tap, padding=ft.Padding(12, 6, 12, 6))


def match_card(
    summary: Summary, began: datetime | None, on_tap: Action, *, action: str = "", remark: str = ""
) -> ft.Control:
    """Draw a match on its own, with its evening's date. `action` says what a tap does, if not open it."""
    label = _("{action}: {detail}", action=action or _open(summary), detail=summary_said(summary, began, remark))
    return tappable(label, summary_face(summary, began, remark), on_tap, padding=12, **ground())


def open_card(summary: Summary, buttons: Sequence[ft.Control], began: datetime | None, scorer: str = "") -> ft.Control:
    """Draw a match in play. `scorer` says who is scoring it, if another phone is."""
    next_round = rounds_of(summary.game).name(summary.rounds + 1) if summary.rounds or summary.target else ""
    about = dotted(scorer, _goal(summary), next_round, day(began) if began else "")
    lines = [
        text(about, 13, theme.MUTED),
        _totals(summary, 17, theme.INK),
        text(summary.note, 12, theme.ACCENT) if summary.note else None,
    ]
    said = spoken(_("In play"), about, totals_said(summary), summary.note)
    return card(named(said, column(lines, 2)), row(buttons, 6), lit=True)


def _open(summary: Summary) -> str:
    return _("Open {game}", game=game_title(summary))


def _state(summary: Summary) -> str:
    return _("In play") if summary.is_open else outcome(summary.status, summary.winners)


def _goal(summary: Summary) -> str:
    game = game_title(summary)
    return _("{game} to {target}", game=game, target=summary.target) if summary.target else game


def _when(summary: Summary, began: datetime | None) -> str:
    if began:
        return day(began)
    return clock(summary.played_at) if summary.played_at else ""


def _length(summary: Summary) -> str:
    """Count a match's rounds. Final totals are no round, and one game of a game goes without saying."""
    fewest_to_mention = 2 if summary.game.round_is_a_game else 1
    if summary.rounds < fewest_to_mention:
        return ""
    has_rounds = summary.status == "abandoned" or any(result.rounds for result in summary.player_results)
    return rounds_of(summary.game).count(summary.rounds) if has_rounds else ""


def _totals(summary: Summary, size: float, ink: str) -> ft.Control:
    names = shortened(summary.names, NAME_LETTERS)
    is_scored = summary.rounds or any(result.total for result in summary.player_results)
    spans = []
    for seat in summary.order:
        result = summary.player_results[seat]
        spans.append(span(_unbroken(f"{names[seat]} "), ink))
        if result.has_left:
            spans.append(span(_unbroken(left_early(result.total)) + "   ", theme.MUTED))
        else:
            total = plain(result.total) if is_scored else ""
            spans.append(span(total + "   ", theme.INK, bold=True))
    return text("", size, spans=spans)


def _unbroken(words: str) -> str:
    return words.replace(" ", "\u00a0")


def _badge(summary: Summary) -> ft.Control:
    """Draw the first winner's disc, or the game's emblem while there is none."""
    for seat, result in enumerate(summary.player_results):
        if result.won:
            return avatar(summary.names[seat], colours_of(summary.players)[seat])
    return emblem(panel_for(summary.game).art, 32)
