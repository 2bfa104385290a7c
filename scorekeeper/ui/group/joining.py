"""Ways into a group: starting one, opening its link, saying who you are, and bringing matches in."""

from functools import partial

import flet as ft

from scorekeeper.games.names import name_key
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.sentences import say
from scorekeeper.match.players import Player
from scorekeeper.refusal import Refusal
from scorekeeper.sync.group.copy_matches import bring, to_bring
from scorekeeper.sync.group.link import ROUTE, Link, read_link
from scorekeeper.ui import theme
from scorekeeper.ui.group.status import copy_link, member_of, membership_of, privacy
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask_line, typed_line
from scorekeeper.ui.widgets.basics import apart, button, card, problem, row, tappable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.fields import field
from scorekeeper.ui.widgets.frames import adding_up, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.marks import avatar

WIDEST = 460


def _prose(*paragraphs: str) -> list[ft.Control]:
    return [apart(text(words, 14, theme.MUTED, margin=ft.Margin.symmetric(horizontal=4))) for words in paragraphs]


@component
def StartGroup(device: Device) -> ft.Control:
    membership, place = membership_of(device), device.navigator.place

    async def start() -> None:
        if device.navigator.place == place:
            groups = membership.open()
            group = await groups.start(typed_line(device, place).value)
            await membership.show(
                group, "/bring" if to_bring(groups.own, groups.members[group].services) else "/invite"
            )

    on_start = partial(device.do, start)
    body = [
        row(
            [field(typed_line(device, place, "", on_start), _("Group name"), focus=True)], margin=ft.Margin.only(top=8)
        ),
        button(_("Start"), on_start, "main"),
        *_prose(
            _("A group keeps its players, matches and league on every member’s phone. Nobody needs an account."),
            privacy(membership),
        ),
    ]
    return framed(header(_("Start a group"), "", partial(device.navigator.go, "/")), scrolling(body, 12), widest=WIDEST)


@component
def PasteLink(device: Device) -> ft.Control:
    membership_of(device)
    place = device.navigator.place

    async def join() -> None:
        if device.navigator.place == place:
            await _join(device, read_link(typed_line(device, place).value))

    on_join = partial(device.do, join)
    body = [
        row(
            [field(typed_line(device, place, "", on_join), _("The group’s link"), focus=True)],
            margin=ft.Margin.only(top=8),
        ),
        button(_("Join"), on_join, "main"),
        *_prose(_("Paste the link here, or scan its code with the camera. Any member can show it, under Invite.")),
    ]
    return framed(header(_("Join a group"), "", partial(device.navigator.go, "/")), scrolling(body, 12), widest=WIDEST)


async def _join(device: Device, link: Link) -> None:
    membership = membership_of(device)
    await (groups := membership.open()).join(link)
    await membership.show(link.group, "/" if groups.members[link.group].peers.has_said else "/who")


@component
def Join(device: Device, code: str) -> ft.Control:
    membership, install, place = membership_of(device), device.host.install, device.navigator.place
    try:
        membership.open().check(link := read_link(code))
    except Refusal as refusal:
        ways = (
            button(_("Join a group"), partial(device.navigator.go, "/join"), "main"),
            button(_("Home"), device.display.go_home),
        )
        return framed(None, scrolling([empty_state(_("Not available"), say(refusal), *ways)]), widest=WIDEST)

    async def join() -> None:
        if device.navigator.place == place:
            await _join(device, link)

    in_safari = None
    if install and install.needs_installing:
        steps = _("Have the app on your home screen? Copy the link, open the app, and choose Join a group in its menu.")
        in_safari = card(
            text(steps, 14),
            button(_("Copy the link"), partial(copy_link, device, membership.site + "#" + ROUTE + code)),
        )
    state = empty_state(
        link.name,
        _("Join to have this group’s scores on your phone. Any scores that it has now stay private."),
        button(_("Join"), partial(device.do, join), "main"),
        button(_("Not now"), partial(device.navigator.go, "/"), "quiet"),
        in_safari,
        *_prose(privacy(membership)),
    )
    return framed(None, scrolling([state]), widest=WIDEST)


@component
def Who(device: Device) -> ft.Control:
    member, place = member_of(device), device.navigator.place
    players = sorted(member.services.people.everyone(device.key), key=lambda player: name_key(player.name))

    async def be(player: Player | None) -> None:
        if device.navigator.place == place:
            is_first = not member.peers.has_said
            await member.be(player.id if player else None)
            device.navigator.go("/") if is_first else device.navigator.back()

    async def be_new(name: str) -> None:
        await be(await member.services.people.add(device.key, name))

    def choice(player: Player) -> ft.Control:
        words = _("I am {name}", name=player.name)
        face = row([avatar(player.name, player.colour), text(words, 16, bold=True, expand=True)], 12)
        return tappable(words, face, partial(device.do, partial(be, player)), bgcolor=theme.CARD, padding=10)

    is_waiting = member.relay and not member.record_store.digest
    waiting = _(
        "The players arrive as soon as the relay or another member’s phone answers. You can say who you are later."
    )
    first = empty_state(_("No players yet"), _("Tap Someone new to add your name."))
    body = [*map(choice, players), *((adding_up(), *_prose(waiting)) if is_waiting else () if players else (first,))]
    ask_name = partial(ask_line, device, _("Someone new"), _("Name"), "new member", "", be_new)
    foot = [
        button(_("Someone new"), ask_name, "plain" if players else "main", height=48, room=168, expand=1),
        button(_("Just watching"), partial(device.do, partial(be, None)), height=48, room=168, expand=1),
    ]
    top = header(_("Which player are you?"), membership_of(device).name or "", partial(device.navigator.go, "/"))
    return framed(top, scrolling(body, 6), row(foot), WIDEST)


@component
def Bring(device: Device) -> ft.Control:
    member, own = member_of(device), membership_of(device).open().own
    count, (done, set_done) = ft.use_memo(lambda: len(to_bring(own, member.services)), []), ft.use_state(-1.0)
    failure, set_failure = ft.use_state("")

    async def bring_in() -> None:
        set_done(0.0)
        try:
            await bring(own, member.services, set_done)
        except Refusal as refusal:
            set_done(-1.0)
            set_failure(say(refusal, in_app=True))
        else:
            if device.navigator.address.page == "bring":
                device.navigator.go("/invite")

    offer = n_("Bring in {count} match", "Bring in {count} matches", count)
    state = empty_state(
        _("Bring this phone’s scores in?"),
        _("Every member will have them, and they will count in the group’s league. A copy stays on this phone."),
        problem(failure),
        ft.ProgressBar(done, color=theme.ACCENT, bgcolor=theme.WELL, semantics_label=offer) if done >= 0 else None,
        button(offer, partial(device.do, bring_in) if done < 0 and count else None, "main"),
        button(_("Keep them private"), partial(device.navigator.go, "/invite") if done < 0 else None),
    )
    return framed(None, scrolling([state]), widest=WIDEST)
