"""The scoreboard, to be read from across the table. It never scrolls: everything is sized to the room."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import flet as ft

from scorekeeper.i18n.figures import dotted, plain, shortened
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import direction, goal, headline, how_it_went, why
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.match.draft import is_blank
from scorekeeper.match.match import Match
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.board.row import BoardRow, Standing, only_the_tied, standings_of
from scorekeeper.ui.board.turn import STEPS_HEIGHT, turn_cards
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Holdings
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    apart,
    card,
    column,
    emblem,
    fitted,
    icon_button,
    row,
    squeezed,
    text,
    text_width,
)
from scorekeeper.ui.widgets.chart import Chart, Curves
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.marks import pill, pill_width
from scorekeeper.ui.widgets.qr import QrCode

TALLEST_ROW = 200
READABLE_ROW = 88
"""The least that gives totals 64 px high."""
Button = tuple[ft.IconData, str, Action]


@dataclass(frozen=True)
class Extras:
    """What the scoreboard shows besides the match."""

    chances: Sequence[float] | None = None
    race: Curves | None = None
    tonight: str = ""
    invite: tuple[str, str] | None = None
    """The watch link and its code, to show large until play starts."""
    back: Action | None = None
    buttons: tuple[Button, ...] = ()
    celebrates: bool = False


def has_begun(view: View) -> bool:
    return bool(view.match.entries) or not is_blank(view.draft, view.match)


@component
def Board(view: View, size: Size, extras: Extras) -> ft.Control:
    match = view.match
    panel = panel_for(view.match.game)
    is_large = size.width > 520 and size.height > 420
    top_height, foot_height, gap = (62, 28, 6) if is_large else (48, 18, 4)
    body = Size(size.width, size.height - top_height - foot_height - 2 * gap)
    steps = turn_cards(view, body)
    if steps:
        body = Size(body.width, body.height - STEPS_HEIGHT - gap)
    race = extras.race if extras.race and len(extras.race.steps) > 2 and not (panel.is_live and view.entering) else None
    rows, rest = _divide(body, match.seats, is_large, bool(race or extras.invite or extras.celebrates))
    across = 2 if is_large and rows.width >= 700 and rows.height < match.seats * (READABLE_ROW + gap) - gap else 1
    down = ceil(match.seats / across)
    row_size = Size((rows.width + gap) / across - gap, min(TALLEST_ROW * 1.3, (rows.height + gap) / down - gap))
    standings = standings_of(view, extras.chances)
    digits = max(2, *(len(plain(standing.total)) for standing in standings))

    def holdings(standing: Standing) -> Holdings | None:
        return panel.holdings(view.draft.entered, standing.seat) if view.entering else None

    # With no keys: rows that change order under keys can break Flet's diff.
    players = use_pieces(
        *(Call(BoardRow, standing, row_size, digits, holdings(standing)) for standing in standings), layout=(down, rest)
    )
    ranked = row(
        [column(players[at : at + down], gap, width=row_size.width) for at in range(0, match.seats, down)],
        gap,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )
    won = match if extras.celebrates else None
    side = use_pieces(Call(_side, won, race, extras.invite, rest) if rest else None, layout=(down, rest))
    stack = row if rest and rest.height == body.height else column
    middle = stack([ranked, *side], 2 * gap, height=body.height)
    heading = Call(
        _top,
        *_titles(view, standings, 30 if is_large else 12),
        _stage(view),
        extras.back,
        extras.buttons,
        Size(size.width, top_height),
    )
    ending = Call(_foot, match, extras.tonight, Size(size.width, foot_height))
    top, foot = use_pieces(heading, ending, layout=steps is None)
    return column([top, middle, steps, foot], gap, width=size.width)


def _stage(view: View) -> str:
    """This round's pass, or how far a live game has come."""
    if not view.entering:
        return ""
    panel = panel_for(view.match.game)
    passing = panel.passing(view.match)
    return passing[1] if passing else panel.stage(view.draft.entered)


def _divide(body: Size, seats: int, is_large: bool, has_side: bool) -> tuple[Size, Size | None]:
    """The room for the rows, and any left for what stands beside or under them."""
    if has_side and body.width > body.height * 1.35 and (body.width > 900 or not is_large):
        return Size(body.width * 0.62, body.height), Size(body.width * 0.38 - 12, body.height)
    wanted = max(seats * (READABLE_ROW + 6 if is_large else 64), min(seats * TALLEST_ROW, body.height * 0.62))
    if has_side and body.height - wanted >= 150:
        return Size(body.width, wanted), Size(body.width, body.height - wanted - 12)
    return body, None


