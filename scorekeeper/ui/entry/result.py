"""Who won: the banner, the final standings and a little of the story."""

import flet as ft

from scorekeeper.i18n.figures import plain, series, shortened, spoken
from scorekeeper.i18n.league import change_said, rating_figure, rating_said, remark_said
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import headline, rank_label, scores
from scorekeeper.league.rating import ResultEffects
from scorekeeper.league.statistics import player_results
from scorekeeper.league.table import Rating
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, MOST_GROWTH, column, emblem, fitted, line, named, row, text
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.measure import names_within, text_width

RATING = 44
"""The width of its column."""


def winner_banner(match: Match, art_size: float) -> ft.Control:
    words = headline(match)
    size = (28 if len(words) < 20 else 20) * (1.3 if art_size > 100 else 1)
    said = text(words, fitted(size), theme.ACCENT, bold=True, text_align=CENTRED)
    picture = None
    if art_size and match.standings.winners:
        confetti = ft.Image(theme.svg("confetti"), height=art_size * 1.25, exclude_from_semantics=True)
        picture = ft.Stack([confetti, emblem(panel_for(match.game).art, art_size)], alignment=CENTRE)
    return column([picture, ft.Semantics(content=said, live_region=True, container=True)], 2, tight=True)


def standings_list(
    match: Match, height: float, width: float, result_effects: ResultEffects | None = None
) -> ft.Control:
    """The ratings come a moment after the rest, and move none of it."""
    standings, size = match.standings, max(14, height * 0.42)
    figures = max(text_width(plain(total), True) for total in standings.totals) * size * 1.3 * MOST_GROWTH
    short = names_within(match.names, size, width - 24 - size - height * 0.7 - figures - RATING - 32)
    rows = []
    for seat in standings.order:
        won, total, rank = seat in standings.winners, standings.totals[seat], standings.ranks[seat]
        ink, moved = (
            theme.ON_GOLD if won else theme.INK,
            result_effects and result_effects.ratings.get(match.players[seat].id),
        )
        cells = [
            line(str(rank), size * 0.9, ink if won else theme.MUTED, width=size),
            ft.Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=height * 0.7)
            if won
            else avatar(match.names[seat], match.colours[seat], height * 0.7),
            line(short[seat], size, ink, bold=True, grow=1, expand=True),
            column(_moved(*moved, won) if moved else [], 0, tight=True, width=RATING),
            line(plain(total), size * 1.3, ink, bold=True, width=figures, text_align=ft.TextAlign.RIGHT),
        ]
        fill, padding = theme.GOLD if won else theme.CARD, ft.Padding.symmetric(horizontal=12)
        box = ft.Container(row(cells), height=height, padding=padding, bgcolor=fill, border_radius=12)
        rating = series([rating_said(moved[0]), change_said(moved[1])]) if moved else ""
        rows.append(named(spoken(rank_label(match.names[seat], total, rank), _("winner") if won else "", rating), box))
    return column(rows, 3, tight=True)


def _arrow(change: int) -> str:
    return f"{'▲' if change > 0 else '▼' if change else '±'}{abs(change)}"


def _moved(rating: Rating, change: int, won: bool) -> list[ft.Control]:
    ink = theme.ON_GOLD if won else theme.GREEN if change > 0 else theme.RED if change else theme.MUTED
    return [
        line(_arrow(change), 12, ink, bold=True, grow=1, text_align=ft.TextAlign.RIGHT),
        line(rating_figure(rating), 12, theme.ON_GOLD if won else theme.MUTED, grow=1, text_align=ft.TextAlign.RIGHT),
    ]


def ratings_line(match: Match, result_effects: ResultEffects | None) -> str:
    """For where the scoreboard has the standings."""
    seated = [(match.players[seat], shortened(match.names)[seat]) for seat in match.standings.order]
    moved = [
        (name, result_effects.ratings[p.id]) for p, name in seated if result_effects and p.id in result_effects.ratings
    ]
    figures = scores(
        (name for name, _moved in moved), (f"{rating_figure(new)}\u00a0{_arrow(by)}" for _name, (new, by) in moved)
    )
    return _("{title}: {figures}", title=_("Rating"), figures=figures) if moved else ""


def remark(match: Match, result_effects: ResultEffects | None) -> str:
    names = {player.id: name for player, name in zip(match.everyone, shortened(match.everyones_names, 16), strict=True)}
    return remark_said(result_effects.remark, names, match.game) if result_effects and result_effects.remark else ""


def story(match: Match) -> str:
    return panel_for(match.game).story(
        [each.tallies for each in player_results(match)], shortened(match.everyones_names, 16)
    )
