"""Sharing from the browser's Python worker, through ntfy.js."""

import js
from pyodide.ffi import to_js

from scorekeeper.services.container import Services
from scorekeeper.sync.relay.pace import Status
from scorekeeper.sync.watch.publisher import BoardPublisher, WatchLink
from scorekeeper.ui.panels import panel_for


class Ntfy:
    def __init__(self, address: str) -> None:
        self._address = address
        self._last: dict[str, tuple[str, str]] = {}
        """For each link's key, its topic and the id of the last message taken."""

    async def new_link(self) -> WatchLink:
        made = await (await js.goat.ntfy()).sealing.newLink()
        return WatchLink(key=made.key, private=made.private)

    async def post(self, link: WatchLink, number: int, body: bytes) -> Status:
        ntfy = await js.goat.ntfy()
        channel = await ntfy.sealing.channelOf(link.key)
        sealed = await ntfy.sealing.seal(channel, link.private, str(number), to_js(body))
        answer = await ntfy.post(self._address, channel.topic, sealed)
        if (status := Status(answer.outcome)) == Status.SENT:
            self._last[link.key] = channel.topic, answer.id
        return status

    async def has_lost(self, link: WatchLink) -> bool:
        topic, message = self._last[link.key]
        held = await (await js.goat.ntfy()).poll(self._address, topic, f"id={message}")
        return held is not None and len(held) == 0

    async def messages_left(self) -> int | None:
        left: int | None = await (await js.goat.ntfy()).messagesLeft(self._address)
        return left


def sharing_through(address: str, services: Services) -> BoardPublisher:
    return BoardPublisher(services, Ntfy(address), lambda game: panel_for(game).is_live)
