"""Everything else that can be done to a match."""

from dataclasses import replace
from functools import partial

import flet as ft

from scorekeeper.table.commands import Command, DeleteMatch, End, Reopen, SetDealer
from scorekeeper.table.keys import Role
from scorekeeper.table.seating import TableInfo
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action, Device
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.place import Place
from scorekeeper.ui.widgets.basics import button, chip, chips, column, icon_button, text
from scorekeeper.ui.widgets.frames import dialog, list_item
from scorekeeper.words.matches import change_name, headline

Item = tuple[ft.IconData, str, Action]


def undo_button(place: Place) -> ft.Control:
    return icon_button(ft.Icons.UNDO, "Undo", place.undo if place.snapshot.log.past else None)


def menu_button(place: Place) -> ft.Control:
    return icon_button(ft.Icons.MORE_VERT, "Menu", lambda: place.device.show(lambda: _menu(place.now())))


def call_tiebreak(place: Place, wanted: bool) -> None:
    device = place.device

    async def call() -> None:
        await device.club.scoring.call_tiebreak(device.key, place.match.id, place.snapshot.log.turn, wanted)
        device.close_dialog()

    device.do(call)


def switch_odds(device: Device, table: TableInfo | None) -> None:
    if table:
        device.close_dialog()
        device.do(lambda: device.club.seating.show_odds(device.key, table.number, not table.show_odds))


def _menu(place: Place) -> ft.Control:
    device, match, snapshot, table = place.device, place.match, place.snapshot, place.table
    future, entering, icons = snapshot.log.future, snapshot.entering, ft.Icons
    is_playing, is_owner = not match.standings.over, place.role == Role.OWNER
    odds = "Hide" if table and table.show_odds else "Show"
    items: list[tuple[object, Item]] = [
        (is_owner, (icons.HOME_OUTLINED, "Home", partial(device.go, "/"))),
        (future, (icons.REDO, f"Redo {change_name(future[-1]) if future else ''}", place.redo)),
        (table and device.host.address, (icons.QR_CODE_2, "Invite phones and tablets", place.to("invite"))),
        (
            snapshot.draft.tiebreak,
            (icons.HANDSHAKE_OUTLINED, "Share the win instead", partial(call_tiebreak, place, False)),
        ),
        (True, (icons.TUNE, "House rules", place.to("rules"))),
        (
            entering,
            (icons.PERSON_PIN_OUTLINED, f"Who {panel_for(match.game).dealer_word} now", partial(_ask_dealer, place)),
        ),
        (entering, (icons.EDIT_NOTE, "Enter points only", place.to("points"))),
        (entering, (icons.EXPOSURE, "Penalty or handicap", place.to("adjust"))),
        (is_playing and table, (icons.GROUP_ADD_OUTLINED, "Someone arrives or leaves", place.to("line-up"))),
        (
            is_playing and table and match.game.has_odds,
            (icons.PERCENT, f"{odds} chances of winning", partial(switch_odds, device, table)),
        ),
        (is_playing, (icons.FLAG_OUTLINED, "End the match early", partial(_ask_ending, place))),
        (match.ending in ("stopped", "abandoned"), (icons.PLAY_ARROW_OUTLINED, "Play on", _order(place, Reopen()))),
        (not is_playing, (icons.IOS_SHARE, "Share the result", place.to("share"))),
        (not entering, (icons.HELP_OUTLINE, "How to play", place.to("help"))),
        (not is_playing, (icons.ADD, "New game", place.to("new"))),
        (is_owner, (icons.DELETE_OUTLINE, "Delete the match", partial(_delete, place))),
    ]
    title = f"{match.game.title} · table {table.number}" if table and device.host.address else match.game.title
    return dialog(device, title, column([list_item(*item) for is_offered, item in items if is_offered], 0))


def _order(place: Place, command: Command) -> Action:
    return partial(place.order, command, place.device.close_dialog)


def _ask_dealer(place: Place) -> None:
    match = place.match
    offers = [
        (name, _order(place, SetDealer(seat)), seat == match.standings.dealer) for seat, name in enumerate(match.names)
    ]
    title = f"Who {panel_for(match.game).dealer_word} now?"
    place.device.show(lambda: dialog(place.device, title, chips([chip(*offer) for offer in offers])))


def _ask_ending(place: Place) -> None:
    played = place.match.standings.played
    result = (
        f"As it stands, {headline(replace(place.match, ending='stopped'))}." if played else "No round has been played."
    )
    place.device.show(
        lambda: dialog(
            place.device,
            "End the match early?",
            text(result),
            button("End it as it stands", _order(place, End("stopped")), "main") if played else None,
            button("Abandon it", _order(place, End("abandoned")), "danger"),
            text("An abandoned match has no winner, and is in no statistics.", 13, theme.MUTED),
        )
    )


def _delete(place: Place) -> None:
    device = place.device

    async def delete() -> None:
        deleted = replace(place, snapshot=await place.send(DeleteMatch()))
        device.go("/history" if place.route.startswith("/match") else "/")
        device.tell("Match deleted.", ("Undo", deleted.undo))

    device.do(delete)
