"""The scoreboard, to be read from across the table. It never scrolls: everything is sized to the room."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import flet as ft

from scorekeeper.match.draft import is_blank
from scorekeeper.match.entries import CardRound
from scorekeeper.match.match import Match
from scorekeeper.match.standings import ranks_of
from scorekeeper.table.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Holdings
from scorekeeper.ui.views.board_row import BoardRow, Standing
from scorekeeper.ui.views.result import Celebration
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, apart, column, fitted, icon_button, line, row, squeezed, text
from scorekeeper.ui.widgets.chart import Chart, Lines
from scorekeeper.ui.widgets.components import component, memoised, use_pieces
from scorekeeper.ui.widgets.qr import QrCode
from scorekeeper.words.figures import dotted, either, percent, plain, shortened, signed
from scorekeeper.words.locale import _
from scorekeeper.words.matches import direction, goal, headline, how_it_went, why
from scorekeeper.words.rounds import rounds_of
from scorekeeper.words.sentences import title_of

TALLEST_ROW = 200
READABLE_ROW = 88
"""The least that gives totals 64 px high."""
Button = tuple[ft.IconData, str, Action]


@dataclass(frozen=True)
class Extras:
    """What the scoreboard shows besides the match."""

    chances: Sequence[float] | None = None
    race: Lines | None = None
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
    match, panel = view.match, panel_for(view.match.game)
    is_large = size.width > 520 and size.height > 420
    top_height, foot_height, gap = (62, 28, 6) if is_large else (48, 18, 4)
    body = Size(size.width, size.height - top_height - foot_height - 2 * gap)
    race = extras.race if extras.race and len(extras.race.steps) > 2 and not (panel.is_live and view.entering) else None
    rows, rest = _share(body, match.seats, is_large, bool(race or extras.invite or extras.celebrates))
    across = 2 if is_large and rows.width >= 700 and rows.height < match.seats * (READABLE_ROW + gap) - gap else 1
    down = ceil(match.seats / across)
    row_size = Size((rows.width + gap) / across - gap, min(TALLEST_ROW * 1.3, (rows.height + gap) / down - gap))
    standings = _standings(view, extras.chances, 10 if row_size.width < 500 or panel.is_live else 16)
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
    side = _Side(match if extras.celebrates else None, race, extras.invite, rest) if rest else None
    middle = (row if rest and rest.height == body.height else column)([ranked, side], 2 * gap, height=body.height)
    stage = panel.stage(view.draft.entered) if view.entering else ""
    top = _Top(*_titles(view, standings), stage, extras.back, extras.buttons, Size(size.width, top_height))
    return column([top, middle, _Foot(match, extras.tonight, Size(size.width, foot_height))], gap, width=size.width)


def _share(body: Size, seats: int, is_large: bool, has_side: bool) -> tuple[Size, Size | None]:
    """The room for the rows, and any left for what stands beside or under them."""
    if has_side and body.width > body.height * 1.35 and (body.width > 900 or not is_large):
        return Size(body.width * 0.62, body.height), Size(body.width * 0.38 - 12, body.height)
    wanted = max(seats * (READABLE_ROW + 6 if is_large else 64), min(seats * TALLEST_ROW, body.height * 0.62))
    if has_side and body.height - wanted >= 150:
        return Size(body.width, wanted), Size(body.width, body.height - wanted - 12)
    return body, None


def _standings(view: View, chances: Sequence[float] | None, name_room: int) -> list[Standing]:
    match, entering = view.match, view.entering
    game, standings, panel = match.game, match.standings, panel_for(match.game)
    points = game.preview(view.draft.entered, match.rules) if entering else (None,) * match.seats
    totals, is_live = view.totals, panel.is_live and entering
    if is_live:
        totals = tuple(total + (more or 0) for total, more in zip(totals, points, strict=True))
    ranks = ranks_of(game, totals) if entering else standings.ranks
    first = totals[ranks.index(1)]
    target = game.target(match.rules) if entering and not (game.highest_wins or view.draft.tiebreak) else None
    rows, short = [], shortened(match.names, name_room)
    for seat in sorted(range(match.seats), key=ranks.__getitem__):
        total, won = totals[seat], seat in standings.winners and not entering
        gap = (first - total) * (1 if game.highest_wins else -1)
        details = [_("{points} behind", points=gap) if gap > 0 else "", *_last_round(match, seat)]
        details.insert(1, _("{percent} to win", percent=_percent(chances[seat])) if chances else "")
        is_opening = entering and seat == standings.dealer and not (is_live and not is_blank(view.draft, match))
        badge = _("winner") if won else panel.badge() if is_opening else ""
        rows.append(
            Standing(
                *(seat, match.colours[seat], ranks[seat], match.names[seat], short[seat], total),
                this_round=None if is_live else points[seat],
                badge=badge,
                details=tuple(filter(None, details)),
                to_target=(target - total, target) if target else None,
                won=won,
            )
        )
    return rows


def _last_round(match: Match, seat: int) -> list[str]:
    if (last := match.last_round) is None or (match.played == 1 and match.standings.over):
        return []
    entry = match.entries[last]
    feat = panel_for(match.game).feat(entry.cards, match.rules, seat) if isinstance(entry, CardRound) else ""
    return [feat, rounds_of(match.game).last(signed(match.standings.scores[last][seat]))]


def _percent(chance: float) -> str:
    """Nothing is certain while there is a round to play."""
    return f"<{percent(0.01)}" if chance < 0.01 else f">{percent(0.99)}" if chance > 0.99 else percent(chance)


def _titles(view: View, standings: Sequence[Standing]) -> tuple[str, str]:
    match, (first, second, *_others) = view.match, standings
    game, names = match.game, shortened(match.names)
    if view.draft.tiebreak:
        return dotted(title_of(game), _("Tie-break")), _(
            "Only {names} can win", names=either([names[s] for s in match.standings.winners])
        )
    if match.standings.over:
        return headline(match), dotted(goal(match), how_it_went(match), why(match))
    lead = abs(first.total - second.total)
    state = _("{name} leads by {points}", name=names[first.seat], points=lead) if lead else ""
    if game.length(match.rules) == 1:
        return title_of(game), dotted(direction(game), state)
    return dotted(goal(match), rounds_of(game).name(match.played + 1)), dotted(direction(game), state)


@memoised
def _Top(
    title: str, state: str, stage: str, back: Action | None, buttons: tuple[Button, ...], size: Size
) -> ft.Control:
    is_large = size.height > 50
    pill = None
    if stage and is_large:
        padding = ft.Padding.symmetric(vertical=8, horizontal=14)
        pill = apart(
            ft.Container(
                line(stage, 18, grow=1), border=ft.Border.all(1, theme.EDGE), border_radius=22, padding=padding
            )
        )
    room = size.width - 46 * (len(buttons) + bool(back)) - (180 if pill else 0) - 4
    words = [
        ft.Semantics(content=squeezed(title, size.height * 0.44, max(room, len(title) * 7), bold=True), header=True),
        apart(squeezed(state if pill else dotted(state, stage), 18 if is_large else 12, room, theme.MUTED)),
    ]
    parts = [
        icon_button(ft.Icons.ARROW_BACK, _("Back"), back) if back else ft.Container(width=2),
        column(words, 0, alignment=ft.MainAxisAlignment.CENTER, expand=True),
        pill,
        *(icon_button(*button, theme.MUTED) for button in buttons),
    ]
    return row(parts, 2, height=size.height)


@memoised
def _Foot(match: Match, tonight: str, size: Size) -> ft.Control:
    """A narrow board has room for one line, and the tally is the newer news."""
    letters, has_both = 17 if size.height > 20 else 12, size.width > 700 and bool(tonight)
    room = size.width / 2 - 16 if has_both else size.width
    key = panel_for(match.game).scoring_key(match.rules, letters, room) if has_both or not tonight else None
    tally = apart(squeezed(tonight, letters, room, bold=True)) if tonight else None
    return row([key, tally], 32, height=size.height, alignment=ft.MainAxisAlignment.CENTER)


@memoised
def _Side(won: Match | None, race: Lines | None, invite: tuple[str, str] | None, size: Size) -> ft.Control:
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
    parts, room = list[ft.Control](), size
    if won and (not race or min(size.width, size.height) > 200):
        room = (
            size
            if not race
            else Size(size.width, size.height / 2 - 8)
            if is_tall
            else Size(size.width / 2 - 8, size.height)
        )
        parts.append(
            ft.Container(
                Celebration(won, min(room.height * 0.4, room.width / 3)),
                width=room.width,
                height=room.height,
                alignment=CENTRE,
            )
        )
    if race:
        parts.append(Chart(race, room.width, room.height))
    return (column if is_tall else row)(parts, 16, width=size.width, height=size.height)
