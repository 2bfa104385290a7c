"""The tablet's page, inside the browser's Python worker."""

import json
from base64 import urlsafe_b64decode
from datetime import UTC, datetime

import flet as ft
import js

from scorekeeper.hosts.pages import attach_end
from scorekeeper.hosts.site.language import page_speech
from scorekeeper.hosts.site.zone import BrowserZone
from scorekeeper.sync.watch.client import Mirror
from scorekeeper.ui.host import Host


def run() -> None:
    ft.run(_show)


async def _show(page: ft.Page) -> None:
    mirror = Mirror()
    await _take_news(mirror)
    attach_end(page, mirror, Host(mirror=mirror, speech=page_speech(), zone=BrowserZone()))
    page.data.session.spawn(_follow(mirror))


async def _follow(mirror: Mirror) -> None:
    while True:
        await _take_news(mirror)


async def _take_news(mirror: Mirror) -> None:
    news = json.loads(await js.goat.ask("news"))
    if "body" in news:
        sent = datetime.fromtimestamp(news["sent"] / 1000, UTC)
        mirror.hear(news["line"], urlsafe_b64decode(news["body"] + "=="), sent)
    else:
        mirror.hear(news["line"])
