"""Everyone who has played, and one player's record, with renaming, merging and removing them."""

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
from scorekeeper.ui.league.columns import WIDEST_PAGE, column_width, has_two_columns, side_by_side
from scorekeeper.ui.league.period import (
    PlayerChoice,
    PlayersOrigin,
    filter_chips,
    game_of,
    open_player,
    selection_of,
    use_career,
    use_ratings,
)
from scorekeeper.ui.league.record import details, form_card, head_to_head_card, headline_card
from scorekeeper.ui.league.table import footnote, rating_chart
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask, ask_line, attendance, choose_player, player_list
from scorekeeper.ui.widgets.basics import button, heading, icon_button
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import adding_up, empty_state, framed, header, scrolling


@component
def Players(device: Device) -> ft.Control:
    origin = device.memory.recall(PlayersOrigin) or PlayersOrigin()
    people = player_list(device, device.services.people.everyone(device.key), partial(open_player, device))
    top = header(_("Players"), _("Tap a name to see or change it"), partial(device.navigator.go, origin.back))
    return framed(top, scrolling([people]))


@component
def PlayerPage(device: Device, player_id: str) -> ft.Control:
    if player := device.services.people.find(device.key, player_id):
        return _Record(device, player)
    missing = empty_state(_("Not found"), _("That player is not here."))
    return framed(header(_("Players"), "", partial(device.navigator.go, "/players")), scrolling([missing]))


@component
def _Record(device: Device, player: Player) -> ft.Control:
    selection = selection_of(device, PlayerChoice)
    attended = device.services.people.attendance(device.key, player.id)
    career = use_career(device, player, selection.game, selection.period)
    ratings = use_ratings(device, selection)
    # Points belong to one game. Over all games, those shown are of the one that they play most.
    game = selection.game
    if game is None and attended.usual_game:
        game = game_of(device, attended.usual_game)
    career_in_game = use_career(device, player, game, selection.period)

    overview = _overview(device, player, career, ratings)
    rest = [*_points(player, game, career_in_game), *_changes(device, player, has_matches=bool(attended.matches))]
    figures = [side_by_side(overview, rest)] if has_two_columns() else [*overview, *rest]
    share = partial(device.navigator.go, f"/share-record/{player.id}") if career and career.matches else None
    top = header(
        player.name,
        dotted(_("Guest") if player.guest else "", attendance(device, player)),
        partial(device.navigator.go, selection.choice.back),
        icon_button(ft.Icons.IOS_SHARE, _("Share the record"), share),
    )
    return framed(top, scrolling([*filter_chips(device, selection), *figures], 6), widest=WIDEST_PAGE)


def _overview(
    device: Device, player: Player, career: Career | None, ratings: RatingHistory | None
) -> list[ft.Control | None]:
    if career is None:
        return [adding_up()]
    if not (career.rounds or career.matches):
        return [empty_state(_("No matches here"), _("Try another period or game."))]
    rating = ratings[-1][1].get(player.id, UNRATED) if ratings else None
    people = {each.id: each for each in device.services.people.everyone(device.key)}
    return [
        headline_card(player, career, rating, column_width()),
        rating_chart(ratings, [(player, player.colour)], column_width()) if ratings and career.matches else None,
        footnote(rating_meaning()),
        head_to_head_card(player, career, people),
    ]


def _points(player: Player, game: AnyGame | None, career: Career | None) -> list[ft.Control | None]:
    if not (game and career and (career.rounds or career.matches)):
        return []
    return [
        heading(dotted(_("In detail"), title_of(game))),
        details(game, career, column_width()),
        form_card(player, game, career, column_width()),
    ]


def _changes(device: Device, player: Player, *, has_matches: bool) -> list[ft.Control | None]:
    people = device.services.people

    def ask_name() -> None:
        rename = partial(people.rename, device.key, player.id)
        ask_line(device, _("Rename {name}", name=player.name), _("Name"), f"name {player.id}", player.name, rename)

    switch_guest = partial(device.do, partial(people.set_guest, device.key, player.id, not player.guest))
    return [
        heading(_("This player")),
        button(_("Rename"), ask_name),
        button(_("Make a regular") if player.guest else _("Make a guest"), switch_guest),
        button(_("Merge with another player"), partial(_ask_to_merge, device, player)),
        None if has_matches else button(_("Remove this player"), partial(_remove, device, player)),
    ]


def _ask_to_merge(device: Device, gone: Player) -> None:
    def confirm(kept: Player) -> None:
        async def merge() -> None:
            await device.services.people.merge(device.key, gone.id, kept.id)
            device.navigator.go(f"/player/{kept.id}")
            device.notices.tell(_("{name}’s matches now belong to {other}.", name=gone.name, other=kept.name))

        warning = _(
            "Every match of {name} ({their}) goes to {other} ({others}). You can undo this under Changes.",
            name=gone.name,
            their=attendance(device, gone),
            other=kept.name,
            others=attendance(device, kept),
        )
        title = _("Merge {name} into {other}?", name=gone.name, other=kept.name)
        ask(device, title, warning, _("Merge them"), partial(device.do, merge))

    others = [player for player in device.services.people.everyone(device.key) if player != gone]
    choose_player(device, _("Who is the same person as {name}?", name=gone.name), others, confirm)


def _remove(device: Device, player: Player) -> None:
    async def remove() -> None:
        await device.services.people.remove(device.key, player.id)
        device.navigator.go("/players")
        device.notices.tell(_("{name} was removed.", name=player.name))

    device.do(remove)
