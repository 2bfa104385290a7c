"""The result: who won, and what to do next."""

from functools import partial

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.hooks import component
from scorekeeper.ui.panels.parts import SAVE, total_label
from scorekeeper.ui.place import Place
from scorekeeper.ui.screens.menu import call_tiebreak
from scorekeeper.ui.widgets.basics import CENTRE, button, column, emblem, fitted, line, named, row, seat_mark, text
from scorekeeper.ui.widgets.frames import scrolling
from scorekeeper.ui.widgets.install import update_offer
from scorekeeper.words.matches import direction, headline, how_it_went
from scorekeeper.words.sentences import count, plain


@component
def Result(place: Place, with_standings: bool) -> ft.Control:
    match, standings, size = place.match, place.match.standings, place.device.size
    uncounted = len(match.entries) - standings.counted
    is_short = size.height < 480
    roomy = size.height > 760 or not with_standings
    body = [
        winner_banner(match, 0 if is_short else 120 if roomy else 56 if match.seats > 4 or standings.tied else 84),
        standings_list(match, 64 if roomy else 40) if with_standings else None,
        text(f"{count(uncounted, 'later round')} on the sheet, not counted.", 13, theme.MUTED) if uncounted else None,
        update_offer(place.device),
    ]
    more = button("One more round", partial(call_tiebreak, place, True), "main", height=SAVE, expand=1)
    again = button("Rematch", place.rematch, "plain" if standings.tied else "main", height=SAVE, expand=1)
    first = [more if standings.tied else None, again]
    second = [
        button("Share", place.to("share"), height=SAVE, expand=1),
        button("New game", place.to("new"), height=SAVE, expand=1),
    ]
    actions = [row([*first, *second])] if is_short else [row(first), row(second)]
    # Nothing to tap lies where Save was, so that a double tap on the last round does no more than save it.
    foot = ft.Container(
        line(f"{how_it_went(match)} · {direction(match)}", 13, theme.MUTED), height=SAVE - 4, alignment=CENTRE
    )
    return column([scrolling(body), *actions, foot], 6, expand=True)


def winner_banner(match: Match, art_size: float) -> ft.Control:
    words = headline(match)
    size = (28 if len(words) < 20 else 20) * (1.3 if art_size > 100 else 1)
    said = text(words, fitted(size), theme.ACCENT, bold=True, text_align=ft.TextAlign.CENTER)
    picture = None
    if art_size and match.standings.winners:
        confetti = ft.Image(theme.svg("confetti"), height=art_size * 1.25, exclude_from_semantics=True)
        picture = ft.Stack([confetti, emblem("goat", art_size)], alignment=CENTRE)
    return column([picture, ft.Semantics(content=said, live_region=True, container=True)], 2, tight=True)


def standings_list(match: Match, height: float) -> ft.Control:
    standings, size = match.standings, height * 0.42
    rows = []
    for seat in standings.order:
        won, name, total = seat in standings.winners, match.names[seat], standings.totals[seat]
        ink = theme.ON_GOLD if won else theme.INK
        cells = [
            line(str(standings.ranks[seat]), size * 0.9, ink if won else theme.MUTED, width=size),
            ft.Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=size * 1.2) if won else seat_mark(seat, height * 0.55),
            line(name, size, ink, bold=True, expand=True),
            line(plain(total), size * 1.25, ink, bold=True),
        ]
        box = ft.Container(
            row(cells),
            height=height,
            padding=ft.Padding.symmetric(horizontal=14),
            bgcolor=theme.GOLD if won else theme.CARD,
            border_radius=12,
        )
        rows.append(
            named(f"{total_label(name, total, None)}. {'Winner' if won else f'Rank {standings.ranks[seat]}'}", box)
        )
    return column(rows, 4, tight=True)
