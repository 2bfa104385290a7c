"""One connected device: its session, where it is, what it remembers, what it is being told, and when it draws."""

from collections.abc import Awaitable, Callable

import flet as ft

from scorekeeper.table.club import Club
from scorekeeper.table.live import News
from scorekeeper.ui.device.drawing import Drawing
from scorekeeper.ui.device.lag import Lag
from scorekeeper.ui.device.memory import Memory
from scorekeeper.ui.device.notices import Notices
from scorekeeper.ui.device.session import Session
from scorekeeper.ui.device.whereabouts import Whereabouts
from scorekeeper.ui.display import Display
from scorekeeper.ui.host import Host
from scorekeeper.words.locale import Locale


class Device:
    def __init__(self, page: ft.Page, club: Club, key: str, host: Host, locale: Locale) -> None:
        self.club = club
        self.host = host
        self.display = Display(page, locale, lambda: self.where.go("/"), install=host.install)
        self.drawing = Drawing()
        self.notices = Notices(self.drawing)
        self.session = Session(page, key, self.notices.refuse)
        self.memory = Memory(self.session, self.drawing)
        self.where = Whereabouts(club, self.session, self.drawing, self.notices)
        self.lag = Lag(self.session)

    @property
    def key(self) -> str:
        return self.session.key

    def do(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do this after everything that this device asked for earlier. What it was told before is then old news."""

        async def afresh() -> None:
            self.notices.dismiss()
            await work()

        self.session.queue(afresh)

    def hear(self, news: News) -> None:
        """Devices share one event loop, so they queue. A tap shows first where it was made, a save on the board."""
        where, is_mine = self.where, self.session.is_current
        if news.draft_only:
            if news.match_id == where.match_id and where.address.shows_draft:
                self.drawing.tapped(behind=0 if is_mine else 1)
        elif where.match_id is None or news.match_id in (None, where.match_id):
            if news.match_id and where.match_id and not is_mine and not where.address.is_board:
                self.lag.begin()
            self.notices.remark = ""
            self.session.within(lambda: where.settle(is_mine))
            self.drawing.refresh(behind=0 if where.address.is_board else 1 if is_mine else 2)

    def reconnected(self) -> None:
        self.session.connections += 1
        self.lag.end()
        self.memory.write()
        self.drawing.refresh()
