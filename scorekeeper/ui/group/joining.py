"""Ways into a group: starting one, opening its link, and saying who you are."""

from functools import partial

import flet as ft

from scorekeeper.games.names import clean_name, name_key
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import say
from scorekeeper.match.players import Player
from scorekeeper.refusal import Refusal
from scorekeeper.sync.group.copy_matches import to_bring
from scorekeeper.sync.group.link import ROUTE, SCOREBOARD, Link, read_link
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.group.invitation import WIDEST, prose, relay_explainer
from scorekeeper.ui.group.status import has_own_scores, member_of, membership_of
from scorekeeper.ui.hand_over import hand_over_button
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask_line, typed_line
from scorekeeper.ui.widgets.basics import apart, button, card, row, tappable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import adding_up, empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.remembered import Remembered


class OwnName(Remembered):
    """What a founder or a first joiner is typing as their name."""

    stored_as = "OwnName"

    text: str


def _own_name(device: Device) -> str:
    typed = device.form(OwnName)
    return typed.text if typed else ""


def _own_name_field(device: Device, on_enter: Action, *, focus: bool = False) -> ft.Control:
    typed = Typed(_own_name(device), lambda words: device.fill(OwnName(text=words)), device.navigator.place, on_enter)
    return row([field(typed, _("Your name?"), focus=focus)], margin=ft.Margin.only(top=8))


@component
def StartGroup(device: Device) -> ft.Control:
    membership, place = membership_of(device), device.navigator.place

    async def start() -> None:
        if device.navigator.place != place:
            return
        groups = membership.open()
        own_name = clean_name(_own_name(device)) if _own_name(device).strip() else None
        group = await groups.start(typed_line(device, place).value)
        member = groups.members[group]
        if own_name:
            founder = await member.services.people.add(member.services.live.owner_key, own_name)
            await member.be(founder.id)
        await membership.show(group, "/bring" if to_bring(groups.own, member.services) else "/invite")

    on_start = partial(device.do, start)
    group_name = field(typed_line(device, place, "", on_start), _("Group name"), focus=True)
    body = [
        row([group_name], margin=ft.Margin.only(top=8)),
        # A founder with matches to bring in chooses from their players, on Home.
        None if has_own_scores(membership.open()) else _own_name_field(device, on_start),
        button(_("Start"), on_start, "main"),
        prose(_("A group keeps its players, matches and league on every member’s phone. Nobody needs an account.")),
        relay_explainer(device),
    ]
    return framed(header(_("Start a group"), "", partial(device.navigator.go, "/")), scrolling(body, 12), widest=WIDEST)


@component
def PasteLink(device: Device) -> ft.Control:
    membership_of(device)
    place = device.navigator.place

    async def join() -> None:
        if device.navigator.place == place:
            pasted = typed_line(device, place).value
            link = read_link(pasted)
            if link.code + SCOREBOARD in pasted:
                device.navigator.go(ROUTE + link.code + SCOREBOARD)
            else:
                await _join(device, link)

    on_join = partial(device.do, join)
    body = [
        row(
            [field(typed_line(device, place, "", on_join), _("The group’s link"), focus=True)],
            margin=ft.Margin.only(top=8),
        ),
        button(_("Join"), on_join, "main"),
        prose(_("Paste the link here, or scan its code with the camera. Any member can show it, on the group’s page.")),
    ]
    return framed(header(_("Join a group"), "", partial(device.navigator.go, "/")), scrolling(body, 12), widest=WIDEST)


async def _join(device: Device, link: Link) -> None:
    membership = membership_of(device)
    groups = membership.open()
    await groups.join(link)
    peers = groups.members[link.group].peers
    if peers.is_scoreboard:
        await membership.show(link.group, membership.route(link.group, as_scoreboard=True))
    else:
        await membership.show(link.group, "/" if peers.has_said else "/who")


