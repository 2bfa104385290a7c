"""The group's scoreboard: the match in play, whoever scores it, and between matches the last result and the year."""

import asyncio
from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import clock, day, dotted, series
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import title_of
from scorekeeper.refusal import Refusal
from scorekeeper.services.commands import Resume, TakeOver
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.store.evenings import EVENING_GAP
from scorekeeper.store.listing import Filter, Summary
from scorekeeper.sync.group.link import read_link
from scorekeeper.ui import theme
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.board.moment_player import Moments
from scorekeeper.ui.display import Size
from scorekeeper.ui.group.between_matches import between_matches
from scorekeeper.ui.group.joining import refused_link
from scorekeeper.ui.group.safety import behind_words
from scorekeeper.ui.group.status import GROUP_PAGE, member_of, membership_of, scorer_words
from scorekeeper.ui.group.trouble import is_cut_off, trouble_words
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import menu
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.widgets.basics import button, column, icon_button, row, squeezed
from scorekeeper.ui.widgets.components import component, keyed
from scorekeeper.ui.widgets.frames import HEADER, adding_up, empty_state, framed, scrolling
from scorekeeper.ui.widgets.menu import Entry
from scorekeeper.ui.widgets.remembered import Remembered

MOST_TABLES = 8
REDRAW_EVERY = 300
"""Seconds, so that an evening ends and a year turns with nobody touching it."""


class ChosenTable(Remembered):
    """The table that the scoreboard follows tonight, known by its players."""

    stored_as = "ChosenTable"

    players: tuple[str, ...]
    at: float


@component
def ScoreboardLink(device: Device, code: str) -> ft.Control:
    """Join with no tap. The link stays in the address, so a browser that has been cleared joins again."""
    membership = membership_of(device)
    groups = membership.open()
    link, refusal = None, None
    try:
        link = read_link(code)
        if link.group not in groups.joined:
            groups.check(link)
    except Refusal as error:
        refusal = error

    async def join() -> None:
        assert link
        if not groups.is_old(link):
            await groups.join(link)
        member = await groups.open(link.group)
        if not member.peers.is_scoreboard:
            await member.be_scoreboard()
        route = membership.route(link.group, as_scoreboard=True)
        if membership.shown != link.group or device.navigator.route != route:
            await membership.show(link.group, route)
        device.drawing.refresh()

    def begin() -> None:
        if refusal is None:
            device.session.queue(join)

    ft.use_effect(begin, [])
    if refusal:
        return refused_link(device, refusal)
    if link is None or membership.shown != link.group:
        return framed(None, scrolling([empty_state(_("Joining the group…"), "", adding_up())]))
    return _GroupScoreboard(device)


def matches_in_play(device: Device) -> list[Summary]:
    """Return tonight's unfinished matches, the latest first. One whose players have begun another is not in play."""
    now = device.services.now().timestamp()
    in_play: list[Summary] = []
    seated: set[str] = set()
    for match in device.services.history.matches(device.key, Filter(), 2 * MOST_TABLES):
        players = {player.id for player, result in zip(match.players, match.player_results, strict=True) if result.rank}
        has_moved_on = 2 * len(players & seated) > len(players)
        if match.is_open and now - match.played < EVENING_GAP and not has_moved_on:
            in_play.append(match)
        seated |= players
    return in_play[:MOST_TABLES]


def _followed(device: Device, in_play: Sequence[Summary]) -> Summary | None:
    """Return the match to show, or None if there is none, or if someone must say which."""
    if len(in_play) == 1:
        return in_play[0]
    chosen = device.memory.recall(ChosenTable)
    if not in_play or chosen is None or device.services.now().timestamp() - chosen.at > 2 * EVENING_GAP:
        return None
    return max(in_play, key=lambda match: sum(player.id in chosen.players for player in match.players))


@component
def _GroupScoreboard(device: Device) -> ft.Control:
    use_awake(device)
    _use_redrawing(device)
    in_play = matches_in_play(device)
    match = _followed(device, in_play)
    _use_updating(device, is_idle=not in_play)
    size = device.display.size
    edge = 16 if min(size.width, size.height) > 560 else 8
    room = Size(size.width - 2 * edge, size.height - HEADER - edge)
    if match:
        body = keyed(match.id, _InPlay)(device, match.id, room)
    elif in_play:
        body = _which_table(device, in_play)
    else:
        body = between_matches(device, room)
    parts = [_top(device, match, len(in_play), room.width), ft.Container(body, height=room.height)]
    return ft.Container(column(parts, 0), padding=ft.Padding(edge, 0, edge, edge))


@component
def _InPlay(device: Device, match_id: str, room: Size) -> ft.Control:
    view = device.client.view(match_id)

    def take_a_table() -> None:  # The odds and tonight's wins belong to one.
        if not view.table:
            device.session.queue(partial(requests.send, device, view, Resume()))

    def draw_taps(notice: ChangeNotice) -> None:  # The device does so only for a match that its address names.
        if notice.draft_only and notice.match_id == match_id:
            device.drawing.tapped()

    listeners = device.services.live.listeners
    listener = ft.use_memo(lambda: draw_taps, [])
    ft.use_effect(take_a_table, [view.table is None])
    ft.use_effect(lambda: listeners.add(listener), [], cleanup=lambda: listeners.discard(listener))
    return ft.Stack([Scoreboard(device, view, room, False), Moments(device, view.match, room)])


