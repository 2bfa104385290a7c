"""Copying, sharing and downloading, which Safari allows only while a tap is being handled.

A button carries what it hands over as a `goat:` address, which the client opens within the tap, with no trip to Python.
The page's hand_over.js catches that address, acts on it, and has its host call `report` with the outcome.
"""

import asyncio
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal
from urllib.parse import urlencode
from weakref import WeakValueDictionary

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.hooks import use_result
from scorekeeper.ui.widgets.basics import button

Way = Literal["copy", "share", "download"]
SETTLING_SECONDS = 0.5
"""How long a new screen is given to be drawn, before its file is made."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


MakeFile = Callable[[], Awaitable[File | None]]


class _Listener:
    """Hears the outcomes that are reported under its ticket, for as long as something refers to it."""

    def __init__(self) -> None:
        self.ticket = secrets.token_urlsafe(12)
        self.hear: Callable[[str], object] = lambda outcome: None
        _listeners[self.ticket] = self


_listeners: WeakValueDictionary[str, _Listener] = WeakValueDictionary()


def report(ticket: str, outcome: str) -> None:
    """Pass on what the page says came of a hand-over. hand_over.js lists the outcomes."""
    if listener := _listeners.get(ticket):
        listener.hear(outcome)


def hand_over_button(
    device: Device, words: str, way: Way, content: str | File | MakeFile | None, *look: Any, **more: Any
) -> ft.Control:
    """A `button` that copies, shares or downloads `content`. Give it a file from `use_file`, where that is slow."""
    if content is None:
        # Disabled until the file is ready. An early tap could reach the ready button's handler, which does nothing.
        return button(words, None, *look, **more)
    if not isinstance(content, str | File):
        return button(words, lambda: device.session.spawn(_make_and_hand_over(device, way, content)), *look, **more)
    if not device.session.page.web:
        return button(words, lambda: device.session.spawn(hand_over(device, way, content)), *look, **more)
    listener = device.session.service(_Listener)
    listener.hear = lambda outcome: device.session.within(partial(_tell, device, outcome))
    action = ft.OpenUrl(_address(listener, way, content, is_late=False))
    return button(words, lambda: None, *look, action=action, **more)


def use_file(device: Device, make: MakeFile, version: Hashable) -> File | MakeFile | None:
    """Make a file ahead of the tap, and again whenever `version` changes.

    Return None until it is ready. If it fails, return `make`: a tap tries again, and says so if that fails too.
    """

    async def make_quietly() -> File | MakeFile:
        with suppress(RuntimeError, TimeoutError):
            return await make() or make
        return make

    return use_result(device, make_quietly, version, delay=SETTLING_SECONDS)


async def hand_over(device: Device, way: Way, content: str | File) -> bool:
    """Hand over what was made after the tap, and return whether it is known to have left the app.

    Where the browser no longer counts that tap, the page asks for another.
    """
    if device.session.page.web:
        outcome = await _through_the_page(device, way, content)
    else:
        outcome = await _through_the_system(device, way, content)
    _tell(device, outcome)
    return outcome in ("copied", "shared", "downloaded")


async def _make_and_hand_over(device: Device, way: Way, make: MakeFile) -> None:
    if file := await make():
        await hand_over(device, way, file)


async def _through_the_page(device: Device, way: Way, content: str | File) -> str:
    outcomes: asyncio.Queue[str] = asyncio.Queue()
    listener = _Listener()
    listener.hear = outcomes.put_nowait
    await device.session.service(ft.UrlLauncher).launch_url(_address(listener, way, content, is_late=True))
    return await outcomes.get()


async def _through_the_system(device: Device, way: Way, content: str | File) -> str:
    """A native build may do these at any time."""
    service = device.session.service
    if isinstance(content, str) and way == "copy":
        await service(ft.Clipboard).set(content)
        return "copied"
    if isinstance(content, str):
        await service(ft.Share).share_text(content)
        return "unconfirmed"
    if way == "share":
        await service(ft.Share).share_files([ft.ShareFile.from_bytes(content.content, name=content.name)])
        return "unconfirmed"
    path = await service(ft.FilePicker).save_file(file_name=content.name, src_bytes=content.content)
    return "downloaded" if path else "dismissed"


def _address(listener: _Listener, way: Way, content: str | File, *, is_late: bool) -> str:
    facts = {"ticket": listener.ticket}
    if is_late:
        facts["late"] = "yes"
    if isinstance(content, File):
        facts["name"] = content.name
        data = content.content
    else:
        data = content.encode()
    return f"goat:{way}?{urlencode(facts)}#{urlsafe_b64encode(data).decode()}"


def _tell(device: Device, outcome: str) -> None:
    if outcome == "copied":
        device.notices.tell(_("Copied."))
    elif outcome == "not-copied":
        device.notices.warn(_("This browser would not copy it. Press and hold the text instead."))
    elif outcome == "not-shared":
        device.notices.warn(_("This browser would not share it."))
