"""The tablet's page, inside the browser's Python worker."""

import json
from base64 import urlsafe_b64decode
from datetime import UTC, datetime

import flet as ft
import js

from scorekeeper.hosts.pages import attach_end
from scorekeeper.hosts.site.language import page_speech
from scorekeeper.hosts.site.zone import BrowserZone
from scorekeeper.sync.watch.client import WatchClient
from scorekeeper.ui.host import Host


def run() -> None:
    ft.run(_show)


async def _show(page: ft.Page) -> None:
    watch_client = WatchClient()
    await _take_news(watch_client)
    attach_end(page, watch_client, Host(watch_client=watch_client, device_language=page_speech(), zone=BrowserZone()))
    page.data.session.spawn(_follow(watch_client))


async def _follow(watch_client: WatchClient) -> None:
    while True:
        await _take_news(watch_client)


async def _take_news(watch_client: WatchClient) -> None:
    news = json.loads(await js.goat.ask("news"))
    if "body" in news:
        sent = datetime.fromtimestamp(news["sent"] / 1000, UTC)
        watch_client.hear(news["connection"], urlsafe_b64decode(news["body"] + "=="), sent)
    else:
        watch_client.hear(news["connection"])
