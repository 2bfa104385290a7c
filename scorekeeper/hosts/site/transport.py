"""The relay, as the browser's Python worker reaches it: through group.js, in the page."""

import asyncio
import json
from collections.abc import Sequence
from contextvars import Context
from functools import cache, partial
from typing import Any

import js
from pyodide.ffi import to_js

from scorekeeper.sync.relay.client import QuotaReport, RelayClient
from scorekeeper.sync.relay.status import Status
from scorekeeper.sync.watch.link import WatchLink

_ask = partial(js.goat.ask, "relay")


class PageTransport:
    """It is both a `RelayTransport` and a `WatchTransport`."""

    def attach(self, client: RelayClient) -> None:
        self._delivering = asyncio.create_task(self._deliver(client), context=Context())

    async def _deliver(self, client: RelayClient) -> None:
        while True:
            for event in await _ask("events"):
                _pass_on(event, client)

    def subscribe(self, secrets: Sequence[str]) -> None:
        _ask("subscribe", json.dumps(secrets))

    async def post(self, secret: str, piece: bytes) -> Status:
        return Status(await _ask("post", secret, to_js(piece)))

    async def download(self, secret: str, attachment_id: str) -> tuple[Status, bytes]:
        answer = await _ask("download", secret, attachment_id)
        return Status(answer.outcome), answer.piece.to_bytes()

    async def quota(self) -> QuotaReport | None:
        answer = await _ask("quota")
        return None if answer.left is None else QuotaReport(answer.left, answer.resetsIn)

    async def new_link(self) -> WatchLink:
        made = await _ask("newWatchLink")
        return WatchLink(key=made.key, private=made.private)

    async def post_board(self, link: WatchLink, number: int, body: bytes) -> Status:
        return Status(await _ask("postBoard", link.key, link.private, str(number), to_js(body)))

    async def has_lost_board(self, link: WatchLink) -> bool:
        return bool(await _ask("hasLostBoard", link.key))


def _pass_on(event: Any, client: RelayClient) -> None:
    if event.kind == "message":
        client.on_message(event.secret, event.piece.to_bytes(), event.age)
    elif event.kind == "attachment":
        client.on_attachment(event.secret, event.id, event.age)
    else:
        client.on_event(event.kind)


@cache
def relay_client() -> RelayClient:
    """Return the device's one client. Making it sends nothing."""
    return RelayClient(PageTransport())
