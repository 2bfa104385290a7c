"""Past matches, by month and evening; and those unfinished."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import groupby, islice, zip_longest

import flet as ft

from scorekeeper.i18n.calendar import month_name, month_of
from scorekeeper.i18n.figures import shortened
from scorekeeper.i18n.locale import _, current
from scorekeeper.league.statistics import Evening
from scorekeeper.match.players import Player
from scorekeeper.store.listing import Filter, Period, Summary, up_to
from scorekeeper.ui.history.evening import evening_card, undated_card
from scorekeeper.ui.history.summary import game_title, match_card, match_row
from scorekeeper.ui.league.columns import WIDEST_PAGE, has_two_columns, side_by_side
from scorekeeper.ui.league.period import HistoryChoice, game_chip, game_of, look_at
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import choose_player
from scorekeeper.ui.shell.hooks import use_result
from scorekeeper.ui.widgets.basics import chip, chips, heading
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
    history = device.services.history
    choice = device.memory.recall(HistoryChoice) or HistoryChoice()
    player = device.services.people.find(device.key, choice.player) if choice.player else None
    game = game_of(device, choice.league) if choice.league else None
    wanted = Filter(game.league if game else None, player.id if player else None)
    found = _month_to_show(device, wanted, choice.month)
    month = found[0] if found else None
    period = history.month(month, current().zone)
    in_month = replace(wanted, period=period)

    is_whole = use_result(device, partial(asyncio.sleep, 0, True), (wanted, month, choice.page), delay=0.3)
    limit = MONTH_PAGE if is_whole else PAGE
    offset = choice.page * MONTH_PAGE
    evenings = history.by_evening(device.key, in_month, limit, offset)
    has_more = bool(is_whole and history.matches(device.key, in_month, 1, offset + limit))

    months = [_month_stepper(device, wanted, month, period)] if found else []
    filters = []
    if found or game or player:
        filters = [game_chip(device, game, lambda league: _choose(device, league=league)), _player_chip(device, player)]
    chip_rows = [[*months, *filters]] if has_two_columns() else [months, filters]
    hint = _("Try another game or player.") if filters else _("Matches that you play or import appear here.")
    cards = [_evening(device, evening, matches, wanted.game or "") for evening, matches in evenings]
    body = [
        *(chips(each) for each in chip_rows if each),
        *(cards or [empty_state(_("No matches here"), hint)]),
        pager(choice.page, has_more, lambda page: _choose(device, page=page), (_("Newer"), _("Older"))),
    ]
    top = header(_("History"), "", partial(device.navigator.go, "/"))
    return framed(top, scrolling(body, 6, key=f"{month} {choice.page}"), widest=WIDEST_PAGE)


def _choose(device: Device, **changes: object) -> None:
    """Change what History shows, and go back to its first page unless a page is given."""
    device.navigator.close()
    choice = device.memory.recall(HistoryChoice) or HistoryChoice()
    device.memory.keep(choice.model_copy(update={"page": 0, **changes}))


def _turn_to(device: Device, month: Month) -> None:
    _choose(device, month=month or date.min)


def _nearest_month(device: Device, wanted: Filter, period: Period, *, rising: bool = False) -> list[Month]:
    """Find a period's last month with such a match, or its first. It is in a list, since None is a month too."""
    months = device.services.history.months(device.key, replace(wanted, period=period), current().zone, rising=rising)
    return list(islice(months, 1))


def _month_to_show(device: Device, wanted: Filter, chosen: date | None) -> list[Month]:
    """Find the month chosen, or else the nearest with such a match. Time to come is shown only on request."""
    if chosen is None:
        period = up_to(device.services.now().timestamp())
    else:
        month = None if chosen == date.min else chosen
        period = Period(until=device.services.history.month(month, current().zone).until)
    return _nearest_month(device, wanted, period) or _nearest_month(device, wanted, Period(), rising=True)


def _month_stepper(device: Device, wanted: Filter, month: Month, period: Period) -> ft.Control:
    earlier = _nearest_month(device, wanted, Period(until=period.since))
    later = _nearest_month(device, wanted, Period(since=period.until), rising=True)
    label = _("{action}: {detail}", action=_("Choose a month"), detail=month_of(month))
    return stepper(
        month_of(month),
        (label, partial(device.navigator.show, partial(_month_dialog, device, wanted, month))),
        (_("Earlier month"), partial(_turn_to, device, earlier[0]) if earlier else None),
        (_("Later month"), partial(_turn_to, device, later[0]) if later else None),
        least=15 * max(text_width(month_of(date(2000, number, 1)), bold=True) for number in range(1, 13)),
    )


def _month_dialog(device: Device, wanted: Filter, chosen: Month) -> ft.Control:
    def offer(month: Month) -> ft.Control:
        name = month_name(month.month) if month else month_of(month)
        return chip(name, partial(_turn_to, device, month), month == chosen, label=month_of(month))

    months = device.services.history.months(device.key, wanted, current().zone)
    parts = []
    for year, its_months in groupby(months, lambda month: month.year if month else None):
        if year:
            parts.append(heading(str(year)))
        parts.append(chips([offer(month) for month in reversed(list(its_months))]))
    return dialog(_("Which month?"), device.navigator.close, *parts)


def _player_chip(device: Device, player: Player | None) -> ft.Control:
    def pick() -> None:
        everyone = device.services.people.everyone(device.key)
        choose_player(device, _("Whose matches?"), everyone, lambda chosen: _choose(device, player=chosen.id))

    if player is None:
        return drop_down(_("Everyone"), _("Filter by player"), pick)
    (name,) = shortened((player.name,), 14)
    label = _("Only {name}. Show everyone", name=player.name)
    return chip(f"{name} ×", partial(_choose, device, player=None), selected=True, label=label)


def _evening(device: Device, evening: Evening | None, matches: Sequence[Summary], league: str) -> ft.Control:
    rows = [match_row(match, partial(device.navigator.go, f"/match/{match.id}/sheet")) for match in matches]
    if has_two_columns():
        rows = [side_by_side([left], [right]) for left, right in zip_longest(rows[::2], rows[1::2])]
    if evening is None:
        return undated_card(rows)
    open_page = partial(look_at, device, kind="evening", moment=evening.first_played, league=league)
    return evening_card(evening, rows, partial(open_page, "/league"), partial(open_page, "/share"))


@component
def Unfinished(device: Device) -> ft.Control:
    def card(match: Summary) -> ft.Control:
        began = device.services.history.evening_began(match)
        action = _("Resume {game}", game=game_title(match))
        return match_card(match, began, partial(requests.resume, device, match.id), action=action)

    top = header(_("Unfinished matches"), "", partial(device.navigator.go, "/"))
    return _use_paged_list(device, top, Filter(unfinished=True), card)


def _use_paged_list(
    device: Device, top: ft.Control, wanted: Filter, card: Callable[[Summary], ft.Control]
) -> ft.Control:
    page, turn_to = ft.use_state(0)
    found = device.services.history.matches(device.key, wanted, PAGE + 1, page * PAGE)
    cards = [card(match) for match in found[:PAGE]]
    body = [
        *(cards or [empty_state(_("No matches here"), "")]),
        pager(page, len(found) > PAGE, turn_to, (_("Newer"), _("Older"))),
    ]
    return framed(top, scrolling(body, 6, key=f"page {page}"))
