"""The match screen: totals and entry in one, then the result, with the scoreboard beside them where it fits."""

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.ui.awake import use_awake
from scorekeeper.ui.desks import SharedDesk
from scorekeeper.ui.device import Size
from scorekeeper.ui.hooks import component, keyed, memoised, use_kept
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.parts import entry_panel, entry_width
from scorekeeper.ui.place import Place, use_draft
from scorekeeper.ui.screens.board import Board
from scorekeeper.ui.screens.menu import menu_button, undo_button
from scorekeeper.ui.screens.result import Result
from scorekeeper.ui.widgets.basics import STRETCH, button, column, icon_button, row
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, empty_state, framed, header, scrolling
from scorekeeper.words.matches import goal, headline
from scorekeeper.words.sentences import listed, short

BESIDE = 380


@component
def MatchScreen(place: Place) -> ft.Control:
    device, size = place.device, place.device.size
    is_wide = size.width >= 900 and size.height >= 560
    use_awake(device, say_if_unsure=is_wide)
    last: ft.MutableRef[SharedDesk] = ft.use_ref()
    desk = last.current = use_kept(lambda: SharedDesk(place, last.current), place.snapshot.log.turn)
    desk.follow(place)
    width = BESIDE if is_wide else entry_width(size)
    if place.snapshot.entering:
        body = _Entry(desk, Size(width, size.height - HEADER - GUTTER))
    else:
        body = Result(place, with_standings=not is_wide)
    log, tiebreak = place.snapshot.log, place.snapshot.draft.tiebreak
    top = _Header(desk, log.match, log.revision, tiebreak, is_wide, width > 330)
    main = column([top, body], 0, width=width)
    board = Board(place, Size(size.width - width - 4 * GUTTER, size.height - GUTTER)) if is_wide else None
    parts = row([main, board], 2 * GUTTER, alignment=ft.MainAxisAlignment.CENTER, vertical_alignment=STRETCH)
    return ft.Stack([ft.Container(parts, padding=ft.Padding.only(bottom=GUTTER)), _Announcer(place.match)])


@component
def _Entry(desk: SharedDesk, size: Size) -> ft.Control:
    desk.follow(use_draft(desk.place, "entry"))
    return entry_panel(desk, size)


def _titles(match: Match, tiebreak: bool, is_roomy: bool) -> tuple[str, str]:
    panel, standings = panel_for(match.game), match.standings
    opening = panel.opening([short(name) for name in match.names], standings.dealer)
    if tiebreak:
        contenders = listed([match.names[seat] for seat in standings.winners], "or")
        return "Tie-break", f"{contenders} · {match.names[standings.dealer]} {panel.dealer_word}"
    if standings.over:
        return match.game.title, "Result" if standings.winners else headline(match)
    length = match.game.length(match.rules)
    if length == 1:
        return match.game.title, opening
    number = f"{match.game.round_word.capitalize()} {standings.played + 1}"
    return (f"{number} of {length}" if length else f"{number} · {goal(match)}" if is_roomy else number), opening


@memoised
def _Header(desk: SharedDesk, match: Match, revision: int, tiebreak: bool, is_wide: bool, is_roomy: bool) -> ft.Control:
    return header(
        *_titles(match, tiebreak, is_roomy),
        None,
        keyed(revision, undo_button(desk.place)),
        icon_button(ft.Icons.LIST_ALT, "Score sheet", desk.place.to("sheet")),
        icon_button(
            ft.Icons.FULLSCREEN if is_wide else ft.Icons.LEADERBOARD_OUTLINED, "Scoreboard", desk.place.to("board")
        ),
        menu_button(desk.place),
    )


@memoised
def _Announcer(match: Match) -> ft.Control:
    """Tells a screen reader the totals whenever they change."""
    standings = match.standings
    totals = listed([f"{name} {total}" for name, total in zip(match.names, standings.totals, strict=True)])
    news = f"After {match.game.round_word} {standings.played}: {totals}." if standings.played else ""
    said = ft.Semantics(content=ft.Container(width=1, height=1), label=news, live_region=True, container=True)
    return ft.Container(said, left=0, top=0)


@component
def DeletedMatch(place: Place) -> ft.Control:
    state = empty_state(
        "This match was deleted",
        "It is in no history, statistics or backup.",
        button("Bring it back", place.undo, "main"),
        button("Home", lambda: place.device.go("/")),
    )
    return framed(place.device, None, scrolling([state]), widest=420)
