"""Where a device is: its route, the match that this leads to, and any dialog open over it."""

from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from scorekeeper.refusal import NotFound, Refusal
from scorekeeper.table.club import Club
from scorekeeper.table.keys import Role
from scorekeeper.ui.device.drawing import Drawing
from scorekeeper.ui.device.notices import Notices
from scorekeeper.ui.device.session import Session
from scorekeeper.words.locale import _

FOLLOWING = {"", "board", "sheet", "help", "invite", "evening", "new"}
"""A table's pages that follow it into its next match. The rest are about one match."""


@dataclass(frozen=True)
class Address:
    """A route, read. `base` is `/table/2`, which follows that table from match to match, `/match/<id>`, or empty."""

    base: str = ""
    page: str = ""
    arguments: tuple[str, ...] = ()

    @property
    def is_board(self) -> bool:
        return self.page == "board"

    @property
    def shows_draft(self) -> bool:
        return self.page in ("", "board")


@dataclass(frozen=True, eq=False)
class Dialog:
    draw: Callable[[], ft.Control]
    is_question: bool = False
    """A question opens away from the tap that asked it, and stays until it is answered."""


class Whereabouts:
    def __init__(self, club: Club, session: Session, drawing: Drawing, notices: Notices) -> None:
        self._club = club
        self._session = session
        self._drawing = drawing
        self._notices = notices
        self.dialog: Dialog | None = None
        """It belongs to `match_id`, and closes when that changes."""
        self.route = session.page.route or "/"
        self.address = self._read(self.route)
        self.match_id = self._match_here()

    def go(self, route: str) -> None:
        self.arrive(route)
        self._session.spawn(self._session.page.push_route(route))

    def to(self, page: str = "") -> None:
        """Go to another page of this match."""
        self.go(f"{self.address.base}/{page}" if page else self.address.base or "/")

    def arrive(self, route: str) -> None:
        if route != self.route or self.dialog:
            self.route, self.address, self.dialog = route, self._read(route), None
            self.match_id = self._match_here()
            self._notices.dismiss()
            self._drawing.refresh()

    def show(self, draw: Callable[[], ft.Control], *, is_question: bool = False) -> None:
        self.dialog = Dialog(draw, is_question)
        self._notices.dismiss()
        self._drawing.refresh()

    def close(self) -> None:
        self.dialog = None
        self._drawing.refresh()

    def settle(self, is_mine: bool) -> None:
        """Follow a change. If the table has moved on, whatever was open for its old match is left."""
        if (match_id := self._match_here()) != self.match_id:
            self.match_id, self.dialog = match_id, None
            if match_id and not is_mine and self.address.page not in FOLLOWING:
                self.to()
                self._notices.tell(_("The table has moved on, so the page that you had open was closed."))

    def find_match(self) -> str:
        """The match that the address names, or a refusal."""
        kind, which = self.address.base.split("/")[1:]
        club, key = self._club, self._session.key
        if kind == "match":
            return which
        if which.isdecimal() and len(which) < 9:
            return club.seating.table(key, int(which)).match_id
        raise NotFound("no-such-page")

    def _match_here(self) -> str | None:
        try:
            return self._club.scoring.view(self._session.key, self.find_match()).match.id if self.address.base else None
        except Refusal:  # The screen says why.
            return None

    def _read(self, route: str) -> Address:
        grant = self._club.keys.grant(self._session.key)
        parts = [part for part in route.partition("?")[0].split("/") if part]
        if not parts and grant and grant.table is not None:
            parts = ["table", str(grant.table)]
        base = ""
        if len(parts) >= 2 and parts[0] in ("table", "match"):
            base, parts = f"/{parts[0]}/{parts[1]}", parts[2:]
            if not parts and grant and grant.role == Role.WATCHER:
                parts = ["board"]
        page, *arguments = parts or [""]
        return Address(base, page, tuple(arguments))
