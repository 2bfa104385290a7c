"""Telling a device what its groups have heard, beyond the changes to their scores."""

from collections.abc import Callable
from functools import partial

from scorekeeper.i18n.locale import _
from scorekeeper.store.evenings import EVENING_GAP
from scorekeeper.sync.group.groups import Groups
from scorekeeper.sync.group.piles import PileProblem
from scorekeeper.ui.group.status import member_in, member_of, membership_of
from scorekeeper.ui.group.trouble import piles_words, trouble_words
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device


class GroupNotices:
    def __init__(self, attached: Callable[[], Device | None], groups: Groups) -> None:
        """`attached` gives the device, once its page has one."""
        self._attached = attached
        self._groups = groups
        self._piles_said = "open"
        self._drawn: object = None
        groups.on_change = partial(self._on_device, self._changed, None)
        groups.on_pile_problem = partial(self._on_device, _pile_problem)
        groups.on_match_begun = partial(self._on_device, _match_begun)

    def _on_device(self, act: Callable[..., None], group: str | None, *facts: object) -> None:
        device = self._attached()
        if device and group in (None, self._groups.shown):
            device.session.within(partial(act, device, *facts))

    def _changed(self, device: Device) -> None:
        member = member_in(device)
        if member is None:
            device.drawing.refresh()
            return
        match_id = device.navigator.match_id
        relay = member.relay
        piles = relay.piles if relay else "open"
        if piles == "open":
            self._piles_said = piles
        elif piles != self._piles_said and match_id:
            self._piles_said = piles
            requests.report(device, match_id, piles_words(piles))
        # A screen is not drawn again for news that it does not show, least of all the scorer's.
        shown: tuple[object, ...] = (trouble_words(device, match_id), piles)
        if match_id is None:
            shown += (member.peers.others, relay and relay.connection)
        if shown != self._drawn:
            self._drawn = shown
            device.drawing.refresh()


def _pile_problem(device: Device, match_id: str, problem: PileProblem) -> None:
    if problem == "missed":
        device.notices.warn(_("The score sheet does not have everything that was entered on this phone."))
    elif device.navigator.address.page != "pile":  # That page says so for as long as it holds.
        device.notices.warn(_("The scorer has changed something that was entered on this phone."))


def _match_begun(device: Device, match_id: str) -> None:
    """Follow another phone's new match, from its players' last result. An idle scoreboard always does."""
    navigator = device.navigator
    live = device.services.live
    match = live.snapshot(match_id).match
    is_tonight = match.played_at and (device.services.now() - match.played_at).total_seconds() < EVENING_GAP
    here = live.snapshot(navigator.match_id) if navigator.match_id else None
    if not is_tonight or navigator.dialog or (here and here.entering):
        return
    if member_of(device).peers.is_scoreboard:
        if here or navigator.route == "/":
            navigator.go(membership_of(device).route(as_scoreboard=True))
    elif here and navigator.address.shows_draft and set(here.match.players) & set(match.players):
        requests.resume(device, match_id, navigator.address.page)
