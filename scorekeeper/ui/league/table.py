"""The league table, and what goes around it: the champion, the course of the ratings and the records."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.i18n.figures import dotted, grouped, percent, spoken
from scorekeeper.i18n.league import in_a_row, mean_place, rating_figure, tally_said
from scorekeeper.i18n.locale import _, n_
from scorekeeper.league.rating import FIRST_RATING
from scorekeeper.league.table import Column, LeagueRow
from scorekeeper.match.players import Player
from scorekeeper.services.league import RatingHistory
from scorekeeper.ui import theme
from scorekeeper.ui.widgets.basics import (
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

SHOWN = 100
LINES = 6
WIDE = 560
RIGHT = ft.TextAlign.RIGHT
Sort = Callable[[Column], object]


def _names() -> dict[Column, str]:
    return {
        "name": _("Player"),
        "played": _("Played"),
        "won": _("Won"),
        "rate": _("Win rate"),
        "place": _("Mean place"),
        "streak": _("Streak"),
        "rating": _("Rating"),
    }


def _widths(width: float) -> dict[Column, float]:
    """A phone has three columns, and the rest under each name."""
    if width >= WIDE:
        return dict.fromkeys(("played", "won", "rate", "place", "streak", "rating"), 66)
    least: dict[Column, float] = {"played": theme.TOUCH, "won": theme.TOUCH, "rating": 64}
    return {key: max(room, text_width(_names()[key], True) * 12 + 7) for key, room in least.items()}


def league_table(
    rows: Sequence[LeagueRow],
    width: float,
    order: Column,
    sort: Sort | None = None,
    open_page: Callable[[Player], object] | None = None,
) -> ft.Control:
    """With no `sort` it is for a picture, and has nothing to tap."""
    widths = _widths(width)
    room = width - 20 - 58 - sum(widths.values())
    names = names_within(tuple(each.tally.player.name for each in rows[:SHOWN]), 16, room)
    lines = [_headings(widths, order, sort)]
    for each, name in zip(rows, names, strict=False):
        player, face = (
            each.tally.player,
            named(tally_said(each.tally, each.rating), _row(each, name, room, widths, order)),
        )
        label = _("{name}’s record", name=player.name)
        lines.append(ft.Stack([face, cover(label, partial(open_page, player))]) if open_page else face)
    if (more := len(rows) - SHOWN) > 0:
        lines.append(text(n_("And {count} more player.", "And {count} more players.", more), 13, theme.MUTED))
    return card(*lines, spacing=0, padding=ft.Padding(8, 0, 12, 6))


def other_orders(width: float, order: Column, sort: Sort) -> ft.Control | None:
    """For the columns that have no heading to tap."""
    others = {key: name for key, name in _names().items() if key != "name" and key not in _widths(width)}
    offers = [
        chip(name, partial(sort, key), key == order, label=_("Sort by {column}", column=name))
        for key, name in others.items()
    ]
    return (
        chips([ft.Icon(ft.Icons.SORT, color=theme.MUTED, size=20, margin=ft.Margin(4, 12, 0, 0)), *offers])
        if offers
        else None
    )


def _headings(widths: dict[Column, float], order: Column, sort: Sort | None) -> ft.Control:
    cells = []
    for key, name in _names().items():
        if key != "name" and key not in widths:
            continue
        is_name, ink = key == "name", theme.ACCENT if key == order else theme.MUTED
        face = squeezed(
            name, 12, widths.get(key, 99) - 4, ink, bold=key == order, text_align=None if is_name else RIGHT
        )
        side, expand = (ft.Alignment.CENTER_LEFT, 1) if is_name else (ft.Alignment.CENTER_RIGHT, None)
        box: dict[str, Any] = {
            "width": widths.get(key),
            "alignment": side,
            "padding": ft.Padding.only(left=58 * is_name),
        }
        if sort:
            label = _("Sort by {column}", column=name)
            cells.append(
                tappable(
                    label, face, partial(sort, key), selected=key == order, expand=expand, height=theme.TOUCH, **box
                )
            )
        else:
            cells.append(ft.Container(face, expand=expand, height=34, **box))
    return row(cells, 0)


def _row(each: LeagueRow, name: str, room: float, widths: dict[Column, float], order: Column) -> ft.Control:
    tally, is_narrow = each.tally, "rate" not in widths
    figures: dict[Column, str] = {
        "played": grouped(tally.played),
        "won": grouped(tally.won),
        "rate": percent(tally.win_rate),
        "place": mean_place(tally),
        "streak": str(tally.streak or "–"),
        "rating": rating_figure(each.rating),
    }
    more = dotted(figures["rate"], _("place {place}", place=figures["place"])) if is_narrow else ""
    streak = in_a_row(tally.streak) if is_narrow else ""
    who = [
        line(name, 16, bold=True, grow=1),
        line(_("Guest"), 12, theme.MUTED, grow=1) if tally.player.guest else None,
        squeezed(more, 12, room, theme.MUTED) if more else None,
        squeezed(streak, 12, room, theme.GREEN) if streak else None,
    ]
    cells = [
        line(str(each.place), 12, theme.MUTED, grow=1, width=20, text_align=CENTRED),
        avatar(tally.player.name, each.colour, 32),
        column(who, 0, expand=True, tight=True, margin=ft.Margin(6, 6, 0, 6)),
        *(
            squeezed(figures[key], 16, width - 4, bold=key == order, width=width, text_align=RIGHT)
            for key, width in widths.items()
        ),
    ]
    return row(cells, 0) if is_narrow else row(cells, 0, height=52)


def champion_card(words: str, detail: str) -> ft.Control:
    lines = column([text(words, 18, theme.ON_GOLD, bold=True), text(detail, 13, theme.ON_GOLD)], 0, expand=True)
    face = row([ft.Icon(ft.Icons.EMOJI_EVENTS, size=40, color=theme.ON_GOLD), lines], 12)
    return named(spoken(words, detail), ft.Container(face, bgcolor=theme.GOLD, border_radius=theme.RADIUS, padding=12))


def course_chart(course: RatingHistory, players: Sequence[tuple[Player, int]], width: float) -> ft.Control | None:
    """Of the first few of these players, each with their colour."""
    players = [(player, colour) for player, colour in players if player.id in course[-1][1]][:LINES]
    if not players:
        return None

    def values(player: str) -> tuple[int | None, ...]:
        """A newcomer's line begins at the step before their first result."""
        ahead = [*course[1:], course[-1]]
        return tuple(
            now[player].figure if player in now else FIRST_RATING if player in then else None
            for (_step, now), (_next, then) in zip(course, ahead, strict=True)
        )

    lines = Curves(
        tuple(step for step, _ratings in course),
        tuple(values(player.id) for player, _colour in players),
        tuple(player.name for player, _colour in players),
        tuple(colour for _player, colour in players),
        _("Chart of the rating"),
        base=FIRST_RATING,
    )
    return card(apart(text(_("Rating, match by match"), 13, theme.MUTED)), Chart(lines, width - 28, 170))


def records_card(records: Sequence[tuple[str, str, str]]) -> ft.Control | None:
    def one(name: str, holders: str, figure: str) -> ft.Control:
        words = column([text(holders, 15, bold=True), text(name, 12, theme.MUTED)], 0, expand=True)
        said = _("{title}: {figures}", title=name, figures=_("{name} {score}", name=holders, score=figure))
        return named(said, row([words, line(figure, 22, theme.ACCENT, bold=True)]))

    title = ft.Semantics(content=text(_("Records"), 13, theme.MUTED), header=True, container=True)
    return card(title, *(one(*record) for record in records)) if records else None
