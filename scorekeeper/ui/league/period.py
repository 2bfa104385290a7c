"""The period and the game that the league, a player's page and their pictures are looking at."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Annotated, Literal

import flet as ft
from pydantic import Field

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import day, dotted, shortened
from scorekeeper.i18n.league import evening_title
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

PeriodKind = Literal["tonight", "evening", "year", "all"]


class LeagueChoice(Remembered):
    """What a device has chosen in the league."""

    stored_as = "Viewing"

    kind: PeriodKind | None = None
    """With None, this year, unless it has no result yet."""
    year: Annotated[int, Field(ge=1800, le=9000)] | None = None
    moment: Annotated[float, Field(ge=-1e10, le=1e11)] = 0
    """Any time in the evening."""
    league: str = ""
    order: Column = "won"
    guests: bool = False
    back: str = "/"
    """The route that Back leads to."""


class PlayerChoice(LeagueChoice):
    """What it has chosen on a player's page."""

    stored_as = "PlayerPage"

    kind: PeriodKind | None = "all"
    back: str = "/players"


class PlayersOrigin(Remembered):
    """The route from which it opened the list of players."""

    stored_as = "PlayersOrigin"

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
class Selection:
    """A choice, with the period, evening and game that it stands for today."""

    choice: LeagueChoice
    kind: PeriodKind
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
    def is_one_evening(self) -> bool:
        return self.kind in ("tonight", "evening")

    @property
    def period_name(self) -> str:
        if self.evening:
            return evening_title(self.evening)
        if self.kind == "year":
            return str(self.year)
        return _("All time") if self.kind == "all" else _("Tonight")

    @property
    def title(self) -> str:
        return dotted(self.period_name, title_of(self.game) if self.game else _("All games"))


# These open a page from outside, so that nothing is left of an earlier visit, and Back returns here.


def look_at(device: Device, route: str, **chosen: object) -> None:
    """Open the league, or its picture, with these fields of `LeagueChoice`."""
    device.memory.keep(LeagueChoice.model_validate({"back": device.navigator.route, **chosen}))
    device.navigator.go(route)


def browse(device: Device) -> None:
    """Open History, with no filter."""
    device.memory.forget(HistoryChoice)
    device.navigator.go("/history")


def open_players(device: Device) -> None:
    device.memory.keep(PlayersOrigin(back=device.navigator.route))
    device.navigator.go("/players")


def open_player(device: Device, player: Player, like: LeagueChoice | None = None) -> None:
    """Open a player's page on all time, or on the same period and game as a league."""
    chosen = like.model_dump() if like else {}
    device.memory.keep(PlayerChoice.model_validate(chosen | {"back": device.navigator.route}))
    device.navigator.go(f"/player/{player.id}")


def change_choice(device: Device, selection: Selection, **changes: object) -> None:
    latest = device.memory.recall(type(selection.choice)) or selection.choice
    device.memory.keep(latest.model_copy(update=changes))


def game_of(device: Device, league: str) -> AnyGame | None:
    """Return a league's game, or None if its last match has gone."""
    return next((match.game for match in device.services.history.matches(device.key, Filter(league), 1)), None)


def selection_of(device: Device, choice_type: type[LeagueChoice] = LeagueChoice) -> Selection:
    history = device.services.history
    zone = current().zone
    choice = device.memory.recall(choice_type) or choice_type()
    this_year = local(device.services.now()).year
    year = choice.year if choice.kind == "year" and choice.year else this_year
    kind = choice.kind
    if kind is None:
        has_results = history.nearest_result(device.key, history.year(year, zone), "", last=True) is not None
        kind = "year" if has_results else "all"
    evening = None
    if kind == "year":
        period = history.year(year, zone)
    elif kind == "all":
        period = ALL_TIME
    else:
        evening = history.tonight(device.key) if kind == "tonight" else history.evening(device.key, choice.moment)
        period = period_of(evening)
    game = game_of(device, choice.league) if choice.league else None
    return Selection(choice, kind, period, year, this_year, evening, game)


def _nearest_result(device: Device, selection: Selection, outside: Period, *, earlier: bool) -> float | None:
    beyond = Period(until=outside.since) if earlier else Period(since=outside.until)
    return device.services.history.nearest_result(device.key, beyond, selection.league, last=earlier)


def step_evening(device: Device, selection: Selection, *, earlier: bool) -> Action | None:
    """Return the action that goes to the nearest evening with a result, if there is one."""
    here = selection.period if selection.evening else Period(since=device.services.now().timestamp())
    moment = _nearest_result(device, selection, here, earlier=earlier)
    return None if moment is None else partial(change_choice, device, selection, kind="evening", moment=moment)


def _step_year(device: Device, selection: Selection, *, earlier: bool) -> Action | None:
    """Return the action that goes to the nearest year with a result, or to this year if that is nearer."""
    history = device.services.history
    zone = current().zone
    years = [selection.this_year]
    moment = _nearest_result(device, selection, history.year(selection.year, zone), earlier=earlier)
    if moment is not None:
        years.append(history.day_of(moment, zone).year)
    if earlier:
        nearest = max((year for year in years if year < selection.year), default=None)
    else:
        nearest = min((year for year in years if year > selection.year), default=None)
    return None if nearest is None else partial(change_choice, device, selection, kind="year", year=nearest)


def filter_chips(device: Device, selection: Selection, *more: ft.Control) -> list[ft.Control]:
    def choose(kind: PeriodKind) -> Action:
        return partial(change_choice, device, selection, kind=kind, year=None)

    tonight = chip(_("Tonight"), choose("tonight"), selection.kind == "tonight")
    years = stepper(
        str(selection.year),
        (_("This year"), choose("year")),
        (_("Earlier year"), _step_year(device, selection, earlier=True)),
        (_("Later year"), _step_year(device, selection, earlier=False)),
        selected=selection.kind == "year",
    )
    all_time = chip(_("All time"), choose("all"), selection.kind == "all")
    games = game_chip(device, selection.game, lambda league: change_choice(device, selection, league=league))
    parts = [chips([tonight, years, all_time, games, *more])]
    if selection.kind == "evening" and selection.evening:
        evenings = stepper(
            day(selection.evening.began),
            (selection.period_name, None),
            (_("Earlier evening"), step_evening(device, selection, earlier=True)),
            (_("Later evening"), step_evening(device, selection, earlier=False)),
            selected=True,
            least=128,
        )
        parts.append(chips([evenings]))
    return parts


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


def use_ratings(device: Device, selection: Selection) -> RatingHistory | None:
    about = (selection.league, selection.period)
    fetch = partial(device.services.league.course, device.key, *about)
    return use_result(device, fetch, about, device.services.live.version)


def use_league(
    device: Device, selection: Selection
) -> tuple[LeagueTable | None, RatingHistory | None, list[LeagueRow]]:
    """Load a league's table and its ratings. The table does not wait for them: they may have years to go over."""
    about = (selection.league, selection.period)
    fetch = partial(device.services.league.table, device.key, *about)
    table = use_result(device, fetch, about, device.services.live.version)
    ratings = use_ratings(device, selection)
    # An evening's tally has its guests, as on Home and on the scoreboard.
    guests = selection.choice.guests or selection.is_one_evening
    latest = ratings[-1][1] if ratings else {}
    return table, ratings, league_rows(table.tallies if table else (), latest, selection.choice.order, guests=guests)


def use_career(device: Device, player: Player, game: AnyGame | None, period: Period) -> Career | None:
    fetch = partial(device.services.history.record, device.key, player.id, game, period)
    return use_result(device, fetch, (player.id, game, period), device.services.live.version)
