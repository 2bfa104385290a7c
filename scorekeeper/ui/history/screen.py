"""Past matches, by month and evening; and those unfinished or deleted."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import groupby, islice

import flet as ft

from scorekeeper.i18n.calendar import month_name, month_of
from scorekeeper.i18n.figures import shortened
from scorekeeper.i18n.locale import _, current
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.statistics import Evening
from scorekeeper.services.commands import DeleteMatch
from scorekeeper.store.listing import Filter, Period, Summary, up_to
from scorekeeper.ui.display import Action
from scorekeeper.ui.history.evening import evening_card, summary_row
from scorekeeper.ui.league.period import HistoryChoice, game_chip, game_of, look_at
from scorekeeper.ui.shell import requests as orders
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import choose_player
from scorekeeper.ui.shell.hooks import use_result
from scorekeeper.ui.widgets.basics import button, chip, chips, heading
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import dialog, empty_state, framed, header, pager, scrolling
from scorekeeper.ui.widgets.measure import text_width
from scorekeeper.ui.widgets.stepper import drop_down, stepper

PAGE = 10
"""Matches. It is also a screenful, which History draws before the rest of a month."""
MONTH_PAGE = 100
Month = date | None
"""None for the undated matches."""


@component
def History(device: Device) -> ft.Control:
    services, key, zone = device.services, device.key, current().zone
    shown = device.memory.recall(HistoryChoice) or HistoryChoice()
    player = services.people.find(key, shown.player) if shown.player else None
    game = game_of(device, shown.league) if shown.league else None
    wanted = Filter(game.league if game else None, player.id if player else None)

    def show(**changes: object) -> None:
        device.navigator.close()
        device.memory.keep(shown.model_copy(update={"page": 0, **changes}))

    def turn_to(month: Month) -> None:
        show(month=month or date.min)

    def nearest(period: Period, *, rising: bool = False) -> list[Month]:
        found = services.history.months(key, replace(wanted, period=period), zone, rising=rising)
        return list(islice(found, 1))

    # The month chosen, or else the nearest that has such a match. Time to come is shown only on request.
    until = services.history.month(None if shown.month == date.min else shown.month, zone).until
    here = nearest(Period(until=until) if shown.month else up_to(services.now().timestamp())) or nearest(
        Period(), rising=True
    )
    month = here[0] if here else None
    period = services.history.month(month, zone)
    is_whole = use_result(device, partial(asyncio.sleep, 0, True), (wanted, month, shown.page), delay=0.3)
    limit, offset = MONTH_PAGE if is_whole else PAGE, shown.page * MONTH_PAGE
    within = replace(wanted, period=period)
    evenings = services.history.by_evening(key, within, limit, offset)
    has_more = bool(is_whole and services.history.matches(key, within, 1, offset + limit))
    earlier, later = nearest(Period(until=period.since)), nearest(Period(period.until), rising=True)

    def pick_month() -> ft.Control:
        return dialog(
            _("Which month?"),
            device.navigator.close,
            *_months([*services.history.months(key, wanted, zone)], month, turn_to),
        )

    def pick_player() -> None:
        choose_player(device, _("Whose matches?"), services.people.everyone(key), lambda chosen: show(player=chosen.id))

    months = stepper(
        month_of(month),
        (
            _("{action}: {detail}", action=_("Choose a month"), detail=month_of(month)),
            partial(device.navigator.show, pick_month),
        ),
        (_("Earlier month"), partial(turn_to, earlier[0]) if earlier else None),
        (_("Later month"), partial(turn_to, later[0]) if later else None),
        least=15 * max(text_width(month_of(date(2000, number, 1)), True) for number in range(1, 13)),
    )
    if player:
        label = _("Only {name}. Show everyone", name=player.name)
        whose = chip(f"{shortened((player.name,), 14)[0]} ×", partial(show, player=None), True, label=label)
    else:
        whose = drop_down(_("Everyone"), _("Filter by player"), pick_player)
    filters = [
        chips([months]) if here else None,
        chips([game_chip(device, game, lambda league: show(league=league)), whose]),
    ]

    def look(route: str, evening: Evening) -> None:
        look_at(device, route, kind="evening", moment=evening.first_played, league=wanted.game or "", guests=True)

    pages = pager(shown.page, has_more, lambda page: show(page=page), (_("Newer"), _("Older")))
    is_filtered = bool(game or player)
    return history(
        filters if here or is_filtered else [], evenings, pages, look, device.navigator.go, f"{month} {shown.page}"
    )


def _months(months: Sequence[Month], chosen: Month, turn_to: Callable[[Month], object]) -> list[ft.Control]:
    parts: list[ft.Control] = []
    for year, those in groupby(months, lambda month: month and month.year):
        offers = [
            chip(
                month_name(month.month) if month else month_of(month),
                partial(turn_to, month),
                month == chosen,
                label=month_of(month),
            )
            for month in reversed([*those])
        ]
        parts += [heading(str(year)), chips(offers)] if year else [chips(offers)]
    return parts


def history(
    filters: Sequence[ft.Control | None],
    evenings: Sequence[tuple[Evening | None, Sequence[Summary]]],
    pages: ft.Control | None,
    look: Callable[[str, Evening], object],
    go: Callable[[str], object],
    page: str,
) -> ft.Control:
    def to(route: str, evening: Evening | None) -> Action | None:
        return partial(look, route, evening) if evening else None

    cards = [
        evening_card(
            evening,
            [summary_row(match, partial(go, f"/match/{match.id}/sheet")) for match in matches],
            to("/league", evening),
            to("/share", evening),
        )
        for evening, matches in evenings
    ]
    hint = _("Try another game or player.") if filters else _("Matches that you play or import appear here.")
    body = [
        *filters,
        *(cards or [empty_state(_("No matches here"), hint)]),
        pages,
        button(_("Deleted matches"), partial(go, "/deleted"), "quiet"),
    ]
    return framed(header(_("History"), "", partial(go, "/")), scrolling(body, 6, key=page))


@component
def Unfinished(device: Device) -> ft.Control:
    def card(match: Summary) -> ft.Control:
        return summary_row(
            match, partial(orders.resume, device, match.id), _("Resume {game}", game=title_of(match.game)), alone=True
        )

    page, turn_to = ft.use_state(0)
    found = device.services.history.matches(device.key, Filter(unfinished=True), PAGE + 1, page * PAGE)
    return _listed(
        header(_("Unfinished matches"), "", partial(device.navigator.go, "/")), [*map(card, found)], page, turn_to
    )


@component
def Deleted(device: Device) -> ft.Control:
    def card(match: Summary) -> ft.Control:
        return summary_row(
            match,
            partial(device.do, partial(restore, match.id)),
            _("Restore {game}", game=title_of(match.game)),
            alone=True,
        )

    async def restore(match_id: str) -> None:
        await orders.send(device, device.client.view(match_id), DeleteMatch(deleted=False))
        device.notices.tell(_("The match is restored."))

    page, turn_to = ft.use_state(0)
    found = device.services.history.matches(device.key, Filter(deleted=True), PAGE + 1, page * PAGE)
    top = header(_("Deleted matches"), _("Tap one to restore it"), partial(device.navigator.go, "/history"))
    return _listed(top, [*map(card, found)], page, turn_to)


def _listed(top: ft.Control, cards: Sequence[ft.Control], page: int, turn_to: Callable[[int], object]) -> ft.Control:
    body = [
        *(cards[:PAGE] or [empty_state(_("No matches here"), "")]),
        pager(page, len(cards) > PAGE, turn_to, (_("Newer"), _("Older"))),
    ]
    return framed(top, scrolling(body, 6, key=f"page {page}"))
