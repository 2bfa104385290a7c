"""A result, an evening, a league or a record, to send to the group: as a picture or as text."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import flet as ft

from scorekeeper.formats.bg_stats import bg_stats_link
from scorekeeper.formats.league_csv import league_csv
from scorekeeper.i18n.figures import day, dotted
from scorekeeper.i18n.league import rating_said, tally_said
from scorekeeper.i18n.locale import _, local, n_
from scorekeeper.i18n.matches import goal, how_it_went, outcome, result_text, scores, why
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.rating import UNRATED, ResultEffects
from scorekeeper.league.statistics import Evening
from scorekeeper.match.match import Match
from scorekeeper.services.protocol import View
from scorekeeper.store.listing import Summary
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.entry.result import remark, standings_list, story, winner_banner
from scorekeeper.ui.history.evening import summary_face, tally_card
from scorekeeper.ui.league.period import scope_of, use_league, use_record
from scorekeeper.ui.league.record import duel_said, duels, headline_card, headline_figures, rivals_card
from scorekeeper.ui.league.table import league_table
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_aftermath
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    apart,
    button,
    card,
    column,
    heading,
    named,
    row,
    selectable,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, adding_up, empty_state, framed, header, scrolling

PATIENCE = 15
MOST_MATCHES = 30
WIDEST = 440
MARGIN = 8


@component
def ShareResult(device: Device, view: View) -> ft.Control:
    match, more = view.match, list[ft.Control]()
    began = match.started_at or device.client.now()
    if view.tonight and view.tonight.results > 1:
        more.append(button(_("Share the evening"), partial(device.navigator.to, "evening")))
    if match.standings.winners:
        link = ft.OpenUrl(bg_stats_link(match, device.client.now()), target=ft.UrlTarget.BLANK)
        more.append(button(_("Log in BG Stats"), None, action=link))
    name = f"{match.game.id}-{local(began):%Y-%m-%d}.png"
    return _Sharing(
        device,
        _("Share the result"),
        partial(result_picture, match, use_aftermath(device, view)),
        result_text(match),
        name,
        more,
    )


@component
def ShareEvening(device: Device, view: View | None = None) -> ft.Control:
    evening = device.services.history.tonight(device.key)
    if not (evening and evening.results):
        nothing = empty_state(_("No results yet"), _("No match has been finished tonight."))
        return framed(header(_("Share the evening"), "", device.navigator.back), scrolling([nothing]))
    matches = device.services.history.results_of(device.key, evening, "", MOST_MATCHES)
    name = f"evening-{local(evening.began):%Y-%m-%d}.png"
    return _Sharing(
        device,
        _("Share the evening"),
        partial(evening_picture, evening, matches),
        evening_text(evening, matches),
        name,
        [],
    )


def _width() -> float:
    """Of a picture, inside its margin."""
    return min(display().size.width - 2 * GUTTER, WIDEST) - 2 * MARGIN - 2


def _title(words: str, detail: str = "") -> ft.Control:
    lines = [
        text(words, 18, theme.ACCENT, bold=True, text_align=CENTRED),
        text(detail, 13, theme.MUTED, text_align=CENTRED) if detail else None,
    ]
    return apart(column(lines, 0))


def result_picture(match: Match, result_effects: ResultEffects | None) -> list[ft.Control | None]:
    return [
        text(
            dotted(goal(match), day(match.started_at) if match.started_at else ""),
            15,
            theme.MUTED,
            bold=True,
            text_align=CENTRED,
        ),
        winner_banner(match, 72),
        standings_list(match, 40, _width(), result_effects),
        *(
            text(words, 12, theme.MUTED, text_align=CENTRED)
            for words in (
                remark(match, result_effects),
                story(match),
                dotted(how_it_went(match), why(match)),
                match.note,
            )
            if words
        ),
    ]


@component
def ShareLeague(device: Device) -> ft.Control:
    scope = scope_of(device)
    table, course, rows = use_league(device, scope)
    title = _("Share the evening") if scope.evening else _("Share the league")
    if not (table and course and rows):
        return _unready(device, title, is_empty=bool(table and course))
    history = device.services.history
    matches = history.results_of(device.key, scope.evening, scope.league, MOST_MATCHES) if scope.evening else []
    when = f"{local(scope.evening.began):%Y-%m-%d}" if scope.evening else scope.year if scope.kind == "year" else "all"

    async def download() -> None:
        # Without a byte-order mark, Excel garbles every accent in a CSV that is double-clicked.
        content = league_csv(rows).encode("utf-8-sig")
        await device.session.service(ft.FilePicker).save_file(file_name=f"league-{when}.csv", src_bytes=content)

    def picture() -> list[ft.Control | None]:
        top = _title(scope.title, n_("{count} match", "{count} matches", table.results))
        return [top, league_table(rows, _width(), scope.viewing.order), *_matches(table.results, matches)]

    words = "\n".join(
        [
            scope.title,
            *(f"{each.place}. {tally_said(each.tally, each.rating)}" for each in rows),
            *map(_match_text, matches),
        ]
    )
    as_csv = button(_("Download as CSV"), lambda: device.session.spawn(download()))
    return _Sharing(device, title, picture, words, f"league-{when}.png", [as_csv])


@component
def ShareRecord(device: Device, player_id: str) -> ft.Control:
    scope, people = scope_of(device), {each.id: each for each in device.services.people.everyone(device.key)}
    player = device.services.people.player(device.key, player_id)
    record, course = use_record(device, scope, player)
    if not (record and course and record.matches):
        return _unready(device, _("Share the record"), is_empty=bool(record and course))
    rating = course[-1][1].get(player.id, UNRATED)

    def picture() -> list[ft.Control | None]:
        return [
            _title(player.name, scope.title),
            headline_card(player, record, rating, _width()),
            rivals_card(player, record, people),
        ]

    figures = [
        _("{title}: {figures}", title=name, figures=shown) for name, shown in headline_figures(record).items() if shown
    ]
    lines = [
        dotted(player.name, rating_said(rating), scope.title),
        dotted(*figures),
        *(duel_said(*duel) for duel in duels(record, people)),
    ]
    return _Sharing(device, _("Share the record"), picture, "\n".join(lines), "record.png", [])


def _unready(device: Device, title: str, *, is_empty: bool) -> ft.Control:
    body = empty_state(_("No results yet"), "") if is_empty else adding_up()
    return framed(header(title, "", device.navigator.back), scrolling([body]), widest=WIDEST)


def evening_picture(evening: Evening, matches: Sequence[Summary]) -> list[ft.Control | None]:
    top = _title(_("The evening of {day}", day=day(evening.began)))
    return [top, tally_card(evening, 24, _width()), *_matches(evening.results, matches)]


def _matches(results: int, latest: Sequence[Summary]) -> list[ft.Control | None]:
    earlier = results - len(latest)
    more = (
        text(n_("{count} earlier match", "{count} earlier matches", earlier), 12, theme.MUTED) if earlier > 0 else None
    )
    return [card(more, *(named(said, face) for said, face in map(summary_face, latest)), padding=12)] if latest else []


def _match_text(match: Summary) -> str:
    totals = scores(
        (match.names[seat] for seat in match.order), (match.player_results[seat].total for seat in match.order)
    )
    return dotted(title_of(match.game), outcome(match.status, match.winners), totals)


def evening_text(evening: Evening, matches: Sequence[Summary]) -> str:
    tally = scores((tally.player.name for tally in evening.tallies), (tally.won for tally in evening.tallies))
    lines = [_("The evening of {day}", day=day(evening.began)), _("Wins tonight: {tally}", tally=tally)]
    return "\n".join([*lines, *map(_match_text, matches)])


@component
def _Sharing(
    device: Device,
    title: str,
    picture: Callable[[], list[ft.Control | None]],
    words: str,
    file_name: str,
    more: Sequence[ft.Control],
) -> ft.Control:
    camera: ft.Ref[ft.Screenshot] = ft.use_memo(ft.Ref, [])
    is_gone = ft.use_memo(asyncio.Event, [])
    ft.use_effect(lambda: None, [], cleanup=is_gone.set)
    service, spawn = device.session.service, device.session.spawn

    async def send_picture(to_share_sheet: bool) -> None:
        # Flet's client hangs for good if the card leaves the screen while it is being captured.
        async with device.drawing.held_still():
            if is_gone.is_set() or not camera.current:
                return
            taken = await asyncio.wait_for(camera.current.capture(pixel_ratio=3), PATIENCE)
        if to_share_sheet:
            with suppress(RuntimeError):  # A browser with no share sheet, or one that wants a fresher tap.
                file = ft.ShareFile.from_bytes(taken, mime_type="image/png", name=file_name)
                await service(ft.Share).share_files([file], mail_to_fallback_enabled=False)
                return
        await service(ft.FilePicker).save_file(file_name=file_name, src_bytes=taken)

    async def copy() -> None:
        try:
            await service(ft.Clipboard).set(words)
        except RuntimeError:
            device.notices.warn(_("This browser may have refused to copy it. If so, press and hold the text."))
        else:
            device.notices.tell(_("Copied."))

    def shared() -> None:  # The client does not report what came of it.
        device.notices.warn(_("If nothing opened, this browser cannot share text. Copy it instead."))

    face = ft.Screenshot(
        ft.Container(column(picture(), 8, tight=True), bgcolor=theme.FELT, padding=ft.Padding(MARGIN, 14, MARGIN, 14)),
        ref=camera,
    )
    as_text = (lambda: spawn(copy()), shared) if device.host.is_secure else None
    return sharing(
        header(title, "", device.navigator.to if device.navigator.match_id else device.navigator.back),
        face,
        lambda shared: spawn(send_picture(shared)),
        words,
        as_text,
        more,
    )


def sharing(
    top: ft.Control,
    face: ft.Control,
    send_picture: Callable[[bool], object],
    words: str,
    as_text: tuple[Action, Action] | None,
    more: Sequence[ft.Control],
) -> ft.Control:
    """`as_text` follows a tap that copies the words, and one that shares them, where the browser allows that at all."""
    by_hand: ft.Control = text(_("To copy it, press and hold the text."), 13, theme.MUTED)
    if as_text:
        # The client does both itself, since Safari allows them only as the direct result of a tap.
        copy = button(_("Copy text"), as_text[0], action=ft.CopyToClipboard(words), height=48, expand=1)
        share = ft.ShareText(words)
        share.args["mail_to_fallback_enabled"] = False  # Or a browser with no share sheet starts an email.
        by_hand = row([copy, button(_("Share text"), as_text[1], action=share, height=48, expand=1)])
    pictures = [
        button(_("Share picture"), partial(send_picture, True), "main", height=48, expand=1),
        button(_("Download"), partial(send_picture, False), label=_("Download picture"), height=48, expand=1),
    ]
    body = [
        ft.Container(face, border=ft.Border.all(1, theme.FADED)),
        heading(_("As text")),
        card(selectable(words, words)),
        by_hand,
        *more,
    ]
    return framed(top, scrolling(body), row(pictures), widest=WIDEST)
