"""Home: what is in play, then tonight, then the same again in one tap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, cast

import flet as ft

from scorekeeper.i18n.figures import dotted, series
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import goal
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.statistics import TONIGHT_LASTS
from scorekeeper.match.match import Match
from scorekeeper.services.local_client import LocalClient
from scorekeeper.store.listing import Filter, Summary, up_to
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.entry.result import story
from scorekeeper.ui.files.backups import backup_reminder, install_reminder, storage_warning
from scorekeeper.ui.group.status import group_items, group_notices, group_title, member_in, scorer_words, who_reminder
from scorekeeper.ui.history.evening import open_card, summary_face, summary_row, tally_card
from scorekeeper.ui.home.install import install_first, offline_state, update_offer
from scorekeeper.ui.host import Install
from scorekeeper.ui.league.period import browse, look_at
from scorekeeper.ui.shell import requests as orders
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask, menu
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.watch.sharing import sharing_line
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    button,
    column,
    cover,
    emblem,
    icon_button,
    line,
    row,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, framed, scrolling
from scorekeeper.ui.widgets.measure import names_within, text_width
from scorekeeper.ui.widgets.menu import Entry

SHOWN = 2
"""Matches in play. More would push tonight off a small phone."""
WIDEST = 520


@dataclass(frozen=True)
class HomeActions:
    go: Callable[[str], object]
    history: Action
    league: Action
    play_again: Callable[[str], object]
    new_game: Action
    menu: Action
    invite: Action | None


@component
def Home(device: Device) -> ft.Control:
    use_awake(device, False)
    history, key = device.services.history, device.key
    ways = HomeActions(
        device.navigator.go,
        partial(browse, device),
        partial(look_at, device, "/league"),
        partial(_ask_again, device),
        partial(device.navigator.go, "/new"),
        partial(device.navigator.show, partial(_menu, device)),
        partial(device.navigator.go, "/invite") if member_in(device) else None,
    )
    unfinished = history.matches(key, Filter(unfinished=True), SHOWN + 1)
    install, last = device.host.install, device.services.seating.last_match(key)
    is_used = bool(unfinished or last)
    urgent = storage_warning(device) or (None if is_used else install_first(install))
    notices = [urgent, update_offer(install), sharing_line(device), *group_notices(device), who_reminder(device)]
    body = [
        *notices,
        *(_in_play(device, match) for match in unfinished[:SHOWN]),
        button(_("More unfinished matches"), partial(ways.go, "/unfinished")) if len(unfinished) > SHOWN else None,
        _evening(device),
        _last_result(device, last) if last and not unfinished else None,
        *([backup_reminder(device), install_reminder(device)] if is_used else [_welcome(120 * any(notices))]),
    ]
    title = group_title(device, min(display().size.width - 2 * GUTTER, WIDEST) - theme.TOUCH - 10)
    return home(body, last, bool(unfinished), install, ways, title)


def _in_play(device: Device, match: Summary) -> ft.Control:
    dated = _is_old(device, match)
    if member_in(device) and (elsewhere := device.client.view(match.id).elsewhere):
        sit, has_pile = (
            partial(orders.resume, device, match.id),
            elsewhere.seat is not None and elsewhere.piles != "ended",
        )
        pile = (
            button(_("Enter my pile"), partial(sit, "pile"), "main", height=48, room=160, expand=1)
            if has_pile
            else None
        )
        watch = button(_("Watch"), sit, "plain" if has_pile else "main", height=48, room=160, expand=1)
        return open_card(match, [pile, watch], scorer_words(elsewhere.scorer), dated=dated)
    label = _("{action}: {detail}", action=_("Resume {game}", game=title_of(match.game)), detail=summary_face(match)[0])
    resume = button(_("Resume"), partial(orders.resume, device, match.id), "main", label=label, height=48, expand=1)
    return open_card(match, [resume], dated=dated)


def _ask_again(device: Device, match_id: str) -> None:
    """Several members may reach for Play again at once."""
    rematch, players = partial(orders.rematch, device, match_id), {*device.client.view(match_id).match.players}
    for match in (
        device.services.history.matches(device.key, Filter(unfinished=True), SHOWN) if member_in(device) else ()
    ):
        elsewhere = device.client.view(match.id).elsewhere
        if elsewhere and not _is_old(device, match) and players & {*device.client.view(match.id).match.players}:
            detail = _("A match with these players is in play already.")
            ask(device, scorer_words(elsewhere.scorer), detail, _("Start another"), rematch)
            return
    rematch()


def _is_old(device: Device, match: Summary) -> bool:
    return device.services.now().timestamp() - match.played >= TONIGHT_LASTS


def _evening(device: Device) -> ft.Control | None:
    """Tonight's wins, or else those of the last evening."""
    history, key, size = device.services.history, device.key, display().size
    tonight = evening = history.tonight(key)
    share: Action = partial(device.navigator.go, "/evening")
    if not tonight and (moment := history.nearest_result(key, up_to(device.services.now().timestamp()), "", last=True)):
        evening = history.evening(key, moment)
        share = partial(look_at, device, "/share", kind="evening", moment=moment, guests=True)
    if not (evening and evening.tallies):
        return None
    width = min(size.width - 2 * GUTTER, WIDEST)
    tally = tally_card(evening, 6 if size.height < 700 else 12, width, is_tonight=bool(tonight))
    return ft.Stack(
        [
            tally,
            ft.Icon(ft.Icons.IOS_SHARE, size=18, color=theme.MUTED, top=12, right=12),
            cover(_("Share the evening"), share),
        ]
    )


