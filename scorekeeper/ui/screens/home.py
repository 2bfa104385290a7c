"""Home: tonight's tally, the match to resume, and the same again in one tap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.match.statistics import Evening
from scorekeeper.store.listing import Filter, Summary
from scorekeeper.table.own_end import OwnEnd
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.host import Install
from scorekeeper.ui.views.evening import summary_card, tally_card
from scorekeeper.ui.views.install import install_first, offline_state, update_offer
from scorekeeper.ui.views.result import story
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    button,
    column,
    cover,
    emblem,
    icon_button,
    line,
    row,
    squeezed,
    tappable,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import HEADER, framed, scrolling
from scorekeeper.ui.wiring import orders
from scorekeeper.ui.wiring.asking import MenuItem, ask, menu
from scorekeeper.ui.wiring.awake import use_awake
from scorekeeper.ui.wiring.backups import backup_reminder, install_reminder, storage_warning
from scorekeeper.ui.wiring.language import language_item
from scorekeeper.ui.wiring.sharing import sharing_line
from scorekeeper.words.figures import dotted, series, shortened
from scorekeeper.words.locale import _
from scorekeeper.words.matches import goal
from scorekeeper.words.sentences import title_of

SHOWN = 10
WIDEST = 520


@dataclass(frozen=True)
class Ways:
    go: Callable[[str], object]
    resume: Callable[[str], object]
    play_again: Callable[[str], object]
    new_game: Action
    menu: Action


@component
def Home(device: Device) -> ft.Control:
    use_awake(device, False)
    history, key = device.club.history, device.key
    ways = Ways(
        device.where.go,
        partial(orders.resume, device),
        partial(orders.rematch, device),
        partial(device.where.go, "/new"),
        partial(device.where.show, partial(_menu, device)),
    )
    matches = history.matches(key, Filter(unfinished=True), SHOWN + 1) or history.matches(key, Filter(), 1)
    install, last = device.host.install, device.club.seating.last_match(key)
    urgent = storage_warning(device) or (None if matches else install_first(install))
    reminders = [backup_reminder(device), install_reminder(device)] if matches else []
    return home(
        history.tonight(key),
        matches,
        last,
        install,
        ways,
        [urgent, update_offer(install), sharing_line(device)],
        reminders,
    )


def _menu(device: Device) -> ft.Control:
    async def replace() -> None:
        key = cast("OwnEnd", device.end).key = await device.club.keys.replace_owner_key(device.key)
        # Opening the new link is how this browser comes to remember it.
        link = ft.Url(f"{device.host.own_address}join#{key}", ft.UrlTarget.SELF)
        await device.session.service(ft.UrlLauncher).launch_url(link)

    go = partial(partial, device.where.go)
    items: list[MenuItem] = [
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
    return menu(device, _("Menu"), items)


def home(
    evening: Evening | None,
    matches: Sequence[Summary],
    last: Match | None,
    install: Install | None,
    ways: Ways,
    notices: Sequence[ft.Control | None],
    reminders: Sequence[ft.Control | None],
) -> ft.Control:
    cards = [
        summary_card(match, partial(ways.resume, match.id), _("Resume {game}", game=title_of(match.game)))
        if match.is_open
        else summary_card(
            match, partial(ways.go, f"/match/{match.id}/sheet"), "", story(last) if last else "", dated=not evening
        )
        for match in matches[:SHOWN]
    ]
    tally = None
    if evening and evening.tallies:
        tally = ft.Stack(
            [
                tally_card(evening, 6 if display().size.height < 700 else 12),
                cover(_("Share the evening"), partial(ways.go, "/evening")),
            ]
        )
    body = [
        *notices,
        tally,
        *(cards or [_welcome(120 if any(notices) else 0)]),
        button(_("More unfinished matches"), partial(ways.go, "/unfinished")) if len(matches) > SHOWN else None,
        *reminders,
    ]
    title = ft.Semantics(content=line("Goat Scorekeeper", 22, bold=True), header=True, expand=True)
    top = row([emblem("goat", 34), title, icon_button(ft.Icons.MORE_VERT, _("Menu"), ways.menu)], 10, height=HEADER + 6)
    foot = [
        _play_again(last, partial(ways.play_again, last.id)) if last else None,
        button(_("New game"), ways.new_game, "plain" if last else "main", height=48),
        row(
            [
                button(words, partial(ways.go, to), "quiet", height=theme.TOUCH, expand=1)
                for words, to in ((_("History"), "/history"), (_("League"), "/league"))
            ]
        ),
        offline_state(install),
    ]
    return framed(top, scrolling(body), column(foot, 5), widest=WIDEST)


def _play_again(last: Match, on_tap: Action) -> ft.Control:
    """It gives way to Resume while that match is unfinished."""
    fill, ink = (theme.GOLD, theme.ON_GOLD) if last.standings.over else (theme.KEY, theme.INK)
    group = dotted(goal(last), series(shortened(last.names, 8)))
    lines = [
        line(_("Play again"), 17, ink, bold=True),
        squeezed(group, 13, min(display().size.width, WIDEST) - 44, ink),
    ]
    face = column(lines, 1, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    label = _("{action}: {detail}", action=_("Play again"), detail=dotted(goal(last), series(last.names)))
    return tappable(label, face, on_tap, bgcolor=fill, height=60, border_radius=30, alignment=CENTRE)


def _welcome(taken: float) -> ft.Control:
    """In the middle of the height that is not `taken`."""
    pitch = text(_("You play the cards.\nIt does the arithmetic."), 18, theme.MUTED, text_align=CENTRED)
    parts = column([emblem("goat", 132), pitch], 18, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return ft.Container(parts, padding=ft.Padding.only(top=max(0, display().size.height - 440 - taken) / 2))
