"""Who won: the banner, the final standings and a little of the story."""

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.match.statistics import showings
from scorekeeper.ui import theme
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, column, emblem, fitted, line, named, row, seat_mark, text
from scorekeeper.words.figures import plain, shortened, spoken
from scorekeeper.words.locale import _
from scorekeeper.words.matches import headline, rank_label


def winner_banner(match: Match, art_size: float) -> ft.Control:
    words = headline(match)
    size = (28 if len(words) < 20 else 20) * (1.3 if art_size > 100 else 1)
    said = text(words, fitted(size), theme.ACCENT, bold=True, text_align=CENTRED)
    picture = None
    if art_size and match.standings.winners:
        confetti = ft.Image(theme.svg("confetti"), height=art_size * 1.25, exclude_from_semantics=True)
        picture = ft.Stack([confetti, emblem(panel_for(match.game).art, art_size)], alignment=CENTRE)
    return column([picture, ft.Semantics(content=said, live_region=True, container=True)], 2, tight=True)


def standings_list(match: Match, height: float) -> ft.Control:
    standings, size, short = match.standings, height * 0.42, shortened(match.names, 20 if height < 50 else 14)
    rows = []
    for seat in standings.order:
        won, total, rank = seat in standings.winners, standings.totals[seat], standings.ranks[seat]
        ink = theme.ON_GOLD if won else theme.INK
        cells = [
            line(str(rank), size * 0.9, ink if won else theme.MUTED, width=size),
            ft.Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=size * 1.2)
            if won
            else seat_mark(match.colours[seat], height * 0.55),
            line(short[seat], size, ink, bold=True, expand=True),
            line(plain(total), size * 1.3, ink, bold=True),
        ]
        fill, padding = theme.GOLD if won else theme.CARD, ft.Padding.symmetric(horizontal=14)
        box = ft.Container(row(cells), height=height, padding=padding, bgcolor=fill, border_radius=12)
        rows.append(named(spoken(rank_label(match.names[seat], total, rank), _("winner") if won else ""), box))
    return column(rows, 3, tight=True)


def story(match: Match) -> str:
    return panel_for(match.game).story([each.tallies for each in showings(match)], shortened(match.everyones_names, 16))
