"""Where a device is: its route, the match that this leads to, and any dialog open over it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.refusal import NotFound, Refusal
from scorekeeper.services.protocol import MatchClient, Role, View
from scorekeeper.ui.shell.drawing import Drawing
from scorekeeper.ui.shell.memory import Memory
from scorekeeper.ui.shell.notices import Notices
from scorekeeper.ui.shell.session import Session

FOLLOWING = {"", "pile", "board", "sheet", "versions", "help", "invite", "evening", "new"}
"""A table's pages that follow it into its next match. The rest are about one match."""
OPEN = "?open"
"""Ends the browser's address while a dialog is open, so that its Back closes that."""


@dataclass(frozen=True)
class Address:
    """A parsed route. `base` is `/table/2`, which follows that table from match to match, `/match/<id>`, or empty."""

    base: str = ""
    page: str = ""
    arguments: tuple[str, ...] = ()

    @property
    def is_board(self) -> bool:
        return self.page == "board"

    @property
    def shows_draft(self) -> bool:
        return self.page in ("", "pile", "board")


@dataclass(frozen=True, eq=False)
class Dialog:
    draw: Callable[[], ft.Control]
    is_question: bool = False
    """A question opens away from the tap that asked it, and stays until it is answered."""
    about: str = "dialog"
    """The scope of whatever is typed in it."""
    fills_screen: bool = False
    """Whether it is a whole screen. The one under it keeps what was filled in."""


class Navigator:
    """Moves between screens and dialogs, and discards what was filled in on each one that is left."""

    def __init__(
        self, client: MatchClient, session: Session, drawing: Drawing, notices: Notices, memory: Memory
    ) -> None:
        self.client = client
        self._session = session
        self._drawing = drawing
        self._notices = notices
        self._memory = memory
        self._shown = session.page.route or "/"
        """What the browser's address bar has."""
        self._echoes: list[str] = []
        """Addresses sent to the browser, which it will report back."""
        self.dialog: Dialog | None = None
        """It belongs to `match_id`, and closes when that changes."""
        self.route = self._shown.partition("?")[0]
        self._came_from = ""
        self.address = self._read(self.route)
        self.match_id = self._match_here()

    @property
    def place(self) -> str:
        """This screen, and the match that it is open for."""
        return f"at {self.route} {'' if self.address.page == 'new' else self.match_id}"

    def go(self, route: str) -> None:
        self.arrive(route)
        self._push()

    def to(self, page: str = "") -> None:
        """Go to another page of this match."""
        self.go(f"{self.address.base}/{page}" if page else self.address.base or "/")

    def back(self) -> None:
        """Go to the screen before this one."""
        if self._came_from:
            self.go(self._came_from)
        else:
            self.to()

    def hear(self, shown: str) -> None:
        """The browser's address has changed, which may be only an echo of what it was told."""
        if shown in self._echoes:
            del self._echoes[: len(self._echoes) - self._echoes[::-1].index(shown)]
        else:
            self._shown = shown
            self._echoes = []
            self.arrive(shown.partition("?")[0])

    def arrive(self, route: str) -> None:
        if route != self.route:
            self._memory.discard(self.place)
            self._came_from = self.route
            self.route = route
            self.address = self._read(route)
            self.match_id = self._match_here()
        elif not self.dialog:
            return
        self._open(None)
        self._notices.dismiss()

    def show(
        self,
        draw: Callable[[], ft.Control],
        *,
        is_question: bool = False,
        about: str = "dialog",
        fills_screen: bool = False,
    ) -> None:
        self._open(Dialog(draw, is_question, about, fills_screen))
        self._notices.dismiss()
        self._push()

    def close(self) -> None:
        self._open(None)
        self._notices.arrange()
        self._push()

    def _open(self, dialog: Dialog | None) -> None:
        if self.dialog:
            self._memory.discard(self.dialog.about)
        self.dialog = dialog
        self._drawing.refresh()

    def _push(self) -> None:
        wanted = self.route + OPEN if self.dialog and self._session.page.web else self.route
        if wanted != self._shown:
            self._shown = wanted
            self._echoes.append(wanted)
            self._session.spawn(self._show_address(wanted))

    async def _show_address(self, address: str) -> None:
        with suppress(RuntimeError):  # The page may be gone before it answers.
            await self._session.page.push_route(address)

    def settle(self, is_mine: bool) -> None:
        """Follow a change. If the table has moved on, whatever was open for its old match is left."""
        if (match_id := self._match_here()) != self.match_id:
            if self.address.page != "new":
                self._memory.discard(self.place)
            self.match_id = match_id
            self.close()
            if match_id and not is_mine and self.address.page not in FOLLOWING:
                self.to()
                self._notices.advise(_("The table has moved on to another match, so your page was closed."))

    def view(self) -> View:
        """The view of the match that the address names. It is refused if there is none."""
        kind, which = self.address.base.split("/")[1:]
        if kind == "table" and not (which.isdecimal() and len(which) < 9):
            raise NotFound("no-such-page")
        return self.client.view(which if kind == "match" else int(which))

    def _match_here(self) -> str | None:
        try:
            return self.view().match.id if self.address.base else None
        except Refusal:  # The screen says why.
            return None

    def _read(self, route: str) -> Address:
        try:
            grant = self.client.grant()
        except Refusal:
            grant = None
        parts = [part for part in route.split("/") if part]
        if not parts and grant and grant.table is not None:
            parts = ["table", str(grant.table)]
        base = ""
        if len(parts) >= 2 and parts[0] in ("table", "match"):
            base = f"/{parts[0]}/{parts[1]}"
            parts = parts[2:]
            if not parts and grant and grant.role == Role.WATCHER:
                parts = ["board"]
        page, *arguments = parts or [""]
        return Address(base, page, tuple(arguments))
