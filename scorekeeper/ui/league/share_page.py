"""The page that shows something as a picture and as text, and sends, copies or downloads it."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.display import display
from scorekeeper.ui.hand_over import File, hand_over_button, use_file
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import card, column, heading, row, selectable
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, framed, header, scrolling

CAPTURE_TIMEOUT = 15
PIXEL_RATIO = 3.0
"""A float, since the WebAssembly build of the client refuses an int."""
WIDEST = 440
MARGIN = 8


class Shared(NamedTuple):
    """Something to share, in both its forms."""

    name: str
    """For its file, without the extension."""
    picture: Callable[[], list[ft.Control | None]]
    text: str
    picture_version: Hashable = None
    """Whatever the picture shows that the text does not, so that it is captured again when that changes."""


def picture_width() -> float:
    """Return the width of a picture, inside its margin."""
    return min(display().size.width - 2 * GUTTER, WIDEST) - 2 * MARGIN - 2


def csv_button(device: Device, name: str, csv: str) -> ft.Control:
    # Without a byte-order mark, Excel garbles every accent in a CSV that is double-clicked.
    file = File(f"{name}.csv", csv.encode("utf-8-sig"))
    return hand_over_button(device, _("Download as CSV"), "download", file)


@component
def SharePage(device: Device, title: str, shared: Shared, more: Sequence[ft.Control]) -> ft.Control:
    camera: ft.Ref[ft.Screenshot] = ft.use_memo(ft.Ref, [])
    is_gone = ft.use_memo(asyncio.Event, [])
    ft.use_effect(lambda: None, [], cleanup=is_gone.set)

    async def take_picture() -> File | None:
        # Flet's client hangs for good if the card leaves the screen while it is being captured.
        async with device.drawing.held_still():
            if is_gone.is_set() or not camera.current:
                return None
            png = await asyncio.wait_for(camera.current.capture(pixel_ratio=PIXEL_RATIO), CAPTURE_TIMEOUT)
            return File(f"{shared.name}.png", png)

    picture = use_file(device, take_picture, (shared.text, shared.picture_version, picture_width()))
    parts = column(shared.picture(), 8, tight=True)
    face = ft.Container(parts, bgcolor=theme.FELT, padding=ft.Padding(MARGIN, 14, MARGIN, 14))
    half_button = partial(hand_over_button, device, height=48, expand=1)
    as_text = [
        half_button(_("Copy text"), "copy", shared.text),
        half_button(_("Share text"), "share", shared.text) if device.host.is_secure else None,
    ]
    as_picture = [
        half_button(_("Share picture"), "share", picture, "main"),
        half_button(_("Download"), "download", picture, label=_("Download picture")),
    ]
    body = [
        ft.Container(ft.Screenshot(face, ref=camera), border=ft.Border.all(1, theme.FADED)),
        heading(_("As text")),
        card(selectable(shared.text, shared.text)),
        row(as_text),
        *more,
    ]
    top = header(title, "", device.navigator.to if device.navigator.match_id else device.navigator.back)
    return framed(top, scrolling(body), row(as_picture), widest=WIDEST)
