"""The result, to send to the group: as a picture, as text, or to BG Stats."""

import asyncio
from contextlib import suppress

import flet as ft

from scorekeeper.sheets.bg_stats import bg_stats_link
from scorekeeper.ui import theme
from scorekeeper.ui.hooks import component, service, use_kept
from scorekeeper.ui.place import Place
from scorekeeper.ui.screens.result import standings_list, winner_banner
from scorekeeper.ui.widgets.basics import button, card, column, heading, line, row, selectable, text
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.words.matches import day, direction, how_it_went, result_text

PATIENCE = 15
CENTRED = ft.TextAlign.CENTER


@component
def Share(place: Place) -> ft.Control:
    device, match = place.device, place.match
    camera: ft.Ref[ft.Screenshot] = use_kept(ft.Ref)
    name = f"{match.game.id}-{match.started_at:%Y-%m-%d}.png"

    is_gone = use_kept(asyncio.Event)
    ft.use_effect(lambda: None, [], cleanup=is_gone.set)

    async def send_picture(to_share_sheet: bool) -> None:
        # Flet's client hangs for good if the card leaves the screen while it is being captured.
        async with device.held_still():
            if is_gone.is_set() or not camera.current:
                return
            picture = await asyncio.wait_for(camera.current.capture(pixel_ratio=3), PATIENCE)
        if to_share_sheet:
            with suppress(RuntimeError):  # A browser with no share sheet, or one that wants a fresher tap.
                file = ft.ShareFile.from_bytes(picture, mime_type="image/png", name=name)
                await service(device, ft.Share).share_files([file])
                return
        await service(device, ft.FilePicker).save_file(file_name=name, src_bytes=picture)

    face = [
        line(f"{match.game.title} · {day(match.started_at)}", 15, theme.MUTED, bold=True, text_align=CENTRED),
        winner_banner(match, 72),
        standings_list(match, 40),
        line(f"{how_it_went(match)} · {direction(match)}", 12, theme.MUTED, text_align=CENTRED),
    ]
    framed_card = ft.Container(column(face, 10, tight=True), bgcolor=theme.FELT, padding=16)
    words = result_text(match)
    body = [
        ft.Container(ft.Screenshot(framed_card, ref=camera), border=ft.Border.all(1, theme.FADED)),
        row(
            [
                button("Share picture", lambda: device.spawn(send_picture(True)), "main", height=48, expand=1),
                button(
                    "Download", lambda: device.spawn(send_picture(False)), label="Download picture", height=48, expand=1
                ),
            ]
        ),
        heading("As text"),
        card(selectable(words, "")),
        # Done by the client itself: Safari allows these only as the direct result of a tap.
        row(
            [
                button(
                    "Copy text", lambda: device.tell("Copied."), action=ft.CopyToClipboard(words), height=48, expand=1
                ),
                button("Share text", None, action=ft.ShareText(words), height=48, expand=1),
            ]
        )
        if device.host.is_secure
        else text("To copy it, press and hold the text.", 13, theme.MUTED),
    ]
    if match.standings.winners:
        link = ft.OpenUrl(bg_stats_link(match, device.club.now()), target=ft.UrlTarget.BLANK)
        body += [heading("Elsewhere"), button("Log in BG Stats", None, action=link)]
    return framed(device, header("Share the result", "", place.back), scrolling(body), widest=440)
