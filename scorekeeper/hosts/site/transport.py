"""A group's messages from the browser's Python worker, through the page's group.js."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextvars import Context

import js
from pyodide.ffi import to_js

from scorekeeper.sync.relay.client import LineState
from scorekeeper.sync.relay.pace import Status


class PageTransport:
    def __init__(self) -> None:
        self._listening: asyncio.Task[None] | None = None

    def listen(
        self, secrets: Sequence[str], hear: Callable[[str, bytes], None], tell: Callable[[LineState], None]
    ) -> None:
        async def take_news() -> None:
            while True:
                for news in await js.goat.ask("group", "news"):
                    tell(news.line) if hasattr(news, "line") else hear(news.secret, news.piece.to_bytes())

        js.goat.ask("group", "follow", json.dumps(secrets))
        self._listening = self._listening or asyncio.create_task(take_news(), context=Context())

    async def send(self, secret: str, piece: bytes) -> Status:
        return Status(await js.goat.ask("group", "send", secret, to_js(piece)))

    async def messages_left(self) -> int | None:
        left: int | None = await js.goat.ask("group", "left")
        return left