def _last_result(device: Device, last: Match) -> ft.Control | None:
    found = device.services.history.matches(device.key, Filter(period=up_to(device.services.now().timestamp())), 1)
    return next(
        (
            summary_row(each, partial(device.navigator.go, f"/match/{each.id}/sheet"), "", story(last), alone=True)
            for each in found
        ),
        None,
    )


def _menu(device: Device) -> ft.Control:
    async def replace() -> None:
        key = cast("LocalClient", device.client).key = await device.services.keys.replace_owner_key(device.key)
        # Opening the new link is how this browser comes to remember it.
        link = ft.Url(f"{device.host.own_address}join#{key}", ft.UrlTarget.SELF)
        await device.session.service(ft.UrlLauncher).launch_url(link)

    go = partial(partial, device.navigator.go)
    items: list[Entry] = [
        (ft.Icons.IMPORT_EXPORT, _("Import, export"), go("/data")),
        (ft.Icons.GROUP_OUTLINED, _("Players"), go("/players")),
        (ft.Icons.RESTORE_FROM_TRASH_OUTLINED, _("Deleted matches"), go("/deleted")),
        language_item(device),
    ]
    if device.host.address:
        warning = _(
            "Every other device with the owner’s link is cut off. The new link is printed when the app next starts."
        )
        confirm = partial(
            ask, device, _("Replace the owner’s link?"), warning, _("Replace it"), partial(device.do, replace)
        )
        items.append((ft.Icons.KEY_OUTLINED, _("Replace the owner’s link"), confirm))
    return menu(device, _("Menu"), [*items, *group_items(device)])


def home(
    body: Sequence[ft.Control | None],
    last: Match | None,
    is_playing: bool,
    install: Install | None,
    ways: HomeActions,
    group: ft.Control | None,
) -> ft.Control:
    title = ft.Semantics(content=line("Goat Scorekeeper", 22, bold=True), header=True, expand=True)
    log = button(
        _("Log a result"), partial(ways.go, "/log"), height=48, room=min(display().size.width, 620) / 2 - 11, expand=1
    )
    top = row(
        [*([group] if group else [emblem("goat", 34), title]), icon_button(ft.Icons.MORE_VERT, _("Menu"), ways.menu)],
        10,
        height=HEADER + 6,
    )
    foot = [
        _play_again(last, partial(ways.play_again, last.id), "plain" if is_playing else "main") if last else None,
        row([button(_("New game"), ways.new_game, "plain" if last else "main", height=48, expand=1), log], 6),
        row(
            [
                button(words, on_tap, "quiet", height=theme.TOUCH, expand=1)
                for words, on_tap in (
                    (_("History"), ways.history),
                    (_("League"), ways.league),
                    (_("Invite"), ways.invite),
                )
                if on_tap
            ]
        ),
        offline_state(install),
    ]
    return framed(top, scrolling(body, 6), column(foot, 5), widest=WIDEST)


def _play_again(last: Match, on_tap: Action, kind: Literal["main", "plain"]) -> ft.Control:
    room = min(display().size.width - 2 * GUTTER, WIDEST)
    each = (room - 24 - 12 * text_width(dotted(goal(last), " "))) / last.seats - 7
    is_roomy = 12 * text_width(whole := dotted(goal(last), series(last.names))) <= room - 24
    group = whole if is_roomy else dotted(goal(last), series(names_within(last.names, 12, each, False)))
    label = _("{action}: {detail}", action=_("Play again"), detail=whole)
    return button(_("Play again"), on_tap, kind, label=label, detail=group, room=room, height=60)


def _welcome(taken: float) -> ft.Control:
    """In the middle of the height that is not `taken`."""
    pitch = text(_("You play the cards.\nIt does the arithmetic."), 18, theme.MUTED, text_align=CENTRED)
    parts = column([emblem("goat", 132), pitch], 18, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return ft.Container(parts, padding=ft.Padding.only(top=max(0, display().size.height - 440 - taken) / 2))
