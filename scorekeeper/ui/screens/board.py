"""The scoreboard, to be read from across the table. It never scrolls: everything is sized to the room."""

from functools import partial

import flet as ft

from scorekeeper.match.entries import CardRound
from scorekeeper.table.seating import TableInfo
from scorekeeper.ui import theme
from scorekeeper.ui.awake import use_awake
from scorekeeper.ui.device import Device, Size
from scorekeeper.ui.hooks import component, keyed, memoised, use_result
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.place import Place, use_draft
from scorekeeper.ui.screens.board_row import BoardRow, Standing
from scorekeeper.ui.screens.board_side import AFTER_TOTALS, Side
from scorekeeper.ui.screens.menu import switch_odds
from scorekeeper.ui.widgets.basics import CENTRE, apart, column, icon_button, line, row
from scorekeeper.words.matches import direction, headline, how_it_went
from scorekeeper.words.sentences import listed, plain, short, signed

TALLEST_ROW = 190


@component
def BoardScreen(place: Place) -> ft.Control:
    use_awake(place.device, say_if_unsure=True)
    size = place.device.size
    edge = 20 if min(size.width, size.height) > 560 else 8
    board = Board(place, Size(size.width - 2 * edge, size.height - edge), alone=True)
    return ft.Container(board, padding=ft.Padding.symmetric(vertical=edge / 2, horizontal=edge))


@component
def Board(place: Place, size: Size, alone: bool = False) -> ft.Control:
    place = use_draft(place, "board")
    device, match, table = place.device, place.match, place.table
    wants_odds = table is not None and table.show_odds and not match.standings.over

    async def forecast() -> tuple[float, ...] | None:
        return await device.club.forecasts.chances(match) if wants_odds else None

    chances = use_result(device, forecast, (match.rules, match.standings.totals, wants_odds), AFTER_TOTALS)
    is_large = min(size.width, size.height) > 520
    top_height, foot_height, gap = (64, 34, 6) if is_large else (48, 20, 4)
    body = Size(size.width, size.height - top_height - foot_height - 2 * gap)
    if not match.entries and match.game.length(match.rules) == 1 and not (alone and is_large):
        rows, rest = body, Size(0, 0)  # One game has no race to chart yet.
    elif size.width > size.height * 1.2:
        rows = Size(body.width * 0.62, body.height)
        rest = Size(body.width - rows.width - 3 * gap, body.height)
    else:
        needed = match.seats * (94 if is_large else 64)  # On a tablet, the least that gives totals 64 px high.
        wanted = max(needed, min(match.seats * TALLEST_ROW, body.height * 0.6))
        rows = Size(body.width, wanted if body.height - wanted >= 150 else body.height)
        rest = Size(body.width, body.height - rows.height - 2 * gap)
    row_size = Size(rows.width, min(TALLEST_ROW * 1.5, (rows.height + gap) / match.seats - gap))
    digits = max(2, *(len(plain(total)) for total in match.standings.totals))
    players = [keyed(s.seat, BoardRow(s, row_size, digits)) for s in _standings(place, chances, rows.width > 440)]
    invite = None
    if alone and is_large and table and device.host.address:
        invitation = device.club.keys.invitation(device.key, table.number)
        invite = (device.host.link(invitation.watch_key), invitation.code)
    # Beside the match screen, the result there has the banner.
    celebrates = alone and bool(match.standings.winners) and not place.snapshot.entering
    side = Side(device, match, rest, invite, celebrates) if rest.height > 100 else None
    ranked = column(players, gap, width=rows.width)
    if rest.height == body.height:
        middle: ft.Control = row([ranked, side], 3 * gap, height=body.height)
    else:
        middle = column([ranked, side], 2 * gap, height=body.height)
    key = panel_for(match.game).scoring_key(match.rules, 19 if is_large else 12)
    top = _top(place, top_height, alone, is_large)
    return column([top, middle, ft.Container(key, height=foot_height, alignment=CENTRE)], gap, width=size.width)


