"""Past matches, by evening and a page at a time; and those unfinished or deleted."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.models import Frozen
from scorekeeper.match.players import Player
from scorekeeper.store.listing import Filter, Summary
from scorekeeper.table.commands import DeleteMatch
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action
from scorekeeper.ui.views.evening import summary_card
from scorekeeper.ui.widgets.basics import button, chip, chips, heading
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, pager, scrolling
from scorekeeper.ui.wiring import orders
from scorekeeper.ui.wiring.asking import choose_player
from scorekeeper.words.figures import day, shortened
from scorekeeper.words.locale import _
from scorekeeper.words.sentences import title_of

PAGE = 10


class Browsing(Frozen):
    game: str | None = None
    player: str | None = None
    page: int = 0


@component
def History(device: Device) -> ft.Control:
    club, key = device.club, device.key
    shown = device.memory.recall(Browsing, "history") or Browsing()
    player = club.people.find(key, shown.player) if shown.player else None
    found = club.history.by_evening(key, Filter(shown.game, player.id if player else None), PAGE + 1, shown.page * PAGE)

    def show(**changes: object) -> None:
        device.where.close()
        device.memory.keep(shown.model_copy(update={"page": 0, **changes}), "history")

    def pick_player() -> None:
        choose_player(device, _("Whose matches?"), club.people.everyone(key), lambda chosen: show(player=chosen.id))

    return history(found, shown, player, show, pick_player, device.where.go)


def history(
    found: Sequence[tuple[datetime | None, Summary]],
    shown: Browsing,
    player: Player | None,
    show: Callable[..., object],
    pick_player: Action,
    go: Callable[[str], object],
) -> ft.Control:
    games = [(None, _("All games")), *((game.id, title_of(game)) for game in GAMES.values())]
    filters = [chip(name, partial(show, game=game), shown.game == game) for game, name in games]
    if player:
        label = _("Only {name}. Show everyone", name=player.name)
        filters.append(chip(f"{shortened((player.name,), 16)[0]} ×", partial(show, player=None), True, label=label))
    else:
        filters.append(chip(_("Any player…"), pick_player, label=_("Filter by player")))
    cards: list[ft.Control] = []
    for began, evening in groupby(found[:PAGE], key=lambda dated: dated[0]):
        cards.append(heading(day(began) if began else _("Undated")))
        cards += [
            summary_card(match, partial(go, f"/match/{match.id}/sheet"), dated=False) for _began, match in evening
        ]
    is_filtered = bool(shown.game or player or shown.page)
    hint = _("Try another game or player.") if is_filtered else _("Matches that you play or import appear here.")
    body = [
        chips(filters) if found or is_filtered else None,
        *(cards or [empty_state(_("No matches here"), hint)]),
        pager(shown.page, len(found) > PAGE, lambda page: show(page=page), (_("Newer"), _("Older"))),
        button(_("Deleted matches"), partial(go, "/deleted"), "quiet"),
    ]
    return framed(header(_("History"), "", partial(go, "/")), scrolling(body, 6, key=f"page {shown.page}"))


@component
def Unfinished(device: Device) -> ft.Control:
    def card(match: Summary) -> ft.Control:
        return summary_card(
            match, partial(orders.resume, device, match.id), _("Resume {game}", game=title_of(match.game))
        )

    page, turn_to = ft.use_state(0)
    found = device.club.history.matches(device.key, Filter(unfinished=True), PAGE + 1, page * PAGE)
    return _listed(
        header(_("Unfinished matches"), "", partial(device.where.go, "/")), [*map(card, found)], page, turn_to
    )


@component
def Deleted(device: Device) -> ft.Control:
    def card(match: Summary) -> ft.Control:
        return summary_card(
            match, partial(device.do, partial(restore, match.id)), _("Restore {game}", game=title_of(match.game))
        )

    async def restore(match_id: str) -> None:
        await orders.send(device, device.end.view(match_id), DeleteMatch(deleted=False))
        device.notices.tell(_("The match is restored."))

    page, turn_to = ft.use_state(0)
    found = device.club.history.matches(device.key, Filter(deleted=True), PAGE + 1, page * PAGE)
    top = header(_("Deleted matches"), _("Tap one to restore it"), partial(device.where.go, "/history"))
    return _listed(top, [*map(card, found)], page, turn_to)


def _listed(top: ft.Control, cards: Sequence[ft.Control], page: int, turn_to: Callable[[int], object]) -> ft.Control:
    body = [
        *(cards[:PAGE] or [empty_state(_("No matches here"), "")]),
        pager(page, len(cards) > PAGE, turn_to, (_("Newer"), _("Older"))),
    ]
    return framed(top, scrolling(body, 6, key=f"page {page}"))
