"""The screens that send a result, an evening, a league or a record to the group."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.formats.bg_stats import bg_stats_link
from scorekeeper.formats.league_csv import league_csv
from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.league import awards, champions_headline, champions_wins, evening_title, evening_winners
from scorekeeper.i18n.locale import _, local, n_
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.rating import UNRATED
from scorekeeper.league.table import LeagueRow, leaders
from scorekeeper.services.league import LeagueTable
from scorekeeper.services.protocol import View
from scorekeeper.ui.entry.result import remark
from scorekeeper.ui.league.period import PlayerChoice, Selection, selection_of, use_career, use_league, use_ratings
from scorekeeper.ui.league.record import head_to_head_card, headline_card
from scorekeeper.ui.league.screen import share_title
from scorekeeper.ui.league.share_page import WIDEST, Shared, SharePage, csv_button, picture_width
from scorekeeper.ui.league.share_pictures import (
    awards_part,
    champion_part,
    matches_part,
    result_parts,
    table_part,
    tally_part,
    title_part,
)
from scorekeeper.ui.league.share_text import evening_text, lines_of, matches_text, record_text, result_text, table_text
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_result_effects
from scorekeeper.ui.widgets.basics import button
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import adding_up, empty_state, framed, header, scrolling

MOST_MATCHES_IN_TEXT = 60


@component
def ShareResult(device: Device, view: View) -> ft.Control:
    match = view.match
    effects = use_result_effects(device, view)
    evening = device.client.evening_of(match)
    began = evening[0] if evening else match.started_at
    buttons = []
    if view.tonight and view.tonight.results > 1:
        buttons.append(button(_("Share the evening"), partial(device.navigator.to, "evening")))
    if match.standings.winners:
        link = ft.OpenUrl(bg_stats_link(match, device.client.now()), target=ft.UrlTarget.BLANK)
        buttons.append(button(_("Log in BG Stats"), None, action=link))
    name = f"{match.game.id}-{local(began or device.client.now()):%Y-%m-%d}"
    shared = Shared(
        name, partial(result_parts, match, began, effects), result_text(match, began), remark(match, effects)
    )
    return SharePage(device, _("Share the result"), shared, buttons)


@component
def ShareEvening(device: Device, view: View | None = None) -> ft.Control:
    history = device.services.history
    evening = history.tonight(device.key)
    if not (evening and evening.results):
        nothing = empty_state(_("No results yet"), _("No match has been finished tonight."))
        return framed(header(_("Share the evening"), "", device.navigator.back), scrolling([nothing]))
    matches = history.results_of(device.key, evening, "", MOST_MATCHES_IN_TEXT)

    def picture() -> list[ft.Control | None]:
        return [
            title_part(evening_title(evening), evening_winners(evening.tallies)),
            tally_part(evening),
            matches_part(matches, evening.results),
        ]

    shared = Shared(f"evening-{local(evening.began):%Y-%m-%d}", picture, evening_text(evening, matches))
    return SharePage(device, _("Share the evening"), shared, [])


@component
def ShareLeague(device: Device) -> ft.Control:
    selection = selection_of(device)
    table, ratings, rows = use_league(device, selection)
    title = _("Share the year") if selection.is_past_year else share_title(selection)
    if not (table and ratings and rows):
        return _not_ready(device, title, is_empty=bool(table and ratings))
    share = _finished_year if selection.is_past_year else _period
    shared = share(device, selection, table, rows)
    return SharePage(device, title, shared, [csv_button(device, shared.name, league_csv(rows))])


def _group_name(device: Device) -> str:
    membership = device.host.membership
    return (membership.name or "") if membership else ""


def _finished_year(device: Device, selection: Selection, table: LeagueTable, rows: Sequence[LeagueRow]) -> Shared:
    tallies = [row.tally for row in sorted(rows, key=lambda row: row.place)]
    champions = leaders(tallies)
    if not champions:  # Guests won every match.
        return _period(device, selection, table, rows)
    goats = {}
    if selection.league in ("", "goat"):
        goats = device.services.history.goats_taken(device.key, selection.period)
    title = dotted(_group_name(device), str(selection.year), title_of(selection.game) if selection.game else "")
    headline = champions_headline(champions)
    two_awards = awards(tallies, table.games, goats)[:2]

    def picture() -> list[ft.Control | None]:
        return [champion_part(title, headline), table_part(rows, selection.choice.order), awards_part(two_awards)]

    words = lines_of(title, dotted(headline, champions_wins(champions)), table_text(rows), *two_awards)
    return Shared(f"league-{selection.year}", picture, words)


def _period(device: Device, selection: Selection, table: LeagueTable, rows: Sequence[LeagueRow]) -> Shared:
    when = str(selection.year) if selection.kind == "year" else "all"
    matches = []
    if selection.evening:
        when = f"{local(selection.evening.began):%Y-%m-%d}"
        history = device.services.history
        matches = history.results_of(device.key, selection.evening, selection.league, MOST_MATCHES_IN_TEXT)
    group = _group_name(device)

    def picture() -> list[ft.Control | None]:
        return [
            title_part(selection.title, dotted(group, n_("{count} match", "{count} matches", table.results))),
            table_part(rows, selection.choice.order),
            matches_part(matches, table.results),
        ]

    listed = matches_text(matches, table.results) if matches else ""
    return Shared(f"league-{when}", picture, lines_of(dotted(group, selection.title), table_text(rows), listed))


@component
def ShareRecord(device: Device, player_id: str) -> ft.Control:
    selection = selection_of(device, PlayerChoice)
    player = device.services.people.player(device.key, player_id)
    career = use_career(device, player, selection.game, selection.period)
    ratings = use_ratings(device, selection)
    if not (career and ratings and career.matches):
        return _not_ready(device, _("Share the record"), is_empty=bool(career and ratings))
    rating = ratings[-1][1].get(player.id, UNRATED)
    people = {each.id: each for each in device.services.people.everyone(device.key)}

    def picture() -> list[ft.Control | None]:
        return [
            title_part(player.name, selection.title),
            headline_card(player, career, rating, picture_width()),
            head_to_head_card(player, career, people),
        ]

    shared = Shared("record", picture, record_text(player, selection.title, career, rating, people))
    return SharePage(device, _("Share the record"), shared, [])


def _not_ready(device: Device, title: str, *, is_empty: bool) -> ft.Control:
    body = empty_state(_("No results yet"), "") if is_empty else adding_up()
    return framed(header(title, "", device.navigator.back), scrolling([body]), widest=WIDEST)
