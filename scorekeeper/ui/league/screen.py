"""The league: who has won most, and who is best, on any evening, in any year or ever."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.league import provisional_meaning, rating_meaning, records
from scorekeeper.i18n.locale import _, n_
from scorekeeper.league.table import Column, LeagueRow, leaders
from scorekeeper.services.league import LeagueTable, RatingHistory
from scorekeeper.ui.group.status import behind_line
from scorekeeper.ui.league.columns import GAP, WIDEST_PAGE, page_width, side_by_side
from scorekeeper.ui.league.period import (
    Selection,
    change_choice,
    filter_chips,
    open_player,
    open_players,
    selection_of,
    step_evening,
    use_league,
)
from scorekeeper.ui.league.table import champion_card, footnote, league_table, other_orders, rating_chart, records_card
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button, chip, icon_button
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import adding_up, empty_state, framed, header, scrolling

CHART_BESIDE_TABLE_FROM = 960
SHARES = (2, 1)
"""Of the width, for the table and for what is beside it."""


@component
def League(device: Device) -> ft.Control:
    selection = selection_of(device)
    table, ratings, rows = use_league(device, selection)
    go = device.navigator.go
    share = icon_button(ft.Icons.IOS_SHARE, share_title(selection), partial(go, "/share") if rows else None)
    count = n_("{count} match", "{count} matches", table.results) if table and table.results else ""
    top = header(_("League"), dotted(selection.period_name, count), partial(go, selection.choice.back), share)
    last_evening = step_evening(device, selection, earlier=True) if selection.kind == "tonight" else None
    body = [
        behind_line(device),
        *filter_chips(device, selection, *_guests_chip(device, selection, table)),
        *(_standings(device, selection, table, ratings, rows) if table and rows else [_nothing(selection, table)]),
        button(_("The last evening"), last_evening) if last_evening else None,
        button(_("All players"), partial(open_players, device), "quiet"),
    ]
    return framed(top, scrolling(body, 6), widest=WIDEST_PAGE)


def share_title(selection: Selection) -> str:
    return _("Share the evening") if selection.evening else _("Share the league")


def _guests_chip(device: Device, selection: Selection, table: LeagueTable | None) -> list[ft.Control]:
    are_listed = selection.choice.guests
    has_guests = table is not None and any(tally.player.guest for tally in table.tallies)
    if selection.is_one_evening or not (are_listed or has_guests):
        return []
    return [chip(_("Guests"), partial(change_choice, device, selection, guests=not are_listed), are_listed)]


def _standings(
    device: Device, selection: Selection, table: LeagueTable, ratings: RatingHistory | None, rows: Sequence[LeagueRow]
) -> list[ft.Control | None]:
    def sort_by(column: Column) -> None:
        change_choice(device, selection, order=column)

    is_split = page_width() >= CHART_BESIDE_TABLE_FROM
    table_width = chart_width = page_width()
    if is_split:
        table_width, chart_width = ((page_width() - GAP) * share / sum(SHARES) for share in SHARES)
    ranked = sorted(rows, key=lambda row: row.place)
    tallies = [row.tally for row in ranked]
    champions = leaders(tallies) if selection.is_past_year else []
    order = selection.choice.order
    main = [
        champion_card(champions, selection.year) if champions else None,
        league_table(rows, table_width, order, sort_by, partial(open_player, device, like=selection.choice)),
        other_orders(table_width, order, sort_by),
    ]
    players = [(row.tally.player, row.colour) for row in ranked]
    has_provisional = any(row.rating and row.rating.is_provisional for row in rows)
    beside = [
        rating_chart(ratings, players, chart_width) if ratings else adding_up(),
        footnote(rating_meaning()),
        footnote(provisional_meaning()) if has_provisional else None,
        records_card(records(tallies, table.games)),
    ]
    return [side_by_side(main, beside, SHARES)] if is_split else [*main, *beside]


def _nothing(selection: Selection, table: LeagueTable | None) -> ft.Control:
    if table is None:
        return adding_up()
    if table.tallies:
        return empty_state(_("Only guests played"), _("Tap Guests to see them."))
    if selection.kind == "all":
        return empty_state(_("No results yet"), _("Finish a match, or import old scores, and the league begins."))
    detail = _("No match was finished in this period. Matches with no date are under All time.")
    return empty_state(_("No results yet"), detail)
