"""Everything else that can be done to a match."""

from dataclasses import replace
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import headline
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.match.draft import is_blank
from scorekeeper.match.players import Player
from scorekeeper.services.commands import (
    CallTiebreak,
    Command,
    DeleteMatch,
    End,
    GiveSeat,
    Note,
    Redo,
    SaveRound,
    SetDealer,
    ShowOdds,
)
from scorekeeper.services.protocol import Role, TableInfo, View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call
from scorekeeper.ui.entry.controllers import SharedDraftController
from scorekeeper.ui.history.change_date import ask_date
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask_line, choose_player, menu
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.shell.phone_owner import PhoneOwner, own_seat
from scorekeeper.ui.watch.sharing import MarkedMenu, share_table, trouble_line
from scorekeeper.ui.widgets.basics import button, choices, icon_button, problem, text
from scorekeeper.ui.widgets.frames import dialog
from scorekeeper.ui.widgets.menu import Entry


def menu_button(device: Device, match_id: str) -> ft.Control:
    if device.host.relay and (sharing := device.host.relay.sharing):
        return MarkedMenu(device, sharing, match_id, Call(_open, device, match_id))
    return icon_button(ft.Icons.MORE_VERT, _("Menu"), Call(_open, device, match_id))


def switch_odds(device: Device, table: TableInfo) -> None:
    requests.submit(device, device.client.view(table.match_id), ShowOdds(not table.show_odds))


def odds_words(table: TableInfo) -> str:
    return _("Hide chances of winning") if table.show_odds else _("Show chances of winning")


def _open(device: Device, match_id: str) -> None:
    """Open the menu for the match as it is now. It does not change while open, and a stale choice is refused."""
    device.navigator.show(partial(_menu, device, device.client.view(match_id)))


def _menu(device: Device, view: View) -> ft.Control:
    match = view.match
    table = view.table
    icons = ft.Icons
    entering = view.entering
    is_playing = not match.standings.over
    is_owner = view.role == Role.OWNER
    is_shared = table and device.host.address
    who_begins = panel_for(match.game).who_begins(first=False)
    sending = partial(_sending, device, view)
    can_reseat = is_playing and table
    controller = SharedDraftController(device, match.id, view.round_id)
    can_clear = entering and not is_blank(view.draft, match) and not device.memory.recall(PhoneOwner)

    def to(page: str) -> Action:
        return partial(device.navigator.to, page)

    note = _("Change the note") if match.note else _("Add a note")
    ending = _("End the match early") if match.has_end else _("Finish match")
    odds = None
    if table and is_playing and match.game.has_odds:
        odds = (icons.PERCENT, odds_words(table), partial(switch_odds, device, table))
    items: list[tuple[object, Entry | None]] = [
        (is_owner, (icons.HOME_OUTLINED, _("Home"), partial(device.navigator.go, "/"))),
        (not is_playing, (icons.ADD, _("New game"), to("new"))),
        (not is_owner, language_item(device)),
        (True, (icons.HELP_OUTLINE, _("How to play"), to("help"))),
        (True, (icons.TUNE, _("House rules"), to("rules"))),
        (True, odds),
        (True, _("The table")),
        (is_shared, (icons.QR_CODE_2, _("Invite phones and tablets"), to("invite"))),
        (table and device.host.relay, (icons.TABLET_MAC, _("Show on a tablet"), partial(share_table, device, table))),
        (is_shared, (icons.SMARTPHONE, _("Whose phone is this?"), partial(ask_owner, device, view))),
        (can_reseat, (icons.GROUP_ADD_OUTLINED, _("Someone arrives or leaves"), to("line-up"))),
        (entering, (icons.PERSON_PIN_OUTLINED, who_begins, partial(_ask_dealer, device, view))),
        (True, _("The score")),
        (can_clear, (icons.BACKSPACE_OUTLINED, _("Clear what is entered"), controller.clear)),
        (view.can_redo, (icons.REDO, _("Redo"), sending(Redo()))),
        (view.match.tiebreak, (icons.HANDSHAKE_OUTLINED, _("Share the win instead"), sending(CallTiebreak(False)))),
        (not is_playing, (icons.IOS_SHARE, _("Share the result"), to("share"))),
        (match.ending, (icons.PLAY_ARROW_OUTLINED, _("Play on"), partial(requests.reopen, device, view, End(None)))),
        (entering and not match.ending, (icons.EXPOSURE, _("Penalty or handicap"), to("adjust"))),
        (entering and panel_for(match.game).has_cards, (icons.EDIT_NOTE, _("Enter points only"), to("points"))),
        (True, _("This match")),
        (True, (icons.NOTES, note, partial(_ask_note, device, view))),
        (is_owner, (icons.EVENT_OUTLINED, _("Change the date"), partial(ask_date, device, view))),
        (True, (icons.SWAP_HORIZ, _("Wrong player in a seat"), partial(_ask_seat, device, view))),
        # These come last, at the foot of the screen, and their questions open at its head.
        (is_playing, (icons.FLAG_OUTLINED, ending, partial(_ask_ending, device, view))),
        (is_owner, (icons.DELETE_OUTLINE, _("Delete the match"), sending(DeleteMatch()))),
    ]
    title = dotted(
        title_of(match.game),
        _("Table {number}", number=table.number) if table and table.number > 1 and is_shared else "",
    )
    return menu(device, title, [item for is_offered, item in items if is_offered and item], trouble_line(device))


