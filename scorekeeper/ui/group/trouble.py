"""What a group must say on a match's own screens: that scores are not getting through, or that a claim is in doubt."""

from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import flet as ft

from scorekeeper.i18n.figures import clock, dotted
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from scorekeeper.sync.relay.clock import NEVER
from scorekeeper.sync.relay.status import Status
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.group.status import cut_off_words, member_in, member_of, membership_of
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, button, column, row, squeezed, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, dialog

if TYPE_CHECKING:
    from scorekeeper.sync.group.member import Member
    from scorekeeper.sync.group.piles import Doubt

STRIP = 32
STRIP_WITH_BUTTON = theme.TOUCH + 8
BUTTON = 150


def is_cut_off(device: Device) -> bool:
    membership = membership_of(device)
    return membership.open().joined[membership.shown or ""].is_replaced


def relay_words(member: "Member", *, is_scoring: bool) -> str:
    """Say why scores are not passing between the phones, if they are not."""
    relay = member.relay
    if relay is None:
        return ""
    if relay.trouble in (Status.UNREACHABLE, Status.REFUSED) or relay.connection == "lost":
        if is_scoring:
            return _("No connection. Scores are kept here, and the others will get them later.")
        return _("No connection, so these scores may be out of date.")
    if relay.quota.left <= 0:
        if relay.quota.resets_at == NEVER:
            return _("Today’s messages are used up. Scores are kept, but cannot pass between phones.")
        back = member.services.now() + timedelta(seconds=relay.quota.resets_at - relay.clock.now())
        return _(
            "Messages are used up until {time}. Scores are kept, but cannot pass between phones.", time=clock(back)
        )
    if relay.trouble is Status.BUSY:
        return _("The relay is busy, so scores are passing between phones late.")
    return ""


def piles_words(piles: str) -> str:
    if piles == "ended":
        return say(Refusal("piles-ended"))
    return _("Soon you will have to call out your pile. Today’s last messages are kept for scores.")


def trouble_words(device: Device, match_id: str | None) -> str:
    """Say what is keeping this device's view of a match, or of the group, from being the same as the others'."""
    member = member_of(device)
    if is_cut_off(device):
        return cut_off_words()
    membership = membership_of(device)
    if membership.open().split_off(membership.shown or ""):
        return _("The group is split between two links, so some scores may not arrive.")
    if member.peers.needs_update:
        return _("Another phone has a later version of the app, so its scores do not arrive.")
    relay = member.relay
    if relay is None or not (relay.trouble or relay.connection == "lost" or relay.piles == "ended"):
        return ""
    scorer = member.record_store.scorer_of(match_id) if match_id else ""
    is_scoring = scorer == member.peers.phone
    if words := relay_words(member, is_scoring=is_scoring):
        return words
    if match_id and scorer and not is_scoring and panel_for(member.services.live.snapshot(match_id).match.game).is_live:
        return _("To save messages, this game’s scores now arrive only when it is saved.")
    return ""


class _Strip(NamedTuple):
    words: str
    offer: tuple[str, Action] | None = None

    @property
    def height(self) -> float:
        return STRIP_WITH_BUTTON if self.offer else STRIP


class _LastStrip:
    version: object = None
    strip: _Strip | None = None


def _strip(device: Device) -> _Strip | None:
    """Return what goes over this screen. Only a match's screens have a strip.

    Every widget that asks for the screen's size comes here, so the answer is kept until something changes.
    """
    navigator = device.navigator
    member = member_in(device)
    if not (member and navigator.match_id):
        return None
    version = (navigator.place, member.services.live.version, membership_of(device).open().version)
    known = device.session.service(_LastStrip)
    if known.version != version:
        known.version = version
        known.strip = _work_out_strip(device, member, navigator.match_id)
    return known.strip


def _work_out_strip(device: Device, member: "Member", match_id: str) -> _Strip | None:
    navigator = device.navigator
    if is_cut_off(device):
        return _Strip(cut_off_words(), (_("Open the new link"), partial(navigator.go, "/join")))
    words = trouble_words(device, match_id)
    if navigator.address.page != "versions" and member.record_store.has_conflicts(match_id):
        return _Strip(dotted(_("Two versions"), words), (_("Choose"), partial(navigator.to, "versions")))
    return _Strip(words) if words else None


def strip_height(device: Device) -> float:
    strip = _strip(device)
    return strip.height if strip else 0


def under_strip(device: Device, screen: ft.Control) -> ft.Control:
    """Put a match's screen under the strip. The strip's place is always there, so the screen is never made afresh."""
    strip = _strip(device)
    match_id = device.navigator.match_id
    asker = None
    if match_id and panel_for(device.services.live.snapshot(match_id).match.game).is_live:
        asker = _DoubtAsker(device, match_id, member_of(device).piles.doubt(match_id))
    top = _drawn(strip, device.display.size.width) if strip else ft.Container(visible=False)
    return column([top, ft.Container(screen, expand=True), asker], 0)


def _drawn(strip: _Strip, width: float) -> ft.Control:
    room = width - 2 * GUTTER
    offer = None
    if strip.offer:
        room -= BUTTON + GUTTER
        offer = button(*strip.offer, "main", height=theme.TOUCH, width=BUTTON, room=BUTTON)
    said = squeezed(strip.words, 14, room, theme.ON_CHOSEN, bold=True, lines=3 if offer else 2, text_align=CENTRED)
    parts = [ft.Semantics(content=said, live_region=True, container=True), offer]
    face = row(parts, GUTTER, alignment=ft.MainAxisAlignment.CENTER)
    return ft.Container(face, height=strip.height, bgcolor=theme.CHOSEN, alignment=CENTRE)


@component
def _DoubtAsker(device: Device, match_id: str, doubt: "Doubt | None") -> ft.Control:
    """It draws nothing, and keeps the question open on the scorer's phone until it is answered."""
    navigator = device.navigator

    def ask() -> None:
        is_asking = navigator.dialog is not None and navigator.dialog.about == "doubt"
        if doubt and not navigator.dialog:
            navigator.show(partial(_question, device, match_id, doubt), is_question=True, about="doubt")
        elif is_asking and not doubt:
            navigator.close()

    ft.use_effect(ask, [doubt, navigator.dialog is None])
    return ft.Container(visible=False)


def _question(device: Device, match_id: str, doubt: "Doubt") -> ft.Control:
    match = device.client.view(match_id).match
    game = match.game
    alone = game.with_claims(game.new_draft(match.seats), doubt.seat, [doubt.card])
    holdings = panel_for(game).holdings(alone, doubt.seat)

    async def answer(are_two: bool) -> None:
        member = member_of(device)
        await member.piles.settle(match_id, doubt.pair, are_two=are_two)
        member.send_soon()
        device.navigator.close()

    words = _(
        "Two phones each added this to {name}’s pile: {card}.",
        name=match.names[doubt.seat],
        card=holdings.words if holdings else doubt.card,
    )
    return dialog(
        _("Was it entered twice?"),
        None,
        text(words),
        button(_("Count it once"), partial(device.do, partial(answer, False)), "main"),
        button(_("Count both"), partial(device.do, partial(answer, True))),
    )
