"""Everyone who has played, and one player's record, with renaming, merging and removing them."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.league import rating_meaning
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.rating import UNRATED
from scorekeeper.league.statistics import Career
from scorekeeper.match.players import Player
from scorekeeper.services.league import RatingHistory
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.league.period import filter_chips, game_of, scope_of, use_record
from scorekeeper.ui.league.record import details, form_card, headline_card, rivals_card
from scorekeeper.ui.league.table import course_chart
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask, ask_line, attendance, choose_player, player_list
from scorekeeper.ui.shell.hooks import use_result
from scorekeeper.ui.widgets.basics import apart, button, heading, icon_button, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, adding_up, empty_state, framed, header, scrolling


@component
def Players(device: Device) -> ft.Control:
    people = player_list(
        device, device.services.people.everyone(device.key), lambda player: device.navigator.go(f"/player/{player.id}")
    )
    return framed(
        header(_("Players"), _("Records, renaming and merging"), partial(device.navigator.go, "/league")),
        scrolling([people]),
    )


@component
def PlayerPage(device: Device, player_id: str) -> ft.Control:
    if player := device.services.people.find(device.key, player_id):
        return _Record(device, player)
    missing = empty_state(_("Not found"), _("That player is not here."))
    return framed(header(_("Players"), "", partial(device.navigator.go, "/players")), scrolling([missing]))


@component
def _Record(device: Device, player: Player) -> ft.Control:
    services, key, scope = device.services, device.key, scope_of(device)
    found = services.people.attendance(key, player.id)
    record, course = use_record(device, scope, player)
    # Points belong to one game. Over all games, those shown are of the one that they play most.
    game = scope.game or (game_of(device, found.usual_game) if found.usual_game else None)
    points = use_result(
        device,
        lambda: services.history.record(key, player.id, game, scope.period),
        (player.id, game, scope.period),
        services.live.version,
    )
    people = {rival.id: rival for rival in services.people.everyone(key)}
    order = partial(device.do, partial(services.people.set_guest, key, player.id, not player.guest))
    rename = partial(services.people.rename, key, player.id)
    changes: list[tuple[str, Action]] = [
        (
            _("Rename"),
            partial(
                ask_line,
                device,
                _("Rename {name}", name=player.name),
                _("Name"),
                f"name {player.id}",
                player.name,
                rename,
            ),
        ),
        (_("Make a regular") if player.guest else _("Make a guest"), order),
        (_("Merge with another player"), partial(_choose_twin, device, player)),
    ]
    if not found.matches:
        changes.append((_("Remove this player"), partial(_remove, device, player)))
    to_share = partial(device.navigator.go, f"/share-record/{player.id}") if record and record.matches else None
    detail = dotted(_("Guest") if player.guest else "", attendance(device, player))
    share = icon_button(ft.Icons.IOS_SHARE, _("Share the record"), to_share)
    top = header(player.name, detail, partial(device.navigator.go, "/league"), share)
    figures = player_figures(player, record, course, game, points, people)
    return player_page(top, [*filter_chips(device, scope), *figures], changes)


def _choose_twin(device: Device, gone: Player) -> None:
    def confirm(kept: Player) -> None:
        async def merge() -> None:
            await device.services.people.merge(device.key, gone.id, kept.id)
            device.navigator.go(f"/player/{kept.id}")
            device.notices.tell(_("{name}’s matches now belong to {other}.", name=gone.name, other=kept.name))

        warning = _(
            "Every match of {name} ({their}) goes to {other} ({others}). This cannot be undone.",
            name=gone.name,
            their=attendance(device, gone),
            other=kept.name,
            others=attendance(device, kept),
        )
        ask(
            device,
            _("Merge {name} into {other}?", name=gone.name, other=kept.name),
            warning,
            _("Merge them"),
            partial(device.do, merge),
        )

    others = [player for player in device.services.people.everyone(device.key) if player != gone]
    choose_player(device, _("Who else is {name}?", name=gone.name), others, confirm)


def _remove(device: Device, player: Player) -> None:
    async def remove() -> None:
        await device.services.people.remove(device.key, player.id)
        device.navigator.go("/players")
        device.notices.tell(_("{name} was removed.", name=player.name))

    device.do(remove)


def player_figures(
    player: Player,
    record: Career | None,
    course: RatingHistory | None,
    game: AnyGame | None,
    points: Career | None,
    people: Mapping[str, Player],
) -> list[ft.Control | None]:
    """`points` is their record in that one game."""
    if record is None:
        return [adding_up()]
    if not (record.rounds or record.matches):
        return [empty_state(_("Nothing yet"), _("{name} has no such match in this period.", name=player.name))]
    width = min(display().size.width - 2 * GUTTER, READABLE)
    figures = [
        headline_card(player, record, course[-1][1].get(player.id, UNRATED) if course else None, width),
        course_chart(course, [(player, player.colour)], width) if course and record.matches else None,
        apart(text(rating_meaning(), 13, theme.MUTED, margin=ft.Margin.symmetric(horizontal=6))),
        rivals_card(player, record, people),
    ]
    if game and points and (points.rounds or points.matches):
        title = heading(dotted(_("In detail"), title_of(game)))
        figures += [title, details(game, points, width), form_card(player, game, points, width)]
    return figures


def player_page(
    top: ft.Control, body: Sequence[ft.Control | None], changes: Sequence[tuple[str, Action]]
) -> ft.Control:
    return framed(top, scrolling([*body, heading(_("This player")), *(button(*change) for change in changes)], 6))
