"""Sending a device's requests about a match, and saying what came of them."""

import uuid
from contextlib import suppress
from functools import partial

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import undone
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal, Stale, TableMovedOn, Unconfirmed, WouldDropDraft
from scorekeeper.services.commands import Command, DraftCommand, Rematch, Resume, Undo
from scorekeeper.services.protocol import ChangeNotice, Request, View
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.shell.phone_owner import PhoneOwner


async def send(device: Device, seen: View, command: Command, *, confirmed: bool = False, change_id: str = "") -> View:
    """Send a command about the match as it was seen. A double tap on a change makes the same id twice."""
    me = device.memory.device_id
    repeatable = uuid.uuid5(uuid.NAMESPACE_OID, f"{me} {seen.revision} {command!a}")
    request_id = str(uuid.uuid4() if isinstance(command, DraftCommand | Rematch) else repeatable)
    owner = device.memory.recall(PhoneOwner)
    request = Request(
        request_id,
        seen.match.id,
        seen.revision,
        seen.round_id,
        command,
        me,
        confirmed,
        by=owner.player_id if owner else "",
        change_id=change_id,
    )
    return await device.client.send(request)


async def confirm_and_send(device: Device, seen: View, command: Command, then: Action, confirmed: bool = False) -> None:
    """Send a command, asking first if the result would change, or something half entered be dropped."""
    try:
        await send(device, seen, command, confirmed=confirmed)
    except Unconfirmed as question:
        agree = partial(device.do, partial(confirm_and_send, device, seen, command, then, True))
        if isinstance(question, WouldDropDraft):
            ask(device, _("Something is half entered"), say(question), _("Drop it and carry on"), agree)
        else:
            ask(device, _("This changes the result"), say(question), _("Change the result"), agree)
    else:
        then()


def submit(device: Device, seen: View, command: Command, then: Action = lambda: None) -> None:
    """Close any dialog, and send a command after whatever this device has already asked for."""
    if device.navigator.dialog:
        device.navigator.close()
    device.do(partial(confirm_and_send, device, seen, command, then))


def reopen(device: Device, seen: View, command: Command) -> None:
    """Send a command that may put a finished match back in play."""
    submit(device, seen, command, partial(give_a_table, device, seen.match.id))


def give_a_table(device: Device, match_id: str) -> None:
    """Sit a match at a table if it is in play and has none, as when it was opened from History."""
    view = device.client.view(match_id)
    if view.entering and not view.table:
        resume(device, match_id)


def report(device: Device, match_id: str, words: str) -> None:
    """Say that something was done to a match. In its entry panel, it stays until the next tap."""
    if device.navigator.match_id == match_id and device.screen_kind() == "entry":
        device.notices.mention(words)
    else:
        device.notices.tell(words)


def undo_saved(device: Device, seen: View) -> None:
    submit(device, seen, Undo())


def mention_undo(device: Device, news: ChangeNotice) -> None:
    """Tell this device what anyone at its table has taken back, or brought back."""
    mention_change(device, news)
    summary = news.undone or news.redone
    match_id = device.navigator.match_id
    if summary and match_id and news.match_id == match_id:
        with suppress(Refusal):  # It may be out of this device's reach now.
            game = device.client.view(match_id).match.game
            device.session.within(lambda: report(device, match_id, undone(game, summary, redone=bool(news.redone))))


def mention_change(device: Device, news: ChangeNotice) -> None:
    """Tell this device of another's change to the standings of the match that it shows, while that is in play."""
    match_id = device.navigator.match_id
    if not (news.change and match_id and news.match_id == match_id) or device.session.is_current:
        return
    change = news.change

    def mention() -> None:
        from scorekeeper.i18n.changes import said_at_table  # Rarely needed, so it is not loaded at the start.

        view = device.client.view(match_id)
        if view.entering and (words := said_at_table(change, view.match)):
            report(device, match_id, words)

    with suppress(Refusal):
        device.session.within(mention)


def explain_late_tap(device: Device) -> None:
    """Say what another device did just before a tap. The tap often asked for that very thing, so it is no error."""
    match device.late_taps.recent_change:
        case "saved":
            device.notices.advise(_("Another phone saved just before your tap, so the tap changed nothing."))
        case "undone":
            device.notices.advise(_("Another phone tapped Undo just before you, so your tap changed nothing."))
        case "next match":
            device.notices.advise(_("Another phone has just started the next match."))
        case "other":
            device.notices.refuse(Stale("tap-too-late"))


def rematch(device: Device, match_id: str) -> None:
    navigator = device.navigator
    route = navigator.route

    def has_moved_on() -> bool:
        return navigator.route != route or navigator.match_id not in (None, match_id)

    async def start() -> None:
        try:
            if not has_moved_on():  # Otherwise it is a second tap.
                _go_to_table(device, await send(device, device.client.view(match_id), Rematch()))
        except TableMovedOn:
            if not has_moved_on():
                raise
            explain_late_tap(device)

    device.do(start)


def resume(device: Device, match_id: str, page: str = "") -> None:
    async def sit_down() -> None:
        _go_to_table(device, await send(device, device.client.view(match_id), Resume()), page)

    device.do(sit_down)


def _go_to_table(device: Device, view: View, page: str = "") -> None:
    if view.table and device.navigator.address.base != f"/table/{view.table.number}":
        device.navigator.go(f"/table/{view.table.number}/{page}".rstrip("/"))
