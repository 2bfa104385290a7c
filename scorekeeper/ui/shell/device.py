"""One connected device: its end of the table, where it is, what it remembers and is told, and when it draws."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar, cast

import flet as ft

from scorekeeper.i18n.locale import Locale
from scorekeeper.services.protocol import ChangeNotice, Listener, MatchClient
from scorekeeper.ui.display import Display
from scorekeeper.ui.host import Host
from scorekeeper.ui.shell.drawing import Drawing
from scorekeeper.ui.shell.late_tap_guard import LateTapGuard
from scorekeeper.ui.shell.memory import Memory
from scorekeeper.ui.shell.navigator import Navigator
from scorekeeper.ui.shell.notices import Notices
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
        self.notices = Notices(self.drawing)
        self.session = Session(page, self.notices.refuse)
        self.memory = Memory(self.session, self.drawing)
        self.navigator = Navigator(client, self.session, self.drawing, self.notices, self.memory)
        self.late_taps = LateTapGuard()
        self._listener: Listener = self.hear
        self.stop_listening: Callable[[], None] = lambda: None

    def listen(self, listener: Listener) -> None:
        self.stop_listening()
        self._listener, self.stop_listening = listener, self.client.listen(listener)

    def turn_to(self, client: MatchClient, route: str) -> None:
        """Show other scores altogether."""
        self.client = self.navigator.client = client
        self.listen(self._listener)
        self.navigator.go(route)

    @property
    def services(self) -> "Services":
        """For the club's own screens, such as History. A match's screens know only `end`."""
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
            self.notices.dismiss()
            await work()

        self.session.queue(afresh)

    def hear(self, news: ChangeNotice) -> None:
        """Devices share one event loop, so they queue. A tap shows first where it was made, a save on the board."""
        navigator, is_mine = self.navigator, self.session.is_current
        if news.draft_only:
            if news.match_id == navigator.match_id and navigator.address.shows_draft:
                self.drawing.tapped(behind=0 if is_mine else 1)
        elif navigator.match_id is None or news.match_id in (None, navigator.match_id):
            if news.match_id and navigator.match_id:
                self.late_taps.note(is_mine=is_mine, ends_turn=news.ends_turn)
            self.notices.remark = ""
            self.session.within(lambda: navigator.settle(is_mine))
            self.drawing.refresh(behind=0 if navigator.address.is_board else 1 if is_mine else 2)

    def reconnected(self) -> None:
        self.session.connections += 1
        self.memory.write()
        self.drawing.refresh()