def _sending(device: Device, view: View, command: Command) -> Action:
    """An action that sends this command."""
    return partial(requests.submit, device, view, command)


def ask_owner(device: Device, view: View) -> None:
    def choose(seat: int | None) -> None:
        if seat is None:
            device.memory.forget(PhoneOwner)
        else:
            device.memory.keep(PhoneOwner(player_id=view.match.players[seat].id))
        device.navigator.close()

    offers: dict[int | None, str] = {None: _("Everyone’s")}
    offers |= {seat: _("Mine: {name}", name=name) for seat, name in enumerate(view.match.names)}
    about = _("Choose a name, and this phone enters only that player’s score. You can change it here at any time.")
    device.navigator.show(
        lambda: dialog(
            _("Whose phone is this?"),
            device.navigator.close,
            text(about),
            choices(offers, own_seat(device.memory, view.match), choose),
        )
    )


def _ask_dealer(device: Device, view: View) -> None:
    def choose(seat: int) -> None:
        requests.submit(device, view, SetDealer(seat))

    match = view.match
    title = panel_for(match.game).who_begins(first=False)
    offers = dict(enumerate(match.names))
    device.navigator.show(
        lambda: dialog(title, device.navigator.close, choices(offers, match.standings.dealer, choose))
    )


def _ask_seat(device: Device, view: View) -> None:
    match = view.match

    def give(leaver: Player, taker: Player) -> None:
        words = _("{name} now has {other}’s seat.", name=taker.name.strip(), other=leaver.name)
        given = GiveSeat(match.everyone.index(leaver), taker.name, taker.id)

        async def giving() -> None:
            await requests.send(device, device.client.view(match.id), given)
            device.navigator.close()
            requests.report(device, match.id, words)

        device.do(giving)

    def ask_taker(leaver: Player) -> None:
        others = [player for player in view.offers if player not in match.everyone]
        choose_player(
            device,
            _("Who really sat in {name}’s seat?", name=leaver.name),
            others,
            partial(give, leaver),
            may_be_new=True,
        )

    offers = {player: player.name for player in match.everyone}
    device.navigator.show(
        lambda: dialog(_("Whose seat is wrong?"), device.navigator.close, choices(offers, None, ask_taker))
    )


def _ask_note(device: Device, view: View) -> None:
    async def save(words: str) -> None:
        await requests.send(device, device.client.view(view.match.id), Note(words))

    ask_line(device, _("A note on this match"), _("Note"), f"note {view.match.id}", view.match.note, save)


def ask_ending(device: Device, match_id: str) -> None:
    _ask_ending(device, device.client.view(match_id))


def _ask_ending(device: Device, view: View) -> None:
    stopped = replace(view.match, ending="stopped")
    has_result = bool(stopped.standings.winners)
    controller = SharedDraftController(device, view.match.id, view.round_id)
    now = controller.entering(view)
    is_begun = not now.is_blank
    can_save = is_begun and not now.missing
    end_kind: Literal["plain", "main"] = "plain" if can_save else "main"

    def ask_again() -> None:
        after = device.client.view(view.match.id)
        if after.entering and not after.match.standings.over:
            _ask_ending(device, after)

    def question() -> ft.Control:
        save = partial(requests.submit, device, view, SaveRound(view.draft.entered.model_dump(mode="json")), ask_again)
        end = _sending(device, view, End("stopped"))
        return dialog(
            _("End the match early?") if view.match.has_end else _("Is the match over?"),
            None,
            problem(_("Some scores are entered but not saved. They count only if you save them."))
            if is_begun
            else None,
            button(rounds_of(view.match.game).save(), save, "main") if can_save else None,
            text(
                _("As it stands: {result}", result=headline(stopped)) if has_result else _("Nothing has been scored.")
            ),
            button(_("End it as it stands"), end, end_kind) if has_result else None,
            button(_("Abandon it"), _sending(device, view, End("abandoned")), "danger"),
            text(_("An abandoned match has no winner, and does not count in the league."), 13, theme.MUTED),
            button(_("Keep playing"), device.navigator.close),
        )

    device.navigator.show(question, is_question=True)
