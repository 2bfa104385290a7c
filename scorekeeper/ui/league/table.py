"""The league table, and what goes around it: the champion, the chart of the ratings and the records."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import dotted, percent, spoken
from scorekeeper.i18n.league import (
    RecordSaid,
    champions_said,
    champions_wins,
    column_figure,
    column_names,
    in_a_row,
    mean_place,
    more_players,
    tally_said,
)
from scorekeeper.i18n.locale import _
from scorekeeper.league.rating import FIRST_RATING
from scorekeeper.league.statistics import Tally
from scorekeeper.league.table import Column, LeagueRow
from scorekeeper.match.players import Player
from scorekeeper.services.league import RatingHistory
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    apart,
    card,
    chip,
    chips,
    column,
    cover,
    line,
    named,
    row,
    squeezed,
    tappable,
    text,
)
from scorekeeper.ui.widgets.chart import Chart, Curves
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.measure import names_within, text_width

MOST_ROWS = 100
MOST_CURVES = 6
ALL_COLUMNS_FROM = 600
NAME_INDENT = 58
"""The width of the place, the disc and the gap before a name."""
RIGHT = ft.TextAlign.RIGHT
Sort = Callable[[Column], object]


def _column_widths(width: float) -> dict[Column, float]:
    """Choose the columns of figures. A phone has three, and the rest under each name."""
    if width >= ALL_COLUMNS_FROM:
        return dict.fromkeys(("played", "won", "rate", "place", "streak", "rating"), 66)
    least: dict[Column, float] = {"played": theme.TOUCH, "won": theme.TOUCH, "rating": 64}
    names = column_names()
    return {key: max(room, text_width(names[key], bold=True) * 12 + 7) for key, room in least.items()}


def league_table(
    rows: Sequence[LeagueRow], width: float, order: Column, sort: Sort, open_page: Callable[[Player], object]
) -> ft.Control:
    widths = _column_widths(width)
    room = width - 20 - NAME_INDENT
    shown = rows[:MOST_ROWS]
    names = names_within(tuple(each.tally.player.name for each in shown), 16, room - sum(widths.values()))
    lines = [_headings(widths, order, sort)]
    for each, name in zip(shown, names, strict=True):
        player = each.tally.player
        face = named(tally_said(each.tally, each.rating), _row(each, name, room, widths, order))
        lines.append(ft.Stack([face, cover(_("{name}’s record", name=player.name), partial(open_page, player))]))
    if len(rows) > len(shown):
        lines.append(text(more_players(len(rows) - len(shown)), 13, theme.MUTED))
    return card(*lines, spacing=0, padding=ft.Padding(8, 0, 12, 6))


def other_orders(width: float, order: Column, sort: Sort) -> ft.Control | None:
    """Offer to sort by the columns that have no heading to tap."""
    with_headings = {"name", *_column_widths(width)}
    offers = [
        chip(name, partial(sort, key), key == order, label=_("Sort by {column}", column=name))
        for key, name in column_names().items()
        if key not in with_headings
    ]
    if not offers:
        return None
    return chips([ft.Icon(ft.Icons.SORT, color=theme.MUTED, size=20, margin=ft.Margin(4, 12, 0, 0)), *offers])


def _headings(widths: dict[Column, float], order: Column, sort: Sort) -> ft.Control:
    names = column_names()

    def heading(key: Column, room: float, align: ft.TextAlign) -> Callable[..., ft.Control]:
        is_chosen = key == order
        ink = theme.ACCENT if is_chosen else theme.MUTED
        face = squeezed(names[key], 12, room - 4, ink, bold=is_chosen, text_align=align)
        label = _("Sort by {column}", column=names[key])
        return partial(tappable, label, face, partial(sort, key), selected=is_chosen, height=theme.TOUCH)

    indent = ft.Padding.only(left=NAME_INDENT)
    cells = [heading("name", 99, ft.TextAlign.LEFT)(expand=1, alignment=ft.Alignment.CENTER_LEFT, padding=indent)]
    for key, width in widths.items():
        cells.append(heading(key, width, RIGHT)(width=width, alignment=ft.Alignment.CENTER_RIGHT))
    return row(cells, 0)


def _row(each: LeagueRow, name: str, room: float, widths: dict[Column, float], order: Column) -> ft.Control:
    """Draw one player. `room` is the width from their name to the right edge."""
    tally = each.tally
    figures = [
        squeezed(column_figure(each, key), 16, width - 4, bold=key == order, width=width, text_align=RIGHT)
        for key, width in widths.items()
    ]
    notes = [_("Guest")] if tally.player.guest else []
    if "rate" not in widths:
        notes += [
            _("wins {rate}", rate=percent(tally.win_rate)),
            _("average finish {place}", place=mean_place(tally)),
            in_a_row(tally.streak),
        ]
    lines = [
        row([line(name, 16, bold=True, grow=1, expand=True), *figures], 0),
        squeezed(dotted(*notes), 12, room, theme.MUTED) if notes else None,
    ]
    cells = [
        line(str(each.place), 12, theme.MUTED, grow=1, width=20, text_align=CENTRED),
        avatar(tally.player.name, each.colour, 32, margin=ft.Margin.symmetric(vertical=10)),
        column(lines, 0, expand=True, tight=True, margin=ft.Margin(6, 6, 0, 6)),
    ]
    return row(cells, 0)


def champion_card(champions: Sequence[Tally], year: int, share: Action | None = None) -> ft.Control:
    words = champions_said(champions, year)
    detail = champions_wins(champions)
    lines = column([text(words, 18, theme.ON_GOLD, bold=True), text(detail, 13, theme.ON_GOLD)], 0, expand=True)
    face = row([ft.Icon(ft.Icons.EMOJI_EVENTS, size=40, color=theme.ON_GOLD), lines], 12)
    parts = [named(spoken(words, detail), face)]
    if share:
        label = _("Share the year")
        inside = row(
            [ft.Icon(ft.Icons.IOS_SHARE, size=18, color=theme.ON_GOLD), line(label, 16, theme.ON_GOLD, bold=True)],
            tight=True,
        )
        edge = ft.Border.all(1, theme.ON_GOLD)
        parts.append(
            tappable(label, inside, share, height=theme.TOUCH, alignment=CENTRE, border=edge, border_radius=22)
        )
    return card(*parts, bgcolor=theme.GOLD, padding=12)


def rating_chart(history: RatingHistory, players: Sequence[tuple[Player, int]], width: float) -> ft.Control | None:
    """Chart the ratings of the first few of these players, each in their colour."""
    _count, latest = history[-1]
    players = [(player, colour) for player, colour in players if player.id in latest][:MOST_CURVES]
    if not players:
        return None
    curves = Curves(
        tuple(step for step, _ratings in history),
        tuple(_curve(history, player.id) for player, _colour in players),
        tuple(player.name for player, _colour in players),
        tuple(colour for _player, colour in players),
        _("Chart of the rating"),
        base=FIRST_RATING,
    )
    return card(apart(text(_("Rating, match by match"), 13, theme.MUTED)), Chart(curves, width - 28, 170))


def _curve(history: RatingHistory, player_id: str) -> tuple[int | None, ...]:
    """List a player's rating at each step. A newcomer's curve begins at the step before their first result."""
    figures = [ratings[player_id].figure if player_id in ratings else None for _step, ratings in history]
    steps_before = figures.count(None)
    if steps_before:
        figures[steps_before - 1] = FIRST_RATING
    return tuple(figures)


def footnote(words: str) -> ft.Control:
    return apart(text(words, 13, theme.MUTED, margin=ft.Margin.symmetric(horizontal=6)))


def records_card(records: Sequence[RecordSaid]) -> ft.Control | None:
    def one(record: RecordSaid) -> ft.Control:
        words = column([text(record.holders, 15, bold=True), text(record.title, 12, theme.MUTED)], 0, expand=True)
        figures = _("{name} {score}", name=record.holders, score=record.figure)
        said = _("{title}: {figures}", title=record.title, figures=figures)
        return named(said, row([words, line(record.figure, 22, theme.ACCENT, bold=True)]))

    title = ft.Semantics(content=text(_("Records"), 13, theme.MUTED), header=True, container=True)
    return card(title, *map(one, records)) if records else None
