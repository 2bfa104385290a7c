"""The league: who has won most, tonight, this year or ever."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.models import Frozen
from scorekeeper.match.players import colours_of
from scorekeeper.match.statistics import Tally
from scorekeeper.store.listing import Filter
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import display
from scorekeeper.ui.widgets.basics import (
    button,
    card,
    choices,
    cover,
    fitted,
    icon_button,
    line,
    named,
    row,
    squeezed,
    tappable,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import adding_up, empty_state, framed, header, scrolling
from scorekeeper.ui.wiring.hooks import use_result
from scorekeeper.ui.wiring.season import period_chips, period_start
from scorekeeper.words.figures import percent, plain, shortened
from scorekeeper.words.locale import _
from scorekeeper.words.sentences import title_of

SHOWN = 100
RIGHT = ft.TextAlign.RIGHT
Column = Literal["name", "played", "won", "rate", "place"]
_ORDERS: dict[Column, Callable[[Tally], float | str]] = {
    "name": lambda tally: tally.player.name.casefold(),
    "played": lambda tally: -tally.played,
    "won": lambda tally: -tally.won,
    "rate": lambda tally: -tally.win_rate,
    "place": lambda tally: tally.mean_place,
}


class LeagueView(Frozen):
    game: str
    order: Column = "won"


@component
def League(device: Device) -> ft.Control:
    history, key, start = device.club.history, device.key, period_start(device)
    usual = next((match.game for match in history.matches(key, Filter(), 1)), DEFAULT_GAME)
    view = device.memory.recall(LeagueView, usual.id) or LeagueView(game=usual.id)
    tallies = use_result(
        device, lambda: history.league(key, GAMES[view.game], start), (view.game, start), device.club.live.version
    )
    evening = history.tonight(key)

    def show(**changes: object) -> None:
        device.memory.keep(view.model_copy(update=changes), usual.id)

    return league(tallies, view, period_chips(device), bool(evening and evening.results), show, device.where.go)


def league(
    tallies: Sequence[Tally] | None,
    view: LeagueView,
    periods: ft.Control,
    has_tonight: bool,
    show: Callable[..., object],
    go: Callable[[str], object],
) -> ft.Control:
    if tallies is None:
        table = adding_up()
    elif tallies:
        table = card(
            _headings(view.order, show), *_rows(tallies, view.order, go), spacing=0, padding=ft.Padding(8, 2, 8, 6)
        )
    else:
        table = empty_state(
            _("No results yet"), _("No match of {game} was finished in this period.", game=title_of(GAMES[view.game]))
        )
    games = choices({game.id: title_of(game) for game in GAMES.values()}, view.game, lambda game: show(game=game))
    share = icon_button(ft.Icons.IOS_SHARE, _("Share the evening"), partial(go, "/evening")) if has_tonight else None
    top = header(_("League"), _("Tap a player for their record"), partial(go, "/"), share)
    return framed(
        top, scrolling([periods, games, table, button(_("All players"), partial(go, "/players"), "quiet")], 6)
    )


def _widths() -> dict[Column, float]:
    if display().size.width < 500:
        return {"played": 47, "won": 44, "rate": 57, "place": 50}
    return {"played": 84, "won": 84, "rate": 84, "place": 84}


def _headings(order: Column, show: Callable[..., object]) -> ft.Control:
    names: dict[Column, str] = {
        "name": _("Player"),
        "played": _("Played"),
        "won": _("Won"),
        "rate": _("Win rate"),
        "place": _("Mean place"),
    }
    cells = []
    for column, name in names.items():
        is_name, ink = column == "name", theme.INK if column == order else theme.MUTED
        cells.append(
            tappable(
                _("Sort by {column}", column=name),
                text(name, fitted(12, 1), ink, bold=column == order, text_align=None if is_name else RIGHT),
                partial(show, order=column),
                selected=column == order,
                expand=1 if is_name else None,
                width=_widths().get(column),
                height=theme.TOUCH,
                padding=ft.Padding.only(left=0 if is_name else 2),
                alignment=ft.Alignment.CENTER_LEFT if is_name else ft.Alignment.CENTER_RIGHT,
            )
        )
    return row(cells, 0)


def _rows(tallies: Sequence[Tally], order: Column, go: Callable[[str], object]) -> list[ft.Control]:
    """Sorting moves the rows, and each keeps its number in the league."""
    players = [tally.player for tally in tallies]
    names, colours = (
        shortened(tuple(player.name for player in players[:SHOWN]), 12 if display().size.width < 500 else 24),
        colours_of(players),
    )
    rows: list[ft.Control] = []
    for at in sorted(range(len(names)), key=lambda at: _ORDERS[order](tallies[at])):
        tally = tallies[at]
        rank = 1 + sum((-other.won, other.mean_place) < (-tally.won, tally.mean_place) for other in tallies[:at])
        rate, place = percent(tally.win_rate), plain(round(tally.mean_place, 1)) if tally.placed else "–"
        cells = [
            line(str(rank), 14, theme.MUTED, width=26),
            squeezed(
                names[at],
                16,
                min(display().size.width, 620) - sum(_widths().values()) - 58,
                theme.SEATS[colours[at]],
                bold=True,
                expand=True,
            ),
            *(
                squeezed(str(figure), 15, width - 6, width=width, text_align=RIGHT)
                for figure, width in zip((tally.played, tally.won, rate, place), _widths().values(), strict=True)
            ),
        ]
        said = _(
            "{name}, played {played}, won {won}, win rate {rate}, mean place {place}",
            name=tally.player.name,
            played=tally.played,
            won=tally.won,
            rate=rate,
            place=place,
        )
        record = cover(_("{name}’s record", name=tally.player.name), partial(go, f"/player/{tally.player.id}"))
        rows.append(ft.Stack([named(said, row(cells, 0, height=46)), record]))
    return rows
