"""Home: what is in play, then tonight, then the same again in one tap."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.i18n.figures import dotted, series
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import goal
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.statistics import TONIGHT_LASTS
from scorekeeper.match.match import Match
from scorekeeper.store.listing import Filter, Summary, up_to
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import count_questions
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.files.backups import backup_reminder, install_reminder, storage_warning
from scorekeeper.ui.group.status import GROUP_PAGE, group_notices, group_title, member_in, scorer_words, who_reminder
from scorekeeper.ui.history.evening import tally_card
from scorekeeper.ui.history.summary import match_card, open_card, story_of, summary_said
from scorekeeper.ui.home.champion import last_years_champion
from scorekeeper.ui.home.install import install_first, offline_state, reminder, update_offer
from scorekeeper.ui.home.menu import home_menu
from scorekeeper.ui.league.columns import GAP, WIDEST_PAGE, column_width, has_two_columns, page_width
from scorekeeper.ui.league.period import browse, look_at
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.watch.sharing import sharing_line
from scorekeeper.ui.widgets.basics import CENTRED, STRETCH, button, column, cover, emblem, icon_button, line, row, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import HEADER, framed, scrolling
from scorekeeper.ui.widgets.measure import names_within, text_width

MOST_IN_PLAY = 2
"""More would push tonight off a small phone."""
RESULTS_ON_A_TABLET = 6
WIDEST_COLUMN = 520


@component
def Home(device: Device) -> ft.Control:
    use_awake(device, False)
    has_matches = bool(device.services.history.matches(device.key, Filter(), 1))
    if not has_matches:
        return _first_visit(device)
    unfinished = device.services.history.matches(device.key, Filter(unfinished=True), MOST_IN_PLAY + 1)
    width = column_width() if has_two_columns() else _one_column_width()
    news = [
        storage_warning(device),
        *_notices(device),
        *_matches_in_play(device, unfinished),
        last_years_champion(device),
    ]
    evening = _evening(device, width)
    reminders = [backup_reminder(device), install_reminder(device)]
    buttons = _buttons(device, width, is_playing=bool(unfinished))
    if has_two_columns():
        results = _latest_results(device, RESULTS_ON_A_TABLET)
        if unfinished:  # A match in play leaves no room for the evening on the left.
            return _two_columns(device, [*news, *reminders], buttons, [evening, *results])
        return _two_columns(device, [*news, evening, *reminders], buttons, results)
    latest = [] if unfinished else _latest_results(device, 1)
    body = scrolling([*news, evening, *latest, *reminders], 6)
    return framed(_top(device, width), body, buttons, widest=WIDEST_COLUMN)


def _two_columns(
    device: Device, left: Sequence[ft.Control | None], buttons: ft.Control, right: Sequence[ft.Control | None]
) -> ft.Control:
    columns = [column([scrolling(left, 6), buttons], 6, expand=True), scrolling(right, 6)]
    both = row(columns, GAP, expand=True, vertical_alignment=STRETCH)
    return framed(_top(device, page_width()), both, widest=WIDEST_PAGE)


def _one_column_width() -> float:
    return min(page_width(), WIDEST_COLUMN)


def _first_visit(device: Device) -> ft.Control:
    width = _one_column_width()
    install = install_reminder(device) if member_in(device) else install_first(device.host.install)
    notices = [storage_warning(device) or install, *_notices(device)]
    pitch = text(_("You play the cards.\nIt does the arithmetic."), 18, theme.MUTED, text_align=CENTRED)
    welcome = column([emblem("goat", 132), pitch], 18, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    spare_height = display().size.height - (560 if any(notices) else 490)
    centred = ft.Container(welcome, padding=ft.Padding.only(top=max(0, spare_height) / 2))
    buttons = column([_first_steps(device, width), _buttons(device, width, is_playing=False)], 5)
    return framed(_top(device, width), scrolling([*notices, centred], 6), buttons, widest=WIDEST_COLUMN)


def _first_steps(device: Device, width: float) -> ft.Control:
    go = device.navigator.go
    half_button = partial(button, height=48, room=width / 2 - 3, expand=1)
    start_group = None
    if device.host.membership and not member_in(device):
        start_group = half_button(_("Start a group"), partial(go, "/start"))
    return row([start_group, half_button(_("How to play"), partial(go, "/help"))], 6)


def _notices(device: Device) -> list[ft.Control | None]:
    offers = [update_offer(device.host.install), sharing_line(device)]
    return [*offers, *group_notices(device), _questions(device), who_reminder(device)]


def _questions(device: Device) -> ft.Control | None:
    member = member_in(device)
    count = count_questions(device) + (len(member.record_store.in_conflict()) if member else 0)
    if not count:
        return None
    words = n_("There is {count} question about the scores", "There are {count} questions about the scores", count)
    return reminder(words, _("Answer"), partial(device.navigator.go, "/changes"), theme.ACCENT)


def _top(device: Device, width: float) -> ft.Control:
    menu = icon_button(ft.Icons.MORE_VERT, _("Menu"), partial(device.navigator.show, partial(home_menu, device)))
    if group := group_title(device, width - theme.TOUCH - 10):
        return row([group, menu], 10, height=HEADER + 6)
    title = ft.Semantics(content=line("Goat Scorekeeper", 22, bold=True), header=True, expand=True)
    return row([emblem("goat", 34), title, menu], 10, height=HEADER + 6)


def _matches_in_play(device: Device, unfinished: Sequence[Summary]) -> list[ft.Control]:
    cards = [_in_play(device, match) for match in unfinished[:MOST_IN_PLAY]]
    if len(unfinished) > MOST_IN_PLAY:
        cards.append(button(_("More unfinished matches"), partial(device.navigator.go, "/unfinished")))
    return cards


def _in_play(device: Device, match: Summary) -> ft.Control:
    began = device.services.history.evening_began(match) if _is_old(device, match) else None
    resume = partial(requests.resume, device, match.id)
    remote_scorer = device.client.view(match.id).remote_scorer if member_in(device) else None
    if not remote_scorer:
        action = _("Resume {game}", game=title_of(match.game))
        label = _("{action}: {detail}", action=action, detail=summary_said(match))
        return open_card(match, [button(_("Resume"), resume, "main", label=label, height=48, expand=1)], began)
    half_button = partial(button, height=48, room=160, expand=1)
    if remote_scorer.seat is not None and remote_scorer.piles != "ended":
        buttons = [half_button(_("Enter my pile"), partial(resume, "pile"), "main"), half_button(_("Watch"), resume)]
    else:
        buttons = [half_button(_("Watch"), resume, "main")]
    return open_card(match, buttons, began, scorer_words(remote_scorer.scorer))


def _is_old(device: Device, match: Summary) -> bool:
    return device.services.now().timestamp() - match.played >= TONIGHT_LASTS


def _evening(device: Device, width: float) -> ft.Control | None:
    """Show tonight's wins, or else those of the last evening."""
    history = device.services.history
    tonight = history.tonight(device.key)
    share: Action
    if tonight:
        evening = tonight
        share = partial(device.navigator.go, "/evening")
    else:
        moment = history.nearest_result(device.key, up_to(device.services.now().timestamp()), "", last=True)
        if moment is None:
            return None
        evening = history.evening(device.key, moment)
        share = partial(look_at, device, "/share", kind="evening", moment=moment)
    if not evening.tallies:
        return None
    most_players = 6 if display().size.height < 700 else 12
    return ft.Stack(
        [
            tally_card(evening, most_players, width, is_tonight=bool(tonight)),
            ft.Icon(ft.Icons.IOS_SHARE, size=18, color=theme.MUTED, top=12, right=12),
            cover(_("Share the evening"), share),
        ]
    )


