"""The score sheet: every round with the cards behind it, a page at a time."""

from functools import partial
from typing import Any

import flet as ft

from scorekeeper.match.entries import Adjustment, CardRound
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import component, keyed, memoised
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.parts import total_label
from scorekeeper.ui.place import Place
from scorekeeper.ui.screens.menu import menu_button, undo_button
from scorekeeper.ui.widgets.basics import button, card, column, fitted, line, named, row, span, tappable, text
from scorekeeper.ui.widgets.chart import Chart, race_of
from scorekeeper.ui.widgets.frames import GUTTER, empty_state, framed, header, pager, scrolling
from scorekeeper.ui.widgets.summaries import resume
from scorekeeper.words.matches import day, entry_name, headline
from scorekeeper.words.sentences import plain, signed

PAGE = 15
WIDEST = 760
NUMBER = 30
CENTRED = ft.TextAlign.CENTER


@component
def Sheet(place: Place) -> ft.Control:
    device, match = place.device, place.match
    page, turn_to = ft.use_state(0)
    page = min(page, max(0, len(match.entries) - 1) // PAGE)
    end = len(match.entries) - page * PAGE
    start = max(0, end - PAGE)
    route = place.route if place.may_score else None
    rows = [keyed(index, _Line(device, route, index, *_line_of(match, index))) for index in range(start, end)]
    width = min(device.size.width - 2 * GUTTER, WIDEST)
    hint = f"{panel_for(match.game).legend} {'Tap a row to change or delete it.' if route else ''}"
    body = [
        pager(page, start > 0, turn_to, ("Later rounds", "Earlier rounds")),
        *rows,
        text(hint, 13, theme.MUTED, margin=4) if rows else empty_state("No rounds yet", "Saved rounds appear here."),
        card(Chart(race_of(match), width - 28, 190)) if match.standings.played else None,
    ]
    from_history = place.route.startswith("/match")
    foot = None
    if from_history and place.snapshot.entering:
        foot = button("Resume", partial(resume, device, match.id), "main", height=48)
    elif from_history:
        foot = button("Result", place.back, height=48)
    top = header(
        "Score sheet",
        f"{headline(match)} · {day(match.started_at)}",
        partial(device.go, "/history") if from_history else place.back,
        *([undo_button(place), menu_button(place)] if place.may_score else []),
    )
    return framed(device, column([top, _Totals(match)], 0), scrolling(body, 4, key=f"page {page}"), foot, WIDEST)


@memoised
def _Totals(match: Match) -> ft.Control:
    cells = [
        named(
            total_label(name, total, None),
            column(
                [
                    line(name, 13, theme.SEATS[seat], bold=True, text_align=CENTRED),
                    line(
                        plain(total), 20 if match.seats < 6 and abs(total) < 1000 else 16, bold=True, text_align=CENTRED
                    ),
                ],
                0,
            ),
            expand=True,
        )
        for seat, (name, total) in enumerate(zip(match.names, match.standings.totals, strict=True))
    ]
    return ft.Container(row([ft.Container(width=NUMBER), *cells], 2), padding=ft.Padding.symmetric(horizontal=4))


def _line_of(match: Match, index: int) -> tuple[str, str, tuple[tuple[str, str], ...], str, bool]:
    """A row's name for a screen reader, its number, each score with its cards, a remark, and whether it counts."""
    entry, scores, counts = match.entries[index], match.standings.scores[index], index < match.standings.counted
    piles = [""] * match.seats
    if isinstance(entry, Adjustment):
        number, shown, remarks = "±", list(map(signed, scores)), [entry.note or "Adjustment"]
    else:
        number, shown, remarks = (
            str(match.places[index]["round"]),
            list(map(plain, scores)),
            ["Tie-break"] * entry.tiebreak,
        )
        if isinstance(entry, CardRound):
            piles = [panel_for(match.game).pile(entry.cards, match.rules, seat) for seat in range(match.seats)]
        else:
            remarks.append(
                "Points only: no possible round scores this" if match.is_impossible(entry) else "Points only"
            )
    remark = " · ".join(remarks + ["Not counted"] * (not counts))
    spoken = ", ".join(
        f"{name} {score} {pile}".strip() for name, score, pile in zip(match.names, scores, piles, strict=True)
    )
    return (
        f"{entry_name(match, index)}: {spoken}. {remark}",
        number,
        tuple(zip(shown, piles, strict=True)),
        remark,
        counts,
    )


@memoised
def _Line(
    device: Device,
    route: str | None,
    index: int,
    label: str,
    number: str,
    cells: tuple[tuple[str, str], ...],
    remark: str,
    counts: bool,
) -> ft.Control:
    ink, style = theme.INK if counts else theme.MUTED, ft.TextStyle(height=1.25, letter_spacing=0)
    scores = [
        text(
            score,
            fitted(16),
            ink,
            bold=counts,
            spans=[span(f"\n{pile}", theme.MUTED, size=11)] if pile else None,
            text_align=CENTRED,
            style=style,
            expand=True,
        )
        for score, pile in cells
    ]
    numbered = [
        line(number, 13, theme.MUTED, width=NUMBER, text_align=CENTRED, grow=1, margin=ft.Margin.only(top=3)),
        *scores,
    ]
    face: ft.Control = row(numbered, 2, vertical_alignment=ft.CrossAxisAlignment.START)
    if remark:
        face = column([face, text(remark, 12, theme.ACCENT, margin=ft.Margin.only(left=10))], 0)
    has_two_lines = remark or any(pile for _, pile in cells)
    box: dict[str, Any] = {
        "bgcolor": theme.CARD if counts else theme.WELL,
        "padding": ft.Padding.symmetric(vertical=6 if has_two_lines else 12, horizontal=4),
    }
    if route is None:
        return named(label, ft.Container(face, border_radius=12, **box))
    return tappable(label, face, partial(device.go, f"{route}/entry/{index + 1}"), **box)
