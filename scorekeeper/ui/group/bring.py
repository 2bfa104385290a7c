"""The offer to move a phone's own matches into its group."""

from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from scorekeeper.sync.group.copy_matches import bring, to_bring
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import ask_questions
from scorekeeper.ui.group.invitation import WIDEST
from scorekeeper.ui.group.status import GROUP_PAGE, member_of, membership_of
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button, problem
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, scrolling

NOT_BEGUN = -1.0


@component
def Bring(device: Device) -> ft.Control:
    member = member_of(device)
    own = membership_of(device).open().own
    count = ft.use_memo(lambda: len(to_bring(own, member.services)), [])
    done, set_done = ft.use_state(NOT_BEGUN)
    failure, set_failure = ft.use_state("")
    go_on = partial(device.navigator.go, GROUP_PAGE if member.peers.others else "/invite")

    async def bring_in() -> None:
        set_done(0.0)
        try:
            await bring(own, member.services, set_done)
        except Refusal as refusal:
            set_done(NOT_BEGUN)
            set_failure(say(refusal, in_app=True))
        else:
            if device.navigator.address.page == "bring":
                go_on()
                ask_questions(device)

    offer = n_("Bring in {count} match", "Bring in {count} matches", count)
    has_begun = done != NOT_BEGUN
    state = empty_state(
        _("Bring this phone’s scores in?"),
        _("They move into the group. Every member will have them, and they will count in its league."),
        problem(failure),
        ft.ProgressBar(done, color=theme.ACCENT, bgcolor=theme.WELL, semantics_label=offer) if has_begun else None,
        button(offer, partial(device.do, bring_in) if count and not has_begun else None, "main"),
        button(_("Keep them private"), None if has_begun else go_on),
    )
    return framed(None, scrolling([state]), widest=WIDEST)