def _latest_results(device: Device, most: int) -> list[ft.Control]:
    history = device.services.history
    so_far = Filter(period=up_to(device.services.now().timestamp()))
    finished = [match for match in history.matches(device.key, so_far, most + MOST_IN_PLAY) if not match.is_open]
    return [
        match_card(
            match,
            history.evening_began(match),
            partial(device.navigator.go, f"/match/{match.id}/sheet"),
            remark=story_of(match),
        )
        for match in finished[:most]
    ]


def _buttons(device: Device, width: float, *, is_playing: bool) -> ft.Control:
    go = device.navigator.go
    last = device.services.seating.last_match(device.key)
    play_again = None
    if last:
        play_again = _play_again_button(device, last, width, "plain" if is_playing else "main")
    new_game = button(_("New game"), partial(go, "/new"), "plain" if last else "main", height=48, expand=1)
    log = button(_("Log a result"), partial(go, "/log"), height=48, room=width / 2 - 3, expand=1)
    link = partial(button, kind="quiet", height=theme.TOUCH, expand=1)
    links = [
        link(_("History"), partial(browse, device)),
        link(_("League"), partial(look_at, device, "/league")),
        link(_("Group"), partial(go, GROUP_PAGE)) if member_in(device) else None,
    ]
    return column([play_again, row([new_game, log], 6), row(links), offline_state(device.host.install)], 5)


def _play_again_button(device: Device, last: Match, width: float, kind: Literal["main", "plain"]) -> ft.Control:
    size = 12
    room = width - 24
    whole = dotted(goal(last), series(last.names))
    detail = whole
    if size * text_width(whole) > room:
        room_each = (room - size * text_width(dotted(goal(last), " "))) / last.seats - 7
        detail = dotted(goal(last), series(names_within(last.names, size, room_each, bold=False)))
    label = _("{action}: {detail}", action=_("Play again"), detail=whole)
    on_tap = partial(_play_again, device, last.id)
    return button(_("Play again"), on_tap, kind, label=label, detail=detail, room=width, height=60)


def _play_again(device: Device, match_id: str) -> None:
    """Start a rematch, but ask first if another member has one: several may reach for Play again at once."""
    rematch = partial(requests.rematch, device, match_id)
    if member_in(device):
        players = set(device.client.view(match_id).match.players)
        for match in device.services.history.matches(device.key, Filter(unfinished=True), MOST_IN_PLAY):
            view = device.client.view(match.id)
            if view.remote_scorer and not _is_old(device, match) and players.intersection(view.match.players):
                detail = _("A match with these players is in play already.")
                ask(device, scorer_words(view.remote_scorer.scorer), detail, _("Start another"), rematch)
                return
    rematch()