def refused_link(device: Device, refusal: Refusal) -> ft.Control:
    paste = button(_("Join a group"), partial(device.navigator.go, "/join"), "main")
    state = empty_state(_("Not available"), say(refusal), paste, button(_("Home"), device.display.go_home))
    return framed(None, scrolling([state]), widest=WIDEST)


@component
def Join(device: Device, code: str) -> ft.Control:
    groups = membership_of(device).open()
    install = device.host.install
    try:
        link = read_link(code)
        is_member = link.group in groups.joined
        # An icon that was added on this page opens here for ever, even once the link is old.
        if is_member and install and install.is_installed and groups.is_old(link):
            return _GoToGroup(device, link)
        groups.check(link)
    except Refusal as refusal:
        return refused_link(device, refusal)
    needs_installing = bool(install and install.needs_installing)
    if is_member and link.secret == groups.joined[link.group].link.secret and not needs_installing:
        return _GoToGroup(device, link)
    return _JoinOffer(device, link, needs_installing)


@component
def _GoToGroup(device: Device, link: Link) -> ft.Control:
    membership = membership_of(device)

    async def go() -> None:
        await (membership.show(link.group, "/") if membership.open().is_old(link) else _join(device, link))

    ft.use_effect(partial(device.session.queue, go), [])
    return framed(None, scrolling([empty_state(link.name, "", adding_up())]), widest=WIDEST)


@component
def _JoinOffer(device: Device, link: Link, needs_installing: bool) -> ft.Control:
    membership = membership_of(device)
    place = device.navigator.place
    member = membership.open().members.get(link.group)
    is_member = bool(member and member.secret == link.secret)

    def post_history() -> None:  # The installed app starts empty, and this tab will not be open to answer it.
        if member and is_member:
            member.expect_joiner()

    async def join() -> None:
        if device.navigator.place == place:
            await _join(device, link)

    ft.use_effect(post_history, [])
    install = None
    if needs_installing:
        steps = _(
            "Safari may clear the scores after a week unused. Tap Share, then Add to Home Screen, and open the new"
            " icon. If it does not offer this group, copy the link and choose Join a group in its menu."
        )
        install = card(
            apart(text(_("Install the app"), 17, theme.ACCENT, bold=True)),
            apart(text(steps, 14)),
            hand_over_button(device, _("Copy the link"), "copy", f"{membership.site}#{ROUTE}{link.code}"),
            border=ft.Border.all(1, theme.ACCENT),
        )
    state = empty_state(
        link.name,
        "" if is_member else _("Join to have this group’s scores on your phone. Your other scores stay private."),
        install,
        None if is_member else button(_("Join"), partial(device.do, join), "plain" if install else "main"),
        button(_("Not now"), partial(device.navigator.go, "/"), "quiet"),
        relay_explainer(device),
    )
    return framed(None, scrolling([state]), widest=WIDEST)


@component
def Who(device: Device) -> ft.Control:
    member, place = member_of(device), device.navigator.place
    players = sorted(member.services.people.everyone(device.key), key=lambda player: name_key(player.name))

    async def be(player: Player | None) -> None:
        if device.navigator.place == place:
            goes_home = not member.peers.has_said or member.peers.is_scoreboard
            await member.be(player.id if player else None)
            if goes_home:
                device.navigator.go("/")
            else:
                device.navigator.back()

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
    body = [*map(choice, players)]
    if is_waiting:
        body += [adding_up(), prose(waiting)]
    elif not players:
        save = partial(device.do, lambda: be_new(_own_name(device)))
        body += [_own_name_field(device, save, focus=True), button(_("Save"), save, "main")]
    ask_name = partial(ask_line, device, _("Someone new"), _("Name"), "new member", "", be_new)
    foot = [
        button(_("Someone new"), ask_name, height=48, room=168, expand=1) if players or is_waiting else None,
        button(_("Just watching"), partial(device.do, partial(be, None)), height=48, room=168, expand=1),
    ]
    top = header(_("Which player are you?"), membership_of(device).name or "", partial(device.navigator.go, "/"))
    return framed(top, scrolling(body, 6), row(foot), WIDEST)