def _titles(view: View, standings: Sequence[Standing], letters: int) -> tuple[str, str]:
    match = view.match
    (first, second, *_others) = standings
    game = match.game
    names = shortened(match.names, letters)
    if view.match.tiebreak:
        return dotted(title_of(game), _("Tie-break")), only_the_tied(match, letters)
    if match.standings.over:
        return headline(match), dotted(goal(match), how_it_went(match), why(match))
    lead = abs(first.total - second.total)
    state = _("{name} leads by {points}", name=names[first.seat], points=lead) if lead else ""
    if game.length(match.rules) == 1:
        return title_of(game), dotted(direction(game), state)
    return dotted(goal(match), rounds_of(game).name(match.played + 1)), dotted(direction(game), state)


def _top(
    title: str, state: str, stage: str, back: Action | None, buttons: tuple[Button, ...], size: Size
) -> ft.Control:
    is_large = size.height > 50
    tag = apart(pill(stage, 22, "gold", margin=ft.Margin.only(right=8))) if stage and is_large else None
    icons = len(buttons) + 1 if back else len(buttons)
    room = size.width - 46 * icons - (pill_width(stage, 22) + 10 if tag else 0) - 6
    state = state if tag else dotted(stage, state)
    if text_width(state) * theme.SMALLEST > room and not is_large:  # The last part is in the rows too.
        state = state.rpartition(" · ")[0] or state
    is_tight = not is_large and text_width(state) * theme.SMALLEST > room
    letters = 15 if is_tight else size.height * 0.42
    words = [
        ft.Semantics(content=squeezed(title, letters, room, bold=True, lines=1 if is_tight else 2), header=True),
        apart(squeezed(state, 18 if is_large else 13, room, theme.MUTED)),
    ]
    parts = [
        icon_button(ft.Icons.ARROW_BACK, _("Back"), back) if back else ft.Container(width=2),
        column(words, 0, alignment=ft.MainAxisAlignment.CENTER, expand=True),
        tag,
        *(icon_button(*button, theme.MUTED) for button in buttons),
    ]
    return row(parts, 2, height=size.height)


def _foot(match: Match, tonight: str, size: Size) -> ft.Control:
    """The scoring key and tonight's wins. A narrow board has room for one, and the wins come first."""
    letters = 17 if size.height > 20 else 12
    has_both = size.width > 700 and bool(tonight)
    room = size.width / 2 - 16 if has_both else size.width
    key = panel_for(match.game).scoring_key(match.rules, letters, room) if has_both or not tonight else None
    tally = apart(squeezed(tonight, letters, room, bold=True)) if tonight else None
    return row([key, tally], 32, height=size.height, alignment=ft.MainAxisAlignment.CENTER)


def _side(won: Match | None, race: Curves | None, invite: tuple[str, str] | None, size: Size) -> ft.Control:
    """The way to join, or else the chart, with the winner beside or over it."""
    is_tall = size.height > size.width * 0.9
    if invite:
        words = text(
            _("Scan to follow this table, or type the code {code}", code=invite[1]),
            fitted(17, 1),
            theme.MUTED,
            width=220,
            text_align=CENTRED,
        )
        both = [QrCode(invite[0], _("QR code of the watch link"), min(220, size.height - 8, size.width - 8)), words]
        box = (
            column(both, 12, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
            if is_tall
            else row(both, 16, tight=True)
        )
        return ft.Container(box, width=size.width, height=size.height, alignment=CENTRE)
    parts: list[ft.Control] = []
    room = size
    if won and (not race or min(size.width, size.height) > 200):
        if race and is_tall:
            room = Size(size.width, size.height / 2 - 8)
        elif race:
            room = Size(size.width / 2 - 8, size.height)
        parts.append(
            ft.Container(
                _trophy(won, min(room.height * 0.62, room.width / 2.4)),
                width=room.width,
                height=room.height,
                alignment=CENTRE,
            )
        )
    if race:
        parts.append(card(Chart(race, room.width - 24, room.height - 24), padding=12, width=room.width))
    stack = column if is_tall else row
    return stack(parts, 16, width=size.width, height=size.height)


def _trophy(match: Match, size: float) -> ft.Control:
    confetti = ft.Image(theme.svg("confetti"), width=size * 2.4, exclude_from_semantics=True)
    return ft.Stack([confetti, emblem(panel_for(match.game).art, size * 0.8)], alignment=CENTRE)