def _which_table(device: Device, in_play: Sequence[Summary]) -> ft.Control:
    def choice(match: Summary) -> ft.Control:
        chosen = ChosenTable(players=tuple(player.id for player in match.players), at=device.services.now().timestamp())
        return button(series(match.names), partial(device.memory.keep, chosen), "main", detail=title_of(match.game))

    return framed(None, scrolling([empty_state(_("Which table is this?"), "", *map(choice, in_play))]))


def _top(device: Device, match: Summary | None, tables: int, width: float) -> ft.Control:
    doubt = _why_out_of_date(device, match)
    name_width = width * (0.25 if doubt else 0.4)
    room = width - name_width - theme.TOUCH - 40
    if doubt:
        said = squeezed(doubt, 16, room, theme.ON_CHOSEN, bold=True, lines=3)
        state = ft.Container(said, bgcolor=theme.CHOSEN, border_radius=10, padding=ft.Padding(10, 4, 10, 4))
    else:
        state = ft.Container(squeezed(_state_words(device, match), 16, room, theme.MUTED))
    name = squeezed(membership_of(device).name or "", 24, name_width, bold=True, lines=1)
    open_menu = partial(device.navigator.show, partial(_menu, device, match, tables))
    parts = [
        ft.Semantics(content=name, header=True, container=True, expand=True),
        ft.Semantics(content=state, live_region=True, container=True),
        icon_button(ft.Icons.MORE_VERT, _("Menu"), open_menu),
    ]
    return row(parts, 8, height=HEADER)


def _why_out_of_date(device: Device, match: Summary | None) -> str:
    member = member_of(device)
    if is_cut_off(device):
        return _("The group’s link has been replaced. Scan the new code, under Show on a tablet.")
    has_conflicts = match and member.record_store.has_conflicts(match.id)
    if words := dotted(_("Two versions") if has_conflicts else "", trouble_words(device, match.id if match else None)):
        return words
    if member.relay is None:
        return _("Shared by backup files")
    if member.missing_matches:
        return behind_words(member.copies())
    if member.relay.connection == "opening":
        return _("Connecting to the relay…")
    return "" if member.record_store.digest else _("Waiting for a member’s phone")


def _state_words(device: Device, match: Summary | None) -> str:
    """The relay tells nothing of a phone that is offline, so this says how old the latest news is."""
    if match and match.played_at:
        remote_scorer = device.client.view(match.id).remote_scorer
        return dotted(
            scorer_words(remote_scorer.scorer) if remote_scorer else "", _("As of {time}", time=clock(match.played_at))
        )
    heard_at = max((peer.heard_at for peer in member_of(device).peers.on_this_link.values()), default=0)
    now = device.services.now()
    if heard_at and now.timestamp() - heard_at > EVENING_GAP:
        heard = _("Last heard on {day}", day=day(now.fromtimestamp(heard_at, now.tzinfo)))
        return dotted(heard, _("The next match appears here"))
    return _("The next match appears here")


def _menu(device: Device, match: Summary | None, tables: int) -> ft.Control:
    go = device.navigator.go

    def ask_which_table() -> None:
        device.memory.forget(ChosenTable)
        device.navigator.close()

    items: list[Entry] = []
    if match:
        view = device.client.view(match.id)
        sit_down = partial(requests.resume, device, match.id)
        if view.remote_scorer:
            take_over = partial(requests.submit, device, view, TakeOver(), sit_down)
            items.append((ft.Icons.EDIT_OUTLINED, _("Take over scoring"), take_over))
        else:
            items.append((ft.Icons.EDIT_OUTLINED, _("Resume"), sit_down))
        items.append((ft.Icons.LIST_ALT, _("Score sheet"), partial(go, f"/match/{match.id}/sheet")))
    if match and tables > 1:
        items.append((ft.Icons.SWAP_HORIZ, _("Show another table"), ask_which_table))
    items += [
        (ft.Icons.HOME_OUTLINED, _("Home"), partial(go, "/")),
        (ft.Icons.GROUPS_OUTLINED, _("Group"), partial(go, GROUP_PAGE)),
        language_item(device),
        (ft.Icons.SMARTPHONE, _("Use this as a player’s phone"), partial(go, "/who")),
    ]
    return menu(device, _("Menu"), items)


def _use_redrawing(device: Device) -> None:
    task: ft.MutableRef[asyncio.Task[None]] = ft.use_ref()

    async def redraw() -> None:
        while True:
            await asyncio.sleep(REDRAW_EVERY)
            device.drawing.refresh()

    def start() -> None:
        task.current = device.session.spawn(redraw())

    ft.use_effect(start, [], cleanup=lambda: task.current and task.current.cancel())


def _use_updating(device: Device, *, is_idle: bool) -> None:
    """Take a new version of the app between matches, since nobody will tap for it."""
    install = device.host.install
    is_due = bool(install and install.update_waiting and is_idle)

    def update() -> None:
        if install and is_due:
            install.update()

    ft.use_effect(update, [is_due])
