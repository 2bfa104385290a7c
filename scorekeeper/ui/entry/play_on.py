"""Going on with a match that has ended: to a higher target, or for more rounds."""

from functools import partial

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.edits import ways_on
from scorekeeper.services.commands import End, PlayOn
from scorekeeper.services.protocol import View
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button
from scorekeeper.ui.widgets.frames import dialog


def play_on(device: Device, view: View) -> Action | None:
    """What the Play on button does, or None if the match cannot go on."""
    match = view.match
    if not view.may_score or view.entering:
        return None
    if match.standings.status != "finished":
        return partial(requests.reopen, device, view, End(None))
    return partial(_ask, device, view) if ways_on(match) else None


def _ask(device: Device, view: View) -> None:
    match = view.match

    def words(end: int) -> str:
        is_target = match.game.target(match.rules)
        return _("To {target}", target=end) if is_target else rounds_of(match.game).more(end - match.played)

    def send(end: int) -> None:
        requests.reopen(device, view, PlayOn(end))

    device.navigator.show(
        lambda: dialog(
            _("Play on"), device.navigator.close, *(button(words(end), partial(send, end)) for end in ways_on(match))
        ),
        is_question=True,
    )