def _standings(place: Place, chances: tuple[float, ...] | None, is_roomy: bool) -> list[Standing]:
    match, snapshot = place.match, place.snapshot
    standings, panel, last = match.standings, panel_for(match.game), match.last_round
    target, entering = match.game.target(match.rules), snapshot.entering
    this_round = match.game.preview(snapshot.draft.taps, match.rules) if entering else (None,) * match.seats
    rows = []
    for seat in standings.order:
        details = [panel.claimed(snapshot.draft.taps, seat) if entering else ""]
        if last is not None:
            entry = match.entries[last]
            when = f"last {match.game.round_word}" if is_roomy else "last"
            details.append(f"{when} {signed(standings.scores[last][seat])}")
            feat = panel.feat(entry.cards, seat) if isinstance(entry, CardRound) else ""
            details.append(feat if is_roomy else feat.rpartition(" ")[2])
        won = seat in standings.winners and not entering
        rows.append(
            Standing(
                seat,
                standings.ranks[seat],
                match.names[seat],
                standings.totals[seat],
                this_round[seat],
                "winner" if won else panel.dealer_word if entering and seat == standings.dealer else "",
                " · ".join(filter(None, details)),
                f"{_percent(chances[seat])} to win" if chances else "",
                min(1, max(0, standings.totals[seat] / target)) if target else None,
                won,
            )
        )
    return rows


def _percent(chance: float) -> str:
    """Nothing is certain while there is a round to play."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def _top(place: Place, height: float, alone: bool, is_large: bool) -> ft.Control:
    match, standings = place.match, place.match.standings
    target, highest = match.game.target(match.rules), max(standings.totals)
    is_narrow = place.device.size.width <= 400
    stage = f"{match.game.round_word} {standings.played + 1}"
    title, state = stage.capitalize() if is_narrow else f"{match.game.title} · {stage}", ""
    if place.snapshot.draft.tiebreak:
        title = f"{match.game.title} · tie-break"
        state = f"only {listed([match.names[seat] for seat in standings.winners], 'or')} can win"
    elif standings.over:
        title, state = headline(match), f"{match.game.title} · {how_it_went(match)}"
    elif target and standings.played and highest < target:
        state = f"{short(match.names[standings.totals.index(highest)])} is {target - highest} from ending it"
    elif target:
        state = f"{target} ends the match"
    if not (is_narrow and state):
        state = " · ".join(filter(None, [direction(match), state]))
    odds = place.table if place.may_score and match.game.has_odds and is_large else None
    buttons = (place.may_score, odds) if alone else None
    return _Top(place.device, place.route, title, state, height, buttons)


@memoised
def _Top(
    device: Device, route: str, title: str, state: str, height: float, buttons: tuple[bool, TableInfo | None] | None
) -> ft.Control:
    words = [
        ft.Semantics(content=line(title, height * 0.45, bold=True, grow=1), header=True),
        apart(line(state, 18 if height > 50 else 12, theme.MUTED, grow=1)),
    ]
    parts: list[ft.Control | None] = [column(words, 0, alignment=ft.MainAxisAlignment.CENTER, expand=True)]
    if buttons:
        may_score, table = buttons
        if may_score:
            parts.insert(0, icon_button(ft.Icons.ARROW_BACK, "Back", partial(device.go, route)))
        if table:
            label = f"{'Hide' if table.show_odds else 'Show'} chances of winning"
            parts.append(icon_button(ft.Icons.PERCENT, label, partial(switch_odds, device, table), theme.MUTED))
        parts.append(icon_button(ft.Icons.LIST_ALT, "Score sheet", partial(device.go, f"{route}/sheet"), theme.MUTED))
        if height > 50 or not may_score:
            parts.append(
                icon_button(ft.Icons.HELP_OUTLINE, "How to play", partial(device.go, f"{route}/help"), theme.MUTED)
            )
    return row(parts, 2, height=height)
