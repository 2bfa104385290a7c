"""Sending a device's requests about a match, and saying what came of them."""

import uuid
from contextlib import suppress
from functools import partial

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import undone
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal, Unconfirmed, WouldDropDraft
from scorekeeper.services.commands import Command, Pile, Rematch, Resume, Tap, Undo
from scorekeeper.services.protocol import ChangeNotice, Request, View
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask


async def send(device: Device, seen: View, command: Command, *, confirmed: bool = False) -> View:
    """About the match as it was seen. A double tap on a change makes the same id twice."""
    me = device.memory.device_id
    repeatable = uuid.uuid5(uuid.NAMESPACE_OID, f"{me} {seen.revision} {command!a}")
    request_id = str(uuid.uuid4() if isinstance(command, Tap | Pile | Rematch) else repeatable)
    return await device.client.send(
        Request(request_id, seen.match.id, seen.revision, seen.turn, command, me, confirmed)
    )


async def confirm_and_send(device: Device, seen: View, command: Command, then: Action, confirmed: bool = False) -> None:
    """It asks first if the result would change, or something half entered be dropped."""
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
    if device.navigator.dialog:
        device.navigator.close()
    device.do(partial(confirm_and_send, device, seen, command, then))


def report(device: Device, match_id: str, words: str) -> None:
    """Say it in the entry panel if that is showing, so that it covers no key."""
    is_entering = (
        device.navigator.address.base and not device.navigator.address.page and device.client.view(match_id).entering
    )
    (device.notices.mention if is_entering else device.notices.tell)(words)


def undo_saved(device: Device, seen: View) -> None:
    submit(device, seen, Undo(taps_first=False))


def mention_undo(device: Device, news: ChangeNotice) -> None:
    """Everyone at the table is told what was taken back, or brought back."""
    if (
        (summary := news.undone or news.redone)
        and (match_id := device.navigator.match_id)
        and news.match_id == match_id
    ):
        with suppress(Refusal):  # It may be out of this device's reach now.
            game = device.client.view(match_id).match.game
            device.session.within(lambda: report(device, match_id, undone(game, summary, redone=bool(news.redone))))


def rematch(device: Device, match_id: str) -> None:
    navigator, route = device.navigator, device.navigator.route

    async def start() -> None:
        # A second tap, or one that crossed with another phone's, finds that its wish has been granted.
        if navigator.route == route and navigator.match_id in (None, match_id):
            _sit(device, await send(device, device.client.view(match_id), Rematch()))

    device.do(start)


def resume(device: Device, match_id: str, page: str = "") -> None:
    async def sit_down() -> None:
        _sit(device, await send(device, device.client.view(match_id), Resume()), page)

    device.do(sit_down)


def _sit(device: Device, view: View, page: str = "") -> None:
    if view.table and device.navigator.address.base != f"/table/{view.table.number}":
        device.navigator.go(f"/table/{view.table.number}/{page}".rstrip("/"))


order = submit
