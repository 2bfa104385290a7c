"""Sharing from the browser's Python worker, through ntfy.js."""

import js
from pyodide.ffi import to_js

from scorekeeper.relay.pace import Status
from scorekeeper.relay.sharing import Link, Sharing
from scorekeeper.table.club import Club
from scorekeeper.ui.panels import panel_for


class Ntfy:
    def __init__(self, address: str) -> None:
        self._address = address

    async def new_link(self) -> Link:
        made = await (await js.goat.ntfy()).newLink()
        return Link(key=made.key, private=made.private)

    async def post(self, link: Link, number: int, body: bytes) -> Status:
        ntfy = await js.goat.ntfy()
        return Status(await ntfy.post(self._address, link.key, link.private, str(number), to_js(body)))


def sharing_through(address: str, club: Club) -> Sharing:
    return Sharing(club, Ntfy(address), lambda game: panel_for(game).is_live)
