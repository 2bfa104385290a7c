"""Past matches, a page at a time."""

from dataclasses import replace
from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.store.listing import Filter
from scorekeeper.ui.device import Device
from scorekeeper.ui.hooks import component
from scorekeeper.ui.screens.players import choose_player
from scorekeeper.ui.widgets.basics import chip, chips
from scorekeeper.ui.widgets.frames import empty_state, framed, header, pager, scrolling
from scorekeeper.ui.widgets.summaries import resume, summary_card

PAGE = 10


@component
def History(device: Device) -> ft.Control:
    return _matches(device, "History", Filter())


@component
def Unfinished(device: Device) -> ft.Control:
    return _matches(device, "Unfinished matches", Filter(unfinished=True))


def _matches(device: Device, title: str, first: Filter) -> ft.Control:
    (wanted, page), show = ft.use_state((first, 0))
    history = device.club.history
    found = history.matches(device.key, wanted, PAGE + 1, page * PAGE)

    def only_player(player_id: str | None) -> None:
        device.close_dialog()
        show((replace(wanted, player=player_id), 0))

    filters = [
        chip(name, partial(show, (replace(wanted, game=game), 0)), wanted.game == game)
        for game, name in [(None, "All games"), *((game.id, game.title) for game in GAMES.values())]
    ]
    if wanted.player:
        name = history.player(device.key, wanted.player).name
        filters.append(chip(f"{name} ×", partial(only_player, None), True, label=f"Only {name}. Show everyone"))
    else:
        filters.append(
            chip("Any player…", partial(choose_player, device, "Whose matches?", only_player), label="Filter by player")
        )
    cards = [
        summary_card(match, "Resume", partial(resume, device, match.id))
        if wanted.unfinished
        else summary_card(match, "Open", partial(device.go, f"/match/{match.id}/sheet"))
        for match in found[:PAGE]
    ]
    is_filtered = wanted != first or page > 0
    nothing = empty_state(
        "No matches here",
        "Try another game or player." if is_filtered else "Matches that you play or import appear here.",
    )
    body = [
        chips(filters) if found or is_filtered else None,
        *(cards or [nothing]),
        pager(page, len(found) > PAGE, lambda number: show((wanted, number)), ("Newer", "Older")),
    ]
    return framed(device, header(title, "", partial(device.go, "/")), scrolling(body, key=f"page {page}"))
