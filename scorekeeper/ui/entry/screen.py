"""The match screen: totals and entry in one, then the result, with the scoreboard too where it fits."""

from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import dotted, either, shortened
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import goal, how_it_went, scores, why
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.rating import ResultEffects
from scorekeeper.match.match import Match
from scorekeeper.services.commands import CallTiebreak, DeleteMatch
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.board.moment_player import Moments
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.entry.controllers import SharedDraftController
from scorekeeper.ui.entry.menu import ask_ending, menu_button
from scorekeeper.ui.entry.play_on import play_on
from scorekeeper.ui.entry.result import ratings_line, remark, standings_list, story, winner_banner
from scorekeeper.ui.files.backups import backup_reminder
from scorekeeper.ui.history.evening import tonight_line
from scorekeeper.ui.home.install import update_offer
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import entry_width
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_readiness, use_result_effects, use_view
from scorekeeper.ui.shell.phone_owner import own_seat
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    STRETCH,
    apart,
    button,
    column,
    icon_button,
    row,
    squeezed,
    text,
)
from scorekeeper.ui.widgets.components import component, keyed, memoised, use_pieces
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.keys import SAVE

BESIDE = 380
UNDER = 340
FOOT = 6


@dataclass(frozen=True)
class Arrangement:
    entry: Size
    board: Size | None = None
    is_upright: bool = False

    @classmethod
    def of(cls, size: Size) -> "Arrangement":
        """A tablet has the scoreboard beside the entry panel, or above it when upright."""
        if size.width >= 800 and size.width > size.height >= 540:
            return cls(
                Size(BESIDE, size.height - HEADER - FOOT), Size(size.width - BESIDE - 4 * GUTTER, size.height - FOOT)
            )
        if size.height >= 880 and size.width >= 700:
            width = size.width - 2 * GUTTER
            return cls(Size(width, UNDER), Size(width, size.height - UNDER - HEADER - FOOT), True)
        return cls(Size(entry_width(size), size.height - HEADER - FOOT))


@dataclass(frozen=True)
class ResultActions:
    """What can be done with a result."""

    one_more: Action
    rematch: Action
    share: Action
    new_game: Action
    play_on: Action | None


@component
def MatchScreen(device: Device, view: View) -> ft.Control:
    controller, room = SharedDraftController(device, view.match.id, view.turn), Arrangement.of(device.display.size)
    use_awake(device)
    use_readiness(device, view)
    # Made afresh when its keys have to take the keyboard's focus, and so that a late tap presses nothing else.
    if view.entering:
        side = keyed((device.display.uses_keyboard, device.late_taps.count), _Entry)(controller, room)
    else:
        side = keyed(device.late_taps.count, _Result)(controller, view, room)
    board = Scoreboard(device, view, room.board, False) if room.board else None
    return match_screen(view.match, side, board, room, Moments(device, view.match, device.display.size))


@component
def _Entry(controller: SharedDraftController, room: Arrangement) -> ft.Control:
    view = use_view(controller.device, controller.match_id)
    ft.use_effect(partial(controller.arrive, view), [])
    finishes = (
        None if view.match.has_end or view.draft.tiebreak else Call(ask_ending, controller.device, controller.match_id)
    )
    panel = panel_for(view.match.game).entry(
        replace(controller.entering(view), finishes=finishes), controller, room.entry
    )
    return column([*use_pieces(_top(controller, view, room)), panel], 0)


@component
def _Result(controller: SharedDraftController, view: View, room: Arrangement) -> ft.Control:
    device, match = controller.device, view.match
    afterwards = ResultActions(
        partial(requests.submit, device, view, CallTiebreak(True)),
        partial(requests.rematch, device, match.id),
        partial(device.navigator.to, "share"),
        partial(device.navigator.to, "new"),
        play_on(device, view),
    )
    tonight = "" if room.board else tonight_line(view.tonight, match.players)
    reminder = update_offer(device.host.install) or backup_reminder(device)
    body = result(match, tonight, use_result_effects(device, view), room, afterwards, reminder)
    return column([*use_pieces(_top(controller, view, room)), body], 0)


def _top(controller: SharedDraftController, view: View, room: Arrangement) -> Call:
    undo = (
        Call(SharedDraftController.undo, controller, view.revision)
        if view.can_undo or (view.entering and view.draft.taps)
        else None
    )
    return Call(
        _Header,
        controller,
        *titles(view, own_seat(controller.device, view.match)),
        undo,
        bool(room.board),
        room.entry.width,
    )


def match_screen(
    match: Match, side: ft.Control, board: ft.Control | None, room: Arrangement, over: ft.Control
) -> ft.Control:
    parts = [
        column([board if room.is_upright else None, ft.Container(side, expand=True)], 0, width=room.entry.width),
        None if room.is_upright else board,
    ]
    both = row(
        parts,
        2 * GUTTER,
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=STRETCH,
        left=0,
        top=0,
        right=0,
        bottom=FOOT,
    )
    return ft.Stack([both, _Announcer(match), over])


