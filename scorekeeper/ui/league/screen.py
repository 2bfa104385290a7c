"""The league: who has won most, and who is best, on any evening, in any year or ever."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.league import champions, provisional_meaning, rating_meaning, records
from scorekeeper.i18n.locale import _, n_
from scorekeeper.league.table import LeagueRow
from scorekeeper.services.league import LeagueTable, RatingHistory
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.league.period import Scope, change_view, filter_chips, scope_of, step, use_league
from scorekeeper.ui.league.table import champion_card, course_chart, league_table, other_orders, records_card
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import apart, button, chip, icon_button, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, adding_up, empty_state, framed, header, scrolling


@component
def League(device: Device) -> ft.Control:
    scope, go, show = scope_of(device), device.navigator.go, partial(change_view, device)
    table, course, rows = use_league(device, scope)
    has_guests = scope.viewing.guests or bool(table and len(table.tallies) > len(rows))
    guests = [chip(_("Guests"), partial(show, guests=not scope.viewing.guests), scope.viewing.guests)] * has_guests
    last = step(device, scope, "evening", earlier=True) if scope.kind == "tonight" else None
    label = _("Share the evening") if scope.evening else _("Share the league")
    share = icon_button(ft.Icons.IOS_SHARE, label, partial(go, "/share") if rows else None)
    count = n_("{count} match", "{count} matches", table.results) if table and table.results else ""
    top = header(_("League"), dotted(scope.when, count), partial(go, scope.viewing.back), share)
    body = league(scope, table, course, rows, show, go) if rows else [_nothing(scope, table)]
    foot = [_to(_("The last evening"), last), button(_("All players"), partial(go, "/players"), "quiet")]
    return framed(top, scrolling([*filter_chips(device, scope, *guests), *body, *foot], 6))


def _to(words: str, on_tap: Action | None) -> ft.Control | None:
    return button(words, on_tap) if on_tap else None


def league(
    scope: Scope,
    table: LeagueTable | None,
    course: RatingHistory | None,
    rows: Sequence[LeagueRow],
    show: Callable[..., object],
    go: Callable[[str], object],
) -> list[ft.Control | None]:
    width, order = min(display().size.width - 2 * GUTTER, READABLE), scope.viewing.order
    ranked = sorted(rows, key=lambda each: each.place)
    first = [each.tally for each in ranked if each.place == 1 and each.tally.won]
    champion = None
    if scope.is_past_year and first:
        wins = n_("{count} win", "{count} wins", first[0].won)
        champion = champion_card(champions([tally.player for tally in first], scope.year), wins)
    meaning = [rating_meaning(), *[provisional_meaning()] * any(r.rating and r.rating.is_provisional for r in rows)]
    lines = [(each.tally.player, each.colour) for each in ranked]
    return [
        champion,
        league_table(rows, width, order, lambda key: show(order=key), lambda player: go(f"/player/{player.id}")),
        other_orders(width, order, lambda key: show(order=key)),
        course_chart(course, lines, width) if course else adding_up(),
        *(apart(text(words, 13, theme.MUTED, margin=ft.Margin.symmetric(horizontal=6))) for words in meaning),
        records_card(records([each.tally for each in ranked], table.games)) if table else None,
    ]


def _nothing(scope: Scope, table: LeagueTable | None) -> ft.Control:
    if table is None:
        return adding_up()
    if table.tallies:
        return empty_state(_("Only guests played"), _("Guests are listed when you ask for them."))
    if scope.kind == "all":
        return empty_state(_("No results yet"), _("Finish a match, or import old scores, and the league begins."))
    return empty_state(_("No results yet"), _("No match was finished in this period. Undated ones count in all time."))
