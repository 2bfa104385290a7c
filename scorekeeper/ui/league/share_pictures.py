"""A result, an evening, a league or a record, as the parts of a picture.

A picture is captured at three times its size, and a browser fails on one that is very tall. So its lists are short.
"""

from collections.abc import Sequence
from datetime import datetime

import flet as ft

from scorekeeper.i18n.figures import day, dotted
from scorekeeper.i18n.league import column_figure, column_names, earlier_matches, leavers, more_players, tally_said
from scorekeeper.i18n.matches import goal, how_it_went, why
from scorekeeper.league.rating import ResultEffects
from scorekeeper.league.statistics import Evening
from scorekeeper.league.table import Column, LeagueRow
from scorekeeper.match.match import Match
from scorekeeper.store.listing import Summary
from scorekeeper.ui import theme
from scorekeeper.ui.entry.result import remark, standings_list, story, winner_banner
from scorekeeper.ui.history.evening import tally_card
from scorekeeper.ui.history.summary import summary_face, summary_said
from scorekeeper.ui.league.share_page import picture_width
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, apart, card, column, emblem, named, row, squeezed, text
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.measure import text_width

MOST_ROWS = 12
MOST_MATCHES = 6
DISC = 28
RIGHT = ft.TextAlign.RIGHT


def title_part(words: str, detail: str = "") -> ft.Control:
    lines = [
        text(words, 18, theme.ACCENT, bold=True, text_align=CENTRED),
        text(detail, 13, theme.MUTED, text_align=CENTRED) if detail else None,
    ]
    return apart(column(lines, 0))


def champion_part(title: str, champions: str) -> ft.Control:
    lines = [
        ft.Container(emblem("goat", 96), alignment=CENTRE, margin=ft.Margin.only(bottom=10)),
        apart(text(title, 15, theme.MUTED, text_align=CENTRED)),
        apart(text(champions, 26, theme.ACCENT, bold=True, text_align=CENTRED)),
    ]
    return column(lines, 0, margin=ft.Margin(0, 8, 0, 10))


def awards_part(awards: Sequence[str]) -> ft.Control | None:
    return card(*(apart(text(award, 14)) for award in awards), spacing=4, padding=12) if awards else None


def result_parts(match: Match, began: datetime | None, effects: ResultEffects | None) -> list[ft.Control | None]:
    title = dotted(goal(match), day(began) if began else "")
    notes = [*leavers(match), remark(match, effects), story(match), dotted(how_it_went(match), why(match)), match.note]
    return [
        text(title, 15, theme.MUTED, bold=True, text_align=CENTRED),
        winner_banner(match, 72),
        standings_list(match, 40, picture_width()),
        *(text(note, 12, theme.MUTED, text_align=CENTRED) for note in notes if note),
    ]


def tally_part(evening: Evening) -> ft.Control:
    return tally_card(evening, MOST_ROWS, picture_width(), is_tonight=True, wraps_names=True)


def matches_part(matches: Sequence[Summary], count: int) -> ft.Control | None:
    """Draw the last few of these matches, and say how many of `count` that leaves out."""
    shown = matches[-MOST_MATCHES:]
    if not shown:
        return None
    left_out = earlier_matches(count - len(shown))
    faces = [named(summary_said(match), summary_face(match)) for match in shown]
    return card(apart(text(left_out, 12, theme.MUTED)) if left_out else None, *faces, padding=12)


def table_part(rows: Sequence[LeagueRow], order: Column) -> ft.Control:
    """Draw a table with the figures that it is ordered by. However it is sorted, its leaders are in it."""
    leaders_first = sorted(rows, key=lambda each: each.place != 1)[:MOST_ROWS]
    shown = [each for each in rows if each in leaders_first]
    names = column_names()
    widths = {}
    for key in _columns(shown, order):
        longest_word = max(text_width(word) for word in names[key].split())
        longest_figure = max(text_width(column_figure(each, key), bold=True) for each in shown)
        widths[key] = max(12 * min(longest_word, 5.5), 16 * longest_figure) + 10
    headings = [
        squeezed(names[key], 12, width - 4, theme.MUTED, width=width, text_align=RIGHT) for key, width in widths.items()
    ]
    lines: list[ft.Control] = [
        row(headings, 0, alignment=ft.MainAxisAlignment.END, vertical_alignment=ft.CrossAxisAlignment.END)
    ]
    lines += [_table_row(each, widths, order) for each in shown]
    if len(rows) > len(shown):
        lines.append(apart(text(more_players(len(rows) - len(shown)), 12, theme.MUTED)))
    return card(*lines, spacing=10, padding=12)


def _columns(rows: Sequence[LeagueRow], order: Column) -> list[Column]:
    if order not in ("name", "won", "played"):
        return ["won", "played", order]
    wins = [each.tally.won for each in rows]
    has_tie_on_wins = len(set(wins)) < len(wins)
    return ["won", "played", "place"] if has_tie_on_wins else ["won", "played"]


def _table_row(each: LeagueRow, widths: dict[Column, float], order: Column) -> ft.Control:
    name = each.tally.player.name
    room = picture_width() - 24 - DISC - 8 - sum(widths.values())
    cells = [
        avatar(name, each.colour, DISC, margin=ft.Margin.only(right=8)),
        squeezed(name, 16, room, bold=True, lines=6, width=room),
        *(
            squeezed(column_figure(each, key), 16, width - 4, bold=key == order, width=width, text_align=RIGHT)
            for key, width in widths.items()
        ),
    ]
    return named(tally_said(each.tally, each.rating), row(cells, 0))
