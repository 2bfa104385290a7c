"""The match screen: totals and entry in one, then the result, with the scoreboard too where it fits."""

from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import dotted, shortened
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import goal, scores
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.match.match import Match
from scorekeeper.services.commands import DeleteMatch
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.board.moment_player import Moments
from scorekeeper.ui.board.row import only_the_tied
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.entry.controllers import SharedDraftController
from scorekeeper.ui.entry.menu import ask_ending, ask_owner, menu_button
from scorekeeper.ui.entry.result_panel import ResultPanel
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import entry_width
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_readiness
from scorekeeper.ui.shell.phone_owner import is_owner_away, own_seat
from scorekeeper.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    icon_button,
    row,
    squeezed,
)
from scorekeeper.ui.widgets.components import component, keyed, use_pieces
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, scrolling

BESIDE = 380
UNDER = 340
FOOT = 6


@dataclass(frozen=True)
class Arrangement:
    """The room for the entry panel or the result, and for the scoreboard if that fits too."""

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


@component
def MatchScreen(device: Device, view: View) -> ft.Control:
    controller = SharedDraftController(device, view.match.id, view.round_id)
    arrangement = Arrangement.of(device.display.size)
    use_awake(device)
    use_readiness(device, view)
    if view.entering and is_owner_away(device.memory, view.match):
        return _OwnerAway(device, view)
    # Made afresh when its keys have to take the keyboard's focus, and so that a late tap presses nothing else.
    if view.entering:
        side = keyed((device.display.uses_keyboard, device.late_taps.count), _Entry)(controller, arrangement)
    else:
        side = keyed(device.late_taps.count, _Result)(controller, view, arrangement)
    board = Scoreboard(device, view, arrangement.board, False) if arrangement.board else None
    return match_screen(view.match, side, board, arrangement, Moments(device, view.match, device.display.size))


@component
def _Entry(controller: SharedDraftController, arrangement: Arrangement) -> ft.Control:
    view = controller.device.client.view(controller.match_id)
    ft.use_effect(partial(controller.arrive, view), [])
    now = controller.entering(view)
    if not view.match.has_end and not view.match.tiebreak:
        now = replace(now, finishes=Call(ask_ending, controller.device, controller.match_id))
    panel = panel_for(view.match.game).entry(now, controller, arrangement.entry)
    return column([*use_pieces(_top(controller, view, arrangement)), panel], 0)


@component
def _Result(controller: SharedDraftController, view: View, arrangement: Arrangement) -> ft.Control:
    body = ResultPanel(controller.device, view, arrangement.entry, has_board=bool(arrangement.board))
    return column([*use_pieces(_top(controller, view, arrangement)), body], 0)


@component
def _OwnerAway(device: Device, view: View) -> ft.Control:
    """What a player's own phone shows while they are not at the table. Its one button is far from where keys were."""
    size = device.display.size
    width = size.width - 2 * GUTTER
    words = squeezed(_("You are not playing in this match, so your phone only watches."), 15, width - 176, lines=3)
    top = [
        ft.Semantics(content=words, header=True, live_region=True, expand=True),
        button(_("Whose phone is this?"), partial(ask_owner, device, view), height=theme.TOUCH, width=120, room=120),
        menu_button(device, view.match.id),
    ]
    board = Scoreboard(device, view, Size(width, size.height - HEADER - 12 - GUTTER), False)
    return framed(row(top, 4, height=HEADER + 6), ft.Container(board, expand=True), widest=size.width)


def _top(controller: SharedDraftController, view: View, arrangement: Arrangement) -> Call:
    title, detail = titles(view, own_seat(controller.device.memory, view.match))
    undo = controller.undo_action(view)
    return Call(_Header, controller, title, detail, undo, bool(arrangement.board), arrangement.entry.width)


def match_screen(
    match: Match, side: ft.Control, board: ft.Control | None, arrangement: Arrangement, over: ft.Control
) -> ft.Control:
    parts = [
        column(
            [board if arrangement.is_upright else None, ft.Container(side, expand=True)],
            0,
            width=arrangement.entry.width,
        ),
        None if arrangement.is_upright else board,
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
    """The header's title, and the line under it. `own` is the seat of this phone's player."""
    match = view.match
    if not view.entering:
        return goal(match), _("Result")
    game = match.game
    names = shortened(match.names, 9)
    cue = panel_for(game).cue(match, names)
    if view.match.tiebreak:
        return dotted(title_of(game), _("Tie-break")), dotted(only_the_tied(match, 9), cue)
    mine = "" if own is None else _("Mine: {name}", name=names[own])
    number = match.played + 1
    length = game.length(match.rules)
    if not length:
        return goal(match), dotted(mine, rounds_of(game).name(number), cue)
    progress = rounds_of(game).out_of(number, length) if length > 1 else ""
    return title_of(game), dotted(mine, progress, cue)


@component
def _Header(
    controller: SharedDraftController, title: str, detail: str, undo: Call | None, has_board: bool, width: float
) -> ft.Control:
    to = controller.device.navigator.to
    board_icon = ft.Icons.FULLSCREEN if has_board else ft.Icons.LEADERBOARD_OUTLINED
    buttons = use_pieces(
        Call(icon_button, ft.Icons.UNDO, _("Undo"), undo),
        Call(icon_button, ft.Icons.LIST_ALT, _("Score sheet"), Call(to, "sheet")),
        Call(icon_button, board_icon, _("Scoreboard"), Call(to, "board")),
        Call(menu_button, controller.device, controller.match_id),
    )
    return header(title, detail, None, *buttons, width=width)


@component
def _Announcer(match: Match) -> ft.Control:
    """Tells a screen reader the totals whenever they change."""
    news = (
        rounds_of(match.game).after(match.played, scores(match.names, match.standings.totals)) if match.played else ""
    )
    said = ft.Semantics(content=ft.Container(width=1, height=1), label=news, live_region=True, container=True)
    return ft.Container(said, left=0, top=0)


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
        _("It no longer counts in the league. You can bring it back at any time, under Changes."),
        button(_("Restore it"), restore, "main"),
        row([button(_("Home"), home, expand=1), button(_("History"), history, expand=1)]),
    )
    return framed(None, scrolling([state]), widest=420)