def titles(view: View, own: int | None) -> tuple[str, str]:
    match = view.match
    game, panel, names, number = match.game, panel_for(match.game), shortened(match.names, 9), match.played + 1
    if not view.entering:
        return goal(match), _("Result")
    mine = "" if own is None else _("Mine: {name}", name=names[own])
    cue, rounds, length = panel.cue(match, names), rounds_of(game), game.length(match.rules)
    if view.draft.tiebreak:
        only = _("Only {names} can win", names=either([names[seat] for seat in match.standings.winners]))
        return dotted(title_of(game), _("Tie-break")), dotted(only, cue)
    if not length:
        return goal(match), dotted(mine, rounds.name(number), cue)
    return title_of(game), dotted(mine, rounds.out_of(number, length) if length > 1 else "", cue)


@component
def _Header(
    controller: SharedDraftController, title: str, detail: str, undo: Call | None, has_board: bool, width: float
) -> ft.Control:
    to, board_icon = controller.device.navigator.to, ft.Icons.FULLSCREEN if has_board else ft.Icons.LEADERBOARD_OUTLINED
    buttons = use_pieces(
        Call(icon_button, ft.Icons.UNDO, _("Undo"), undo),
        Call(icon_button, ft.Icons.LIST_ALT, _("Score sheet"), Call(to, "sheet")),
        Call(icon_button, board_icon, _("Scoreboard"), Call(to, "board")),
        Call(menu_button, controller.device, controller.match_id),
    )
    return header(title, detail, None, *buttons, width=width)


@memoised
def _Announcer(match: Match) -> ft.Control:
    """Tells a screen reader the totals whenever they change."""
    news = (
        rounds_of(match.game).after(match.played, scores(match.names, match.standings.totals)) if match.played else ""
    )
    said = ft.Semantics(content=ft.Container(width=1, height=1), label=news, live_region=True, container=True)
    return ft.Container(said, left=0, top=0)


def result(
    match: Match,
    tonight: str,
    result_effects: ResultEffects | None,
    room: Arrangement,
    afterwards: ResultActions,
    reminder: ft.Control | None,
) -> ft.Control:
    standings, size, rounds = match.standings, room.entry, rounds_of(match.game)
    uncounted = len(match.entries) - standings.counted - standings.pending
    news = remark(match, result_effects)
    remarks = [
        ratings_line(match, result_effects) if room.board else "",
        story(match),
        rounds.uncounted(uncounted) if uncounted else "",
        _("A penalty given for the tie-break is not counted, since none was played.") if standings.pending else "",
        match.note,
    ]
    is_short = size.height < 440
    row_height = 0 if room.board else 56 if size.height > 430 + match.seats * 59 else 38 if match.seats < 6 else 33
    spare = size.height - (2 if is_short else 3) * (SAVE + 6) - match.seats * (row_height + 3) - 120
    body = [
        ft.Container(height=(spare - 180) / 2) if room.board and spare > 180 else None,
        winner_banner(match, min(120, spare / 1.25) if spare > 50 else 0),
        standings_list(match, row_height, size.width, result_effects) if row_height else None,
        apart(text(news, 15, theme.ACCENT, bold=True, text_align=CENTRED)) if news else None,
        apart(text(tonight, 15, bold=True, text_align=CENTRED)) if tonight else None,
        *(apart(text(words, 13, theme.MUTED, text_align=CENTRED)) for words in remarks if words),
        reminder,
    ]
    first = [
        button(rounds.one_more(), afterwards.one_more, "main", height=SAVE, expand=1) if standings.tied else None,
        button(_("Rematch"), afterwards.rematch, "plain" if standings.tied else "main", height=SAVE, expand=1),
    ]
    second = [
        button(words, action, height=SAVE, room=size.width / 3 - 6, expand=1)
        for words, action in (
            (_("Share"), afterwards.share),
            (_("Play on"), afterwards.play_on),
            (_("New game"), afterwards.new_game),
        )
        if action
    ]
    actions = [row([*first, *second])] if is_short and size.width > 520 else [row(first), row(second)]
    # Nothing to tap lies where Save was, so that a double tap on the last round does no more than save it.
    foot = apart(squeezed(dotted(how_it_went(match), why(match)), 13, size.width, theme.MUTED))
    return column([scrolling(body, 4), *actions, ft.Container(foot, height=SAVE - 4, alignment=CENTRE)], 6, expand=True)


@component
def DeletedMatch(device: Device, view: View) -> ft.Control:
    return deleted_match(
        partial(requests.submit, device, view, DeleteMatch(deleted=False)),
        partial(device.navigator.go, "/"),
        partial(device.navigator.go, "/history"),
    )


def deleted_match(restore: Action, home: Action, history: Action) -> ft.Control:
    state = empty_state(
        _("This match was deleted"),
        _("It is in no statistics. You can restore it at any time, under History."),
        button(_("Restore it"), restore, "main"),
        row([button(_("Home"), home, expand=1), button(_("History"), history, expand=1)]),
    )
    return framed(None, scrolling([state]), widest=420)
