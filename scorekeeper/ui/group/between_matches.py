"""What the group's scoreboard shows while no match is in play: the last result, that evening's wins, and the year."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.i18n.figures import dotted, plain
from scorekeeper.i18n.league import column_names, more_players, tally_said
from scorekeeper.i18n.locale import _, current, local
from scorekeeper.i18n.matches import goal, headline
from scorekeeper.league.statistics import Evening, Tally
from scorekeeper.match.match import Match
from scorekeeper.match.players import colours_of
from scorekeeper.store.listing import Filter, up_to
from scorekeeper.ui import theme
from scorekeeper.ui.display import Size
from scorekeeper.ui.history.evening import wins_said, wins_title
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, apart, column, ground, line, named, row, squeezed, text
from scorekeeper.ui.widgets.frames import empty_state
from scorekeeper.ui.widgets.marks import avatar

GAP = 8
PADDING = 14
SEARCHED = 20
MOST_WINNERS = 8
LOWEST_ROW = 34
TALLEST_ROW = 76


def between_matches(device: Device, room: Size) -> ft.Control:
    history, key = device.services.history, device.key
    now = device.services.now()
    latest = history.matches(key, Filter(period=up_to(now.timestamp() + 3600)), SEARCHED)
    last = next((match for match in latest if match.winners and not match.is_open), None)
    if last is None:
        return empty_state(_("No results yet"), _("When someone starts a match, its scores appear here."))
    tonight = history.tonight(key)
    evening = tonight if tonight and tonight.tallies else history.evening(key, last.played)
    year = local(last.played_at or now).year
    tallies = [tally for tally in history.tallies(key, history.year(year, current().zone)) if not tally.player.guest]
    is_wide = room.width > room.height
    main = Size(room.width * 0.63, room.height) if is_wide else Size(room.width, room.height * 0.55)
    side = Size(room.width - main.width - GAP, room.height) if is_wide else Size(room.width, room.height * 0.45 - GAP)
    wins = Size(main.width, main.height * 0.36)
    result = Size(main.width, main.height - wins.height - GAP)
    left = [_result(device.client.view(last.id).match, result), _wins(evening, evening is tonight, wins)]
    title = _("This year") if year == local(now).year else str(year)
    both = [column(left, GAP, width=main.width), _year(title, tallies, side)]
    return row(both, GAP) if is_wide else column(both, GAP)


def _panel(parts: Sequence[ft.Control | None], size: Size, *, lit: bool = False) -> ft.Control:
    inside = column(parts, 0, alignment=ft.MainAxisAlignment.CENTER if lit else ft.MainAxisAlignment.START)
    return ft.Container(inside, width=size.width, height=size.height, padding=PADDING, **ground(lit))


def _result(match: Match, size: Size) -> ft.Control:
    standings, room = match.standings, size.width - 2 * PADDING
    large = min(72, size.height / 4.5)
    totals = dotted(*(f"{match.names[seat]}\u00a0{plain(standings.totals[seat])}" for seat in standings.order))
    lines = [
        squeezed(goal(match), max(13, large / 3), room, theme.MUTED, text_align=CENTRED),
        squeezed(headline(match), large, room, bold=True, text_align=CENTRED),
        text(totals, max(13, large / 2.8), text_align=CENTRED),
    ]
    return _panel([*map(apart, lines)], size, lit=True)


def _wins(evening: Evening, is_tonight: bool, size: Size) -> ft.Control:
    tallies = evening.tallies[:MOST_WINNERS]
    each = (size.width - 2 * PADDING) / max(1, len(tallies)) - 4
    large = min(84, (size.height - 2 * PADDING) * 0.42, each * 0.7)
    cells = []
    for tally, colour in zip(tallies, colours_of([tally.player for tally in tallies]), strict=True):
        name = tally.player.name
        figures = [
            line(str(tally.won), large, theme.SEATS[colour], bold=True, grow=1, text_align=CENTRED),
            squeezed(name, max(13, large / 3.2), each, lines=1, text_align=CENTRED),
        ]
        cells.append(named(wins_said(tally, is_tonight), column(figures, 0, tight=True), expand=1))
    title = wins_title(evening, is_tonight)
    more = len(evening.tallies) - len(tallies)
    heading = _heading(dotted(title, more_players(more) if more else ""), size)
    return _panel([heading, ft.Container(row(cells, 4), expand=True, alignment=CENTRE)], size)


def _heading(words: str, size: Size) -> ft.Control:
    return apart(squeezed(words, 20 if size.height > 160 else 13, size.width - 2 * PADDING, theme.MUTED, lines=1))


def _year(title: str, tallies: Sequence[Tally], size: Size) -> ft.Control:
    spare = size.height - 2 * PADDING - 64
    shown = tallies[: max(1, int(spare // LOWEST_ROW))]
    height = min(TALLEST_ROW, spare / max(1, len(shown)))
    letters = max(14, min(26, height * 0.45, size.width / 14))
    cell = max(54, letters * 2.6)
    right = ft.TextAlign.RIGHT
    names = column_names()
    headings = [
        ft.Container(squeezed(names[key], 13, cell, theme.MUTED, lines=1, text_align=right), width=cell)
        for key in ("won", "played")
    ]
    rows = []
    for tally, colour in zip(shown, colours_of([tally.player for tally in shown]), strict=True):
        name_room = size.width - 2 * PADDING - 2 * cell - letters * 1.4 - 18
        parts = [
            avatar(tally.player.name, colour, letters * 1.4),
            squeezed(tally.player.name, letters, name_room, bold=True, lines=1, expand=True),
            line(str(tally.won), letters, bold=True, grow=1, width=cell, text_align=right),
            line(str(tally.played), letters, theme.MUTED, grow=1, width=cell, text_align=right),
        ]
        rows.append(named(tally_said(tally, None), row(parts, 6, height=height)))
    more = len(tallies) - len(shown)
    lines = [
        _heading(title, size),
        ft.Semantics(content=row([ft.Container(expand=True), *headings], 6), exclude_semantics=True),
        *rows,
        apart(text(more_players(more), 13, theme.MUTED)) if more else None,
    ]
    return _panel(lines, size)
