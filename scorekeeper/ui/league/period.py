"""The period and the game that the league, a player's page and their pictures are looking at."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from math import inf
from typing import Annotated, Literal

import flet as ft
from pydantic import Field

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import day, dotted, shortened
from scorekeeper.i18n.locale import _, current, local
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.statistics import Career, Evening
from scorekeeper.league.table import Column, LeagueRow, league_rows
from scorekeeper.match.players import Player
from scorekeeper.services.history import period_of
from scorekeeper.services.league import LeagueTable, RatingHistory
from scorekeeper.store.listing import ALL_TIME, Filter, Period
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_result
from scorekeeper.ui.widgets.basics import chip, chips, choices
from scorekeeper.ui.widgets.frames import dialog
from scorekeeper.ui.widgets.remembered import Remembered
from scorekeeper.ui.widgets.stepper import drop_down, stepper

Kind = Literal["tonight", "evening", "year", "all"]


class LeagueChoice(Remembered):
    """What a device has chosen."""

    stored_as = "Viewing"

    kind: Kind | None = None
    """With None, this year, unless it has no result yet."""
    year: Annotated[int, Field(ge=1800, le=9000)] | None = None
    moment: Annotated[float, Field(ge=-1e10, le=1e11)] = 0
    """Any time in the evening."""
    league: str = ""
    order: Column = "won"
    guests: bool = False
    back: str = "/"


class HistoryChoice(Remembered):
    """What it has chosen in History."""

    stored_as = "Browsing"

    league: str = ""
    player: str | None = None
    month: date | None = None
    """With None, the latest. The first of all dates stands for the undated matches."""
    page: int = 0


@dataclass(frozen=True)
class Scope:
    """What that comes to."""

    viewing: LeagueChoice
    kind: Kind
    period: Period
    year: int
    this_year: int
    evening: Evening | None
    game: AnyGame | None

    @property
    def league(self) -> str:
        return self.game.league if self.game else ""

    @property
    def is_past_year(self) -> bool:
        return self.kind == "year" and self.year < self.this_year

    @property
    def when(self) -> str:
        if self.evening:
            return _("The evening of {day}", day=day(self.evening.began))
        return str(self.year) if self.kind == "year" else _("All time") if self.kind == "all" else _("Tonight")

    @property
    def title(self) -> str:
        return dotted(self.when, title_of(self.game) if self.game else _("All games"))


def look_at(device: Device, route: str, **chosen: object) -> None:
    """From outside, so that nothing is left of an earlier visit."""
    device.memory.keep(LeagueChoice.model_validate({"back": device.navigator.route, **chosen}))
    device.navigator.go(route)


def browse(device: Device) -> None:
    device.memory.forget(HistoryChoice)
    device.navigator.go("/history")


def change_view(device: Device, **changes: object) -> None:
    device.memory.keep((device.memory.recall(LeagueChoice) or LeagueChoice()).model_copy(update=changes))


def game_of(device: Device, league: str) -> AnyGame | None:
    """None for all games, which is also what is left of a league whose last match has gone."""
    return next((match.game for match in device.services.history.matches(device.key, Filter(league), 1)), None)


def scope_of(device: Device) -> Scope:
    history, key, zone = device.services.history, device.key, current().zone
    viewing, this_year = device.memory.recall(LeagueChoice) or LeagueChoice(), local(device.services.now()).year
    kind, year, evening = viewing.kind, (viewing.kind == "year" and viewing.year) or this_year, None
    if kind is None:
        kind = "all" if history.nearest_result(key, history.year(year, zone), "", last=True) is None else "year"
    if kind in ("year", "all"):
        period = history.year(year, zone) if kind == "year" else ALL_TIME
    else:
        evening = history.tonight(key) if kind == "tonight" else history.evening(key, viewing.moment)
        period = period_of(evening)
    game = game_of(device, viewing.league) if viewing.league else None
    return Scope(viewing, kind, period, year, this_year, evening, game)


def step(device: Device, scope: Scope, kind: Literal["evening", "year"], *, earlier: bool) -> Action | None:
    """To the nearest evening or year with a result, if there is one."""
    history, zone = device.services.history, current().zone
    here = history.year(scope.year, zone) if kind == "year" else scope.period
    if kind == "evening" and not scope.evening:
        here = Period(device.services.now().timestamp())
    beyond = Period(-inf, here.since) if earlier else Period(here.until)
    moment = history.nearest_result(device.key, beyond, scope.league, last=earlier)
    if kind == "evening":
        return None if moment is None else partial(change_view, device, kind=kind, moment=moment)
    years = [] if moment is None else [history.day_of(moment, zone).year]
    years += [scope.this_year] if (scope.year > scope.this_year if earlier else scope.year < scope.this_year) else []
    return partial(change_view, device, kind=kind, year=(max if earlier else min)(years)) if years else None


def filter_chips(device: Device, scope: Scope, *more: ft.Control) -> list[ft.Control]:
    def choose(kind: Kind) -> Action:
        return partial(change_view, device, kind=kind, year=None)

    years = stepper(
        str(scope.year),
        (_("This year"), choose("year")),
        (_("Earlier year"), step(device, scope, "year", earlier=True)),
        (_("Later year"), step(device, scope, "year", earlier=False)),
        selected=scope.kind == "year",
    )
    tonight = chip(_("Tonight"), choose("tonight"), scope.kind == "tonight")
    games = game_chip(device, scope.game, lambda league: change_view(device, league=league))
    parts = [chips([tonight, years, chip(_("All time"), choose("all"), scope.kind == "all"), games, *more])]
    if scope.kind == "evening" and scope.evening:
        parts.append(chips([_evenings(device, scope, scope.evening.began)]))
    return parts


def _evenings(device: Device, scope: Scope, began: datetime) -> ft.Control:
    return stepper(
        day(began),
        (scope.when, None),
        (_("Earlier evening"), step(device, scope, "evening", earlier=True)),
        (_("Later evening"), step(device, scope, "evening", earlier=False)),
        selected=True,
        least=128,
    )


def game_chip(device: Device, game: AnyGame | None, choose: Callable[[str], object]) -> ft.Control:
    def chosen(league: str) -> None:
        device.navigator.close()
        choose(league)

    def question() -> ft.Control:
        games = {each.league: title_of(each) for each in device.services.history.games(device.key)}
        offers = choices({"": _("All games"), **games}, game.league if game else "", chosen)
        return dialog(_("Which game?"), device.navigator.close, offers)

    name = title_of(game) if game else _("All games")
    label = _("{action}: {detail}", action=name, detail=_("Filter by game"))
    return drop_down(shortened((name,), 20)[0], label, partial(device.navigator.show, question), selected=bool(game))


def use_league(device: Device, scope: Scope) -> tuple[LeagueTable | None, RatingHistory | None, list[LeagueRow]]:
    """The table does not wait for the ratings, which may have years to go over."""
    league, about, version = device.services.league, (scope.league, scope.period), device.services.live.version
    table = use_result(device, lambda: league.table(device.key, *about), about, version)
    course = use_result(device, lambda: league.course(device.key, *about), about, version)
    viewing, ratings = scope.viewing, course[-1][1] if course else {}
    return table, course, league_rows(table.tallies if table else (), ratings, viewing.order, guests=viewing.guests)


def use_record(device: Device, scope: Scope, player: Player) -> tuple[Career | None, RatingHistory | None]:
    services, key, about = device.services, device.key, (player.id, scope.league, scope.period)
    return (
        use_result(
            device,
            lambda: services.history.record(key, player.id, scope.game, scope.period),
            about,
            services.live.version,
        ),
        use_result(
            device, lambda: services.league.course(key, scope.league, scope.period), about, services.live.version
        ),
    )
