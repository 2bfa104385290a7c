"""The app inside the browser's Python worker. Only the static site can import this."""

import asyncio
import importlib
import json
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import flet as ft
import js
from pyodide.ffi import create_proxy

from scorekeeper.hosts.groups import attach_phone, scoreboard_route
from scorekeeper.hosts.pages import attach_refusal
from scorekeeper.hosts.site.language import page_speech
from scorekeeper.hosts.site.storage import drop_database, open_database
from scorekeeper.hosts.site.zone import BrowserZone
from scorekeeper.i18n.figures import dotted, plain
from scorekeeper.i18n.languages import cjk_letters
from scorekeeper.i18n.locale import current, speaking
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.refusal import Refusal
from scorekeeper.services.container import Services
from scorekeeper.services.protocol import ChangeNotice
from scorekeeper.store.listing import Filter
from scorekeeper.store.settings import read_setting
from scorekeeper.ui.files.backups import offer_when_not_saved
from scorekeeper.ui.host import Host, Install, Relay

if TYPE_CHECKING:
    from scorekeeper.sync.group.groups import Groups
    from scorekeeper.sync.watch.publisher import BoardPublisher

State = dict[str, Any]
"""What site.js knows of this device."""
UNFINISHED_SEARCHED = 10
_resuming: set[asyncio.Task[None]] = set()


def run() -> None:
    ft.run(_show)


async def _show(page: ft.Page) -> None:
    device_language = page_speech()
    install = Install(
        update=lambda: _tell(update=True),
        open_store=lambda store: _tell(store=store),
    )
    try:
        services = Services(await open_database(await js.goat.ask("store"), install))
    except Refusal as refusal:
        attach_refusal(page, refusal, device_language.language)
        _tell(refused=True)
        return
    state: State = json.loads(await js.goat.ask("state"))
    page_link = _PageLink(install, state, device_language.language)
    relays: dict[Services, Relay] = {}

    def switch_to(shown: Services) -> Relay | None:
        page_link.follow(shown)
        if state["relay"] and shown not in relays:
            relays[shown] = _relay(shown, state["relay"], state["watchPage"])
        return relays.get(shown)

    host = Host(install=install, device_language=device_language, zone=BrowserZone(), load_readers=_load_readers)
    groups = partial(_groups, services, install, state)
    await attach_phone(page, services, host, state["site"], state["relay"] or None, groups, switch_to)
    offer_when_not_saved(page.data)
    # Home is where it says that nothing can be saved.
    if not state["isLaunch"] or install.write_failure:
        return
    if route := scoreboard_route(page.data) or _opening_route(page.data.services, state):
        page.data.navigator.arrive(route)
        _tell(opening=route)


def _groups(own: Services, install: Install, state: State) -> "Groups":
    from scorekeeper.hosts.site.transport import relay_client
    from scorekeeper.sync.group.groups import Groups, Stores
    from scorekeeper.ui.panels import panel_for

    stores = Stores(
        lambda group: open_database(f"{state['store']} group {group}", install),
        lambda group: drop_database(f"{state['store']} group {group}"),
    )
    relay = relay_client() if state["relay"] else None
    return Groups(own, stores, relay, lambda game: panel_for(game).is_live, lambda: install.is_lasting)


def _relay(services: Services, address: str, watch_page: str) -> Relay:
    def load() -> "BoardPublisher":
        from scorekeeper.hosts.site.transport import PageTransport, relay_client
        from scorekeeper.sync.watch.publisher import BoardPublisher
        from scorekeeper.ui.panels import panel_for

        return BoardPublisher(services, relay_client(), PageTransport(), lambda game: panel_for(game).is_live)

    relay = Relay(address, watch_page, load)
    if read_setting(services.live.db, "sharing").get("table"):
        _resuming.add(asyncio.create_task(relay.open().resume()))
    return relay


async def _load_readers() -> None:
    if not await js.goat.loadReaders():
        raise Refusal("readers-missing")
    importlib.invalidate_caches()


def _tell(**message: object) -> None:
    js.goat.tell(json.dumps(message))


def _opening_route(services: Services, state: State) -> str | None:
    """Return the route of the table that the player was at, or of the latest with a match in play."""
    tables = services.seating.tables(services.live.owner_key)
    for table, is_free in sorted(tables, key=lambda entry: entry[0].number != state["table"]):
        if not is_free or (table.number == state["table"] and state["wasAtTable"]):
            return f"/table/{table.number}"
    return None


class _PageLink:
    """Takes in what the page knows of the device, and gives it standings to paint before Python is next up."""

    def __init__(self, install: Install, state: State, language: str) -> None:
        self._install = install
        self._state = state
        self._language = language
        self._shown: Services | None = None
        self._update_install()
        js.goat.hear = create_proxy(self._hear)

    def follow(self, services: Services) -> None:
        """Keep the standings of these scores from now on."""
        if self._shown:
            self._shown.live.listeners.discard(self._send_standings)
        self._shown = services
        services.live.listeners.add(self._send_standings)
        self._send_standings(ChangeNotice())

    def _hear(self, message: str) -> None:
        state = json.loads(message)
        if state == self._state:
            return
        self._state.update(state)
        self._update_install()
        if self._shown:
            self._shown.live.tell(ChangeNotice())

    def _update_install(self) -> None:
        install = self._install
        state = self._state
        install.ready_offline = state["ready"]
        install.update_waiting = state["update"]
        install.is_installed = state["isInstalled"]
        install.is_ios = state["isIos"]
        install.is_persisted = state["isPersisted"]
        install.store = state["store"]
        install.other_stores = state["otherStores"]
        if state["missingFonts"]:
            characters = json.loads(Path("fonts.json").read_bytes())
            lacking = "|".join(characters[font] for font in state["missingFonts"])
            install.fontless = re.compile(f"(?![{''.join(cjk_letters(self._language))}])(?:{lacking})")

    def _send_standings(self, notice: ChangeNotice) -> None:
        if self._shown and not notice.draft_only:
            with speaking(self._language):
                _tell(standings=_standings(self._shown, self._state["table"]))


def _standings(services: Services, table_number: int | None) -> dict[str, object] | None:
    """Describe the match in play at this table, or else the latest unfinished one, for the loading screen."""
    seated = [table.match_id for table in services.live.tables.values() if table.number == table_number]
    unfinished = services.history.matches(services.live.owner_key, Filter(unfinished=True), UNFINISHED_SEARCHED)
    if not unfinished:
        return None
    match = next((match for match in unfinished if match.id in seated), unfinished[0])
    results = zip(match.names, match.player_results, strict=True)
    totals = [(name, plain(result.total)) for name, result in results if result.rank]
    title = dotted(title_of(match.game), rounds_of(match.game).count(match.rounds))
    # A game that is scored as it goes has no totals here until it is finished.
    return {"title": title, "totals": totals if match.rounds else [], "language": current().language}
