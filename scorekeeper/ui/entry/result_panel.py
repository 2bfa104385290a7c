"""The match screen once the match is over: the result, and what can be done next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import how_it_went, why
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.match import Match
from scorekeeper.services.commands import CallTiebreak, NameWinner
from scorekeeper.services.protocol import Role, View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Size
from scorekeeper.ui.entry.play_on import play_on
from scorekeeper.ui.entry.result import remark, standings_list, story, winner_banner
from scorekeeper.ui.files.backups import backup_reminder
from scorekeeper.ui.history.evening import tonight_line
from scorekeeper.ui.home.install import update_offer
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_result_effects
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, apart, button, column, row, squeezed, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import dialog, scrolling
from scorekeeper.ui.widgets.keys import SAVE

GAP = 6
REMINDER = 66
"""About the height of the offer of a backup."""
NARROWEST_BUTTON = 112


@dataclass(frozen=True)
class ResultButton:
    words: str
    action: Action
    is_main: bool = False


@component
def ResultPanel(device: Device, view: View, size: Size, *, has_board: bool) -> ft.Control:
    """With `has_board`, the standings and tonight's wins are left to the scoreboard beside it."""
    match = view.match
    news = remark(match, use_result_effects(device, view))
    tonight = "" if has_board else tonight_line(view.tonight, match.players)
    reminder = update_offer(device.host.install) or backup_reminder(device)
    buttons = _in_rows(_buttons(device, view), size)
    height = size.height - (len(buttons) + 1) * (SAVE + GAP) - (REMINDER if reminder else 0)
    row_height = 0 if has_board else _row_height(match.seats, height)
    spare = height - match.seats * (row_height + 3) - 120
    body = [
        ft.Container(height=(spare - 180) / 2) if has_board and spare > 180 else None,
        winner_banner(match, min(120, spare / 1.25) if spare > 50 else 0),
        None if has_board else standings_list(match, row_height, size.width),
        apart(text(news, 15, theme.ACCENT, bold=True, text_align=CENTRED)) if news else None,
        apart(text(tonight, 15, bold=True, text_align=CENTRED)) if tonight else None,
        *(apart(text(words, 13, theme.MUTED, text_align=CENTRED)) for words in _small_print(match) if words),
    ]
    # Nothing to tap lies where Save was, so that a double tap on the last round does no more than save it.
    summary = apart(squeezed(dotted(how_it_went(match), why(match)), 13, size.width, theme.MUTED, text_align=CENTRED))
    foot = ft.Container(summary, height=SAVE - 4, alignment=CENTRE)
    rows = [_button_row(each, size.width) for each in buttons]
    return column([scrolling(body, 4), reminder, *rows, foot], GAP, expand=True)


def _row_height(seats: int, height: float) -> float:
    if height > 274 + seats * 59:
        return 56
    return 38 if seats < 6 else 33


def _small_print(match: Match) -> list[str]:
    standings = match.standings
    uncounted = len(match.entries) - standings.counted - standings.pending
    return [
        story(match),
        rounds_of(match.game).uncounted(uncounted) if uncounted else "",
        _("The tie-break was never played, so the penalty given for it is not counted.") if standings.pending else "",
        match.note,
    ]


def _buttons(device: Device, view: View) -> list[list[ResultButton]]:
    """The buttons in three groups: for settling a tie, for playing again or leaving, and the rest."""
    match = view.match
    is_tied = match.standings.tied
    ties = []
    if is_tied:
        one_more = partial(requests.reopen, device, view, CallTiebreak(True))
        ties.append(ResultButton(rounds_of(match.game).one_more(), one_more, is_main=True))
    if match.standings.can_name_winner:
        words = _("Name the winner") if match.winner is None else _("Change the winner")
        ties.append(ResultButton(words, partial(_ask_winner, device, view)))
    what_next = [ResultButton(_("Rematch"), partial(requests.rematch, device, match.id), is_main=not is_tied)]
    if view.role == Role.OWNER:  # Other devices have no Home, and stay with their table.
        what_next.append(ResultButton(_("Done"), partial(device.navigator.go, "/")))
    rest = [ResultButton(_("Share"), partial(device.navigator.to, "share"))]
    if go_on := play_on(device, view):
        rest.append(ResultButton(_("Play on"), go_on))
    rest.append(ResultButton(_("New game"), partial(device.navigator.to, "new")))
    return [ties, what_next, rest]


def _ask_winner(device: Device, view: View) -> None:
    """Ask which of the tied players won the cut, or offer to share the win again."""
    match = view.match

    def naming(seat: int | None) -> Action:
        return partial(requests.submit, device, view, NameWinner(seat))

    def question() -> ft.Control:
        is_named = match.winner is not None
        players = [
            button(match.names[seat], naming(seat), "main" if is_named and seat in match.standings.winners else "plain")
            for seat in match.standings.tied_for_first
        ]
        return dialog(
            _("Who wins the tie?"),
            device.navigator.close,
            text(_("Cut the cards, or toss a coin. The totals stay the same."), 14, theme.MUTED),
            *players,
            button(_("Share the win instead"), naming(None)) if is_named else None,
        )

    device.navigator.show(question, is_question=True)


def _in_rows(groups: list[list[ResultButton]], size: Size) -> list[list[ResultButton]]:
    """A row for each group. On a low screen, groups share a row as far as its width allows."""
    most = size.width // NARROWEST_BUTTON if size.height < 440 else 0
    rows: list[list[ResultButton]] = []
    for group in filter(None, groups):
        if rows and len(rows[-1]) + len(group) <= most:
            rows[-1] += group
        else:
            rows.append([*group])
    return rows


def _button_row(buttons: Sequence[ResultButton], width: float) -> ft.Control:
    room = (width + GAP) / len(buttons) - GAP
    drawn = [
        button(each.words, each.action, "main" if each.is_main else "plain", height=SAVE, room=room, expand=1)
        for each in buttons
    ]
    return row(drawn, GAP)
