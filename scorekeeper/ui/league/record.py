"""One player's figures, and how they stand against each of the others."""

from collections.abc import Mapping
from typing import Any

import flet as ft

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import dotted, grouped, percent, series, tenths
from scorekeeper.i18n.league import in_a_row, rating_figure, rating_said
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import direction
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.league.statistics import Career, HeadToHead
from scorekeeper.league.table import Rating
from scorekeeper.match.players import Player
from scorekeeper.ui import theme
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import CENTRED, apart, card, column, ground, line, named, row, squeezed, text
from scorekeeper.ui.widgets.chart import Chart, Curves
from scorekeeper.ui.widgets.keys import grid
from scorekeeper.ui.widgets.marks import avatar

MOST_RIVALS = 12


def headline_figures(career: Career) -> dict[str, str]:
    return {
        _("Played"): grouped(career.matches),
        _("Won"): grouped(career.wins),
        _("Win rate"): percent(career.wins / career.matches) if career.matches else "",
        _("Average finish"): tenths(career.mean_place) if career.mean_place else "",
    }


def _figure(name: str, shown: str, size: float, room: float, **box: Any) -> ft.Control:
    lines = [
        squeezed(shown or "–", size, room, bold=True, text_align=CENTRED),
        squeezed(name, 12, room, theme.MUTED, text_align=CENTRED),
    ]
    face = ft.Container(column(lines, 0), **box)
    return named(_("{title}: {figures}", title=name, figures=shown or _("none")), face, expand=1)


def headline_card(player: Player, career: Career, rating: Rating | None, width: float) -> ft.Control:
    streak = in_a_row(career.streak)
    words = [line(rating_figure(rating), 32, bold=True), line(_("Rating"), 12, theme.MUTED)]
    top = [
        avatar(player.name, player.colour, 56),
        column(words, 0, expand=True),
        line(streak, 15, theme.GREEN, bold=True),
    ]
    said = series(filter(None, [player.name, rating and rating_said(rating), streak]))
    figures = [_figure(name, shown, 24, (width - 28) / 4 - 4) for name, shown in headline_figures(career).items()]
    return card(named(said, row(top, 12)), row(figures, 0, vertical_alignment=ft.CrossAxisAlignment.START), spacing=12)


def details(game: AnyGame, career: Career, width: float) -> ft.Control:
    rounds = (career.rounds, career.average, career.best_round, career.worst_round)
    figures: dict[str, float | None] = {
        **dict(zip(rounds_of(game).figures(), rounds, strict=True)),
        _("Best total"): career.best_total,
        _("Worst total"): career.worst_total,
        _("Most wins in a row"): career.longest,
        _("Shared wins"): career.shared_wins,
        **{name: career.tallies[key] for key, name in panel_for(game).tally_names().items() if key in career.tallies},
    }
    across = 4 if width > 540 else 3
    box = {"padding": ft.Padding(2, 8, 2, 0), **ground()}
    cells = [_figure(name, _written(figure), 20, width / across - 10, **box) for name, figure in figures.items()]
    return grid(cells, across, 66)


def _written(figure: float | None) -> str:
    if figure is None:
        return ""
    return grouped(figure) if isinstance(figure, int) else tenths(figure)


def form_card(player: Player, game: AnyGame, career: Career, width: float) -> ft.Control | None:
    if len(career.form) < 2:
        return None
    values = tuple(round(average, 1) for average in career.form)
    lines = Curves(tuple(range(1, len(values) + 1)), (values,), (_("latest"),), (player.colour,), _("Chart of form"))
    caption = apart(text(dotted(rounds_of(game).form(), direction(game)), 13, theme.MUTED))
    return card(caption, Chart(lines, width - 28, 150))


def head_to_heads(career: Career, people: Mapping[str, Player]) -> list[tuple[Player, HeadToHead]]:
    """List a player's rivals, those met most often first."""
    met = [(people[rival], tally) for rival, tally in career.rivals.items() if rival in people]
    return sorted(met, key=lambda pair: (-pair[1].matches, pair[0].name))[:MOST_RIVALS]


def head_to_head_said(rival: Player, tally: HeadToHead) -> str:
    return _("Against {name}: {tally}", name=rival.name, tally=_counts(tally))


def _counts(tally: HeadToHead) -> str:
    return _(
        "{ahead} ahead · {level} level · {behind} behind", ahead=tally.ahead, level=tally.level, behind=tally.behind
    )


def head_to_head_card(player: Player, career: Career, people: Mapping[str, Player]) -> ft.Control | None:
    rows = []
    for rival, tally in head_to_heads(career, people):
        share = (tally.ahead + tally.level / 2) / tally.matches
        bar = ft.ProgressBar(share, bar_height=6, color=theme.SEATS[player.colour], bgcolor=theme.WELL, border_radius=3)
        top = row([line(rival.name, 15, bold=True, expand=True), line(f"{tally.ahead}–{tally.behind}", 15, bold=True)])
        lines = column([top, bar, text(_counts(tally), 12, theme.MUTED)], 3, expand=True)
        rows.append(named(head_to_head_said(rival, tally), row([avatar(rival.name, rival.colour), lines], 10)))
    title = ft.Semantics(content=text(_("Head to head"), 13, theme.MUTED), header=True, container=True)
    meaning = _("How often {name} finished ahead of each player, level or behind.", name=player.name)
    return card(column([title, apart(text(meaning, 12, theme.MUTED))], 2), *rows, spacing=10) if rows else None
