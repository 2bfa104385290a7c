"""The app inside the browser's Python worker. Only the static site can import this."""

import importlib
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import flet as ft
import js
from pyodide.ffi import create_proxy, to_js

from scorekeeper.hosts.pages import attach, attach_refusal
from scorekeeper.hosts.site.speech import page_speech
from scorekeeper.hosts.site.storage import open_database
from scorekeeper.hosts.site.zone import BrowserZone
from scorekeeper.refusal import Refusal
from scorekeeper.store.listing import Filter
from scorekeeper.store.settings import read_setting
from scorekeeper.table.club import Club
from scorekeeper.table.protocol import News
from scorekeeper.ui.host import Host, Install, Relay
from scorekeeper.ui.wiring.backups import offer_when_not_saved
from scorekeeper.words.figures import dotted, plain
from scorekeeper.words.languages import cjk_letters
from scorekeeper.words.locale import current, speaking
from scorekeeper.words.rounds import rounds_of
from scorekeeper.words.sentences import title_of

if TYPE_CHECKING:
    from scorekeeper.relay.sharing import Sharing

State = dict[str, Any]
"""What site.js knows of this device."""
UNFINISHED_SEARCHED = 10


def run() -> None:
    ft.run(_show)


async def _show(page: ft.Page) -> None:
    speech = page_speech()
    install = Install(
        update=lambda: _tell(update=True),
        share=lambda name, content: js.goat.ask("share", name, to_js(content)),
        open_store=lambda store: _tell(store=store),
    )
    try:
        club = Club(await open_database(await js.goat.ask("store"), install))
    except Refusal as refusal:
        attach_refusal(page, refusal, speech.language)
        _tell(refused=True)
        return
    state: State = json.loads(await js.goat.ask("state"))
    _follow_page(club, install, state, speech.language)
    relay = _relay(club, state["relay"], state["watchPage"]) if state["relay"] else None
    sharing = relay.open() if relay and read_setting(club.live.db, "sharing").get("table") else None
    host = Host(install=install, relay=relay, speech=speech, zone=BrowserZone(), load_readers=_load_readers)
    attach(page, club, club.live.owner_key, host)
    offer_when_not_saved(page.data)
    if sharing:
        page.data.session.queue(sharing.resume)
    # Home is where it says that nothing can be saved.
    if state["isLaunch"] and not install.write_failure and (route := _opening_route(club, state)):
        page.data.where.arrive(route)
        _tell(opening=route)


def _relay(club: Club, address: str, watch_page: str) -> Relay:
    def load() -> "Sharing":
        from scorekeeper.hosts.site.courier import sharing_through

        return sharing_through(address, club)

    return Relay(address, watch_page, load)


async def _load_readers() -> None:
    if not await js.goat.loadReaders():
        raise Refusal("readers-missing")
    importlib.invalidate_caches()


def _tell(**message: object) -> None:
    js.goat.tell(json.dumps(message))


def _opening_route(club: Club, state: State) -> str | None:
    """The table that the player was at, or else the latest with a match in play."""
    tables = club.seating.tables(club.live.owner_key)
    for table, is_free in sorted(tables, key=lambda entry: entry[0].number != state["table"]):
        if not is_free or (table.number == state["table"] and state["wasAtTable"]):
            return f"/table/{table.number}"
    return None


def _follow_page(club: Club, install: Install, state: State, language: str) -> None:
    """The page tells us of the device, and keeps our standings to paint before Python is up."""

    def take_in() -> None:
        install.ready_offline, install.update_waiting = state["ready"], state["update"]
        install.is_installed, install.is_ios = state["isInstalled"], state["isIos"]
        install.is_persisted = state["isPersisted"]
        install.store, install.other_stores = state["store"], state["otherStores"]
        if state["missingFonts"]:
            characters = json.loads(Path("fonts.json").read_bytes())
            lacking = "|".join(characters[font] for font in state["missingFonts"])
            install.fontless = re.compile(f"(?![{''.join(cjk_letters(language))}])(?:{lacking})")

    def hear(message: str) -> None:
        if (heard := json.loads(message)) != state:
            state.update(heard)
            take_in()
            club.live.tell(News())

    def keep_glance(news: News) -> None:
        if not news.draft_only:
            with speaking(language):
                _tell(glance=_glance(club, state["table"]))

    take_in()
    keep_glance(News())
    js.goat.hear = create_proxy(hear)
    club.live.listeners.add(keep_glance)


def _glance(club: Club, number: int | None) -> dict[str, object] | None:
    seated = [table.match_id for table in club.live.tables.values() if table.number == number]
    unfinished = club.history.matches(club.live.owner_key, Filter(unfinished=True), UNFINISHED_SEARCHED)
    for match in sorted(unfinished, key=lambda match: match.id not in seated):
        totals = [
            (name, plain(showing.total))
            for name, showing in zip(match.names, match.showings, strict=True)
            if showing.rank
        ]
        title = dotted(title_of(match.game), rounds_of(match.game).count(match.rounds))
        # A game that is scored as it goes has no totals here until it is finished.
        return {"title": title, "totals": totals if match.rounds else [], "language": current().language}
    return None
