"""Who won: the banner, the final standings and a little of the story."""

import flet as ft

from scorekeeper.i18n.figures import plain, shortened, spoken
from scorekeeper.i18n.league import remark_said
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import headline, rank_label
from scorekeeper.league.rating import ResultEffects
from scorekeeper.league.statistics import player_results
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, MOST_GROWTH, column, emblem, fitted, line, named, row, text
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.measure import names_within, text_width


def winner_banner(match: Match, art_size: float) -> ft.Control:
    words = headline(match)
    size = (28 if len(words) < 20 else 20) * (1.3 if art_size > 100 else 1)
    said = text(words, fitted(size), theme.ACCENT, bold=True, text_align=CENTRED)
    picture = None
    if art_size and match.standings.winners:
        confetti = ft.Image(theme.svg("confetti"), height=art_size * 1.25, exclude_from_semantics=True)
        picture = ft.Stack([confetti, emblem(panel_for(match.game).art, art_size)], alignment=CENTRE)
    return column([picture, ft.Semantics(content=said, live_region=True, container=True)], 2, tight=True)


def standings_list(match: Match, height: float, width: float) -> ft.Control:
    """The final standings, in rows of this height."""
    standings = match.standings
    size = max(14, height * 0.42)
    figures = max(text_width(plain(total), True) for total in standings.totals) * size * 1.3 * MOST_GROWTH
    short = names_within(match.names, size, width - 24 - size - height * 0.7 - figures - 24)
    padding = ft.Padding.symmetric(horizontal=12)
    rows = []
    for seat in standings.order:
        won = seat in standings.winners
        total = standings.totals[seat]
        rank = standings.ranks[seat]
        fill, ink = (theme.GOLD, theme.ON_GOLD) if won else (theme.CARD, theme.INK)
        trophy = ft.Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=height * 0.7)
        cells = [
            line(str(rank), size * 0.9, ink if won else theme.MUTED, width=size),
            trophy if won else avatar(match.names[seat], match.colours[seat], height * 0.7),
            line(short[seat], size, ink, bold=True, grow=1, expand=True),
            line(plain(total), size * 1.3, ink, bold=True, width=figures, text_align=ft.TextAlign.RIGHT),
        ]
        box = ft.Container(row(cells), height=height, padding=padding, bgcolor=fill, border_radius=12)
        rows.append(named(spoken(rank_label(match.names[seat], total, rank), _("winner") if won else ""), box))
    return column(rows, 3, tight=True)


def remark(match: Match, result_effects: ResultEffects | None) -> str:
    """The one thing to say about what the result did to the league, if there is one."""
    names = {player.id: name for player, name in zip(match.everyone, shortened(match.everyones_names, 16), strict=True)}
    return remark_said(result_effects.remark, names, match.game) if result_effects and result_effects.remark else ""


def story(match: Match) -> str:
    """A line about how the match was played, such as who took the goat."""
    return panel_for(match.game).story(
        [each.tallies for each in player_results(match)], shortened(match.everyones_names, 16)
    )
