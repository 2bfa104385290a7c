"""One connected device: its client, where it is, what it remembers and is told, and when it draws."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar, cast

import flet as ft

from scorekeeper.i18n.locale import Locale
from scorekeeper.refusal import Refusal
from scorekeeper.services.protocol import ChangeNotice, Listener, MatchClient
from scorekeeper.ui.display import Display
from scorekeeper.ui.host import Host
from scorekeeper.ui.shell.drawing import Drawing
from scorekeeper.ui.shell.late_tap_guard import ChangeKind, LateTapGuard
from scorekeeper.ui.shell.memory import Memory
from scorekeeper.ui.shell.navigator import Navigator
from scorekeeper.ui.shell.notices import Notices, ScreenKind
from scorekeeper.ui.shell.phone_owner import is_owner_away
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.widgets.remembered import Remembered

if TYPE_CHECKING:
    from scorekeeper.services.container import Services
    from scorekeeper.services.local_client import LocalClient

F = TypeVar("F", bound=Remembered)


class Device:
    def __init__(self, page: ft.Page, client: MatchClient, host: Host, locale: Locale) -> None:
        self.client = client
        self.host = host
        self.display = Display(page, locale, lambda: self.navigator.go("/"), install=host.install)
        self.drawing = Drawing()
        self.notices = Notices(self.drawing, self.display, self.screen_kind)
        self.session = Session(page, self.notices.refuse)
        self.memory = Memory(self.session, self.drawing)
        self.navigator = Navigator(client, self.session, self.drawing, self.notices, self.memory)
        self.late_taps = LateTapGuard()
        self._listener: Listener = self.hear
        self.stop_listening: Callable[[], None] = lambda: None

    def listen(self, listener: Listener) -> None:
        self.stop_listening()
        self._listener = listener
        self.stop_listening = self.client.listen(listener)

    def turn_to(self, client: MatchClient, route: str) -> None:
        """Show another set of scores, such as a group's."""
        self.client = self.navigator.client = client
        self.listen(self._listener)
        self.navigator.go(route)

    @property
    def services(self) -> "Services":
        """The services, for screens such as History. A match's screens know only `client`."""
        return cast("LocalClient", self.client).services

    @property
    def key(self) -> str:
        return cast("LocalClient", self.client).key

    def form(self, kind: type[F]) -> F | None:
        """What has been filled in on this screen. Leaving it discards that, and an interruption does not."""
        return self.memory.recall(kind, self.navigator.place)

    def fill(self, form: Remembered) -> None:
        self.memory.keep(form, self.navigator.place)

    def do(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do this after everything that this device asked for earlier. What it was told before is then old news."""

        async def afresh() -> None:
            self.notices.hide()
            await work()

        self.session.queue(afresh)

    def screen_kind(self) -> ScreenKind:
        """What is in front of the player, which decides where a notice can go."""
        address = self.navigator.address
        if self.navigator.dialog:
            return "dialog"
        if address.is_board or self.host.watch_client:
            return "scoreboard"
        if not address.base or not address.shows_draft:
            return "other"
        try:
            view = self.navigator.view()
        except Refusal:
            return "other"
        is_watching = view.remote_scorer or not view.may_score or is_owner_away(self.memory, view.match)
        return "entry" if view.entering and not is_watching else "other"

    def hear(self, news: ChangeNotice) -> None:
        """Draw a change. Devices share one event loop, so a tap shows first where it was made, a save on the board."""
        navigator = self.navigator
        is_mine = self.session.is_current
        if news.draft_only:
            if news.match_id == navigator.match_id and navigator.address.shows_draft:
                self.drawing.tapped(behind=0 if is_mine else 1)
        elif navigator.match_id is None or news.match_id in (None, navigator.match_id):
            self.session.within(lambda: self._follow(news, is_mine))
            if navigator.address.is_board:
                self.drawing.refresh()
            else:
                self.drawing.refresh(behind=1 if is_mine else 2)

    def _follow(self, news: ChangeNotice, is_mine: bool) -> None:
        shown = self.navigator.match_id
        self.notices.remark = ""
        self.navigator.settle(is_mine)
        if news.match_id and shown:
            if not is_mine:
                self.late_taps.note_change_elsewhere(self._kind_of(news))
            if news.ends_round:
                self.late_taps.note_end_of_round(is_mine=is_mine)
            self.notices.arrange()

    def _kind_of(self, news: ChangeNotice) -> ChangeKind:
        if news.match_id != self.navigator.match_id:
            return "next match"
        if news.device is None and self.late_taps.recent_change == "next match":
            return "next match"  # The old match and the new are each announced.
        if news.undone:
            return "undone"
        return "saved" if news.ends_round and not news.redone else "other"

    def reconnected(self) -> None:
        self.session.connections += 1
        self.memory.write()
        self.drawing.refresh()
