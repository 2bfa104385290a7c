"""Sending a device's commands about a match, and saying what came of them."""

import uuid
from functools import partial

from scorekeeper.match.draft import handed_back
from scorekeeper.refusal import Unconfirmed
from scorekeeper.table.commands import Command, Order, Redo, Undo
from scorekeeper.table.keys import Role
from scorekeeper.table.live import News, Snapshot
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action
from scorekeeper.ui.wiring.asking import ask
from scorekeeper.words.locale import _
from scorekeeper.words.matches import undone
from scorekeeper.words.sentences import say


async def send(device: Device, seen: Snapshot, command: Command, *, confirmed: bool = False) -> Snapshot:
    """Send a command about the match as it was seen. A double tap makes the same id twice."""
    revision = seen.log.revision
    order_id = uuid.uuid5(uuid.NAMESPACE_OID, f"{device.memory.device_id} {revision} {command!a}").hex
    return await device.club.scoring.send(device.key, Order(order_id, seen.match.id, revision, command, confirmed))


async def confirm_and_send(
    device: Device, seen: Snapshot, command: Command, then: Action, confirmed: bool = False
) -> None:
    """Send a command, first asking if it would change the result."""
    device.lag.check()
    try:
        await send(device, seen, command, confirmed=confirmed)
    except Unconfirmed as question:
        agree = partial(device.do, partial(confirm_and_send, device, seen, command, then, True))
        ask(device, _("This changes the result"), say(question), _("Change the result"), agree)
    else:
        then()


def order(device: Device, seen: Snapshot, command: Command, then: Action) -> None:
    device.do(partial(confirm_and_send, device, seen, command, then))


def report(device: Device, snapshot: Snapshot, words: str) -> None:
    """Say it in the entry panel if that is showing, so that it covers no key."""
    is_entering = snapshot.entering and device.where.address.base and not device.where.address.page
    (device.notices.mention if is_entering else device.notices.tell)(words)


def can_undo(snapshot: Snapshot) -> bool:
    return bool(snapshot.log.past or snapshot.match.earlier)


async def undo_saved(device: Device, match_id: str) -> None:
    """Take back the match's last saved change, whoever made it."""
    device.lag.check()
    seen = device.club.scoring.view(device.key, match_id)
    if seen.log.past or not seen.match.earlier:
        await send(device, seen, Undo())
    else:
        await device.club.seating.take_back(device.key, match_id, seen.log.revision)
        if device.where.address.base.startswith("/match"):
            device.where.go(f"/match/{seen.match.earlier.id}/sheet")
        report(device, seen, _("Undid the change of line-up."))


def mention_undo(device: Device, news: News) -> None:
    """Everyone at the table is told what was taken back."""
    if not (news.is_undo and news.match_id and (news.match_id == device.where.match_id or device.session.is_current)):
        return
    now = device.club.live.snapshot(news.match_id)
    step, grant = now.log.future[-1], device.club.keys.grant(device.key)
    # With the next round begun, this one is not handed back, and the next save would lose it for good.
    is_at_risk = step.adds_round and now.draft.entered != handed_back(now.log).entered

    def mention() -> None:
        if is_at_risk and grant and grant.role >= Role.SCORER:
            device.notices.tell(undone(step), (_("Redo"), partial(redo, device, now)))
        else:
            report(device, now, undone(step))

    device.session.within(mention)


def undo(device: Device, match_id: str) -> None:
    device.do(partial(undo_saved, device, match_id))


def redo(device: Device, seen: Snapshot) -> None:
    def told() -> None:
        device.where.close()
        report(device, device.club.scoring.view(device.key, seen.match.id), undone(seen.log.future[-1], redone=True))

    order(device, seen, Redo(), told)


def call_tiebreak(device: Device, seen: Snapshot, wanted: bool) -> None:
    async def call() -> None:
        await device.club.scoring.call_tiebreak(device.key, seen.match.id, seen.log.turn, wanted)
        device.where.close()

    device.do(call)


def rematch(device: Device, match_id: str) -> None:
    where, route = device.where, device.where.route

    async def start() -> None:
        # A second tap, or one that crossed with another phone's, finds that its wish has been granted.
        if where.route == route and where.match_id in (None, match_id):
            number = await device.club.seating.rematch(device.key, match_id, str(uuid.uuid4()))
            if where.address.base != f"/table/{number}":
                where.go(f"/table/{number}")

    device.do(start)


def resume(device: Device, match_id: str) -> None:
    async def sit_down() -> None:
        device.where.go(f"/table/{await device.club.seating.resume(device.key, match_id)}")

    device.do(sit_down)
