"""The app inside the browser's Python worker. Only the static site can import this."""

import json
import sys
from pathlib import Path
from typing import Any

import flet as ft
import flet_js
import js
from pyodide.code import run_js
from pyodide.ffi import JsException, create_proxy, to_js

from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.store.listing import Filter
from scorekeeper.table.club import Club
from scorekeeper.table.live import News
from scorekeeper.ui.app import attach, attach_refusal
from scorekeeper.ui.host import Host, Install
from scorekeeper.words.sentences import count, plain


def run() -> None:
    sys.path += [str(wheel.resolve()) for wheel in Path("wheels").iterdir()]
    ft.run(_show)


async def _show(page: ft.Page) -> None:
    try:
        club = Club(await _open_database())
    except Refusal as refusal:
        attach_refusal(page, refusal)
        return
    attach(page, club, club.live.owner_key, Host(install=_talk_to_page(club)))


async def _open_database() -> Database:
    module = await run_js("(address) => import(address)")(flet_js.args.vault)
    vault = module.Vault.new(flet_js.args.storage)

    async def persist(image: bytes) -> None:
        if failure := await vault.save(to_js(image)):
            raise Refusal("other-tab" if failure == "other-tab" else "browser-storage", detail=failure)

    try:
        image = (await vault.load()).to_bytes()
    except JsException as error:
        raise Refusal("browser-no-storage", detail=error.name) from None
    return Database.in_memory(image, persist, "in this browser")


def _talk_to_page(club: Club) -> Install:
    """The page tells us of the offline copy, and keeps our standings to paint before Python is up."""
    channel = js.BroadcastChannel.new(flet_js.args.storage)

    def post(**message: object) -> None:
        channel.postMessage(json.dumps(message))

    install = Install(update=lambda: post(update=True))

    def hear(event: Any) -> None:
        if state := json.loads(event.data).get("install"):
            install.ready_offline, install.update_waiting = state["ready"], state["update"]
            club.live.tell(News())

    def keep_glance(news: News) -> None:
        if not news.draft_only:
            post(glance=glance(club))

    channel.onmessage = create_proxy(hear)
    club.live.listeners.add(keep_glance)
    post(listening=True, glance=glance(club))
    return install


def glance(club: Club) -> dict[str, object] | None:
    for match in club.history.matches(club.live.owner_key, Filter(unfinished=True), 1):
        totals = [(name, plain(showing.total)) for name, showing in zip(match.names, match.showings, strict=True)]
        return {"title": f"{match.game.title}, after {count(match.rounds, match.game.round_word)}", "totals": totals}
    return None
